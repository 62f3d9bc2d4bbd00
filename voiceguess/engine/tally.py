"""The games won of one kind."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True)
class Tally:
    """How many games took each number of guesses. Taking one back restores the best exactly."""

    wins: Mapping[int, int] = field(default_factory=dict)

    def changed(self, guesses: int, change: int) -> Tally:
        wins = {**self.wins, guesses: self.wins.get(guesses, 0) + change}
        return Tally({took: games for took, games in sorted(wins.items()) if games > 0})

    @property
    def games(self) -> int:
        return sum(self.wins.values())

    @property
    def average(self) -> Fraction:
        return Fraction(sum(took * games for took, games in self.wins.items()), self.games)

    @property
    def best(self) -> int:
        return min(self.wins)
