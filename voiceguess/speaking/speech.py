"""Two voices and the lines that they have rendered, which any number of games may share."""

import threading

from voiceguess.devices.samples import Samples
from voiceguess.speaking.cache import LineCache
from voiceguess.speaking.voice import Voice


class Speech:
    def __init__(self, voices: list[Voice], cache: LineCache | None = None) -> None:
        """The first voice speaks and the second renders ahead, so neither waits for the other."""
        self._voices = [(voice, threading.Lock()) for voice in voices]
        self._cache = cache or LineCache()

    def line(self, text: str, speed: float, ahead: bool = False) -> Samples:
        """Raises AudioProblem."""
        if (samples := self._cache.find(text, speed)) is not None:
            return samples
        voice, lock = self._voices[ahead]
        with lock:  # by when another game may have had the same line rendered
            return self._cache.line(text, speed, voice)

    def close(self) -> None:
        for voice, _ in self._voices:
            voice.close()
