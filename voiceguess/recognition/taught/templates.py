"""One player's takes of each word, in one kind of features, and how a new sound compares."""

import itertools
from collections.abc import Iterator

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.recognition.taught import warping

Takes = list[Array]  # of one word, each a row of features to every 20 ms

NATS = 10  # of the odds against a word, for each unit of a ratio's log
_ALIKE_TIMES = 1.1  # a take's distance from its own word: if another is this near, it may be chosen
_ALIKE_SHARE = 0.25  # of the takes of two words; one odd take is no reason to change a word
_MOST_IMPOSTORS = 5  # takes of each word, since each is compared with every other word


class Templates:
    def __init__(self, words: list[Takes]) -> None:
        self.words = words
        self._alignments = [_alignments(takes) for takes in words]
        self._left_out = [list(_left_out(takes)) for takes in words]
        usual = np.array([np.median(distances) for distances in self._left_out])
        self._usual = np.maximum(np.sqrt(usual * np.median(usual)), 1.0)

    def distances(self, shape: Array, words: list[Takes] | None = None) -> Array:
        """To each word. `words` may give the same takes as a noise would leave them."""
        return np.array([_distance(shape, *w) for w in zip(words or self.words, self._alignments)])

    def ratios(self, distances: Array) -> Array:
        """For each word, the logs of its distance over its usual one, and over its best rival's.

        A true match is near by that word's own standards, and nearer than any other word.
        """
        distances = distances + 1e-6
        nearest = [np.delete(distances, at).min(initial=np.inf) for at in range(len(distances))]
        yardsticks = self._usual, np.where(np.isinf(nearest), self._usual, nearest)
        return np.asarray(np.log(distances / np.array(yardsticks)).T)

    def impostor_score(self) -> float | None:
        """The usual sum of the ratios for a word that this player never taught, if that is known.

        Each take stands in for one, and is matched as if its own word had not been taught.
        """
        if len(self.words) < 3:
            return None
        sums = []
        for word, takes in enumerate(self.words):
            for take in takes[:_MOST_IMPOSTORS]:
                distances = self.distances(take)
                distances[word] = 2 * distances.max()
                sums.append(self.ratios(distances)[distances.argmin()].sum())
        return float(np.median(sums))

    def too_alike(self) -> Iterator[tuple[int, int]]:
        """Pairs of words whose takes, each left out in turn, are too often taken for the other."""
        mistaken = [
            np.array([self.distances(take) < _ALIKE_TIMES * own for take, own in zip(*word)])
            for word in zip(self.words, self._left_out)
        ]
        for one, other in itertools.combinations(range(len(mistaken)), 2):
            if np.append(mistaken[one][:, other], mistaken[other][:, one]).mean() > _ALIKE_SHARE:
                yield one, other


def _alignments(takes: Takes) -> list[Array]:
    """Which frame of each take belongs to each moment of their average."""
    average = sorted(takes, key=len)[len(takes) // 2]
    for _ in range(3):
        frames = [warping.partners(average, take) for take in takes]
        average = np.mean([take[chosen] for take, chosen in zip(takes, frames)], axis=0)
    return frames


def _distance(shape: Array, takes: Takes, alignments: list[Array]) -> float:
    """At each moment the nearest take counts, drawn half-way to the average."""
    aligned = np.array([take[frames] for take, frames in zip(takes, alignments)])
    versions = (aligned + aligned.mean(axis=0)) / 2
    return warping.distance(np.min([warping.costs(shape, version) for version in versions], axis=0))


def _left_out(takes: Takes) -> Iterator[float]:
    """How far each take is from the word as the others give it."""
    frames = _alignments(takes)
    for at, take in enumerate(takes):
        yield _distance(take, takes[:at] + takes[at + 1 :], frames[:at] + frames[at + 1 :])
