"""Text to samples, through pyttsx3, with a deadline and a cache."""

from __future__ import annotations

import json
import re
import tempfile
import threading
from collections import OrderedDict
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
import soundfile
import soxr

from voiceguess.devices.advice import fix
from voiceguess.devices.child import ENDED, Child, Message
from voiceguess.devices.samples import PLAY_RATE, Samples
from voiceguess.problems import AudioProblem

_WORDS_A_MINUTE = 180
_DEADLINE = 3.0  # seconds for a line
_FIRST_DEADLINE = 6.0  # and when the engine has still to start
_CACHE_SAMPLES = 120 * PLAY_RATE
_AUDIBLE = 0.004
# Windows obeys <tags> in the text, and macOS and espeak obey [[commands]].
_NOT_SPEECH = re.compile(r"[^\w .,:;!?'-]")


class SystemVoice:
    def __init__(self) -> None:
        self.voice = ""
        self._cache: OrderedDict[tuple[str, float, str], Samples] = OrderedDict()
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._start()

    def voices(self) -> list[tuple[str, str]]:
        """The id and name of each. Raises AudioProblem."""
        return [(voice_id, name) for voice_id, name in self._request({})["voices"]]

    def choose_voice(self, wanted: str) -> bool:
        """False if no voice has this in its name."""
        wanted = wanted.lower()
        matches = [voice for voice in self.voices() if wanted in " ".join(voice).lower()]
        exact = [voice for voice in matches if wanted in map(str.lower, voice)]
        self.voice = (exact + matches)[0][0] if matches else ""
        return bool(matches)

    def render(self, text: str, speed: float = 1.0) -> Samples:
        """The line at PLAY_RATE, with no silence at either end. Raises AudioProblem."""
        key = (text, speed, self.voice)
        if key not in self._cache:
            self._cache[key] = self._render(text, speed)
        self._cache.move_to_end(key)
        samples = self._cache[key]
        while sum(map(len, self._cache.values())) > _CACHE_SAMPLES:
            self._cache.popitem(last=False)
        return samples

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._child.kill()
            if self._folder:
                self._folder.cleanup()

    def _render(self, text: str, speed: float) -> Samples:
        try:
            with self._lock:
                if not self._folder and not self._closed:
                    self._folder = tempfile.TemporaryDirectory(
                        prefix="voiceguess-", ignore_cleanup_errors=True
                    )
            file = Path(self._folder.name if self._folder else "", "line.wav")
            line = {"text": _NOT_SPEECH.sub(" ", text), "file": str(file), "voice": self.voice}
            self._request(line | {"rate": round(_WORDS_A_MINUTE * speed)})
            # macOS writes AIFF whatever the name; libsndfile goes by the content.
            frames, rate = soundfile.read(file, dtype="float32", always_2d=True)
            file.unlink()
        except (OSError, soundfile.SoundFileError):
            raise AudioProblem(
                "The speech engine wrote no sound. Check that the temporary folder has room. "
                + fix("speech")
            ) from None
        audible = np.flatnonzero(np.abs(frames[:, 0]) > _AUDIBLE)
        if not len(audible):
            raise AudioProblem(f"The speech engine gave only silence. {fix('speech')}")
        samples = frames[audible[0] : audible[-1] + 1, 0]
        return np.asarray(soxr.resample(samples * (0.9 / np.abs(samples).max()), rate, PLAY_RATE))

    def _start(self) -> None:
        self._inbox: SimpleQueue[Message] = SimpleQueue()
        self._child = Child("voiceguess.speaking.system_process", self._inbox.put)
        self._deadline = _FIRST_DEADLINE

    def _request(self, request: dict[str, Any]) -> dict[str, Any]:
        self._child.send(b"r", json.dumps(request).encode())
        try:
            tag, payload = self._inbox.get(
                timeout=self._deadline + len(request.get("text", "")) / 200
            )
        except Empty:
            tag = ENDED
        if tag != ENDED:
            self._deadline = _DEADLINE
            return dict(json.loads(payload))
        with self._lock:
            self._child.kill()
            if not self._closed:
                self._start()
        raise AudioProblem(f"The speech engine is not working. {fix('speech')}")
