"""These functions read numbers as people type and say them."""

import re
from fractions import Fraction
from functools import cache, lru_cache

from voiceguess.engine.rules import LARGEST, MAX_DIGITS, MAX_PLACES, Ends, Number
from voiceguess.language import notation
from voiceguess.language.jsgf import Phrase, Tags, unaccented
from voiceguess.language.matching import Matcher
from voiceguess.language.record import Language

_SWAPPED = {",": ".", ".": ","}
_GROUPED = re.compile(r"(?<![\d.,])(?!0)\d{1,3}(?:[,_' ]\d{3})+(?![\d])")
_MILLIONS = re.compile(r"(?<![\d.,])\d{1,3}([.,])\d{3}(?:\1\d{3})+(?!\d|\1\d)")
_FIGURES = re.compile(r"(\d+)(?:\.(\d+))?(?:e\+?(\d{1,9}))?")


class TooManyDigits(ValueError):
    def __init__(self) -> None:
        super().__init__(f"a number may have at most {MAX_DIGITS:,} digits")


def without_separators(language: Language, text: str) -> str:
    """Turn 1,000 and 1 000 into 1000. With a decimal comma, turn 1.000 into 1000, 1,5 into 1.5.

    A mark that comes twice is no decimal point, so 1,000,000 and 1.000.000 are alike everywhere.
    """
    text = _MILLIONS.sub(lambda match: match[0].replace(match[1], ""), text)
    has_a_comma = language.numbers.point == ","
    if has_a_comma:
        text = re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: _SWAPPED[mark[0]], text)
    text = _GROUPED.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    # A full stop that groups nothing is a decimal point there too, as it is in Mexico.
    return re.sub(r"(?<=\d),(?=\d)", ".", text) if has_a_comma else text


def pieces(language: Language, word: str) -> list[str]:
    """Split a number that is written as one word: "dreiundvierzig" gives drei, und, vierzig."""
    if not language.numbers.compounds:
        return [word]
    parts = _compound_parts(language)
    found = re.findall("|".join(parts), unaccented(word))
    is_compound = len(found) > 1 and "".join(found) == unaccented(word)
    return [parts[part] for part in found] if is_compound else [word]


@cache
def _compound_parts(language: Language) -> dict[str, str]:
    """Return the parts of number words, longest first, so that "achtzehn" is not 8 and 10."""
    parts = sorted(language.rules.words_in("compound_part"), key=len, reverse=True)
    return {unaccented(part): part for part in parts}


def is_number_word(language: Language, word: str) -> bool:
    return word[0].isdigit() or language.rules.has(word, "one_word_number", "scale", "suffix")


def runs_on(language: Language, words: Phrase, at: int) -> bool:
    """Return whether this position lies between two number words. "Forty ten" must not be split."""
    return 0 < at < len(words) and all(is_number_word(language, w) for w in words[at - 1 : at + 1])


def read(language: Language, words: Phrase) -> int | None:
    """Return the whole number that these lower-case words or figures name, or None."""
    found = matcher(language, words).matches(language.rules["numeral"], 0)
    numbers = next((values(tags) for end, tags in found if end == len(words)), None)
    return numbers[0] if numbers and isinstance(numbers[0], int) else None


def continuations(language: Language, words: Phrase) -> list[Ends]:
    """Return the ranges that more words could turn the last number into: 401 to 499 for 400."""
    if not words or not is_number_word(language, words[-1]):
        return []
    number = next(filter(None, (read(language, words[at:]) for at in range(len(words)))), 0)
    if number <= 0:
        return []
    room, rest = 10 ** (len(str(number)) - len(str(number).rstrip("0"))), number % 1000
    spans = [(number + 1, number + room - 1)] if room >= 100 else []
    if small := number % 100:
        spans += [(number - small + a, number - small + b) for a, b in _extensions(language, small)]
    for size, most in (100, 20), (1000, 999):  # "ten twenty four"; "twelve thousand"
        if 0 < rest <= most:
            spans.append((number - rest + rest * size, number - rest + (rest + 1) * size - 1))
    return spans


@lru_cache(maxsize=1024)
def _extensions(language: Language, small: int) -> list[Ends]:
    """Return the range below 100 that a number's words may begin: "soixante" may yet be 79."""
    start = notation.words_for(language, small)
    larger = range(small + 1, 100)
    found = [n for n in larger if notation.words_for(language, n)[: len(start)] == start]
    return [(found[0], found[-1])] if found else []


def matcher(language: Language, words: Phrase) -> Matcher:
    """Return a matcher that reads each typed number as FIGURES, tagged with its value."""
    found = Matcher(words)
    for at, word in enumerate(words):
        if figures := _FIGURES.fullmatch(word):
            whole, places, power = figures[1], figures[2] or "", int(figures[3] or 0)
            if max(len(whole), len(places), power) > MAX_DIGITS:
                raise TooManyDigits
            # 1.000 is one in some countries and a thousand in others.
            following = "".join(words[at + 1 : at + 2])
            scaled = power or language.rules.has(following, "scale", "suffix")
            if len(places) != 3 or scaled or whole == "0" or len(whole) > 3:
                found.also_read(at, "FIGURES", (at + 1, (word,)))
    return found


@lru_cache(maxsize=1024)
def values(tags: Tags) -> tuple[Number, ...] | None:
    """Return the numbers that the tags work out to, or None if one has too many decimal places."""
    stack: list[Number] = []  # The tags are a sum in postfix: see numerals.gram.
    scale: Number = 1  # The last number's final step was to multiply it by this.
    for tag in tags:
        if tag in ("+", "*"):
            last, first = stack.pop(), stack.pop()
            stack.append(first + last if tag == "+" else first * last)
            scale = last if tag == "*" else 1
        elif tag == "dup":
            stack.append(stack[-1])
        elif tag.lstrip("-")[:1].isdigit():
            stack.append(int(tag) if tag.isdigit() else Fraction(tag))
            scale = 1
    if len(stack) == 2 and "compare" not in tags and _shares_the_scale(stack[0], stack[1], scale):
        stack[0] *= scale
    if any(not -LARGEST <= number <= LARGEST for number in stack):
        raise TooManyDigits
    if any(number * 10 ** (MAX_PLACES if "clue" in tags else 0) % 1 for number in stack):
        return None
    return tuple(number if number % 1 else int(number) for number in stack)


def _shares_the_scale(first: Number, last: Number, scale: Number) -> bool:
    """Return whether the scale applies to both ends, as in "between seven and eight thousand".

    Most ranges start at one, so "one to five hundred" does too, and so does "one to ten million".
    """
    if first <= 1 and (scale < 10**6 or last >= 10 * scale):
        return False
    return scale >= 100 and 0 < first * scale < last
