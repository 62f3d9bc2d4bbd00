"""Templates are one player's takes of each word, with which a new sound is compared."""

import itertools
from collections.abc import Iterator

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.recognition.taught import warping

Takes = list[Array]  # These are the takes of one word. Each has a row of features every 20 ms.

NATS = 10  # The log odds against a word rise by this for each unit of a ratio's log.
_ALIKE_TIMES = 1.1  # A take may be mistaken for a word that is within this times its own distance.
# This share of the takes must be mistaken, since one odd take is no reason to change a word.
_ALIKE_SHARE = 0.25
_MOST_IMPOSTORS = 5  # Only this many takes of a word are used, as each meets every other word.


class Templates:
    def __init__(self, words: list[Takes]) -> None:
        self.words = words
        self._alignments = [_alignments(takes) for takes in words]
        self._left_out = [list(_left_out(takes)) for takes in words]
        usual = np.array([np.median(distances) for distances in self._left_out])
        self._usual = np.maximum(np.sqrt(usual * np.median(usual)), 1.0)

    def distances(self, shape: Array, words: list[Takes] | None = None) -> Array:
        """Return the distance to each word. `words` may give the same takes with noise added."""
        return np.array([_distance(shape, *w) for w in zip(words or self.words, self._alignments)])

    def ratios(self, distances: Array) -> Array:
        """Return the logs of each word's distance over its usual one, and over the nearest other.

        A true match is near by that word's own standards, and nearer than any other word.
        """
        distances = distances + 1e-6
        nearest = [np.delete(distances, at).min(initial=np.inf) for at in range(len(distances))]
        yardsticks = self._usual, np.where(np.isinf(nearest), self._usual, nearest)
        return np.asarray(np.log(distances / np.array(yardsticks)).T)

    def impostor_score(self) -> float | None:
        """Return the usual sum of the ratios for a word that was never taught, if that is known.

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
        """Yield pairs of words whose takes, each left out in turn, too often pass for the other."""
        mistaken = [
            np.array([self.distances(take) < _ALIKE_TIMES * own for take, own in zip(*word)])
            for word in zip(self.words, self._left_out)
        ]
        for one, other in itertools.combinations(range(len(mistaken)), 2):
            if np.append(mistaken[one][:, other], mistaken[other][:, one]).mean() > _ALIKE_SHARE:
                yield one, other


def _alignments(takes: Takes) -> list[Array]:
    """Return which frame of each take belongs to each moment of their average."""
    average = sorted(takes, key=len)[len(takes) // 2]
    for _ in range(3):
        frames = [warping.partners(average, take) for take in takes]
        average = np.mean([take[chosen] for take, chosen in zip(takes, frames)], axis=0)
    return frames


def _distance(shape: Array, takes: Takes, alignments: list[Array]) -> float:
    """Return the distance to a word. At each moment its nearest take counts, half averaged."""
    aligned = np.array([take[frames] for take, frames in zip(takes, alignments)])
    versions = (aligned + aligned.mean(axis=0)) / 2
    return warping.distance(np.min([warping.costs(shape, version) for version in versions], axis=0))


def _left_out(takes: Takes) -> Iterator[float]:
    """Yield how far each take is from the word as the other takes give it."""
    frames = _alignments(takes)
    for at, take in enumerate(takes):
        yield _distance(take, takes[:at] + takes[at + 1 :], frames[:at] + frames[at + 1 :])
