"""This module splits a typed or transcribed line into words."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from voiceguess.language import jsgf, numerals
from voiceguess.language.jsgf import Phrase, unaccented
from voiceguess.language.record import Language

BREAK, QUERY = ",", "?"  # All punctuation between two typed clauses becomes one of these.
Token = re.Match[str]  # a word, punctuation, or any other sign

_WORD = re.compile(
    r"(\d+(?:[.,]\d+)*(?:e[+-]?\d+)?(?:'\w+)?(?=[km]?(?!\w))|\w+(?:'\w+)*)"
    r"|([,.;:!?]+)"
    r"|(\S)"
)
APOSTROPHE = re.compile(r"[\N{RIGHT SINGLE QUOTATION MARK}\N{MODIFIER LETTER APOSTROPHE}]")
_DASH = re.compile(r"[\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}]")


def words_of(language: Language, text: str, typed: bool = False) -> Phrase:
    """Return lower-case words and numbers, and if `typed`, punctuation, arrows and thumbs too.

    A sign that may change a number is never dropped: it is read, or stays as an unknown word.
    """
    tokens = list(_WORD.finditer(_normalised(language, text)))
    signs = {token[3] for token in tokens}
    if typed and len(signs) == 1 and (sign := signs.pop()) and sign.isprintable():
        return (sign,)  # The line is only a sign, such as "+".
    words: list[str] = []
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None]):
        if token[1] or (typed and token[0] in spellings(language)):
            words += _without_ending(language, token[0])
        elif token[2]:
            if typed and not re.fullmatch(r"\.\.+", token[2]):  # "..." is only a pause
                words.append(QUERY if QUERY in token[2] else BREAK)
        elif token[3] == "-":
            words += _dash(language, before, token, after)
        elif token[3] in "%/*^" or unicodedata.category(token[3]) == "Sm":
            signed = token[3] in "+=" and not _has_digits(before)  # "+5" is 5
            if (_has_digits(before) or _has_digits(after)) and not signed:
                words.append(token[3])
    return tuple(words)


def spellings(language: Language) -> dict[str, str]:
    """Return a table from signs and chat spellings to the words that they may stand for."""
    return _table(language, "spelling")


def _without_ending(language: Language, word: str) -> list[str]:
    """Split a number from its ending, as in "fifty's too high", or a compound into its parts."""
    for ending, meant in _table(language, "ending").items():
        if word.endswith(ending) and numerals.is_number_word(language, word.removesuffix(ending)):
            return [word.removesuffix(ending), meant]
    return numerals.pieces(language, word)


@cache
def _table(language: Language, rule: str) -> dict[str, str]:
    return {unaccented(word): meant for (word,), (meant,) in jsgf.sentences(language.rules[rule])}


def _normalised(language: Language, text: str) -> str:
    """Normalise the spelling, but keep superscripts and fractions, or 5² would become 52."""
    visible = (c for c in text if unicodedata.category(c) != "Cf")
    runs = groupby(visible, lambda c: unicodedata.category(c) == "No" or c in "⁻⁺")
    text = "".join(
        "".join(run) if kept else unicodedata.normalize("NFKC", "".join(run)) for kept, run in runs
    )
    text = APOSTROPHE.sub("'", _DASH.sub("-", text.lower()))
    text = numerals.without_separators(language, language.rewritten("typed", text))
    signs, to = _table(language, "sign"), _table(language, "dash")[".."]
    text = re.sub(rf"({'|'.join(signs)}) *(?=-?\d)", lambda sign: f" {signs[sign[1]]} ", text)
    text = re.sub(r"(?<=\d)(?:-|\.\.| - (?=-))(?=-?\d)", f" {to} ", text)
    return re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)


def _dash(language: Language, before: Token | None, dash: Token, after: Token | None) -> list[str]:
    """Read a dash as a minus sign, the "to" of a range, a hyphen or punctuation, by its place."""
    joins_left = before and before.end() == dash.start()
    if not after or not _is_number(language, after):
        return ["-"] if joins_left and _has_digits(before) and not after else []  # "5-"
    joins_right = after.start() == dash.end()
    if joins_left and before and before[1] and not _has_digits(after):
        return []  # "forty-two"
    if _is_number(language, before) and not joins_right:
        return [_table(language, "dash")[".."]]
    opening = not before or language.rules.has(before[0], "opens_a_number")
    if opening or (joins_right and not (joins_left and before and before[1])):
        return [_table(language, "dash")["-"]]
    return ["-"] if _has_digits(after) else []  # "no - 5" may be either


def _is_number(language: Language, token: Token | None) -> bool:
    word = token and token[1] and numerals.pieces(language, token[1])[-1]
    return bool(word and numerals.is_number_word(language, word))


def _has_digits(token: Token | None) -> bool:
    return bool(token and token[0][0].isdigit())
