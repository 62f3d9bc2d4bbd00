"""Works out which part of the number line to show, and draws it in characters for --explain."""

from fractions import Fraction
from typing import NamedTuple

from voiceguess.dialog.mode import Mode
from voiceguess.dialog.state import Draft
from voiceguess.engine.rules import Number, whole_ends
from voiceguess.language import notation
from voiceguess.language.text import Text

_MOST_TIMES_WIDER = 5  # A line that is wider than what is left by more than this zooms in.
_COLUMNS = 40  # The terminal's number line is this wide.
_LONGEST_CHAIN = 12  # halvings


Stretch = tuple[float, float]


class Span(NamedTuple):
    """A span is a stretch of the number line."""

    first: Number
    last: Number
    step: int  # Each whole number takes up 1 of room, and each decimal takes up 0.

    @property
    def width(self) -> Number:
        return self.last - self.first + self.step

    def place(self, number: Number) -> Fraction:
        """Return how far along the span this number's room begins, from 0 to 1."""
        return Fraction(number - self.first) / self.width

    def holds(self, other: "Span") -> bool:
        return self.first <= other.first and other.last <= self.last

    def middle(self, number: Number) -> float:
        return float(self.place(number + Fraction(self.step, 2)))

    def point(self, number: Number | None) -> float | None:
        """Return the middle of this number's room, if it has any on the span."""
        if number is None or not self.first <= number <= self.last:
            return None
        return self.middle(number)

    def stretch(self, other: "Span") -> Stretch:
        """Return where another span begins and ends along this one."""
        places = (self.place(end) for end in (other.first, other.last + other.step))
        start, stop = (0.0 if place < 0 else 1.0 if place > 1 else float(place) for place in places)
        return start, stop


def span_of(mode: Mode, step: int) -> Span | None:
    """Return what is left, unless it lacks an end or is empty."""
    first, last = (whole_ends(*mode.gap) or mode.gap) if step else mode.gap
    if first is None or last is None:
        return None
    span = Span(first, last, step)
    return span if span.width > 0 else None


def what_is_left(mode: Mode, guess: Number | None) -> Span | None:
    """Return what is left, as whole numbers unless the search has gone on into decimals."""
    whole = span_of(mode, step=1)
    is_decimal = any(number and number % 1 for number in (guess, *(() if whole else mode.gap)))
    return span_of(mode, step=0) if is_decimal else whole


def frame_around(mode: Mode, span: Span) -> Span:
    """Return the range to draw or, once that is too wide, what was left a move or two ago."""
    for moves in (0, -2, -1):
        wider = span_of(mode.as_at(moves), span.step)
        if wider and wider.holds(span) and wider.width <= _MOST_TIMES_WIDER * span.width:
            return wider
    return span


def show_halvings(draft: Draft) -> None:
    """With --explain, show how halving the range leads to the promise."""
    if not draft.settings.explain or not (ends := draft.mode.ends):
        return
    count = ends[1] - ends[0] + 1
    halvings = count.bit_length() - 1
    steps = range(min(halvings + 1, _LONGEST_CHAIN))
    chain = [notation.shown(draft.language, count >> times) for times in steps]
    if halvings >= _LONGEST_CHAIN:
        chain.append(draft.label("and_so_on").shown)
    counts = {"count": count, "at_most": halvings + 1}
    times = draft.counted(halvings, "halving")
    text = draft.line("explain_promise", chain=", ".join(chain), halvings=times, **counts)
    draft.show(text.shown)


def show(draft: Draft, caption: Text) -> None:
    """Show a line such as `1 .....=====?=====........ 100`, and then a caption."""
    guess = draft.mode.guess
    left = span_of(draft.mode, step=0 if guess and guess % 1 else 1)
    if left and not draft.settings.screen_reader:  # The caption says the same.
        frame, step = frame_around(draft.mode, left), left.step

        def column(number: Number) -> int:
            return int(frame.place(number) * _COLUMNS)

        start, stop = column(left.first), column(left.last + step)
        cells = ["=" if start <= at < stop else "." for at in range(_COLUMNS)]
        if guess is not None:
            cells[(column(guess) + column(guess + step)) // 2] = "?"
        first, last = (notation.shown(draft.language, end) for end in (frame.first, frame.last))
        draft.show(f"{first} {''.join(cells)} {last}")
    draft.show(caption.shown)
