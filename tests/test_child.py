"""Company for a child: comparisons, small talk, and a game that stays small."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import voiceguess
from tests.helpers import Chat
from tests.test_access import from_the_menu, labels, pick
from tests.test_rival import with_secret
from voiceguess.dialog.events import Heard, Prompt
from voiceguess.language import numerals
from voiceguess.language.replies import Channel, Meaning, Reply, Topic, Verdict


def playing(**game):
    return Chat(1, 20, kids=True, **game).types("ready")


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("is seven bigger than ten?", "No, 7 is smaller than 10."),
        ("is 12 more than 9", "Yes, 12 is bigger than 9."),
        ("is ten less than ten", "No, 10 is the same as 10."),
        ("is 4 the same as 4", "Yes, 4 is the same as 4."),
        ("does six come before five", "No, 6 is bigger than 5."),
        ("which is bigger, 3 or 13?", "3 is smaller than 13."),
        ("is 3 bigger or smaller than 2", "3 is bigger than 2."),
        ("is seven smaller", "Yes, 7 is smaller than 10."),
        ("it's 15, is that bigger or smaller?", "15 is bigger than 10."),
        ("is two bigger than three hundred", "No, 2 is smaller than 300."),
    ],
)
def test_a_comparison_is_answered_for_nothing_and_the_question_comes_again(words, answer):
    for chat in (playing().types(words), playing().says(words)):
        assert chat.last[0].reply.meaning is Meaning.COMPARE
        assert (chat.said, chat.state.game.log) == (f"{answer} Is it 10?", ())


@given(st.integers(-30, 3000), st.integers(-30, 3000), st.sampled_from(["bigger", "smaller"]))
def test_every_comparison_is_true(first, second, way):
    chat = with_secret(37).says(f"is {numerals.spoken(first)} {way} than {numerals.spoken(second)}")
    holds = first > second if way == "bigger" else first < second
    assert chat.said.startswith(f"{'Yes' if holds else 'No'}, {first:,} is ")
    assert not chat.state.game.log


def test_a_child_who_blurts_again_is_helped_to_compare():
    Chat(1, 20, kids=True).follows("""
        says: ready
        says: it's seven
          Keep it a secret!
        says: it's seven
          7 is smaller than 10. So say smaller. Is it 10?
        says: smaller
        says: it's seven
          7 is bigger than 5. So say bigger. Is it 5?
        says: it's seventy
          We are playing from 1 to 20. Say restart
        says: restart
        says: ready
        says: it's seven
          Keep it a secret!
    """)
    assert "secret" in Chat().types("ready", "it's seven", "it's seven").said


SMALL_TALK = {
    "hello": "Hello",
    "hi there, computer": "Hello",
    "thank you": "You are welcome",
    "what's your name?": "I am Voiceguess",
    "hello! are you a robot?": "I am Voiceguess",
    "you're silly": "Only a little",
    "are you cheating?": "I cannot see your number",
    "you cheated": "I cannot see your number",
    "this is too hard": "Count up to 10",
    "I forgot": "If you have forgotten your number",
    "what does higher mean?": "your number comes after mine",
    "what does smaller mean": "your number comes before mine",
    "I lied": "No harm done",
}


@pytest.mark.parametrize(("words", "reply"), SMALL_TALK.items())
def test_small_talk_gets_a_short_reply_and_then_the_question(words, reply):
    for chat in (playing().types(words), playing().says(words)):
        assert reply in chat.said
        assert chat.said.endswith("Is it 10?")
        assert len(chat.said.split()) <= 25
        assert not chat.state.game.log


@pytest.mark.parametrize("topic", Topic)
@pytest.mark.parametrize("since", ["", "r", "r|y", "r|hihger", "my turn|r|1", "best of three|r|y"])
def test_every_topic_has_a_reply_at_every_question(topic, since):
    chat = Chat(seed=1).types(*filter(None, since.split("|")))
    asked = chat.prompt.topic
    chat.give(replace(chat.prompt.grammar.read("hello"), topic=topic))
    assert (len(chat.last) > 2, chat.prompt.topic) == (True, asked)


def test_the_reply_fits_whose_turn_it_is():
    with_secret(37).follows("""
        says: why
          the middle, 50, would tell you the most
        says: fifty
        says: why
          My number is lower than 50, so try 25, near the middle
        says: are you cheating
          I pick my number before you guess
        says: what does higher mean
          my number is bigger than your guess
        says: I forgot
          The number is from 1 to 49
        says: I lost count
          You have used 1 guess.
        says: it's too hard
          The middle of that is 25.
    """)


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("ready|higher|yes", "I always guessed the middle"),
        ("ready|way higher|yes", "I guessed among the rest"),
        ("best of three|ready|higher|yes", "I guessed among the rest"),
        ("can I fib|ready|higher|yes", "two of your answers"),
        ("let me guess|ready|give up", "by chance"),
    ],
)
@pytest.mark.parametrize("words", ["how did you do that?", "why"])
def test_after_a_game_it_says_how_it_did_that(lines, sentence, words):
    chat = Chat().types(*lines.split("|"))
    result = chat.results[-1]
    assert sentence in chat.says(words).said
    assert chat.results == [result]


def test_i_lied_takes_the_answer_back_unless_a_fib_was_allowed():
    assert "I took that back. Is it 10?" in playing().types("bigger", "I lied").said
    assert playing().types("bigger", "I lied, it's smaller").prompt.guess == 5
    chat = Chat().types("can I fib", "ready", "higher", "I lied")
    assert ("One fib is allowed" in chat.said, len(chat.state.game.log)) == (True, 1)
    assert chat.types("yes", "I fibbed").prompt.about == "again"


@pytest.mark.parametrize(
    "words",
    [
        *("hello Grandma", "say thank you to your aunt", "what's her name", "she's silly"),
        *("this bread is too hard", "I forgot the milk", "he lied", "don't cheat your brother"),
        *("you're not silly", "it's not too hard", "is Sam bigger than Kim", "she said hello"),
    ],
)
def test_talk_that_was_not_meant_for_the_game_is_still_ignored(words):
    for chat in (playing().types(words), playing().says(words), playing().types("y").says(words)):
        assert chat.last[0].verdict is Verdict.NOTHING


def test_an_answer_outranks_small_talk_but_a_yes_beside_it_is_checked():
    assert playing().says("you're silly it's bigger").prompt.guess == 15
    assert playing().says("hello yes").prompt.about == "heard"
    assert playing().says("yes how did you know thank you").results


def test_small_talk_is_never_asked_about_and_breaks_no_pause():
    assert "Hello" in playing().says("hello", 0.7).said
    assert playing().says("hello", 0.5).last[0].verdict is Verdict.NOTHING
    for pause in "pause", "hang on":
        assert [type(event) for event in playing().says(pause).says("hello").last] == [Heard]
    resting = playing().follows("silence\nsilence\nsilence")
    assert resting.says("hello").prompt.guess == 10


def test_a_switch_or_four_words_can_make_small_talk():
    topics = labels(Chat(channel=Channel.SWITCH).give(small_talk := Reply(Meaning.SMALL_TALK)))
    assert len(topics[: topics.index("nothing")]) == 10
    for topic in topics[: topics.index("nothing") + 1]:
        chat = Chat(channel=Channel.SWITCH)
        pick(chat, "ready", "small talk", topic)
        assert (chat.last[0].verdict, chat.prompt.guess) == (Verdict.SURE, 50)
    assert "the middle" in pick(chat, "yes", "small talk", "how did you do that")
    assert playing().give(small_talk).says("yes", 0.85).prompt.about == "heard"
    from_the_menu(chat := playing(menu=True), "small talk")
    assert "Voiceguess" in from_the_menu(chat, "what is your name")


@pytest.mark.parametrize(
    "first", ["bigger", "smaller", "it's over 500", "it's under minus 9", "between 30 and 40"]
)
@pytest.mark.parametrize("secret", [-4, 7, 25, 500])
def test_a_childs_game_never_leaves_its_range(first, secret):
    chat = playing().types(first)
    chat.answer_truthfully(secret)
    asked = [event for event in chat.events if isinstance(event, Prompt)]
    assert all(1 <= prompt.guess <= 20 for prompt in asked if prompt.asking == "answer")
    assert chat.results[0].number == 7 if secret == 7 else "only look from 1 to 20" in chat.said
    assert chat.types("any number", "let me guess").state.rules.high == 20


@pytest.mark.parametrize(
    ("lines", "three"),
    [
        ("help", "let me guess, best of three or end."),
        ("ready|help", "undo, repeat or end."),
        ("my turn|ready|help", "hint, give up or end."),
    ],
)
def test_a_childs_help_is_three_things(lines, three):
    said = Chat(1, 20, kids=True).types(*lines.split("|")).said
    assert f"You can also say {three}" in said
    assert len(said.split()) <= 36


def test_a_conversation_takes_kids_and_explain():
    talk = voiceguess.Conversation(kids=True, explain=True)
    assert "between 1 and 20" in talk.question.text
    assert "throw half of them away" in " ".join(talk.reply("ready"))
    assert "1,024" in voiceguess.Conversation(1, 1024, kids=True).question.text
    with pytest.raises(ValueError, match="kids and strict"):
        voiceguess.Conversation(kids=True, strict=True)
    with pytest.raises(ValueError, match="not a reply"):
        voiceguess.play(lambda question: "hello")
