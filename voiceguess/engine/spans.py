"""What is left as a stretch of the number line, and how much of the line to show around it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from voiceguess.engine.game import Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.rules import Number

_MOST_TIMES_WIDER = 5  # than what is left; past that the frame zooms in


@dataclass(frozen=True)
class Span:
    first: Number
    last: Number
    step: int  # the room that each number takes: 1 among whole numbers, and 0 among decimals

    @property
    def width(self) -> Number:
        return self.last - self.first + self.step

    def place(self, number: Number) -> Fraction:
        """How far along the number's room begins, from 0 to 1."""
        return Fraction(number - self.first) / self.width


def left(game: Game | HiddenNumber, step: int) -> Span | None:
    """None if it lacks an end, or if nothing is left."""
    if isinstance(game, HiddenNumber):
        return Span(*game.left, 1)
    above, below = game.gap
    if above is None or below is None:
        return None
    span = Span(*game.whole_ends, 1) if step and game.whole_ends else Span(above, below, 0)
    return span if span.width > 0 else None


def around(spans: Iterable[Span | None]) -> Span | None:
    """The narrowest that holds them all. None if they take up no room."""
    some = list(filter(None, spans))
    if not any(span.width for span in some):
        return None
    step, stop = max(span.step for span in some), max(span.last + span.step for span in some)
    return Span(min(span.first for span in some), stop - step, step)


def frame(game: Game | HiddenNumber, span: Span) -> Span:
    """The whole range or, once that is too wide for the span, what was left a move or two ago."""
    earlier = (game.as_at(moves) for moves in (0, -2, -1))
    fitting = (
        wider
        for wider in (left(each, span.step) for each in earlier)
        if wider and wider.first <= span.first and span.last <= wider.last
        if wider.width <= _MOST_TIMES_WIDER * span.width
    )
    return next(fitting, span)
