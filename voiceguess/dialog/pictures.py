"""Works out all that the page draws of a game, so that the page does no sums."""

from dataclasses import dataclass

from voiceguess.dialog.lesson_picture import Way, ways_of
from voiceguess.dialog.line_picture import NumberLine, line_of
from voiceguess.dialog.state import State
from voiceguess.language import notation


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
    return Picture(number, found, line_of(state, guess, found), reason, ways_of(state))
