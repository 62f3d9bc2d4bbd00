"""A taught sound that the player confirms is offered for their profile, and only such a one."""

import pytest

from tests.helpers import Chat
from voiceguess.decision import Verdict
from voiceguess.dialog.conversation import Gone
from voiceguess.dialog.events import Learnt
from voiceguess.language.intents import Meaning

SOUND = [[0.0] * 25]


def playing():
    return Chat().says("ready")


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
