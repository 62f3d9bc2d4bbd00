"""A browser page stands in for a sound card. The other half of this is page/sound.js."""

import base64
import io
import secrets
import wave
from collections.abc import Callable, Mapping

import numpy as np

from voiceguess.devices.card import Block, Status, Wiring
from voiceguess.devices.samples import PLAY_RATE, Converter, Samples
from voiceguess.web.outbox import Outbox

_FULL_SCALE = 32767
RATES = range(8_000, 192_001)


class PageCard:
    """A page card's devices never change. When the page's own do, it opens the game again."""

    def __init__(self, outbox: Outbox, rate: int, faults: Mapping[str, str], if_muted: str) -> None:
        self.status, self.rate, self.if_muted = Status(), rate, if_muted
        self._outbox, self._faults, self._wiring = outbox, faults, Wiring()
        self._converters = Converter(rate), Converter(rate)
        self._marks: dict[str, Callable[[], None]] = {}

    def open(self, wiring: Wiring) -> "PageCard":
        faults = {side: self._faults[side] for side in wiring.sides if side in self._faults}
        self._wiring = wiring
        self.status = Status({side: "page" for side in wiring.sides if side not in faults}, faults)
        wiring.changed(self.status)
        return self

    def record(self, frames: Samples) -> None:
        """Pass on frames, each of which pairs the microphone's sample with the speaker's."""
        if "microphone" in self.status.open:
            heard, played = (each(frames[:, [at]]) for at, each in enumerate(self._converters))
            if len(heard):
                self._wiring.heard(Block(heard, played, self._wiring.clock.now()))

    def passed(self, mark: str) -> None:
        if action := self._marks.pop(mark, None):
            action()

    def wait(self) -> Status:
        return self.status

    def play(self, samples: Samples) -> None:
        if "speaker" in self.status.open:
            self._outbox.put("sound", _encoded(samples))

    def then(self, action: Callable[[], None]) -> None:
        if "speaker" not in self.status.open:
            return action()
        mark = secrets.token_hex(8)  # It is random, since an earlier card's mark may arrive late.
        self._marks[mark] = action
        self._outbox.put("mark", mark)

    def clear(self) -> None:
        self._marks.clear()
        self._outbox.put("clear")

    def hold(self, held: bool) -> None:
        self._outbox.put("hold", held)

    def hurry(self, hurried: bool) -> None:
        """Do nothing, because the page never holds sound back."""

    def close(self) -> None:
        self.status, self._wiring = Status(), Wiring()


def decoded(sound: str) -> Samples:
    """Decode pairs of 16-bit samples from base64. Raise ValueError for anything else."""
    pairs = np.frombuffer(base64.b64decode(sound, validate=True), "<i2").reshape(-1, 2)
    return pairs.astype(np.float32) / np.float32(_FULL_SCALE)


def _encoded(samples: Samples) -> str:
    """Encode samples as a WAV file in base64, which a browser resamples to its own rate."""
    with wave.open(file := io.BytesIO(), "wb") as wav:
        wav.setparams((1, 2, PLAY_RATE, len(samples), "NONE", ""))
        wav.writeframes((samples.clip(-1, 1) * _FULL_SCALE).astype(np.int16).tobytes())
    return base64.b64encode(file.getvalue()).decode()
