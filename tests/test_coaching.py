"""Why, recap, the comparison with halving, and the bar of --explain."""

import re

import pytest

from tests.helpers import Chat
from tests.test_rival import with_secret
from voiceguess.dialog.events import Say


@pytest.mark.parametrize(
    ("game", "answers", "reason"),
    [
        ({}, "higher", "why_middle(guess=75, low=51, high=100)"),
        ({}, "way higher", "why_leaning(guess=82, said=much_higher)"),
        ({"high": 3}, "higher", "why_last(guess=3)"),
        ({"low": None, "high": None}, "", "why_likely(guess=100)"),
        ({"high": 2, "fractions": True}, "higher|lower", 'why_decimal(guess="1.5", low=1, high=2)'),
        ({"high": 2}, "higher|lower", "why_again_by_hand"),
    ],
)
def test_why_gives_the_reason_aloud_and_costs_nothing(game, answers, reason):
    chat = Chat(**game).types("ready", *filter(None, answers.split("|")))
    before = chat.game
    assert chat.says("why").told(reason)
    assert chat.last[1].text.spoken
    assert chat.game == before


def test_recap_goes_through_the_game_during_and_after_it():
    Chat().follows("""
        says: recap
          nothing_to_recap
        says: ready
        says: higher
        says: it's under seventy
        says: what have you guessed
          recap_step(guess=50, said=higher), recap_step(guess=75, said=lower)
          recap_clue(clue=lower_than(guess=70)), guess(guess=60)
        says: yes
        says: recap
          recap_step(guess=60, said=yes)
        says: yes
        says: recap
          recap_step(guess=60, said=yes)
    """)
    assert (
        with_secret(37)
        .types("50", "is it even", "37", "recap")
        .told(
            "recap_step(guess=50, said=lower), recap_fact(fact=odd), recap_step(guess=37, said=yes)"
        )
    )
    long_game = Chat(1, 10**9).types("ready", *["higher"] * 20, "recap")
    assert long_game.told("recap_of_the_end(steps=12), recap_step(said=higher)")
    assert sum(isinstance(event, Say) for event in long_game.last) == 1 + 12


@pytest.mark.parametrize(
    ("guesses", "sentence"),
    [
        ("40 37", "beat_halving(halving=3)"),
        ("50 25 37", "matched_halving"),
        ("90 10 80 37", "lost_to_halving(halving=3)"),
        ("33 34 35 36 37", "you_counted"),
    ],
)
def test_the_players_way_is_compared_with_halving(guesses, sentence):
    assert with_secret(37).types(*guesses.split()).told(sentence)


def test_a_player_who_counts_is_offered_the_idea_once_and_only_with_far_to_go():
    chat = with_secret(37)
    offered = [chat.types(str(guess)).told("try_halving(middle=52)") for guess in range(1, 9)]
    assert offered == [False, False, True] + [False] * 5
    assert not with_secret(37).types("38", "33", "34", "35").told("try_halving")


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
        with_secret(37, chat).types(*guesses.split())
        said.append(chat.told("beat_halving") or chat.told("matched_halving"))
        chat.types("yes")
    assert said == [True, False, True]
