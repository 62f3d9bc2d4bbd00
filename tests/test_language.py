import contextlib
import random
from fractions import Fraction
from functools import partial, reduce

import pocketsphinx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import spell_out
from voiceguess.decision import Verdict, decide
from voiceguess.language import notation, numerals
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Meaning, WholeNumber
from voiceguess.language.record import ENGLISH
from voiceguess.recognition.sphinx.decoder import _for_any_path
from voiceguess.recognition.sphinx.word_graph import compiled

_for_any_path()  # in a game, the decoder has done so before pocketsphinx opens a grammar

ANSWER, NUMBER, READY = (grammar(ENGLISH, KINDS[kind]) for kind in ("answer", "number", "ready"))
PROMISED = {
    "higher": "higher|up|bigger|too low|go higher|no higher|h|g|greater|"
    "um higher|h-h-higher|higher higher",
    "lower": "lower|down|smaller|too high|it's lower|no, lower|l|less|"
    "lower please|too high too high",
    "yes": "yes|correct|right|that's it|thats it|That\N{RIGHT SINGLE QUOTATION MARK}s it!|"
    "you got it|y|c|e|equal",
    "no": "no|n",
    "end": "end|quit|stop|q",
    "undo": "undo|go back|that's wrong",
    "repeat": "repeat|say that again",
    "help": "help|?",
    "status": "status",
    "pause": "pause",
}
NEVER_CHANGED = (
    "5²|5½|10⁻³|①②|5%|±5|√9|2*3|5+|5-|guess - 5|guess-5|>5|≤ 5|10 - 5|one - ten|1k thousand|"
    "two two hundred|one hundred two two|two point five|half|two point five five five hundred"
)


@pytest.mark.parametrize("meaning", PROMISED)
def test_the_promised_phrases_are_understood_however_typed(meaning):
    for phrase in PROMISED[meaning].split("|"):
        for typed in (
            phrase,
            f"  {phrase.upper()} \r",
            "\ufeff" + phrase.replace("?", "help") + "...",
        ):
            assert ANSWER.read(typed).meaning is Meaning(meaning), typed


def test_signs_are_directions_alone_and_bounds_before_a_number():
    assert [ANSWER.read(sign).meaning.value for sign in "+>-<"] == ["higher"] * 2 + ["lower"] * 2
    assert [ANSWER.read(line).sense.values for line in ("<40", ">= -3")] == [(None, 40), (-4, None)]
    assert ANSWER.read("no - higher").meaning is ANSWER.read("+ higher!").meaning is Meaning.HIGHER


@pytest.mark.parametrize("line", ["", "hollow", "not higher", "higher lower", "yes no", "\0"])
def test_anything_else_means_nothing(line):
    assert decide(ANSWER.read(line)).verdict is Verdict.IGNORE


@pytest.mark.parametrize(
    ("line", "number"),
    [
        *[
            (line, 512)
            for line in (
                "512",
                "five hundred and twelve",
                "five twelve",
                "five one two",
                "is it 512?",
            )
        ],
        *[
            (line, 1000)
            for line in (
                "1,000",
                "1 000",
                "1\u202f000",
                "1_000",
                "a thousand",
                "1e3",
                "ten hundred",
            )
        ],
        *[(line, -5) for line in ("-5", "minus five", "\N{MINUS SIGN}5", "negative 5")],
        ("forty-two", 42),
        ("five oh two", 502),
        ("ten twenty four", 1024),
        ("2.5 million", 2_500_000),
        ("zero", 0),
        *[
            (line, -5)
            for line in ("\N{EN DASH}5", "- 5", "\N{EM DASH}5", "-five", "-\u200e5", "is it -5")
        ],
        *[
            (line, 5)
            for line in (
                "+5",
                "(5)",
                "\N{FULLWIDTH DIGIT FIVE}",
                "hmm - five",
                "= 5",
                "5 - I think",
            )
        ],
        *[(line, 2500) for line in ("2.5k", "two point five thousand", "two and a half thousand")],
        *[(line, 1000) for line in ("1k", "1 K")],
        ("1M", 10**6),
        ("half a thousand", 500),
        ("twenty two hundred", 2200),
        ("two thousand five twelve", 2512),
        *[(line, None) for line in NEVER_CHANGED.split("|")],
        *[
            (line, None)
            for line in (
                "4.5",
                ".5",
                "1,5",
                "1.000",
                "5 50",
                "1/2",
                "1e-3",
                "12abc",
                "five thousand million thousand thousand five million",
                "\N{SUPERSCRIPT TWO}x",
            )
        ],
    ],
)
def test_numbers_as_people_give_them(line, number):
    intent = NUMBER.read(line).intent
    assert (intent.number if isinstance(intent, WholeNumber) else None) == number


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("up to a hundred", (100,)),
        ("between five and fifty", (5, 50)),
        ("between a hundred and five and two hundred", (105, 200)),
        ("between a hundred and two hundred", (100, 200)),
        ("from -10 to 10", (-10, 10)),
        ("1-100", (1, 100)),
        ("1 - 100", (1, 100)),
        ("one - ten", (1, 10)),
        ("-10 - -5", (-10, -5)),
        ("between \N{EN DASH}10 and \N{EN DASH}5", (-10, -5)),
        ("between-10 and - 5", (-10, -5)),
        ("up to 1k", (1000,)),
    ],
)
def test_ranges(line, numbers):
    assert READY.read(line).sense == (Meaning.RANGE, numbers)


@given(st.integers(-(10**32), 10**32) | st.integers(0, 2000))
def test_every_form_of_a_number_reads_back(number):
    for write in (
        partial(notation.spoken, ENGLISH),
        partial(notation.shown, ENGLISH),
        notation.plain,
    ):
        assert NUMBER.read(write(number)).sense.values == (number,)


@pytest.mark.parametrize(
    ("number", "shown", "spoken"),
    [
        (1_000_024, "1,000,024", "one million and twenty-four"),
        (Fraction(-1, 4), "-0.25", "minus zero point two five"),
        (10**34, "10" + ",000" * 11, "ten to the power thirty-four"),
        (25 * 10**39, "25" + ",000" * 13, "two point five times ten to the power forty"),
    ],
)
def test_numbers_for_the_eye_and_the_ear(number, shown, spoken):
    assert (notation.shown(ENGLISH, number), notation.spoken(ENGLISH, number)) == (shown, spoken)


@pytest.mark.parametrize("line", ["9" * 1001, "9" * 5000, "1e1000", "1e999999999"])
def test_too_many_digits_is_its_own_error(line):
    with pytest.raises(numerals.TooManyDigits):
        NUMBER.read(line)


@settings(max_examples=300)
@given(
    st.text()
    | st.lists(st.sampled_from([*NUMBER.vocabulary, "between", "to", "-", "1e5", "0", "."])).map(
        " ".join
    )
)
def test_no_line_upsets_the_parser(line):
    for phrases in (ANSWER, NUMBER, READY):
        with contextlib.suppress(numerals.TooManyDigits):
            reply = phrases.read(line)
            assert decide(reply).verdict is Verdict.IGNORE or reply.meaning in phrases.on_offer
            assert reply.words.isprintable()


@pytest.mark.parametrize("topics", [*KINDS.values(), ("yes_no", "again", "games")], ids=str)
def test_all_that_pocketsphinx_listens_for_is_in_its_graph_and_is_understood(topics):
    phrases, rng = grammar(ENGLISH, topics), random.Random(0)
    start, arcs, ends = compiled(phrases.listened_for)
    moves = {(state, word): to for state, to, _, word in arcs}
    assert len(moves) == len(arcs)
    sampled = [spell_out(phrases.listened_for, rng) for _ in range(1000)]
    for words in (*phrases.short_replies, *sampled):
        assert reduce(lambda state, word: moves[state, word], words, start) in ends
    assert [words for words in sampled if not phrases.understand(words).meaning] == []


def test_what_is_tagged_rare_is_understood_but_not_listened_for():
    assert ANSWER.understand(("a", "smidge", "higher")).meaning is Meaning.HIGHER
    assert "smidge" not in ANSWER.vocabulary
    assert "tad" in ANSWER.vocabulary


def test_pocketsphinx_can_compile_the_numbers():
    """Most other rules would take it minutes."""
    theirs = pocketsphinx.Jsgf(str(ENGLISH.folder / "numerals.gram"))
    rule = theirs.get_rule("numerals.hundreds")
    network = theirs.build_fsg(rule, pocketsphinx.LogMath(), 1)
    assert network.accept("two hundred and forty two")
    assert not network.accept("forty ten")
