"""Numbers as people type, say and hear them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from voiceguess.engine.rules import LARGEST, MAX_DIGITS, MAX_PLACES, Number

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SCALES = (
    "thousand million billion trillion quadrillion quintillion sextillion septillion "
    "octillion nonillion"
).split()
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {
    word: 20 + 10 * index for index, word in enumerate(_TENS)
}
_SCALE_VALUES = {word: 1000 ** (index + 1) for index, word in enumerate(_SCALES)}

_GROUPED = re.compile(r"(?<![\d.,])\d{1,3}(?:[,_' ]\d{3})+(?![\d])")
_DIGITS = re.compile(r"(\d+)(?:\.(\d+))?(?:e\+?(\d{1,9}))?([km]?)")
_SIZES = {"hundred": 100} | _SCALE_VALUES
_SUFFIXES = {"": 1, "k": 1000, "m": 10**6}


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


def may_begin(word: str) -> bool:
    """Whether a number could start with this word."""
    names = ("a", "half", "hundred", "minus", "negative")
    return word[0].isdigit() or word in _VALUES or word in _SCALE_VALUES or word in names


def is_scale(word: str) -> bool:
    return word in _SCALE_VALUES


def read(words: Sequence[str]) -> int | None:
    """The whole number that these lower-case words or digits name, if they name one."""
    negative = bool(words) and words[0] in ("minus", "negative")
    words = words[negative:]
    value = _from_digits(words) if words and words[0][0].isdigit() else _from_words(words)
    if value is None:
        return None
    if value > LARGEST:
        raise TooManyDigits
    return -value if negative else value


def _from_digits(words: Sequence[str]) -> int | None:
    """1000, 1e6, 1k, 2.5 million."""
    match = _DIGITS.fullmatch(words[0])
    scale = (_SUFFIXES | _SIZES).get(" ".join(words[1:]))
    if not match or not scale or (match[4] and words[1:]):
        return None
    scale *= _SUFFIXES[match[4]]
    whole, places, power = match[1], match[2] or "", int(match[3] or 0)
    if max(len(whole), len(places), power) > MAX_DIGITS:
        raise TooManyDigits
    if len(places) == 3 and not power and scale == 1:
        return None  # 1.000 is one in some countries and a thousand in others
    value = Fraction(int(whole + places) * 10**power * scale, 10 ** len(places))
    return int(value) if value.denominator == 1 else None


def _from_words(words: Sequence[str], inside: bool = False) -> int | None:
    """`inside` a larger number, "two two" is a stammer and not twenty-two."""
    if not words:
        return None
    for name, size in reversed(_SIZES.items()):
        if name in words:
            before, after = words[: words.index(name)], words[words.index(name) + 1 :]
            if (share := _fraction(before)) and not after and not inside:
                return int(share * size) if (share * size).denominator == 1 else None
            count = 1 if list(before) in ([], ["a"]) else _from_words(before, inside=True)
            rest = _from_words(after[after[0] == "and" :], inside=True) if after else 0
            if not count or rest is None or rest >= size or count >= min(size, 1000):
                return None
            return count * size + rest
    if (small := _below_hundred(words)) is not None:
        return small
    short = _shorthand(words)
    return None if inside and short is not None and short < 100 else short


def _fraction(words: Sequence[str]) -> Fraction | None:
    """half a, two and a half, two point five."""
    match words:
        case ["half", "a"]:
            return Fraction(1, 2)
        case [*whole, "and", "a", "half"] if count := _below_hundred(whole):
            return count + Fraction(1, 2)
    if "point" not in words:
        return None
    count, places = _below_hundred(words[: words.index("point")]), words[words.index("point") + 1 :]
    digits = [_VALUES.get(word, 10) for word in places]
    if count is None or not digits or max(digits) > 9:
        return None
    return count + Fraction(int("".join(map(str, digits))), 10 ** len(digits))


def _below_hundred(words: Sequence[str]) -> int | None:
    match [_VALUES.get(word) for word in words]:
        case [int(value)]:
            return value
        case [int(tens), int(units)] if tens >= 20 and 0 < units < 10:
            return tens + units
    return None


def _shorthand(words: Sequence[str]) -> int | None:
    """five twelve, ten twenty four, five oh two, five one two."""
    digits = [0 if word == "oh" else _VALUES.get(word, 10) for word in words]
    if len(words) <= MAX_DIGITS and words[0] != "oh" and max(digits) < 10:
        return int("".join(map(str, digits)))
    for cut in (2, 1):
        first, second = _below_hundred(words[:cut]), _below_hundred(words[cut:])
        if first and second and first <= 20 and second >= 10:
            return first * 100 + second
    return None
