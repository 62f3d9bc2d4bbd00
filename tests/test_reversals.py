"""Lines whose direction is denied, turned round or part of an idiom. They are model-written."""

import pytest

from bench.clips import label
from tests.helpers import ASKED_AT, Chat, cases
from voiceguess.decision import Verdict, decide
from voiceguess.language.grammar import grammar
from voiceguess.language.record import named
from voiceguess.language.replies import Channel
from voiceguess.language.words import words_of

NEVER_ACTED_ON = """
en answer: Higher? Absolutely not.|under fifty no way|no way higher|higher, nope|fifty higher
en answer: not quite over 70|that's it, higher|you won't find it above that|up close|stop? no way
en answer: higher no way lower|maybe not higher|more so|like hell it's higher|keep it up
en answer: nowhere near too high|no more, no less
es answer: mayor no es|50 es mayor|nada más|más cerca|un poco más cerca|más frío|sí, menos mal
es answer: no es menor que 40|no más de 40|más alto no|más vale|es más bien|¿más alto? ojalá
es answer: no subas más|muy por encima|bastante arriba|no, no es más alto
de answer: 50 ist größer|ganz schön hoch|so hoch|höher nicht|höher nicht tiefer|Größer? Nö.
de answer: weniger gut|höher? nä|Höher? Schön wär's.|doch|na ja|jein
fr answer: certainement pas plus de 70|Plus haut ? Certainement pas.|50, c'est plus grand|en plus
fr answer: c'est plus bon|faut plus monter|plus haut, au contraire|pas vraiment plus de 70
en again: yeah, no|yes, higher|yes, stop|I'm not done yet
es again: sí, más alto|sí, no quiero
de again: auf keinen Fall aufhören|Aufhören? Niemals!
de again: ich will mehr|noch mehr
fr again: plus|non, plus maintenant
"""
AS_MEANT = """
en answer lower: Higher? No chance, lower|no way, it's lower|too high, try again|fifty? lower
en answer lower: lower, not fifty|not quite, go down|no way too high|yeah, no, lower
es answer higher: muy abajo|no, más|más, digo, más|un poco más porfa|qué va, mucho más
de answer clue::71: auf keinen Fall über 70
de answer higher: hoch|weiter hoch|geh ein bisschen hoch|doch höher
fr answer higher: non, plus|pas du tout, c'est plus|plus, tu chauffes
en answer higher: a bit higher, and you've got it
en answer higher: not yet, higher|afraid not, higher|no it isn't, go up|too low, way off
es answer lower: tampoco, más bajo|ni cerca, mucho menos
de answer lower: leider nicht, tiefer|noch nicht, kleiner
fr answer lower: toujours pas, plus bas|pas encore, moins
en again no: of course not|no thanks
en again end: not today bye
de again end: heute nicht tschüss
fr again end: pas maintenant je dois y aller
en ready ready: I've got one, your turn
es again ready: Sí, otra vez|más
es again no: no, nada más|no, no más
es again pause: todavía no
de again yes: ja, wieso nicht
de again no: natürlich nicht|nein, nicht mehr
de again pause: noch nicht
fr again yes: Ouais, pourquoi pas.
fr again no: jamais
"""


@pytest.mark.parametrize(("code", "asking", "said"), cases(NEVER_ACTED_ON))
def test_it_is_not_acted_on_whether_typed_or_spoken(code, asking, said):
    phrases = grammar(language := named(code), ASKED_AT[asking])
    for reply in phrases.read(said), phrases.understand(words_of(language, said)):
        assert decide(reply).verdict is not Verdict.ACT


@pytest.mark.parametrize(("code", "asking", "meant", "said"), cases(AS_MEANT))
def test_what_only_looks_like_one_is_acted_on_as_meant(code, asking, meant, said):
    reply = grammar(named(code), ASKED_AT[asking]).read(said)
    assert (decide(reply).verdict, label(reply)) == (Verdict.ACT, meant)


@pytest.mark.parametrize(
    ("code", "said"),
    [("es", "no mucho más alto"), ("es", "no es mucho mayor"), ("en", "way up, by a lot, no, up")],
)
def test_a_degree_that_is_denied_is_not_kept(code, said):
    reply = grammar(named(code), ASKED_AT["answer"]).read(said)
    assert (label(reply), reply.intent.degree) == ("higher", None)


def test_a_queried_direction_with_a_remark_after_it_is_asked_about():
    assert Chat().types("ready", "Higher? Yeah, right.").told_only("meant(words=higher)")


def test_a_missing_comma_gets_a_question_about_the_likelier_reading():
    chat = Chat(language=named("es"), channel=Channel.KEYBOARD).types("listo", "no es menor que 40")
    assert (chat.prompt.about, chat.prompt.proposed.sense.values) == ("heard", (39, None))


def test_a_yes_may_still_agree_to_stop():
    assert Chat().types("ready").says("stop").says("yes, I want to stop").left


@pytest.mark.parametrize(
    ("code", "asking", "said"),
    cases(
        "de answer: doch|na ja|jein|ja ja\nde yes-no: na ja|jein\nes answer: seis\nes yes-no: seis"
    ),
)
def test_what_sounds_like_an_answer_has_a_reading_of_its_own(code, asking, said):
    phrases, words = grammar(named(code), ASKED_AT[asking]), tuple(said.split())
    reply = phrases.understand(words)
    assert reply.meaning  # or the recognisers would not weigh it against the answer
    assert decide(reply).verdict is not Verdict.ACT
    assert words in phrases.short_replies or said == "ja ja"  # which is scored as a stammer


def test_they_are_still_replies_where_they_fit():
    assert label(grammar(named("es"), ASKED_AT["number"]).understand(("seis",))) == "number:6"
    confirming = grammar(named("de"), (*ASKED_AT["yes-no"], *ASKED_AT["answer"]))
    for words in ("doch",), ("ja", "ja"):
        reply = confirming.understand(words)
        assert (label(reply), decide(reply).verdict) == ("yes", Verdict.ACT)
