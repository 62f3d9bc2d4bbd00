"""How the computer guesses in a match. A fixed search has numbers that always cost it most."""

from __future__ import annotations

import random
from dataclasses import dataclass
from enum import Enum

from voiceguess.engine import search
from voiceguess.engine.rules import most_guesses


class Rival(str, Enum):
    GENTLE = "gentle"
    FAIR = "fair"
    SHARP = "sharp"

    @property
    def level(self) -> int:
        return list(Rival).index(self)

    def stepped(self, step: int) -> Rival | None:
        """The next one up or down, if there is one."""
        return dict(enumerate(Rival)).get(self.level + step)


@dataclass(frozen=True)
class _Habit:
    """A guess lies between these percentages of the way through what is left, from either end."""

    nearest: int
    furthest: int
    promise: int  # as a percentage of halving's


_HABITS = {
    Rival.GENTLE: _Habit(5, 17, promise=250),
    Rival.FAIR: _Habit(15, 40, promise=150),
    Rival.SHARP: _Habit(40, 50, promise=100),
}
# A search comes to the ends of the range last, so each counts as this many more numbers.
_END_WEIGHT = 2


@dataclass(frozen=True)
class Mixing:
    """One rival's search in one game. The luck is fixed, so an undo leads to the same guess."""

    rival: Rival
    luck: str
    low: int
    high: int

    @property
    def at_most(self) -> int:
        count = self.high - self.low + 1
        return min(most_guesses(count) * _HABITS[self.rival].promise // 100, count)

    def guess(self, first: int, last: int, made: int) -> int:
        """One from first to last, after so many have been made."""
        habit, rng = _HABITS[self.rival], random.Random(f"{self.luck}/{first}/{last}")
        start = first - _END_WEIGHT * (first == self.low)
        stop = last + _END_WEIGHT * (last == self.high)
        width = stop - start + 1
        inwards = rng.randrange(width * habit.nearest, width * habit.furthest) // 100
        aim = rng.choice((start + inwards, stop - inwards))
        return search.within_promise(aim, first, last, self.at_most - made - 1)
