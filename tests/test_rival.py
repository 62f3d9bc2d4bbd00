"""The things that the game notices, and the player's questions."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import wording
from tests.helpers import Chat, events_of, run
from voiceguess.dialog.events import Say
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.queries import EVEN, Leaves, Prime, Within
from voiceguess.language.intents import Meaning


@pytest.mark.parametrize(
    ("secrets", "words"),
    [
        ([50], "in_one(guesses=1)"),
        ([6, 12], "my_best"),
        ([12, 12], "same_again(number=12)"),
        ([100], "every_guess(guesses=7)"),
    ],
)
def test_it_notices_things(secrets, words):
    chat = Chat()
    for secret in secrets:
        assert not chat.told(words)
        chat.answer_truthfully(secret)
    assert chat.told(words)


def test_a_best_and_a_short_opening_come_from_the_stored_scores():
    first, second, third = (
        events_of(run("--text", "--json", typed=typed))
        for typed in ("r\nh\nh\ny\n", "r\nh\ny\n", "r\nl\ny\n")
    )
    assert first[0]["event"] == "say"
    assert second[0]["asking"] == "ready"
    assert len(second[0]["text"].split()) <= 9
    assert second[0]["text"] != third[0]["text"]
    best = wording.pattern(Chat().state, "my_best")
    bests = [bool(re.search(best, str(events))) for events in (first, second, third)]
    assert bests == [False, True, False]


def test_openings_and_reactions_vary_and_grow_no_longer():
    chat, openings, reactions = Chat(), [], []
    for secret in (3, 9, 15, 21, 28, 34, 40):  # five guesses each
        if chat.results:
            chat.types("yes")
        openings.append(chat.prompt.text.shown)
        chat.answer_truthfully(secret)
        reactions.append(next(e.text.shown for e in chat.last if isinstance(e, Say)))
    assert len(set(openings)) >= 5
    assert len({reaction.translate(dict.fromkeys(b"0123456789")) for reaction in reactions}) == 7
    assert [max(lines, key=len) for lines in (openings, reactions)] == [openings[0], reactions[0]]


def with_secret(secret, chat=None):
    chat = (chat or Chat(you_guess=True)).types("ready")
    chat.holding(HiddenNumber(1, 100, secret))
    return chat


@pytest.mark.parametrize(
    ("question", "for_10", "for_37"),
    [
        (
            "is it bigger than ten?",
            "no not_higher_than(guess=10)",
            "yes higher_than(guess=10)",
        ),
        (
            "is your number under 37",
            "yes lower_than(guess=37)",
            "no not_lower_than(guess=37)",
        ),
        (
            "is it at least 37",
            "no not_higher_than(guess=36)",
            "yes higher_than(guess=36)",
        ),
        (
            "higher or lower than 20?",
            "no not_higher_than(guess=20)",
            "yes higher_than(guess=20)",
        ),
        (
            "is it between 10 and 20",
            "yes between(low=10, high=20)",
            "no not_between(low=10, high=20)",
        ),
        (
            "over 9 and under 21?",
            "yes between(low=10, high=20)",
            "no not_between(low=10, high=20)",
        ),
        ("is it even", "yes even", "no odd"),
        ("is it an odd number?", "no even", "yes odd"),
        ("is it a prime", "no not_prime", "yes prime"),
        (
            "is it divisible by 5",
            "yes multiple(divisor=5)",
            "no not_multiple(divisor=5)",
        ),
        (
            "is it a multiple of zero",
            "no not_multiple(divisor=0)",
            "no not_multiple(divisor=0)",
        ),
        (
            "does it end in 7",
            "no not_last_digit(digit=7)",
            "yes last_digit(digit=7)",
        ),
    ],
)
def test_a_question_is_answered_truly_and_costs_a_guess(question, for_10, for_37):
    for secret, answer in ((10, for_10), (37, for_37)):
        chat = with_secret(secret).says(question)
        assert chat.last[0].reply.meaning is Meaning.QUESTION
        verdict, fact = answer.split(" ", 1)
        assert chat.told(f"{'it_is' if verdict == 'yes' else 'it_is_not'}(fact={fact})")
        assert chat.types(question, str(secret)).results[0].guesses == 3


def test_a_question_that_it_cannot_answer_is_free_and_any_other_counts():
    chat = with_secret(37).follows("""
        types: is it a square number
          cannot_answer
        mumbles: is it over thirty
          heard(words=is_it(fact=higher_than(guess=30)))
        says: yes
        types: is it even
        types: hint
          advice(low=31, high=99, middle=65)
        types: undo
        types: 37
    """)
    assert chat.results[0].guesses == 3


def test_a_question_at_ready_begins_the_players_game_and_asks_for_no_range():
    chat = Chat(you_guess=True).types("is it under fifty?")
    assert (chat.game.log, chat.state.settings.max) == ((Within(None, 50),), 100)
    assert Chat(you_guess=True).types("under fifty").state.settings.max == 50


def test_primes():
    sieved = [n for n in range(2, 3000) if all(n % d for d in range(2, n))]
    assert [n for n in range(-5, 3000) if Prime().holds(n)] == sieved
    assert Prime().holds(2**89 - 1)
    assert not Prime().holds(3_215_031_751)  # which passes for a prime with 2, 3, 5 and 7


BOUNDS = st.none() | st.integers(-12, 42)
ENTRIES = st.integers(-10, 40) | st.builds(Within, BOUNDS, BOUNDS)
ENTRIES |= st.sampled_from([EVEN, Prime(), Leaves(10, 7)])


@given(st.integers(-10, 40), st.lists(ENTRIES, max_size=5))
def test_what_is_left_holds_the_secret_and_gives_away_no_more_than_was_said(secret, log):
    log = tuple(entry for entry in log if entry != secret)
    game = HiddenNumber(-10, 40, secret, log)
    alike = [
        other
        for other in (HiddenNumber(-10, 40, number, log) for number in range(-10, 41))
        if game.fits(other.secret) and all(game.judge(g) is other.judge(g) for g in game.guesses)
    ]
    assert game.left[0] <= secret <= game.left[1]
    assert {(other.left, *other.good_guesses()) for other in alike} == {
        (game.left, *game.good_guesses())
    }
    assert all(game.left[0] <= guess <= game.left[1] for guess in game.good_guesses())
