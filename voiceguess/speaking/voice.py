"""What a speech engine has to do for the game."""

from typing import Protocol

from voiceguess.devices.samples import Samples


class Voice(Protocol):
    """Used by one thread at a time, though any may close it. A failure raises AudioProblem."""

    def render(self, text: str, speed: float) -> Samples:
        """The whole line at PLAY_RATE, with no silence at either end."""

    def close(self) -> None: ...
