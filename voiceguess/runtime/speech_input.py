"""What a game needs of whoever listens for it. What they hear, they put in its inbox."""

from dataclasses import dataclass
from typing import Protocol

from voiceguess.devices.card import Block
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import Grammar


@dataclass(frozen=True)
class InputStatus:
    deaf: bool = False
    urgent: bool = True  # a reply may be about to end
    cancelling: bool = False  # the game's own voice is kept out of what is heard
    amid_talk: bool = False  # other talk is going on all the while


class SpeechInput(Protocol):
    """Only `close` may block."""

    @property
    def status(self) -> InputStatus: ...

    def hear(self, block: Block) -> None: ...

    def expect(self, grammar: Grammar, possible: Ends | None = None) -> None:
        """A question has just been asked."""

    def invite(self) -> None:
        """A voice is about to come, so it need not be plainly nearer than other talk."""

    def close(self) -> None: ...
