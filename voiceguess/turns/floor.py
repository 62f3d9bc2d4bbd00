"""Who has the floor in a spoken game, and every way in which that changes."""

from enum import Enum, auto

from voiceguess.dialog.conversation import Silence
from voiceguess.turns.signals import Action, Deliver, Do


class Floor(Enum):
    SPEAKING = auto()  # the game is
    HELD = auto()  # it has stopped in mid-line, to hear a voice out
    WAITING = auto()  # it is the player's turn
    HEARING = auto()  # and someone is talking, so no reminder may cut in
    OPEN = auto()  # push-to-talk lets one reply through
    IDLE = auto()  # no reminder is due


class Move(Enum):
    ASKED = auto()  # a prompt begins
    INVITED = auto()  # it ends, with the microphone listening
    FINISHED = auto()  # it ends, with the microphone shut
    VOICE = auto()  # a voice begins
    CUT_IN = auto()  # a voice begins that speech should yield to
    VOICE_ENDED = auto()
    ENTER = auto()
    TIME_UP = auto()
    DROWNED = auto()  # time is up for the first time amid other talk


# Where each move leads, and what to do on the way. None is any state. Nothing else has an effect.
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
