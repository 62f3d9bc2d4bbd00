"""A reply pairs an intent with how it arrived and how sure the game is of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum

from voiceguess.language.intents import (
    AnyMeaning,
    Direction,
    Intent,
    Meaning,
    Sense,
    Undo,
    sense_of,
)

# Each mistake costs the player about as much as this many questions.
_WRONG_ANSWER = 5  # It takes a detour, and a repair at the end of it.
_ANSWER_IGNORED = 4  # It takes a wait, the doubt whether anything is listening, and a second try.

SURE = 1 - 1 / _WRONG_ANSWER  # From here up, acting is cheaper than asking.
WORTH_ASKING = 1 / _ANSWER_IGNORED  # From here up, asking is cheaper than ignoring.
DOUBTFUL = (SURE + WORTH_ASKING) / 2

Example = list[list[float]]  # A taught word is kept as decibels in each mel band, every 10 ms.


class Verdict(Enum):
    ACT = "sure"
    ASK = "unsure"
    IGNORE = "nothing"


class Channel(Enum):
    KEYBOARD = "keyboard"
    VOICE = "voice"
    SWITCH = "switch"
    TOUCH = "touch"


@dataclass(frozen=True)
class Acoustics:
    """Acoustics record what was noticed about the sound of a spoken reply."""

    overheard: bool = False  # It was probably not meant for the game at all.
    overlaps: bool = False  # It was said over the game's own voice.
    in_doubt: bool = False  # However well the words were heard, they may not be all that was said.
    easily_misheard: bool = False  # It is one short word, for which much else is taken.
    alternatives: tuple[Reply, ...] = field(default=(), repr=False)  # It may be one of these.
    example: Example | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Reply:
    """A reply is one utterance, typed line or press. It has no intent if it was not understood."""

    intent: Intent | None
    words: str = ""
    confidence: float = 1.0
    channel: Channel = Channel.KEYBOARD
    pattern: str = ""  # These patterns in grammars/ matched.
    acoustics: Acoustics = Acoustics()

    @property
    def meaning(self) -> AnyMeaning | None:
        return self.intent.meaning if self.intent else None

    @property
    def sense(self) -> Sense:
        return sense_of(self.intent)

    @property
    def verdict(self) -> Verdict:
        if self.meaning in (None, Meaning.UNCLEAR) or self.confidence < WORTH_ASKING:
            return Verdict.IGNORE
        if self.meaning is Meaning.CHAT:  # Answering it costs no more than "Did you say hello?".
            return Verdict.ACT if self.confidence > DOUBTFUL else Verdict.IGNORE
        return Verdict.ACT if self.confidence >= SURE else Verdict.ASK

    def in_doubt(self) -> Reply:
        """Return the same reply, marked so that it is at most asked about."""
        acoustics = replace(self.acoustics, in_doubt=True)
        return replace(self, confidence=min(self.confidence, DOUBTFUL), acoustics=acoustics)

    def heard_with(self, chance: float) -> Reply:
        """Return the same reply, given the chance that its words were heard rightly."""
        reply = self.in_doubt() if self.confidence < 1 else self
        return replace(reply, confidence=min(reply.confidence, chance))

    def overheard(self, is_overheard: bool = True) -> Reply:
        return replace(self, acoustics=replace(self.acoustics, overheard=is_overheard))

    def overlapping(self, overlaps: bool = True) -> Reply:
        return replace(self, acoustics=replace(self.acoustics, overlaps=overlaps))

    def amending(self, amends: bool = True) -> Reply:
        return replace(self, intent=self.intent and replace(self.intent, amends=amends))


def second_thought(earlier: AnyMeaning | None, reply: Reply) -> Reply | None:
    """Return what a reply comes to if it follows an answer at once and takes that answer back.

    "Higher! No, lower" is an amended answer, and "Higher! No, wait" is an undo.
    """
    if earlier not in (Meaning.HIGHER, Meaning.LOWER, Meaning.YES) or reply.confidence < DOUBTFUL:
        return None
    # None of the alternatives would take it back.
    reply = replace(reply, acoustics=replace(reply.acoustics, alternatives=()))
    if isinstance(reply.intent, Direction) and reply.meaning is not earlier:
        return reply.amending()
    return replace(reply, intent=Undo()) if reply.intent and reply.intent.retracts else None
