"""The scores record the games won of each kind, and the matches played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import takewhile

from voiceguess.engine.match import MatchOver

RECENT_GAMES = 10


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
    duels: tuple[tuple[int, int], ...] = ()  # These are the player's rounds and the other's.
    recent: tuple[tuple[int, int], ...] = ()  # These are the player's guesses and halving's.

    def tally(self, kind: str) -> Tally:
        return self.wins.get(kind, Tally())

    def changed(self, kind: str, guesses: int, change: int) -> Record:
        return replace(self, wins={**self.wins, kind: self.tally(kind).changed(guesses, change)})

    def after(self, match: MatchOver) -> Record:
        return replace(self, matches=(*self.matches, match))

    def after_a_duel(self, own: int, other: int) -> Record:
        return replace(self, duels=(*self.duels, (own, other)))

    def after_a_find(self, guesses: int, by_halving: int) -> Record:
        """Note a number that the player has found, and forget all but the latest few."""
        return replace(self, recent=(*self.recent, (guesses, by_halving))[-RECENT_GAMES:])

    def including(self, earlier: Record) -> Record:
        """Return these scores together with the wins and matches of an earlier record."""
        wins = {
            kind: self.tally(kind) + earlier.tally(kind) for kind in (*self.wins, *earlier.wins)
        }
        return replace(self, wins=wins, matches=earlier.matches + self.matches)

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.wins.values())

    @property
    def streak(self) -> int:
        """Return how many of the latest matches the player has won in a row."""
        return len([*takewhile(lambda each: each.player > each.computer, reversed(self.matches))])
