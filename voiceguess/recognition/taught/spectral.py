"""This compares taught words by their spectra, which needs no download and suits any sound."""

import itertools
from dataclasses import dataclass

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.recognition import spectrum
from voiceguess.recognition.taught import warping
from voiceguess.recognition.taught.denoising import denoised
from voiceguess.recognition.taught.templates import Takes, Templates

_FLOOR_POWER = 6e-6  # Beside the loudest frame, anything fainter in a band is silence.
_EDGE_POWER = 1e-3  # A frame this faint is no longer part of the word.
_EDGE_TIMES = 4.0  # In quiet, a word's frames also have this times the noise's power.
_EDGE_SHARES = (0.003, 0.01, 0.03, 0.1)  # In noise, each of these is tried.
_LONGEST_GAP_FRAMES = 25  # One word may hold a gap this long.
_SHRINKAGE_SHARE = 0.1  # Five examples are too few to trust their spread wholly.
_QUIET_TIMES = 150.0  # A word this far above the noise was said in quiet.


@dataclass(frozen=True)
class Scale:
    """This says how a match is judged. The figures were chosen with bench/taught.py."""

    mask_share: float  # This share of the noise is added to the examples. All of it blurs them.
    weights: tuple[int, int, int, int]  # These weigh the four comparisons in `odds_against`.
    even_odds: float  # This is subtracted so that even odds come out as zero.


_IN_QUIET, _IN_NOISE = Scale(0.7, (10, 10, 10, 0), 2.3), Scale(0.2, (4, 12, 10, 4), 0.0)


class SpectralView:
    name = "spectra"

    def __init__(self, words: list[list[Array]]) -> None:
        """Each take is the power in every band of every frame."""
        self._takes = words
        self._spans = [[_span(take) for take in takes] for takes in self._takes]
        frames = np.vstack([take for takes in self._takes for take in takes])
        self._usual_bands = np.quantile(frames, 0.9, axis=0)

        # Distances are measured against how this player's takes of one word differ.
        self._scaling = np.eye(26)
        pairs = (pair for takes in self._shapes(0.0) for pair in itertools.pairwise(takes))
        changes = np.vstack([one - other[warping.partners(one, other)] for one, other in pairs])
        spread = changes.T @ changes / len(changes)
        spread += np.eye(26) * (_SHRINKAGE_SHARE * np.trace(spread) / 26 + 0.02)
        self._scaling = np.linalg.inv(np.linalg.cholesky(spread)).T
        self.templates = Templates(self._shapes(0.0))

    def is_noisy(self, bands: Array) -> bool:
        noise = spectrum.noise_in(bands)
        weights = self._band_weights(noise)
        return bool(_loudness(bands, weights) < _QUIET_TIMES * (noise @ weights))

    def odds_against(self, bands: Array) -> Array:
        """Return the log odds against each word."""
        noise, is_noisy = spectrum.noise_in(bands), self.is_noisy(bands)
        weights = self._band_weights(noise)
        usual = np.median([_loudness(take, weights) for take in sum(self._takes, [])])
        scale, sound = (_IN_NOISE, denoised(bands)) if is_noisy else (_IN_QUIET, bands)
        clatter = _loudness(bands, weights) / _loudness(sound, weights)
        gain = usual / _loudness(sound, weights)
        sound, noise = sound * gain, noise * gain
        edges = [_EDGE_TIMES * noise @ weights]
        if is_noisy:
            edges = [share * usual for share in _EDGE_SHARES]
        spans = {str(span): span for span in (_span(sound * weights, edge) for edge in edges)}
        sound = sound if is_noisy else np.maximum(sound - noise, 0)
        # The examples are given some of the noise, so that what it hides is missing from both.
        mask = scale.mask_share * noise / np.maximum(weights, 0.01)
        words = self._shapes(mask)
        shapes = [_shape(sound, mask, span) @ self._scaling for span in spans.values()]
        table = np.array([self.templates.distances(shape, words) for shape in shapes])
        distances = table.min(axis=0)

        # A true match is also nearer than a patchwork of all the other words. Nor was most of its
        # sound taken out as clatter.
        ratios, best = self.templates.ratios(distances), int(distances.argmin())
        patched = ratios[:, 0]
        if others := [take for at, takes in enumerate(words) if at != best for take in takes]:
            patchwork = warping.costs(shapes[table[:, best].argmin()], np.vstack(others))
            patched = np.log((distances + 1e-6) / (patchwork.min(axis=1).mean() + 1e-6))
        evidence = np.column_stack([ratios, patched, np.full(len(words), np.log(clatter))])
        return np.asarray(evidence @ scale.weights - scale.even_odds)

    def _band_weights(self, noise: Array) -> Array:
        """Return how much each band counts, which is little if noise hides this player's words."""
        return np.asarray(self._usual_bands / (self._usual_bands + noise))

    def _shapes(self, noise: Array | float) -> list[Takes]:
        return [
            [_shape(take, noise, span) @ self._scaling for take, span in zip(takes, spans)]
            for takes, spans in zip(self._takes, self._spans)
        ]


def word_in(bands: Array) -> slice:
    """Return every other frame of the sound itself, above whatever noise there is."""
    return _span(bands, _EDGE_TIMES * spectrum.noise_in(bands).sum())


def _loudness(bands: Array, weights: Array) -> float:
    return max(float(np.quantile(bands @ weights, 0.95)), 1e-9)


def _span(bands: Array, noise: float = 0.0) -> slice:
    """Return every other frame of the sound itself, without the quiet or any click around it."""
    power = bands.sum(axis=1)
    edge = max(_EDGE_POWER, noise)
    loud = np.flatnonzero(power >= min(edge, power.max()))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > _LONGEST_GAP_FRAMES) + 1)
    frames = np.concatenate([run for run in runs if len(run) >= max(map(len, runs)) / 4])
    return slice(frames[0], frames[-1] + 1, 2)


def _shape(bands: Array, noise: Array | float, span: slice) -> Array:
    cepstra = np.log(bands + noise + _FLOOR_POWER) @ spectrum.cosines(lifted=False)
    at = np.pad(cepstra, ((2, 2), (0, 0)), "edge")
    # Half the mean is put down to the microphone, and half to the word.
    return np.hstack([cepstra - cepstra[span].mean(axis=0) / 2, 1.25 * (at[4:] - at[:-4])])[span]
