"""Keeping the game's own voice out of what it hears."""

from __future__ import annotations

from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller

from voiceguess.devices.samples import RATE, Samples, level, silence

_FRAME = 160  # the canceller takes 10 ms at a time
_LONGEST_DELAY = RATE  # from speaker to microphone; Bluetooth can take half of this
_MEMORY = 8 * RATE
_USUAL_DELAY = round(0.25 * RATE)
_RING = round(0.1 * RATE)  # how long a room goes on sounding
_PLAYING = 1e-3
_LIKENESS = 0.35  # two different voices seldom correlate by a third of this
# A hiccup of the sound card lets echo through for a second or two, and is then forgiven.
_MOST_LEAKAGE, _FORGIVEN_A_SECOND = 3.0, 0.1
_MARGIN = 0.12  # seconds


class EchoGuard:
    """Cancels the echo. Where that fails, it takes turns: it is deaf while the echo lasts."""

    def __init__(self, cancel: bool) -> None:
        self.cancelling = cancel
        self._canceller = EchoCanceller(RATE)
        self._pending = np.zeros((2, 0), np.float32)
        self._played: deque[Samples] = deque(maxlen=_MEMORY // _FRAME)
        self._heard: deque[Samples] = deque(maxlen=2 * RATE // _FRAME)
        self._cleaned: deque[Samples] = deque(maxlen=_MEMORY // _FRAME)
        self._sounding: deque[bool] = deque(
            [False] * (_LONGEST_DELAY // _FRAME), _LONGEST_DELAY // _FRAME
        )
        self._room: deque[float] = deque([0.0], 200)
        self._noise = np.random.default_rng(0)
        self._frames = 0
        self._echo_lasts = _USUAL_DELAY + _RING  # samples, after the speaker falls silent
        self._leakage = self._last_leak = 0.0  # seconds

    def clean(self, heard: Samples, played: Samples) -> Samples:
        both = np.hstack([self._pending, [heard, played]])
        whole = both.shape[1] // _FRAME * _FRAME
        self._pending = both[:, whole:]
        frames = both[:, :whole].reshape(2, -1, _FRAME)
        return np.concatenate([silence(0), *map(self._clean_frame, *frames)])

    def is_own_voice(self, began: float, ended: float) -> bool:
        """Whether this stretch of the stream, in seconds, is what was played a moment before."""
        first_kept = self._frames - len(self._cleaned)
        # With margins, since a scrap of sound is bound to be like some scrap of speech.
        edges = began - _MARGIN, ended + _MARGIN
        start, stop = (max(0, round(at * RATE) - first_kept * _FRAME) for at in edges)
        heard = np.concatenate([silence(0), *self._cleaned])[start:stop]
        played = np.concatenate([np.zeros(_LONGEST_DELAY, np.float32), *self._played])
        likeness, delay = echo_in(heard, played[start : stop + _LONGEST_DELAY])
        if likeness < _LIKENESS:
            return False
        self._echo_lasts = delay + _RING
        unforgiven = max(0, self._leakage - _FORGIVEN_A_SECOND * (began - self._last_leak))
        self._leakage, self._last_leak = unforgiven + ended - began, ended
        self.cancelling &= self._leakage < _MOST_LEAKAGE
        return True

    def _clean_frame(self, heard: Samples, played: Samples) -> Samples:
        self._frames += 1
        self._sounding.appendleft(level(played) > _PLAYING)
        if self.cancelling:
            cleaned = self._canceller.process(heard, played) if any(self._sounding) else heard
        else:
            self._time_the_echo()
            echoing = any(list(self._sounding)[: 1 + self._echo_lasts // _FRAME])
            if not echoing:
                self._room.append(float(heard.std()))
            cleaned = self._hush(heard) if echoing else heard
        self._played.append(played)
        self._heard.append(heard)
        self._cleaned.append(cleaned)
        return cleaned

    def _time_the_echo(self) -> None:
        """At each pause in speech, so as to stay deaf no longer than this room needs."""
        sounding = list(self._sounding)
        if any(sounding[:3]) or not sounding[3] or sum(sounding) < len(sounding) // 2:
            return
        heard = np.concatenate(self._heard)
        played = np.concatenate([silence(1), *self._played])[-len(heard) - _LONGEST_DELAY :]
        likeness, delay = echo_in(heard, played)
        if likeness >= _LIKENESS / 2:
            self._echo_lasts = delay + _RING

    def _hush(self, heard: Samples) -> Samples:
        """Noise as loud as the room, since after true silence the room itself would be a sound."""
        noise = self._noise.standard_normal(len(heard), np.float32)
        return noise * sorted(self._room)[len(self._room) // 2]


def echo_in(heard: Samples, played: Samples) -> tuple[float, int]:
    """The best correlation of `heard` with any part of the longer `played`, and its delay.

    The two end at the same moment. Both are sharpened first, or any two vowels would look alike.
    """
    heard, played = np.diff(heard).astype(float), np.diff(played).astype(float)
    if len(heard) < 2 or len(played) <= len(heard) or not played.any() or not heard.any():
        return 0.0, 0
    size, places = 1 << len(played).bit_length(), len(played) - len(heard) + 1
    products = np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj())[:places]
    energy = np.append(0, np.cumsum(played**2))
    energy = energy[len(heard) :] - energy[:places]
    correlation = np.abs(products) / np.sqrt((energy + 0.01 * energy.max()) * (heard @ heard))
    return float(correlation.max()), places - 1 - int(correlation.argmax())
