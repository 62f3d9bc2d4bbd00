"""What kind of game is being played, and the limits that every game shares."""

from dataclasses import dataclass
from fractions import Fraction

Ends = tuple[int, int]  # the first and the last of a run of whole numbers
Number = int | Fraction

MAX_DIGITS = 1000
LARGEST: int = 10**MAX_DIGITS - 1
MAX_PLACES = 8  # a third never ends, so the search among decimals has to
FINEST = Fraction(1, 10**MAX_PLACES)


@dataclass(frozen=True)
class Rules:
    """A range with both ends included, or no ends at all, and how to treat contradictions."""

    low: int | None = 1
    high: int | None = 1024
    fractions: bool = False
    strict: bool = False

    def __post_init__(self) -> None:
        if self.low is None and self.high is None:
            return
        if not isinstance(self.low, int) or not isinstance(self.high, int):
            raise ValueError("low and high must both be whole numbers, or both be None")
        if max(abs(self.low), abs(self.high)) > LARGEST:
            raise ValueError(f"a number may have at most {MAX_DIGITS} digits")
        if self.low > self.high:
            raise ValueError(f"low ({self.low}) is above high ({self.high}); swap them")

    @property
    def at_most(self) -> int | None:
        """The most guesses that a truthful player can make us take, if there is a most."""
        if self.low is None or self.high is None:
            return None
        return most_guesses(self.high - self.low + 1)


def most_guesses(count: int) -> int:
    """floor(log2 count) + 1: each wrong guess halves what is left, and the last must be said."""
    return count.bit_length()
