"""The game understands what it says itself, and names only buttons that it shows."""

import random
import re

import pytest

from bench.clips import label
from tests.helpers import ASKED_AT, Chat, cases, each_question, meaning_named
from voiceguess.decision import Verdict, decide
from voiceguess.dialog.events import Prompt, Say
from voiceguess.dialog.offers import OPENERS
from voiceguess.language.grammar import grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import CODES, named
from voiceguess.language.replies import Channel
from voiceguess.language.text import line
from voiceguess.language.words import words_of
from voiceguess.recognition.sphinx.word_graph import compiled

# These labels only describe a reply, or can only be picked.
DESCRIPTIONS = {
    "other_player",
    "teach",
    "number",
    "remark",
    "dont_know",
    "question",
    "compare",
    "range",
}
DESCRIPTIONS |= {"other_range", "other_number", "slower_pace", "faster_pace"}
DESCRIPTIONS |= {meaning.value for meaning in OPENERS}
# What each label of a fact comes to as a clue, with 30 and 40 in its gaps.
FACTS = {
    "higher_than": (30, None),
    "lower_than": (None, 30),
    "not_higher_than": (None, 31),
    "not_lower_than": (29, None),
    "at_least": (29, None),
    "at_most": (None, 31),
    "between": (29, 41),
    "above_and_below": (30, 40),
}
REMARKS = "even odd prime multiple last_digit not_prime not_multiple not_last_digit".split()
# A player may answer in the words of the question, or of the help. These are model-written.
SAID_BACK = """
en answer higher: it comes after|it comes later|mine comes after yours|it's more than yours
en answer lower: it came before|it is less|mine is smaller
en answer yes: you are correct|yes, you did|the same as 50|it's the same|exactly 50
en yes-no yes: yes, it's a fraction|it's outside|yes, keep it
es answer higher: viene después|el mío viene después del tuyo|el mío es mayor
es answer lower: vino antes
es answer yes: acertaste|justo el 50|igual que el 50|es el mismo
es number give_up: rendirme
de answer higher: sie kommt erst danach|meine kommt nach deiner
de answer lower: sie kam schon vorher
de answer yes: ja, hast du|genau die 50|es ist dieselbe
de number give_up: aufgeben
fr answer higher: il vient après|le mien est au-dessus
fr answer lower: il est venu avant
fr answer yes: tu as trouvé|c'est pile 50|pareil que 50|c'est le même
fr number give_up: abandonner
"""
QUOTED = re.compile(r"[«„]\s*([^«»„“]+?)\s*[»“]")


@pytest.fixture(params=CODES)
def language(request):
    return named(request.param)


def is_listened_for(phrases, words):
    state, arcs, ends = compiled(phrases.listened_for)
    moves = {(state, word): to for state, to, _, word in arcs}
    for word in words:
        state = moves.get((state, word))
    return state in ends


def is_acted_on(language, text):
    return Verdict.ACT in {
        decide(phrases.read(text)).verdict for phrases in each_question(language)
    }


def wordings(language):
    for table in "game", "kids.game":
        for key in language.table(table):
            found = language.lines[f"{table}.{key}"]
            yield from [found] if isinstance(found, str) else found


def test_the_label_of_each_reply_is_understood_and_listened_for(language):
    for key, text in (*language.table("label").items(), *language.table("kids.label").items()):
        if key in {meaning.value for meaning in Meaning} - DESCRIPTIONS:
            phrases = next(g for g in each_question(language) if meaning_named(key) in g.on_offer)
            reply = phrases.read(text)
            assert (reply.meaning, decide(reply).verdict) == (meaning_named(key), Verdict.ACT), text
            spoken = words_of(language, text)
            assert any(is_listened_for(each, spoken) for each in each_question(language)), text


def test_whatever_a_line_quotes_is_acted_on(language):
    quoted = [
        text for each in wordings(language) for text in QUOTED.findall(each) if "{" not in text
    ]
    assert len(quoted) > 40 or language.code == "en"  # which has no quotation marks
    higher = language.lines["label.higher"]
    small_talk = [text.format(higher=higher) for text in language.table("small_talk").values()]
    assert [text for text in quoted + small_talk if not is_acted_on(language, text)] == []


@pytest.mark.parametrize("table", ["label", "kids.label"])
def test_each_answer_and_fact_that_it_echoes_can_be_said_back(language, table):
    phrases, gaps = grammar(language, ASKED_AT["answer"]), {"guess": 30, "end": 30, "low": 30}
    gaps |= {"high": 40, "divisor": 3, "digit": 7}

    def read(key):
        full = f"{table}.{key}" if f"{table}.{key}" in language.lines else f"label.{key}"
        text = line(language, full, **gaps)
        # English leaves the subject to the line that the label goes into.
        subject = "it is " * (language.code == "en")
        return phrases.read(subject + text.shown), phrases.understand(
            words_of(language, subject + text.spoken)
        )

    for key, bounds in FACTS.items():
        assert {reply.sense for reply in read(key)} == {(Meaning.CLUE, bounds)}, key
    for key in REMARKS:
        assert {reply.meaning for reply in read(key)} == {Meaning.REMARK}, key
    for key in "much_higher", "much_lower", "little_higher", "little_lower":
        assert {f"{reply.intent.degree.name.lower()}_{label(reply)}" for reply in read(key)} == {
            key
        }
    for key in "not_between", "not_above_and_below":  # these are not one stretch of numbers
        assert Verdict.ACT not in {decide(reply).verdict for reply in read(key)}, key


@pytest.mark.parametrize(("code", "asking", "meant", "said"), cases(SAID_BACK))
def test_the_words_of_a_question_are_an_answer_to_it(code, asking, meant, said):
    reply = grammar(named(code), ASKED_AT[asking]).read(said)
    assert (decide(reply).verdict, label(reply)) == (Verdict.ACT, meant)


def played(language, channel, kids):
    """Each prompt of games that are played by picking at random, with all that led up to it."""
    rng = random.Random(0)
    for seed in range(16):
        chat = Chat(1, 12, seed=seed, language=language, kids=kids, channel=channel)
        for _ in range(60):
            yield chat.prompt, [e.text.shown for e in chat.last if isinstance(e, Say | Prompt)]
            offers = [c for c in chat.prompt.commands if c.reply.meaning is not Meaning.END]
            if chat.give(rng.choice(rng.choice([chat.prompt.choices, offers])).reply).left:
                break


@pytest.mark.parametrize("kids", [False, True])
def test_each_line_that_says_to_press_something_names_a_button(language, kids):
    buttons = {
        choice.label.shown.lower()
        for prompt, _ in played(language, Channel.TOUCH, kids)
        for choice in prompt.choices + prompt.commands
    }
    taught = {
        text.lower()
        for key in language.table("game")
        for wording in [
            (kids and language.lines.get(f"kids.game.{key}")) or language.lines[f"game.{key}"]
        ]
        for text in re.findall(r"(?i){say} [«„]?\s*([^{«„\s][^{]*)", "".join(wording))
    }
    assert len(taught) > 10
    assert [text for text in taught if not text.startswith(tuple(buttons))] == []


@pytest.mark.parametrize("channel", [Channel.TOUCH, Channel.SWITCH])
def test_help_names_only_what_is_on_offer_and_quotes_it(channel):
    named_in_help = 0
    for prompt, lines in played(german := named("de"), channel, kids=False):
        for text in lines:
            if text.startswith("Oder "):
                named_in_help += len(quoted := QUOTED.findall(text))
                assert {*quoted} <= {choice.label.shown for choice in prompt.offers}, text
    assert named_in_help > 30
    said = Chat(language=german, kids=True, channel=Channel.KEYBOARD).types("Hilfe").said
    assert "schreib „ich rate“, „Duell“ oder „aufhören“" in said


def test_a_game_that_is_asked_for_in_mid_game_is_one_restart_away(language):
    words = language.table("label")
    chat = Chat(language=language).types(words["ready"]).says(words["player_guesses"])
    assert chat.told("between_games(wanted=player_guesses), guess(guess=50)")
    assert chat.types(words["restart"], words["player_guesses"]).state.settings.kind == "player"
    assert not chat.types(words["ready"], words["player_guesses"]).told("between_games")


@pytest.mark.parametrize(
    ("code", "asking", "said"),
    cases(
        "en answer: go back two|undo 2\nen number: go back 2 steps\nes answer: vuelve atrás dos\n"
        "de answer: geh zwei zurück\nfr answer: recule de deux"
    ),
)
def test_steps_to_go_back_are_no_secret_number(code, asking, said):
    reply = grammar(named(code), ASKED_AT[asking]).read(said)
    assert (reply.sense, decide(reply).verdict) == ((Meaning.UNDO, ()), Verdict.ASK)


def test_a_range_and_who_guesses_can_be_said_at_once():
    state = Chat().types("1 to 20 and I guess").state
    assert (state.settings.max, state.settings.kind) == (20, "player")


def test_how_did_you_know_is_a_doubtful_yes_at_a_guess_and_a_question_after_it():
    chat = Chat().types("ready", "wow, how did you know?")
    assert chat.told_only("meant_yes(guess=50)")
    assert chat.types("yes", "how did you know?").told("how_halved")
