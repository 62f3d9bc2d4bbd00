"""Finding a number when one answer may be false: Ulam's game, with "yes" as a third answer.

With q guesses to go, a number that fits every answer can still turn up in q + 1 ways: with no fib,
or with a fib at any one of them. A number that one answer is against can turn up in one way. Each
guess leaves at most half of all those ways, so q guesses are enough if there are fewer than 2^q.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from voiceguess.engine.rules import Ends


@dataclass(frozen=True)
class Run:
    """Neighbouring numbers that are still possible."""

    first: int
    last: int
    fibbed: bool = False  # whether one answer is against them

    @property
    def size(self) -> int:
        return self.last - self.first + 1


def most_guesses(numbers: int) -> int:
    """Every asking counts here, since a number may have to be asked twice."""
    return next(q for q in count(numbers.bit_length()) if (q + 1) * numbers < 1 << q)


def possible(low: int, high: int, claims: Iterable[Ends]) -> list[Run]:
    """The numbers that all of the claims allow, or all but one, in order."""
    runs = [Run(low, high)]
    for first, last in claims:
        last, pieces = max(last, first - 1), []
        for run in runs:
            under = Run(run.first, min(run.last, first - 1), fibbed=True)
            inside = Run(max(run.first, first), min(run.last, last), run.fibbed)
            over = Run(max(run.first, last + 1), run.last, fibbed=True)
            pieces += [inside] if run.fibbed else [under, inside, over]
        runs = [run for run in pieces if run.size > 0]
    return runs


def guess(runs: list[Run], to_go: int) -> int:
    """The first number at which "higher" would leave no more than half of the ways."""
    ways = sum(run.size * (1 if run.fibbed else to_go + 1) for run in runs)
    left = ways - sum(run.size for run in runs if not run.fibbed)  # this asking is used up
    for run in runs:
        each = 1 if run.fibbed else to_go - 1  # the ways that go when "higher" is against a number
        surplus = left - ways // 2
        if surplus <= run.size * each:
            return run.first + (max(surplus, 1) - 1) // max(each, 1)
        left -= run.size * each
    raise AssertionError("half of the ways are always against some number")
