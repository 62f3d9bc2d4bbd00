"""What goes into the scores, and what is said of it, is what really happened."""

import signal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import Chat
from tests.test_fib import fibbing, play
from tests.test_rival import with_secret
from voiceguess.cli import flags
from voiceguess.cli.play import play as play_in_the_terminal
from voiceguess.dialog.conversation import Gone
from voiceguess.dialog.events import Scored
from voiceguess.engine.match import MatchOver
from voiceguess.language import notation
from voiceguess.runtime.machine import Machine
from voiceguess.storage import profiles
from voiceguess.turns.signals import Line


def events(chat, kind):
    return [event for event in chat.events if isinstance(event, kind)]


def test_a_win_outside_the_range_is_not_scored_under_that_range():
    chat = Chat().types("ready")
    chat.answer_truthfully(37)
    chat.types("yes", "ready", "it's more than 200", "yes")
    assert chat.told("brag(number=200)")
    assert [event.kind for event in events(chat, Scored)] == ["computer 1..100", "computer any"]
    assert chat.types("undo").state.scores.games == 1


@pytest.mark.parametrize(
    ("clue", "quoted", "fib"),
    [
        ("it's more than 200", "higher_than(guess=200)", 200),
        ("at least 70", "at_least(end=70)", 70),
    ],
)
def test_a_false_clue_is_quoted_as_it_was_given(clue, quoted, fib):
    chat = fibbing().types("ready", clue)
    assert chat.told(f"echo_clue(clue={quoted})")
    chat.answer_truthfully(37)
    assert chat.told(f"the_fib(first={quoted})")
    assert chat.results[0].fib == fib


def test_a_fib_game_counts_every_asking():
    repeats = 0
    for secret in range(1, 101, 7):
        chat = fibbing()
        _, asked = play(chat, secret, {0: "lower" if secret > 50 else "higher"})
        assert chat.results[0].guesses == events(chat, Scored)[0].guesses == asked
        repeats += asked > len(chat.game.tried)
    assert repeats


def lose_a_round(chat):
    chat.types("ready", "yes", "ready", "give up")


def on_a_streak():
    chat = Chat().types("best of three")
    chat.state.scores = chat.state.scores.after(MatchOver(2, 0))
    return chat


@pytest.mark.parametrize(
    "leaving", [["end"], ["ready", "end"], ["up to 20"], ["let me guess", "give up"], [Gone()]]
)
def test_leaving_a_match_that_cannot_be_won_ends_the_streak(leaving):
    chat = on_a_streak()
    lose_a_round(chat)
    chat.types("ready", "yes")  # found in one, so this round is at best a draw
    for each in leaving:
        chat.types(each) if isinstance(each, str) else chat.give(each)
    [over] = events(chat, MatchOver)
    assert (over.player, over.computer, chat.state.scores.streak) == (0, 2, 0)


def test_leaving_a_match_that_is_still_open_counts_for_nothing():
    chat = on_a_streak()
    lose_a_round(chat)
    assert (events(chat.types("end"), MatchOver), chat.state.scores.streak) == ([], 1)


def test_a_decimal_sets_no_guesses_to_beat():
    chat = Chat(fractions=True).types("best of three", "ready", "yes", "ready", "give up", "ready")
    before = chat.state.mode.score
    chat.answer_truthfully(Fraction("42.17"))
    assert chat.told("whole_in_a_match, does_not_count")
    assert chat.state.mode.score == chat.types("undo").state.mode.score == before


def test_scores_count_the_matches_that_were_drawn():
    chat = Chat()
    chat.state.scores = chat.state.scores.after(MatchOver(1, 1))
    assert chat.types("scores").told("matches(won=0, lost=0, drawn=1)")


@pytest.mark.parametrize("secret", [2, 3, 4])
def test_counting_by_ones_is_called_lucky_when_it_is_quick(secret):
    assert with_secret(secret).types(*map(str, range(1, secret + 1))).told("lucky_count")


@given(
    st.integers(101, 999),
    st.lists(st.tuples(st.integers(0, 60), st.booleans(), st.booleans()), max_size=3),
    st.sampled_from([{"fractions": True}, {}, {"low": None, "high": None, "fractions": True}]),
)
def test_true_clues_with_decimals_never_lose_the_number(hundredths, clues, rules):
    secret, chat = Fraction(hundredths, 100), Chat(**{"high": 10} | rules, explain=True)
    chat.types("ready")
    for gap, is_above, is_closed in clues:
        gap = Fraction(gap + (not is_closed), 100)
        words = ["less than", "at most"] if is_above else ["more than", "at least"]
        end = notation.plain(secret + gap if is_above else secret - gap)
        chat.types(f"it's {words[is_closed]} {end}")
        if chat.prompt.asking != "answer":
            break
    chat.answer_truthfully(secret)
    assert chat.results[0].number == secret


def test_a_decimal_clue_narrows_a_game_of_fractions():
    chat = Chat(0, 1, fractions=True).types("ready", "higher", "it's less than 0.3")
    assert chat.told("echo_clue(clue=lower_than(guess='0.3'))")
    assert chat.prompt.guess == Fraction("0.1")
    assert chat.types("at least 0.25").told("echo_clue(clue=at_least(end='0.25'))")
    chat.answer_truthfully(Fraction("0.25"))
    assert (chat.results[0].number, len(chat.game.false_answers)) == (Fraction("0.25"), 0)


def test_a_decimal_bound_is_checked_at_a_decimal_of_its_own_length():
    chat = Chat(fractions=True).types("ready", "between 42.25 and 42.26", "lower")
    assert chat.told("recheck(guess='42.24')")


def test_ctrl_c_does_not_save_a_streak():
    class Interrupted(Machine):
        def read_keyboard(self, inbox, as_switch):
            lines = map(Line, ["ready", "yes", "ready", "give up", "ready", "yes"])

            def get():
                return next(lines, None) or signal.default_int_handler(signal.SIGINT, None)

            inbox.get = get

    with pytest.raises(KeyboardInterrupt):
        play_in_the_terminal(flags.parse(["--text", "--match"])[1], Interrupted())
    assert profiles.read(profiles.NAMELESS).scores.matches == (MatchOver(0, 2),)
