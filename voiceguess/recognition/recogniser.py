"""A recogniser turns an utterance into hypotheses with scores, and decides nothing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from voiceguess.language.grammar import Grammar
from voiceguess.language.jsgf import Phrase
from voiceguess.listening.utterance import Utterance

if TYPE_CHECKING:
    from voiceguess.recognition.interpreting import Interpreter


class Hypothesis(NamedTuple):
    """A hypothesis is one thing that may have been said."""

    words: Phrase
    scores: Mapping[str, float]


class Opinion(NamedTuple):
    """An opinion holds the likeliest hypotheses for an utterance, each with another meaning."""

    source: str  # This says who scored them: basic, best, taught basic or taught best.
    hypotheses: Sequence[Hypothesis]


class Recogniser(Protocol):
    @property
    def interpreter(self) -> type[Interpreter]:
        """Return the kind of interpreter that suits the sounds which this recognises."""

    def prepare(self, grammar: Grammar) -> None:
        """Do ahead of time whatever would slow down the first reply under this grammar."""

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Iterator[Opinion]:
        """Yield the quickest opinion first. A later one is worked out only if it is wanted."""
