"""A query is a yes-or-no question that a player may ask about the computer's number."""

from dataclasses import dataclass
from typing import ClassVar

from voiceguess.engine.rules import Number

# With these as its witnesses, the Miller-Rabin test is exact up to 24 digits.
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


@dataclass(frozen=True)
class Within:
    """The player asks if the number is strictly between two bounds. None means no bound."""

    above: Number | None
    below: Number | None

    def holds(self, number: int) -> bool:
        over = self.above is None or number > self.above
        return over and (self.below is None or number < self.below)


@dataclass(frozen=True)
class Leaves:
    """The player asks if division leaves this remainder. The sign is ignored, so -15 ends in 5."""

    divisor: int
    remainder: int = 0

    def holds(self, number: int) -> bool:
        return (abs(number) % self.divisor if self.divisor else number) == self.remainder


@dataclass(frozen=True)
class Prime:
    LARGEST: ClassVar[int] = 10**24  # Past this the test is inexact, and in the end slow.

    def holds(self, number: int) -> bool:
        if number < 2 or any(number % prime == 0 for prime in _SMALL_PRIMES):
            return number in _SMALL_PRIMES
        twos = ((number - 1) & (1 - number)).bit_length() - 1
        odd = (number - 1) >> twos
        return all(
            power == 1 or any(pow(power, 1 << times, number) == number - 1 for times in range(twos))
            for power in (pow(witness, odd, number) for witness in _SMALL_PRIMES)
        )


@dataclass(frozen=True)
class Not:
    query: "Query"

    def holds(self, number: int) -> bool:
        return not self.query.holds(number)


Query = Within | Leaves | Prime | Not
EVEN, ODD = Leaves(2), Leaves(2, 1)
