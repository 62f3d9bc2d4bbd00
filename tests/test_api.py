import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import voiceguess
from tests.helpers import truth
from voiceguess import Conversation
from voiceguess.language.record import named


def test_the_public_names_are_as_declared():
    assert voiceguess.__all__ == "Conversation Question Result __version__ grade play".split()


def test_the_api_refuses_a_reply_that_means_nothing():
    with pytest.raises(ValueError, match="'banana' is not a reply"):
        voiceguess.play(lambda question: "banana")
    assert voiceguess.play(lambda question: "end").outcome == "ended"


def test_a_conversation_from_greeting_to_goodbye():
    talk = Conversation(1, 100)
    assert (talk.question.asking, talk.result, talk.lines[0][:6]) == ("ready", None, "Hello!")
    talk.reply("ready")
    assert talk.reply("nope, higher") == talk.lines
    assert (talk.question.guess, talk.lines[0]) == (75, "Higher. Is it 75?")
    talk.reply("that's it")
    assert (talk.result.number, talk.question.about) == (75, "again")
    talk.reply("undo")
    assert (talk.result, talk.question.guess) == (None, 75)
    talk.reply("bye")
    assert (talk.question, talk.result.outcome) == (None, "ended")
    assert (talk.reply("ready"), talk.question) == ([], None)


def test_a_seed_repeats_the_computers_pick_and_it_needs_a_range():
    def pick(seed):
        talk = Conversation(1, 10**9, you_guess=True, seed=seed)
        talk.reply("ready")
        return talk.reply("give up")[0]

    assert pick(0) == pick(0) != pick(1)
    assert pick(None) != pick(None)
    with pytest.raises(ValueError, match="needs a range"):
        Conversation(None, None, you_guess=True)


WORDS = "ready yes no higher undo match why recap 0 7 -3 is it even prime over divisible by ends in"
LINES = st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join)


@given(st.lists(LINES | st.text(st.characters()) | st.just("9" * 2000), max_size=20), st.booleans())
def test_nothing_that_a_player_types_raises(lines, you_guess):
    talk = Conversation(-5, 9, you_guess=you_guess, seed=0)
    for line in lines:
        waiting = talk.question
        assert bool(talk.reply(line)) == bool(waiting)


def test_a_conversation_starts_no_thread_loads_no_audio_and_stores_nothing(home):
    script = """
import sys, threading, voiceguess
talk = voiceguess.Conversation()
for line in ("speak slowly", "ready", "yes"): talk.reply(line)
print(talk.result.number, threading.active_count(), "numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == b"512 1 False".split()
    assert not home.exists()


@pytest.mark.parametrize("secret", [142, 42.5])
def test_the_documented_player_is_told_when_its_number_is_not_in_the_range(secret):
    with pytest.raises(ValueError, match="whole number in the range"):
        voiceguess.play(lambda question: truth(secret, question.guess), 1, 100)


def test_a_player_who_answers_such_questions_may_still_go_outside_the_range():
    def answer(question):
        return "yes" if question.guess is None else truth(142, question.guess)

    assert voiceguess.play(answer, 1, 100).number == 142
    with pytest.raises(TypeError):
        voiceguess.play(lambda question: question.guess + "")


@pytest.mark.parametrize("reply", ["no", "help", "undo", "pause", "it's more than 0"])
def test_a_player_who_never_gets_on_is_stopped(reply):
    with pytest.raises(ValueError, match=r"have not got past|is not a reply"):
        voiceguess.play(lambda question: reply)


def test_play_takes_a_typo_for_no_reply():
    with pytest.raises(ValueError, match="Did you mean higher"):
        voiceguess.play(lambda question: "hihger")


def after(lines, *ends, **options):
    talk = Conversation(*ends, **options)
    for line in lines:
        talk.reply(line)
    return talk


def test_a_question_has_the_hint_for_the_last_guess():
    talk = Conversation(1, 100, you_guess=True, secret=42)
    hints = []
    for line in ("ready", "50", "banana", "7", "is it even", "42"):
        talk.reply(line)
        hints.append(talk.question.hint)
    assert hints == [None, "lower", "lower", "higher", None, None]
    assert voiceguess.Question("Is it 5?", "answer", 5, None).hint is None


@pytest.mark.parametrize(
    ("you_guess", "lines"),
    [
        (True, []),
        (True, ["speak slowly", "help", "ready", "faster", "hint", "2000000000"]),
        (True, ["restart", "start again", "ready"]),
        (True, ["up to 10", "up to 1000000", "ready"]),
        (True, ["you guess", "ready", "yes", "let me guess"]),
        (False, []),
        (False, ["let me guess", "ready"]),
        (False, ["ready", "restart", "let me guess"]),
        (False, ["best of three", "ready", "yes", "ready"]),
    ],
)
def test_the_secret_waits_unspoken_for_the_players_first_guess(you_guess, lines):
    talk = Conversation(1, 10**9, you_guess=you_guess, secret=737, seed=0)
    assert "737" not in str([talk.reply(line) for line in lines])
    talk.reply("is it 737?")
    assert (talk.result.outcome, talk.result.number, talk.result.guesses) == ("won", 737, 1)


def test_a_guess_that_swaps_the_roles_is_judged_against_the_secret():
    for secret, hint in (1, "lower"), (100, "higher"):
        talk = after(["is it 50?"], 1, 100, secret=secret, seed=0)
        assert talk.question.hint == hint
        assert "100" in talk.lines[0]


@pytest.mark.parametrize(
    "lines",
    [
        ["737", "yes"],
        ["ready", "give up", "yes"],
        ["5", "restart"],
        ["best of three", "ready", "yes", "737", "ready", "yes"],
        ["best of three", "ready", "yes", "ready", "give up", "ready", "yes"],
        ["up to 10", "ready", "give up", "up to 1000000000"],
    ],
)
def test_later_games_get_fresh_numbers(lines):
    talk = after([*lines, "is it 737?"], 1, 10**9, you_guess=True, secret=737, seed=0)
    assert talk.question.hint == "higher"


def test_a_range_without_the_secret_gets_a_number_of_its_own():
    talk = after(["from 5 to 5", "5"], you_guess=True, secret=737)
    assert talk.result.number == 5


def test_zero_is_a_secret_too():
    assert after(["0"], -(10**9), 10**9, you_guess=True, secret=0).result.number == 0


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        *(({"secret": secret}, "whole number") for secret in (7.0, "7", True)),
        ({"secret": 0}, "from 1 to 1024"),
        ({"secret": 21, "kids": True}, "from 1 to 20"),
        ({"secret": 7, "low": None, "high": None}, "needs a range"),
    ],
)
def test_a_secret_that_cannot_be_played_is_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        Conversation(**options)


TYPING = {"en": "typ", "es": "escrib", "de": "schreib|eintipp", "fr": r"\btape"}


@pytest.mark.parametrize("language", TYPING)
@pytest.mark.parametrize("kids", [False, True])
@pytest.mark.parametrize("you_guess", [False, True])
def test_spoken_lines_never_mention_typing_or_draw_anything(language, kids, you_guess):
    def said(spoken):
        options = {"language": language, "kids": kids, "you_guess": you_guess, "explain": True}
        talk = Conversation(secret=3, spoken=spoken, **options)
        lines = list(talk.lines)
        for key in "help", "ready", "help", "pause", "continue", "restart":
            for line in "xqzzy", "", "xqzzy", "xqzzy", named(language).lines[f"label.{key}"]:
                lines += talk.reply(line)
                assert talk.question
        return "\n".join(lines)

    for unspeakable in TYPING[language], "====", *[r"\b[a-z] \("] * (not kids):
        assert re.search(unspeakable, said(spoken=False), re.IGNORECASE)
        assert not re.search(unspeakable, said(spoken=True), re.IGNORECASE)


def test_a_spoken_game_says_what_can_be_said_and_is_played_in_text():
    talk = after(["ready"], 1, 100, spoken=True)
    for _ in range(4):
        assert re.search("say.*higher.*lower", " ".join(talk.reply("banana")), re.IGNORECASE)
    talk.reply("higher")
    talk.reply("yes")
    assert talk.result.number == 75
