from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.search import repair_costs
from tests.helpers import Chat, truth
from voiceguess.language.replies import Channel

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


@pytest.mark.parametrize("kids", [False, True])
@pytest.mark.parametrize("by_hand", [Channel.TOUCH, Channel.SWITCH, Channel.KEYBOARD])
@pytest.mark.parametrize("spoken", [(), (1,), (0,), (2,), (0, 1, 2)])
def test_it_blames_its_ears_only_if_an_answer_in_the_conflict_was_spoken(spoken, by_hand, kids):
    chat = Chat(1, 7, kids=kids).types("ready")
    for at, words in enumerate(["higher", "lower", "lower"]):  # the first and the last conflict
        chat.give(
            replace(chat.hears(words, 1.0), channel=Channel.VOICE if at in spoken else by_hand)
        )
    twin = "" if {0, 2} & set(spoken) else "_by_hand"
    assert chat.told(f"conflict{twin}, may_have_misheard{twin}")
    assert ("heard" in chat.said) is not bool(twin)


def test_the_conflict_is_named_and_the_standing_answers_are_kept():
    Chat(1, 7).follows("""
        types: ready
        types: higher
        types: lower
        types: lower
          conflict_by_hand(first=higher_than(guess=4), second=lower_than(guess=5))
          ask_again, recheck(guess=4)
        types: lower
          repaired, echo(said=lower), guess(guess=2)
        types: higher
        types: yes
          own_up(number=3, guesses=5, promised=3)
    """)


def test_the_least_trusted_answer_is_checked_first():
    Chat(1, 3).follows("""
        says: ready
        says: higher
        mutters: lower
          recheck(guess=3)
    """)


def test_indignation_waits_until_the_player_has_stood_by_everything():
    chat = Chat(1, 3).follows("""
        types: ready
        types: higher
        types: lower
          recheck(guess=2)
        types: higher
          recheck(guess=3)
        types: lower
          fraction(low=2, high=3)
        types: no
          caught(first=higher_than(guess=2), second=lower_than(guess=3))
    """)
    assert [result.outcome for result in chat.results] == ["cheated"]


def test_strict_is_indignant_at_once_and_quotes_the_range():
    chat = Chat(1, 3, strict=True).types("ready", "higher", "higher")
    assert chat.told("caught_edge(low=1, high=3, first=higher_than(guess=3))")
    assert chat.results[0].outcome == "cheated"


def test_strict_checks_an_answer_heard_with_doubt():
    chat = Chat(1, 3, strict=True).follows("""
        says: ready
        mutters: higher
        says: lower
          recheck(guess=2)
        mutters: higher
          heard(words=higher)
        says: no
        says: lower
          guess(guess=1)
    """)
    assert not chat.results


@pytest.mark.parametrize("secret", [150, -20, 0, Fraction(201, 2)])
def test_a_number_beyond_the_range_is_followed(secret):
    chat = Chat()
    chat.answer_truthfully(secret)
    assert chat.results[0].number == secret


def test_a_child_with_the_directions_reversed_is_told_again_and_wins():
    chat = Chat().types("ready", *["higher"] * 7)
    assert chat.told("directions")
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
    assert max(chat.game.tried - set(range(101))) < Fraction("40.999")


def test_a_third_is_given_up_gracefully():
    chat = Chat(0, 1, fractions=True)
    chat.answer_truthfully(Fraction(1, 3))
    assert chat.told('too_fine(low="0.33333333", high="0.33333334", places=8)')
    assert chat.results[0].outcome == "ended"


def test_saying_higher_for_ever_ends_without_a_crash():
    chat = Chat(None, None)
    chat.answer_truthfully(10**5000)
    assert chat.told("too_big(digits=1000)")
