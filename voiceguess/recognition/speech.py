"""This recogniser needs no teaching. It uses pocketsphinx, and at `best` whisper as well."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from voiceguess.language.grammar import Grammar
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition import evidence
from voiceguess.recognition.interpreting import SpeechInterpreter
from voiceguess.recognition.recogniser import Opinion
from voiceguess.recognition.sphinx.scoring import SphinxScorer

if TYPE_CHECKING:  # The level `basic` must load nothing of whisper's.
    from voiceguess.recognition.whisper.scoring import WhisperScorer


class SpeechRecogniser:
    interpreter = SpeechInterpreter

    def __init__(self, sphinx: SphinxScorer, whisper: WhisperScorer | None = None) -> None:
        """With whisper this is the level `best`, and without it `basic`."""
        self.sphinx, self._whisper = sphinx, whisper
        self.encoder = whisper.whisper if whisper else None  # Taught words borrow this.

    def prepare(self, grammar: Grammar) -> None:
        self.sphinx.prepare(grammar)
        if self._whisper:
            self._whisper.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Iterator[Opinion]:
        by_sphinx = self.sphinx.hear(utterance.samples, grammar)
        yield Opinion("basic", evidence.hypotheses(utterance, by_sphinx))
        if self._whisper:
            # Each recogniser also scores what the other has proposed.
            suggested = [reading.words for reading in evidence.contenders(by_sphinx)]
            by_whisper = self._whisper.hear(utterance, grammar, suggested)
            proposals = [by_whisper.replies[sense].words for sense in by_whisper.likeliest]
            self.sphinx.consider(by_sphinx, [tuple(each.split()) for each in proposals])
            yield Opinion("best", evidence.hypotheses(utterance, by_sphinx, by_whisper))
