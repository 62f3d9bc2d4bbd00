"""Measures of a room and a microphone, for `voiceguess check`."""

import numpy as np

from voiceguess.devices.samples import RATE, Samples
from voiceguess.listening import voice_detection
from voiceguess.listening.utterance import CHUNK


def voiced_share(samples: Samples) -> float:
    """How much of this sound is someone talking."""
    chunks = voice_detection.chunks([samples], longest_pause=1)
    return sum(chunk.voice > 0.5 for chunk in chunks if chunk) * CHUNK / len(samples)


def clipped_share(samples: Samples) -> float:
    """How much of it lies flat against its own peak, which need not be full scale."""
    size = np.abs(samples)
    return float(np.mean(size > 0.95 * size.max()))


def steepest_fall_db(word: Samples) -> float:
    """In a tenth of a second. A word ends abruptly, unless the room rings on after it."""
    frames = word[: len(word) // (RATE // 50) * (RATE // 50)].reshape(-1, RATE // 50)
    loudness = 10 * np.log10(np.convolve(frames.var(axis=1), [0.5, 0.5], "valid") + 1e-10)
    after = np.pad(loudness[loudness.argmax() :], (0, 5), "edge")
    return float((after[:-5] - after[5:]).max())
