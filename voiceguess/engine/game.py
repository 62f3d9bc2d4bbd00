"""A game is the log of what the player said. Everything else is worked out from it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from voiceguess.engine import search
from voiceguess.engine.rules import FINEST, Number, Rules, whole_ends

CLEARLY_HEARD = 0.95  # An answer that is trusted less than this was heard with doubt.
AnyGame = TypeVar("AnyGame", bound="Game")


class Said(Enum):
    HIGHER = "higher"
    LOWER = "lower"
    YES = "yes"


def true_answer(number: Number, guess: Number) -> Said:
    return Said.YES if number == guess else Said.HIGHER if number > guess else Said.LOWER


class Escape(Enum):
    """In these ways the answers can all be true, though no whole number in the range fits."""

    FRACTION = "fraction"
    BEYOND = "beyond"


class Degree(Enum):
    """A guess that is said to be much or a little off moves the next one this far along."""

    MUCH = Fraction(4, 5)
    LITTLE = Fraction(1, 5)


@dataclass(frozen=True)
class Answer:
    guess: Number
    said: Said
    trust: float = 1.0
    degree: Degree | None = None
    offered: bool = True  # This is false for a bound that the player volunteered.
    closed: bool = False  # "At least 30" is higher than 29, and rules out 29.5 as well.
    stands_for: Answer | None = None  # This answer takes the place of a bound that was given.
    spoken: bool = False  # If so, it may have been misheard.

    @property
    def doubtful(self) -> bool:
        return self.trust < CLEARLY_HEARD

    @property
    def answers(self) -> tuple[Answer, ...]:
        """Return this answer alone, so that it can be treated like a clue."""
        return (self,)

    @property
    def as_given(self) -> Answer:
        return self.stands_for or self

    @property
    def edge(self) -> Number:
        """Return the number that the player named."""
        if self.closed and self.stands_for:
            return self.stands_for.edge
        return self.guess + self.closed * (1 if self.said is Said.HIGHER else -1)

    def allows(self, number: Number) -> bool:
        return self.said is true_answer(number, self.edge) or (self.closed and number == self.edge)

    def rules_out(self, earlier: Answer) -> bool:
        """Tell whether this answer replaces an earlier one, by repeating or denying it."""
        if self.guess == earlier.guess:
            return not earlier.closed or self.said is not earlier.said
        if self.guess < earlier.guess:
            return self.said is not Said.HIGHER and earlier.said is Said.HIGHER
        return self.said is not Said.LOWER and earlier.said is Said.LOWER


@dataclass(frozen=True)
class Clue:
    """A clue gives one or two bounds. If it settles the guess too, that answer comes first."""

    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Ruling:
    """The player has replied to "Is it a fraction?" or "Is it outside the range?"."""

    about: Escape
    granted: bool


@dataclass(frozen=True)
class Game:
    """The computer searches for the player's number, by halving if it has a range."""

    rules: Rules
    log: tuple[Answer | Clue | Ruling, ...] = ()
    barred: tuple[Escape, ...] = ()  # These are never asked about.

    def after(self: AnyGame, entry: Answer | Clue | Ruling) -> AnyGame:
        return replace(self, log=(*self.log, entry))

    def as_at(self: AnyGame, moves: int) -> AnyGame:
        return replace(self, log=self.log[:moves])

    def undone(self: AnyGame) -> AnyGame:
        return self.as_at(-1)

    @property
    def _by_reply(self) -> list[tuple[Answer, ...]]:
        """Return the answers that each reply gave. A clue may give several."""
        return [entry.answers for entry in self.log if not isinstance(entry, Ruling)]

    @cached_property
    def answers(self) -> list[Answer]:
        return [answer for answers in self._by_reply for answer in answers]

    @cached_property
    def tried(self) -> set[Number]:
        return {answer.guess for answer in self.answers if answer.offered}

    @property
    def took(self) -> int:
        """Return the number of guesses that count. A number that is asked again counts once."""
        return len(self.tried)

    @cached_property
    def standing(self) -> list[Answer]:
        """Return the answers that no later one has replaced, oldest first."""
        standing: list[Answer] = []
        asked: set[Number] = set()
        for answer in self.answers:
            # A first asking lies in the gap, and denies nothing. Nor does an unchecked clue.
            if answer.offered and answer.guess in asked:
                standing = [old for old in standing if not answer.rules_out(old)]
            standing.append(answer)
            asked.add(answer.guess)
        return standing

    @cached_property
    def floor(self) -> Answer | None:
        """Return the answer that the number must be higher than."""
        higher = (answer for answer in self.standing if answer.said is Said.HIGHER)
        floor = max(higher, key=lambda answer: (answer.edge, not answer.closed), default=None)
        return None if floor and self.range and floor.guess < self.range[0] else floor

    @cached_property
    def ceiling(self) -> Answer | None:
        """Return the answer that the number must be lower than."""
        lower = (answer for answer in self.standing if answer.said is Said.LOWER)
        ceiling = min(lower, key=lambda answer: (answer.edge, answer.closed), default=None)
        return None if ceiling and self.range and ceiling.guess > self.range[1] else ceiling

    @property
    def bounds(self) -> list[Answer]:
        """Return the floor and the ceiling, where there are any, in the order they were given."""
        return [*dict.fromkeys(a for a in self.standing if a in (self.floor, self.ceiling))]

    @property
    def found(self) -> Number | None:
        last = self.answers[-1] if self.answers else None
        return last.guess if last and last.said is Said.YES else None

    @property
    def false_answers(self) -> list[Answer]:
        """Return the false answers, once the number is found. A false clue counts only once."""
        if (found := self.found) is None:
            return []
        false = ([each for each in answers if not each.allows(found)] for answers in self._by_reply)
        return [answers[-1].as_given for answers in false if answers]

    @property
    def at_most(self) -> int | None:
        """Return the number of guesses that the computer promises not to go over."""
        return self.rules.at_most

    @property
    def allows_for_a_false_answer(self) -> bool:
        """Tell whether the search copes with a wrong answer by itself, and so needs no repair."""
        return False

    @property
    def was_outside(self) -> bool:
        """Tell whether the number has been found outside the range that was agreed."""
        low, high = self.rules.low, self.rules.high
        if self.found is None or low is None or high is None:
            return False
        return not low <= self.found <= high

    def if_answered_truly(self, number: Number) -> Game:
        game = self.as_at(0)
        while game.found is None and (guess := game.next_guess) is not None:
            game = game.after(Answer(guess, true_answer(number, guess)))
        return game

    def ruling(self, about: Escape) -> bool | None:
        """Return what the player has said on the matter, if it still counts."""
        if about in self.barred:
            return False
        since_change = True
        for entry in reversed(self.log):
            if not isinstance(entry, Ruling):
                since_change = False
            elif entry.about is about and (entry.granted or since_change):
                return entry.granted
        return None

    def stood_by(self, answer: Answer) -> bool:
        """Tell whether the player was asked again, and said the same."""
        said = [other.said for other in self.answers if other.guess == answer.guess]
        return said[-2:] == [answer.said, answer.said] and answer.guess in self.tried

    @property
    def range(self) -> tuple[int, int] | None:
        low, high = self.rules.low, self.rules.high
        if low is None or high is None or self.ruling(Escape.BEYOND):
            return None
        return low, high

    @property
    def gap(self) -> tuple[Number | None, Number | None]:
        """Return the two numbers that the player's must lie strictly between."""
        above = self.floor.guess if self.floor else self.range and self.range[0] - 1
        below = self.ceiling.guess if self.ceiling else self.range and self.range[1] + 1
        return above, below

    @property
    def whole_ends(self) -> tuple[int, int] | None:
        return whole_ends(*self.gap)

    @property
    def whole_numbers_left(self) -> int | None:
        return max(0, self.whole_ends[1] - self.whole_ends[0] + 1) if self.whole_ends else None

    @property
    def all_between_are_left(self) -> bool:
        """Tell whether counting the whole numbers from end to end gives how many are left."""
        return not self.allows_fractions

    @property
    def has_room_for_a_fraction(self) -> bool:
        return bool(self.floor and self.ceiling and self.floor.edge < self.ceiling.edge)

    @property
    def allows_fractions(self) -> bool:
        return self.rules.fractions or bool(self.ruling(Escape.FRACTION))

    @property
    def leaning_on(self) -> Answer | None:
        """Return the last answer if it has a degree, such as "much", to move the next guess."""
        last = self.log[-1] if self.log else None
        return last if isinstance(last, Answer) and last.degree else None

    @property
    def next_guess(self) -> Number | None:
        if self.whole_numbers_left == 0:
            if self.allows_fractions and self.floor and self.ceiling:
                return search.shortest_decimal(_short_of(self.floor), _short_of(self.ceiling))
            return None
        share = Fraction(1, 2)
        if (last := self.leaning_on) and last.degree:
            share = last.degree.value if last.said is Said.HIGHER else 1 - last.degree.value
        if not self.range or not self.whole_ends:
            return search.likeliest_leaning(*self.gap, share)
        return search.leaning(*self.whole_ends, share, (self.at_most or 0) - len(self.tried) - 1)


def _short_of(bound: Answer) -> Number:
    """Return where the decimals that a bound allows begin. "At least 0.3" allows 0.3 itself."""
    if not bound.closed or not bound.edge % 1:
        return bound.edge
    return bound.edge - FINEST if bound.said is Said.HIGHER else bound.edge + FINEST
