"""Making a child's voice more like the adult ones that the models learned from."""

import numpy as np
import soxr

from voiceguess.devices.samples import RATE, Samples

_HIGH_PITCH_HZ = 230  # few adults speak above this, and most children do
_SMALLER_THROAT_TIMES = 1.2  # how much higher a child's resonances lie
_FRAME = 640  # samples: 40 ms, which holds three periods of the lowest voice


def normalise_vocal_tract(samples: Samples) -> Samples | None:
    """A high voice played slower, as from a larger throat. None for any other voice."""
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    loud = frames[frames.std(axis=1) >= frames.std(axis=1).max() / 2]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 2 * _FRAME)) ** 2)
    shortest, longest = RATE // 500, RATE // 75
    period = np.median(shortest + likeness[:, shortest:longest].argmax(axis=1))
    if RATE / period < _HIGH_PITCH_HZ:
        return None
    return np.asarray(soxr.resample(samples, RATE, _SMALLER_THROAT_TIMES * RATE))
