"""Between the words that a player says and the way that whisper writes them."""

import itertools
import re
from collections.abc import Iterator

from voiceguess.language import numerals
from voiceguess.language.jsgf import Phrase, words_in
from voiceguess.language.words import spellings, words_of


def as_written(phrase: Phrase) -> Iterator[str]:
    """The ways in which it might write a phrase: in either case, and with numbers in digits."""
    forms = {phrase, tuple(_with_digits(phrase))}
    if len(phrase) > 1 and phrase[0] in words_in("before"):
        forms.add(phrase[1:])  # it leaves out an "um"
    for text in map(" ".join, forms):
        text = re.sub(r"\bi\b", "I", text)
        yield from (text, text[0].upper() + text[1:])


def as_spoken(text: str) -> list[Phrase]:
    """The words behind a text. Digits may be read two ways: 5-10 is a range, or "five ten"."""
    digit_by_digit = re.sub(r"(?<=\d)[-.:](?=\d)", " ", text)
    return [
        words_of(" ".join(map(_in_words, words_of(t.replace("- ", " ")))))
        for t in dict.fromkeys((text, digit_by_digit))
    ]


def _in_words(word: str) -> str:
    if not word.isdecimal() or len(word) > 9:
        return word if word.isalpha() else spellings().get(word, word)  # "20s"
    return " ".join(map(numerals.spoken, map(int, word if word[0] == "0" else [word])))


def _with_digits(phrase: Phrase) -> Iterator[str]:
    for _, run in itertools.groupby(phrase, lambda word: word in words_in("numeral")):
        number = numerals.read(words := tuple(run))
        yield from words if number is None else [numerals.plain(number)]
