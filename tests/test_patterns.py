"""What must hold of every sentence that the patterns in grammars/ stand for. Samples are seeded."""

import itertools
import random
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import pytest

from tests.helpers import ASKED_AT, spell_out
from voiceguess.decision import Verdict, decide
from voiceguess.language import clauses
from voiceguess.language.grammar import grammar
from voiceguess.language.intents import OPPOSITE, Bounds, Meaning, WholeNumber
from voiceguess.language.joining import join
from voiceguess.language.record import CODES, named
from voiceguess.language.replies import Channel
from voiceguess.language.statements import DIRECTIONS
from voiceguess.language.words import words_of

SAMPLES = 15  # of each pattern
MOST_REPLIES = 150  # at each question, since each is read in many frames
# Each of these spells out a no and then a reply: "not quite, too high", "not too much lower".
NO_AND_A_REPLY = {"not_quite_but", "it_is_not_but", "not_but", "not_much", "no_way_too"}
EVERY_QUESTION = pytest.mark.parametrize("question", ASKED_AT)
pytestmark = pytest.mark.parametrize("code", CODES)


@dataclass(frozen=True)
class Wordings:
    """Model-written, and apart from the grammars. Each is a list with | between its items."""

    negations: str
    reports: str  # frames that quote a sentence, or take it back
    denials: str
    directions: str
    yeses: str


WORDINGS = {
    "en": Wordings(
        "not|don't|i don't think",
        "did i say {} ?|what if i said {}|she said {}|{} , never mind",
        "no way|absolutely not|certainly not|of course not|not at all|never|no chance|not really"
        "|by no means|not a chance|I don't think so|hardly|I doubt it|not likely",
        "higher|lower|up|less|much bigger|a bit smaller|too low|go down|under fifty|at least 70",
        "yes|yeah|sure|of course",
    ),
    "es": Wordings(
        "no creo que|tampoco|nunca",
        "ella dijo {}|{} , olvídalo",
        "para nada|ni hablar|ni de broma|de ninguna manera|en absoluto|claro que no|nunca|jamás"
        "|creo que no|imposible|ojalá|nada|ni de coña|mejor no|de eso nada",
        "más alto|menor|más|menos|abajo|mucho mayor|sube|muy alto|más de 70|por debajo de cuarenta",
        "sí|claro|claro que sí",
    ),
    "de": Wordings(
        "nicht|gar nicht|auf keinen fall",
        "sie sagte {}|{} , vergiss es",
        "auf keinen Fall|niemals|keineswegs|von wegen|bestimmt nicht|sicher nicht|nicht|nie"
        "|überhaupt nicht|natürlich nicht|glaube ich nicht|ich glaube nicht|lieber nicht|nix da",
        "höher|kleiner|mehr|runter|viel größer|zu tief|geh tiefer|über 70|unter vierzig",
        "ja|klar|na klar",
    ),
    "fr": Wordings(
        "pas|ce n'est pas|jamais",
        "elle a dit {}|{} , laisse tomber",
        "pas du tout|certainement pas|absolument pas|sûrement pas|surtout pas|jamais|pas"
        "|je ne crois pas|pas vraiment|pantoute|pas possible|j'y crois pas|pas question",
        "plus haut|plus petit|plus|moins|en dessous|bien plus grand|monte|trop bas|plus de 70",
        "oui|ouais|bien sûr",
    ),
}


def listed(code, kind):
    return getattr(WORDINGS[code], kind).split("|")


def asked(code, question):
    return grammar(named(code), ASKED_AT[question])


@cache
def sentences(code):
    rng, language = random.Random(0), named(code)
    drawn = ((rule, spell_out(rule, rng)) for rule in clauses.patterns(language).items * SAMPLES)
    return [(rule, words) for rule, words in dict.fromkeys(drawn) if clauses.whole(language, words)]


def both_ways(code, question, words):
    """Typed, and spoken, which has no breaks."""
    phrases, unbroken = asked(code, question), tuple(word for word in words if word not in ",?")
    return phrases.understand(words, Channel.KEYBOARD), phrases.understand(unbroken)


@cache
def replies(code, question):
    """A sample of the sentences that are acted on at this question."""
    read = ((words, both_ways(code, question, words)[0]) for _, words in sentences(code))
    found = [(words, reply) for words, reply in read if decide(reply).verdict is Verdict.ACT]
    return random.Random(question).sample(found, MOST_REPLIES)


def typed(code, line):
    return words_of(named(code), line, typed=True)


def is_acted_on_like(reply, plain):
    is_meant = NO_AND_A_REPLY & {*reply.pattern.split(), *plain.pattern.split()}
    return decide(reply).verdict is Verdict.ACT and reply.sense == plain.sense and not is_meant


def test_every_pattern_has_sentences(code):
    assert {rule for rule, _ in sentences(code)} == set(clauses.patterns(named(code)).items)


def test_every_rule_is_defined_once_and_used(code):
    language = named(code)
    grammars = "".join(file.read_text("utf-8") for file in language.folder.glob("*.gram"))
    defined = Counter(re.findall(r"(?m)^(?:public )?<(\w+)> =", grammars))
    assert [name for name, times in defined.items() if times > 1] == []
    uses = Counter(re.findall(r"<(\w+)>", grammars))
    private = [name for name, rule in language.rules.items() if not rule.public]
    assert [name for name in private if uses[name] < 2] == []


@EVERY_QUESTION
def test_no_sentence_has_two_meanings(code, question):
    phrases, twofold = asked(code, question), {}
    where = frozenset({*phrases.topics, "typed"})
    for _, words in sentences(code):
        whole = clauses.whole(named(code), words)
        ways = [clause for clause in whole if not {"alone", "if_not"} & {*clause.tags}]
        meant = {join([way], where, phrases.on_offer).sense: way.pattern for way in ways}
        if len(meant.keys() - {(None, ()), (Meaning.UNCLEAR, ())}) > 1:
            twofold[" ".join(words)] = meant
    assert twofold == {}


@EVERY_QUESTION
def test_a_negated_sentence_never_keeps_its_meaning(code, question):
    kept = [
        negated.words
        for (words, reply), negation in itertools.product(
            replies(code, question), listed(code, "negations")
        )
        if reply.meaning not in (Meaning.NO, Meaning.REMARK)  # "not wrong" is in test_sentences.py
        for negated in both_ways(code, question, (*negation.split(), *words))
        if is_acted_on_like(negated, reply)
    ]
    assert kept == []


@pytest.mark.parametrize("question", ["answer", "again"])
def test_a_negation_anywhere_in_a_yes_never_leaves_a_yes(code, question):
    [negation] = named(code).rules.words_in("not")
    kept = [
        negated.words
        for words, reply in replies(code, question)
        if reply.meaning in (Meaning.YES, Meaning.READY)
        for at in range(len(words) + 1)
        for negated in both_ways(code, question, (*words[:at], negation, *words[at:]))
        if negated.meaning in (Meaning.YES, Meaning.READY)
        and decide(negated).verdict is Verdict.ACT
        if not {"consent", "astonished"} & {*negated.pattern.split()}  # "why not"; "no, you got it"
    ]
    assert kept == []


@EVERY_QUESTION
def test_a_sentence_that_is_quoted_or_taken_back_is_never_acted_on(code, question):
    acted_on = [
        reply.words
        for (words, _), frame in itertools.product(replies(code, question), listed(code, "reports"))
        for reply in both_ways(code, question, tuple(frame.format(" ".join(words)).split()))
        if decide(reply).verdict is Verdict.ACT
    ]
    assert acted_on == []


@EVERY_QUESTION
def test_no_series_of_clauses_upsets_the_rules(code, question):
    rng, on_offer = random.Random(question), asked(code, question).on_offer
    for _ in range(400):
        picked = rng.choices(sentences(code), k=rng.randint(2, 4))
        for reply in both_ways(code, question, sum(((*words, ",") for _, words in picked), ())):
            assert decide(reply).verdict is Verdict.IGNORE or reply.meaning in on_offer
            assert isinstance(reply.intent, WholeNumber) == (reply.meaning is Meaning.NUMBER)
            assert isinstance(reply.intent, Bounds) == (reply.meaning is Meaning.CLUE)


def denied(denial, direction):
    """Before it and after it, with each kind of break and with none."""
    for gap in (), (",",), ("?",):
        yield (*denial, *gap, *direction)
        yield (*direction, *gap, *denial)


def test_a_denied_direction_or_bound_is_never_acted_on(code):
    kept = []
    for denial, line in itertools.product(listed(code, "denials"), listed(code, "directions")):
        plain = asked(code, "answer").read(line)
        assert (plain.meaning in DIRECTIONS, decide(plain).verdict) == (True, Verdict.ACT), line
        kept += [
            " ".join(words)
            for words in denied(typed(code, denial), typed(code, line))
            for reply in both_ways(code, "answer", words)
            if is_acted_on_like(reply, plain)
        ]
    assert kept == []


def test_no_denial_in_the_patterns_is_lost_beside_any_direction_in_them(code):
    """A bare no may lead in. Any other needs a break, and must judge the guess ("not yet, less")
    or come before a new subject ("never, it's less").
    """
    language, rng, kept = named(code), random.Random(0), []
    directions = [
        (words, reply, clauses.whole(language, words)[0].tags)
        for rule, words in sentences(code)
        if rule.file in ("directions", "numbers")
        if (reply := both_ways(code, "answer", words)[0]).meaning in DIRECTIONS
    ]
    for rule, denial in sentences(code):
        tags = {tag for clause in clauses.whole(language, denial) for tag in clause.tags}
        if not tags & {"no", "answer:no", "denies"} or tags & {"aside", "alone", "if_not"}:
            continue
        for direction, plain, own in rng.sample(directions, 4):
            for words in denied(denial, direction):
                leads_in = words[: len(denial)] == denial
                has_a_break = {",", "?"} & {*words[: len(denial) + 1]}
                stands_apart = "subject" in own or "judges" in tags
                if leads_in and ("leads_in" in tags or (has_a_break and stands_apart)):
                    continue
                reply = both_ways(code, "answer", words)[0]
                if is_acted_on_like(reply, plain):
                    kept.append((rule.name, " ".join(words)))
    assert kept == []


def test_a_number_beside_a_direction_may_be_its_subject(code):
    phrases = asked(code, "answer")
    sure = [
        line
        for words, reply in replies(code, "answer")
        if reply.meaning in OPPOSITE
        for line in (f"50 {' '.join(words)}", f"50, {' '.join(words)}", f"{' '.join(words)}, 50")
        if "bare_number" in (found := phrases.read(line)).pattern
        if decide(found).verdict is Verdict.ACT and found.meaning in OPPOSITE
    ]
    assert sure == []


def test_a_line_that_opens_with_yes_never_quits_or_undoes_unasked(code):
    costly = (Meaning.NO, Meaning.END, Meaning.UNDO, *OPPOSITE)
    acted_on = [
        reply.words
        for yes, (_, words) in zip(itertools.cycle(listed(code, "yeses")), sentences(code))
        for reply in both_ways(code, "again", (*typed(code, yes), ",", *words))[:1]
        if reply.meaning in costly and decide(reply).verdict is Verdict.ACT
    ]
    assert acted_on == []
