"""What must hold of every sentence that the patterns in grammars/ stand for. Samples are seeded."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from tests.helpers import spell_out
from tests.test_sentences import QUESTIONS
from voiceguess.language import clauses
from voiceguess.language.joining import join
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Channel, Meaning, Verdict

SAMPLES = 15  # of each pattern
MOST_REPLIES = 150  # at each question, since each is read in many frames
EVERY_QUESTION = pytest.mark.parametrize("question", QUESTIONS)


@cache
def sentences():
    rng = random.Random(0)
    drawn = ((rule, spell_out(rule, rng)) for rule in clauses.patterns(ENGLISH).items * SAMPLES)
    return [
        (rule.name, words) for rule, words in dict.fromkeys(drawn) if clauses.whole(ENGLISH, words)
    ]


def typed(question, words):
    return QUESTIONS[question].understand(words, Channel.KEYBOARD)


def spoken(question, words):
    return QUESTIONS[question].understand(tuple(w for w in words if w not in ",?"))


@cache
def replies(question):
    """A sample of the sentences that are acted on at this question."""
    read = ((words, typed(question, words)) for _, words in sentences())
    found = [(words, reply) for words, reply in read if reply.verdict is Verdict.SURE]
    return random.Random(question).sample(found, MOST_REPLIES)


def test_every_pattern_has_sentences_and_every_rule_is_used():
    assert {name for name, _ in sentences()} == {
        rule.name for rule in clauses.patterns(ENGLISH).items
    }
    grammars = "".join(file.read_text("utf-8") for file in ENGLISH.folder.glob("*.gram"))
    assert Counter(re.findall(r"(?m)^(?:public )?<(\w+)> =", grammars)).most_common(1)[0][1] == 1
    uses = Counter(re.findall(r"<(\w+)>", grammars))
    assert [
        name for name, rule in ENGLISH.rules.items() if not rule.public and uses[name] < 2
    ] == []


@EVERY_QUESTION
def test_no_sentence_has_two_meanings(question):
    phrases, twofold = QUESTIONS[question], {}
    where = frozenset({*phrases.topics, "typed"})
    for _, words in sentences():
        ways = [c for c in clauses.whole(ENGLISH, words) if not {"alone", "if_not"} & {*c.tags}]
        meant = {join([way], where, phrases.on_offer).sense: way.pattern for way in ways}
        if len(meant.keys() - {(None, ()), (Meaning.UNCLEAR, ())}) > 1:
            twofold[" ".join(words)] = meant
    assert twofold == {}


@EVERY_QUESTION
@pytest.mark.parametrize("negation", ["not", "don't", "i don't think"])
def test_a_negated_sentence_never_keeps_its_meaning(question, negation):
    kept = [
        " ".join(words)
        for words, reply in replies(question)
        if reply.meaning not in (Meaning.NO, Meaning.REMARK)  # "not wrong" is in test_sentences.py
        for negated in both_ways(question, (*negation.split(), *words))
        if negated.sense == reply.sense and negated.verdict is Verdict.SURE
        if not (negation == "not" and words[0] == "quite")  # "not quite, too high" is a reply
        if negated.pattern != "not not_much"  # and "not too much lower" is a little lower
    ]
    assert kept == []


@pytest.mark.parametrize("question", ["answer", "again"])
def test_a_negation_anywhere_in_a_yes_never_leaves_a_yes(question):
    kept = [
        negated.words
        for words, reply in replies(question)
        if reply.meaning in (Meaning.YES, Meaning.READY)
        for at in range(len(words) + 1)
        for negated in both_ways(question, (*words[:at], "not", *words[at:]))
        if negated.meaning in (Meaning.YES, Meaning.READY) and negated.verdict is Verdict.SURE
    ]
    assert [words for words in kept if not re.search(r"\b(why|y) not", words)] == []


@EVERY_QUESTION
@pytest.mark.parametrize(
    "frame", ["did i say {} ?", "what if i said {}", "she said {}", "{} , never mind"]
)
def test_a_sentence_that_is_quoted_or_taken_back_is_never_acted_on(question, frame):
    acted_on = [
        reply.words
        for words, _ in replies(question)
        for reply in both_ways(question, tuple(frame.format(" ".join(words)).split()))
        if reply.verdict is Verdict.SURE
    ]
    assert acted_on == []


@EVERY_QUESTION
def test_no_series_of_clauses_upsets_the_rules(question):
    rng = random.Random(question)
    for _ in range(400):
        picked = rng.choices(sentences(), k=rng.randint(2, 4))
        for reply in both_ways(question, sum(((*words, ",") for _, words in picked), ())):
            assert reply.verdict is Verdict.NOTHING or reply.meaning in QUESTIONS[question].on_offer
            assert len(reply.numbers) == 1 or reply.meaning is not Meaning.NUMBER
            assert bool(reply.bounds) == (reply.meaning is Meaning.CLUE)


def both_ways(question, words):
    return typed(question, words), spoken(question, words)
