"""Plays a pupil's search against every number. Its errors are worded for a twelve-year-old."""

import dis
import inspect
import reprlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral, Number
from types import CodeType, FrameType
from typing import Any

from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.rules import LARGEST

Strategy = Callable[[int, int], int]

_MOST_NUMBERS = 10_000  # Counting by ones already takes 50 million guesses to find so many.
_MOST_LINES = 1_000_000  # A function that runs more lines for one guess is taken to be endless.
_ENDLESS = (
    f"never ends: it ran {_MOST_LINES:,} lines without returning a guess. "
    "Look for a loop that cannot stop."
)


@dataclass(frozen=True, repr=False)
class Grade:
    """A strategy needed so many guesses on average and at worst, and halving so many."""

    low: int
    high: int
    mean: float
    worst: int
    halving_mean: float
    halving_worst: int

    def __repr__(self) -> str:
        return (
            f"Guesses to find each number from {self.low} to {self.high}\n"
            f"{'':13}{'mean':>9}{'worst':>7}\n"
            f"{'your strategy':13}{self.mean:9.2f}{self.worst:7}\n"
            f"{'halving':13}{self.halving_mean:9.2f}{self.halving_worst:7}"
        )


def grade(strategy: Strategy, low: int = 1, high: int = 100) -> Grade:
    """Play one game for each secret from `low` to `high`, and count the guesses.

    `strategy(low, high)` gets the ends of what is still possible, and returns a guess between
    them. If it does anything else, the ValueError names the secret and the step.
    """
    _check_strategy(strategy)
    secrets = _secrets(low, high)
    low, high = secrets[0], secrets[-1]
    took = _play_all(strategy, secrets)
    halving = [HiddenNumber(low, high, secret).by_halving for secret in secrets]
    return Grade(
        low, high, sum(took) / len(took), max(took), sum(halving) / len(took), max(halving)
    )


def is_whole(value: object) -> bool:
    """Tell whether this is an integer. NumPy's integers count, but True and 50.0 do not."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def _check_strategy(strategy: Strategy) -> None:
    if not callable(strategy):
        raise ValueError(
            f"grade needs a function, but it got {_shown(strategy)}. Give it only the name of "
            "your function: write grade(my_search), not grade(my_search(1, 100))."
        )
    try:
        inspect.signature(strategy).bind(1, 100)
    except TypeError:
        raise ValueError(
            "Your function must take two numbers: the lowest and the highest that are still "
            "possible. Start it like this: def my_search(low, high):"
        ) from None
    except ValueError:
        pass  # Some built-in functions, such as min, do not say what they take.


def _secrets(low: int, high: int) -> range:
    if not (is_whole(low) and is_whole(high)):
        raise ValueError(
            f"low and high must be whole numbers, such as 1 and 100, not {_shown(low)} and "
            f"{_shown(high)}."
        )
    low, high = int(low), int(high)
    if low > high:
        raise ValueError(
            f"There are no numbers from {_shown(low)} up to {_shown(high)}. "
            "Put the smaller number first."
        )
    if high - low >= _MOST_NUMBERS:
        raise ValueError(
            f"grade plays a game for every number, so it takes at most {_MOST_NUMBERS:,} numbers. "
            "Try a smaller range, such as 1 to 1000."
        )
    return range(low, high + 1)


def _play_all(strategy: Strategy, secrets: range) -> list[int]:
    """Return the guesses for each secret. Every game ends, as each guess must rule a number out."""
    took = []
    with _Watch() as watch:
        for secret in secrets:
            low, high, step = secrets[0], secrets[-1], 0
            while low <= secret <= high:  # Only a right guess takes the secret out of these.
                step, watch.lines, crash = step + 1, 0, None
                try:
                    guess = strategy(low, high)
                except (Exception, SystemExit, _Stop) as error:
                    crash = error
                if watch.lines > _MOST_LINES:
                    watch.lines = 0
                    raise _fault(secret, step, low, high, _ENDLESS)
                if crash is not None:
                    raise _fault(secret, step, low, high, _crashed(crash)) from crash
                if type(guess) is not int and is_whole(guess):
                    guess = int(guess)
                if type(guess) is not int or not low <= guess <= high:
                    raise _fault(secret, step, low, high, _refused(guess))
                low, high = (guess + 1, high) if guess < secret else (low, guess - 1)
            took.append(step)
    return took


def _fault(secret: int, step: int, low: int, high: int, what: str) -> ValueError:
    return ValueError(
        f"The secret was {secret}. At step {step}, low was {low} and high was {high}.\n"
        f"Your function {what}"
    )


def _crashed(error: BaseException) -> str:
    if isinstance(error, RecursionError):
        return "never ends, because it keeps calling itself. It only needs to return one guess."
    return f"stopped with an error. Python says: {type(error).__name__}: {error}"


def _refused(guess: object) -> str:
    if guess is None:
        return "returned nothing (None). Write return before your guess. Printing is not enough."
    if is_whole(guess):
        advice = "which is outside what is still possible. Guess from low to high."
    elif isinstance(guess, str):
        advice = "which is text. Return a whole number, with no quotes around it."
    elif isinstance(guess, Number) and not isinstance(guess, bool):
        advice = "but a guess must be a whole number, with no point. Divide with // instead of /."
    else:
        advice = "but a guess must be one whole number."
    return f"returned {_shown(guess)}, {advice}"


def _shown(value: object) -> str:
    is_too_long = isinstance(value, int) and abs(value) > LARGEST  # Python may refuse to print it.
    return "an enormous number" if is_too_long else reprlib.repr(value)


class _Watch:
    """Counts the lines that a strategy runs, as a debugger would, and stops it after too many.

    Unlike a timer, this needs no signal or thread, and gives the same verdict on any computer.
    """

    def __enter__(self) -> "_Watch":
        self.lines, self.is_on, self._before = 0, True, sys.gettrace()
        sys.settrace(self.count)
        return self

    def __exit__(self, *error: object) -> None:
        self.is_on = False
        sys.settrace(self._before)

    def count(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "call":
            frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        elif event in ("line", "opcode"):
            self.lines += 1
            if self.lines > _MOST_LINES:
                raise _Stop(self, frame)
        return self.count


@lru_cache(maxsize=1024)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Find `while True: pass` on one line, for which Python before 3.12 reports no more lines."""
    return any(
        "JUMP" in each.opname and each.argval == each.offset for each in dis.get_instructions(code)
    )


class _Stop(BaseException):
    """This breaks out of an endless function. Raising it makes Python turn the watch off."""

    def __del__(self) -> None:
        """Watch again if a bare `except:` has swallowed this, so that the next line stops too."""
        watch, frame = self.args
        if watch.is_on:
            frame.f_trace = watch.count
            sys.settrace(watch.count)
