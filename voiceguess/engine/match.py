"""In each round of a match the computer guesses and then the player does. Fewer guesses wins."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from voiceguess.engine.rivals import Rival

ROUNDS = 3
GAVE_UP = math.inf


@dataclass(frozen=True)
class MatchOver:
    """A finished match records how many rounds each side won, and against which rival."""

    player: int
    computer: int
    rival: Rival = Rival.SHARP


@dataclass(frozen=True)
class Match:
    took: tuple[float, ...] = ()  # Each game so far took this many guesses.
    gentlest: Rival = Rival.SHARP  # The player may change rivals, so the gentlest one counts.

    def after(self, guesses: float, rival: Rival = Rival.SHARP) -> Match:
        return Match((*self.took, guesses), min(self.gentlest, rival, key=lambda each: each.level))

    def undone(self) -> Match:
        return replace(self, took=self.took[:-1])

    @property
    def players_turn(self) -> bool:
        return len(self.took) % 2 == 1

    @property
    def to_beat(self) -> int | None:
        """Return the guesses that the first side took in this round, if it found the number."""
        return int(self.took[-1]) if self.players_turn and self.took[-1] != GAVE_UP else None

    @property
    def rounds(self) -> list[tuple[float, float]]:
        """Return the computer's count of guesses and the player's, for each finished round."""
        return list(zip(self.took[::2], self.took[1::2]))

    @property
    def player(self) -> int:
        """Return how many rounds the player has won. A drawn round goes to neither side."""
        return sum(theirs < ours for ours, theirs in self.rounds)

    @property
    def computer(self) -> int:
        return sum(ours < theirs for ours, theirs in self.rounds)

    def can_be_won(self, used: int) -> bool:
        """Return whether the player can still win, having made `used` guesses in their turn."""
        best = self.after(used + 1) if self.players_turn else self
        return best.player + ROUNDS - len(best.rounds) > best.computer

    @property
    def is_under_way(self) -> bool:
        return bool(self.took) and not self.is_over

    @property
    def is_over(self) -> bool:
        to_come = ROUNDS - len(self.rounds)
        return not to_come or abs(self.player - self.computer) > to_come
