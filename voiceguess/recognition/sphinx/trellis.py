"""This scores many phrases at once, by the Viterbi algorithm over a tree of shared beginnings."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.recognition.lexicon import Phones
from voiceguess.recognition.sphinx.acoustic_model import AcousticModel

IMPOSSIBLE = np.float32(-1e9)
_TIMING_WEIGHT = 3.0  # This makes implausibly short or long phones cost more than the model says.


class Trellis:
    """Node 0 is the silence before the phrase. Every other node is one state of one phone."""

    def __init__(self, acoustics: AcousticModel, phrases: Sequence[Sequence[Phones]]) -> None:
        # A phone's key is the phone before it, its own models, and whether a pause may follow.
        phones: dict[tuple[int, tuple[int, ...], bool], int] = {}
        ends = []
        for phrase in phrases:
            at = 0
            for model, ends_word in acoustics.models(phrase):
                at = phones.setdefault((at, model, ends_word and len(phrase) > 1), len(phones) + 1)
            ends.append(3 * at)
        befores, blends, pauses = zip(*phones)
        before, widest = np.array(befores), max(map(len, blends))
        states = acoustics.states_of_model[[(blend * widest)[:widest] for blend in blends]]

        self.silent_states = acoustics.silent_states
        self.ends = np.array(ends)
        self.states = np.append(0, states[:, 0])
        self.parents = np.arange(len(self.states)) - 1
        self.parents[0], self.parents[1::3] = 0, 3 * before
        staying = acoustics.chance_of_staying[acoustics.phone_of_state[self.states[1::3]]].ravel()
        self.stay = _TIMING_WEIGHT * np.log(np.append(1, staying)).astype(np.float32)
        leave = _TIMING_WEIGHT * np.log(np.append(1, 1 - staying)).astype(np.float32)
        self.enter = leave[self.parents]
        self._pauses = 3 * (np.flatnonzero(pauses) + 1)
        self.blends = None  # This has a column for each different blend of states.
        if widest > 1:
            each = states.swapaxes(0, 1).reshape(widest, -1)
            self.blends, columns = np.unique(each, axis=1, return_inverse=True)
            self.states = np.append(0, columns)

    def blended(self, fits: Array) -> Array:
        """Return the columns that `states` refers to. A blend fits as well as its best state."""
        if self.blends is None:
            return fits
        return np.asarray(reduce(np.maximum, (fits.take(row, axis=1) for row in self.blends)))

    def scores(
        self, fits: Array, chain_costs: Array | None = None, silence_costs: Array | float = 0.0
    ) -> Array:
        """Return the log likelihood of each phrase, with any silence before, within and after it.

        With `chain_costs`, a phrase may follow any run of the others, each at its cost.
        `silence_costs` are for taking each frame for silence.
        """
        silence = fits[:, self.silent_states].max(axis=1) - silence_costs
        fits = self.blended(fits)
        best = np.full(len(self.states), IMPOSSIBLE)
        best[0] = 0
        finished = np.full(len(self.ends), IMPOSSIBLE)
        for frame, quiet in zip(fits, silence):
            fit = frame.take(self.states, mode="wrap")
            fit[0] = quiet
            if len(self._pauses):
                fit[self._pauses] = np.maximum(fit[self._pauses], quiet)
            arriving = best.take(self.parents, mode="wrap")
            arriving += self.enter
            best += self.stay
            np.maximum(best, arriving, out=best)
            best += fit
            finished += quiet
            np.maximum(finished, best.take(self.ends, mode="wrap"), out=finished)
            if chain_costs is not None:
                best[0] = max(best[0], (finished - chain_costs).max())
        return finished
