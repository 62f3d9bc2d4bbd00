"""A reply pairs an intent with how it arrived. decision.py says what is to be done about one."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from voiceguess.language.intents import (
    AnyMeaning,
    Direction,
    Intent,
    Meaning,
    Sense,
    Undo,
    sense_of,
)

Example = list[list[float]]  # A taught word is kept as decibels in each mel band, every 10 ms.


class Channel(Enum):
    KEYBOARD = "keyboard"
    VOICE = "voice"
    SWITCH = "switch"
    TOUCH = "touch"


class Fact(Enum):
    """A fact is something that was noticed about a reply, apart from how well its words fit."""

    AMBIGUOUS = auto()  # The wording could mean something else, or had to be mended.
    CUT_OFF = auto()  # The sound runs into a gap in what was heard, so a word may be missing.
    AFTER_TALK = auto()  # It closely follows a sentence of other talk, and may be the rest of it.
    OVER_ECHO = auto()  # It was said over the game's own voice.
    UNTAUGHT = auto()  # It is ordinary speech, from a player who has taught words of their own.
    OVERHEARD = auto()  # It was not meant for the game, and so gets no "Sorry?".


@dataclass(frozen=True)
class Reply:
    """A reply is one utterance, typed line or press. It has no intent if it was not understood."""

    intent: Intent | None
    words: str = ""
    probability: float = 1.0  # This is the chance that words with this meaning were said.
    channel: Channel = Channel.KEYBOARD
    pattern: str = ""  # These patterns in grammars/ matched.
    facts: frozenset[Fact] = frozenset()
    alternatives: tuple[Reply, ...] = field(default=(), repr=False)  # These are less likely.
    # This is the sound of a taught word, which a profile may keep.
    example: Example | None = field(default=None, repr=False, compare=False)

    @property
    def meaning(self) -> AnyMeaning | None:
        return self.intent.meaning if self.intent else None

    @property
    def sense(self) -> Sense:
        return sense_of(self.intent)

    @property
    def is_understood(self) -> bool:
        return self.meaning not in (None, Meaning.UNCLEAR)

    def noting(self, fact: Fact, holds: bool = True) -> Reply:
        """Return the same reply and alternatives, with this fact if it holds and else without."""
        facts = self.facts | {fact} if holds else self.facts - {fact}
        others = tuple(each.noting(fact, holds) for each in self.alternatives)
        return replace(self, facts=facts, alternatives=others)

    def amending(self, amends: bool = True) -> Reply:
        return replace(self, intent=self.intent and replace(self.intent, amends=amends))


NO_REPLY = Reply(None, probability=0.0, channel=Channel.VOICE)  # A sound held no words.


def second_thought(earlier: AnyMeaning | None, reply: Reply) -> Reply | None:
    """Return what a reply comes to if it follows an answer at once and takes that answer back.

    "Higher! No, lower" is an amended answer, and "Higher! No, wait" is an undo. Such a reply comes
    before its question, when none is due, so it counts only if it is likelier than not.
    """
    if earlier not in (Meaning.HIGHER, Meaning.LOWER, Meaning.YES) or reply.probability < 0.5:
        return None
    if isinstance(reply.intent, Direction) and reply.meaning is not earlier:
        return reply.amending()
    return replace(reply, intent=Undo()) if reply.intent and reply.intent.retracts else None
