"""The rules give one game's range, and the limits that every game shares."""

import math
from dataclasses import dataclass
from fractions import Fraction

Ends = tuple[int, int]  # These are the first and the last of a run of whole numbers.
Number = int | Fraction

MAX_DIGITS = 1000
LARGEST: int = 10**MAX_DIGITS - 1
MAX_PLACES = 8  # The decimals of a third never end, so the search must stop somewhere.
FINEST = Fraction(1, 10**MAX_PLACES)


@dataclass(frozen=True)
class Rules:
    """Rules give a range with both ends included, or none, and say how to treat contradictions."""

    low: int | None
    high: int | None
    fractions: bool = False
    strict: bool = False

    @property
    def at_most(self) -> int | None:
        """Return the most guesses needed against a truthful player, or None with no range."""
        if self.low is None or self.high is None:
            return None
        return most_guesses(self.high - self.low + 1)


def whole_ends(above: Number | None, below: Number | None) -> Ends | None:
    """Return the first and last whole numbers in a gap with two ends. They cross if it is empty."""
    if above is None or below is None:
        return None
    return math.floor(above) + 1, math.ceil(below) - 1


def most_guesses(count: int) -> int:
    """Return floor(log2 count) + 1: a miss halves what is left, and the last guess counts too."""
    return count.bit_length()
