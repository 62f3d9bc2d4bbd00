"""Mending corrects the spelling of a typed line in which a word or two is in no pattern."""

import heapq
import itertools
import re
from collections.abc import Iterator
from functools import cache

from voiceguess.language import clauses
from voiceguess.language.jsgf import Phrase, unaccented
from voiceguess.language.matching import spelling
from voiceguess.language.record import Language
from voiceguess.language.words import spellings

# Each correction is parsed in full, so these limits bound the time that a line can take.
_MOST_WORDS, _MOST_UNKNOWN, _MOST_WORDS_TRIED = 12, 2, 30
_LONGEST_WORD = 20  # letters
# These costs are counted in typing mistakes.
_OTHER_FIRST_LETTER = 0.25  # People seldom mistype the first letter.
_UNUSUAL = 0.25  # A word that the game does not teach is less likely.
_PASSED_OVER = 3.0  # Dropping a word costs this much, and no correction may cost more.

Mend = tuple[float, Phrase]


def mends(language: Language, words: Phrase) -> list[Mend]:
    """Return the nearest lines whose words are all known, each with its cost, cheapest first."""
    unknown = [at for at, word in enumerate(words) if is_unknown(language, word)]
    if len(words) > _MOST_WORDS or not 0 < len(unknown) <= _MOST_UNKNOWN:
        return []
    tries = _MOST_WORDS_TRIED // len(words)
    options: list[list[Mend]] = [[(0, (word,))] for word in words]
    for at in unknown:
        options[at] = heapq.nsmallest(tries - 1, _near(language, words[at]))
        if len(unknown) == 1 and _may_pass_over(language, words, at):
            options[at].append((_PASSED_OVER, ()))
    lines = (
        (sum(cost for cost, _ in picks), sum((phrase for _, phrase in picks), ()))
        for picks in itertools.product(*options)
    )
    return heapq.nsmallest(tries, (line for line in lines if line[0] <= _PASSED_OVER))


def is_unknown(language: Language, word: str) -> bool:
    return any(map(str.isalpha, word)) and spelling(word) not in _known(language)


def _may_pass_over(language: Language, words: Phrase, at: int) -> bool:
    """Return whether a word may be dropped. "Calm" in "calm down" may not, nor one with a digit."""
    beside = words[max(at - 1, 0) : at + 2]
    is_bound = any(language.rules.has(word, "everyday", "part_of_a_phrase") for word in beside)
    others = any(word[0].isalnum() for word in words[:at] + words[at + 1 :])
    return others and spelling(words[at]).isalpha() and not is_bound


def unstretched(language: Language, word: str) -> str:
    """Shorten a stretched word such as "hiiigher" or "yesss", which is not counted as a typo."""
    if not (re.search(r"([^\W\d])\1\1", word) and is_unknown(language, word)):
        return word
    double, single = (re.sub(r"(.)\1{2,}", r"\1" * times, word) for times in (2, 1))
    return single if is_unknown(language, double) else double


def _near(language: Language, word: str) -> Iterator[Mend]:
    from rapidfuzz.distance import DamerauLevenshtein  # It is slow to import, and seldom needed.

    word, known = spelling(word), _known(language)
    if (figures := word.replace("o", "0")).isdecimal():
        yield 1, (figures,)
    if not word.isalpha() or len(word) > _LONGEST_WORD:
        return
    for at in range(2, len(word) - 1):  # a missing space
        if word[:at] in known and word[at:] in known:
            yield 1 + 2 * _UNUSUAL, (word[:at], word[at:])
    common = set(map(unaccented, language.rules.words_in("usual", "comparative", "numeral")))
    for other in (other for other in known if abs(len(other) - len(word)) <= 2):
        slips = DamerauLevenshtein.distance(word, other)
        if len(word) < 3:
            near = word == other[::-1]
        elif other in common and word[0] == other[0]:
            near = slips <= 1 + (len(word) > 4) or word == re.sub("[aeiou]", "", other)
        else:
            near = slips <= 1 + (len(word) > 7) and len(other) > 1
        if near:
            extra = _OTHER_FIRST_LETTER * (word[0] != other[0]) + _UNUSUAL * (other not in common)
            yield min(slips, 2) + extra, (other,)


@cache
def _known(language: Language) -> frozenset[str]:
    return frozenset(map(spelling, (*clauses.known_words(language), *spellings(language))))
