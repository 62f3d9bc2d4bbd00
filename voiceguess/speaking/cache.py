"""Lines that have been rendered, the least recently used going first."""

import threading
from collections import OrderedDict

from voiceguess.devices.samples import PLAY_RATE, Samples
from voiceguess.speaking.voice import Voice


class LineCache:
    def __init__(self, most_secs: float = 120) -> None:
        self._most_samples = most_secs * PLAY_RATE
        self._lines: OrderedDict[tuple[str, float], Samples] = OrderedDict()
        self._lock = threading.Lock()  # never held while rendering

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
