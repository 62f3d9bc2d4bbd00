"""This module subtracts the echo, and nothing else, from what the microphone hears.

This is a Kalman filter in the frequency domain, which learns the room's response one frame's delay
at a time. WebRTC's canceller removes more echo, and sooner, but it does so by dimming whatever else
is sounding. So the player's words are taken from this one.
"""

from collections import deque

import numpy as np

from voiceguess.devices.samples import Array, Samples

FRAME = 160  # This many samples last 10 ms.
_DELAYS = 80  # These frames give a quarter of a second to arrive, and half a second of ringing.
_FIRST_VARIANCE = 0.1  # This is how large the response may be, before anything is known.
# This much change in each frame lets it follow a moved speaker or a drifting clock.
_CHANGE = 0.005
_CONSTRAINED = 8  # Constraining one delay in this many each frame is nearly as good as all.


# When a sound card hiccups, the whole echo comes a little sooner or later from then on.
# To learn the room again would take seconds, so what was learnt is moved instead.
_SLIP_FRAMES = 13  # Over a tenth of a second is compared, so that a lone vowel is no match.
_SLIP_FURTHEST = 700  # The echo is looked for this many samples either side.
_SLIP_FOUND_SHARE = 0.5  # This much of the echo must be missing where due, and found nearby.
_SLIP_LIKENESS = 0.45  # It must be this like all that is heard, which may include the player.


class Subtractor:
    def __init__(self) -> None:
        self._played = np.zeros((_DELAYS, FRAME + 1), np.complex64)  # The newest spectrum is first.
        self._power = np.zeros(self._played.shape, np.float32)
        self._response = np.zeros_like(self._played)
        self._variance = np.full(self._played.shape, _FIRST_VARIANCE, np.float32)
        self._error_power = np.zeros(FRAME + 1, np.float32)
        self._last = np.zeros(FRAME, np.float32)
        self._frames = 0
        # Each pair is a frame as it was heard, and its echo.
        self._recent: deque[tuple[Samples, Samples]] = deque(maxlen=_SLIP_FRAMES)
        self._earlier: deque[Array] = deque(maxlen=2)  # These responses are from before any slip.

    def echo(self, heard: Samples, played: Samples) -> Samples:
        """Return the part of this frame that is echo."""
        self._played[1:], self._power[1:] = self._played[:-1], self._power[:-1]
        self._played[0], self._last = np.fft.rfft(np.concatenate([self._last, played])), played
        self._power[0] = np.abs(self._played[0]) ** 2
        echo = np.fft.irfft((self._played * self._response).sum(axis=0))[FRAME:].astype(np.float32)

        # While the player talks the error is large, so little is learned.
        error = np.fft.rfft(np.concatenate([0 * heard, heard - echo])).astype(np.complex64)
        self._error_power += 0.3 * (np.abs(error) ** 2 - self._error_power)
        expected = self._variance * self._power  # This is the error expected from each delay.
        gain = 1 / (expected.sum(axis=0) + 2 * self._error_power + 1e-7)
        step = self._played.conj()
        step *= gain * error
        step *= self._variance
        self._response += step
        size = np.abs(self._response) ** 2
        self._variance *= (1 - _CHANGE) - expected * (gain * ((1 - _CHANGE) / 2))
        self._variance += _CHANGE * (size + (size.sum(axis=0) / (10 * _DELAYS) + 1e-5))

        self._frames += 1
        some = self._response[self._frames % _CONSTRAINED :: _CONSTRAINED]
        some[:] = np.fft.rfft(np.fft.irfft(some)[:, :FRAME], 2 * FRAME)
        self._recent.append((heard, echo))
        if self._frames % _SLIP_FRAMES == 0:
            self._earlier.append(self._response.copy())
        if self._frames % 2 and len(self._recent) == _SLIP_FRAMES and (slip := self._slip()):
            self._move(slip)
        return echo

    def _slip(self) -> int:
        """Return by how many samples the echo has been coming later than expected."""
        # Unless they are sharpened, any two vowels match.
        heard, echo = np.diff(np.hstack(self._recent))
        expected = echo @ echo
        if heard @ echo >= _SLIP_FOUND_SHARE * expected:
            return 0
        products = np.fft.irfft(np.fft.rfft(heard, 4096) * np.fft.rfft(echo, 4096).conj())
        nearby = np.roll(products, _SLIP_FURTHEST)[: 2 * _SLIP_FURTHEST]
        like_it = _SLIP_LIKENESS * np.sqrt((heard @ heard) * expected)
        is_there = nearby.max() > max(like_it, _SLIP_FOUND_SHARE * expected)
        return int(nearby.argmax()) - _SLIP_FURTHEST if is_there else 0

    def _move(self, slip: int) -> None:
        taps = np.fft.irfft(self._earlier[0])[:, :FRAME].ravel()
        taps = np.pad(taps, _SLIP_FURTHEST)[_SLIP_FURTHEST - slip :][: len(taps)]
        self._response = np.fft.rfft(taps.reshape(-1, FRAME), 2 * FRAME).astype(np.complex64)
        self._variance = np.roll(self._variance, round(slip / FRAME), axis=0)
        self._recent.clear()
        self._earlier.clear()
        self._earlier.append(self._response.copy())
