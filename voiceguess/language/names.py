"""A player's name may be any text. These functions compare one, find it in a line, and say it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from voiceguess.language.text import Text
from voiceguess.language.words import APOSTROPHE

NAME, NAMES = "NAME", "NAME's"  # In a pattern, these words stand for a name and its possessive.

# Only these marks are accents. In a script such as Devanagari, the marks are the vowels.
_ACCENT = re.compile("[\N{COMBINING GRAVE ACCENT}-\N{COMBINING LATIN SMALL LETTER X}]")
# Unicode cannot split the accent from these letters.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\N{LATIN SMALL LETTER DOTLESS I}": "i"})


class Mention(NamedTuple):
    """A mention is a name in a line, with the text on each side of it."""

    name: str
    before: str
    stand_in: str  # This is NAME or NAMES.
    after: str


@lru_cache(maxsize=10_000)
def folded(text: str) -> str:
    """Return text without case, accents, hyphens and full stops, which people leave out."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)
    return " ".join(re.sub(r"[-.]", " ", APOSTROPHE.sub("'", bare)).split())


def mentions(line: str, names: Sequence[str]) -> Iterator[Mention]:
    """Yield each of these names that the line holds: the longest first, then the best spelt."""
    text = folded(line)
    present = (name for name in names if folded(name) in text)
    for name in sorted(present, key=lambda name: (-len(folded(name)), name not in line)):
        whole = rf"(?<![^\s,'¡]){re.escape(folded(name))}('s?|s)?(?![^\s,;:!?])"
        if found := re.search(whole, text):
            stand_in = NAMES if found[1] else NAME
            yield Mention(name, text[: found.start()], stand_in, text[found.end() :])


def text_of(name: str) -> Text:
    """Return a name for a line. Its signs are not spoken, as a speech engine may obey them."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c == "'" else " " for c in name)
    return Text(name, " ".join("".join(kept).split()))
