"""The game says what is needed, and no more."""

from itertools import pairwise

import pytest

from tests.helpers import Chat
from voiceguess.dialog import helping
from voiceguess.language.record import CODES, named
from voiceguess.language.replies import Channel


def test_a_first_game_keeps_the_greeting_and_the_promise_and_names_the_answers_once():
    chat = Chat()
    assert chat.told_only("how_to_answer, how_to_leave, think_range, promise(guesses=7), ready")
    assert chat.says("ready").told_only("guess(guess=50), choices")
    assert chat.says("lower").told_only("echo(said=lower), guess(guess=25)")


def test_a_new_child_is_told_the_answers_twice():
    chat = Chat(kids=True).says("ready")
    assert [chat.says("bigger").told("choices") for _ in range(2)] == [True, False]


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("you_guess", [False, True])
def test_a_child_is_not_told_of_the_letters(code, you_guess):
    game = {"language": named(code), "you_guess": you_guess, "channel": Channel.KEYBOARD}
    assert [len(Chat(kids=kids, **game).last) for kids in (False, True)] == [4, 3]


def test_there_is_no_average_until_the_second_game():
    chat = Chat().types("ready", "yes")
    assert not chat.told("my_average")
    assert chat.types("yes", "ready", "lower", "yes").told("my_average(games=2)")


@pytest.mark.parametrize("code", CODES)
def test_no_joke_is_told_twice_running_whatever_comes_between(code):
    asking = {"en": "tell me a joke", "de": "erzähl einen Witz", "es": "cuéntame un chiste"}
    chat, words = Chat(language=named(code)), named(code).table("label")
    jokes = []
    for between in ([], [], ["ready"], ["higher"], ["yes", "yes"], ["help"], ["ready", "yes"]):
        chat.types(*(words[key] for key in between), asking.get(code, "raconte une blague"))
        assert chat.told("joke")
        jokes.append(chat.last[1].text)
    assert all(one != other for one, other in pairwise(jokes))


@pytest.mark.parametrize(
    ("code", "asking"),
    [
        *(("en", each) for each in ("Am I close?", "am i getting warmer", "how close am I?")),
        *[("de", "Bin ich nah dran?"), ("es", "¿Estoy cerca?"), ("fr", "Je chauffe ?")],
    ],
)
def test_am_i_close_is_answered_free_from_what_is_left(code, asking):
    chat = Chat(you_guess=True, seed=2, language=named(code))  # The computer's number is 96.
    assert chat.types(asking).told("status_idle")
    assert chat.types(named(code).lines["label.ready"], asking).told("too_early")
    assert chat.types("95", asking).told("closing_in, status_range(low=96, high=100)")
    assert chat.types("98", asking).told("very_close, status_range(low=96, high=97)")
    assert chat.game.took == 2


def test_close_is_still_a_verdict_on_the_computers_guess():
    assert Chat().types("ready", "close").told("close, higher_or_lower")
    assert Chat().types("ready", "you are close").told("close, higher_or_lower")
    assert Chat().types("ready", "am I close to the station").told("can_say")


def test_help_names_a_few_things_that_apply_and_the_rest_when_it_is_asked_again():
    chat = Chat(channel=Channel.KEYBOARD, output="text").types("help")
    first = "can_also_say(choices='let me guess, best of three, up to 10 or end'), help_again"
    assert chat.told(first)
    assert "let me fib" in chat.types("help").said
    assert chat.types("hello", "help").told(first)
    assert "undo" not in chat.types("ready", "help").said
    assert "undo" in chat.types("higher", "help").said


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("you_guess", [False, True])
def test_whatever_help_tells_a_player_to_say_is_understood(code, you_guess):
    chat, words = Chat(language=named(code), you_guess=you_guess), named(code).table("label")
    for reply in words["ready"], "50" if you_guess else words["yes"], words["help"]:
        pages = helping._pages(chat.state, chat.prompt)
        assert 3 < max(map(len, pages)) <= 5
        unknown = [
            t for page in pages for t in page if not chat.prompt.grammar.read(t.shown).meaning
        ]
        assert unknown == []
        chat.types(reply)
