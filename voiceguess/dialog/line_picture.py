"""Works out the page's number line. Every position is a share of the width."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from voiceguess.dialog.mode import Mode
from voiceguess.dialog.number_line import Span, Stretch, frame_around, span_of, what_is_left
from voiceguess.dialog.state import State
from voiceguess.engine.rules import FINEST, Number
from voiceguess.language import notation

_TICK_LETTERS = 60  # On a phone, the labels of the ticks and their gaps have room for so many.
_OPEN_END = 0.3  # On a line that has only one end, that end lies this far in.
_ENDLESS = "\N{INFINITY}"

Shown = Callable[[Number], str]


@dataclass(frozen=True)
class NumberLine:
    text: str  # This says the same in words.
    left: Stretch
    ends: tuple[str, ...]  # These are the labels of what is left.
    moves: int  # By this a screen can tell a step forward from an undo or a new game.
    guess: float | None = None
    ticks: tuple[tuple[float, str], ...] = ()
    zoom: Stretch | None = None  # This is where the whole line lay on a wider one before it.
    overview: Stretch | None = None  # This is where it lies in the range, if that is wider.


def line_of(state: State, guess: Number | None, found: bool) -> NumberLine:
    mode, moves, shown = (
        state.mode,
        len(state.mode.game.log),
        partial(notation.shown, state.language),
    )
    text = "" if found else mode.describe_left(state).shown
    if not (left := what_is_left(mode, guess)):
        return _line_with_no_span(mode, text, shown)
    frame, earlier = frame_around(mode, left), mode.as_at(-1)
    before = what_is_left(earlier, guess)
    wider = (before and frame_around(earlier, before), span_of(mode.as_at(0), 1))
    zoom, overview = (w.stretch(frame) if w and w.width > frame.width else None for w in wider)
    if found and guess is not None:
        left = Span(guess, guess, left.step)
    ends = tuple(dict.fromkeys((shown(left.first), shown(left.last))))
    stretch, ticks = frame.stretch(left), _ticks(frame, shown)
    return NumberLine(text, stretch, ends, moves, frame.point(guess), ticks, zoom, overview)


def _line_with_no_span(mode: Mode, text: str, shown: Shown) -> NumberLine:
    (above, below), moves = mode.gap, len(mode.game.log)
    if above is not None and below is not None:
        return NumberLine(text, (0.5, 0.5), (), moves)  # Nothing is left.
    first = f"-{_ENDLESS}" if above is None else shown(math.floor(above) + 1)
    last = _ENDLESS if below is None else shown(math.ceil(below) - 1)
    start, stop = 0.0 if above is None else _OPEN_END, 1.0 if below is None else 1 - _OPEN_END
    return NumberLine(text, (start, stop), (first, last), moves)


def _ticks(frame: Span, shown: Shown) -> tuple[tuple[float, str], ...]:
    """Put ticks at as many round numbers as there is room for."""
    letters = max(len(shown(frame.first)), len(shown(frame.last))) + (1 if frame.step else 3)
    if 3 * letters > _TICK_LETTERS // 2:
        return ()
    least = max(Fraction(frame.width * letters) / _TICK_LETTERS, Fraction(frame.step or FINEST))
    power = Fraction(10) ** math.floor(math.log10(least))
    apart = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
    multiples = range(math.ceil(frame.first / apart), math.floor(frame.last / apart) + 1)
    return tuple((frame.middle(n * apart), shown(n * apart)) for n in multiples)
