"""Subtracting the echo, and nothing else, from what the microphone hears.

This is a Kalman filter in the frequency domain, which learns the room's response one frame's delay
at a time. WebRTC's canceller removes more echo, and sooner, but it does so by dimming whatever else
is sounding. So the player's words are taken from this one.
"""

import numpy as np

from voiceguess.devices.samples import Samples

FRAME = 160  # samples: 10 ms
_DELAYS = 80  # frames: a quarter of a second to arrive, and half a second of ringing
_FIRST_DOUBT = 0.1  # how large the response may be, before anything is known
_CHANGE = 0.005  # in a frame; it lets the filter follow a moved speaker or a drifting clock
_CONSTRAINED = 8  # one delay in so many is tidied in each frame, which is nearly as good as all


class Subtractor:
    def __init__(self) -> None:
        self._played = np.zeros((_DELAYS, FRAME + 1), np.complex64)  # spectra, the newest first
        self._power = np.zeros(self._played.shape, np.float32)  # of each of those
        self._response = np.zeros_like(self._played)
        self._doubt = np.full(self._played.shape, _FIRST_DOUBT, np.float32)
        self._unexplained = np.zeros(FRAME + 1, np.float32)
        self._last = np.zeros(FRAME, np.float32)
        self._frames = 0

    def echo(self, heard: Samples, played: Samples) -> Samples:
        """The part of this frame that is echo."""
        self._played[1:], self._power[1:] = self._played[:-1], self._power[:-1]
        self._played[0], self._last = np.fft.rfft(np.concatenate([self._last, played])), played
        self._power[0] = np.abs(self._played[0]) ** 2
        echo = np.fft.irfft((self._played * self._response).sum(axis=0))[FRAME:].astype(np.float32)

        # While the player talks much is unexplained, so little is learned.
        error = np.fft.rfft(np.concatenate([0 * heard, heard - echo])).astype(np.complex64)
        self._unexplained += 0.3 * (np.abs(error) ** 2 - self._unexplained)
        expected = self._doubt * self._power  # of the error, from each delay
        trust = 1 / (expected.sum(axis=0) + 2 * self._unexplained + 1e-7)
        step = self._played.conj()
        step *= trust * error
        step *= self._doubt
        self._response += step
        size = np.abs(self._response) ** 2
        self._doubt *= (1 - _CHANGE) - expected * (trust * ((1 - _CHANGE) / 2))
        self._doubt += _CHANGE * (size + (size.sum(axis=0) / (10 * _DELAYS) + 1e-5))

        self._frames += 1
        some = self._response[self._frames % _CONSTRAINED :: _CONSTRAINED]
        some[:] = np.fft.rfft(np.fft.irfft(some)[:, :FRAME], 2 * FRAME)
        return echo
