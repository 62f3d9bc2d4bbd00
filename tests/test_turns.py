from dataclasses import replace

import pytest

from tests.helpers import Chat
from voiceguess.dialog.conversation import Silence, Typed
from voiceguess.language.intents import Meaning, Yes, plain
from voiceguess.language.replies import Channel, Fact, Reply
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.signals import (
    Deliver,
    Do,
    Line,
    Offer,
    Picked,
    Played,
    Point,
    Pressed,
    Tick,
    Uttered,
    VoiceBegan,
)
from voiceguess.turns.talking import Talking

HIGHER = Reply(plain(Meaning.HIGHER), channel=Channel.VOICE)
MUMBLE = Reply(None, channel=Channel.VOICE)
GUESS = Chat().types("ready").prompt


def talked_over(reply):
    return Deliver(reply.noting(Fact.OVER_ECHO))


def asking(prompt=GUESS, until=Point.END, **options):
    """The prompt begins at 0, its number is out at 1, and it ends at 3."""
    turns = Talking(**options)
    turns.note_the_microphone(can_hear=True, can_interrupt=True, amid_talk=False)
    turns.asked(prompt, [], 0)
    for point, moment in ((Point.CORE, 1), (Point.END, 3))[
        : [None, Point.CORE, Point.END].index(until)
    ]:
        turns.on(Played(point, turns.serial), moment)
    return turns


def test_the_stages_of_a_prompt_are_announced_but_not_those_of_an_old_one():
    turns = asking(until=None)
    assert turns.on(Played(Point.END, turns.serial - 1), 0.5) == []
    assert turns.on(Played(Point.CORE, turns.serial), 1) == [Do.ANNOUNCE_INTERRUPTIBLE]
    assert turns.on(Played(Point.END, turns.serial), 3) == [Do.ANNOUNCE_LISTENING]


def test_an_answer_over_the_tail_stops_the_speech_and_counts():
    turns = asking(until=Point.CORE)
    assert turns.on(VoiceBegan(1.1), 1.2) == [Do.HOLD_SPEECH]
    assert talked_over(HIGHER) in turns.on(Uttered(HIGHER, 1.1), 1.8)


def test_an_answer_that_began_before_its_guess_never_counts():
    turns = asking(until=Point.CORE)
    assert turns.on(VoiceBegan(0.4), 1.1) == []
    [action] = turns.on(Uttered(HIGHER, 0.4), 1.5)
    assert action.what.meaning is None
    assert Fact.OVERHEARD in action.what.facts


def test_a_command_or_ready_counts_at_any_time():
    stop, ready = (
        Reply(plain(meaning), channel=Channel.VOICE) for meaning in (Meaning.END, Meaning.READY)
    )
    assert asking(until=None).on(Uttered(stop, 0.2), 0.8) == [talked_over(stop)]
    assert asking(Chat().prompt, until=None).on(Uttered(ready, 0.2), 0.8) == [talked_over(ready)]


def test_a_question_already_heard_can_be_answered_while_it_is_repeated():
    turns = asking()
    turns.asked(Chat().types("ready", "help").prompt, [], 10)
    assert turns.on(Uttered(HIGHER, 10.1), 11) == [talked_over(HIGHER)]


def test_speech_resumes_after_a_false_alarm_and_noise_cannot_stall_it():
    turns = asking(until=Point.CORE)
    turns.on(VoiceBegan(1.1), 1.1)
    assert turns.on(Uttered(None, 1.1), 1.4) == [Do.RESUME_SPEECH]
    turns.on(VoiceBegan(1.5), 1.5)
    assert turns.on(Tick(), 4.1) == [Do.RESUME_SPEECH]
    assert turns.on(VoiceBegan(4.2), 4.2) == []


def test_a_stray_word_amid_chatter_is_not_apologised_for():
    turns = asking()
    assert not turns.on(Uttered(MUMBLE, 4), 5)[0].what.facts
    turns.on(Uttered(MUMBLE.noting(Fact.OVERHEARD), 5), 8)
    assert turns.on(Uttered(MUMBLE, 9), 10)[0].what.facts == {Fact.OVERHEARD}


def test_silence_stretches_with_patience_and_never_cuts_into_a_reply():
    assert asking().on(Tick(), 16) == [Deliver(Silence())]
    slow = asking(patience=10)
    assert slow.on(Tick(), 120) == []
    assert slow.on(Tick(), 124) == [Deliver(Silence())]
    speaking = asking()
    speaking.on(VoiceBegan(14.9), 14.9)
    assert speaking.on(Tick(), 16) == []


def test_push_to_talk_hears_one_reply_for_each_enter():
    turns = asking(push_to_talk=True)
    assert turns.on(Uttered(HIGHER, 4), 5) == []
    assert turns.on(Line(""), 6) == [Do.OPEN_MICROPHONE]
    assert turns.on(Uttered(HIGHER, 6.5), 7) == [Deliver(HIGHER)]
    assert turns.on(Uttered(HIGHER, 7.5), 8) == []
    assert turns.on(Line("h"), 9) == [Deliver(Typed("h"))]
    assert turns.on(Tick(), 1000) == []


def test_a_switch_picks_the_choice_on_offer_and_a_tremor_counts_once():
    turns = Scanning(pace=2)
    turns.asked(GUESS, [], 0)
    [first] = turns.on(Played(Point.END, turns.serial), 1)
    turns.on(Played(Point.OFFER, first.serial), 1.5)
    assert turns.on(Tick(), 3.4) == []
    [second] = turns.on(Tick(), 3.5)
    assert [offer.choice.label.shown for offer in (first, second)] == ["higher", "lower"]
    assert turns.on(Pressed(), 4)[0].what.meaning is Meaning.LOWER
    turns.asked(GUESS, [], 4)
    assert turns.on(Played(Point.END, turns.serial), 4) == []
    assert turns.on(Pressed(), 4.2) == []


def first_offer(turns, chat):
    """When it comes, if the lines take no time to speak."""
    turns.asked(chat.prompt, chat.last, 0)
    turns.on(Played(Point.END, turns.serial), 0)
    return next(tenths / 10 for tenths in range(600) if turns.on(Tick(), tenths / 10))


def test_nothing_is_offered_while_a_press_would_be_a_second_one():
    chat = Chat().types("ready")
    assert [first_offer(Scanning(1.5, patience), chat) for patience in (1, 2)] == [0.7, 1.4]
    assert first_offer(Scanning(1.5), chat.types("yes")) == 1.5


def test_a_screen_reader_has_time_to_read_the_lines_and_each_choice():
    turns, chat = Scanning(pace=1, by_reader=True), Chat()
    began = first_offer(turns, chat)
    assert began == pytest.approx(len(chat.said) / 15, abs=0.2)
    turns.on(Played(Point.OFFER, turns.serial), began)
    assert turns.on(Tick(), began + 1.3) == []  # "ready" takes a third of a second
    assert turns.on(Tick(), began + 1.4) != []


def test_a_press_on_a_screen_that_lags_picks_what_was_on_show_whatever_is_on_offer_by_then():
    turns = Scanning(pace=2)
    turns.asked(GUESS, [], 0)
    [first] = turns.on(Played(Point.END, turns.serial), 1)
    turns.on(Played(Point.OFFER, first.serial), 1)
    turns.on(Tick(), 3)  # it moves on to "lower"
    assert turns.on(Picked(first.choice), 3.1)[0].what.meaning is Meaning.HIGHER
    turns.asked(GUESS, [], 9)  # as when the network is back
    assert turns.on(Picked(first.choice), 9)[0].what.meaning is Meaning.HIGHER


def test_a_word_that_began_before_a_tap_neither_repeats_it_nor_takes_it_back():
    turns, (_, lower, _) = asking(), GUESS.choices
    [tap] = turns.on(Picked(lower), 4)
    assert (tap.what.meaning, tap.what.channel) == (Meaning.LOWER, Channel.TOUCH)
    turns.asked(Chat().types("ready", "lower").prompt, [], 4)
    assert turns.on(Uttered(HIGHER, 3.8), 4.5) == []
    assert turns.on(Uttered(HIGHER, 4.2), 4.9)[0].what.intent.amends


def test_push_to_talk_is_shown_to_listen_only_while_a_word_would_count():
    turns = asking(push_to_talk=True)
    before = turns.doing(3)
    turns.on(Line(""), 4)
    assert [each.value for each in (before, turns.doing(5), turns.doing(13))] == [
        "waiting",
        "listening",
        "waiting",
    ]


def test_an_unused_switch_rests_after_three_laps():
    turns, now = Scanning(pace=1), 0
    turns.asked(GUESS, [], now - 1)
    [action] = turns.on(Played(Point.END, turns.serial), now)
    while isinstance(action, Offer):
        turns.on(Played(Point.OFFER, action.serial), now)
        now += 1
        [action] = turns.on(Tick(), now)
    assert action == Deliver(Silence(final=True))
    assert now == 3 * len(GUESS.offers)


def test_the_other_direction_before_the_next_guess_is_out_is_a_second_thought():
    turns, lower = asking(), replace(HIGHER, intent=plain(Meaning.LOWER))
    turns.on(Uttered(HIGHER, 4), 4.5)
    turns.asked(Chat().types("ready", "higher").prompt, [], 4.5)
    assert turns.on(Uttered(HIGHER, 4.6), 5)[0].what.meaning is None
    assert turns.on(Uttered(lower, 5.1), 5.5) == [Deliver(lower.amending())]


def test_taking_an_answer_back_before_the_next_guess_is_out_undoes_it():
    for words in ("never mind", "no wait let me think", "ignore that"):
        turns, chat = asking(), Chat().types("ready", "higher")
        turns.on(Uttered(HIGHER, 4), 4.5)
        turns.asked(chat.prompt, [], 4.5)
        reply = chat.prompt.grammar.understand(tuple(words.split()))
        [delivered] = turns.on(Uttered(reply, 4.6), 5)
        assert chat.give(delivered.what).prompt.guess == 50, words


def test_a_yes_over_the_games_own_voice_needs_more_proof():
    yes = Reply(Yes(), probability=0.999, channel=Channel.VOICE)
    [*_, over] = asking(until=Point.CORE).on(Uttered(yes, 1.5), 2)
    [after] = asking().on(Uttered(yes, 3.5), 4)
    assert Chat().types("ready").give(over.what).prompt.about == "heard"
    assert Chat().types("ready").give(after.what).results


def test_a_direction_over_the_games_own_voice_must_be_clearly_heard():
    def next_prompt(probability, until, began):
        uttered = Uttered(replace(HIGHER, probability=probability), began)
        [*_, delivered] = asking(until=until).on(uttered, began + 0.5)
        return Chat().types("ready").give(delivered.what).prompt

    assert next_prompt(0.8, Point.CORE, 1.5).about == "heard"
    assert next_prompt(0.9, Point.CORE, 1.5).guess == 75
    assert next_prompt(0.8, Point.END, 3.5).guess == 75
