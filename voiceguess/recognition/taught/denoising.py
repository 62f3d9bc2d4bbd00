"""Taking clatter out of a sound's bands, with a network that training/denoiser.py fits."""

from functools import cache
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.recognition.fitted import Network

FILE = Path(__file__).with_name("denoiser.npz")

_LAGS = (-10, -6, -3, -2, -1, 0, 1, 2, 3, 6, 10)  # frames; a clink dies away, and a voice goes on


def denoised(bands: Array) -> Array:
    """The network gives the log odds of the share of each band's amplitude that is the player's."""
    return np.asarray(bands * (0.5 + 0.5 * np.tanh(_network()(evidence(bands)) / 2)) ** 2)


def evidence(bands: Array) -> Array:
    """For each frame: it and its neighbours above the noise, the noise, and the loudest sound."""
    logs = np.log(bands / np.quantile(bands.sum(axis=1), 0.95) + 1e-7)
    noise, loud = np.quantile(logs, (0.2, 0.9), axis=0)
    reach = max(_LAGS)
    above = np.pad(logs - noise, ((reach, reach), (0, 0)), "edge")
    overall = np.tile(np.append(noise + 8, loud - noise), (len(logs), 1))
    around = (above[reach + lag :][: len(logs)] for lag in _LAGS)
    return np.asarray(np.hstack([*around, overall]) / 3)


@cache
def _network() -> Network:
    with np.load(FILE) as arrays:
        return Network(**{name: part.astype(np.float32) for name, part in arrays.items()})
