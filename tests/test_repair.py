from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.search import repair_costs
from tests.helpers import Chat, truth

OPPOSITE = {"higher": "lower", "lower": "higher", "yes": "higher"}


@pytest.mark.slow
def test_any_one_wrong_answer_is_repaired_over_1_to_100():
    extra = repair_costs(1, 100)  # raises if a game ends on another number
    assert len(extra) == 680
    assert max(extra) <= 8


@settings(max_examples=60)
@given(st.integers(1, 100), st.sets(st.integers(0, 30), max_size=6), st.booleans(), st.booleans())
def test_several_wrong_answers_are_repaired(secret, slips, unbounded, fractions):
    lied_about = set()

    def lie(guess, asking):
        if asking in slips and guess not in lied_about:  # the same lie twice is standing by it
            lied_about.add(guess)
            return OPPOSITE[truth(secret, guess)]
        return None

    chat = Chat(*((None, None) if unbounded else (1, 100)), fractions=fractions)
    chat.answer_truthfully(secret, lie)
    assert chat.results[-1].number == secret


def test_the_conflict_is_named_and_the_standing_answers_are_kept():
    Chat(1, 7).follows("""
        types: ready
        types: higher
        types: lower
        types: lower
          I heard higher than 4, and lower than 5.
          Let me ask again. Is your number higher, lower, or exactly 4?
        types: lower
          That explains it. OK, lower. Is it 2?
        types: higher
        types: yes
          That took 5 guesses, which I admit is more than the 3 I promised.
    """)


def test_the_least_trusted_answer_is_checked_first():
    Chat(1, 3).follows("""
        says: ready
        says: higher
        mutters: lower
          exactly 3?
    """)


def test_indignation_waits_until_the_player_has_stood_by_everything():
    chat = Chat(1, 3).follows("""
        types: ready
        types: higher
        types: lower
          exactly 2?
        types: higher
          exactly 3?
        types: lower
          Is your number a fraction, between 2 and 3?
        types: no
          Now wait a minute! You said higher than 2, and lower than 3.
    """)
    assert [result.outcome for result in chat.results] == ["cheated"]


def test_strict_is_indignant_at_once_and_quotes_the_range():
    chat = Chat(1, 3, strict=True).types("ready", "higher", "higher")
    assert "You said higher than 3, but we agreed on 1 to 3" in chat.said
    assert chat.results[0].outcome == "cheated"


def test_strict_checks_an_answer_heard_with_doubt():
    chat = Chat(1, 3, strict=True).follows("""
        says: ready
        mutters: higher
        says: lower
          exactly 2?
        mutters: higher
          Did you say higher?
        says: no
        says: lower
          Is it 1?
    """)
    assert not chat.results


@pytest.mark.parametrize("secret", [150, -20, 0, Fraction(201, 2)])
def test_a_number_beyond_the_range_is_followed(secret):
    chat = Chat()
    chat.answer_truthfully(secret)
    assert chat.results[0].number == secret


def test_a_child_with_the_directions_reversed_is_told_again_and_wins():
    chat = Chat().types("ready", *["higher"] * 7)
    assert "Say higher if your number is bigger than mine" in chat.said
    assert chat.answer_truthfully(30) <= 2 + 6
    assert chat.results[0].number == 30


@pytest.mark.parametrize("secret", ["40.5", "-0.25", "3.14159"])
@pytest.mark.parametrize("flag", [False, True])
def test_fractions_are_found(secret, flag):
    chat = Chat(-100, 100, fractions=flag)
    chat.answer_truthfully(Fraction(secret))
    assert chat.results[0].number == Fraction(secret)
    assert any(getattr(event, "about", None) == "fraction" for event in chat.events) is not flag


def test_one_wrong_answer_does_not_send_it_chasing_nines():
    chat = Chat(fractions=True)
    chat.answer_truthfully(
        41, lambda guess, asking: "lower" if guess == 41 and asking < 8 else None
    )
    assert chat.results[0].number == 41
    assert max(chat.state.game.tried - set(range(101))) < Fraction("40.999")


def test_a_third_is_given_up_gracefully():
    chat = Chat(0, 1, fractions=True)
    chat.answer_truthfully(Fraction(1, 3))
    assert "between 0.33333333 and 0.33333334, and I stop at 8 decimal places" in chat.said
    assert chat.results[0].outcome == "ended"


def test_saying_higher_for_ever_ends_without_a_crash():
    chat = Chat(None, None)
    chat.answer_truthfully(10**5000)
    assert "I stop at numbers of 1,000 digits" in chat.said
