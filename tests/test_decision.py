"""These test the decision to act, ask or ignore: alone, and with what a game tells it."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import CLEAR, Chat
from voiceguess.decision import NO_GAME, Context, Verdict, decide
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Fact

ACT, ASK, IGNORE = Verdict
ANSWERS = grammar(ENGLISH, KINDS["answer"])


def heard(words, probability, *others, phrases=ANSWERS):
    """Each of the others is its words and its probability."""
    alternatives = tuple(heard(*other, phrases=phrases) for other in others)
    reply = phrases.understand(tuple(words.split()))
    return replace(reply, probability=probability, alternatives=alternatives)


def in_game(chat, *reading):
    reply, verdict = chat.give(heard(*reading, phrases=chat.prompt.grammar)).last[0]
    return verdict, reply.words


@pytest.mark.parametrize(
    ("probability", "verdict"), [(0.81, ACT), (0.79, ASK), (0.26, ASK), (0.24, IGNORE), (0, IGNORE)]
)
def test_with_no_game_a_reply_is_acted_on_from_four_fifths_and_asked_about_from_a_quarter(
    probability, verdict
):
    for words in "higher", "yes", "stop":
        assert decide(heard(words, probability)).verdict is verdict


@given(st.floats(0.25, 1), st.sampled_from(list(Fact)))
def test_no_fact_changes_a_probability(probability, fact):
    reply = heard("higher", probability, ("lower", (1 - probability) / 4)).noting(fact)
    assert decide(reply).reply.probability == pytest.approx(probability)


@given(
    st.floats(0, 1), st.floats(0, 1), st.integers(1, 10**30), st.sets(st.sampled_from(list(Fact)))
)
def test_a_reply_that_is_better_heard_is_never_treated_worse(one, other, left, facts):
    def rank(probability):
        reply = replace(heard("yes", probability), facts=frozenset(facts))
        return [IGNORE, ASK, ACT].index(decide(reply, Context(1 / left)).verdict)

    assert rank(min(one, other)) <= rank(max(one, other))


@pytest.mark.parametrize("fact", [Fact.AMBIGUOUS, Fact.CUT_OFF, Fact.AFTER_TALK])
def test_what_may_not_be_the_whole_story_is_asked_about_however_well_it_was_heard(fact):
    assert decide(heard("higher", 1).noting(fact)).verdict is ASK


def test_a_lost_word_could_not_turn_a_no_round():
    assert decide(heard("no", 0.9).noting(Fact.CUT_OFF)).verdict is ACT


def test_ordinary_speech_from_a_player_with_taught_words_is_taken_only_if_clear():
    verdicts = [decide(heard("help", p).noting(Fact.UNTAUGHT)).verdict for p in (0.999, 0.9, 0.5)]
    assert verdicts == [ACT, IGNORE, IGNORE]


def test_a_number_needs_more_than_a_direction_does():
    numbers = grammar(ENGLISH, KINDS["number"])
    verdicts = [decide(heard("fourteen", p, phrases=numbers)).verdict for p in (0.85, 0.9)]
    assert verdicts == [ASK, ACT]


def test_what_the_question_asks_for_needs_less_than_a_command_but_is_not_made_up():
    def verdict(words, probability):
        return in_game(Chat().says("ready"), words, probability)[0]

    assert [verdict("higher", 0.6), verdict("undo", 0.6), verdict("higher", 0.05)] == [
        ACT,
        ASK,
        IGNORE,
    ]


def test_the_yes_that_confirms_a_win_gets_no_such_help():
    assert in_game(Chat().says("ready").says("higher", 0.4), "yes", 0.7)[0] is ACT
    assert in_game(Chat().says("ready").says("yes", 0.9), "yes", 0.7)[0] is ASK


def test_a_yes_is_a_hundred_to_one_answer_with_a_hundred_numbers_left():
    reply = heard("yes", 0.99)
    assert decide(reply, NO_GAME).verdict is ACT
    assert decide(reply, Context(1 / 100)) == (
        replace(reply, probability=pytest.approx(0.75, 0.01)),
        ASK,
    )
    assert in_game(Chat().says("ready"), "yes", 0.99) == (ASK, "yes")
    assert Chat(1, 2).says("ready").says("yes", 0.99).results


def test_so_a_sound_between_yes_and_less_is_less_until_few_numbers_are_left():
    sound = "yes", 0.7, ("less", 0.29)
    assert in_game(Chat().says("ready"), *sound) == (ACT, "less")
    assert in_game(Chat(1, 3).says("ready"), *sound) == (ASK, "yes")


def test_an_unlikely_yes_is_asked_about_and_never_ignored():
    chat = Chat(1, 10**9).says("ready").says("yes", 0.3)
    assert chat.told("heard_yes(guess=500000000)")
    assert chat.says("yes", 0.85).results


def test_however_many_numbers_are_left_a_typed_yes_is_certain_and_a_spoken_one_is_not():
    assert Chat(1, 10**999).types("ready", "yes").results
    assert in_game(Chat(1, 10**999).types("ready"), "yes", CLEAR) == (ASK, "yes")


def between_41_and_59():
    seed = next(s for s in range(99) if 40 < guessing(s).game.secret < 60)
    return guessing(seed).types("40", "60")


def guessing(seed):
    return Chat(you_guess=True, seed=seed).types("ready")


@pytest.mark.parametrize(
    ("first", "other", "outcome"),
    [
        (("fifty", 0.6), ("fifteen", 0.38), (ACT, "fifty")),
        (("fifty", 0.6), ("fifty one", 0.38), (ASK, "fifty")),
        (("fifteen", 0.6), ("fifty", 0.38), (ASK, "fifty")),
        (("fifteen", 0.85), ("fifty", 0.15), (ASK, "fifteen")),
        (("fifteen", 0.98), ("fifty", 0.02), (ACT, "fifteen")),
        (("is it over fifteen", 0.6), ("is it over fifty", 0.3), (ASK, "is it over fifty")),
    ],
)
def test_numbers_are_weighed_by_what_is_left_but_a_clear_one_stands(first, other, outcome):
    assert in_game(between_41_and_59(), *first, other) == outcome


def test_so_is_the_bound_of_a_clue():
    chat = Chat().says("ready").says("higher")
    assert in_game(chat, "under sixteen", 0.6, ("under sixty", 0.3)) == (ASK, "under sixty")


def test_a_secret_is_never_read_back():
    verdicts = [in_game(Chat().says("ready"), "forty two", p)[0] for p in (CLEAR, 0.7)]
    assert verdicts == [ACT, IGNORE]
