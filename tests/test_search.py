import random
from fractions import Fraction
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import truth
from voiceguess import Conversation
from voiceguess.engine import search
from voiceguess.engine.game import Answer, Game, Said
from voiceguess.engine.moves import Found, Guess, next_move
from voiceguess.engine.rules import LARGEST, Rules


def guesses(secret, rules):
    game, made = Game(rules), []
    while not isinstance(move := next_move(game), Found):
        guess = move.number if isinstance(move, Guess) else move.answer.guess
        made.append(guess)
        game = game.after(Answer(guess, Said(truth(secret, guess))))
    assert move.number == secret
    return made


def unbounded_cost(secret):
    above = below = None
    count = 1
    while (guess := search.likeliest(above, below)) != secret:
        above, below = (guess, below) if secret > guess else (above, guess)
        count += 1
    return count


def test_the_lower_midpoint_is_guessed():
    assert guesses(383, Rules(0, 1023)) == [511, 255, 383]


@pytest.mark.parametrize(
    ("low", "high", "worst", "average"),
    [(1, 8, 4, 2.625), (1, 100, 7, 5.8), (1, 1024, 11, 9.012), (-7, -1, 3, 2.429), (5, 5, 1, 1)],
)
def test_every_number_is_found_in_the_fewest_guesses(low, high, worst, average):
    counts = [len(guesses(secret, Rules(low, high))) for secret in range(low, high + 1)]
    assert max(counts) == worst == Rules(low, high).at_most
    assert round(mean(counts), 3) == average


@given(st.lists(st.integers(-(10**15), 10**15), min_size=3, max_size=3).map(sorted))
def test_the_promise_is_kept_in_any_range(numbers):
    low, secret, high = numbers
    assert len(guesses(secret, Rules(low, high))) <= Rules(low, high).at_most


@pytest.mark.parametrize(
    "secret", [0, -1, 1234567890, 12345678901234567890, -(10**40) - 7, LARGEST]
)
def test_any_number_is_found_exactly(secret):
    assert guesses(secret, Rules(None, None))[-1] == secret


@pytest.mark.parametrize(("digits", "limit"), [(6, 25), (10, 40.5), (20, 76)])
def test_mean_guesses_without_bounds(digits, limit):
    rng = random.Random(digits)
    assert (
        mean(unbounded_cost(rng.randrange(10 ** (digits - 1), 10**digits)) for _ in range(200))
        <= limit
    )


def test_mean_guesses_for_small_numbers_without_bounds():
    assert mean(len(guesses(secret, Rules(None, None))) for secret in range(1, 101)) <= 7.2


@given(st.integers(1, 300) | st.integers(1, 10**25))
def test_a_negative_number_costs_at_most_six_more(secret):
    assert unbounded_cost(-secret) <= unbounded_cost(secret) + 6


def test_guesses_are_round_while_the_size_is_unknown():
    assert guesses(7_654_321, Rules(None, None))[:4] == [100, 5000, 10**6, 10**12]


@given(st.integers(1, 10**6 - 1).map(lambda millionths: Fraction(millionths, 10**6)))
def test_a_decimal_costs_at_most_four_guesses_a_place(secret):
    places = next(places for places in range(7) if (secret * 10**places).denominator == 1)
    assert len(set(guesses(secret, Rules(0, 1, fractions=True)))) <= 2 + 4 * places


@pytest.mark.parametrize("ends", [(2, 1), (None, 5), (1.5, 3), (1, LARGEST + 1)])
def test_an_impossible_range_is_refused(ends):
    with pytest.raises(ValueError, match=r"low|digits"):
        Conversation(*ends)
