"""The rest of the program sees sound as one channel of float32, from -1 to 1."""

import math
from bisect import bisect_left, insort
from collections import deque
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]
Array = NDArray[Any]

RATE = 16_000  # Everything is heard at this rate.
PLAY_RATE = 22_050  # Everything is played at this rate.


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def level(samples: Samples) -> float:
    """Return the root mean square."""
    return math.sqrt(samples @ samples / len(samples)) if len(samples) else 0.0


def spread(samples: Samples) -> float:
    """Return the level without any offset. On a short frame this is much faster than std()."""
    return level(samples - samples.sum() / len(samples))


def decibels(amplitude: float) -> float:
    return float(20 * np.log10(max(amplitude, 1e-6)))


class RecentLevels:
    """This keeps the latest levels of a sound sorted, so that a quantile costs next to nothing."""

    def __init__(self, most: int, zeros: int = 1) -> None:
        self._by_age = deque([0.0] * zeros, most)
        self._by_size = [0.0] * zeros

    def __len__(self) -> int:
        return len(self._by_size)

    def add(self, level: float) -> None:
        if len(self) == self._by_age.maxlen:
            del self._by_size[bisect_left(self._by_size, self._by_age[0])]
        self._by_age.append(level)
        insort(self._by_size, level)

    def quantile(self, share: float) -> float:
        return self._by_size[int(share * len(self))]


class Converter:
    """This turns a stream of any rate and any number of channels into Samples at RATE."""

    def __init__(self, rate: float) -> None:
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ") if rate != RATE else None
        self._power: Array | float = 0.0
        self._channel = self._blocks = 0

    def __call__(self, frames: Samples, last: bool = False) -> Samples:
        if len(frames) and not np.abs(frames).max() <= 1:  # This is also true if any is NaN.
            frames = np.clip(np.nan_to_num(frames), -1, 1)
        self._blocks += 1
        due = len(frames) > 2000 or self._blocks % 5 == 1  # Ten times a second is often enough.
        if frames.shape[1] > 1 and len(frames) and due:
            # Take the live channel. An average would halve it, or cancel a miswired pair.
            self._power = power = 0.7 * self._power + frames.var(axis=0)
            if power.max() > 4 * power[self._channel]:
                self._channel = int(power.argmax())
        mono = np.ascontiguousarray(frames[:, self._channel])
        return self._resampler.resample_chunk(mono, last) if self._resampler else mono
