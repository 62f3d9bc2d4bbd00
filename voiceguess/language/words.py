"""From a line as it was typed or written down, to its words."""

import re
import unicodedata
from itertools import groupby

from voiceguess.language import numerals
from voiceguess.language.jsgf import Phrase
from voiceguess.language.parts import BREAK

Token = re.Match[str]  # a word, punctuation, or any other sign

_WORD = re.compile(
    r"(\d+(?:[.,]\d+)*(?:e[+-]?\d+|[km])?(?!\w)|\w+(?:'\w+)*)"
    r"|([,.;:!?]+)"
    r"|(\S)"
)
_DASH = re.compile(r"[\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}]")
_SIGNS = {"<=": "at most", ">=": "at least", "≤": "at most", "≥": "at least"}
_SIGNS |= {"<": "less than", ">": "more than"}
_SIGN = re.compile(rf"({'|'.join(_SIGNS)}) *(?=-?\d)")
_OPENS_A_NUMBER = ("between", "and", "to", "from", "than")


def words_of(text: str, breaks: bool = False) -> Phrase:
    """Lower-case words and numbers. With `breaks`, the punctuation between clauses is marked.

    A sign that may change a number is never dropped: it is read, or stays as an unknown word.
    """
    tokens = list(_WORD.finditer(_plain(text)))
    words: list[str] = []
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None]):
        if token[1]:
            words.append(token[1])
        elif token[2]:
            if breaks:
                words.append(BREAK)
        elif token[3] == "-":
            words += _dash(before, token, after)
        elif token[3] in "%/*^" or unicodedata.category(token[3]) == "Sm":
            signed = token[3] in "+=" and not _has_digits(before)  # "+5" is 5
            if (_has_digits(before) or _has_digits(after)) and not signed:
                words.append("symbol")
    return tuple(words)


def _plain(text: str) -> str:
    """In one spelling. Superscripts and fractions stay as they are, or 5² would become 52."""
    visible = (c for c in text if unicodedata.category(c) != "Cf")
    runs = groupby(visible, lambda c: unicodedata.category(c) == "No" or c in "⁻⁺")
    text = "".join(
        "".join(run) if kept else unicodedata.normalize("NFKC", "".join(run)) for kept, run in runs
    )
    text = _DASH.sub("-", text.casefold()).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = _SIGN.sub(lambda sign: f" {_SIGNS[sign[1]]} ", numerals.join_digit_groups(text))
    text = re.sub(r"(?<=\d)(?:-|\.\.| - (?=-))(?=-?\d)", " to ", text)
    return re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)


def _dash(before: Token | None, dash: Token, after: Token | None) -> list[str]:
    """A dash is a minus sign, the "to" of a range, a hyphen or punctuation, by where it stands."""
    joins_left = before and before.end() == dash.start()
    if not after or not _is_number(after):
        return ["symbol"] if joins_left and _has_digits(before) and not after else []  # "5-"
    joins_right = after.start() == dash.end()
    if joins_left and before and before[1] and not _has_digits(after):
        return []  # "forty-two"
    if _is_number(before) and not joins_right:
        return ["to"]
    opening = not before or before[0] in _OPENS_A_NUMBER
    if opening or (joins_right and not (joins_left and before and before[1])):
        return ["minus"]
    return ["symbol"] if _has_digits(after) else []  # "no - 5" may be either


def _is_number(token: Token | None) -> bool:
    return bool(token and token[1] and token[1] != "a" and numerals.may_begin(token[1]))


def _has_digits(token: Token | None) -> bool:
    return bool(token and token[0][0].isdigit())
