"""Works out the lesson view: a bar for each guess. Every position is a share of the width."""

from __future__ import annotations

from dataclasses import dataclass

from voiceguess.dialog.mode import Mode
from voiceguess.dialog.number_line import Span, Stretch, what_is_left
from voiceguess.dialog.state import State
from voiceguess.engine.game import Said
from voiceguess.engine.rules import Number
from voiceguess.language.text import Text

_MOST_ROWS = 20  # This is enough from 1 to a million. A game with no range may have hundreds.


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
            scale.stretch(span) if scale and span else None for span in (self.before, self.after)
        )
        point = scale.point(self.guess) if scale else None
        return Row(self.number, self.text, self.count, before, after, point)


@dataclass(frozen=True)
class Way:
    title: str
    total: str
    rows: list[Row]  # They are on the same scale as those of any way beside this one.


def ways_of(state: State) -> list[Way]:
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
    step, earlier, later = mode.step(state, at), mode.as_at(at), mode.as_at(at + 1)
    guess, text = step.guess, sum(step.lines, Text())
    before, after, left = what_is_left(earlier, guess), what_is_left(later, guess), Text()
    if step.is_a_fib:
        text += state.line("picture_fib")
    if step.said is Said.YES and guess is not None:
        after = Span(guess, guess, 0 if guess % 1 else 1)
    elif after and after.step and later.game.all_between_are_left:
        left = state.line("picture_left", count=after.width)
    elif after:
        left = state.line("picture_range", low=after.first, high=after.last)
    number = str(later.game.took) if later.game.took > earlier.game.took else ""
    return _UnscaledRow(number, text.shown, left.shown, before, after, guess)


def _around(spans: list[Span]) -> Span | None:
    """Return the narrowest span that holds all of these, unless they take up no room."""
    if not any(span.width for span in spans):
        return None
    step, stop = max(span.step for span in spans), max(span.last + span.step for span in spans)
    return Span(min(span.first for span in spans), stop - step, step)
