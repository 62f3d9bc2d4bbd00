"""Finds a number when one answer may be false. This is Ulam's game, with "yes" as a third answer.

With q guesses to go, a number that fits every answer can still turn up in q + 1 ways: with no fib,
or with a fib at any one of them. A number that one answer is against can turn up in one way. Each
guess leaves at most half of all those ways, so q guesses are enough if there are fewer than 2^q.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

from voiceguess.engine.game import Game, Said
from voiceguess.engine.rules import Ends, Number


class Run(NamedTuple):
    """A run holds neighbouring numbers that are all still possible."""

    first: int
    last: int
    fibbed: bool = False  # If so, one answer is against them.

    @property
    def size(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class FibGame(Game):
    """This search allows for one false answer. After a second, it goes on as the plain one does."""

    leaning_on = None  # A player who may fib is not trusted with "much" or "a little".

    @cached_property
    def despite_a_fib(self) -> list[Run]:
        """Return the numbers that at most one answer is against."""
        assert self.range
        low, high = self.range
        claims = (
            (
                max([low, *(int(a.guess) + 1 for a in answers if a.said is Said.HIGHER)]),
                min([high, *(int(a.guess) - 1 for a in answers if a.said is Said.LOWER)]),
            )
            for answers in self._by_reply
        )
        return possible(low, high, claims)

    @property
    def allows_for_a_false_answer(self) -> bool:
        return bool(self.despite_a_fib)

    @property
    def all_between_are_left(self) -> bool:
        return not self.despite_a_fib

    @property
    def took(self) -> int:
        """Count every asking, since catching a fib may need a number to be asked twice."""
        return sum(each.offered for each in self.answers)

    @property
    def at_most(self) -> int:
        assert self.range
        return most_guesses(self.range[1] - self.range[0] + 1)

    @property
    def gap(self) -> tuple[Number | None, Number | None]:
        runs = self.despite_a_fib
        return (runs[0].first - 1, runs[-1].last + 1) if runs else super().gap

    @property
    def next_guess(self) -> Number | None:
        runs = self.despite_a_fib
        return guess(runs, to_go=self.at_most - self.took) if runs else super().next_guess


def most_guesses(numbers: int) -> int:
    """Return how many guesses are always enough to find one of so many numbers."""
    return next(q for q in count(numbers.bit_length()) if (q + 1) * numbers < 1 << q)


def possible(low: int, high: int, claims: Iterable[Ends]) -> list[Run]:
    """Return the numbers that all of the claims allow, or all but one, in order."""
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
    """Return the first number at which "higher" would leave no more than half of the ways."""
    ways = sum(run.size * (1 if run.fibbed else to_go + 1) for run in runs)
    left = ways - sum(run.size for run in runs if not run.fibbed)  # This asking is used up.
    for run in runs:
        each = 1 if run.fibbed else to_go - 1  # So many ways go when "higher" denies a number.
        surplus = left - ways // 2
        if surplus <= run.size * each:
            return run.first + (max(surplus, 1) - 1) // max(each, 1)
        left -= run.size * each
    raise AssertionError("half of the ways are always against some number")
