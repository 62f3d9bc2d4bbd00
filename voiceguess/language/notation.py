"""These functions write numbers as the game shows and says them."""

import re
from functools import lru_cache

from voiceguess.engine.rules import MAX_PLACES, Number
from voiceguess.language.record import Language


def plain(number: Number) -> str:
    """Return the number as an exact decimal for programs to read, such as -1234.5."""
    whole, places = divmod(int(abs(number) * 10**MAX_PLACES), 10**MAX_PLACES)
    decimals = f".{places:0{MAX_PLACES}}".rstrip("0").rstrip(".")
    return f"{'-' if number < 0 else ''}{whole}{decimals}"


def shown(language: Language, number: Number) -> str:
    """Return the number with the language's separators, such as -1,234.5."""
    whole, point, places = plain(number).lstrip("-").partition(".")
    grouped = f"{int(whole):,}".replace(",", language.numbers.group)
    return f"{'-' if number < 0 else ''}{grouped}{point and language.numbers.point}{places}"


@lru_cache(maxsize=512)  # The same few numbers fill every line of a turn.
def spoken(language: Language, number: Number) -> str:
    """Return the number in words, because speech engines differ in how they read digits."""
    forms = language.numbers
    if number < 0:
        return forms.negative.format(number=spoken(language, -number))
    whole, _, places = plain(number).partition(".")
    if len(whole) <= forms.most_digits:
        return _with_places(language, int(whole), places)
    power = forms.power.format(power=spoken(language, len(whole) - 1))
    first, rest = int(whole[0]), (whole[1:] + places).rstrip("0")
    factor = _with_places(language, first, rest)
    return forms.times.format(factor=factor, power=power) if first > 1 or rest else power


def words_for(language: Language, number: int) -> list[str]:
    return re.split(r"[ ,-]+", spoken(language, number))


def _with_places(language: Language, whole: int, places: str) -> str:
    text = _in_words(language, whole)
    if places:
        digits = " ".join(_in_words(language, int(digit)) for digit in places)
        text = language.numbers.decimals.format(whole=text, places=digits)
    return language.rewritten("spoken", text)


def _in_words(language: Language, number: int) -> str:
    """Spell out a number. In the table, a word covers one number; a list, all up to the next."""
    table = language.number_words
    if isinstance(word := table.get(number), str):
        return word
    base = max(each for each in table if each <= number and not isinstance(table[each], str))
    forms = table[base]
    count, rest = divmod(number, 10 ** (len(str(base)) - 1))
    if "{count}" not in forms[0]:
        count, rest = 0, number - base
    form = forms[0 if not rest else 1 if rest < 100 else -1]
    return form.format(count=_in_words(language, count), rest=_in_words(language, rest))
