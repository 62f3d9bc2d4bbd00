"""The recogniser for one player's own words. It knows no language, only their examples."""

from __future__ import annotations

import itertools
import math
from collections.abc import Container, Iterator, Mapping, Sequence

import numpy as np

from voiceguess.devices.samples import Array, Samples
from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import Meaning, Reply, Verdict
from voiceguess.listening.utterance import Recogniser, Utterance
from voiceguess.recognition import spectrum
from voiceguess.recognition.taught import warping

Example = list[list[float]]

_FLOOR = 6e-6  # of the loudest frame's power: anything fainter in a band is taken for silence
_EDGE = 1e-3  # and a frame this faint is no longer part of the word
_OVER_NOISE = 4.0
_MASK = 0.7
_LONGEST_GAP = 25  # frames, inside one word
_SHRINKAGE = 0.1
# A strangeness of _EVEN_ODDS is as likely another sound as the word. See bench/taught.py.
_EVEN_ODDS, _STEEPNESS = 0.23, 10.0
_TOO_ALIKE = 1.12


def example_of(samples: Samples) -> Example:
    """What a profile keeps of a sound: the level of 25 bands every 10 ms, in decibels."""
    return [[round(float(level), 1) for level in frame] for frame in 10 * np.log10(_bands(samples))]


class Taught:
    def __init__(self, profile: Mapping[Meaning, Sequence[Example]]) -> None:
        self.words = list(profile)
        self._takes = [[10 ** (np.array(take) / 10) for take in profile[word]] for word in profile]
        self._spans = [[_span(take) for take in takes] for takes in self._takes]
        frames = np.vstack([take for takes in self._takes for take in takes])
        self._usual_bands = np.quantile(frames, 0.9, axis=0)

        # Distances are measured against how this player's takes of one word differ.
        self._scaling = np.eye(26)
        pairs = (pair for takes in self._shapes(0.0) for pair in itertools.pairwise(takes))
        changes = np.vstack([one - other[warping.partners(one, other)] for one, other in pairs])
        spread = changes.T @ changes / len(changes)
        spread += np.eye(26) * (_SHRINKAGE * np.trace(spread) / 26 + 0.02)
        self._scaling = np.linalg.inv(np.linalg.cholesky(spread)).T

        self._quiet = self._shapes(0.0)
        self._in_step = [_in_step(takes) for takes in self._quiet]
        usual = np.array([np.median(list(_left_out(takes))) for takes in self._quiet])
        self._usual = np.maximum(np.sqrt(usual * np.median(usual)), 1.0)

    def match(self, samples: Samples) -> Reply:
        bands = _bands(samples)
        noise = spectrum.noise_in(bands)
        # Only bands in which this player's words rise above the noise are worth attending to.
        trust = self._usual_bands / (self._usual_bands + noise)
        usual = np.median(
            [np.quantile(take @ trust, 0.95) for take in itertools.chain(*self._takes)]
        )
        loudness = np.quantile(bands @ trust, 0.95) / usual
        bands, noise = bands / loudness, noise / loudness
        # The examples are given the same noise, so that what it hides is missing from both.
        mask = _MASK * noise / np.maximum(trust, 0.01)
        words = self._shapes(mask)
        span = _span(bands * trust, float(noise @ trust))
        shape = _shape(np.maximum(bands - noise, 0), mask, span) @ self._scaling
        distances = np.array([_distance(shape, *word) for word in zip(words, self._in_step)]) + 1e-6
        best, *others = np.argsort(distances)

        # A true match is near by this word's standards, nearer than any other word, and nearer
        # than a patchwork of all the others.
        yardsticks = [self._usual[best]] * 3
        if others:
            patchwork = np.vstack([take for other in others for take in words[other]])
            yardsticks[1:] = (
                distances[others[0]],
                warping.costs(shape, patchwork).min(axis=1).mean() + 1e-6,
            )
        strangeness = float(np.log(distances[best] / np.array(yardsticks)).sum())
        confidence = 0.5 - math.tanh(_STEEPNESS * (strangeness - _EVEN_ODDS) / 2) / 2
        return Reply(self.words[best], words=self.words[best].value, confidence=confidence)

    def too_alike(self) -> Iterator[tuple[Meaning, Meaning]]:
        """Pairs whose examples are hardly further from each other's than from their own."""
        for one, other in itertools.combinations(range(len(self.words)), 2):
            apart = [
                _distance(take, self._quiet[b], self._in_step[b])
                for a, b in ((one, other), (other, one))
                for take in self._quiet[a]
            ]
            if np.median(apart) < _TOO_ALIKE * (self._usual[one] + self._usual[other]) / 2:
                yield self.words[one], self.words[other]

    def _shapes(self, noise: Array | float) -> list[list[Array]]:
        return [
            [_shape(take, noise, span) @ self._scaling for take, span in zip(takes, spans)]
            for takes, spans in zip(self._takes, self._spans)
        ]


class Personal:
    """The player's own words first. The english recogniser may add only what it is sure of."""

    any_sound = True

    def __init__(self, taught: Taught, english: Recogniser) -> None:
        self._taught, self._english = taught, english

    def prepare(self, grammar: Grammar) -> None:
        self._english.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Reply:
        on_offer: Container[Meaning] = set(grammar.phrases.values())
        own = self._taught.match(utterance.samples)
        if own.verdict is not Verdict.NOTHING:
            return own if own.meaning in on_offer else Reply(None)
        usual = self._english.recognise(utterance, grammar)
        return usual if usual.confidence >= CLEARLY_HEARD else Reply(None)


class Collector:
    """Recognises nothing, so that the listener hands over each whole utterance."""

    def __init__(self, any_sound: bool = True) -> None:
        self.any_sound = any_sound

    def prepare(self, grammar: Grammar) -> None:
        pass

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Reply:
        return Reply(None)


def _bands(samples: Samples) -> Array:
    bands = spectrum.bands(spectrum.levelled(samples))
    return np.asarray(bands / np.quantile(bands.sum(axis=1), 0.95))


def _span(bands: Array, noise: float = 0.0) -> slice:
    """Every other frame of the sound itself, without the quiet or any stray click around it."""
    power = bands.sum(axis=1)
    loud = np.flatnonzero(power >= min(max(_EDGE, _OVER_NOISE * noise), power.max()))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > _LONGEST_GAP) + 1)
    frames = np.concatenate([run for run in runs if len(run) >= max(map(len, runs)) / 4])
    return slice(frames[0], frames[-1] + 1, 2)


def _shape(bands: Array, noise: Array | float, span: slice) -> Array:
    cepstra = np.log(bands + noise + _FLOOR) @ spectrum.cosines(lifted=False)
    at = np.pad(cepstra, ((2, 2), (0, 0)), "edge")
    # Half the mean is put down to the microphone, and half to the word.
    return np.hstack([cepstra - cepstra[span].mean(axis=0) / 2, 1.25 * (at[4:] - at[:-4])])[span]


def _in_step(takes: list[Array]) -> list[Array]:
    """Which frame of each take belongs to each moment of their average."""
    average = sorted(takes, key=len)[len(takes) // 2]
    for _ in range(3):
        frames = [warping.partners(average, take) for take in takes]
        average = np.mean([take[chosen] for take, chosen in zip(takes, frames)], axis=0)
    return frames


def _distance(shape: Array, takes: list[Array], in_step: list[Array]) -> float:
    """At each moment the nearest take counts, drawn half-way to the average."""
    aligned = np.array([take[frames] for take, frames in zip(takes, in_step)])
    versions = (aligned + aligned.mean(axis=0)) / 2
    return warping.distance(np.min([warping.costs(shape, version) for version in versions], axis=0))


def _left_out(takes: list[Array]) -> Iterator[float]:
    """How far each take is from the word as the others give it."""
    frames = _in_step(takes)
    for at, take in enumerate(takes):
        yield _distance(take, takes[:at] + takes[at + 1 :], frames[:at] + frames[at + 1 :])
