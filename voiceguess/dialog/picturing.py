"""A game as a picture: its number, the number line, and the way that it went.

Every place is a share of the width, from 0 to 1, so that a screen needs no sums of its own.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from voiceguess.dialog import coaching, explaining
from voiceguess.dialog.describing import describe_left
from voiceguess.dialog.questions import question
from voiceguess.dialog.state import State
from voiceguess.engine import spans
from voiceguess.engine.game import Game, Ruling
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.moves import Guess, next_move
from voiceguess.engine.rules import FINEST, Number
from voiceguess.engine.spans import Span
from voiceguess.language import notation
from voiceguess.language.text import Text

_TICK_LETTERS = 60  # in the labels of all the ticks and the gaps between them, on a phone
_MOST_ROWS = 20  # as from 1 to a million; a game with no range may have hundreds
_OPEN_END = 0.3  # where the one end lies, on a line that lacks the other
_ENDLESS = "\N{INFINITY}"

Stretch = tuple[float, float]
AnyGame = Game | HiddenNumber
Shown = Callable[[Number], str]


@dataclass(frozen=True)
class NumberLine:
    text: str  # says the same
    left: Stretch
    ends: tuple[str, ...]  # of what is left
    moves: int  # so that a screen can tell a step forward from an undo or a new game
    guess: float | None = None
    ticks: tuple[tuple[float, str], ...] = ()
    zoom: Stretch | None = None  # where all of this line lay on the one before, if it was wider
    overview: Stretch | None = None  # and where it lies in the range, if that is wider


@dataclass(frozen=True)
class Row:
    """A guess with its answer, and what that did to the numbers."""

    number: str  # of the guesses so far; empty if this step cost none
    text: str
    count: str
    before: Stretch | None
    after: Stretch | None
    guess: float | None


@dataclass(frozen=True)
class _Step:
    """A row that has no scale yet."""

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
    rows: list[Row]  # on the same scale as those of any way beside it


@dataclass(frozen=True)
class Picture:
    number: str
    found: bool
    line: NumberLine
    reason: str
    ways: list[Way]


def picture(state: State) -> Picture:
    """Nothing in it gives away the computer's number before the game is over."""
    game, rules, reason = state.game, state.rules, ""
    found = state.result.number if state.result else None
    guess = question(replace(state, asides=())).guess if found is None else found
    if isinstance(game, HiddenNumber):
        guess = game.secret if state.result else next(reversed(game.guesses), None)
    elif isinstance(game, Game) and not state.result and isinstance(next_move(game), Guess):
        assert guess is not None
        reason = explaining.reason(state, game, guess).shown
    number = "?" if guess is None else notation.shown(state.language, guess)
    if not game and rules.low is not None and rules.high is not None:
        number = state.line("picture_range", low=rules.low, high=rules.high).shown
    line = _line(state, game or Game(rules), guess, found is not None)
    return Picture(number, found is not None, line, reason, _ways(state))


def _line(state: State, game: AnyGame, guess: Number | None, found: bool) -> NumberLine:
    text = "" if found else describe_left(state, game).shown
    shown = partial(notation.shown, state.language)
    if not (left := _left(game, guess)):
        assert isinstance(game, Game)
        return _line_with_no_span(game, text, shown)
    frame = spans.frame(game, left)
    before = _left(game.undone(), guess)
    wider = (before and spans.frame(game.undone(), before), spans.left(game.as_at(0), 1))
    zoom, overview = (_stretch(w, frame) if w and w.width > frame.width else None for w in wider)
    if found and guess is not None:
        left = Span(guess, guess, left.step)
    ends = tuple(dict.fromkeys((shown(left.first), shown(left.last))))
    stretch, ticks = _stretch(frame, left), _ticks(frame, shown)
    return NumberLine(
        text, stretch, ends, len(game.log), _point(frame, guess), ticks, zoom, overview
    )


def _line_with_no_span(game: Game, text: str, shown: Shown) -> NumberLine:
    above, below = game.gap
    if above is not None and below is not None:
        return NumberLine(text, (0.5, 0.5), (), len(game.log))  # nothing is left
    first = f"-{_ENDLESS}" if above is None else shown(math.floor(above) + 1)
    last = _ENDLESS if below is None else shown(math.ceil(below) - 1)
    start, stop = 0.0 if above is None else _OPEN_END, 1.0 if below is None else 1 - _OPEN_END
    return NumberLine(text, (start, stop), (first, last), len(game.log))


def _ticks(frame: Span, shown: Shown) -> tuple[tuple[float, str], ...]:
    """At round numbers, as many as have room."""
    letters = max(len(shown(frame.first)), len(shown(frame.last))) + (1 if frame.step else 3)
    if 3 * letters > _TICK_LETTERS // 2:
        return ()
    least = max(Fraction(frame.width * letters) / _TICK_LETTERS, Fraction(frame.step or FINEST))
    power = Fraction(10) ** math.floor(math.log10(least))
    apart = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
    multiples = range(math.ceil(frame.first / apart), math.floor(frame.last / apart) + 1)
    return tuple((_middle(frame, n * apart), shown(n * apart)) for n in multiples)


def _ways(state: State) -> list[Way]:
    """The guesses so far, or those of the last game; after the player's, halving's beside them."""
    game = state.latest_game
    if not game or not game.log:
        return []
    games = {"your_way" if isinstance(game, HiddenNumber) else "my_way": game}
    if isinstance(game, HiddenNumber) and (state.result or not state.game):
        games["halvings_way"] = game.halved
    steps = {title: _steps(state, each) for title, each in games.items()}
    scale = spans.around(
        span for way in steps.values() for step in way for span in (step.before, step.after)
    )
    return [
        Way(
            state.line(title).shown,
            state.counted(each.took, "guess").shown,
            [step.drawn(scale) for step in steps[title]],
        )
        for title, each in games.items()
    ]


def _steps(state: State, game: AnyGame) -> list[_Step]:
    """All of them or, if there are too many, the first and the last with a mark between."""
    moves = [at for at, entry in enumerate(game.log) if not isinstance(entry, Ruling)]
    if len(moves) <= _MOST_ROWS:
        return [_step(state, game.as_at(at + 1)) for at in moves]
    ends = moves[: _MOST_ROWS // 2 - 1], moves[-_MOST_ROWS // 2 :]
    first, last = ([_step(state, game.as_at(at + 1)) for at in end] for end in ends)
    skipped = state.line("picture_skipped", count=len(moves) - len(first) - len(last))
    return [*first, _Step("", skipped.shown), *last]


def _step(state: State, game: AnyGame) -> _Step:
    """The last of the game."""
    text, guess, found = _last_step(state, game)
    earlier = game.undone()
    before, after = _left(earlier, guess), _left(game, guess)
    left = Text()
    if found and guess is not None:
        after = Span(guess, guess, 0 if guess % 1 else 1)
    elif after and after.step and game.all_between_are_left:
        left = state.line("picture_left", count=after.width)
    elif after:
        left = state.line("picture_range", low=after.first, high=after.last)
    number = str(game.took) if game.took > earlier.took else ""
    return _Step(number, text.shown, left.shown, before, after, guess)


def _last_step(state: State, game: AnyGame) -> tuple[Text, Number | None, bool]:
    """In words; its guess, if it had one; and whether that was the number."""
    if isinstance(game, HiddenNumber):
        entry = game.log[-1]
        guess = entry if isinstance(entry, int) else None
        return coaching.players_step(state, game, entry), guess, guess == game.secret
    answers = game.answers[len(game.undone().answers) :]
    text = sum((coaching.computers_step(state, answer) for answer in answers), Text())
    return text, answers[0].guess if answers[0].offered else None, game.found is not None


def _left(game: AnyGame, guess: Number | None = None) -> Span | None:
    ends = game.gap if isinstance(game, Game) and not game.whole_numbers_left else ()
    decimal = any(n and n % 1 for n in (guess, *ends))
    return spans.left(game, step=0 if decimal else 1)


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
