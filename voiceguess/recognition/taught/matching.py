"""This recogniser hears one player's own words. It knows no language, only their examples."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

import numpy as np

from voiceguess.decision import Verdict, decide
from voiceguess.devices.samples import Array, Samples
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Example, Fact, Reply
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition import spectrum
from voiceguess.recognition.calibration import reply_in
from voiceguess.recognition.interpreting import Interpreter
from voiceguess.recognition.recogniser import Hypothesis, Opinion, Recogniser
from voiceguess.recognition.taught.spectral import SpectralView

if TYPE_CHECKING:  # The level `basic` must load nothing of whisper's.
    from voiceguess.recognition.whisper.transformer import Whisper


class View(Protocol):
    """A view compares a sound with the taught words in one kind of features."""

    name: str

    def odds_against(self, bands: Array) -> Array:
        """Return the log odds against each word."""


def example_of(samples: Samples) -> Example:
    """Return what a profile keeps of a sound: the level of 25 bands every 10 ms, in decibels."""
    return [[round(float(level), 1) for level in frame] for frame in 10 * np.log10(_bands(samples))]


class TaughtWords:
    """This matches a sound against a profile's examples, in each view that is available."""

    def __init__(
        self, profile: Mapping[Meaning, Sequence[Example]], whisper: Whisper | None = None
    ) -> None:
        self.words, self._source = list(profile), "taught best" if whisper else "taught basic"
        takes = [[10 ** (np.array(take) / 10) for take in profile[word]] for word in profile]
        self._spectral = SpectralView(takes)
        self._views: list[View] = [self._spectral]
        if whisper:
            from voiceguess.recognition.taught.encoded import EncoderView

            self._views.append(EncoderView(takes, whisper))

    def match(self, samples: Samples, grammar: Grammar) -> Opinion:
        """Return a hypothesis for each word. One that has no meaning here has no phrase."""
        bands = _bands(samples)
        fits = {view.name: -view.odds_against(bands) for view in self._views}
        overall = {"noise": float(self._spectral.is_noisy(bands))}
        hypotheses = [
            Hypothesis(
                grammar.phrase_for(word), overall | {k: float(v[at]) for k, v in fits.items()}
            )
            for at, word in enumerate(self.words)
        ]
        return Opinion(self._source, hypotheses)

    def too_alike(self) -> Iterator[tuple[Meaning, Meaning]]:
        for one, other in self._spectral.templates.too_alike():
            yield self.words[one], self.words[other]


class TaughtInterpreter(Interpreter):
    """This takes any clear sound for a turn. It never hurries, as half a sound can mislead."""

    def _hear(self, utterance: Utterance, grammar: Grammar, in_haste: bool) -> Reply:
        opinions = self._recogniser.recognise(utterance, grammar)
        reply = reply_in(taught := next(opinions), grammar)
        if decide(reply).verdict is not Verdict.IGNORE:
            # An example with clatter in it would make clatter match.
            is_noisy = taught.hypotheses[0].scores["noise"]
            return replace(reply, example=None if is_noisy else example_of(utterance.samples))
        spoken = list(opinions)
        return reply_in(spoken[-1], grammar).noting(Fact.UNTAUGHT) if spoken else reply


class TaughtRecogniser:
    """This tries the player's own words first, and then ordinary speech."""

    interpreter = TaughtInterpreter

    def __init__(self, taught: TaughtWords, speech: Recogniser) -> None:
        self._taught, self._speech = taught, speech

    def prepare(self, grammar: Grammar) -> None:
        self._speech.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Iterator[Opinion]:
        yield self._taught.match(utterance.samples, grammar)
        if utterance.has_a_voice:  # The speech recogniser would be slow to refuse clatter.
            yield from self._speech.recognise(utterance, grammar)


def _bands(samples: Samples) -> Array:
    bands = spectrum.bands(spectrum.levelled(samples))
    return np.asarray(bands / np.quantile(bands.sum(axis=1), 0.95))
