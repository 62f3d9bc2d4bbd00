"""The dialog tells the world outside it what has happened through these events."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from voiceguess.decision import Verdict
from voiceguess.dialog.players import Player
from voiceguess.engine.game import Said
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rules import Ends, Number
from voiceguess.engine.tally import Record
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
    offers: tuple[Choice, ...] = ()  # A switch goes through these: the choices, and a few commands.
    # The other commands are in these lists, each under the meaning of the choice that opens it.
    lists: Mapping[Meaning, tuple[Choice, ...]] = field(default_factory=dict)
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
    by_halving: int | None = None  # Halving takes so many guesses for what the player has found.

    def applied_to(self, record: Record) -> Record:
        record = record.changed(self.kind, self.guesses, self.change)
        return record.after_a_find(self.guesses, self.by_halving) if self.by_halving else record


@dataclass(frozen=True)
class DuelOver:
    """A match between two players has ended. The one who went first in each round comes first."""

    players: tuple[Player, Player]
    rounds: tuple[int, int]


@dataclass(frozen=True)
class Seated:
    """The turn has passed to this player, and the events that follow are theirs."""

    player: Player


@dataclass(frozen=True)
class Teach:
    """The player wants to teach the game their own words."""


@dataclass(frozen=True)
class Adjusted:
    """The player has changed a setting in play, and it is to be remembered."""

    key: str
    value: Any


class Learnt(NamedTuple):
    """The player has agreed to keep these further examples of their taught words."""

    examples: tuple[tuple[Meaning, Example], ...]


@dataclass(frozen=True)
class Left:
    """The player has gone; nothing follows."""


Kept = Scored | MatchOver | DuelOver | Adjusted | Learnt  # These change what is stored.
Event = Say | Prompt | Heard | Result | Retracted | Kept | Seated | Teach | Left
