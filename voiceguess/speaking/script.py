"""A script is a list of things for the speaker. Even a game with no sound imports this module."""

from collections.abc import Callable
from enum import Enum


class Cue(Enum):
    """A cue is a short, quiet sound. Its value is its notes, in hertz."""

    YOUR_TURN = (880, 1320)
    NOT_UNDERSTOOD = (392, 0, 294, 294)
    LINE_LOST = (220, 220, 0, 220, 220, 0, 220, 220)  # A line was not spoken, and must be read.


# An item is a line to speak, a cue to sound, or a call to make when all before it has been heard.
Item = str | Cue | Callable[[], None]
