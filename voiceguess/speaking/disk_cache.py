"""This keeps a slow voice's lines on disk between runs. A faulty disk only slows it down."""

import contextlib
import hashlib
import io
import os
from pathlib import Path

import numpy as np
import soundfile

from voiceguess.devices.samples import PLAY_RATE, Samples
from voiceguess.speaking.voice import Voice

FORMAT = 1  # This is in each file's name. Change it whenever the lines would sound different.


class DiskCached:
    """A file's name has a digest of the line, and then one of the file's own bytes.

    So a file that is damaged, or still being written, is known before any decoder trusts it.
    """

    def __init__(self, voice: Voice, folder: Path, name: str, most_bytes: int = 20_000_000) -> None:
        """`name` tells this voice from any other. The default of 20 MB holds about ten minutes."""
        self._voice, self._folder, self._name, self._most_bytes = voice, folder, name, most_bytes

    def render(self, text: str, speed: float) -> Samples:
        line = f"format-{FORMAT}-{_digest(f'{self._name} {speed:g} {text}'.encode())}"
        with contextlib.suppress(OSError):
            for file in self._folder.glob(f"{line}-*.flac"):
                if file.stem == f"{line}-{_digest(content := file.read_bytes())}":
                    os.utime(file)
                    return np.asarray(soundfile.read(io.BytesIO(content), dtype="float32")[0])
        samples = self._voice.render(text, speed)
        soundfile.write(encoded := io.BytesIO(), samples, PLAY_RATE, format="FLAC")
        with contextlib.suppress(OSError):
            self._keep(line, encoded.getvalue())
        return samples

    def close(self) -> None:
        self._voice.close()

    def _keep(self, line: str, content: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        file = self._folder / f"{line}-{_digest(content)}.flac"
        try:
            file.write_bytes(content)
        except OSError:
            file.unlink(missing_ok=True)
            raise
        self._prune()

    def _prune(self) -> None:
        """Delete the least recently used lines until the rest fit."""
        files = [(file.stat(), file) for file in self._folder.glob("format-*")]
        total = 0
        for status, file in sorted(files, key=lambda each: -each[0].st_mtime_ns):
            total += status.st_size
            if total > self._most_bytes:
                file.unlink(missing_ok=True)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
