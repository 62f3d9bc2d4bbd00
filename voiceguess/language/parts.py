"""Cutting a line into the parts and wordings that grammars/ names."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from voiceguess.language import jsgf, numerals
from voiceguess.language.jsgf import Phrase

BREAK = ","  # stands for any punctuation between two typed clauses
UNKNOWN, NUMBER = "unknown", "number"
_NUMERAL = "<numeral>"
_FILES = ("wordings", "parts", "commands", "games")  # between equals, the earlier wins
_IDLE = (NUMBER, "filler", "adverb", "your_guess", "that", "my_number", "advice", "guessing")
_NOT_PARTS = ("dangling", "unmistakable", "about_the_game", "reserved")

_Match = tuple[int, tuple[int, ...]]  # how many words, and the numbers among them


@dataclass(frozen=True)
class Part:
    kind: str  # the name of a public rule: a meaning, or a part of a sentence
    words: Phrase
    numbers: tuple[int, ...] = ()


def cut(words: Phrase, own: Mapping[Phrase, str], unwanted: Container[str]) -> list[Part]:
    """The cut with the fewest unknown words, then the fewest idle ones, then the fewest parts."""
    best: dict[int, tuple[tuple[int, ...], list[Part]]] = {len(words): ((0, 0, 0), [])}
    for at in reversed(range(len(words))):
        rest = words[at:]
        found = [
            Part(kind, phrase) for phrase, kind in own.items() if rest[: len(phrase)] == phrase
        ]
        found += [*_parts_at(rest), Part(BREAK if rest[0] == BREAK else UNKNOWN, rest[:1])]
        options = []
        for part in sorted(found, key=lambda part: (-len(part.words), part.kind in unwanted)):
            (unknown, idle, count), later = best[at + len(part.words)]
            unknown += part.kind == UNKNOWN
            idle += len(part.words) * (part.kind in _IDLE or part.kind in unwanted)
            options.append(((unknown, idle, count + 1), [part, *later]))
        best[at] = min(options, key=lambda option: option[0])
    return best[0][1]


def holds(words: Phrase, rule: str) -> bool:
    """Whether a phrase of the rule stands anywhere in these words."""
    return any(_matches(f"<{rule}>", words[at:]) for at in range(len(words)))


def understood_words() -> set[str]:
    symbols = {s for file in _FILES for rule in jsgf.rules(file) for p in rule.phrases for s in p}
    return {word for symbol in symbols for word in jsgf.words_under(symbol)}


def spelling(word: str) -> str:
    """Apostrophes are often left out."""
    return word.replace("'", "")


@lru_cache(maxsize=1024)
def _parts_at(words: Phrase) -> list[Part]:
    """Every part that these words could begin with."""
    first = _NUMERAL if numerals.may_begin(words[0]) else ""
    patterns = _patterns().get(spelling(words[0]), []) + _patterns().get(first, [])
    return [
        Part(kind, words[:length], numbers)
        for _, kind, pattern in sorted(patterns)
        for length, numbers in _fits(pattern, words)
    ]


@cache
def _patterns() -> dict[str, list[tuple[int, str, Phrase]]]:
    """Each pattern, with its rank and its kind, under every word that it can begin with."""
    rules = [rule for file in _FILES for rule in jsgf.rules(file) if rule.public]
    listened, fillers = (
        jsgf.rules("commands") + jsgf.rules("games"),
        jsgf.referred_to("<filler>").phrases,
    )
    index: dict[str, list[tuple[int, str, Phrase]]] = {
        _NUMERAL: [(len(rules), NUMBER, (_NUMERAL,))]
    }
    for rank, rule in enumerate(rule for rule in rules if rule.name not in _NOT_PARTS):
        for pattern in rule.phrases:
            # A question's sentences are for the ear; here they are put together from parts. And
            # "what" asks for a repeat only when it stands alone.
            if rule in listened and (_has_reference(pattern) or pattern in fillers):
                continue
            for word in _first_words(pattern[0]):
                index.setdefault(word, []).append((rank, rule.name, pattern))
    return index


def _has_reference(pattern: Phrase) -> bool:
    return any(map(jsgf.is_reference, pattern))


@cache
def _first_words(symbol: str) -> frozenset[str]:
    if symbol == _NUMERAL or not jsgf.is_reference(symbol):
        return frozenset({spelling(symbol)})
    return frozenset().union(*(_first_words(way[0]) for way in jsgf.referred_to(symbol).phrases))


def _fits(pattern: Phrase, words: Phrase) -> Iterator[_Match]:
    """Each way in which the pattern fits the start of the words."""
    if not pattern:
        yield 0, ()
    elif words:
        for length, numbers in _matches(pattern[0], words):
            for more, later in _fits(pattern[1:], words[length:]):
                yield length + more, numbers + later


@lru_cache(maxsize=4096)  # many patterns begin with the same rule
def _matches(symbol: str, words: Phrase) -> list[_Match]:
    if not jsgf.is_reference(symbol):
        return [(1, ())] if spelling(symbol) == spelling(words[0]) else []
    if symbol == _NUMERAL:
        lengths = range(len(words) if numerals.may_begin(words[0]) else 0, 0, -1)
        values = ((length, numerals.read(words[:length])) for length in lengths)
        return [(length, (value,)) for length, value in values if value is not None]
    if spelling(words[0]) not in _first_words(symbol):
        return []
    return [match for way in jsgf.referred_to(symbol).phrases for match in _fits(way, words)]
