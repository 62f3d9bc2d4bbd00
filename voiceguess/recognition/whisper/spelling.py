"""This module converts between the words that a player says and the way whisper writes them."""

import itertools
import re
from collections.abc import Iterator, Set

from voiceguess.language import notation, numerals
from voiceguess.language.jsgf import Phrase
from voiceguess.language.record import Language
from voiceguess.language.words import spellings, words_of


def as_written(language: Language, phrase: Phrase) -> Iterator[str]:
    """Yield the ways that whisper might write a phrase: in either case, and with digits."""
    forms = {phrase, tuple(with_digits(language, phrase))}
    if len(phrase) > 1 and language.rules.has(phrase[0], "before"):
        forms.add(phrase[1:])  # Whisper leaves out an "um".
    for text in map(" ".join, forms):
        text = language.rewritten("whisper", text)
        yield from (text, text[0].upper() + text[1:])


def with_capitals(phrase: Phrase, names: Set[str]) -> Phrase:
    return tuple(word.capitalize() if word.removesuffix("'s") in names else word for word in phrase)


def as_spoken(language: Language, text: str) -> list[Phrase]:
    """Return each reading of a text as words. There may be two: 5-10 is a range, or "five ten"."""
    digit_by_digit = re.sub(r"(?<=\d)[-.:](?=\d)", " ", text)
    ways = (words_of(language, t.replace("- ", " ")) for t in dict.fromkeys((text, digit_by_digit)))
    return [words_of(language, " ".join(_in_words(language, w) for w in way)) for way in ways]


def _in_words(language: Language, word: str) -> str:
    if not word.isdecimal() or len(word) > 9:
        # An example is "20s".
        return word if word.isalpha() else spellings(language).get(word, word)
    return " ".join(notation.spoken(language, int(n)) for n in (word if word[0] == "0" else [word]))


def with_digits(language: Language, phrase: Phrase) -> Iterator[str]:
    for _, run in itertools.groupby(phrase, lambda word: language.rules.has(word, "numeral")):
        number = numerals.read(language, words := tuple(run))
        yield from words if number is None else [notation.plain(number)]
