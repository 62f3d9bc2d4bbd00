"""From a line as it was typed or written down, to its words."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from voiceguess.language import jsgf, numerals
from voiceguess.language.jsgf import Phrase, words_in

BREAK, QUERY = ",", "?"  # any punctuation between two typed clauses is one of these
Token = re.Match[str]  # a word, punctuation, or any other sign

_WORD = re.compile(
    r"(\d+(?:[.,]\d+)*(?:e[+-]?\d+)?(?:'\w+)?(?=[km]?(?!\w))|\w+(?:'\w+)*)"
    r"|([,.;:!?]+)"
    r"|(\S)"
)
_DASH = re.compile(r"[\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}]")


def words_of(text: str, typed: bool = False) -> Phrase:
    """Lower-case words and numbers. If `typed`, with punctuation, arrows and thumbs as well.

    A sign that may change a number is never dropped: it is read, or stays as an unknown word.
    """
    tokens = list(_WORD.finditer(_plain(text)))
    signs = {token[3] for token in tokens}
    if typed and len(signs) == 1 and (sign := signs.pop()) and sign.isprintable():
        return (sign,)  # by itself, such as "+"
    words: list[str] = []
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None]):
        if token[1] or (typed and token[0] in spellings()):
            words += _without_ending(token[0])
        elif token[2]:
            if typed and not re.fullmatch(r"\.\.+", token[2]):  # "..." is only a pause
                words.append(QUERY if QUERY in token[2] else BREAK)
        elif token[3] == "-":
            words += _dash(before, token, after)
        elif token[3] in "%/*^" or unicodedata.category(token[3]) == "Sm":
            signed = token[3] in "+=" and not _has_digits(before)  # "+5" is 5
            if (_has_digits(before) or _has_digits(after)) and not signed:
                words.append(token[3])
    return tuple(words)


def spellings() -> dict[str, str]:
    """Signs and chat spellings, each with the word that it may stand for."""
    return _table("spelling")


def _without_ending(word: str) -> list[str]:
    """ "Fifty's too high" has a number in it."""
    for ending, meant in _table("ending").items():
        if word.endswith(ending) and numerals.is_number_word(word.removesuffix(ending)):
            return [word.removesuffix(ending), meant]
    return [word]


@cache
def _table(rule: str) -> dict[str, str]:
    return {word: meant for (word,), (meant,) in jsgf.sentences(jsgf.rules()[rule])}


def _plain(text: str) -> str:
    """In one spelling. Superscripts and fractions stay as they are, or 5² would become 52."""
    visible = (c for c in text if unicodedata.category(c) != "Cf")
    runs = groupby(visible, lambda c: unicodedata.category(c) == "No" or c in "⁻⁺")
    text = "".join(
        "".join(run) if kept else unicodedata.normalize("NFKC", "".join(run)) for kept, run in runs
    )
    text = _DASH.sub("-", text.casefold()).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    signs, text = _table("sign"), numerals.join_digit_groups(text)
    text = re.sub(rf"({'|'.join(signs)}) *(?=-?\d)", lambda sign: f" {signs[sign[1]]} ", text)
    text = re.sub(r"(?<=\d)(?:-|\.\.| - (?=-))(?=-?\d)", f" {_table('dash')['..']} ", text)
    return re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)


def _dash(before: Token | None, dash: Token, after: Token | None) -> list[str]:
    """A dash is a minus sign, the "to" of a range, a hyphen or punctuation, by where it stands."""
    joins_left = before and before.end() == dash.start()
    if not after or not _is_number(after):
        return ["-"] if joins_left and _has_digits(before) and not after else []  # "5-"
    joins_right = after.start() == dash.end()
    if joins_left and before and before[1] and not _has_digits(after):
        return []  # "forty-two"
    if _is_number(before) and not joins_right:
        return [_table("dash")[".."]]
    opening = not before or before[0] in words_in("opens_a_number")
    if opening or (joins_right and not (joins_left and before and before[1])):
        return [_table("dash")["-"]]
    return ["-"] if _has_digits(after) else []  # "no - 5" may be either


def _is_number(token: Token | None) -> bool:
    return bool(token and token[1] and numerals.is_number_word(token[1]))


def _has_digits(token: Token | None) -> bool:
    return bool(token and token[0][0].isdigit())
