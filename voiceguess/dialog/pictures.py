"""Works out all that the page draws of a game, so that the page does no sums."""

from dataclasses import dataclass, replace

from voiceguess.dialog.lesson_picture import Way, ways_of
from voiceguess.dialog.line_picture import NumberLine, line_of
from voiceguess.dialog.state import State
from voiceguess.language import notation
from voiceguess.language.text import Text

_TRAIL_LETTERS = 72  # The guesses so far, each with its arrow, may fill two rows on a phone.
_ARROW_LETTERS = 3


@dataclass(frozen=True)
class Footprint:
    """A footprint is one move in the trail of guesses."""

    text: str  # This is the guess or, if the move was a clue or a question, what it showed.
    said: str = ""  # This is the meaning of the answer to the guess.
    answer: str = ""  # This is that answer in words.
    fib: str = ""  # If the answer has turned out to be false, this says so.


@dataclass(frozen=True)
class Score:
    sides: list[tuple[str, int]]
    has_a_rival: bool
    to_beat: str


@dataclass(frozen=True)
class Picture:
    number: str
    found: bool
    line: NumberLine
    trail: list[Footprint]
    count: str
    score: Score | None
    reason: str
    ways: list[Way]


def picture(state: State) -> Picture:
    """Draw the game for the page. Nothing in it gives away a secret before the game is over."""
    score, state = _score(state), _with_the_last_win(state)
    mode, found = state.mode, bool(state.result and state.result.number is not None)
    guess = mode.number_on_show(state) if state.has_begun else None
    number = "?" if guess is None else notation.shown(state.language, guess)
    if not state.has_begun and mode.ends:
        number = state.line("picture_range", low=mode.ends[0], high=mode.ends[1]).shown
    count = state.counted(mode.game.took, "guess").shown if mode.game.took else ""
    reason = mode.explanation(state).shown if state.is_playing else ""
    line = line_of(state, guess, found)
    return Picture(number, found, line, _trail(state), count, score, reason, ways_of(state))


def _with_the_last_win(state: State) -> State:
    """A series goes straight on to its next "ready". The win stays on show until then."""
    if not state.previous or not state.mode.is_in_a_series or state.previous[1].number is None:
        return state
    return replace(state, mode=state.previous[0], result=state.previous[1], has_begun=True)


def _score(state: State) -> Score | None:
    if not (board := state.mode.scoreboard(state)):
        return None
    sides = [(side.name.shown, side.points) for side in board.sides]
    to_beat = Text()
    if board.to_beat:
        to_beat = state.line("picture_to_beat", guesses=state.counted(board.to_beat, "guess"))
    return Score(sides, board.has_a_rival, to_beat.shown)


def _trail(state: State) -> list[Footprint]:
    """Return the latest moves that there is room for, and any fib. Dots stand for the rest."""
    trail, room, skipped = list[Footprint](), _TRAIL_LETTERS, Footprint("\N{HORIZONTAL ELLIPSIS}")
    for at in reversed(state.mode.steps):
        step = state.mode.step(state, at)
        if step.guess is None or step.said is None:
            footprint = Footprint(step.fact.shown)
        else:
            guess, said = notation.shown(state.language, step.guess), step.said.value
            footprint = Footprint(guess, said, state.label(said).shown)
        room -= len(footprint.text) + _ARROW_LETTERS
        if step.is_a_fib:
            trail.append(replace(footprint, fib=state.line("picture_fib").shown))
        elif room >= 0:
            trail.append(footprint)
        elif trail[-1:] != [skipped]:
            trail.append(skipped)
    return trail[::-1]
