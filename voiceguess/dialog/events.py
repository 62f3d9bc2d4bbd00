"""The dialog tells the world outside it what has happened through these events."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from voiceguess.decision import Verdict
from voiceguess.engine.game import Said
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rules import Ends, Number
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Example, Reply
from voiceguess.language.text import Text

Outcome = Literal["won", "cheated", "ended"]


@dataclass(frozen=True)
class Say:
    """The game says a line that needs no reply. A line with no spoken form is only shown."""

    text: Text


class Choice(NamedTuple):
    label: Text
    reply: Reply


@dataclass(frozen=True)
class Prompt:
    """The game asks a question, in three parts. An answer counts once `core` has been heard."""

    asking: str
    grammar: Grammar
    core: Text
    lead: Text = Text()
    tail: Text = Text()
    choices: tuple[Choice, ...] = ()  # The question is after one of these replies.
    commands: tuple[Choice, ...] = ()  # These are all the other things that can be done here.
    offers: tuple[Choice, ...] = ()  # A switch goes through these: whichever of both can apply.
    topic: Hashable = None  # This is equal for two prompts that put the same question.
    about: str | None = None
    guess: Number | None = None
    at_most: int | None = None
    hint: Said | None = None
    possible: Ends | None = None  # Only the numbers between these are worth naming.
    proposed: Reply | None = None  # A "yes" would stand for this reply.

    @property
    def text(self) -> Text:
        return self.lead + self.core + self.tail


class Heard(NamedTuple):
    reply: Reply
    verdict: Verdict


@dataclass(frozen=True)
class Result:
    """A game has ended. `number` is set if it was won, and `average` once any like it has been."""

    outcome: Outcome
    guesses: int
    number: Number | None = None
    average: float | None = None
    fib: Number | None = field(default=None, repr=False)  # This guess was answered falsely.


@dataclass(frozen=True)
class Retracted:
    """The last result was undone, and that game goes on."""


@dataclass(frozen=True)
class Scored:
    """A win is to be added to the stored scores or, with a change of -1, taken out of them."""

    kind: str
    guesses: int
    change: int


@dataclass(frozen=True)
class Adjusted:
    """The player has changed a setting in play, and it is to be remembered."""

    key: str
    value: float | bool


class Learnt(NamedTuple):
    """The player has agreed to keep these further examples of their taught words."""

    examples: tuple[tuple[Meaning, Example], ...]


@dataclass(frozen=True)
class Left:
    """The player has gone; nothing follows."""


Event = Say | Prompt | Heard | Result | Retracted | MatchOver | Scored | Adjusted | Learnt | Left
