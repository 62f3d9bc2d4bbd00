"""A match: in each round the computer guesses and then the player does, and fewer guesses wins."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from voiceguess.engine.rivals import Rival

ROUNDS = 3
GAVE_UP = math.inf


@dataclass(frozen=True)
class MatchOver:
    """The rounds that each side won."""

    player: int
    computer: int
    rival: Rival = Rival.SHARP


@dataclass(frozen=True)
class Match:
    took: tuple[float, ...] = ()  # the guesses in each game so far
    gentlest: Rival = Rival.SHARP  # that has played in it, since the player may change rivals

    def after(self, guesses: float, rival: Rival = Rival.SHARP) -> Match:
        return Match((*self.took, guesses), min(self.gentlest, rival, key=lambda each: each.level))

    def undone(self) -> Match:
        return replace(self, took=self.took[:-1])

    @property
    def players_turn(self) -> bool:
        return len(self.took) % 2 == 1

    @property
    def rounds(self) -> list[tuple[float, float]]:
        """The computer's guesses and the player's, in each round that is over."""
        return list(zip(self.took[::2], self.took[1::2]))

    @property
    def player(self) -> int:
        """Rounds won. A drawn one goes to neither."""
        return sum(theirs < ours for ours, theirs in self.rounds)

    @property
    def computer(self) -> int:
        return sum(ours < theirs for ours, theirs in self.rounds)

    def can_be_won(self, used: int) -> bool:
        """By the player, who has used so many guesses if it is their turn."""
        best = self.after(used + 1) if self.players_turn else self
        return best.player + ROUNDS - len(best.rounds) > best.computer

    @property
    def is_over(self) -> bool:
        to_come = ROUNDS - len(self.rounds)
        return not to_come or abs(self.player - self.computer) > to_come
