"""A recogniser turns an utterance into words, with the chance that they are right."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from voiceguess.language.grammar import Grammar
from voiceguess.language.jsgf import Phrase
from voiceguess.language.replies import DOUBTFUL, Example
from voiceguess.listening.utterance import Utterance

if TYPE_CHECKING:
    from voiceguess.recognition.interpreting import Interpreter


@dataclass(frozen=True)
class ScoredWords:
    words: Phrase = ()
    confidence: float = 0.0  # This is the chance that the words mean what the player meant.
    alternatives: tuple[ScoredWords, ...] = ()  # These come next, each with another meaning.
    in_doubt: bool = False  # However well they fit, the sound may be no voice, or hold more words.
    example: Example | None = None  # This is the sound of a taught word, as a profile keeps it.

    def doubted(self) -> ScoredWords:
        return replace(self, confidence=min(self.confidence, DOUBTFUL), in_doubt=True)


class Recogniser(Protocol):
    @property
    def interpreter(self) -> type[Interpreter]:
        """Return the kind of interpreter that suits the sounds which this recognises."""

    def prepare(self, grammar: Grammar) -> None:
        """Do ahead of time whatever would slow down the first reply under this grammar."""

    def recognise(self, utterance: Utterance, grammar: Grammar) -> ScoredWords: ...
