"""The game the other way round: the computer holds the number, and the player tries for it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from voiceguess.engine.game import Said, true_answer
from voiceguess.engine.queries import Query, Within
from voiceguess.engine.rules import most_guesses

_NEARBY = 30  # how far to look for a number that fits the answers to the player's questions
_COUNTING_RUN = 3  # guesses, each one on from the last
_WORTH_HALVING = 4  # numbers left


@dataclass(frozen=True)
class Hidden:
    low: int
    high: int
    secret: int
    log: tuple[int | Query, ...] = ()
    last_was_spoken: bool = False
    retaken: bool = False  # whether the one free take-back has been used

    def after(self, entry: int | Query, spoken: bool = False) -> Hidden:
        return replace(self, log=(*self.log, entry), last_was_spoken=spoken)

    @property
    def at_most(self) -> int:
        """The guesses in which halving always finds it."""
        return most_guesses(self.high - self.low + 1)

    @property
    def may_retake(self) -> bool:
        """What has been answered counts, but once a game a spoken guess may have been misheard."""
        return self.last_was_spoken and not self.retaken

    def retake(self) -> Hidden:
        return replace(self.undone(), retaken=True)

    def as_at(self, moves: int) -> Hidden:
        return replace(self, log=self.log[:moves])

    def undone(self) -> Hidden:
        return self.as_at(-1)

    def judge(self, guess: int) -> Said:
        return true_answer(self.secret, guess)

    @property
    def guesses(self) -> list[int]:
        return [entry for entry in self.log if isinstance(entry, int)]

    @property
    def queries(self) -> list[Query]:
        return [entry for entry in self.log if not isinstance(entry, int)]

    @property
    def tried(self) -> list[int | Query]:
        """What has cost a guess: each different number, and every question."""
        return [*set(self.guesses), *self.queries]

    @cached_property
    def left(self) -> tuple[int, int]:
        """The first and last number that the player has not ruled out."""
        first = max([self.low, *(guess + 1 for guess in self.guesses if guess < self.secret)])
        last = min([self.high, *(guess - 1 for guess in self.guesses if guess > self.secret)])
        for query in self.queries * 2:  # one answer may bring an end within another's span
            if isinstance(query, Within):
                start = self.low if query.above is None else query.above + 1
                stop = self.high if query.below is None else query.below - 1
                if query.holds(self.secret):
                    first, last = max(first, start), min(last, stop)
                else:
                    first = stop + 1 if query.holds(first) else first
                    last = start - 1 if query.holds(last) else last
        inwards = range(first, first + _NEARBY), range(last, last - _NEARBY, -1)
        return self._first_to_fit(inwards[0], first), self._first_to_fit(inwards[1], last)

    def fits(self, number: int) -> bool:
        """Whether the player's questions would have had the same answers."""
        return all(query.holds(number) == query.holds(self.secret) for query in self.queries)

    def good_guesses(self) -> list[int]:
        """The middle of what is left, then of each half, then the ends if few are left."""
        first, last = self.left
        middle = (first + last) // 2
        aims = [middle, (first + middle - 1) // 2, (middle + 1 + last) // 2]
        aims += range(first, last + 1) if last - first < 2 * _WORTH_HALVING - 2 else ()
        near = ([aim + way * step for step in range(_NEARBY) for way in (1, -1)] for aim in aims)
        inside = ([number for number in each if first <= number <= last] for each in near)
        return list(dict.fromkeys(self._first_to_fit(each, first) for each in inside))

    @cached_property
    def halved(self) -> Hidden:
        """The game in which the same secret is found by always trying the middle."""
        first, last, log = self.low, self.high, list[int]()
        while self.secret not in log[-1:]:
            log.append(middle := (first + last) // 2)
            first, last = (middle + 1, last) if middle < self.secret else (first, middle - 1)
        return replace(self, log=tuple(log))

    @property
    def by_halving(self) -> int:
        return len(self.halved.log)

    @property
    def counting_from(self) -> int | None:
        """The length of the log when the player was first seen counting by ones, with far to go."""
        for end in range(_COUNTING_RUN, len(self.log) + 1):
            run = [entry for entry in self.log[end - _COUNTING_RUN : end] if isinstance(entry, int)]
            steps = {after - before for before, after in pairwise(run)}
            if len(run) == _COUNTING_RUN and steps in ({1}, {-1}):
                first, last = self.as_at(end).left
                return end if last - first >= _WORTH_HALVING else None
        return None

    def _first_to_fit(self, numbers: Iterable[int], otherwise: int) -> int:
        return next(filter(self.fits, numbers), otherwise)
