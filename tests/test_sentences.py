"""What sentences mean, typed and spoken alike. The docs' own examples are in test_docs.py."""

import pytest

from tests.helpers import ASKED_AT, meaning_named
from voiceguess.decision import Verdict, decide
from voiceguess.engine.game import Degree
from voiceguess.engine.queries import EVEN, ODD, Leaves, Not, Prime, Within
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Direction, Meaning, No, Pause
from voiceguess.language.record import ENGLISH
from voiceguess.language.words import words_of

QUESTIONS = {kind: grammar(ENGLISH, topics) for kind, topics in ASKED_AT.items()}
ANSWER = QUESTIONS["answer"]
MEANT = {
    ("answer", "higher"): """
        aim a touch higher | I'm afraid it's bigger | you're gonna need a bigger number
        your guess should be higher | your guess is lower than mine | you're lower | a bit low
        you're under | not nearly high enough | not as low as that | to low | that's low
        it isn't, it's higher | you're close but it's higher | lower, sorry, higher | not enough
        lower, no, higher | not fifty, higher | higher than your guess | mine's larger than that
        could you go higher? | bump it up | nowhere near that small | don't go so low
        you're wrong, go up | h-h-higher than that | that's not my number, it's bigger
    """,
    ("answer", "lower"): """
        come down a little | you overshot | your guess is way higher | that's higher than my number
        you're a bit high | not quite so big | it can't be that high | yes but lower
        that's wrong, it's less | almost, just a bit smaller | try a smaller one | far too many
        nowhere near that big | I don't think it's that high | drop it a bit more
        you've gone right past it | go to down | not quite, lower | fifty? no, go down
        at least ten lower | go down at least 10 | too high by ten
        wait, lower | lower and not higher | up, oops, down | your higher | definitely lower
    """,
    ("answer", "yes"): """
        bang on | that is the right one | you are absolutely right | yep, that's the number
        no, wait, yes
        well done, you found it | yeah that's what I said | of course | sure thing | true
    """,
    ("answer", "no"): """
        that is definitely not right | I don't think that's it | absolutely not | far from correct
        you have not guessed it | hardly right | almost right | nowhere near | no, that's wrong
        yeah, no | that can't be right | not even close | fifty is wrong | it isn't
    """,
    ("answer", "unclear"): """
        under 40, I mean 30
        it's not higher | I don't think it's lower | don't go up | higher and lower | up or down
        not too high | that's higher | it's high | high enough | is that right | no, yes
        it's no higher | it's not not higher | don't stop
        more than fifty but less than forty | my number is a mystery | fifty is higher
    """,
    ("answer", None): """
        we need a bigger table | calm down | pick up your socks | the shelf is too high
        why is it so dark | that doesn't match the curtains | is it even raining
        I wish that was right | if that's right | stop teasing the cat
        let's do one to twenty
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
    ("again", "undo"): """
        that wasn't my number | no, you got it wrong | that's not right | I didn't say yes
        no, it was 42 | you didn't get it | wrong | that's not it | not quite | I meant no
        we're not done
    """,
    ("again", "pause"): "not yet | I'm not ready",
    ("again", "unclear"): "no, keep going | yes, bigger numbers",
    ("again", "ready"): "yes, one more | let's go again | another round please",
    (
        "again",
        "player_guesses",
    ): "yes, but this time I guess | now I'll guess | you think of a number",
    ("number", "give_up"): "what was your number | okay, I give up",
    ("number", "unclear"): "not fifty | fifty or sixty | is it even and over ten | is it bigger",
    ("answer", "why"): "why? | why fifty | how did you pick that | what made you say that",
    ("answer", "recap"): "what have you guessed so far | can I have a summary",
    ("again", "match"): "I want a rematch | best out of three | I challenge you",
}


def both_ways(question, line):
    return QUESTIONS[question].read(line), QUESTIONS[question].understand(words_of(ENGLISH, line))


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
        ("answer", "30 and up", "clue", (29, None)),
        ("answer", "up to 30", "clue", (None, 31)),
        ("answer", "greater than or equal to 30", "clue", (29, None)),
        ("answer", "it's no more than 30", "clue", (None, 31)),
        ("answer", "it's not at least 30", "clue", (None, 30)),
        ("answer", "it's not even 30", "clue", (None, 30)),
        ("answer", "in the twenties", "clue", (19, 30)),
        ("answer", "sixty's too high", "clue", (None, 60)),
        ("answer", "between seven and eight thousand", "clue", (6999, 8001)),
        ("ready", "between seven and eight thousand", "range", (7000, 8000)),
        ("ready", "between 7 and 8000", "range", (7, 8000)),
        ("ready", "from one to five hundred", "range", (1, 500)),
        ("number", "double seven", "number", (77,)),
        ("number", "one double oh", "number", (100,)),
        ("number", "forty, scratch that, sixty", "number", (60,)),
        ("number", "sixty, not fifty", "number", (60,)),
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
    assert {reply.sense for reply in both_ways(question, line)} == {
        (meaning_named(meaning), numbers)
    }


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("miles higher", Direction(Meaning.HIGHER, Degree.MUCH)),
        ("that's way too big", Direction(Meaning.LOWER, Degree.MUCH)),
        ("quite a bit lower", Direction(Meaning.LOWER, Degree.MUCH)),
        ("you're a little high", Direction(Meaning.LOWER, Degree.LITTLE)),
        ("go down a bit", Direction(Meaning.LOWER, Degree.LITTLE)),
        ("way higher, no wait, lower", Direction(Meaning.LOWER)),
        ("sorry, I meant lower", Direction(Meaning.LOWER, amends=True)),
        ("undo, it's lower", Direction(Meaning.LOWER, amends=True)),
        ("sorry, it's lower", Direction(Meaning.LOWER)),
        ("that's wrong, it's lower", Direction(Meaning.LOWER)),
        ("higher, scratch that, lower", Direction(Meaning.LOWER)),
        ("scratch that, lower", Direction(Meaning.LOWER, amends=True)),
        ("lower, by a lot", Direction(Meaning.LOWER, Degree.MUCH)),
        ("not that much higher", Direction(Meaning.HIGHER, Degree.LITTLE)),
        ("so close", No(is_close=True)),
        ("hang on", Pause(is_brief=True)),
        ("pause", Pause()),
    ],
)
def test_tone(line, intent):
    assert ANSWER.read(line).intent == intent


@pytest.mark.parametrize(
    "line", ["and two", "help yourself to a", "it's forty ten", "it's cold", "off", "all right"]
)
def test_what_a_recogniser_makes_of_other_talk_is_refused(line):
    assert ANSWER.understand(words_of(ENGLISH, line)).meaning is None


@pytest.mark.parametrize("question", ["answer", "number"])
@pytest.mark.parametrize(
    "kind",
    [
        "wait up | let me think some more | good one | listen up | cool down | man up | no one",
        "get up | drop it | put that down | more honey | high five | give me five | I feel down",
        "did I say lower? | higher than what? | are you sure? | would you say higher?",
        "she said higher | if it's lower | suppose it's forty | it was nearly ten",
        "higher, ignore that | forty, never mind | yes, scratch that | higher, no wait, forget it",
        "lower, hang on | sixty, no, wait, let me think | yes? | higher, no, that's it",
    ],
    ids=["idioms", "phrasal verbs", "questions", "reports", "taken back", "in doubt"],
)
def test_what_only_holds_an_answer_is_not_acted_on(question, kind):
    harmless = (Meaning.PAUSE, Meaning.NO)
    replies = [QUESTIONS[question].read(line) for line in kind.split("|")]
    assert [
        r.words for r in replies if decide(r).verdict is Verdict.ACT and r.meaning not in harmless
    ] == []


def test_giving_up_is_no_direction():
    assert [QUESTIONS[q].read("I give up").meaning for q in ("answer", "number")] == [
        None,
        Meaning.GIVE_UP,
    ]


@pytest.mark.parametrize(
    ("line", "query"),
    [
        ("is it no more than 50", Within(None, 51)),
        ("is it not under 50", Within(49, None)),
        ("is it greater than or equal to 30", Within(29, None)),
        ("is it 30 or less", Within(None, 31)),
        ("is it over ten and under twenty", Within(10, 20)),
        ("is it not even", ODD),
        ("isn't it even", EVEN),
        ("is it not prime", Not(Prime())),
        ("is it not between 5 and 9", Not(Within(4, 10))),
        ("does it not end in 7", Not(Leaves(10, 7))),
        ("does it have a 7 in it", None),
    ],
)
def test_a_question_is_asked_as_it_was_meant(line, query):
    assert {(r.meaning, r.intent.query) for r in both_ways("number", line)} == {
        (Meaning.QUESTION, query)
    }


@pytest.mark.parametrize(
    ("question", "meaning", "lines"),
    [
        (
            "answer",
            "higher",
            "hihger | hgiher | to lwo | biger pls | gohigher | yeah hihger | hghr",
        ),
        ("answer", "higher", "it's ridiculously higher | higher, Marjorie"),
        ("answer", "lower", "lwoer | too hihg | smaler | les"),
        ("answer", "yes", "yse | corect | thats ti | you got it? | go ahead"),
        ("answer", "end", "bye, chum | qiut"),
        ("answer", "clue", "no more than forty | undre 40"),
        ("number", "number", "fiftene | 4o | sevnety"),
    ],
)
def test_a_line_that_needs_mending_is_asked_about(question, meaning, lines):
    replies = [QUESTIONS[question].read(line) for line in lines.split("|")]
    assert {(r.meaning, decide(r).verdict) for r in replies} == {
        (meaning_named(meaning), Verdict.ASK)
    }


@pytest.mark.parametrize(
    ("meaning", "lines"),
    [
        ("higher", "↑ | ⬆️ | 👆🏽 | hiiiigher | ur 2 low | ++ | higher pls 🙂"),
        ("lower", "↓↓ | 👇 | loweeeer | way 2 high | 👎 lower"),
        ("yes", "👍 | ✅ | yesssss | u got it"),
        ("no", "👎 | ❌ | noooo"),
    ],
)
def test_signs_and_chat_spellings_are_acted_on(meaning, lines):
    replies = [ANSWER.read(line) for line in lines.split("|")]
    assert {(r.meaning, decide(r).verdict) for r in replies} == {
        (meaning_named(meaning), Verdict.ACT)
    }


@pytest.mark.parametrize(
    "line", ["hello Grandma", "calm down", "👍👎↑↓", "not hihger", "banana split"]
)
def test_mending_makes_nothing_of_other_talk(line):
    assert decide(ANSWER.read(line)).verdict is Verdict.IGNORE


def test_a_slip_that_is_as_near_to_two_meanings_is_not_guessed_at():
    number = QUESTIONS["number"]
    assert number.read("ninet").meaning is Meaning.UNCLEAR  # nine or ninety
    assert number.read("ninetty").sense == (Meaning.NUMBER, (90,))


@pytest.mark.parametrize(
    ("line", "sense", "verdict"),
    [
        ("yes <3", (Meaning.YES, ()), Verdict.ACT),
        ("Higher! <3 🙂", (Meaning.HIGHER, ()), Verdict.ACT),
        ("thanks <3", (Meaning.CHAT, ()), Verdict.ACT),
        ("well <3", (Meaning.CLUE, (None, 3)), Verdict.ASK),
        ("it's >0 and <3", (Meaning.CLUE, (0, 3)), Verdict.ASK),
        ("<3", (Meaning.CLUE, (None, 3)), Verdict.ACT),
        ("no, <30", (Meaning.CLUE, (None, 30)), Verdict.ACT),
        ("no, < 3", (Meaning.CLUE, (None, 3)), Verdict.ACT),
    ],
)
def test_a_heart_is_not_taken_for_a_bound(line, sense, verdict):
    reply = ANSWER.read(line)
    assert (reply.sense, decide(reply).verdict) == (sense, verdict)


def test_speech_is_never_mended():
    said = ("bye chum", "hihger", "it's ridiculously higher", "no more than forty")
    assert {decide(ANSWER.understand(words_of(ENGLISH, line))).verdict for line in said} == {
        Verdict.IGNORE
    }


def test_a_reply_names_the_patterns_that_matched():
    assert ANSWER.read("no, that's way too high").pattern == "no + too_far"
    assert ANSWER.read("not high enough").pattern == "not enough"


def test_a_players_own_phrase_takes_over_a_newer_one_and_works_in_a_sentence():
    own = grammar(
        ENGLISH, KINDS["answer"], ((Meaning.HIGHER, ("warmer",)), (Meaning.END, ("wait",)))
    )
    assert own.read("no, much warmer").sense == (Meaning.HIGHER, ())
    assert decide(own.read("not warmer")).verdict is Verdict.IGNORE
    assert own.read("wait").meaning is Meaning.END


@pytest.mark.parametrize(
    ("question", "said", "waits"),
    [
        *[("answer", said, True) for said in ("afraid not", "no wait", "hang on", "go", "more")],
        *[("answer", said, False) for said in ("higher", "yes", "too low", "repeat")],
        *[("again", "yes", True), ("again", "no thanks", False), ("number", "forty", True)],
    ],
)
def test_the_turn_stays_open_only_if_more_words_may_change_the_reply(question, said, waits):
    phrases = QUESTIONS[question]
    assert phrases.could_go_on(phrases.understand(words_of(ENGLISH, said))) is waits
