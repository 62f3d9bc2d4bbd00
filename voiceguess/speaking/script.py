"""What can be given to the speaker. This much is known even to a game with no sound."""

from collections.abc import Callable
from enum import Enum


class Cue(Enum):
    """A short, quiet sound. Each is its notes, in hertz."""

    YOUR_TURN = (880, 1320)
    NOT_UNDERSTOOD = (392, 0, 294, 294)
    LINE_LOST = (220, 220, 0, 220, 220, 0, 220, 220)  # it could not be spoken, so read it


# A line to speak, a cue to sound, or something to call when all before it has been heard.
Item = str | Cue | Callable[[], None]
