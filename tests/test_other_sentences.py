"""What people say in Spanish, German and French. The lines are model-written."""

import random

import pytest

from bench.clips import label
from tests.helpers import Chat, run, spell_out
from voiceguess.language import clauses
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.record import named
from voiceguess.language.replies import Channel, Meaning, Verdict
from voiceguess.language.statements import OPPOSITE
from voiceguess.language.words import words_of

ASKED_AT = KINDS | {"again": ("yes_no", "again", "games")}
# A language, a question, and what each of the lines after the colon comes to.
SURE = """
es answer higher: mas alto|súbele un poquito|te quedaste corto|no, es mayor
es answer higher: no tan bajo|menos pequeño
es answer lower: más chico|te has pasado|es demasiado grande|no tan alto|más alto, digo, más bajo
es answer yes: si|¡Ese mismo!|le atinaste
es answer no: no es ese|no es correcto|más alto no|no acertaste
es answer clue::41: no pasa de cuarenta
es number number:1000: 1.000|1 000|mil
es number number:342: ¿Será el trescientos cuarenta y dos?|trescientos cuarentaidos
es again yes: vale, ¿por qué no?|claro que sí
de answer higher: größer|GROESSER|grosser|nicht hoch genug
de answer higher: du liegst drunter|nicht kleiner, sondern größer
de answer lower: drunter|viel zu hoch|so groß ist sie nicht
de answer lower: stimmt nicht, tiefer|höher, äh, ich meine tiefer
de answer yes: stimmt|ja, das ist sie|du hast's erraten
de answer no: stimmt nicht|das ist nicht meine Zahl|höher nicht|nicht richtig
de number number:1000: 1.000|tausend|eintausend
de number number:242: zwohundertzweiundvierzig|zwei hundert zwei und vierzig|ist es die 242?
de number number:35: fünfunddreißig|fuenfunddreissig|funfunddreissig
de number number:6: ein Sechser
de number number:1500000: 1,5 Millionen
de again no: lieber nicht|nein danke
fr answer higher: c'est plus|c est plus|c'est +|au-dessus|pas assez|moins petit|t'es trop bas
fr answer lower: c'est moins|moins grand|plus bas|pas si haut|c'est beaucoup trop
fr answer yes: c'est ça|cest ca|t'es trop fort, c'est ça
fr answer no: ce n'est pas ça|c'est pas bon|tu n'as pas trouvé|monte pas
fr answer end: je ne veux plus jouer
fr answer dont_know: je sais plus
fr number number:80: quatre-vingts|huitante|octante
fr number number:75: soixante-quinze|septante-cinq
fr number number:1091: mille quatre-vingt-onze|mille nonante et un|1 091
"""
NEVER_ACTED_ON = """
es answer: no es más alto|no subas|no bajes|¿sí o no?|quiero más pan|baja la basura|dijo que sí
es number: 1,000|1,5|cuarenta diez
de answer: nicht höher|komm runter zum Essen|ich will mehr Saft|das ist höher|sie hat ja gesagt
de number: 1,000|1,5|Jahrhundert|vierzig zehn
fr answer: pas plus grand|moi non plus|j'en veux plus
fr answer: descends la poubelle|plus ou moins|il a dit oui
fr number: 1,000|vingt dix
"""


def cases(table):
    rows = (line.split(": ", 1) for line in table.strip().splitlines())
    return [(*head.split(), said) for head, lines in rows for said in lines.split("|")]


@pytest.mark.parametrize(("code", "asking", "meant", "said"), cases(SURE))
def test_it_is_understood(code, asking, meant, said):
    reply = grammar(named(code), ASKED_AT[asking]).read(said)
    assert (reply.verdict, label(reply)) == (Verdict.SURE, meant)


@pytest.mark.parametrize(("code", "asking", "said"), cases(NEVER_ACTED_ON))
def test_it_is_not_acted_on_whether_typed_or_spoken(code, asking, said):
    phrases = grammar(language := named(code), ASKED_AT[asking])
    for reply in phrases.read(said), phrases.understand(words_of(language, said)):
        assert reply.verdict is not Verdict.SURE or reply.meaning is Meaning.NO


@pytest.mark.parametrize(
    ("code", "frames"),
    [
        ("es", ["no creo que {}", "tampoco {}", "ella dijo {}", "{} , olvídalo"]),
        ("de", ["nicht {}", "{} nicht", "sie sagte {}", "{} , vergiss es"]),
        ("fr", ["pas {}", "ce n'est pas {}", "elle a dit {}", "{} , laisse tomber"]),
    ],
)
def test_an_answer_that_is_denied_quoted_or_taken_back_is_not_acted_on(code, frames):
    phrases, rng = grammar(named(code), KINDS["answer"]), random.Random(0)
    patterns = [
        p for p in clauses.patterns(named(code)).items if p.file in ("directions", "yes_no")
    ]
    drawn = {" ".join(spell_out(pattern, rng)) for pattern in patterns * 12}
    answers = [r for r in map(phrases.read, sorted(drawn)) if r.meaning in (*OPPOSITE, Meaning.YES)]
    assert len(answers) > 80
    kept = [
        framed.words
        for reply in answers
        for framed in (phrases.read(frame.format(reply.words)) for frame in frames)
        if framed.meaning is reply.meaning and framed.verdict is Verdict.SURE
        if framed.pattern != "not_quite_but"  # "nicht ganz, höher" is a reply
    ]
    assert kept == []


def test_a_slip_is_asked_about_in_the_language():
    chat = Chat(language=named("de"), channel=Channel.KEYBOARD).types("bereit", "hhöer")
    assert chat.told_only("meant(words=higher)")


@pytest.mark.parametrize("typed", ["wärmer", "warmer", "WAERMER", "viel warmer"])
def test_accents_are_optional_in_a_players_own_phrases(home, typed):
    home.mkdir()
    settings = 'language = "de"\n[phrases]\nhigher = ["Wärmer"]'
    (home / "settings.toml").write_text(settings, "utf-8")
    assert '"meaning": "higher"' in run("--text", "--json", typed=f"bereit\n{typed}\n").stdout


def test_a_phrase_may_not_turn_round_a_plain_word_of_the_language_in_force(home):
    home.mkdir()
    (home / "settings.toml").write_text('[phrases]\nlower = ["mas"]', "utf-8")
    assert run("--text").returncode == 0
    refused = run("--text", "--language", "es")
    assert (refused.returncode, "already means higher" in refused.stderr) == (2, True)
