"""These test where each kind of player's turn ends, and words that may not be all that was said."""

from functools import reduce
from types import SimpleNamespace

import numpy as np
import pytest

from bench import conditions
from tests.helpers import sound
from tests.recognisers import recogniser
from voiceguess.decision import Verdict
from voiceguess.devices.samples import RATE, silence
from voiceguess.language import numerals
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import ENGLISH
from voiceguess.language.words import words_of
from voiceguess.listening.endpointing import Onset, Pending, TurnEnd, find_turns
from voiceguess.listening.other_talk import OtherTalk
from voiceguess.listening.utterance import voice_activity
from voiceguess.recognition.interpreting import Hearing
from voiceguess.recognition.listener import Listener
from voiceguess.recognition.pauses import Pace
from voiceguess.recognition.sphinx import word_graph

ANSWERS, NUMBERS = grammar(ENGLISH, KINDS["answer"]), grammar(ENGLISH, KINDS["number"])


def bare(said):
    return sound(said)[1600:-1600]


def turns(*parts, level="basic", phrases=ANSWERS, possible=None, pace=None):
    """Return each reply, and the moment at which it came."""
    samples, read = np.concatenate([silence(0.3), *parts, silence(2)]), [0]

    def blocks():
        for read[0] in range(160, len(samples), 160):
            yield samples[read[0] - 160 : read[0]]

    listener = Listener(recogniser(level), lambda _: phrases, possible=lambda _: possible)
    events = listener.listen(blocks(), pace=pace)
    return [(e.reply, read[0] / RATE) for e in events if isinstance(e, Hearing)]


def last_wait(*parts, **options):
    """Return the time from the end of the last sound to its reply."""
    return turns(*parts, **options)[-1][1] - 0.3 - sum(map(len, parts)) / RATE


THEN = silence(2)


def test_a_player_who_has_proved_brisk_is_answered_sooner():
    word = bare("lower")
    assert last_wait(bare("higher"), THEN, word) < last_wait(word) - 0.04


@pytest.mark.parametrize(
    "before",
    [
        (conditions.slow(bare("lower"), None), conditions.slow(bare("lower")[-3000:], None)),
        (bare("no"), silence(0.35), bare("higher")),
    ],
    ids=["slow", "pausing"],
)
def test_but_not_one_who_is_slow_or_pauses(before):
    word = bare("lower")
    # It may differ by one chunk either way.
    assert last_wait(*before, THEN, word) > last_wait(word) - 0.035


def test_nor_when_a_second_thought_could_not_be_heard_over_the_reply():
    parts = bare("higher"), THEN, bare("lower")
    assert last_wait(*parts, pace=Pace(lambda: False)) > last_wait(*parts) + 0.04


def test_a_player_who_has_run_on_is_given_longer_until_they_stop_doing_so():
    ran_on, word = (bare("higher"), silence(0.5), bare("lower"), THEN), bare("lower")
    assert last_wait(*ran_on, word) > last_wait(word) + 0.12
    assert last_wait(*ran_on, *(word, THEN) * 4, word) < last_wait(word)


@pytest.mark.parametrize(
    "said", ["higher, no wait, lower", "not low enough", "no, that's a bit too big", "not right"]
)
@pytest.mark.parametrize("manner", [lambda samples, rng: samples, conditions.slow])
@pytest.mark.slow
def test_a_brisk_players_sentence_comes_to_the_same_as_a_strangers(said, manner):
    def reply(is_brisk):
        parts, pace = (manner(sound(said), None), silence(1)), Pace(is_brisk=is_brisk)
        found = Listener(recogniser("basic"), lambda _: ANSWERS).first_decision(parts, pace)
        return found.verdict, found.reply.meaning

    assert reply(is_brisk=True) == reply(is_brisk=False)


def test_a_ringing_room_is_no_second_utterance(model_folder):
    room = conditions.room_response(np.random.default_rng(1), 0.6, strength=1.5)
    far = conditions.convolve(bare("lower"), room / np.linalg.norm(room))
    heard = turns(far, THEN, far, level="best")
    assert [reply.meaning for reply, _ in heard] == [Meaning.LOWER] * 2


@pytest.mark.parametrize(
    ("said", "could", "could_not"),
    [
        ("four hundred", [401, 499, 400_000], [400, 500, 4000]),
        ("is it forty", [41, 49, 40_000], [50, 400]),
        ("four", [400, 412, 4000], [5, 44]),
        ("one thousand and four", [1400], [1005]),
        ("forty two", [42_000], [43, 420]),
        ("ten", [1024], [11]),
        ("forty please", [], [41]),
    ],
)
def test_what_a_number_could_become(said, could, could_not):
    spans = numerals.continuations(ENGLISH, words_of(ENGLISH, said))
    within = [any(first <= n <= last for first, last in spans) for n in could + could_not]
    assert within == [True] * len(could) + [False] * len(could_not)


def test_a_pause_inside_a_number_is_waited_out_only_if_the_range_allows_more(level):
    whole = bare("five hundred and twelve")
    join = round(0.5 * len(whole))
    parts = whole[:join], silence(0.9), whole[join:]
    [(reply, _)] = turns(*parts, level=level, phrases=NUMBERS, possible=(1, 1024))
    assert reply.sense.values == (512,)

    def wait(possible):
        return last_wait(bare("thirty"), level=level, phrases=NUMBERS, possible=possible)

    assert wait((1, 30)) < 0.8 < 1.1 < wait((1, 100))


def first_decision(samples, phrases=ANSWERS):
    return Listener(recogniser("basic"), lambda _: phrases).first_decision([samples])


@pytest.mark.parametrize("said", ["right", "lower", "too high"])
def test_a_reply_that_runs_into_the_start_may_have_lost_a_not(said):
    word = np.append(bare(said), silence(0.3))
    start = np.flatnonzero(np.abs(word) > 0.3 * np.abs(word).max())[0]
    assert first_decision(word[start:]).verdict is not Verdict.ACT
    assert first_decision(np.append(silence(0.3), word)).verdict is Verdict.ACT


def test_a_no_is_safe_at_the_very_start():
    reply, verdict = first_decision(np.append(bare("not right")[400:], silence(0.3)))
    assert (verdict, reply.meaning) == (Verdict.ACT, Meaning.NO)


def test_a_number_that_runs_into_the_end_may_have_lost_its_rest():
    whole = sound("five hundred and twelve")
    levels = np.convolve(whole**2, np.ones(320), "same")
    middle = slice(len(whole) * 2 // 5, len(whole) * 3 // 5)
    assert (
        first_decision(whole[: middle.start + levels[middle].argmax()], NUMBERS).verdict
        is Verdict.ASK
    )


def test_sound_that_the_words_leave_over_is_measured_and_a_drawl_leaves_none():
    scorer, spoken = recogniser("basic").sphinx, np.concatenate([sound("banana"), sound("yes")])

    def left_over(samples):
        scores = scorer.hear(samples, ANSWERS)
        scorer.consider(scores, [("yes",)])
        return scores.left_over([scores.readings[Meaning.YES, ()]])[0]

    assert left_over(conditions.slow(sound("yes"), None)) < 0.05
    assert left_over(spoken) > 0.15


@pytest.mark.parametrize(
    ("said", "phrases"),
    [
        ("i can't say yes", ANSWERS),
        ("i never said higher", ANSWERS),
        ("forty scratch that sixty", NUMBERS),
        ("four hundred i mean five hundred", NUMBERS),
    ],
)
def test_denials_and_corrections_are_listened_for(said, phrases):
    start, arcs, ends = word_graph.compiled(phrases.listened_for)
    moves = {(state, word): to for state, to, _, word in arcs}
    assert reduce(lambda state, word: moves[state, word], said.split(), start) in ends


@pytest.mark.parametrize(("wait", "count"), [(0.1, 2), (1.0, 1)])
def test_a_policy_that_knows_no_words_decides_which_pause_ends_a_turn(wait, count):
    policy = SimpleNamespace(
        activity=voice_activity, at_fade=lambda turn: None, at_pause=lambda turn: Pending("", wait)
    )
    blocks = silence(0.3), bare("no"), silence(0.5), bare("higher"), silence(2)
    events = find_turns(blocks, policy, OtherTalk(patience=1))
    assert [type(event) for event in events] == [Onset, TurnEnd] * count
