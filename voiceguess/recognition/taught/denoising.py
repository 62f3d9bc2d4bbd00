"""A network that training/denoiser.py fits takes the clatter out of a sound's bands."""

from functools import cache
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.recognition.network import Network

WEIGHTS = Path(__file__).with_name("denoiser.npz")

# The network sees these frames around each, because a clink dies away and a voice goes on.
_LAGS = (-10, -6, -3, -2, -1, 0, 1, 2, 3, 6, 10)


def denoised(bands: Array) -> Array:
    """Return the bands without clatter. The network gives each band's share, as log odds."""
    return np.asarray(bands * (0.5 + 0.5 * np.tanh(_network()(evidence(bands)) / 2)) ** 2)


def evidence(bands: Array) -> Array:
    """Return each frame and its neighbours above the noise, then the noise and the peak."""
    logs = np.log(bands / np.quantile(bands.sum(axis=1), 0.95) + 1e-7)
    noise, loud = np.quantile(logs, (0.2, 0.9), axis=0)
    reach = max(_LAGS)
    above = np.pad(logs - noise, ((reach, reach), (0, 0)), "edge")
    overall = np.tile(np.append(noise + 8, loud - noise), (len(logs), 1))
    around = (above[reach + lag :][: len(logs)] for lag in _LAGS)
    return np.asarray(np.hstack([*around, overall]) / 3)


@cache
def _network() -> Network:
    return Network.load(WEIGHTS)
