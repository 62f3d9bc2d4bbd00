"""What the dialog tells the world outside it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from voiceguess.engine.game import Said
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rules import Ends, Number
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Example, Reply, Verdict
from voiceguess.language.text import Text

Outcome = Literal["won", "cheated", "ended"]


@dataclass(frozen=True)
class Say:
    """A line that needs no reply. One with no spoken form is only shown."""

    text: Text


@dataclass(frozen=True)
class Choice:
    label: Text
    reply: Reply


@dataclass(frozen=True)
class Prompt:
    """A question, in three parts. An answer counts as soon as `core` has been heard."""

    asking: str
    grammar: Grammar
    core: Text
    lead: Text = Text()
    tail: Text = Text()
    choices: tuple[Choice, ...] = ()  # the replies that this question is after
    commands: tuple[Choice, ...] = ()  # and everything else that can be done here
    offers: tuple[Choice, ...] = ()  # those of both that can apply, as a switch goes through them
    topic: Hashable = None  # equal for two prompts that put the same question
    about: str | None = None
    guess: Number | None = None
    at_most: int | None = None
    hint: Said | None = None
    possible: Ends | None = None  # the numbers that are worth naming, where that is known
    proposed: Reply | None = None  # the reply that a "yes" would stand for

    @property
    def text(self) -> Text:
        return self.lead + self.core + self.tail


@dataclass(frozen=True)
class Heard:
    reply: Reply
    verdict: Verdict


@dataclass(frozen=True)
class Result:
    """How a game ended. `number` is set if it was won, `average` once any like it has been."""

    outcome: Outcome
    guesses: int
    number: Number | None = None
    average: float | None = None
    fib: Number | None = field(default=None, repr=False)  # the guess that was answered falsely


@dataclass(frozen=True)
class Retracted:
    """The last result was undone, and that game goes on."""


@dataclass(frozen=True)
class Scored:
    """A win to add to the stored scores or, with a change of -1, to take out of them."""

    kind: str
    guesses: int
    change: int


@dataclass(frozen=True)
class Adjusted:
    """A setting that the player changed in play."""

    key: str
    value: float | bool


@dataclass(frozen=True)
class Learnt:
    """More examples of the player's taught words, which they have agreed to keep."""

    examples: tuple[tuple[Meaning, Example], ...]


@dataclass(frozen=True)
class Left:
    """The player has gone; nothing follows."""


Event = Say | Prompt | Heard | Result | Retracted | MatchOver | Scored | Adjusted | Learnt | Left
