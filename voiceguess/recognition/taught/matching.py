"""This recogniser hears one player's own words. It knows no language, only their examples."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import numpy as np

from voiceguess.devices.samples import Array, Samples
from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import WORTH_ASKING, Example
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition import spectrum
from voiceguess.recognition.interpreting import Interpreter
from voiceguess.recognition.recogniser import Recogniser, ScoredWords
from voiceguess.recognition.taught.spectral import SpectralView
from voiceguess.recognition.taught.templates import NATS, Templates

if TYPE_CHECKING:  # The level `basic` must load nothing of whisper's.
    from voiceguess.recognition.whisper.transformer import Whisper


class View(Protocol):
    """A view compares a sound with the taught words in one kind of features."""

    templates: Templates

    def odds_against(self, bands: Array) -> Array:
        """Return the log odds against each word, for a typical player."""


@dataclass(frozen=True)
class Fit:
    """This fits a view's threshold to a player. The figures were chosen with bench/taught.py."""

    typical_impostor: float  # This is a typical player's `Templates.impostor_score`.
    own_share: float  # The threshold moves by this share of the player's difference from that.
    weight: float  # This is how much it counts beside the other view.


_SPECTRAL, _ENCODED = Fit(0.46, 0.5, 2), Fit(0.87, 1.0, 3)
_MOST_SHIFT = 3.0  # However unlike a player's words are, a sound must still be like one of them.


def example_of(samples: Samples) -> Example:
    """Return what a profile keeps of a sound: the level of 25 bands every 10 ms, in decibels."""
    return [[round(float(level), 1) for level in frame] for frame in 10 * np.log10(_bands(samples))]


class TaughtWords:
    """This matches a sound against a profile's examples, in each view that is available."""

    def __init__(
        self, profile: Mapping[Meaning, Sequence[Example]], whisper: Whisper | None = None
    ) -> None:
        self.words = list(profile)
        takes = [[10 ** (np.array(take) / 10) for take in profile[word]] for word in profile]
        self._spectral = SpectralView(takes)
        views: list[tuple[View, Fit]] = [(self._spectral, _SPECTRAL)]
        if whisper:
            from voiceguess.recognition.taught.encoded import EncoderView

            views.append((EncoderView(takes, whisper), _ENCODED))
        self._views = [(view, _threshold_shift(view.templates, fit)) for view, fit in views]
        self._weights = [fit.weight for _, fit in views]

    def match(self, samples: Samples) -> tuple[Meaning, float]:
        """Return the nearest word, and the chance that it was meant."""
        bands = _bands(samples)
        each = [view.odds_against(bands) - shift for view, shift in self._views]
        odds_against = np.average(each, axis=0, weights=self._weights)
        return self.words[odds_against.argmin()], 0.5 - math.tanh(odds_against.min() / 2) / 2

    def is_fit_to_keep(self, samples: Samples) -> bool:
        """Return whether it was said in quiet. An example with clatter would make clatter match."""
        return not self._spectral.is_noisy(_bands(samples))

    def too_alike(self) -> Iterator[tuple[Meaning, Meaning]]:
        for one, other in self._spectral.templates.too_alike():
            yield self.words[one], self.words[other]


class TaughtRecogniser:
    """This tries the player's own words first, and takes ordinary speech only if it is clear."""

    interpreter = Interpreter

    def __init__(self, taught: TaughtWords, speech: Recogniser) -> None:
        self._taught, self._speech = taught, speech

    def prepare(self, grammar: Grammar) -> None:
        self._speech.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> ScoredWords:
        meaning, confidence = self._taught.match(samples := utterance.samples)
        if confidence >= WORTH_ASKING:
            example = example_of(samples) if self._taught.is_fit_to_keep(samples) else None
            return ScoredWords(grammar.phrase_for(meaning), confidence, example=example)
        if not utterance.has_a_voice:  # The speech recogniser would be slow to refuse clatter.
            return ScoredWords()
        usual = self._speech.recognise(utterance, grammar)
        return usual if usual.confidence >= CLEARLY_HEARD else ScoredWords()


def _bands(samples: Samples) -> Array:
    bands = spectrum.bands(spectrum.levelled(samples))
    return np.asarray(bands / np.quantile(bands.sum(axis=1), 0.95))


def _threshold_shift(templates: Templates, fit: Fit) -> float:
    """Return how much more a take may vary, because this player's words stand far apart."""
    impostor = templates.impostor_score()
    if impostor is None:
        return 0.0
    return min(NATS * fit.own_share * (impostor - fit.typical_impostor), _MOST_SHIFT)
