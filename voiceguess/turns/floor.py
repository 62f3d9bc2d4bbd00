"""A state machine tracks who has the floor in a spoken game."""

from enum import Enum, auto

from voiceguess.dialog.conversation import Silence
from voiceguess.turns.signals import Action, Deliver, Do


class Floor(Enum):
    SPEAKING = auto()  # The game is talking.
    HELD = auto()  # The game has stopped in mid-line, to hear a voice out.
    WAITING = auto()  # It is the player's turn.
    HEARING = auto()  # Someone is talking in the player's turn, so no reminder may cut in.
    OPEN = auto()  # Push-to-talk lets one reply through.
    IDLE = auto()  # No reminder is due.


class Move(Enum):
    ASKED = auto()  # A prompt begins.
    INVITED = auto()  # The prompt ends, with the microphone listening.
    FINISHED = auto()  # The prompt ends, with the microphone shut.
    VOICE = auto()  # A voice begins.
    CUT_IN = auto()  # A voice begins, and the game should stop talking for it.
    VOICE_ENDED = auto()
    ENTER = auto()
    TIME_UP = auto()
    DROWNED = auto()  # Time is up for the first time while other people are talking.


# A row gives the next state and the actions to take. None is any state. Other moves do nothing.
_TRANSITIONS: dict[tuple[Floor | None, Move], tuple[Floor, list[Action]]] = {
    (None, Move.ASKED): (Floor.SPEAKING, []),
    (None, Move.ENTER): (Floor.OPEN, [Do.OPEN_MICROPHONE]),
    (Floor.SPEAKING, Move.CUT_IN): (Floor.HELD, [Do.HOLD_SPEECH]),
    (Floor.SPEAKING, Move.INVITED): (Floor.WAITING, [Do.ANNOUNCE_LISTENING]),
    (Floor.SPEAKING, Move.FINISHED): (Floor.IDLE, []),
    (Floor.HELD, Move.VOICE_ENDED): (Floor.SPEAKING, [Do.RESUME_SPEECH]),
    (Floor.HELD, Move.TIME_UP): (Floor.SPEAKING, [Do.RESUME_SPEECH]),
    (Floor.HELD, Move.INVITED): (Floor.HEARING, [Do.RESUME_SPEECH, Do.ANNOUNCE_LISTENING]),
    (Floor.HELD, Move.FINISHED): (Floor.IDLE, [Do.RESUME_SPEECH]),
    (Floor.WAITING, Move.VOICE): (Floor.HEARING, []),
    (Floor.WAITING, Move.CUT_IN): (Floor.HEARING, []),
    (Floor.WAITING, Move.TIME_UP): (Floor.IDLE, [Deliver(Silence())]),
    (Floor.WAITING, Move.DROWNED): (Floor.IDLE, [Do.OFFER_ENTER]),
    (Floor.HEARING, Move.VOICE_ENDED): (Floor.WAITING, []),
    (Floor.HEARING, Move.TIME_UP): (Floor.WAITING, []),
    (Floor.OPEN, Move.INVITED): (Floor.WAITING, [Do.ANNOUNCE_LISTENING]),
    (Floor.OPEN, Move.VOICE_ENDED): (Floor.IDLE, []),
}


def after(floor: Floor, move: Move) -> tuple[Floor, list[Action]] | None:
    return _TRANSITIONS.get((floor, move)) or _TRANSITIONS.get((None, move))
