"""A speech input listens for one game, and puts what it hears in that game's inbox."""

from dataclasses import dataclass
from typing import Protocol

from voiceguess.devices.card import Block
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import Grammar


@dataclass(frozen=True)
class InputStatus:
    deaf: bool = False
    urgent: bool = True  # A reply may be about to end.
    cancelling: bool = False  # The game's own voice is being kept out of what is heard.
    amid_talk: bool = False  # Other talk is going on all the while.


class SpeechInput(Protocol):
    """Only `close` may block."""

    @property
    def status(self) -> InputStatus: ...

    def hear(self, block: Block) -> None: ...

    def expect(self, grammar: Grammar, possible: Ends | None = None) -> None:
        """Note that a question has just been asked."""

    def invite(self) -> None:
        """Expect a voice, which then need not be plainly nearer than other talk."""

    def close(self) -> None: ...
