import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import voiceguess
from tests.helpers import truth
from voiceguess import Conversation


def test_the_public_names_are_as_declared():
    assert voiceguess.__all__ == ["Conversation", "Question", "Result", "__version__", "play"]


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
