"""What sentences mean, typed and spoken alike. The docs' own examples are in test_docs.py."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import spell_out
from voiceguess.language import jsgf
from voiceguess.language.grammar import KINDS, grammar, phrases_in
from voiceguess.language.replies import Meaning, Tone, Verdict
from voiceguess.language.words import words_of

QUESTIONS = {kind: grammar(files) for kind, files in KINDS.items()}
QUESTIONS["again"] = grammar(("yes_no", "again", "games"))
ANSWER = QUESTIONS["answer"]
MEANT = {
    ("answer", "higher"): """
        aim a touch higher | I'm afraid it's bigger | you're gonna need a bigger number
        your guess should be higher | your guess is lower than mine | you're lower | a bit low
        you're under | not nearly high enough | not as low as that | to low | that's low
        it isn't, it's higher | you're close but it's higher | lower, sorry, higher | not enough
        lower, no, higher | not fifty, higher | higher than your guess | mine's larger than that
        you're wrong, go up | h-h-higher than that | that's not my number, it's bigger
    """,
    ("answer", "lower"): """
        come down a little | you overshot | your guess is way higher | that's higher than my number
        you're a bit high | not quite so big | it can't be that high | yes but lower
        that's wrong, it's less | almost, just a bit smaller | try a smaller one | far too many
        wait, lower | lower and not higher | up, oops, down | your higher | definitely lower
    """,
    ("answer", "yes"): """
        bang on | that is the right one | you are absolutely right | yep, that's the number
        well done, you found it | yeah that's what I said | of course | sure thing | true
    """,
    ("answer", "no"): """
        that is definitely not right | I don't think that's it | absolutely not | far from correct
        you have not guessed it | hardly right | almost right | nowhere near | no, that's wrong
        yeah, no | that can't be right | not even close | fifty is wrong | it isn't
    """,
    ("answer", "unclear"): """
        it's not higher | I don't think it's lower | don't go up | higher and lower | up or down
        not too high | that's higher | it's high | high enough | is that right | no, yes
        it's not not higher | no more than forty | don't stop | it's ridiculously higher
        more than fifty but less than forty | my number is a mystery | fifty is higher
    """,
    ("answer", None): """
        we need a bigger table | calm down | pick up your socks | the shelf is too high
        why is it so dark | that doesn't match the curtains | is it even raining
        yeah hihger | I wish that was right | if that's right | stop teasing the cat | hi there
    """,
    ("answer", "dont_know"): "I really couldn't say | maybe higher | no clue | it could be either",
    (
        "answer",
        "remark",
    ): "it's an odd number | it ends in five | it's not prime",
    ("answer", "repeat"): "sorry, I missed that | what number was that | what? | once more, please",
    ("answer", "help"): "what am I supposed to say | how does it work | I'm confused",
    ("answer", "undo"): "oops | can I take it back | I didn't mean that | you misheard me",
    ("answer", "end"): "I've had enough | I don't want to play any more | see you tomorrow",
    ("answer", "restart"): "can we begin again | I can't remember my number | new game please",
    ("answer", "pause"): "just a sec | hold on, let me think | I need a break",
    ("answer", "slower"): "you're talking too fast | could you slow down a bit | slower",
    ("answer", "faster"): "hurry up | talk faster please",
    ("answer", "louder"): "turn it up | can you speak up | you're too quiet",
    ("answer", "softer"): "turn the volume down | not so loud | lower your voice",
    ("ready", "ready"): "I have one in mind | okay go | yes, I've picked one | all set | fire away",
    ("ready", "no"): "I haven't got one yet | no, I'm not ready | not just yet",
    ("again", "no"): "no thank you | not right now | I'd rather not | I don't want another game",
    ("again", "ready"): "yes, one more | let's go again | another round please",
    ("again", "player_guesses"): "now I'll guess | you think of a number",
    ("number", "give_up"): "what was your number | okay, I give up",
    ("number", "unclear"): "not fifty | fifty or sixty | is it even and over ten | is it bigger",
    ("answer", "why"): "why? | why fifty | how did you pick that | what made you say that",
    ("answer", "recap"): "what have you guessed so far | can I have a summary",
    ("again", "match"): "I want a rematch | best out of three | I challenge you",
}


def both_ways(question, line):
    return QUESTIONS[question].read(line), QUESTIONS[question].understand(words_of(line))


@pytest.mark.parametrize(("question", "meaning"), MEANT)
def test_sentences_mean_the_same_typed_or_spoken(question, meaning):
    lines = [
        line.strip() for line in MEANT[question, meaning].strip().replace("\n", "|").split("|")
    ]
    found = {
        line: {r.meaning and r.meaning.value for r in both_ways(question, line)} for line in lines
    }
    assert {line: meant for line, meant in found.items() if meant != {meaning}} == {}


@pytest.mark.parametrize(
    ("question", "line", "meaning", "numbers"),
    [
        ("answer", "it's under forty", "clue", (None, 40)),
        ("answer", "not more than 40", "clue", (None, 41)),
        ("answer", "30 or more", "clue", (29, None)),
        ("answer", "somewhere between 40 and 30", "clue", (29, 41)),
        ("answer", "bigger than ten but less than twenty", "clue", (10, 20)),
        ("answer", "seventy is too high", "clue", (None, 70)),
        ("answer", "yes, it's 75", "yes", (75,)),
        ("answer", "no, it's 42", "number", (42,)),
        ("ready", "let's do one to a hundred", "range", (1, 100)),
        ("ready", "can we go up to fifty", "range", (50,)),
        ("number", "my guess is 44", "number", (44,)),
        ("number", "one, one, two", "number", (112,)),
        ("ready", "between 5, and 50", "range", (5, 50)),
        ("number", "fifty, no wait, sixty", "number", (60,)),
        ("number", "fifty, sorry, fifteen", "number", (15,)),
        ("number", "hmm, what about a thousand", "number", (1000,)),
        ("number", "maybe it's one", "number", (1,)),
    ],
)
def test_numbers_in_sentences(question, line, meaning, numbers):
    assert {reply.sense for reply in both_ways(question, line)} == {(Meaning(meaning), numbers)}


@pytest.mark.parametrize(
    ("line", "tone"),
    [
        ("miles higher", Tone.MUCH),
        ("that's way too big", Tone.MUCH),
        ("quite a bit lower", Tone.MUCH),
        ("you're a little high", Tone.LITTLE),
        ("go down a bit", Tone.LITTLE),
        ("way higher, no wait, lower", Tone.PLAIN),
        ("sorry, I meant lower", Tone.AMENDS),
        ("undo, it's lower", Tone.AMENDS),
        ("sorry, it's lower", Tone.PLAIN),
        ("so close", Tone.CLOSE),
        ("hang on", Tone.BRIEF),
        ("pause", Tone.PLAIN),
    ],
)
def test_tone(line, tone):
    assert ANSWER.read(line).tone is tone


@pytest.mark.parametrize("line", ["and two", "help yourself to a", "it's forty ten", "it's cold"])
def test_what_a_recogniser_makes_of_other_talk_is_refused(line):
    assert ANSWER.understand(words_of(line)).meaning is None


def test_only_a_typed_line_is_forgiven_an_unknown_word():
    assert [reply.meaning for reply in both_ways("answer", "bye, chum")] == [Meaning.END, None]


def test_a_players_own_phrase_takes_over_a_newer_one_and_works_in_a_sentence():
    own = grammar(KINDS["answer"], ((Meaning.HIGHER, ("warmer",)), (Meaning.END, ("wait",))))
    assert own.read("no, much warmer").sense == (Meaning.HIGHER, ())
    assert own.read("not warmer").verdict is Verdict.NOTHING
    assert own.read("wait").meaning is Meaning.END


@settings(max_examples=1500)
@given(st.sampled_from(sorted(QUESTIONS)), st.randoms(use_true_random=True))
def test_any_sentence_of_the_grammars_is_read_with_its_own_meaning(question, rng):
    phrases = QUESTIONS[question]
    meaning = rng.choice(sorted(phrases.on_offer, key=str))
    pattern = rng.choice([phrase for phrase, means in phrases.phrases.items() if means is meaning])
    words = spell_out(pattern, rng)
    assert phrases.understand(words).meaning is meaning, " ".join(words)


YESES = [
    p for file in ("answer", "yes_no", "wordings") for p, m in phrases_in(file) if m is Meaning.YES
]


@settings(max_examples=1500)
@given(st.sampled_from(YESES), st.randoms(use_true_random=True))
def test_negating_a_yes_never_gives_a_yes(pattern, rng):
    words, negation = spell_out(pattern, rng), spell_out(("<negation>",), rng)
    at = rng.randint(0, len(words))
    negated = words[:at] + negation + words[at:]
    for phrases in QUESTIONS.values():
        for reply in (phrases.understand(negated), phrases.read(" ".join(negated))):
            assert reply.meaning not in (Meaning.YES, Meaning.READY), " ".join(negated)


@settings(max_examples=500)
@given(st.sampled_from(["<upward>", "<downward>"]), st.randoms(use_true_random=True))
def test_a_denied_direction_is_never_that_direction(direction, rng):
    pattern = (
        "<my_number_is>",
        "<negation>",
        *rng.choice([(), ("<much>",), ("going",)]),
        direction,
    )
    words = spell_out(pattern, rng)
    assert ANSWER.understand(words).verdict is Verdict.NOTHING, " ".join(words)


def test_no_two_rules_that_can_be_referred_to_share_a_name():
    rules = [r for f in jsgf.FOLDER.glob("*.gram") for r in jsgf.rules(f.stem) if not r.public]
    assert all(jsgf.referred_to(f"<{rule.name}>") is rule for rule in rules)
