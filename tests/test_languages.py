"""What must hold of every language in grammars/."""

import itertools
import os
import pickle
import random
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pocketsphinx
import pytest
from unicode_rbnf import RbnfEngine

import voiceguess
from tests.helpers import ASKED_AT, Chat, each_question, events_of, run, spell_out, truth
from voiceguess.devices import terminal
from voiceguess.dialog.events import Prompt, Say
from voiceguess.dialog.offers import OPENERS
from voiceguess.language import clauses, jsgf, notation, numerals, record
from voiceguess.language.grammar import every_question, grammar
from voiceguess.language.intents import Meaning, Topic
from voiceguess.language.record import CODES, ENGLISH, named
from voiceguess.language.replies import Channel
from voiceguess.language.text import counted
from voiceguess.language.words import words_of
from voiceguess.recognition.lexicon import BLEND, Lexicon
from voiceguess.recognition.sphinx.word_graph import compiled
from voiceguess.runtime.recognisers import loader
from voiceguess.settings import Settings
from voiceguess.storage.own_phrases import PHONES
from voiceguess.storage.words import TEACHABLE

QUESTIONS = tuple(ASKED_AT.values())
# These are picked, or come of other meanings. No pattern has their tag.
WITHOUT_A_PHRASE = {
    "other_range",
    "other_number",
    "other_player",
    "teach",
    "key",
    *(meaning.value for meaning in OPENERS),
    "slower_pace",
    "faster_pace",
}


@pytest.fixture(params=CODES)
def language(request):
    return named(request.param)


def gaps(wordings):
    """Of each wording."""
    texts = [wordings] if isinstance(wordings, str) else wordings
    return [{gap.lower() for gap in re.findall(r"{(\w+)}", text)} - {"say"} for text in texts]


def test_it_has_every_line_with_the_gaps_that_the_game_fills(language):
    # Where a child's word is the usual one, it need not be given again.
    needed = {key for key in ENGLISH.lines if not key.startswith("kids.label.")}
    assert needed <= set(language.lines) <= set(ENGLISH.lines)
    for key, wordings in language.lines.items():
        english = gaps(ENGLISH.lines[key])[-1]
        for own in gaps(wordings):
            assert own == english or (key.startswith("noun.") and not own), key
    for key in language.table("noun"):
        forms = {language.plural(count) for count in (*range(200), 10**6)}
        assert forms == set(range(len(language.lines[f"noun.{key}"])))


def test_every_line_of_the_game_is_used():
    source = "".join(p.read_text("utf-8") for p in Path(voiceguess.__file__).parent.rglob("*.py"))
    by_meaning = {each.value for each in (*Meaning, *Topic)} | {"fraction", "beyond"}
    for key in ENGLISH.table("game"):
        stem = re.sub(r"_terse$|_by_hand$|^(yes|no)_(?=is_)|(?<=^hint)_.*", "", key)
        assert f'"{stem}"' in source or stem in by_meaning, key


def test_no_line_that_the_page_shows_names_a_flag_or_a_command(language):
    shown = (language.table(name) for name in ("game", "notice", "device", "message", "fault"))
    assert [text for table in shown for text in table.values() if re.search("--|`", text)] == []


def test_it_has_a_pattern_for_every_meaning_and_topic(language):
    tags = set(re.findall(r"(\w+)}", " ".join(rule.text for rule in language.rules.values())))
    assert {each.value for each in (*Meaning, *Topic)} - WITHOUT_A_PHRASE <= tags
    assert clauses.game_names(language) == clauses.game_names(ENGLISH)


def test_it_has_every_rule_that_the_code_names(language):
    source = "".join(p.read_text("utf-8") for p in Path(voiceguess.__file__).parent.rglob("*.py"))
    calls = " ".join(re.findall(r"(?:has|words_in|_table)\(.*|rules\[.*|_CONFUSABLE = .*", source))
    names = set(re.findall(r'"(\w+)"', calls)) & set(ENGLISH.rules)
    names |= {name for name in ENGLISH.rules if name.endswith(("_short", "_sentence"))}
    assert len(names) > 35
    assert names <= set(language.rules)


def test_a_taught_sound_stands_for_words_of_its_own_meaning(language):
    for phrases, meaning in itertools.product(each_question(language), TEACHABLE):
        if words := phrases.phrase_for(meaning):
            assert phrases.understand(words).meaning is meaning, words
    for meaning in TEACHABLE:
        assert any(phrases.phrase_for(meaning) for phrases in each_question(language))


@pytest.mark.parametrize("topics", QUESTIONS, ids=str)
def test_all_that_is_listened_for_has_a_sound_and_a_meaning(language, topics):
    phrases, rng, lexicon = grammar(language, topics), random.Random(0), Lexicon(language)
    assert len(compiled(phrases.listened_for)[1]) < 3000  # each arc costs time in every frame
    assert [word for word in phrases.vocabulary if not lexicon.sounds(word)] == []
    sounds = (sound for word in phrases.vocabulary for sound in lexicon.sounds(word))
    assert set(BLEND.join(sum(sounds, ())).split(BLEND)) <= set(PHONES)
    sampled = [spell_out(phrases.listened_for, rng) for _ in range(400)]
    said = (*phrases.short_replies, *sampled)
    assert [" ".join(words) for words in said if not phrases.understand(words).meaning] == []


def test_its_files_are_real_jsgf_with_no_rule_twice_or_unused(language, capfd):
    pocketsphinx.set_loglevel("ERROR")
    files = list(language.folder.glob("*.gram"))
    theirs = {file.stem: pocketsphinx.Jsgf(str(file)) for file in files}
    for rule in language.rules.values():
        assert theirs[rule.file].get_rule(f"{rule.file}.{rule.name}"), rule.name
    assert capfd.readouterr().err == ""
    text = "".join(file.read_text("utf-8") for file in files)
    assert len(re.findall(r"(?m)^(?:public )?<\w+> =", text)) == len(language.rules)
    private = (name for name, rule in language.rules.items() if not rule.public)
    assert [name for name in private if text.count(f"<{name}>") < 2] == []


def test_every_word_of_its_patterns_can_be_typed(language):
    for word in clauses.known_words(language):
        if word.replace("'", "").isalpha() and language is not ENGLISH:
            assert words_of(language, word) == (word,)


def read_back(language, number):
    return numerals.read(language, words_of(language, notation.spoken(language, number)))


@pytest.mark.slow
def test_every_number_to_ten_thousand_is_spelt_as_unicode_has_it_and_read_back(language):
    theirs = RbnfEngine.for_language(language.code)
    for number in range(10_001):
        assert read_back(language, number) == number
        ours = notation.spoken(language, number).replace(",", "").replace(" and ", " ")
        ways = theirs.format_number(number).text_by_ruleset.values()
        assert ours.replace("-", " ") in {way.replace("-", " ") for way in ways}


def test_a_sample_of_larger_numbers_is_read_back_from_words_and_from_figures(language):
    rng, digits = random.Random(0), language.numbers.most_digits
    for _ in range(300):
        number = int("".join(rng.choices("00112789", k=rng.randint(1, digits)))) * rng.choice(
            [1, -1]
        )
        assert read_back(language, number) == number
        figures = notation.shown(language, number)
        assert numerals.read(language, words_of(language, figures)) == number


@pytest.mark.parametrize(
    ("code", "number", "shown", "spoken"),
    [
        ("es", 21_101, "21.101", "veintiún mil ciento uno"),
        ("es", Fraction(-3, 2), "-1,5", "menos uno coma cinco"),
        ("de", 101_071, "101.071", "einhunderteintausendeinundsiebzig"),
        ("de", 10**30, "1" + ".000" * 10, "zehn hoch dreißig"),
        (
            "fr",
            280_071,
            "280\N{NO-BREAK SPACE}071",
            "deux cent quatre-vingt mille soixante et onze",
        ),
        ("fr", 2 * 10**8, "200" + "\N{NO-BREAK SPACE}000" * 2, "deux cents millions"),
    ],
)
def test_numbers_are_shown_and_said_in_the_languages_own_way(code, number, shown, spoken):
    assert notation.shown(named(code), number) == shown
    assert notation.spoken(named(code), number) == spoken


def test_nouns_agree_with_their_numbers():
    assert [counted(named("fr"), n, "guess").shown for n in (0, 2)] == ["0 essai", "2 essais"]
    assert counted(named("de"), 1, "guess").spoken == "einen Versuch"
    assert counted(named("es"), 21, "guess").spoken == "veintiún intentos"
    assert counted(named("es"), 10**6, "number").spoken == "un millón de números"
    assert counted(named("es"), 10**6 + 2, "number").spoken == "un millón dos números"
    assert counted(named("fr"), 2 * 10**6, "number").spoken == "deux millions de nombres"


@pytest.mark.parametrize(
    ("code", "halving"),
    [
        ("en", "1 halving,"),
        ("es", "una división "),
        ("de", "eine Halbierung "),
        ("fr", "1 division "),
    ],
)
def test_one_halving_is_in_the_singular(code, halving):
    assert halving in Chat(1, 3, language=named(code), explain=True).said


def test_scores_are_listed_in_the_language(home):
    run("--text", "--max", 2000, typed="ready\nyes\n")
    german = "Ich rate, 1 bis 2.000: ein Spiel, Schnitt 1, Rekord 1\n"
    assert run("scores", "--language", "de").stdout == german
    (home / "settings.toml").write_text('language = "de"', "utf-8")
    assert run("scores").stdout == german


@pytest.mark.parametrize(
    ("code", "words", "spans"),
    [
        ("fr", "soixante", [(61, 79), (60_000, 60_999)]),
        ("fr", "cent quatre", [(180, 199), (104_000, 104_999)]),
        ("es", "treinta", [(31, 39), (30_000, 30_999)]),
        ("de", "dreißig", [(30_000, 30_999)]),
    ],
)
def test_what_a_number_may_grow_into_depends_on_the_language(code, words, spans):
    assert numerals.continuations(named(code), tuple(words.split())) == spans


@pytest.mark.parametrize("kids", [False, True])
def test_any_choice_can_be_picked_and_no_line_is_left_in_english(language, kids):
    rng, said = random.Random(0), set()
    for seed in range(12):
        chat = Chat(1, 12, seed=seed, language=language, kids=kids, explain=True)
        for _ in range(60):
            offers = [c for c in chat.prompt.offers if c.reply.meaning is not Meaning.END]
            chat.give(rng.choice(rng.choice([chat.prompt.choices, offers])).reply)
            if chat.left:
                break
        said |= {event.text for event in chat.events if isinstance(event, Say | Prompt)}
    assert len(said) > 100
    assert [text for text in said if re.search(r"\d|[{}]", text.spoken)] == []
    english = r"\b(the|you|your|is|higher|lower|guess|number|or|and)\b"
    assert language is ENGLISH or not [t for t in said if re.search(english, t.shown.lower())]


def test_games_in_all_languages_go_on_side_by_side():
    talks = {code: voiceguess.Conversation(1, 2000, language=code) for code in CODES}
    for _ in range(12):
        for code, talk in talks.items():
            if not talk.result:
                guess = talk.question.guess
                meaning = "ready" if guess is None else truth(1234, guess)
                talk.reply(named(code).lines[f"label.{meaning}"])
    for code, talk in talks.items():
        assert talk.result.number == 1234
        assert notation.shown(named(code), 1234) in talk.lines[0]
    with pytest.raises(ValueError, match="language must be one of de, en"):
        voiceguess.Conversation(language="klingon")


def test_in_json_only_the_text_and_the_words_change(tmp_path):
    def played(code, typed):
        flags, env = ("--text", "--json", "--max", 3000), {"VOICEGUESS_HOME": str(tmp_path / code)}
        events = events_of(run(*flags, "--language", code, typed=typed, env=os.environ | env))
        return [{k: v for k, v in e.items() if k not in ("text", "words")} for e in events]

    english = played("en", "ready\nmuch higher\nunder 2,000\nyes\n")
    assert played("de", "bereit\nviel höher\nunter 2.000\nja\n") == english


def test_the_terminal_can_show_every_line(language):
    for wordings in language.lines.values():
        text = "".join(wordings)
        assert terminal.printable(text) == text
        assert text.encode("cp1252").decode("cp1252") == text  # as in a pipe on Windows


def test_a_language_that_basic_hears_poorly_says_so():
    for code, warns in ("fr", True), ("es", False):
        loader(Settings(language=code, hearing="basic"), (notices := []).append)()
        assert any("voiceguess download" in notice for notice in notices) is warns


def test_a_further_language_is_only_a_folder(tmp_path, monkeypatch):
    shutil.copytree(named("es").folder, folder := tmp_path / "gl")
    for file in *folder.glob("*.gram"), folder / "lines.toml":
        file.write_text(file.read_text("utf-8").replace("más", "máis"), "utf-8")
    monkeypatch.setattr(record, "FOLDER", tmp_path)
    monkeypatch.setattr(record, "CODES", ("gl",))
    galician = named("gl")
    chat = Chat(language=galician, channel=Channel.KEYBOARD).types("listo", "mais alto")
    assert chat.told_only("echo(said=higher), guess(guess=75)")
    assert "Máis alto" in chat.said
    assert pickle.loads(pickle.dumps(galician)) is galician
    assert "máis" in jsgf.words_under(every_question(galician).listened_for)
