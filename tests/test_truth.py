"""Whatever the game says about the numbers is checked by an oracle that shares no code with it.

The oracle tries every tenth over a stretch wider than any range here, against each thing said.
"""

import operator
import re
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.helpers import Chat
from tests.test_rival import with_secret
from voiceguess.engine.hidden import HiddenNumber

N = r"(-?[\d,]*\d(?:\.\d+)?)"
BOUNDS = {
    "higher than": operator.gt,
    "lower than": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
}
NUMBERS = st.integers(-3, 43)


def is_prime(number):
    return number > 1 and all(number % divisor for divisor in range(2, number))


def bound(words, end):
    return f"{words} {end}", lambda number: BOUNDS[words](number, end)


def between(low, width):
    return f"between {low} and {low + width}", lambda number: low <= number <= low + width


def multiple(divisor):
    return f"a multiple of {divisor}", lambda number: number % divisor == 0


def denied(fact):
    return f"not {fact[0]}", lambda number: not fact[1](number)


ONE_BOUND = st.builds(bound, st.sampled_from(list(BOUNDS)), NUMBERS)
CLUES = ONE_BOUND | st.builds(between, NUMBERS, st.integers(1, 30))
FACTS = CLUES | st.builds(multiple, st.integers(2, 12)) | st.just(("prime", is_prime))


def claims(pattern, said):
    for found in re.finditer(pattern.replace("#", N), said):
        yield [Fraction(number.replace(",", "")) for number in found.groups()]


def check_what_is_left(said, left):
    """`left` holds the numbers that are still possible, in order."""
    whole = [number for number in left if number % 1 == 0]
    for low, high in claims(r"(?:is from|From) # to #", said):
        assert (low, high) == (left[0], left[-1]), said
    for [count] in (*claims("# numbers left", said), *claims("the # left", said)):
        assert count == len(left), said
    for [only] in (*claims("Only # is left", said), *claims("# is the only number left", said)):
        assert left == [only], said
    for [only] in claims("# is the only whole number", said):
        assert whole == [only], said
    for pair in claims("only # and # are left", said):
        assert whole == pair, said
    for guess, low, high in claims("# is the middle of # to #", said):
        assert (low, high) == (whole[0], whole[-1]), said
        assert abs(guess - (low + high) / 2) < 1, said
        assert low < guess < high, said
    for low, high, middle in claims(r"# to #\. The middle of that is #", said):
        assert abs(middle - (low + high) / 2) < 1, said
    for [guess] in (*claims("(?:that is|try) #", said), *claims("(?:Is it|about) #", said)):
        assert guess in left or guess * 10 % 1, said
    for [guess] in claims("# is a round number", said):
        assert guess % 10 == 0, said
        assert left[0] < guess < left[-1], said
    for sentence in re.findall(r"(?:The number is|OK,) .*?\d\.(?!\d)", said):
        for words, holds in BOUNDS.items():
            for [end] in claims(f"{words} #", sentence):
                assert all(holds(number, end) for number in left), said
        for low, high in claims("between # and #", sentence):
            assert low <= left[0] <= left[-1] <= high, said


@settings(max_examples=150)
@given(st.integers(1, 40), st.lists(NUMBERS | FACTS | FACTS.map(denied), max_size=5))
def test_on_the_players_turn(secret, moves):
    chat = Chat(1, 40, you_guess=True, explain=True).types("ready")
    chat.holding(HiddenNumber(1, 40, secret))
    left = list(range(1, 41))
    for move in moves:
        assume(move != secret)
        if isinstance(move, int):
            if "ruled that out" in chat.types(str(move)).said:
                assert move not in left
            if 1 <= move <= 40:
                assert f"{'Higher' if secret > move else 'Lower'} than {move}." in chat.said
                left = [n for n in left if n != move and (n > move) == (secret > move)]
        else:
            words, holds = move
            assert ("Yes, it is" if holds(secret) else "No, it is") in chat.types(
                f"is it {words}"
            ).said
            left = [n for n in left if holds(n) == holds(secret)]
        for asked in ("hint", "status", "why"):
            check_what_is_left(chat.types(asked).said, left)


GAMES = st.sampled_from(
    [
        ({"high": 40}, []),
        ({"high": 40}, ["best of three"]),
        ({"high": 40}, ["best of three", "make it easier", "make it easier"]),
        ({"high": 40, "fractions": True}, []),
        ({"high": 2, "fractions": True}, []),
        ({"low": None, "high": None}, []),
        ({"low": None, "high": None, "fractions": True}, []),
    ]
)
DIRECTIONS = st.sampled_from(["higher", "lower", "way higher", "a bit lower"])


@settings(max_examples=200)
@given(GAMES, st.lists(DIRECTIONS | CLUES, max_size=6))
def test_on_the_computers_turn(game, moves):
    rules, opening = game
    chat = Chat(**rules, explain=True).types(*opening, "ready")
    tenths = 10 if rules.get("fractions") else 1
    ends = (tenths, rules["high"] * tenths) if rules["high"] else (-60 * tenths, 150 * tenths)
    left = [Fraction(number, tenths) for number in range(ends[0], ends[1] + 1)]
    for move in moves:
        guess = chat.prompt.guess
        if isinstance(move, str):
            words, holds = move, bound(f"{move.split()[-1]} than", guess)[1]
        else:
            words, holds = f"it's {move[0]}", move[1]
        left = list(filter(holds, left))
        said = chat.types(words).said
        if not -50 < (chat.prompt.guess or 0) < 140 or (chat.prompt.guess or 0) * 10 % 1:
            return  # past the oracle's sight
        if not left:
            assert "Let me ask again" in said or not rules["high"], said
            assert "left" not in chat.types("status").said or not rules["high"]
            return
        if "Let me ask again" in said:
            assert "one direction" in said, said
            return
        seen_whole = rules["high"] or (left[0] > -60 and left[-1] < 150)
        for line in (said, chat.types("why").said, chat.types("status").said):
            if seen_whole or "round number" in line:
                check_what_is_left(line, left)


def test_a_hint_goes_round_a_hole():
    assert "I would try 89." in with_secret(95).types("is it between 10 and 87?", "hint").said


@pytest.mark.parametrize("asked", ["status", "why"])
def test_decimals_are_left_too(asked):
    said = Chat(1, 2, fractions=True).types("ready", "higher", asked).said
    assert re.search("higher than 1 and at most 2|only whole number", said)


@pytest.mark.parametrize("fractions", [False, True])
def test_at_least_30_rules_out_29_and_a_half(fractions):
    chat = Chat(fractions=fractions).types("ready", "at least 30", "at most 31", "lower")
    assert "You told me at least 30, and lower than 30." in chat.said
    chat.answer_truthfully(29.5)
    assert chat.results[0].outcome == "cheated"


def test_a_clue_that_was_given_twice_is_quoted_once():
    chat = Chat().types("ready", "at least 30", "at least 30", "at most 31", "lower")
    assert "You told me at least 30, and lower than 30." in chat.said


def test_with_no_range_only_a_round_number_is_called_round():
    assert "only 71 and 72" in Chat(None, None).types("ready", "between 71 and 72", "why").said


@pytest.mark.parametrize("digits", [25, 300, 1000])
def test_a_prime_too_big_to_be_sure_of_is_declined_whatever_the_number(digits):
    chat = Chat(1, 10**digits - 1, you_guess=True).types("ready")
    for question in "is it prime", "is it not prime":
        assert "cannot be sure" in chat.types(question).said
    assert not chat.game.log
    assert "prime." in Chat(1, 10**24, you_guess=True).types("ready", "is it prime").said
