"""This is whisper-tiny in NumPy, with a short window and a decoder that follows many paths."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voiceguess.devices.samples import RATE, Array, Samples
from voiceguess.recognition.spectrum import triangles

_LAYERS, _HEADS, _WIDTH = 4, 6, 384
_FFT, _HOP, _BANDS = 400, 160, 80

# Each tuned layer has two thin matrices, "up" and "down", whose product is added to its weights.
Tuning = Mapping[str, Array]


class Whisper:
    def __init__(self, file: Path, tuning: Tuning | None = None) -> None:
        self._file = file
        self._weights = {key.removeprefix("model."): part for key, part in _mapped(file).items()}
        self._weights |= {key: part.astype(np.float32) for key, part in (tuning or {}).items()}
        self.embeddings = self._weights["decoder.embed_tokens.weight"]

    def encode(self, samples: Samples, seconds: float) -> Array:
        """Encode this many seconds. The model knows 30, but hears a word as well in a tenth."""
        return self.encode_spectrum(log_mel(samples, seconds))

    def encode_spectrum(self, bands: Array) -> Array:
        """Encode what `log_mel` gives, and return a row for every other frame."""
        x = self._convolve("encoder.conv1", bands, stride=1)
        x = self._convolve("encoder.conv2", x, stride=2)
        x = x + self._weights["encoder.embed_positions.weight"][: len(x)]
        for layer in (f"encoder.layers.{index}" for index in range(_LAYERS)):
            normal = self.normalise(f"{layer}.self_attn_layer_norm", x)
            memory = self.memory(f"{layer}.self_attn", normal)
            x += self.attend(f"{layer}.self_attn", normal, memory)
            x += self.feed_forward(layer, x)
        return self.normalise("encoder.layer_norm", x)

    def embed(self, tokens: list[int], positions: Array) -> Array:
        places = self._weights["decoder.embed_positions.weight"][positions]
        return np.asarray(self.embeddings[tokens] + places)

    def copy_embeddings(self, tokens: Array) -> Array:
        """Copy these embeddings from a fresh mapping, so that the 80 MB around them are freed."""
        return np.asarray(_mapped(self._file)["model.decoder.embed_tokens.weight"][tokens])

    def memory(self, name: str, x: Array) -> Array:
        """Return the keys and values for `attend`."""
        return np.stack([_heads(self._linear(f"{name}.{part}_proj", x)) for part in "kv"])

    def attend(self, name: str, x: Array, memory: Array, visible: Array | None = None) -> Array:
        keys, values = memory
        weights = _heads(self._linear(f"{name}.q_proj", x) / 8) @ keys.swapaxes(1, 2)
        if visible is not None:
            weights[:, ~visible] = -np.inf
        weights -= weights.max(axis=-1, keepdims=True)
        np.exp(weights, out=weights)
        mixed = weights @ values / weights.sum(axis=-1, keepdims=True)
        return self._linear(f"{name}.out_proj", mixed.swapaxes(0, 1).reshape(len(x), _WIDTH))

    def feed_forward(self, layer: str, x: Array) -> Array:
        x = self._linear(f"{layer}.fc1", self.normalise(f"{layer}.final_layer_norm", x))
        return self._linear(f"{layer}.fc2", _gelu(x))

    def normalise(self, name: str, x: Array) -> Array:
        x = x - x.mean(axis=-1, keepdims=True)
        x /= np.sqrt((x * x).mean(axis=-1, keepdims=True) + 1e-5)
        return np.asarray(x * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])

    def _linear(self, name: str, x: Array) -> Array:
        weight, bias = self._weights[f"{name}.weight"], self._weights.get(f"{name}.bias", 0)
        result = times(x, weight.reshape(len(weight), -1)) + bias
        if (down := self._weights.get(f"{name}.down")) is not None:
            result += times(times(x, down), self._weights[f"{name}.up"])
        return np.asarray(result)

    def _convolve(self, name: str, x: Array, stride: int) -> Array:
        windows = sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        return _gelu(self._linear(name, windows.reshape(len(windows), -1)))


class Decoding:
    """This is a tree of tokens. Each sees only its ancestors, so all branches grow at once."""

    def __init__(self, whisper: Whisper, heard: Array) -> None:
        self._whisper = whisper
        self._layers = [f"decoder.layers.{index}" for index in range(_LAYERS)]
        self._audio = [whisper.memory(f"{layer}.encoder_attn", heard) for layer in self._layers]
        self._text = [np.empty((2, _HEADS, 0, _WIDTH // _HEADS), np.float32)] * _LAYERS
        self._lineage: list[list[int]] = []

    def __len__(self) -> int:
        return len(self._lineage)

    def grow(self, tokens: list[int], parents: list[int]) -> Array:
        """Add nodes, numbered on from the last, and return their states. A root has parent -1."""
        first, whisper = len(self), self._whisper
        for parent in parents:
            self._lineage.append([*(self._lineage[parent] if parent >= 0 else ()), len(self)])
        visible = np.zeros((len(tokens), len(self)), bool)
        for row, lineage in enumerate(self._lineage[first:]):
            visible[row, lineage] = True

        x = whisper.embed(tokens, visible.sum(axis=1) - 1)
        for index, layer in enumerate(self._layers):
            normal = whisper.normalise(f"{layer}.self_attn_layer_norm", x)
            new = whisper.memory(f"{layer}.self_attn", normal)
            self._text[index] = np.concatenate([self._text[index], new], axis=2)
            x += whisper.attend(f"{layer}.self_attn", normal, self._text[index], visible)
            normal = whisper.normalise(f"{layer}.encoder_attn_layer_norm", x)
            x += whisper.attend(f"{layer}.encoder_attn", normal, self._audio[index])
            x += whisper.feed_forward(layer, x)
        return whisper.normalise("decoder.layer_norm", x)


def _mapped(file: Path) -> dict[str, Array]:
    """Map the tensors of a safetensors file. Reading them would take twice the memory at first."""
    raw = np.asarray(np.memmap(file, np.uint8, "r"))
    start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    entries = json.loads(raw[8:start].tobytes())
    return {
        name: raw[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in entries.items()
        if name != "__metadata__"
    }


def times(x: Array, weight: Array) -> Array:
    """Return x @ weight.T, multiplied in the order that is faster for few rows."""
    return np.asarray(weight @ x.T).T


def log_mel(samples: Samples, seconds: float) -> Array:
    length = round(seconds * 50) * 2 * _HOP
    padded = np.pad(np.pad(samples, (0, length))[:length], _FFT // 2, "reflect")
    frames = sliding_window_view(padded, _FFT)[::_HOP][:-1] * np.hanning(_FFT + 1)[:-1]
    logs = np.log10(np.maximum(np.abs(np.fft.rfft(frames)) ** 2 @ _filters(), 1e-10))
    return scaled(logs)


def scaled(logs: Array) -> Array:
    """Return the common logarithms of the bands' power, scaled as the encoder takes them."""
    return np.asarray((np.maximum(logs, logs.max() - 8) + 4) / 4, np.float32)


def band_edges() -> Array:
    """Return the edges in hertz. Slaney's scale is linear to 1000 (15 mels), then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, _BANDS + 2)
    return np.asarray(np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step)))


@lru_cache
def _filters() -> Array:
    return triangles(band_edges(), np.fft.rfftfreq(_FFT, 1 / RATE))


def _heads(x: Array) -> Array:
    return x.reshape(len(x), _HEADS, -1).swapaxes(0, 1)


def _gelu(x: Array) -> Array:
    """Return the usual approximation to GELU, since NumPy has no error function."""
    gate = x * x
    gate *= 0.0356774
    gate += 0.7978846
    gate *= x
    np.tanh(gate, out=gate)
    gate += 1
    gate *= x
    gate *= 0.5
    return np.asarray(gate)
