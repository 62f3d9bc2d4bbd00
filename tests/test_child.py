"""Company for a child: comparisons, small talk, and a game that stays small."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import voiceguess
from tests.helpers import TAUGHT, Chat
from tests.test_access import from_the_menu, labels, pick
from tests.test_rival import with_secret
from voiceguess.decision import Verdict
from voiceguess.dialog.events import Heard, Prompt
from voiceguess.language import notation
from voiceguess.language.intents import Meaning, SmallTalk, Topic, plain
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import listed


def playing(**game):
    return Chat(1, 20, kids=True, **game).types("ready")


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("is seven bigger than ten?", "no_is_smaller(first=7, second=10)"),
        ("is 12 more than 9", "yes_is_bigger(first=12, second=9)"),
        ("is ten less than ten", "no_is_the_same(first=10, second=10)"),
        ("is 4 the same as 4", "yes_is_the_same(first=4, second=4)"),
        ("does six come before five", "no_is_bigger(first=6, second=5)"),
        ("which is bigger, 3 or 13?", "is_smaller(first=3, second=13)"),
        ("is 3 bigger or smaller than 2", "is_bigger(first=3, second=2)"),
        ("is seven smaller", "yes_is_smaller(first=7, second=10)"),
        ("it's 15, is that bigger or smaller?", "is_bigger(first=15, second=10)"),
        ("is two bigger than three hundred", "no_is_smaller(first=2, second=300)"),
    ],
)
def test_a_comparison_is_answered_for_nothing_and_the_question_comes_again(words, answer):
    for chat in (playing().types(words), playing().says(words)):
        assert chat.last[0].reply.meaning is Meaning.COMPARE
        assert chat.told_only(f"{answer}, guess(guess=10)")
        assert not chat.game.log


@given(st.integers(-30, 3000), st.integers(-30, 3000), st.sampled_from(["bigger", "smaller"]))
def test_every_comparison_is_true(first, second, way):
    chat = with_secret(37).says(
        f"is {notation.spoken(ENGLISH, first)} {way} than {notation.spoken(ENGLISH, second)}"
    )
    holds = first > second if way == "bigger" else first < second
    fact = "bigger" if first > second else "smaller" if first < second else "the_same"
    assert chat.told(f"{'yes' if holds else 'no'}_is_{fact}(first={first}, second={second})")
    assert not chat.game.log


def test_a_child_who_blurts_again_is_helped_to_compare():
    Chat(1, 20, kids=True).follows("""
        says: ready
        says: it's seven
          keep_it_secret
        says: it's seven
          is_smaller(first=7, second=10), so_say(said=lower), guess(guess=10)
        says: smaller
        says: it's seven
          is_bigger(first=7, second=5), so_say(said=higher), guess(guess=5)
        says: it's seventy
          pick_again(low=1, high=20)
        says: restart
        says: ready
        says: it's seven
          keep_it_secret
    """)
    assert Chat().types("ready", "it's seven", "it's seven").told("keep_it_secret")


SMALL_TALK = {
    "hello": "hello",
    "hi there, computer": "hello",
    "thank you": "thanks",
    "what's your name?": "name",
    "hello! are you a robot?": "name",
    "you're silly": "teasing",
    "are you cheating?": "fair_guess",
    "you cheated": "fair_guess",
    "this is too hard": "compare(guess=10)",
    "I forgot": "forgot",
    "what does higher mean?": "higher_means_yours",
    "what does smaller mean": "lower_means_yours",
    "I lied": "no_harm_done",
}


@pytest.mark.parametrize(("words", "reply"), SMALL_TALK.items())
def test_small_talk_gets_a_short_reply_and_then_the_question(words, reply):
    for chat in (playing().types(words), playing().says(words)):
        assert chat.told(f"{reply}, guess(guess=10)")
        assert len(chat.said.split()) <= 25
        assert not chat.game.log


@pytest.mark.parametrize("topic", Topic)
@pytest.mark.parametrize("since", ["", "r", "r|y", "r|hihger", "my turn|r|1", "best of three|r|y"])
def test_every_topic_has_a_reply_at_every_question(topic, since):
    chat = Chat(seed=1).types(*filter(None, since.split("|")))
    asked = chat.prompt.topic
    chat.give(replace(chat.prompt.grammar.read("hello"), intent=SmallTalk(topic)))
    assert (len(chat.last) > 2, chat.prompt.topic) == (True, asked)


def test_the_reply_fits_whose_turn_it_is():
    with_secret(37).follows("""
        says: why
          why_start(middle=50)
        says: fifty
        says: why
          why_so_far(fact=lower_than(guess=50), middle=25)
        says: are you cheating
          fair_pick
        says: what does higher mean
          higher_means_mine
        says: I forgot
          status_range(low=1, high=49)
        says: I lost count
          you_used(guesses=1)
        says: it's too hard
          advice(middle=25)
    """)


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("ready|higher|yes", "how_halved"),
        ("ready|way higher|yes", "how_narrowed"),
        ("best of three|ready|higher|yes", "how_narrowed"),
        ("can I fib|ready|higher|yes", "how_fib"),
        ("let me guess|ready|give up", "how_picked"),
    ],
)
@pytest.mark.parametrize("words", ["how did you do that?", "why"])
def test_after_a_game_it_says_how_it_did_that(lines, sentence, words):
    chat = Chat().types(*lines.split("|"))
    result = chat.results[-1]
    assert chat.says(words).told(sentence)
    assert chat.results == [result]


def test_i_lied_takes_the_answer_back_unless_a_fib_was_allowed():
    assert playing().types("bigger", "I lied").told("undone, guess(guess=10)")
    assert playing().types("bigger", "I lied, it's smaller").prompt.guess == 5
    chat = Chat().types("can I fib", "ready", "higher", "I lied")
    assert (chat.told("fib_is_allowed"), len(chat.game.log)) == (True, 1)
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
        assert chat.last[0].verdict is Verdict.IGNORE


def test_an_answer_outranks_small_talk_but_a_yes_beside_it_is_checked():
    assert playing().says("you're silly it's bigger").prompt.guess == 15
    assert playing().says("hello yes").prompt.about == "heard"
    assert playing().says("yes how did you know thank you").results


def test_small_talk_is_never_asked_about_and_breaks_no_pause():
    assert playing().says("hello", 0.7).told("hello")
    assert playing().says("hello", 0.5).last[0].verdict is Verdict.IGNORE
    for pause in "pause", "hang on":
        assert [type(event) for event in playing().says(pause).says("hello").last] == [Heard]
    resting = playing().follows("silence\nsilence\nsilence")
    assert resting.says("hello").prompt.guess == 10


def test_a_switch_or_four_words_can_make_small_talk():
    small_talk = Reply(plain(Meaning.SMALL_TALK))
    for start, guess in ([], None), (["ready"], 50):
        topics = labels(pick(Chat(channel=Channel.SWITCH), *start, "small talk"))
        assert (len(topics), topics[-1]) == (7, "nothing")
        for topic in topics:
            chat = pick(Chat(channel=Channel.SWITCH), *start, "small talk", topic)
            assert (chat.last[0].verdict, chat.prompt.guess) == (Verdict.ACT, guess)
    assert pick(chat, "yes", "small talk", "how did you do that").told("how_halved")
    assert playing().give(small_talk).says("yes", 0.85).prompt.about == "heard"
    from_the_menu(chat := playing(player=TAUGHT), "small talk")
    assert from_the_menu(chat, "are you cheating").told("fair_guess")


@pytest.mark.parametrize(
    "first", ["bigger", "smaller", "it's over 500", "it's under minus 9", "between 30 and 40"]
)
@pytest.mark.parametrize("secret", [-4, 7, 25, 500])
def test_a_childs_game_never_leaves_its_range(first, secret):
    chat = playing().types(first)
    chat.answer_truthfully(secret)
    asked = [event for event in chat.events if isinstance(event, Prompt)]
    assert all(1 <= prompt.guess <= 20 for prompt in asked if prompt.asking == "answer")
    assert chat.results[0].number == 7 if secret == 7 else chat.told("caught_edge(low=1, high=20)")
    assert chat.types("any number", "let me guess").state.mode.ends == (1, 20)


@pytest.mark.parametrize(
    ("lines", "three"),
    [
        ("help", "player_guesses match end"),
        ("ready|bigger|help", "undo repeat end"),
        ("my turn|ready|help", "hint give_up end"),
    ],
)
def test_a_childs_help_is_three_things(lines, three):
    chat = Chat(1, 20, kids=True).types(*lines.split("|"))
    choices = listed(ENGLISH, [chat.state.label(key) for key in three.split()]).shown
    assert chat.told(f"can_also_say(choices={choices!r})")
    assert len(chat.said.split()) <= 36


def test_a_conversation_takes_kids_and_explain():
    talk = voiceguess.Conversation(kids=True, explain=True)
    assert "between 1 and 20" in talk.question.text
    assert "throw half of them away" in " ".join(talk.reply("ready"))
    assert "1,024" in voiceguess.Conversation(1, 1024, kids=True).question.text
    with pytest.raises(ValueError, match="kids and strict"):
        voiceguess.Conversation(kids=True, strict=True)
    with pytest.raises(ValueError, match="not a reply"):
        voiceguess.play(lambda question: "hello")
