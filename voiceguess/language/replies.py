"""What a player can mean, and how sure we must be to act on it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, Flag, auto

from voiceguess.engine.queries import Query
from voiceguess.engine.rules import Number

# What each outcome costs the player, counted in questions.
_WRONG_ANSWER = 5  # a detour, and a repair at the end of it
_ANSWER_IGNORED = 4  # a wait, the doubt whether anything is listening, and a second try

SURE = 1 - 1 / _WRONG_ANSWER  # from here up, acting is cheaper than asking
WORTH_ASKING = 1 / _ANSWER_IGNORED  # from here up, asking is cheaper than ignoring
DOUBTFUL = (SURE + WORTH_ASKING) / 2


class Meaning(Enum):
    HIGHER = "higher"
    LOWER = "lower"
    YES = "yes"
    NO = "no"
    READY = "ready"
    NUMBER = "number"
    HINT = "hint"
    GIVE_UP = "give_up"
    CONTINUE = "continue"
    CLUE = "clue"
    REMARK = "remark"  # a hint that the search cannot use
    DONT_KNOW = "dont_know"
    QUESTION = "question"  # about the computer's number
    WHY = "why"
    COMPARE = "compare"  # "is seven bigger than ten?"
    CHAT = "chat"

    RANGE = "range"
    ANY_NUMBER = "any_number"
    PLAYER_GUESSES = "player_guesses"
    COMPUTER_GUESSES = "computer_guesses"
    MATCH = "match"
    FIB = "fib"
    EASIER = "easier"
    HARDER = "harder"

    END = "end"
    RESTART = "restart"
    UNDO = "undo"
    REPEAT = "repeat"
    HELP = "help"
    STATUS = "status"
    RECAP = "recap"
    PAUSE = "pause"
    SCORES = "scores"
    SLOWER = "slower"
    FASTER = "faster"
    LOUDER = "louder"
    SOFTER = "softer"
    TERSE = "terse"
    WORDY = "wordy"

    # These have no phrase. They are picked with a switch, or from the spoken menu.
    OTHER_RANGE = "other_range"
    OTHER_NUMBER = "other_number"
    KEY = "key"
    SMALL_TALK = "small_talk"
    SLOWER_PACE = "slower_pace"
    FASTER_PACE = "faster_pace"

    UNCLEAR = "unclear"  # meant for the game, but it could mean two things; never acted on


GAMES = {Meaning.PLAYER_GUESSES, Meaning.COMPUTER_GUESSES, Meaning.MATCH, Meaning.FIB}


class Topic(Enum):
    """What chat is about."""

    HELLO = "hello"
    WELLBEING = "wellbeing"
    THANKS = "thanks"
    NAME = "name"
    AGE = "age"
    HOME = "home"
    FAVOURITE = "favourite"
    JOKE = "joke"
    TEASING = "teasing"
    PRAISE = "praise"
    CHEATING = "cheating"
    TOO_HARD = "too_hard"
    TOO_EASY = "too_easy"
    FORGOT = "forgot"
    METHOD = "method"  # "how did you do that?"
    DEFINITION = "definition"  # "what does higher mean?"


class Tone(Flag):
    """What a sentence adds to its meaning."""

    PLAIN = 0
    MUCH = auto()  # "way higher"
    LITTLE = auto()  # "a bit higher"
    AMENDS = auto()  # "I meant higher": it replaces the last answer
    CLOSE = auto()  # a "no" that is a near miss
    BRIEF = auto()  # a pause that any answer ends
    GUESSING = auto()  # a number that is a guess, not the player's secret
    OVERLAPS = auto()  # it was said over the game's own voice
    RETRACTS = auto()  # "no, wait", "never mind": it takes back an answer that was just given
    CONFESSES = auto()  # an undo that is "I lied"
    IMPLIED = auto()  # the "higher" of "not lower", which is never enough to act on
    IN_DOUBT = auto()  # however well the words were heard: they may not be all that was said


class Verdict(Enum):
    SURE = "sure"
    UNSURE = "unsure"
    NOTHING = "nothing"


class Channel(Enum):
    KEYBOARD = "keyboard"
    VOICE = "voice"
    SWITCH = "switch"
    TOUCH = "touch"  # a button on the page


# Replies of one sense say the same thing.
Sense = tuple[Meaning | None, tuple[Number | Query | None, ...]]
Example = list[list[float]]  # of a taught word: decibels in each mel band, one row to every 10 ms


@dataclass(frozen=True)
class Reply:
    """One utterance, typed line or press. It has no meaning if it was not understood."""

    meaning: Meaning | None
    numbers: tuple[int, ...] = ()
    words: str = ""
    confidence: float = 1.0
    channel: Channel = Channel.KEYBOARD
    overheard: bool = False  # probably not meant for the game at all
    easily_misheard: bool = False  # it is one short word, for which much else is taken
    tone: Tone = Tone.PLAIN
    bounds: tuple[Number | None, ...] = ()  # a clue: above the first and below the second
    closed: frozenset[Number] = frozenset()  # of those: 29, for "at least 30", which denies 29.5
    query: Query | None = None  # what a question asks, if the game can answer it
    besides: Meaning | None = None  # the direction in a clue or a question; the game with a range
    topic: Topic | None = None
    key: str = ""  # of a number pad: a digit, minus, delete or done
    pattern: str = ""  # the names of those in grammars/ that matched
    alternatives: tuple[Reply, ...] = field(
        default=(), repr=False
    )  # what else the sound may have been
    example: Example | None = field(default=None, repr=False, compare=False)

    @property
    def sense(self) -> Sense:
        asked = (self.query,) if self.query and self.meaning is Meaning.QUESTION else ()
        return self.meaning, self.numbers + self.bounds + asked

    @property
    def degree(self) -> str | None:
        """`much` or `little`, for a direction that has one."""
        degrees = {Tone.MUCH: "much", Tone.LITTLE: "little"}
        graded = self.meaning in (Meaning.HIGHER, Meaning.LOWER)
        return degrees.get(self.tone & (Tone.MUCH | Tone.LITTLE)) if graded else None

    @property
    def verdict(self) -> Verdict:
        if self.meaning in (None, Meaning.UNCLEAR) or self.confidence < WORTH_ASKING:
            return Verdict.NOTHING
        if self.meaning is Meaning.CHAT:  # answering it costs no more than "Did you say hello?"
            return Verdict.SURE if self.confidence > DOUBTFUL else Verdict.NOTHING
        return Verdict.SURE if self.confidence >= SURE else Verdict.UNSURE

    def in_doubt(self) -> Reply:
        """The same, to be asked about at most."""
        confidence = min(self.confidence, DOUBTFUL)
        return replace(self, confidence=confidence, tone=self.tone | Tone.IN_DOUBT)

    def heard_with(self, chance: float) -> Reply:
        """The same, given the chance that its words were heard rightly."""
        reply = self.in_doubt() if self.confidence < 1 else self
        return replace(reply, confidence=min(reply.confidence, chance))


def second_thought(earlier: Meaning | None, reply: Reply) -> Reply | None:
    """What a reply hard on the heels of an answer comes to, if it takes that answer back.

    "Higher! No, lower" is an amended answer, and "Higher! No, wait" an undo.
    """
    answers = (Meaning.HIGHER, Meaning.LOWER, Meaning.YES)
    if earlier not in answers or reply.confidence < DOUBTFUL:
        return None
    reply = replace(reply, alternatives=())  # none of those would take it back
    if reply.meaning in answers[:2] and reply.meaning is not earlier:
        return replace(reply, tone=reply.tone | Tone.AMENDS)
    return replace(reply, meaning=Meaning.UNDO) if Tone.RETRACTS in reply.tone else None
