"""A taught sound that the player confirms may become a new example of its word."""

from __future__ import annotations

from dataclasses import dataclass, replace

from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Example, Reply


@dataclass(frozen=True)
class Learning:
    examples: tuple[tuple[Meaning, Example], ...] = ()  # The game offers to keep these.
    last: Example | None = None  # This is the sound of the latest reply to be acted on.

    def after_confirming(self, reply: Reply) -> Learning:
        if not reply.example or not isinstance(reply.meaning, Meaning):
            return self
        return replace(self, examples=(*self.examples, (reply.meaning, reply.example)))

    def after_acting_on(self, reply: Reply) -> Learning:
        """Forget a sound that is taken back at once, since the slip may have been the player's."""
        takes_back = reply.meaning is Meaning.UNDO or bool(reply.intent and reply.intent.amends)
        kept = (each for each in self.examples if not (takes_back and each[1] is self.last))
        return Learning(tuple(kept), reply.example)
