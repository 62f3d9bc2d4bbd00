"""Picks the computer's next move: it guesses, or finds out why no number is left.

If one answer was wrong and the rest true, then once nothing is left the wrong one is one of the
two that bound the gap. Asking those again repairs the game, and every other answer is kept.
"""

import math
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from voiceguess.engine.game import Answer, Escape, Game, Said
from voiceguess.engine.rules import Number

# So many answers in one direction cast suspicion on the bound that has not moved.
_RUN_AFTER_DOUBT = 4
_RUN_AMONG_DECIMALS = 6
_RUN_WITHOUT_BOUNDS = 8
_RUN_TO_THE_EDGE = 3


class Why(Enum):
    NOTHING_LEFT = auto()
    LONG_RUN = auto()
    BACKWARDS = auto()  # The player seems to have had higher and lower the wrong way round.


@dataclass(frozen=True)
class Guess:
    number: Number


@dataclass(frozen=True)
class Recheck:
    answer: Answer
    why: Why


@dataclass(frozen=True)
class Ask:
    about: Escape


@dataclass(frozen=True)
class Found:
    number: Number


@dataclass(frozen=True)
class Caught:
    """The answers cannot all be true."""


@dataclass(frozen=True)
class OutOfReach:
    """The answers may be true, of a number with more places or digits than we go to."""


Move = Guess | Recheck | Ask | Found | Caught | OutOfReach


def next_move(game: Game) -> Move:
    if game.found is not None:
        return Found(game.found)
    guess = game.next_guess
    if guess is None:
        return _repair(game)
    if suspect := _unmoved_bound(game):
        return Recheck(suspect, Why.LONG_RUN)
    return Guess(guess)


def ran_to_the_edge(game: Game) -> bool:
    """Tell whether every answer went one way, as when higher and lower have been mixed up."""
    directions = {answer.said for answer in game.answers}
    return len(game.tried) >= _RUN_TO_THE_EDGE and len(directions) == 1


def _repair(game: Game) -> Move:
    if suspect := _start_of_backwards_run(game):
        return Recheck(suspect, Why.BACKWARDS)
    suspects = [
        answer
        for answer in game.bounds
        if not game.stood_by(answer) and (answer.doubtful or not game.rules.strict)
    ]
    if suspects:
        # Between equals the older goes first: its being wrong would explain more numbers.
        first = min(suspects, key=lambda answer: answer.trust if answer.doubtful else 1)
        return Recheck(first, Why.NOTHING_LEFT)
    escape = Escape.FRACTION if len(game.bounds) == 2 else Escape.BEYOND
    if escape is Escape.FRACTION and not game.has_room_for_a_fraction:
        return Caught()
    if game.allows_fractions if escape is Escape.FRACTION else game.range is None:
        return OutOfReach()
    if game.rules.strict or game.ruling(escape) is False:
        return Caught()
    return Ask(escape)


def _start_of_backwards_run(game: Game) -> Answer | None:
    """Return the first of a run of answers that went to the edge and then was taken back."""
    *run, last = game.standing
    taken_back = sum(answer.guess == last.guess for answer in game.answers) > 1
    one_way = len(run) >= _RUN_TO_THE_EDGE - 1 and all(old.said is not last.said for old in run)
    if taken_back and one_way and not game.stood_by(last) and not any(map(game.stood_by, run)):
        low, high = game.range or (-math.inf, math.inf)  # A clue may name a number outside it.
        return next((answer for answer in run if low <= answer.guess <= high), None)
    return None


def _unmoved_bound(game: Game) -> Answer | None:
    """Return a bound that a long run of answers has made suspect, where the gap empties slowly."""
    if not game.floor or not game.ceiling or game.allows_for_a_false_answer:
        return None
    direction = game.standing[-1].said
    bound = game.ceiling if direction is Said.HIGHER else game.floor
    if bound.doubtful:
        limit = _RUN_AFTER_DOUBT
    elif game.whole_numbers_left == 0:
        limit = _RUN_AMONG_DECIMALS
    elif game.range is None:
        limit = _RUN_WITHOUT_BOUNDS
    else:
        return None  # Asking now would break the promise made to a truthful player.
    run = list(takewhile(lambda answer: answer.said is direction, reversed(game.standing)))
    return bound if len(run) >= limit and not game.stood_by(bound) else None
