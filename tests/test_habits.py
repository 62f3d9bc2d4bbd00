"""What the game learns of a player as they play, and what it must never conclude from that."""

import pytest

from tests.helpers import Chat
from voiceguess.dialog.conversation import Gone
from voiceguess.dialog.events import Heard, Learnt
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Verdict

SOUND = [[0.0] * 25]


def playing(*said):
    chat = Chat(1, 10**6).says("ready")
    for words in said:
        chat.says(words)
    return chat


def verdict(chat, words, chance, *alternatives, **more):
    """Each other is its words and its chance."""
    others = tuple(chat.hears(*other) for other in alternatives)
    [heard] = [
        event
        for event in chat.give(chat.hears(words, chance, alternatives=others, **more)).last
        if isinstance(event, Heard)
    ]
    return heard.verdict.value, heard.reply.words


def vouched_for(words):
    chat = playing()
    for _ in range(2):
        chat.says(words, 0.3).says("yes")
    return chat


def test_a_risky_word_is_acted_on_at_the_first_turn_and_from_one_who_always_uses_them():
    chat = playing()
    for words in ("up", "up", "up", "up", "down"):
        assert verdict(chat, words, 0.85) == ("sure", words)


def test_a_risky_word_is_asked_about_once_if_it_is_out_of_character_so_two_can_take_turns():
    chat = playing("higher", "lower", "higher").follows("""
        says: up
          heard(words=higher)
        says: yes
          echo(said=higher)
    """)
    for words in ("higher", "up", "bigger", "too high", "up"):
        assert verdict(chat, words, 0.85) == ("sure", words)
    assert verdict(chat, "up", 0.6)[0] == "unsure"  # it is no longer new, but no more than that


def test_a_risky_word_that_was_denied_is_still_new():
    assert verdict(playing(*["higher"] * 3, "up", "no"), "up", 0.99)[0] == "unsure"


def test_a_word_that_is_out_of_character_gives_way_to_its_rival_and_is_never_just_ignored():
    assert verdict(playing(*["higher"] * 3), "up", 0.6, ("stop", 0.35)) == ("unsure", "stop")
    assert verdict(playing(*["higher"] * 3), "up", 0.26) == ("unsure", "up")


def test_a_players_usual_word_needs_less_and_only_that_word():
    assert verdict(playing(), "higher", 0.7)[0] == "unsure"
    assert verdict(playing("higher"), "higher", 0.7)[0] == "sure"
    assert verdict(playing("higher"), "higher", 0.6)[0] == "unsure"
    assert verdict(playing("higher"), "bigger", 0.7)[0] == "unsure"
    assert verdict(playing().types("higher"), "higher", 0.7)[0] == "unsure"


def test_a_usual_word_is_never_acted_on_in_place_of_the_one_that_was_heard():
    assert verdict(vouched_for("higher"), "lower", 0.5, ("higher", 0.45)) == ("unsure", "higher")
    assert verdict(vouched_for("higher"), "lower", 0.85, ("higher", 0.15))[1] == "lower"


def test_a_word_that_was_confirmed_twice_is_no_longer_asked_about():
    assert verdict(vouched_for("higher"), "higher", 0.3)[0] == "sure"
    assert verdict(vouched_for("higher"), "higher", 0.2)[0] == "nothing"


@pytest.mark.parametrize("chance", [0.3, 0.94])
@pytest.mark.parametrize("doubt", ["overlaps", "in_doubt"])
def test_no_habit_gets_a_word_past_the_guard_against_echo_or_a_lost_word(doubt, chance):
    chat = vouched_for("higher")
    reply = chat.hears("higher", chance, **{doubt: True})
    chat.give(reply.in_doubt() if doubt == "in_doubt" else reply)
    assert chat.prompt.about == "heard"


@pytest.mark.parametrize("taken_back", ["undo", "no I said lower"])
def test_an_answer_that_is_taken_back_at_once_is_trusted_less_until_it_stands(taken_back):
    assert verdict(playing("higher", taken_back), "higher", 0.9)[0] == "unsure"
    assert verdict(playing("higher", taken_back, "higher"), "higher", 0.9)[0] == "sure"
    assert verdict(playing("higher", "status", taken_back), "higher", 0.9)[0] == "sure"


def between_41_and_59():
    seed = next(s for s in range(99) if 40 < guessing(s).game.secret < 60)
    return guessing(seed).types("40", "60")


def guessing(seed):
    return Chat(you_guess=True, seed=seed).types("ready")


@pytest.mark.parametrize(
    ("heard", "other", "outcome"),
    [
        (("fifty", 0.6), ("fifteen", 0.38), ("sure", "fifty")),
        (("fifty", 0.6), ("fifty one", 0.38), ("unsure", "fifty")),
        (("fifteen", 0.6), ("fifty", 0.38), ("unsure", "fifty")),
        (("fifteen", 0.85), ("fifty", 0.15), ("unsure", "fifteen")),
        (("fifteen", 0.96), ("fifty", 0.04), ("sure", "fifteen")),
        (("is it over fifteen", 0.6), ("is it over fifty", 0.3), ("unsure", "is it over fifty")),
    ],
)
def test_numbers_are_weighed_by_what_is_left_but_a_clear_one_stands(heard, other, outcome):
    assert verdict(between_41_and_59(), *heard, other) == outcome


def test_so_is_the_bound_of_a_clue():
    chat = Chat().says("ready").says("higher")
    assert verdict(chat, "under sixteen", 0.6, ("under sixty", 0.3)) == ("unsure", "under sixty")


def confirmed_with_a_profile():
    chat = playing()
    return chat.give(chat.hears("higher", 0.5, example=SOUND)).says("yes")


@pytest.mark.parametrize(("answer", "kept"), [("yes", 1), ("no", 0), ("stop", 0)])
def test_a_confirmed_sound_is_kept_only_if_the_player_agrees(answer, kept):
    chat = confirmed_with_a_profile().says("stop").says("yes")
    assert (chat.prompt.about, chat.left) == ("keep", False)
    assert chat.says(answer).left
    learnt = [event.examples for event in chat.events if isinstance(event, Learnt)]
    assert learnt == [((Meaning.HIGHER, SOUND),)] * kept


def test_nothing_is_offered_that_was_undone_or_when_no_one_is_left_to_ask():
    assert confirmed_with_a_profile().says("undo").types("end").left
    assert playing().says("higher", 0.5).says("yes").types("end").left
    gone = confirmed_with_a_profile().give(Gone())
    assert gone.left
    assert not [event for event in gone.events if isinstance(event, Learnt)]


def test_a_doubtful_yes_keeps_nothing():
    chat = confirmed_with_a_profile().types("end").says("yes", 0.5)
    assert (chat.last[0].verdict, chat.prompt.about) == (Verdict.ASK, "keep")
