"""What a player can mean, and how sure we must be to act on it."""

from dataclasses import dataclass
from enum import Enum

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

    RANGE = "range"
    ANY_NUMBER = "any_number"
    PLAYER_GUESSES = "player_guesses"
    COMPUTER_GUESSES = "computer_guesses"

    END = "end"
    UNDO = "undo"
    REPEAT = "repeat"
    HELP = "help"
    STATUS = "status"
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
    KEY = "key"


class Verdict(Enum):
    SURE = "sure"
    UNSURE = "unsure"
    NOTHING = "nothing"


class Channel(Enum):
    KEYBOARD = "keyboard"
    VOICE = "voice"
    SWITCH = "switch"


Sense = tuple[Meaning | None, tuple[int, ...]]  # two replies of one sense do the same thing


@dataclass(frozen=True)
class Reply:
    """One utterance, typed line or press. It has no meaning if it was not understood."""

    meaning: Meaning | None
    numbers: tuple[int, ...] = ()
    words: str = ""
    confidence: float = 1.0
    channel: Channel = Channel.KEYBOARD
    overheard: bool = False  # probably not meant for the game at all

    @property
    def sense(self) -> Sense:
        return self.meaning, self.numbers

    @property
    def verdict(self) -> Verdict:
        if self.meaning is None or self.confidence < WORTH_ASKING:
            return Verdict.NOTHING
        return Verdict.SURE if self.confidence >= SURE else Verdict.UNSURE
