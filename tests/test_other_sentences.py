"""These test what people say in Spanish, German and French. The lines are model-written."""

import pytest

from bench.clips import label
from tests.helpers import ASKED_AT, Chat, cases, run
from voiceguess.decision import Verdict, decide
from voiceguess.language.grammar import grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import named
from voiceguess.language.replies import Channel
from voiceguess.language.words import words_of

# Each has a language, a question, and what each of the lines after the colon comes to.
SURE = """
es answer higher: mas alto|súbele un poquito|te quedaste corto|no, es mayor
es answer higher: no tan bajo|menos pequeño
es answer lower: más chico|te has pasado|es demasiado grande|no tan alto|más alto, digo, más bajo
es answer yes: si|¡Ese mismo!|le atinaste
es answer no: no es ese|no es correcto|no acertaste
es answer clue::41: no pasa de cuarenta
es number number:1000: 1.000|1 000|mil
es number number:342: ¿Será el trescientos cuarenta y dos?|trescientos cuarentaidos
es again yes: vale, ¿por qué no?|claro que sí
de answer higher: größer|GROESSER|grosser|nicht hoch genug
de answer higher: du liegst drunter|nicht kleiner, sondern größer
de answer lower: drunter|viel zu hoch|so groß ist sie nicht
de answer lower: stimmt nicht, tiefer|höher, äh, ich meine tiefer
de answer yes: stimmt|ja, das ist sie|du hast's erraten
de answer no: stimmt nicht|das ist nicht meine Zahl|nicht richtig
de number number:1000: 1.000|tausend|eintausend
de number number:242: zwohundertzweiundvierzig|zwei hundert zwei und vierzig|ist es die 242?
de number number:35: fünfunddreißig|fuenfunddreissig|funfunddreissig
de number number:6: ein Sechser
de number number:1500000: 1,5 Millionen
de again no: lieber nicht|nein danke
fr answer higher: c'est plus|c est plus|c'est +|au-dessus|pas assez|moins petit|t'es trop bas
fr answer lower: c'est moins|moins grand|plus bas|pas si haut|c'est beaucoup trop
fr answer yes: c'est ça|cest ca|t'es trop fort, c'est ça
fr answer no: ce n'est pas ça|c'est pas bon|tu n'as pas trouvé
fr answer end: je ne veux plus jouer
fr answer dont_know: je sais plus
en ready range:1000000:2000000: between one and two million|1 to 2 million
en ready range:1:10000000: one to ten million
en ready range:1500000: up to a million and a half|up to 1.500.000
es ready range:1000000:2000000: entre uno y dos millones
es ready range:1500000: hasta un millón y medio|hasta 1,500,000|hasta 1,5 millones
es answer clue::1/4: es menor que 0,25|menos de 0.25|menos de cero coma veinticinco
de ready range:1000000:2000000: zwischen einer und zwei Millionen
de ready range:1500000: bis anderthalb Millionen|bis eineinhalb Millionen
de answer clue:85/2:: über zweiundvierzigeinhalb|größer als 42,5
fr ready range:1:100: d'un à cent
fr ready range:1500000: jusqu'à un million et demi
fr answer clue:1000000:: plus d'un million|plus grand qu'un million
fr number number:80: quatre-vingts|huitante|octante
fr number number:75: soixante-quinze|septante-cinq
fr number number:1091: mille quatre-vingt-onze|mille nonante et un|1 091
"""
NEVER_ACTED_ON = """
es answer: no es más alto|no subas|no bajes|¿sí o no?|quiero más pan|baja la basura|dijo que sí
es number: 0.125|1,000|1,5|cuarenta diez
de answer: nicht höher|komm runter zum Essen|ich will mehr Saft|das ist höher|sie hat ja gesagt
de number: 1,000|1,5|Jahrhundert|vierzig zehn
fr answer: pas plus grand|moi non plus|j'en veux plus
fr answer: descends la poubelle|plus ou moins|il a dit oui
fr number: 1,000|vingt dix
"""


@pytest.mark.parametrize(("code", "asking", "meant", "said"), cases(SURE))
def test_it_is_understood(code, asking, meant, said):
    reply = grammar(named(code), ASKED_AT[asking]).read(said)
    assert (decide(reply).verdict, label(reply)) == (Verdict.ACT, meant)


@pytest.mark.parametrize(("code", "asking", "said"), cases(NEVER_ACTED_ON))
def test_it_is_not_acted_on_whether_typed_or_spoken(code, asking, said):
    phrases = grammar(language := named(code), ASKED_AT[asking])
    for reply in phrases.read(said), phrases.understand(words_of(language, said)):
        assert decide(reply).verdict is not Verdict.ACT or reply.meaning is Meaning.NO


def test_a_slip_is_asked_about_in_the_language():
    chat = Chat(language=named("de"), channel=Channel.KEYBOARD).types("bereit", "hhöer")
    assert chat.told_only("meant(words=quoted(words=higher))")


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
