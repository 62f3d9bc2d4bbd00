"""`Speech` holds two voices and the lines that they have rendered, for any number of games."""

import threading
from collections import OrderedDict

from voiceguess.devices.samples import PLAY_RATE, Samples
from voiceguess.problems import AudioProblem
from voiceguess.speaking.voice import Voice

_SHARED_CACHE_SECS = 600  # This takes 53 MB.
_LONGEST_SHARED_LINE = 600  # A longer line, such as a number of 1,000 digits, holds up other games.


class LineTooLong(AudioProblem):
    """The line was too long to speak, which is no fault of the voice's."""


class LineCache:
    """This keeps the lines that have been rendered, and drops the least recently used first."""

    def __init__(self, most_secs: float = 120) -> None:
        self._most_samples = most_secs * PLAY_RATE
        self._lines: OrderedDict[tuple[str, float], Samples] = OrderedDict()
        self._lock = threading.Lock()  # This is never held while rendering.

    def find(self, text: str, speed: float) -> Samples | None:
        with self._lock:
            if (text, speed) in self._lines:
                self._lines.move_to_end((text, speed))
            return self._lines.get((text, speed))

    def line(self, text: str, speed: float, voice: Voice) -> Samples:
        if (samples := self.find(text, speed)) is not None:
            return samples
        samples = voice.render(text, speed)
        with self._lock:
            self._lines[text, speed] = samples
            while sum(map(len, self._lines.values())) > self._most_samples:
                self._lines.popitem(last=False)
        return samples


class Speech:
    def __init__(self, voices: list[Voice], many: bool = False) -> None:
        """The first voice speaks and the second renders ahead, so neither waits for the other."""
        self._voices = [(voice, threading.Lock()) for voice in voices]
        self._cache, self._many = LineCache(_SHARED_CACHE_SECS) if many else LineCache(), many

    def line(self, text: str, speed: float, ahead: bool = False) -> Samples:
        """Return the line's samples, from the cache if possible. This may raise AudioProblem."""
        if self._many and len(text) > _LONGEST_SHARED_LINE:
            raise LineTooLong
        if (samples := self._cache.find(text, speed)) is not None:
            return samples
        voice, lock = self._voices[ahead]
        with lock:  # By the time the lock is free, another game may have rendered the same line.
            return self._cache.line(text, speed, voice)

    def close(self) -> None:
        for voice, _ in self._voices:
            voice.close()
