"""The computer's guesses in a match vary, or a player could learn which numbers cost it most."""

from __future__ import annotations

import random
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from voiceguess.engine import search
from voiceguess.engine.game import Game
from voiceguess.engine.rules import Number, most_guesses


class Rival(str, Enum):
    GENTLE = "gentle"
    FAIR = "fair"
    SHARP = "sharp"

    @property
    def level(self) -> int:
        return list(Rival).index(self)

    def stepped(self, step: int) -> Rival | None:
        """Return the next rival up or down, if there is one."""
        return dict(enumerate(Rival)).get(self.level + step)


class _Strategy(NamedTuple):
    """A guess lies between these percentages of the way through what is left, from either end."""

    nearest: int
    furthest: int
    promise: int  # This is a percentage of what halving promises.


_STRATEGIES = {
    Rival.GENTLE: _Strategy(5, 17, promise=250),
    Rival.FAIR: _Strategy(15, 40, promise=150),
    Rival.SHARP: _Strategy(40, 50, promise=100),
}
# A search comes to the ends of the range last, so each counts as this many more numbers.
_END_WEIGHT = 2


@dataclass(frozen=True)
class RivalGame(Game):
    """A rival searches with some luck. The luck is fixed, so an undo leads to the same guess."""

    rival: Rival = Rival.SHARP
    luck: str = ""

    leaning_on = None  # An opponent is not trusted with "much" or "a little".

    @property
    def at_most(self) -> int:
        assert self.range
        count = self.range[1] - self.range[0] + 1
        return min(most_guesses(count) * _STRATEGIES[self.rival].promise // 100, count)

    @property
    def next_guess(self) -> Number | None:
        if self.whole_ends and self.whole_numbers_left:
            return self.guess(*self.whole_ends, made=len(self.tried))
        return super().next_guess

    def guess(self, first: int, last: int, made: int) -> int:
        """Return a guess from first to last, when so many guesses have been made."""
        strategy, rng = _STRATEGIES[self.rival], random.Random(f"{self.luck}/{first}/{last}")
        start = first - _END_WEIGHT * (first == self.rules.low)
        stop = last + _END_WEIGHT * (last == self.rules.high)
        width = stop - start + 1
        inwards = rng.randrange(width * strategy.nearest, width * strategy.furthest) // 100
        aim = rng.choice((start + inwards, stop - inwards))
        return search.within_promise(aim, first, last, self.at_most - made - 1)
