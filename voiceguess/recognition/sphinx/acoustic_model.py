"""This reads pocketsphinx's acoustic model, which says how well each state of speech fits a frame.

The decoder reports only its best path. Confidence needs the scores of the paths that lost, and
asking the decoder for them takes a slow pass for each; from here they all come at once.
"""

import struct
from collections.abc import Iterator, Sequence

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.recognition.lexicon import BLEND, MODEL, Phones

_FILES = MODEL / "en-us"
_STREAMS, _DENSITIES, _WIDTH = 3, 128, 13
# The plain cepstra suffer most from rooms and microphones, so their changes count for more.
STREAM_WEIGHTS = np.array([0.6, 1.1, 0.9], np.float32)
_INSIDE, _FIRST, _LAST, _ALONE = range(4)  # These are a phone's places in its word.
_FAINTEST = -30.0
_BLOCK_FRAMES = 64  # All of a long utterance at once would take tens of megabytes more.


class AcousticModel:
    """A phone is three states. Each state mixes the 128 Gaussians that belong to its phone."""

    def __init__(self) -> None:
        self._read_phones()
        shape = (len(self._phone_ids), _STREAMS, _DENSITIES, _WIDTH)
        mean = _read_floats("means", 7).reshape(shape)
        variance = np.maximum(_read_floats("variances", 7).reshape(shape), 1e-4)
        constant = (mean**2 / variance + np.log(2 * np.pi * variance)).sum(axis=-1, keepdims=True)
        # A Gaussian's logarithm is linear in (x², x, 1), so one product scores them all.
        terms = np.concatenate([-0.5 / variance, mean / variance, -0.5 * constant], axis=-1)
        self.gaussians = np.ascontiguousarray(terms.swapaxes(0, 1), np.float32)

        size = _STREAMS * _DENSITIES * len(self._order)
        packed = np.fromfile(_FILES / "sendump", np.uint8)[-size:]
        packed = packed.reshape(_STREAMS, _DENSITIES, -1).swapaxes(1, 2).take(self._order, axis=1)
        self.mixtures = np.exp(-np.arange(256) * 1024 * np.log(1.0001)).astype(np.float32)[packed]
        self._edges = np.searchsorted(self.phone_of_state, np.arange(shape[0] + 1))

        moves = _read_floats("transition_matrices", 4).reshape(-1, 3, 4)
        self.chance_of_staying = np.diagonal(moves, axis1=1, axis2=2) / moves.sum(axis=2)

    def scores(self, features: Array) -> Array:
        """Return the log likelihood of every state in each frame, less that of the best state."""
        fits = np.empty((len(features), len(self.phone_of_state)), np.float32)
        for at in range(0, len(features), _BLOCK_FRAMES):
            fits[at : at + _BLOCK_FRAMES] = self._scores(features[at : at + _BLOCK_FRAMES]).T
        return fits

    def _scores(self, features: Array) -> Array:
        x = features.reshape(-1, _STREAMS, _WIDTH).transpose(1, 2, 0)
        x = np.concatenate([x * x, x, np.ones_like(x[:, :1])], axis=1)
        total = np.zeros((len(self.phone_of_state), len(features)), np.float32)
        mixed = np.empty_like(total)
        for stream, weight in enumerate(STREAM_WEIGHTS):
            fits = self.gaussians[stream] @ x[stream]
            fits -= fits.max(axis=0).max(axis=0)
            np.exp(np.maximum(fits, _FAINTEST, out=fits), out=fits)
            for phone, (start, stop) in enumerate(zip(self._edges, self._edges[1:])):
                np.matmul(self.mixtures[stream, start:stop], fits[phone], out=mixed[start:stop])
            total += weight * np.log(mixed, out=mixed)
        return np.asarray(total - total.max(axis=0))

    def models(self, words: Sequence[Phones]) -> Iterator[tuple[tuple[int, ...], bool]]:
        """Yield the models for each phone between its neighbours, and whether it ends a word.

        A blend has several, and its first stands for it as a neighbour.
        """
        blends = [[self._phone_ids[p] for p in phone.split(BLEND)] for phone in sum(words, ())]
        firsts = [self._silence, *(blend[0] for blend in blends), self._silence]
        at = 0
        for word in words:
            places = [_FIRST, *[_INSIDE] * (len(word) - 2), _LAST] if len(word) > 1 else [_ALONE]
            for place in places:
                around = firsts[at], firsts[at + 2]
                models = tuple(self._models.item(place, phone, *around) for phone in blends[at])
                yield models, place in (_LAST, _ALONE)
                at += 1

    def _read_phones(self) -> None:
        """Read the model's definition, which is laid out as in pocketsphinx's bin_mdef.c."""
        raw = (_FILES / "mdef").read_bytes()
        at = 12 + struct.unpack_from("<i", raw, 8)[0]
        header = struct.unpack_from("<10i", raw, at)
        plain, count, _, _, states, _, models, _, tree, self._silence = header
        names = raw[at + 40 : at + 1000].split(b"\0")[:plain]
        self._phone_ids = {name.decode(): index for index, name in enumerate(names)}
        at += 40 + (sum(len(name) + 1 for name in names) + 3) // 4 * 4 + 8 * tree
        layout = np.dtype([("model", "<i4"), ("phone", "<i4"), ("context", "u1", 4)])
        entries = np.frombuffer(raw, layout, count, at)
        states_of = np.frombuffer(raw, "<u2", 3 * models, at + entries.nbytes + 4).reshape(-1, 3)

        # A context that training never saw borrows from another place in the word, or does without.
        seen = np.full((4, plain, plain, plain), -1, np.int32)
        seen[tuple(entries["context"][plain:].T)] = entries["model"][plain:]
        self._models = seen
        for fallback in (*seen, entries["model"][:plain, None, None]):
            self._models = np.where(self._models < 0, fallback, self._models)

        # States are renumbered so that those of one phone lie together.
        phone_of_state = np.zeros(states, int)
        phone_of_state[states_of[entries["model"]]] = entries["phone"][:, None]
        self._order = np.argsort(phone_of_state, kind="stable")
        self.phone_of_state = phone_of_state[self._order]
        self.states_of_model = np.argsort(self._order)[states_of]
        self.silent_states = self.states_of_model[entries["model"][self._silence]]


def _read_floats(name: str, header_fields: int) -> Array:
    raw = (_FILES / name).read_bytes()
    at = raw.index(b"endhdr\n") + len(b"endhdr\n") + 4
    count = int(np.frombuffer(raw, "<i4", header_fields, at)[-1])
    return np.frombuffer(raw, "<f4", count, at + 4 * header_fields)
