"""This recogniser needs no teaching. It uses pocketsphinx, and at `best` whisper as well."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import soxr

from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import OPPOSITE
from voiceguess.language.numerals import is_number_word
from voiceguess.language.record import Language
from voiceguess.language.replies import DOUBTFUL, SURE, WORTH_ASKING
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition import confidence, fitted
from voiceguess.recognition.fitted import Network
from voiceguess.recognition.interpreting import SpeechInterpreter
from voiceguess.recognition.lexicon import Lexicon
from voiceguess.recognition.recogniser import ScoredWords
from voiceguess.recognition.sphinx.scoring import SphinxScorer, SphinxScores

if TYPE_CHECKING:  # The level `basic` must load nothing of whisper's.
    from voiceguess.recognition.whisper.scoring import WhisperScorer, WhisperScores

# Outside these chances, whisper all but never changes the verdict.
_HOPELESS_CHANCE, _CERTAIN_CHANCE = 0.0005, 0.997
# In haste this is enough for one word, but not for two, into which talk is easily forced.
_NEARLY_CERTAIN_CHANCE = 0.985
_LONGEST_RETRY_SECS = 1.5  # Hearing a longer utterance twice would keep the player waiting.
_MOST_PROPOSALS = 4  # Pocketsphinx scores this many of whisper's readings.
_ONE_WORD_SECS = 0.6  # Anything longer may be a sentence that pocketsphinx does not listen for.
_HIGH_PITCH_HZ = 230  # Few adults speak above this, and most children do.
_SMALLER_THROAT_TIMES = 1.2  # A child's resonances lie this much higher.
_FRAME = 640  # These 40 ms hold three periods of the lowest voice.


# Words are too few for a sound, as "yes" is for "I can't say yes", if it exceeds all these.
_PARTIAL_LEAST_SECS = 0.9  # A word and a ringing room take no longer.
_PARTIAL_PHONE_SECS = 0.25  # This is three times as long as a phone usually takes.
_PARTIAL_LEFT_OVER_SECS = 0.15  # This is loud sound outside the words. A drawled vowel has none.


class SpeechRecogniser:
    interpreter = SpeechInterpreter

    def __init__(
        self,
        lexicon: Lexicon,
        whisper: WhisperScorer | None = None,
        networks: Mapping[str, Network] | None = None,
    ) -> None:
        """With whisper this is the level `best`, and without it `basic`."""
        networks = networks or fitted.load(lexicon.language)
        self.sphinx, self._whisper = SphinxScorer(lexicon, networks["adapter"]), whisper
        self._basic, self._best = networks["basic"], networks["best"]
        self.encoder = whisper.whisper if whisper else None  # Taught words borrow this.

    def prepare(self, grammar: Grammar) -> None:
        self.sphinx.prepare(grammar)
        if self._whisper:
            self._whisper.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> ScoredWords:
        heard = self._hear(utterance, grammar)
        doubtful = heard.confidence < SURE and utterance.seconds < _LONGEST_RETRY_SECS
        if doubtful and (lowered := normalise_vocal_tract(utterance.samples)) is not None:
            again = self._hear(replace(utterance, samples=lowered), grammar)
            again = self.sphinx.lexicon.models.weigh_slowed(again)
            return max(heard, again, key=lambda each: each.confidence)
        return heard

    def _hear(self, utterance: Utterance, grammar: Grammar) -> ScoredWords:
        by_sphinx = self.sphinx.hear(utterance.samples, grammar)
        heard = self._judge(utterance, by_sphinx)
        hopeless = heard.confidence < _HOPELESS_CHANCE and utterance.seconds < _ONE_WORD_SECS
        certain = _certain(grammar.language, heard, utterance)
        if self._whisper and not hopeless and heard.confidence <= certain:
            by_whisper = self.ask_whisper(utterance, grammar, by_sphinx)
            return _reconciled(heard, self._judge(utterance, by_sphinx, by_whisper), grammar)
        return heard

    def _judge(
        self, utterance: Utterance, by_sphinx: SphinxScores, by_whisper: WhisperScores | None = None
    ) -> ScoredWords:
        network = self._best if by_whisper else self._basic
        heard = confidence.judge(network, utterance, by_sphinx, by_whisper)
        if heard.confidence < WORTH_ASKING or utterance.seconds < _PARTIAL_LEAST_SECS:
            return heard
        reading = next(each for each in by_sphinx.readings.values() if each.words == heard.words)
        fuller = by_whisper and by_whisper.replies.get(reading.reply.sense)
        is_partial = (
            not (fuller and len(fuller.words.split()) > len(reading.words))
            and utterance.seconds > _PARTIAL_PHONE_SECS * len(reading.sound)
            and self.sphinx.left_over(by_sphinx, reading) > _PARTIAL_LEFT_OVER_SECS
        )
        return heard.doubted() if is_partial else heard

    def ask_whisper(
        self, utterance: Utterance, grammar: Grammar, by_sphinx: SphinxScores
    ) -> WhisperScores:
        """Return whisper's scores, and have each recogniser score what the other proposed."""
        assert self._whisper
        suggested = [reading.words for reading in confidence.contenders(by_sphinx)]
        by_whisper = self._whisper.hear(utterance, grammar, suggested)
        proposals = [tuple(reply.words.split()) for reply in by_whisper.replies.values()]
        self.sphinx.consider(by_sphinx, grammar, proposals[:_MOST_PROPOSALS])
        return by_whisper


def normalise_vocal_tract(samples: Samples) -> Samples | None:
    """Return a high voice played slower, so that it sounds more like an adult's to the models.

    Return None for any other voice.
    """
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    loud = frames[frames.std(axis=1) >= frames.std(axis=1).max() / 2]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 2 * _FRAME)) ** 2)
    shortest, longest = RATE // 500, RATE // 75
    period = np.median(shortest + likeness[:, shortest:longest].argmax(axis=1))
    if RATE / period < _HIGH_PITCH_HZ:
        return None
    return np.asarray(soxr.resample(samples, RATE, _SMALLER_THROAT_TIMES * RATE))


def _certain(language: Language, heard: ScoredWords, utterance: Utterance) -> float:
    """Return the chance above which these words need no second opinion."""
    if any(language.rules.has(word, "strange_to_whisper") for word in heard.words):
        return SURE
    if any(is_number_word(language, word) for word in heard.words):
        return 1.0  # The turn waits after a number anyway, so asking costs no time.
    is_one_word = len(heard.words) < 2
    return _NEARLY_CERTAIN_CHANCE if utterance.in_haste and is_one_word else _CERTAIN_CHANCE


def _reconciled(alone: ScoredWords, both: ScoredWords, grammar: Grammar) -> ScoredWords:
    """Return the two recognisers' joint result, adjusted for what pocketsphinx heard alone."""
    before, after = (grammar.understand(each.words) for each in (alone, both))
    is_reversed = before.meaning in OPPOSITE and after.meaning is OPPOSITE[before.meaning]
    if is_reversed and alone.confidence > DOUBTFUL:
        return both.doubted()
    stands = before.sense == after.sense and not after.sense.values and both.confidence > DOUBTFUL
    # To overrule pocketsphinx, whisper must do more than hesitate.
    if stands and alone.confidence > _NEARLY_CERTAIN_CHANCE:
        return replace(both, confidence=max(both.confidence, SURE))
    return both
