"""Works out the page's number line. Every position is a share of the width.

A number is only ever written at its own place, and never so near another that the two could touch.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from voiceguess.dialog.mode import Mode
from voiceguess.dialog.number_line import Span, Stretch, frame_around, span_of, what_is_left
from voiceguess.dialog.state import State
from voiceguess.engine.rules import FINEST, Number
from voiceguess.language import notation

# The page scales its type so that the line is at least so many digits long, even on a phone.
LETTERS = 40
_OVERHANG = 1.5  # A label may stick out past the line by so many digits.
_GAP = 1.2  # There is room for so many digits between two labels.
_MOST_CELLS = 20
_LONGEST_LABEL = 18
_OPEN_END = 0.3  # On a line that has only one end, that end lies this far in.
_ENDLESS = "\N{INFINITY}"

Shown = Callable[[Number], str]


class Cell(NamedTuple):
    """On a short line, each number has a cell of its own."""

    text: str
    is_left: bool
    is_the_guess: bool


class Mark(NamedTuple):
    """On a longer line, marks name the ends of what is left, and round numbers."""

    text: str
    at: float
    label_at: float  # A long label at the edge is moved inwards.
    is_an_end: bool


@dataclass(frozen=True)
class NumberLine:
    text: str  # This says the same in words.
    left: Stretch | None
    moves: int  # By this a screen can tell a step forward from an undo or a new game.
    cells: tuple[Cell, ...] = ()
    marks: tuple[Mark, ...] = ()
    pin: tuple[str, float] | None = None  # This is the guess and its place, if there are no cells.
    zoom: Stretch | None = None  # This is where the whole line lay on a wider one before it.
    overview: Stretch | None = None  # This is where it lies in the range, if that is wider.


def line_of(state: State, guess: Number | None, found: bool) -> NumberLine:
    mode, shown = state.mode, partial(notation.shown, state.language)
    text = "" if found else mode.describe_left(state).shown
    if not (left := what_is_left(mode, guess)):
        return _line_with_no_span(mode, text, shown)
    whole, earlier = span_of(mode.as_at(0), 1), mode.as_at(-1)
    frame, before = frame_around(mode, left), what_is_left(earlier, guess)
    if whole and left.step and whole.holds(left) and _fits_in_cells(whole, shown):
        frame = whole  # A child's whole range stays in sight.
    wider = (before and frame_around(earlier, before), whole)
    zoom, overview = (w.stretch(frame) if w and w.width > frame.width else None for w in wider)
    if found and guess is not None:
        left = Span(guess, guess, left.step)
    line = NumberLine(text, frame.stretch(left), len(mode.game.log), zoom=zoom, overview=overview)
    if _fits_in_cells(frame, shown):
        cells = (
            Cell(shown(n), left.first <= n <= left.last and mode.could_be(n), n == guess)
            for n in range(int(frame.first), int(frame.last) + 1)
        )
        return replace(line, cells=tuple(cells))
    ends = [_mark(shown(end), frame.middle(end), True) for end in (left.first, left.last)]
    marks = ends + _round_marks(frame, shown)
    if guess is None or (at := frame.point(guess)) is None:
        return replace(line, marks=_with_room(marks))
    # The guess claims the room under its pin, which would otherwise seem to point at a neighbour.
    own = _mark(shown(guess), at, False)
    pin = own.text if len(own.text) <= _LONGEST_LABEL else "", at
    return replace(line, pin=pin, marks=_with_room(marks, beside=own))


def _longest_label(frame: Span, shown: Shown) -> int:
    return max(len(shown(frame.first)), len(shown(frame.last)))


def _fits_in_cells(frame: Span, shown: Shown) -> bool:
    most = min(_MOST_CELLS, LETTERS // _longest_label(frame, shown))
    return bool(frame.step) and frame.width <= most


def _line_with_no_span(mode: Mode, text: str, shown: Shown) -> NumberLine:
    (above, below), moves = mode.gap, len(mode.game.log)
    if above is not None and below is not None:
        return NumberLine(text, None, moves)
    first = f"-{_ENDLESS}" if above is None else shown(math.floor(above) + 1)
    last = _ENDLESS if below is None else shown(math.ceil(below) - 1)
    start, stop = 0.0 if above is None else _OPEN_END, 1.0 if below is None else 1 - _OPEN_END
    ends = [_mark(first, start, True), _mark(last, stop, True)]
    return NumberLine(text, (start, stop), moves, marks=_with_room(ends))


def _round_marks(frame: Span, shown: Shown) -> list[Mark]:
    """Mark round numbers, as close together as their labels allow."""
    room = _longest_label(frame, shown) + (2 if frame.step else 4)
    least = max(Fraction(frame.width * room) / LETTERS, Fraction(frame.step or FINEST))
    if room > LETTERS // 3:
        return []
    power = Fraction(10) ** math.floor(math.log10(least))
    apart = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
    multiples = range(math.ceil(frame.first / apart), math.floor(frame.last / apart) + 1)
    return [_mark(shown(n * apart), frame.middle(n * apart), False) for n in multiples]


def _mark(text: str, at: float, is_an_end: bool) -> Mark:
    margin = (len(text) / 2 - _OVERHANG) / LETTERS
    return Mark(text, at, min(max(at, margin), 1 - margin), is_an_end)


def _with_room(marks: list[Mark], beside: Mark | None = None) -> tuple[Mark, ...]:
    """Return the marks that fit, in their order along the line. An earlier one has first claim."""
    kept: list[Mark] = []
    for mark in marks:
        gaps = (
            abs(mark.label_at - other.label_at) * LETTERS - len(mark.text + other.text) / 2
            for other in ([*kept, beside] if beside else kept)
        )
        if len(mark.text) <= _LONGEST_LABEL and all(gap >= _GAP for gap in gaps):
            kept.append(mark)
    return tuple(sorted(kept, key=lambda mark: mark.at))
