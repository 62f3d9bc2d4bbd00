"""This module runs Silero's voice detector, version 6.2, in NumPy.

The ready-made runtimes need AVX2, a compiler or the Visual C++ runtime on one machine or another,
and the network is small: a spectrum, four convolutions and one LSTM cell.
"""

from functools import cache
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array, Samples
from voiceguess.listening.utterance import CHUNK

WEIGHTS = Path(__file__).with_suffix(".npz")

_WINDOW, _HOP, _MARGIN = 256, 128, 64  # These are in samples.
_STRIDES = (1, 2, 2, 1)
_TAPER = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
# This lists the samples of each frame. The chunk is mirrored at its ends, so it stands alone.
_FRAMES = np.lib.stride_tricks.sliding_window_view(
    np.pad(np.arange(CHUNK), _MARGIN, "reflect"), _WINDOW
)[::_HOP]


class Silero:
    def __init__(self) -> None:
        self._layers = _layers()
        self.reset()

    def reset(self) -> None:
        self._hidden = self._cell = np.zeros(len(self._layers[-1][0]), np.float32)

    def __call__(self, chunk: Samples) -> float:
        """Return the chance that this chunk, after those before it, holds a voice."""
        *convolutions, (recurrent, recurrent_bias), (last, last_bias) = self._layers
        frames = np.abs(np.fft.rfft(chunk[_FRAMES] * _TAPER)).astype(np.float32)
        for (weights, bias), stride in zip(convolutions, _STRIDES):
            padded = np.zeros((len(frames) + 2, frames.shape[1]), np.float32)
            padded[1:-1] = frames
            threes = [padded[at : at + 3].ravel() for at in range(0, len(frames), stride)]
            frames = np.maximum(np.dot(threes, weights) + bias, 0)
        gates = np.concatenate([frames[0], self._hidden]) @ recurrent + recurrent_bias
        gates = gates.reshape(4, -1)
        input_gate, forget_gate, _, output_gate = _sigmoid(gates)
        self._cell = forget_gate * self._cell + input_gate * np.tanh(gates[2])
        self._hidden = output_gate * np.tanh(self._cell)
        return float(_sigmoid(np.maximum(self._hidden, 0) @ last + last_bias)[0])


def _sigmoid(x: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * x))


@cache
def _layers() -> list[tuple[Array, Array]]:
    """Return each layer as one matrix, from inputs to outputs, and its bias."""
    with np.load(WEIGHTS) as file:
        stored = {name: file[name].astype(np.float32) for name in file}

    def convolution(name: str) -> tuple[Array, Array]:
        weights = stored[f"{name}.weight"]
        return weights.T.reshape(-1, len(weights)), stored[f"{name}.bias"]

    weights = np.hstack([stored["decoder.rnn.weight_ih"], stored["decoder.rnn.weight_hh"]])
    lstm = weights.T, stored["decoder.rnn.bias_ih"] + stored["decoder.rnn.bias_hh"]
    encoder = [convolution(f"encoder.{at}.reparam_conv") for at in range(len(_STRIDES))]
    return [*encoder, lstm, convolution("decoder.decoder.2")]
