"""The scores record the games won of each kind, and the matches played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import takewhile

from voiceguess.engine.match import MatchOver


@dataclass(frozen=True)
class Tally:
    """A tally counts wins by the guesses they took, so undoing one restores the previous best."""

    wins: Mapping[int, int] = field(default_factory=dict)

    def changed(self, guesses: int, change: int) -> Tally:
        wins = {**self.wins, guesses: self.wins.get(guesses, 0) + change}
        return Tally({took: games for took, games in sorted(wins.items()) if games > 0})

    def __add__(self, other: Tally) -> Tally:
        return Tally(Counter(self.wins) + Counter(other.wins))

    @property
    def games(self) -> int:
        return sum(self.wins.values())

    @property
    def average(self) -> Fraction:
        return Fraction(sum(took * games for took, games in self.wins.items()), self.games)

    @property
    def best(self) -> int:
        return min(self.wins)


@dataclass(frozen=True)
class Record:
    wins: Mapping[str, Tally] = field(default_factory=dict)  # by kind of game
    matches: tuple[MatchOver, ...] = ()  # oldest first

    def tally(self, kind: str) -> Tally:
        return self.wins.get(kind, Tally())

    def changed(self, kind: str, guesses: int, change: int) -> Record:
        return Record({**self.wins, kind: self.tally(kind).changed(guesses, change)}, self.matches)

    def after(self, match: MatchOver) -> Record:
        return Record(self.wins, (*self.matches, match))

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.wins.values())

    @property
    def streak(self) -> int:
        """Return how many of the latest matches the player has won in a row."""
        return len([*takewhile(lambda each: each.player > each.computer, reversed(self.matches))])
