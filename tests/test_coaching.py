"""Why, recap, the comparison with halving, and the bar of --explain."""

import re

import pytest

from tests.helpers import Chat
from tests.test_rival import with_secret
from voiceguess.dialog.events import Say


@pytest.mark.parametrize(
    ("game", "answers", "reason"),
    [
        ({}, "higher", "75 is the middle of 51 to 100"),
        ({}, "way higher", "You said much higher, so I went for 82"),
        ({"high": 3}, "higher", "3 is the only number left"),
        ({"low": None, "high": None}, "", "100 is a round number"),
        ({"high": 2, "fractions": True}, "higher|lower", "1.5 is the middle of the shortest"),
        ({"high": 2}, "higher|lower", "I am checking an earlier answer"),
    ],
)
def test_why_gives_the_reason_aloud_and_costs_nothing(game, answers, reason):
    chat = Chat(**game).types("ready", *filter(None, answers.split("|")))
    before = chat.state.game
    assert chat.says("why").said.startswith(reason)
    assert chat.last[1].text.spoken
    assert chat.state.game == before


def test_recap_goes_through_the_game_during_and_after_it():
    Chat().follows("""
        says: recap
          No guess has been answered yet.
        says: ready
        says: higher
        says: it's under seventy
        says: what have you guessed
          50: higher. 75: lower. You told me it is lower than 70. Is it 60?
        says: yes
        says: recap
          60: yes.
        says: yes
        says: recap
          60: yes.
    """)
    said = with_secret(37).types("50", "is it even", "37", "recap").said
    assert "50: lower. I told you it is odd. 37: yes." in said
    long_game = Chat(1, 10**9).types("ready", *["higher"] * 20, "recap")
    assert long_game.said.count(": higher.") == 12


@pytest.mark.parametrize(
    ("guesses", "sentence"),
    [
        ("40 37", "You beat halving, which would have taken 3 guesses."),
        ("50 25 37", "Halving would have taken just as many"),
        ("90 10 80 37", "Halving, by always trying the middle, would have taken 3"),
        ("33 34 35 36 37", "Counting by ones is slow"),
    ],
)
def test_the_players_way_is_compared_with_halving(guesses, sentence):
    assert sentence in with_secret(37).types(*guesses.split()).said


def test_a_player_who_counts_is_offered_the_idea_once_and_only_with_far_to_go():
    chat = with_secret(37)
    offered = ["Try the middle, 52" in chat.types(str(guess)).said for guess in range(1, 9)]
    assert offered == [False, False, True] + [False] * 5
    assert "middle" not in with_secret(37).types("38", "33", "34", "35").said


def bars(chat):
    lines = (event.text.shown for event in chat.events if isinstance(event, Say))
    return [line for line in lines if re.fullmatch(r"\S+ [.=?]{40} \S+", line)]


@pytest.mark.parametrize("secret", [1, 333, 1024])
def test_the_bar_zooms_in_so_that_what_is_left_stays_wide(secret):
    chat = Chat(1, 1024, explain=True)
    chat.answer_truthfully(secret)
    assert len(bars(chat)) == chat.results[0].guesses
    for bar in bars(chat):
        low, cells, high = bar.replace(",", "").split()
        assert int(low) <= secret <= int(high)
        assert len(cells.strip(".")) >= 8
        assert cells.count("?") == 1


def test_a_child_gets_no_logarithm():
    chat = Chat(1, 20, explain=True, kids=True).types("ready", "why", "bigger")
    said = " ".join(event.text.shown for event in chat.events if isinstance(event, Say))
    assert "The pile gets small very fast: 20, 10, 5, 2, 1." in said
    assert not re.search("log|floor|halvings|likel", said)


def test_the_same_comparison_is_not_made_twice_running():
    chat, said = Chat(you_guess=True), []
    for guesses in ("40 37", "41 37", "50 25 37"):
        said.append("alving" in with_secret(37, chat).types(*guesses.split()).said)
        chat.types("yes")
    assert said == [True, False, True]
