"""This module gives mel cepstra: the spectrum's shape every 10 ms, as pocketsphinx expects it."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voiceguess.devices.samples import RATE, Array, Samples

_WINDOW, _HOP, _FFT = 410, 160, 512
_BANDS, _LOWEST, _HIGHEST = 25, 130, 6800
_COEFFICIENTS, _LIFTER = 13, 22

EMPHASIS = 0.97  # This share of each sample is taken from the next, which lifts the high pitches.
_PEAK = 16_000
_DITHER = 15  # Noise is added because the model has never met digital silence.
_NOISE_SHARE = 0.2  # This share of the frames, the quietest, is taken to be noise alone.
_OVER_SUBTRACTION, _LEAST_GAIN = 2.0, 0.15

# One word is too little to tell the room from the speech, so its own mean is blended with the
# mean of many words.
_USUAL_MEAN = np.array([51.4, 1.8, -4.5, 1.1, -4.9, -3, -3, -2.6, -1.8, 0.2, 0.2, -0.9, 0.9])
_OWN_MEAN_WEIGHT = 0.35


def levelled(samples: Samples) -> Array:
    """Return the sound at one loudness, on a 16-bit scale, with faint and repeatable noise."""
    samples = np.pad(samples - samples.mean(), (0, max(0, 4 * _WINDOW - len(samples))))
    dither = np.random.default_rng(0).standard_normal(len(samples), np.float32) * _DITHER
    return samples * np.float32(_PEAK / max(float(np.abs(samples).max()), 1e-9)) + dither


def bands(levelled: Array) -> Array:
    """Return the power in each mel band of each frame."""
    emphasised = np.append(levelled[0], levelled[1:] - EMPHASIS * levelled[:-1])
    frames = sliding_window_view(emphasised, _WINDOW)[::_HOP] * np.hamming(_WINDOW)
    return np.asarray(np.abs(np.fft.rfft(frames, _FFT)) ** 2 @ _filters())


def noise_in(bands: Array) -> Array:
    loudness = np.log(bands).mean(axis=1)
    return np.asarray(bands[loudness <= np.quantile(loudness, _NOISE_SHARE)].mean(axis=0))


def cepstra(bands: Array) -> Array:
    """Return the cepstra of the bands, with steady noise subtracted."""
    padded = np.pad(bands, ((1, 1), (0, 0)), "edge")
    smooth = (padded[:-2] + 2 * padded[1:-1] + padded[2:]) / 4
    gain = np.maximum(1 - _OVER_SUBTRACTION * noise_in(bands) / smooth, _LEAST_GAIN)
    gain = np.pad(gain, ((0, 0), (1, 1)), "edge")
    return np.asarray(np.log(bands * (gain[:, :-2] + gain[:, 1:-1] + gain[:, 2:]) / 3) @ cosines())


def features(cepstra: Array) -> Array:
    """Return 39 numbers for each frame: its cepstra, and their first and second differences."""
    still = cepstra - _OWN_MEAN_WEIGHT * cepstra.mean(axis=0) - (1 - _OWN_MEAN_WEIGHT) * _USUAL_MEAN
    at = np.pad(still, ((3, 3), (0, 0)), "edge")
    change, bend = at[5:-1] - at[1:-5], (at[6:] - at[2:-4]) - (at[4:-2] - at[:-6])
    return np.hstack([still, change, bend]).astype(np.float32)


def in_context(features: Array) -> Array:
    """Return each frame beside one after it, and some before with which a room may still ring."""
    at = np.pad(features[:, :_COEFFICIENTS], ((12, 5), (0, 0)), "edge")
    return np.hstack([features, *(at[12 + lag :][: len(features)] for lag in (-12, -8, -4, 5))])


def triangles(edges: Array, frequencies: Array) -> Array:
    """Return one filter of unit area for each three neighbouring edges."""
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    rising = (frequencies[:, None] - low) / (middle - low)
    falling = (high - frequencies[:, None]) / (high - middle)
    return np.asarray(np.maximum(0, np.minimum(rising, falling)) * 2 / (high - low))


def band_edges() -> Array:
    """Return the edges of the mel bands, in hertz."""
    return np.asarray(np.geomspace(700 + _LOWEST, 700 + _HIGHEST, _BANDS + 2) - 700)


@lru_cache
def _filters() -> Array:
    step = RATE / _FFT
    return triangles(np.round(band_edges() / step) * step, np.arange(_FFT // 2 + 1) * step)


@lru_cache
def cosines(lifted: bool = True) -> Array:
    """Return the matrix that turns the logarithms of bands into cepstra."""
    order = np.arange(_COEFFICIENTS)
    basis = np.cos(np.pi * order * (np.arange(_BANDS)[:, None] + 0.5) / _BANDS)
    lifter = 1 + lifted * _LIFTER / 2 * np.sin(np.pi * order / _LIFTER)
    return np.asarray(basis * np.sqrt(np.where(order, 2, 1) / _BANDS) * lifter)
