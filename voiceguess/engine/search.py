"""The search picks the next guess. `above` and `below` are exclusive bounds, or None if absent."""

import math
from fractions import Fraction

from voiceguess.engine.rules import LARGEST, MAX_PLACES, Number

# With no range we take the chance that a number exceeds x to be
# 1 / (1 + log2(1 + x / _TYPICAL) / _SPREAD): mostly small, yet any size can be reached.
_TYPICAL = 40
_SPREAD = 2
# Any split this near to even costs next to nothing, so the roundest one is taken.
_NEAR_EVEN = (Fraction(42, 100), Fraction(58, 100))
_HALF = Fraction(1, 2)


def midpoint(above: Number, below: Number) -> int | None:
    """Return the middle whole number between the bounds, rounding down, or None if none fits."""
    first, last = math.floor(above) + 1, math.ceil(below) - 1
    return (first + last) // 2 if first <= last else None


def leaning(first: int, last: int, share: Fraction, spare_guesses: int) -> int:
    """Return the guess this share of the way from first to last, as far as spare guesses allow."""
    if share == _HALF:
        return (first + last) // 2
    return within_promise(first + round((last - first) * share), first, last, spare_guesses)


def within_promise(aim: int, first: int, last: int, spare_guesses: int) -> int:
    """Return the guess nearest the aim that lets the spare guesses finish, or else the middle."""
    reach = (1 << max(spare_guesses, 0)) - 1
    if last - first > 2 * reach:
        return (first + last) // 2
    return min(max(aim, first, last - reach), last, first + reach)


def likeliest_leaning(above: Number | None, below: Number | None, share: Fraction) -> int | None:
    """Return the likeliest guess, skipping one answer ahead in the direction that `share` leans."""
    even = likeliest(above, below)
    if share == _HALF or even is None:
        return even
    further = likeliest(even, below) if share > _HALF else likeliest(above, even)
    return even if further is None else further


def shortest_decimal(above: Number, below: Number) -> Number | None:
    """Return the middle one of the numbers between the bounds that have the fewest places."""
    for places in range(1, MAX_PLACES + 1):
        scale = 10**places
        middle = midpoint(above * scale, below * scale)
        if middle is not None:
            return Fraction(middle, scale)
    return None


def likeliest(above: Number | None, below: Number | None) -> int | None:
    """Return a round whole number that splits what is left into two about equally likely parts."""
    first = -LARGEST if above is None else math.floor(above) + 1
    last = LARGEST if below is None else math.ceil(below) - 1
    if first > last:
        return None
    if last < 0:
        return -_split(-last, -first)
    if first > 0:
        return _split(first, last)
    # Zero is still possible, but it is tried only once every number above 1 is ruled out.
    return _split(1, last) if last > 1 else 0


def _split(first: int, last: int) -> int:
    if last - first < 4:
        return _roundest((first + last) // 2, (first + last + 1) // 2)
    if last < 2 * first:
        # The likelihood is all but level here, and floats could not tell the ends apart.
        start, stop = (first + round((last - first) * share) for share in _NEAR_EVEN)
    else:
        top, bottom = _chance_above(first - 1), 0.0 if last == LARGEST else _chance_above(last)
        start, stop = (_exceeded_with(top + (bottom - top) * share) for share in _NEAR_EVEN)
    return _roundest(min(max(start, first), last), min(max(stop, first), last))


def _chance_above(number: int) -> float:
    return 1 / (1 + (math.log2(number + _TYPICAL) - math.log2(_TYPICAL)) / _SPREAD)


def _exceeded_with(chance: float) -> int:
    doublings, rest = divmod((1 / chance - 1) * _SPREAD, 1)
    return math.ceil(_TYPICAL * (Fraction(2**rest) * (1 << int(doublings)) - 1))


def _roundest(start: int, stop: int) -> int:
    """Return the number from start to stop that is easiest to remember."""
    digits = len(str(start - 1)), len(str(stop))
    if digits[1] - digits[0] > 1:
        powers = range(digits[0], digits[1])
        named = [power for power in powers if power % 3 == 0] or powers  # a million, a billion
        return int(10 ** named[(len(named) - 1) // 2])
    widest = len(str(stop - start))
    steps = (step * 10**power for power in reversed(range(widest)) for step in (10, 5, 1))
    step: int = next(step for step in steps if stop // step * step >= start)
    return (-(-start // step) + stop // step) // 2 * step
