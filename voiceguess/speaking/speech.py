"""Two voices and the lines that they have rendered, which any number of games may share."""

import threading

from voiceguess.devices.samples import Samples
from voiceguess.problems import AudioProblem
from voiceguess.speaking.cache import LineCache
from voiceguess.speaking.voice import Voice

_SHARED_CACHE_SECS = 600  # 53 MB
_LONGEST_SHARED_LINE = 600  # characters; a number of a thousand digits would hold up other games


class LineTooLong(AudioProblem):
    """No fault of the voice's."""


class Speech:
    def __init__(self, voices: list[Voice], many: bool = False) -> None:
        """The first voice speaks and the second renders ahead, so neither waits for the other."""
        self._voices = [(voice, threading.Lock()) for voice in voices]
        self._cache, self._many = LineCache(_SHARED_CACHE_SECS) if many else LineCache(), many

    def line(self, text: str, speed: float, ahead: bool = False) -> Samples:
        """Raises AudioProblem."""
        if self._many and len(text) > _LONGEST_SHARED_LINE:
            raise LineTooLong
        if (samples := self._cache.find(text, speed)) is not None:
            return samples
        voice, lock = self._voices[ahead]
        with lock:  # by when another game may have had the same line rendered
            return self._cache.line(text, speed, voice)

    def close(self) -> None:
        for voice, _ in self._voices:
            voice.close()
