"""Signals reach the turn-taking through one queue, and it answers them with actions."""

from dataclasses import dataclass
from enum import Enum, auto

from voiceguess.dialog.conversation import Input
from voiceguess.dialog.events import Choice
from voiceguess.language.replies import Reply


class Point(Enum):
    """A point marks a place in what the game is saying."""

    CORE = auto()  # The question itself has been said, though the line may go on.
    END = auto()
    CHIME = auto()  # Push-to-talk has opened the microphone.
    OFFER = auto()  # A choice has been named to a switch player.


@dataclass(frozen=True)
class Played:
    point: Point
    serial: int  # It identifies the speech, since a signal from an earlier one may arrive late.


@dataclass(frozen=True)
class VoiceBegan:
    at: float


@dataclass(frozen=True)
class Uttered:
    reply: Reply | None  # It is None if the voice proved to be the game's own.
    began: float


@dataclass(frozen=True)
class Line:
    text: str


@dataclass(frozen=True)
class Pressed:
    pass


@dataclass(frozen=True)
class Picked:
    """The player picked a choice on a screen, which may lag behind the scanning."""

    choice: Choice


@dataclass(frozen=True)
class Tick:
    pass


Signal = Played | VoiceBegan | Uttered | Line | Pressed | Picked | Tick


@dataclass(frozen=True)
class Deliver:
    """This action passes an input to the dialog."""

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
    OFFER_ENTER = auto()  # The player's voice cannot be told from other talk.


class Doing(Enum):
    """A screen shows which of these the game is doing."""

    SPEAKING = "speaking"
    LISTENING = "listening"
    HEARING = "hearing"  # Someone is talking.
    WAITING = "waiting"  # The microphone is shut.


Action = Deliver | Offer | Do
