"""Draws a game for the page: its number, the number line and the way that it went.

Every place is a share of the width, from 0 to 1, so that the page needs no sums of its own.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from voiceguess.dialog.mode import Mode
from voiceguess.dialog.number_line import Span, frame_around, span_of
from voiceguess.dialog.state import State
from voiceguess.engine.rules import FINEST, Number
from voiceguess.language import notation
from voiceguess.language.text import Text

_TICK_LETTERS = 60  # On a phone, the labels of the ticks and their gaps have room for so many.
_MOST_ROWS = 20  # This is enough from 1 to a million. A game with no range may have hundreds.
_OPEN_END = 0.3  # On a line that has only one end, that end lies this far in.
_ENDLESS = "\N{INFINITY}"

Stretch = tuple[float, float]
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


@dataclass(frozen=True)
class Row:
    """A row shows a guess with its answer, and what that did to the numbers."""

    number: str  # This counts the guesses so far, and is empty if the step cost none.
    text: str
    count: str
    before: Stretch | None
    after: Stretch | None
    guess: float | None


@dataclass(frozen=True)
class _UnscaledRow:
    number: str
    text: str
    count: str = ""
    before: Span | None = None
    after: Span | None = None
    guess: Number | None = None

    def drawn(self, scale: Span | None) -> Row:
        before, after = (
            _stretch(scale, span) if scale and span else None for span in (self.before, self.after)
        )
        point = _point(scale, self.guess) if scale else None
        return Row(self.number, self.text, self.count, before, after, point)


@dataclass(frozen=True)
class Way:
    title: str
    total: str
    rows: list[Row]  # They are on the same scale as those of any way beside this one.


@dataclass(frozen=True)
class Picture:
    number: str
    found: bool
    line: NumberLine
    reason: str
    ways: list[Way]


def picture(state: State) -> Picture:
    """Draw the game for the page. Nothing in it gives away a secret before the game is over."""
    mode, found = state.mode, bool(state.result and state.result.number is not None)
    guess = mode.number_on_show(state) if state.has_begun else None
    number = "?" if guess is None else notation.shown(state.language, guess)
    if not state.has_begun and mode.ends:
        number = state.line("picture_range", low=mode.ends[0], high=mode.ends[1]).shown
    reason = mode.explanation(state).shown if state.is_playing else ""
    return Picture(number, found, _line(state, guess, found), reason, _ways(state))


def _line(state: State, guess: Number | None, found: bool) -> NumberLine:
    mode, moves, shown = (
        state.mode,
        len(state.mode.game.log),
        partial(notation.shown, state.language),
    )
    text = "" if found else mode.describe_left(state).shown
    if not (left := _left(mode, guess)):
        return _line_with_no_span(mode, text, shown)
    frame, earlier = frame_around(mode, left), mode.as_at(-1)
    before = _left(earlier, guess)
    wider = (before and frame_around(earlier, before), span_of(mode.as_at(0), 1))
    zoom, overview = (_stretch(w, frame) if w and w.width > frame.width else None for w in wider)
    if found and guess is not None:
        left = Span(guess, guess, left.step)
    ends = tuple(dict.fromkeys((shown(left.first), shown(left.last))))
    stretch, ticks = _stretch(frame, left), _ticks(frame, shown)
    return NumberLine(text, stretch, ends, moves, _point(frame, guess), ticks, zoom, overview)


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
    return tuple((_middle(frame, n * apart), shown(n * apart)) for n in multiples)


def _ways(state: State) -> list[Way]:
    """Draw the moves so far, or those of the last game, and any other way beside them."""
    if not state.latest or not state.latest.game.log:
        return []
    ways = state.latest.ways(state)
    rows = {title: _rows(state, mode) for title, mode in ways.items()}
    spans = [span for way in rows.values() for row in way for span in (row.before, row.after)]
    scale = _around([span for span in spans if span])
    return [
        Way(
            state.line(title).shown,
            state.counted(mode.game.took, "guess").shown,
            [row.drawn(scale) for row in rows[title]],
        )
        for title, mode in ways.items()
    ]


def _rows(state: State, mode: Mode) -> list[_UnscaledRow]:
    """Return a row for each step or, if there are too many, for the first and last few."""
    steps = mode.steps
    if len(steps) <= _MOST_ROWS:
        return [_row(state, mode, at) for at in steps]
    ends = steps[: _MOST_ROWS // 2 - 1], steps[-_MOST_ROWS // 2 :]
    first, last = ([_row(state, mode, at) for at in end] for end in ends)
    skipped = state.line("picture_skipped", count=len(steps) - len(first) - len(last))
    return [*first, _UnscaledRow("", skipped.shown), *last]


def _row(state: State, mode: Mode, at: int) -> _UnscaledRow:
    (lines, guess, found), earlier, later = mode.step(state, at), mode.as_at(at), mode.as_at(at + 1)
    before, after, left = _left(earlier, guess), _left(later, guess), Text()
    if found and guess is not None:
        after = Span(guess, guess, 0 if guess % 1 else 1)
    elif after and after.step and later.game.all_between_are_left:
        left = state.line("picture_left", count=after.width)
    elif after:
        left = state.line("picture_range", low=after.first, high=after.last)
    number = str(later.game.took) if later.game.took > earlier.game.took else ""
    return _UnscaledRow(number, sum(lines, Text()).shown, left.shown, before, after, guess)


def _left(mode: Mode, guess: Number | None) -> Span | None:
    """Return what is left, as whole numbers unless the search has gone on into decimals."""
    whole = span_of(mode, step=1)
    is_decimal = any(number and number % 1 for number in (guess, *(() if whole else mode.gap)))
    return span_of(mode, step=0) if is_decimal else whole


def _around(spans: list[Span]) -> Span | None:
    """Return the narrowest span that holds all of these, unless they take up no room."""
    if not any(span.width for span in spans):
        return None
    step, stop = max(span.step for span in spans), max(span.last + span.step for span in spans)
    return Span(min(span.first for span in spans), stop - step, step)


def _stretch(frame: Span, span: Span) -> Stretch:
    places = (frame.place(end) for end in (span.first, span.last + span.step))
    start, stop = (0.0 if place < 0 else 1.0 if place > 1 else float(place) for place in places)
    return start, stop


def _point(frame: Span, number: Number | None) -> float | None:
    if number is None or not frame.first <= number <= frame.last:
        return None
    return _middle(frame, number)


def _middle(frame: Span, number: Number) -> float:
    return float(frame.place(number + Fraction(frame.step, 2)))
