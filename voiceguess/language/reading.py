"""From words to a reply: which reading of them to try, and when to refuse them all."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from voiceguess.language import numerals, parts, sentences
from voiceguess.language.jsgf import Phrase, words_in
from voiceguess.language.parts import BREAK, NUMBER, UNKNOWN
from voiceguess.language.replies import Meaning, Reply, Tone, Verdict

if TYPE_CHECKING:
    from voiceguess.language.grammar import Grammar

_TONED = (Meaning.NO, Meaning.PAUSE)  # "close" and "hang on" are short, yet have a tone
_FORGIVING = (Meaning.NO, Meaning.END, Meaning.REPEAT)  # never yes: "yeah, hihger"
_SUBJECTS = ("my_number", "your_guess", "that", "advice", "no")
_DIRECTIONS = ("rise", "fall", "overshot", "undershot")


@lru_cache(maxsize=1024)
def meaning_of(grammar: Grammar, words: Phrase, typed: bool) -> Reply:
    """A short reply is looked up whole. Anything else is read as a sentence."""
    plain = tuple(word for word in words if word != BREAK)
    readings = dict.fromkeys(_readings(plain))
    for reading in readings:
        if meaning := grammar.whole_lines[typed].get(parts.spelling(" ".join(reading))):
            if meaning is Meaning.QUESTION:
                return _read_sentence(grammar, reading, typed)
            as_sentence = _read_sentence(grammar, reading, typed) if meaning in _TONED else None
            return Reply(meaning, tone=as_sentence.tone if as_sentence else Tone.PLAIN)
    reply = _read_sentence(grammar, _joined(words), typed)
    if reply.verdict is not Verdict.NOTHING:
        return reply
    if plain != words and (unbroken := _read_sentence(grammar, plain, typed)).numbers:
        return unbroken  # "one, one, two"
    last = list(readings)[-1]
    if last != plain and any(part.kind == UNKNOWN for part in parts.cut(plain, {}, ())):
        fluent = _read_sentence(grammar, last, typed)  # it may have been a stammer
        return reply if fluent.verdict is Verdict.NOTHING else fluent
    return reply


def _read_sentence(grammar: Grammar, words: Phrase, typed: bool) -> Reply:
    own = {phrase: means.value for means, phrase in grammar.own if means in grammar.on_offer}
    on_offer = grammar.on_offer
    if Meaning.QUESTION in on_offer and words[:1] == ("is",):
        on_offer -= {Meaning.RANGE}  # "is it under fifty?" asks for no new range
    found = parts.cut(words, own, {meaning.value for meaning in set(Meaning) - on_offer})
    reply = sentences.meaning_of(found, on_offer)
    unknown = sum(part.kind == UNKNOWN for part in found)
    forgiving = typed and reply.meaning in _FORGIVING
    if unknown == 1 and forgiving and parts.holds(words, "unmistakable"):
        return reply
    if unknown or not reply.meaning:
        # "It's awfully high" is all but understood; "it's a bigger table" is about something else.
        all_but = unknown == 1 and found[0].kind in _SUBJECTS and found[-1].kind in _DIRECTIONS
        for_us = all_but or parts.holds(words, "about_the_game")
        return Reply(Meaning.UNCLEAR if for_us else None)
    if any(one.numbers and other.kind == NUMBER for one, other in pairwise(found)):
        return Reply(None)  # "forty ten" is no number, and neither half is the one meant
    return reply if typed or not _easily_misheard(grammar, reply, found) else Reply(None)


def _easily_misheard(grammar: Grammar, reply: Reply, found: list[parts.Part]) -> bool:
    """A sentence that breaks off, or a small number out of the blue: see answer.gram."""
    if found[-1].kind == "filler" and found[-1].words[-1] in words_in("dangling"):
        return True
    introduced = grammar.takes_numbers or any(p.kind in ("my_number", "guessing") for p in found)
    return reply.meaning is Meaning.NUMBER and not introduced and reply.numbers[0] <= 20


def _joined(words: Phrase) -> Phrase:
    """Without a last break, or one inside "no, wait" or "five thousand, two hundred"."""
    inside = {*words_in("correction")}
    around = zip((BREAK, *words), words, (*words[1:], BREAK))
    return tuple(
        word
        for before, word, after in around
        if word != BREAK
        or not (numerals.is_scale(before) or after == BREAK or {before, after} <= inside)
    )


def _readings(words: Phrase) -> Iterator[Phrase]:
    """The words as they are, then with less and less of what only surrounds an answer."""
    yield words
    fillers = {"ok", *words_in("before", "after")}
    words = tuple(word for word in words if word not in fillers)
    yield words
    if any(word[0].isdigit() for word in words):
        return  # "5 50" is no stammer
    # A stammer: "h-h-higher", "higher higher", "too high, too high".
    following = (*words[1:], "")
    words = tuple(
        word
        for word, then in zip(words, following)
        if not then.startswith(word) or numerals.may_begin(word)
    )
    yield words
    half = len(words) // 2
    if words[:half] == words[half:]:
        yield words[:half]
