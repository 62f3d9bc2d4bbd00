"""From a line as it was typed or written down, to its words."""

import re
import unicodedata

from voiceguess.language import numerals
from voiceguess.language.jsgf import Phrase
from voiceguess.language.parts import BREAK

_WORD = re.compile(r"(\d+(?:[.,]\d+)*(?:e[+-]?\d+)?(?!\w)|\w+(?:'\w+)*)|[,.;:!?]+")


def words_of(text: str, breaks: bool = False) -> Phrase:
    """Lower-case words and numbers. With `breaks`, the punctuation between clauses is marked."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("\N{MINUS SIGN}", "-")
    text = numerals.join_digit_groups(text)
    text = re.sub(r"(?<=\d)(?:[-\N{EN DASH}]|\.\.)(?=-?\d)", " to ", text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    found = _WORD.findall(re.sub(r"(?<!\w)-(?=\d)", " minus ", text))
    return tuple(word or BREAK for word in found if word or breaks)
