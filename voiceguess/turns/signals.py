"""What reaches the turn-taking through the one queue, and what it asks for in return."""

from dataclasses import dataclass
from enum import Enum, auto

from voiceguess.dialog.conversation import Input
from voiceguess.dialog.events import Choice
from voiceguess.language.replies import Reply


class Point(Enum):
    """A place in what is being spoken."""

    CORE = auto()  # the question itself is out, though the line may go on
    END = auto()
    CHIME = auto()  # push-to-talk has opened the microphone
    OFFER = auto()  # a choice has been named to a switch player


@dataclass(frozen=True)
class Played:
    point: Point
    serial: int  # which speech this belongs to; word of an earlier one may still be on its way


@dataclass(frozen=True)
class VoiceBegan:
    at: float


@dataclass(frozen=True)
class Uttered:
    reply: Reply | None  # None if the voice proved to be the game's own
    began: float


@dataclass(frozen=True)
class Line:
    text: str


@dataclass(frozen=True)
class Pressed:
    pass


@dataclass(frozen=True)
class Picked:
    """A choice on a screen, which may lag behind the scanning."""

    choice: Choice


@dataclass(frozen=True)
class Tick:
    pass


Signal = Played | VoiceBegan | Uttered | Line | Pressed | Picked | Tick


@dataclass(frozen=True)
class Deliver:
    """Pass this to the dialog."""

    what: Input


@dataclass(frozen=True)
class Offer:
    choice: Choice
    serial: int


class Do(Enum):
    HOLD_SPEECH = auto()
    RESUME_SPEECH = auto()
    ANNOUNCE_INTERRUPTIBLE = auto()
    ANNOUNCE_LISTENING = auto()
    OPEN_MICROPHONE = auto()  # push-to-talk
    OFFER_ENTER = auto()  # the player cannot be told from other talk


class Doing(Enum):
    """What the game is at, as a screen shows it."""

    SPEAKING = "speaking"
    LISTENING = "listening"
    HEARING = "hearing"  # a voice, just now
    WAITING = "waiting"  # with the microphone shut


Action = Deliver | Offer | Do
