"""The game the other way round: the computer holds the number, and the player tries for it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from voiceguess.engine.game import Said


@dataclass(frozen=True)
class Hidden:
    low: int
    high: int
    secret: int
    log: tuple[int, ...] = ()

    def after(self, guess: int) -> Hidden:
        return replace(self, log=(*self.log, guess))

    def undone(self) -> Hidden:
        return replace(self, log=self.log[:-1])

    def judge(self, guess: int) -> Said:
        if guess == self.secret:
            return Said.YES
        return Said.HIGHER if self.secret > guess else Said.LOWER

    @property
    def tried(self) -> set[int]:
        return set(self.log)

    @property
    def left(self) -> tuple[int, int]:
        """The first and last number that the player has not ruled out."""
        return (
            max([self.low, *(guess + 1 for guess in self.log if guess < self.secret)]),
            min([self.high, *(guess - 1 for guess in self.log if guess > self.secret)]),
        )
