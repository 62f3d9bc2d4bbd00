"""An intent is what a player means. It is the same whether it was spoken, typed or picked.

Most intents are only a meaning, such as `Intent(Meaning.HELP)`. Those that carry more have a type
of their own, so that the dialog can match on it. How an intent was heard is in replies.py.
"""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from voiceguess.engine.game import Degree, Said
from voiceguess.engine.queries import Query
from voiceguess.engine.rules import Number


class Meaning(Enum):
    """A meaning names an intent in the grammars, the labels and the JSON."""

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
    REMARK = "remark"  # The player gives a hint that the search cannot use.
    DONT_KNOW = "dont_know"
    QUESTION = "question"
    WHY = "why"
    COMPARE = "compare"
    CHAT = "chat"

    RANGE = "range"
    ANY_NUMBER = "any_number"
    EASIER = "easier"
    HARDER = "harder"
    PROFILE = "profile"  # "I'm Mia."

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
    OTHER_PLAYER = "other_player"
    TEACH = "teach"
    KEY = "key"
    SLOWER_PACE = "slower_pace"
    FASTER_PACE = "faster_pace"
    # Nor have these. Each opens a list of further choices.
    MORE_CHOICES = "more_choices"
    OTHER_GAMES = "other_games"
    RANGES = "ranges"
    ABOUT_THE_GAME = "about_the_game"
    SPEED_AND_SOUND = "speed_and_sound"
    SMALL_TALK = "small_talk"

    UNCLEAR = "unclear"  # The line was meant for the game, but could mean two things.


@dataclass(frozen=True)
class GameName:
    """A pattern with a tag such as {game=match} asks for the kind of game of that name."""

    value: str


AnyMeaning = Meaning | GameName
OPPOSITE: dict[AnyMeaning, Meaning] = {
    Meaning.HIGHER: Meaning.LOWER,
    Meaning.LOWER: Meaning.HIGHER,
}
Values = tuple[Number | Query | str | None, ...]


class Topic(Enum):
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
    CLOSENESS = "closeness"  # "Am I close?"
    METHOD = "method"  # "How did you do that?"
    DEFINITION = "definition"  # "What does higher mean?"


class Sense(NamedTuple):
    """Two replies with the same sense agree, as "higher" and "way higher" do."""

    meaning: AnyMeaning | None
    values: Values = ()


@dataclass(frozen=True)
class Intent:
    meaning: AnyMeaning
    amends: bool = field(default=False, kw_only=True)  # "I meant higher" replaces the last answer.
    retracts: bool = field(default=False, kw_only=True)  # "No, wait" takes it back.

    @property
    def values(self) -> Values:
        """Return the numbers, the question or the player that this intent names."""
        return ()


@dataclass(frozen=True)
class Direction(Intent):
    """The number is higher or lower than the guess, and perhaps by much or by little."""

    degree: Degree | None = None


@dataclass(frozen=True)
class Yes(Intent):
    meaning: Meaning = field(default=Meaning.YES, init=False)
    number: int | None = None  # "Yes, fifty" names the number that it agrees to.

    @property
    def values(self) -> Values:
        return () if self.number is None else (self.number,)


@dataclass(frozen=True)
class No(Intent):
    meaning: Meaning = field(default=Meaning.NO, init=False)
    is_close: bool = False


@dataclass(frozen=True)
class WholeNumber(Intent):
    meaning: Meaning = field(default=Meaning.NUMBER, init=False)
    number: int
    is_a_guess: bool = False  # "Is it fifty?" cannot be the player's own secret.

    @property
    def values(self) -> Values:
        return (self.number,)


@dataclass(frozen=True)
class Bounds(Intent):
    """The player gives a clue: their number lies strictly between these two."""

    meaning: Meaning = field(default=Meaning.CLUE, init=False)
    above: Number | None
    below: Number | None
    closed: frozenset[Number] = frozenset()  # "At least 30" closes 29, and so denies 29.5 too.
    direction: Said | None = None  # "Lower, it's over 20" answers the guess as well.

    @property
    def values(self) -> Values:
        return self.above, self.below


@dataclass(frozen=True)
class Inquiry(Intent):
    """The player asks about the computer's number. It has no query if the game cannot answer."""

    meaning: Meaning = field(default=Meaning.QUESTION, init=False)
    query: Query | None

    @property
    def values(self) -> Values:
        return (self.query,) if self.query else ()


@dataclass(frozen=True)
class Comparison(Intent):
    """The player asks which number is bigger. One number alone is compared with the guess."""

    meaning: Meaning = field(default=Meaning.COMPARE, init=False)
    numbers: tuple[int, ...]
    claim: Said | None = None  # "Is seven bigger than ten?" gets a yes or a no.

    @property
    def values(self) -> Values:
        return self.numbers


@dataclass(frozen=True)
class SmallTalk(Intent):
    meaning: Meaning = field(default=Meaning.CHAT, init=False)
    topic: Topic
    direction: Said | None = None  # "What does lower mean?" asks about a direction.


@dataclass(frozen=True)
class NewRange(Intent):
    meaning: Meaning = field(default=Meaning.RANGE, init=False)
    first: int | None  # "Up to fifty" has none.
    last: int
    game: GameName | None = None  # "1 to 20 and I guess" chooses the kind of game too.

    @property
    def values(self) -> Values:
        return (self.last,) if self.first is None else (self.first, self.last)


@dataclass(frozen=True)
class Naming(Intent):
    """The player names who is to play, or whom they are to play against."""

    name: str  # This is spelt as the player's profile has it.

    @property
    def values(self) -> Values:
        return (self.name,)


@dataclass(frozen=True)
class Undo(Intent):
    meaning: Meaning = field(default=Meaning.UNDO, init=False)
    confesses: bool = False  # "I lied."


@dataclass(frozen=True)
class Pause(Intent):
    meaning: Meaning = field(default=Meaning.PAUSE, init=False)
    is_brief: bool = False  # After "hang on", any answer ends the pause.


@dataclass(frozen=True)
class Keypress(Intent):
    meaning: Meaning = field(default=Meaning.KEY, init=False)
    key: str  # a digit, "minus", "delete" or "done"


_PLAIN = {each.meaning: each for each in (Yes(), No(), Undo(), Pause(), *map(Direction, OPPOSITE))}


def sense_of(intent: Intent | None) -> Sense:
    return Sense(intent.meaning, intent.values) if intent else Sense(None)


def plain(meaning: AnyMeaning) -> Intent:
    """Return the intent that has this meaning and says nothing more, as a button does."""
    return _PLAIN.get(meaning) or Intent(meaning)
