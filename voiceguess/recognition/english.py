"""The recogniser that needs no teaching: pocketsphinx, and at `best` a second opinion."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from voiceguess.language import numerals
from voiceguess.language.grammar import Grammar, words_of
from voiceguess.language.replies import Reply
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition import confidence, fitted
from voiceguess.recognition.fitted import Network
from voiceguess.recognition.sphinx.lexicon import Lexicon
from voiceguess.recognition.sphinx.scoring import SphinxScorer, SphinxScores
from voiceguess.recognition.whisper.scoring import WhisperScorer, WhisperScores

# Outside these, the second opinion all but never changes the verdict.
_HOPELESS, _CERTAIN = 0.0005, 0.985


class English:
    any_sound = False

    def __init__(
        self,
        model: Path | None = None,
        pronunciations: Mapping[str, str] | None = None,
        networks: Mapping[str, Network] | None = None,
    ) -> None:
        """With the folder of the whisper model this is `best`; without, `basic`."""
        lexicon, networks = Lexicon(pronunciations), networks or fitted.load()
        self.sphinx = SphinxScorer(lexicon, networks["adapter"])
        self._scorer = WhisperScorer(model, lexicon) if model else None
        self._basic, self._best = networks["basic"], networks["best"]

    def prepare(self, grammar: Grammar) -> None:
        self.sphinx.prepare(grammar)
        if self._scorer:
            self._scorer.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Reply:
        first = self.sphinx.hear(utterance.samples, grammar)
        reply = confidence.judge(self._basic, utterance, first)
        if not self._scorer or not _HOPELESS < reply.confidence < _CERTAIN:
            return reply
        second = self.ask_whisper(utterance, grammar, first)
        return confidence.judge(self._best, utterance, first, second)

    def ask_whisper(
        self, utterance: Utterance, grammar: Grammar, first: SphinxScores
    ) -> WhisperScores:
        """Each recogniser is made to score what the other proposed."""
        assert self._scorer
        suggested = [reading.reply for reading in confidence.contenders(first)]
        second = self._scorer.hear(utterance.samples, grammar, suggested)
        news = (reply for sense, reply in second.replies.items() if sense not in first.readings)
        self.sphinx.consider(first, grammar, map(_in_words, news))
        return second


def _in_words(reply: Reply) -> tuple[str, ...]:
    """Whisper writes numbers in digits."""
    words = (numerals.spoken(int(w)) if w.isdecimal() else w for w in reply.words.split())
    return words_of(" ".join(words))
