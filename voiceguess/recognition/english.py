"""The recogniser that needs no teaching: pocketsphinx, weighed at `best` against whisper."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from voiceguess.language import numerals
from voiceguess.language.grammar import Grammar, words_of
from voiceguess.language.replies import Reply
from voiceguess.listening.utterance import ScoredWords, Utterance
from voiceguess.recognition import confidence, fitted
from voiceguess.recognition.fitted import Network
from voiceguess.recognition.lexicon import Lexicon
from voiceguess.recognition.sphinx.scoring import SphinxScorer, SphinxScores

if TYPE_CHECKING:  # so that `basic` loads nothing of whisper's
    from voiceguess.recognition.whisper.scoring import WhisperScorer, WhisperScores

# Outside these, whisper all but never changes the verdict.
_HOPELESS_CHANCE, _CERTAIN_CHANCE = 0.0005, 0.985


class English:
    any_sound = False

    def __init__(
        self,
        lexicon: Lexicon,
        whisper: WhisperScorer | None = None,
        networks: Mapping[str, Network] | None = None,
    ) -> None:
        """With whisper this is `best`; without, `basic`."""
        networks = networks or fitted.load()
        self.sphinx, self._whisper = SphinxScorer(lexicon, networks["adapter"]), whisper
        self._basic, self._best = networks["basic"], networks["best"]

    def prepare(self, grammar: Grammar) -> None:
        self.sphinx.prepare(grammar)
        if self._whisper:
            self._whisper.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> ScoredWords:
        first = self.sphinx.hear(utterance.samples, grammar)
        heard = confidence.judge(self._basic, utterance, first)
        if not self._whisper or not _HOPELESS_CHANCE < heard.confidence < _CERTAIN_CHANCE:
            return heard
        second = self.ask_whisper(utterance, grammar, first)
        return confidence.judge(self._best, utterance, first, second)

    def ask_whisper(
        self, utterance: Utterance, grammar: Grammar, first: SphinxScores
    ) -> WhisperScores:
        """Each recogniser is made to score what the other proposed."""
        assert self._whisper
        suggested = [reading.reply for reading in confidence.contenders(first)]
        second = self._whisper.hear(utterance.samples, grammar, suggested)
        news = (reply for sense, reply in second.replies.items() if sense not in first.readings)
        self.sphinx.consider(first, grammar, map(_in_words, news))
        return second


def _in_words(reply: Reply) -> tuple[str, ...]:
    """Whisper writes numbers in digits."""
    words = (numerals.spoken(int(w)) if w.isdecimal() else w for w in reply.words.split())
    return words_of(" ".join(words))
