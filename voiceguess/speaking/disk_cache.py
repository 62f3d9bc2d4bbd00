"""A slow voice's lines, kept on disk between runs. Trouble with the disk only makes it slower."""

import contextlib
import hashlib
import os
import secrets
from pathlib import Path

import numpy as np
import soundfile

from voiceguess.devices.samples import PLAY_RATE, Samples
from voiceguess.speaking.voice import Voice

FORMAT = 1  # in each file's name; it changes whenever the lines would sound different


class DiskCached:
    def __init__(self, voice: Voice, folder: Path, most_bytes: int = 20_000_000) -> None:
        """The least recently used lines go first. 20 MB holds about ten minutes."""
        self._voice, self._folder, self._most_bytes = voice, folder, most_bytes

    def render(self, text: str, speed: float) -> Samples:
        digest = hashlib.sha256(f"{speed:g} {text}".encode()).hexdigest()[:32]
        file = self._folder / f"format-{FORMAT}-{digest}.flac"
        with contextlib.suppress(OSError, soundfile.SoundFileError):
            os.utime(file)
            return np.asarray(soundfile.read(file, dtype="float32")[0])
        samples = self._voice.render(text, speed)
        with contextlib.suppress(OSError, soundfile.SoundFileError):
            self._folder.mkdir(parents=True, exist_ok=True)
            draft = file.with_suffix(f".{secrets.token_hex(4)}")  # one that is left is pruned too
            soundfile.write(draft, samples, PLAY_RATE, format="FLAC")
            draft.replace(file)
            self._prune()
        return samples

    def close(self) -> None:
        self._voice.close()

    def _prune(self) -> None:
        files = [(file.stat(), file) for file in self._folder.glob("format-*")]
        total = 0
        for status, file in sorted(files, key=lambda each: -each[0].st_mtime_ns):
            total += status.st_size
            if total > self._most_bytes:
                file.unlink(missing_ok=True)
