"""Numbers as people type, say and hear them."""

import re
from fractions import Fraction
from functools import lru_cache

from voiceguess.engine.rules import LARGEST, MAX_DIGITS, MAX_PLACES, Number, Span
from voiceguess.language import jsgf
from voiceguess.language.jsgf import Phrase, Tags, words_in
from voiceguess.language.matching import Matcher

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SCALES = (
    "thousand million billion trillion quadrillion quintillion sextillion septillion "
    "octillion nonillion"
).split()
_SIZES = {"hundred": 100} | {word: 1000 ** (index + 1) for index, word in enumerate(_SCALES)}

_GROUPED = re.compile(r"(?<![\d.,])\d{1,3}(?:[,_' ]\d{3})+(?![\d])")
_FIGURES = re.compile(r"(\d+)(?:\.(\d+))?(?:e\+?(\d{1,9}))?")


class TooManyDigits(ValueError):
    def __init__(self) -> None:
        super().__init__(f"a number may have at most {MAX_DIGITS:,} digits")


def plain(number: Number) -> str:
    """An exact decimal string: -1234.5."""
    return shown(number).replace(",", "")


def shown(number: Number) -> str:
    """With separators: -1,234.5."""
    whole, places = divmod(int(abs(number) * 10**MAX_PLACES), 10**MAX_PLACES)
    decimals = f".{places:0{MAX_PLACES}}".rstrip("0").rstrip(".")
    return f"{'-' if number < 0 else ''}{whole:,}{decimals}"


def spoken(number: Number) -> str:
    """In words, because each speech engine has its own ideas about digits."""
    if number < 0:
        return f"minus {spoken(-number)}"
    whole, _, places = plain(number).partition(".")
    if len(whole) > 3 * (len(_SCALES) + 1):
        power = f"ten to the power {spoken(len(whole) - 1)}"
        rest = (whole[1:] + places).rstrip("0")
        factor = _SMALL[int(whole[0])] + _digit_by_digit(rest)
        return power if factor == "one" else f"{factor} times {power}"
    return _whole_in_words(int(whole)) + _digit_by_digit(places)


def _digit_by_digit(places: str) -> str:
    return " point " + " ".join(_SMALL[int(digit)] for digit in places) if places else ""


def _whole_in_words(number: int) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    name, size = next((name, size) for name, size in reversed(_SIZES.items()) if size <= number)
    count, rest = divmod(number, size)
    joint = " and " if rest < 100 else ", "
    return f"{_whole_in_words(count)} {name}" + (joint + _whole_in_words(rest) if rest else "")


def join_digit_groups(text: str) -> str:
    """1,000 and 1 000 become 1000."""
    return _GROUPED.sub(lambda match: re.sub(r"\D", "", match[0]), text)


def is_number_word(word: str) -> bool:
    return word[0].isdigit() or word in words_in("one_word_number", "scale", "suffix")


def runs_on(words: Phrase, at: int) -> bool:
    """Whether this place is inside a number. "Forty ten" is none, and neither half is meant."""
    return 0 < at < len(words) and is_number_word(words[at - 1]) and is_number_word(words[at])


def read(words: Phrase) -> int | None:
    """The whole number that these lower-case words or figures name, if they name one."""
    found = matcher(words).matches(jsgf.rules()["numeral"], 0)
    numbers = next((values(tags) for end, tags in found if end == len(words)), None)
    return numbers[0] if numbers else None


def continuations(words: Phrase) -> list[Span]:
    """What the number that ends these words could become with more: 401 to 499, from 400."""
    if not words or not is_number_word(words[-1]):
        return []
    number = next(filter(None, (read(words[at:]) for at in range(len(words)))), 0)
    if number <= 0:
        return []
    room, rest = 10 ** (len(str(number)) - len(str(number).rstrip("0"))), number % 1000
    spans = [(number + 1, number + room - 1)] if room > 1 and rest != 10 else []
    for size, most in (100, 20), (1000, 999):  # "ten twenty four"; "twelve thousand"
        if 0 < rest <= most:
            spans.append((number - rest + rest * size, number - rest + (rest + 1) * size - 1))
    return spans


def matcher(words: Phrase) -> Matcher:
    """One that reads each typed number as FIGURES, with its value for a tag."""
    found = Matcher(words)
    for at, word in enumerate(words):
        if figures := _FIGURES.fullmatch(word):
            whole, places, power = figures[1], figures[2] or "", int(figures[3] or 0)
            if max(len(whole), len(places), power) > MAX_DIGITS:
                raise TooManyDigits
            # 1.000 is one in some countries and a thousand in others.
            scaled = power or {*words[at + 1 : at + 2]} & {*words_in("scale", "suffix")}
            if len(places) != 3 or scaled:
                found.also_read(at, "FIGURES", (at + 1, (word,)))
    return found


@lru_cache(maxsize=1024)
def values(tags: Tags) -> tuple[int, ...] | None:
    """The numbers that the tags of a match come to: see numerals.gram. None if one is not whole."""
    stack: list[Number] = []
    scale: Number = 1  # what the last number ended by being multiplied by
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
    is_a_span = len(stack) == 2 and "compare" not in tags
    if is_a_span and scale >= 100 and scale < stack[0] * scale < stack[1]:
        stack[0] *= scale  # "between seven and eight thousand"
    if any(not -LARGEST <= number <= LARGEST for number in stack):
        raise TooManyDigits
    return tuple(map(int, stack)) if all(number.denominator == 1 for number in stack) else None
