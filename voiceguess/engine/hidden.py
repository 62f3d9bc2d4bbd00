"""In this game the computer holds a secret number, and the player guesses it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from voiceguess.engine.game import Said, true_answer
from voiceguess.engine.queries import Not, Prime, Query, Within
from voiceguess.engine.rules import most_guesses

_NEARBY = 500  # Look this far for a number that fits the answers to the player's questions.
_COUNTING_RUN = 3  # This many consecutive numbers in a row show that the player is counting.
_WORTH_HALVING = 4  # numbers left


@dataclass(frozen=True)
class HiddenNumber:
    low: int
    high: int
    secret: int
    log: tuple[int | Query, ...] = ()
    last_was_spoken: bool = False
    retaken: bool = False  # The one free take-back has been used.

    def after(self, entry: int | Query, spoken: bool = False) -> HiddenNumber:
        return replace(self, log=(*self.log, entry), last_was_spoken=spoken)

    @property
    def at_most(self) -> int:
        """Return how many guesses halving needs at worst."""
        return most_guesses(self.high - self.low + 1)

    @property
    def may_retake(self) -> bool:
        """Return whether a guess may be taken back as misheard: only a spoken one, once a game."""
        return self.last_was_spoken and not self.retaken

    def retake(self) -> HiddenNumber:
        return replace(self.undone(), retaken=True)

    def as_at(self, moves: int) -> HiddenNumber:
        return replace(self, log=self.log[:moves])

    def undone(self) -> HiddenNumber:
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
    def took(self) -> int:
        """Return the guesses used. Each different number costs one, and so does every question."""
        return len(set(self.guesses)) + len(self.queries)

    def can_answer(self, query: Query) -> bool:
        """Return whether a query can be answered. The range decides, so a refusal tells nothing."""
        asked = query.query if isinstance(query, Not) else query
        return not isinstance(asked, Prime) or self.high <= Prime.LARGEST

    def fits(self, number: int) -> bool:
        """Return whether this number agrees with every answer to the player's questions."""
        return all(query.holds(number) == holds for query, holds in self._answers.items())

    @cached_property
    def left(self) -> tuple[int, int]:
        """Return the first and last number that the player has not ruled out."""
        first, last = self._places
        return self._number_at(first), self._number_at(last)

    @property
    def all_between_are_left(self) -> bool:
        return not self.queries

    def good_guesses(self) -> list[int]:
        """Return the middle of what is left, then of each half, then the rest if few are left."""
        first, last = self._places
        middle = (first + last) // 2
        aims = [middle, max((first + middle - 1) // 2, first), (middle + 1 + last) // 2]
        aims += range(first, last + 1) if last - first < 2 * _WORTH_HALVING - 2 else ()
        near = ((aim + way * step for step in range(_NEARBY) for way in (1, -1)) for aim in aims)
        inside = ((place for place in each if first <= place <= last) for each in near)
        return list(dict.fromkeys(map(self._number_at, map(self._first_to_fit, inside, aims))))

    @cached_property
    def halved(self) -> HiddenNumber:
        """Return the game in which the same secret is found by always trying the middle."""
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
        """Return the log's length when the player first counted by ones, if far was left to go."""
        for end in range(_COUNTING_RUN, len(self.log) + 1):
            run = [entry for entry in self.log[end - _COUNTING_RUN : end] if isinstance(entry, int)]
            if len(run) == _COUNTING_RUN and _is_by_ones(run):
                first, last = self.as_at(end).left
                return end if last - first >= _WORTH_HALVING else None
        return None

    @property
    def was_counted(self) -> bool:
        """Return whether the player counted by ones, for a stretch or for the whole game."""
        return bool(self.counting_from) or _is_by_ones(self.guesses)

    @cached_property
    def _answers(self) -> dict[Query, bool]:
        return {query: query.holds(self.secret) for query in self.queries}

    @cached_property
    def _stretches(self) -> list[tuple[int, int]]:
        """Return the start and size of each run of numbers that the guesses and bounds leave."""
        first = max([self.low, *(guess + 1 for guess in self.guesses if guess < self.secret)])
        last = min([self.high, *(guess - 1 for guess in self.guesses if guess > self.secret)])
        asked = (query.query if isinstance(query, Not) else query for query in self._answers)
        spans = [query for query in asked if isinstance(query, Within)]
        cuts = {first, last + 1, *(span.below for span in spans)}
        cuts |= {span.above + 1 for span in spans if span.above is not None}
        starts = sorted(int(cut) for cut in cuts if cut is not None and first <= cut <= last + 1)
        return [
            (start, stop - start)
            for start, stop in pairwise(starts)
            if all(span.holds(start) == span.holds(self.secret) for span in spans)
        ]

    @cached_property
    def _places(self) -> tuple[int, int]:
        """Return the indexes, along the stretches, of the first and last number that fits."""
        count = sum(size for _, size in self._stretches)
        upwards, downwards = range(count)[:_NEARBY], range(count)[::-1][:_NEARBY]
        return self._first_to_fit(upwards, 0), self._first_to_fit(downwards, count - 1)

    def _number_at(self, place: int) -> int:
        for start, size in self._stretches:
            if place < size:
                return start + place
            place -= size
        raise AssertionError("there is no such place")

    def _first_to_fit(self, places: Iterable[int], otherwise: int) -> int:
        return next((place for place in places if self.fits(self._number_at(place))), otherwise)


def _is_by_ones(guesses: list[int]) -> bool:
    return {after - before for before, after in pairwise(guesses)} in ({1}, {-1})
