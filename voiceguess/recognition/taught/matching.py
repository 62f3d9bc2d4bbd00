"""The recogniser for one player's own words. It knows no language, only their examples."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from voiceguess.devices.samples import Array, Samples
from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import WORTH_ASKING, Example, Meaning
from voiceguess.listening.utterance import Recogniser, ScoredWords, Utterance
from voiceguess.recognition import spectrum
from voiceguess.recognition.taught import warping
from voiceguess.recognition.taught.denoising import denoised


@dataclass(frozen=True)
class Matching:
    floor_power: float = 6e-6  # of the loudest frame's: anything fainter in a band is silence
    edge_power: float = 1e-3  # and a frame this faint is no longer part of the word
    edge_times: float = 4.0  # the noise's power: nor, in quiet, is a frame as faint as this
    edge_shares: tuple[float, ...] = (0.003, 0.01, 0.03, 0.1)  # in noise, each is tried
    longest_gap_frames: int = 25  # inside one word
    shrinkage_share: float = 0.1  # five examples are too few to trust their spread whole
    quiet_times: float = 150.0  # a word this far above the noise was said in quiet
    too_alike_times: float = 1.12  # the distance between takes of one word


@dataclass(frozen=True)
class Scale:
    """How a match is judged. The figures were chosen with bench/taught.py."""

    mask_share: float  # of the noise, to add to the examples; all of it blurs them
    weights: tuple[int, int, int, int]  # of the four comparisons in `match`
    even_odds: float  # the strangeness at which a sound is as likely not the word


_TUNING = Matching()
_IN_QUIET, _IN_NOISE = Scale(0.7, (10, 10, 10, 0), 2.3), Scale(0.2, (4, 12, 10, 4), 0.0)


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
        spread += np.eye(26) * (_TUNING.shrinkage_share * np.trace(spread) / 26 + 0.02)
        self._scaling = np.linalg.inv(np.linalg.cholesky(spread)).T

        self._quiet = self._shapes(0.0)
        self._in_step = [_in_step(takes) for takes in self._quiet]
        usual = np.array([np.median(list(_left_out(takes))) for takes in self._quiet])
        self._usual = np.maximum(np.sqrt(usual * np.median(usual)), 1.0)

    def match(self, samples: Samples) -> tuple[Meaning, float]:
        """The nearest word, and the chance that it was meant."""
        bands = _bands(samples)
        noise = spectrum.noise_in(bands)
        # Only bands in which this player's words rise above the noise are worth attending to.
        trust = self._usual_bands / (self._usual_bands + noise)
        usual = np.median([_loudness(take, trust) for take in sum(self._takes, [])])
        is_noisy = _loudness(bands, trust) < _TUNING.quiet_times * (noise @ trust)
        scale, sound = (_IN_NOISE, denoised(bands)) if is_noisy else (_IN_QUIET, bands)
        clatter = _loudness(bands, trust) / _loudness(sound, trust)
        gain = usual / _loudness(sound, trust)
        sound, noise = sound * gain, noise * gain
        edges = [_TUNING.edge_times * noise @ trust]
        if is_noisy:
            edges = [share * usual for share in _TUNING.edge_shares]
        spans = {str(span): span for span in (_span(sound * trust, edge) for edge in edges)}
        sound = sound if is_noisy else np.maximum(sound - noise, 0)
        # The examples are given some of the noise, so that what it hides is missing from both.
        mask = scale.mask_share * noise / np.maximum(trust, 0.01)
        words = self._shapes(mask)
        shapes = [_shape(sound, mask, span) @ self._scaling for span in spans.values()]
        table = np.array([[_distance(s, *w) for w in zip(words, self._in_step)] for s in shapes])
        distances = table.min(axis=0) + 1e-6
        best, *others = np.argsort(distances)

        # A true match is near by this word's standards, nearer than any other word, and nearer
        # than a patchwork of all the others. Nor was most of its sound taken out as clatter.
        yardsticks = [self._usual[best]] * 3
        if others:
            patchwork = np.vstack([take for other in others for take in words[other]])
            shape = shapes[table[:, best].argmin()]
            yardsticks[1] = distances[others[0]]
            yardsticks[2] = warping.costs(shape, patchwork).min(axis=1).mean() + 1e-6
        ratios = [*(distances[best] / np.array(yardsticks)), clatter]
        strangeness = float(np.log(ratios) @ scale.weights)
        return self.words[best], 0.5 + math.tanh((scale.even_odds - strangeness) / 2) / 2

    def too_alike(self) -> Iterator[tuple[Meaning, Meaning]]:
        """Pairs whose examples are hardly further from each other's than from their own."""
        for one, other in itertools.combinations(range(len(self.words)), 2):
            apart = [
                _distance(take, self._quiet[b], self._in_step[b])
                for a, b in ((one, other), (other, one))
                for take in self._quiet[a]
            ]
            if np.median(apart) < _TUNING.too_alike_times * self._usual[[one, other]].mean():
                yield self.words[one], self.words[other]

    def _shapes(self, noise: Array | float) -> list[list[Array]]:
        return [
            [_shape(take, noise, span) @ self._scaling for take, span in zip(takes, spans)]
            for takes, spans in zip(self._takes, self._spans)
        ]


class Personal:
    """The player's own words first. The English recogniser may add only what it is sure of."""

    any_sound = True

    def __init__(self, taught: Taught, english: Recogniser) -> None:
        self._taught, self._english = taught, english

    def prepare(self, grammar: Grammar) -> None:
        self._english.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> ScoredWords:
        meaning, confidence = self._taught.match(utterance.samples)
        if confidence >= WORTH_ASKING:
            example = example_of(utterance.samples)
            return ScoredWords(grammar.phrase_for(meaning), confidence, example=example)
        if not utterance.has_a_voice:  # clatter is slow to refuse as English
            return ScoredWords()
        usual = self._english.recognise(utterance, grammar)
        return usual if usual.confidence >= CLEARLY_HEARD else ScoredWords()


def _bands(samples: Samples) -> Array:
    bands = spectrum.bands(spectrum.levelled(samples))
    return np.asarray(bands / np.quantile(bands.sum(axis=1), 0.95))


def _loudness(bands: Array, trust: Array) -> float:
    return max(float(np.quantile(bands @ trust, 0.95)), 1e-9)


def _span(bands: Array, noise: float = 0.0) -> slice:
    """Every other frame of the sound itself, without the quiet or any stray click around it."""
    power = bands.sum(axis=1)
    edge = max(_TUNING.edge_power, noise)
    loud = np.flatnonzero(power >= min(edge, power.max()))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > _TUNING.longest_gap_frames) + 1)
    frames = np.concatenate([run for run in runs if len(run) >= max(map(len, runs)) / 4])
    return slice(frames[0], frames[-1] + 1, 2)


def _shape(bands: Array, noise: Array | float, span: slice) -> Array:
    cepstra = np.log(bands + noise + _TUNING.floor_power) @ spectrum.cosines(lifted=False)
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
