"""The trick in which the player may give one false answer."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import Chat, events_of, run, truth
from tests.test_access import pick
from voiceguess.dialog.events import Prompt, Say
from voiceguess.engine.fibbing import FibGame
from voiceguess.engine.game import Answer, Said
from voiceguess.engine.rules import Rules
from voiceguess.language.replies import Channel

ACCUSING = re.compile("(?i)wait a minute|outrageous|a rat|cheat|appalled|lied|liar|cannot both")


def fibbing(low=1, high=100, **game):
    return Chat(low, high, **game).types("can I fib?")


def play(chat, secret, fibs):
    """`fibs` maps the number of an asking to what is said there. Returns the guesses fibbed at."""
    fibbed = []
    chat.types("ready")
    for asking in range(500):
        if chat.prompt.asking != "answer":
            return fibbed, asking
        guess = chat.prompt.guess
        said = fibs.get(asking, truth(secret, guess))
        fibbed += [guess] * (said != truth(secret, guess))
        chat.types(said)
    raise AssertionError("the game does not end")


def all_said(chat):
    return " ".join(e.text.shown for e in chat.events if isinstance(e, Say | Prompt))


@pytest.mark.parametrize("high", [1, 2, 3, 7, 20, 28, 51, 93])
def test_no_way_of_answering_outlasts_the_promise_or_loses_a_number(high):
    def explore(game):
        fitting = [n for n in range(1, high + 1) if sum(not a.allows(n) for a in game.log) <= 1]
        if fitting:
            assert len(game.log) < game.at_most
            assert game.next_guess in fitting
            assert game.whole_ends == (fitting[0], fitting[-1])
            for said in Said.HIGHER, Said.LOWER:
                explore(game.after(Answer(game.next_guess, said)))

    explore(FibGame(Rules(1, high)))


@given(st.integers(0, 40) | st.integers(0, 10**9), st.integers(0, 12), st.booleans(), st.data())
def test_it_finds_the_number_within_its_promise_and_names_the_fib(width, at, higher, data):
    chat, secret = fibbing(-9, width - 9), data.draw(st.integers(-9, width - 9))
    promise = chat.prompt.at_most
    assert chat.told(f"fib_promise(guesses={promise})")
    fibbed, asked = play(chat, secret, {at: "higher" if higher else "lower"})
    [result] = chat.results
    assert (result.number, result.fib) == (secret, fibbed[0] if fibbed else None)
    assert result.guesses <= asked <= promise
    way = "higher" if higher else "lower"
    assert chat.told(f"the_fib(first={way}_than(guess={fibbed[0]}))" if fibbed else "no_fib")
    assert not ACCUSING.search(all_said(chat))
    assert "misheard" not in all_said(chat)


@pytest.mark.parametrize("secret", [1, 37, 50, 100])
def test_a_second_false_answer_is_repaired(secret):
    for second in range(1, 6):
        chat = fibbing()
        wrong = "lower" if secret > 50 else "higher"
        fibbed, _ = play(chat, secret, {0: wrong, second: wrong})
        assert chat.results[0].number == secret
        assert len(fibbed) < 2 or chat.told("two_fibs_by_hand")


def test_answers_that_no_number_fits_get_no_accusation():
    chat = fibbing(1, 4)
    play(chat, 2.5, {})
    assert chat.told("fibbed_away_by_hand")
    assert not ACCUSING.search(all_said(chat))


@pytest.mark.parametrize("clue", ["between 60 and 70", "under 20", "over 500", "higher, under 40"])
def test_a_false_clue_is_one_fib(clue):
    chat = fibbing().types("ready", clue)
    assert chat.answer_truthfully(37) <= 11
    assert (chat.results[0].number, chat.told("the_fib")) == (37, True)


def test_a_guess_that_an_answer_is_against_is_made_just_in_case():
    assert (
        fibbing(1, 1)
        .types("ready", "higher")
        .told("echo(said=higher), just_in_case, guess(guess=1)")
    )


def test_the_flag_and_its_json():
    typed = "ready\nhigher\nyes\nyes\nready\nyes\n"
    events = events_of(run("--text", "--json", "--fib", "--max", 1, typed=typed))
    assert [e["at_most"] for e in events if "at_most" in e] == [2, 2]
    assert [e.get("fib") for e in events if e["event"] == "result"] == ["1", None]
    assert "you may fib, 1 to 1: 2 games" in run("scores").stdout
    assert "cannot go together" in run("--fib", "--match").stderr


def test_it_lasts_until_another_game_is_chosen():
    chat = Chat(None, None).follows("""
        says: ready
        says: can I fib
          between_games(wanted=fib)
        says: yes
        says: can I tell a lie
          think_range(low=1, high=1024), fib_promise
        says: up to a hundred
          fib_promise(guesses=11)
        says: no fibs
    """)
    assert chat.prompt.at_most == 7
    assert chat.types("best of three", "r", "y", "can I fib?").told("no_fib_in_a_match")
    by_switch = Chat(channel=Channel.SWITCH)
    assert pick(by_switch, "let me fib").told("fib_promise")
    assert pick(by_switch, "no fibs").state.settings.kind == "computer"
