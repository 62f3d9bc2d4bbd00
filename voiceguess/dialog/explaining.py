"""For the classroom: the shrinking range, and why this guess. Shown, not spoken."""

from dataclasses import replace

from voiceguess.dialog import coaching
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.moves import Guess, next_move
from voiceguess.engine.rules import Number
from voiceguess.language.lines import LABELS
from voiceguess.language.numerals import shown
from voiceguess.language.text import Text

_WIDTH = 40
_MOST_TIMES_WIDER = 5  # than what is left; past that the bar zooms in
_LONGEST_CHAIN = 12

Span = tuple[Number, Number]


def explain_promise(draft: Draft) -> None:
    rules = draft.state.rules
    if not draft.state.style.explain or rules.low is None or rules.high is None:
        return
    count = rules.high - rules.low + 1
    halvings = count.bit_length() - 1
    chain = [shown(count >> times) for times in range(min(halvings + 1, _LONGEST_CHAIN))]
    if halvings >= _LONGEST_CHAIN:
        chain.append(LABELS["and_so_on"])
    values = {"count": count, "halvings": halvings, "at_most": halvings + 1}
    draft.show(draft.state.line("explain_promise", chain=", ".join(chain), **values).shown)


def explain_guess(draft: Draft) -> None:
    state, game = draft.state, draft.state.game
    if not state.style.explain or state.result or game is None:
        return
    if isinstance(game, Hidden):
        _draw(draft, game, None)
        draft.show(state.line("explain_left", low=game.left[0], high=game.left[1]).shown)
    elif isinstance(move := next_move(game), Guess):
        _draw(draft, game, move.number)
        draft.show(_reason(state, game, move.number).shown)


def _reason(state: State, game: Game, guess: Number) -> Text:
    text, left = coaching.reason_for(state, game, guess), _left(game, step=1)
    if not left or guess % 1 or left[0] == left[1]:
        return text
    first, last = left
    if game.range and guess == (first + last) // 2:
        sides = {"below": guess - first, "above": last - guess}
        text = state.line("explain_middle", guess=guess, count=last - first + 1, **sides)
    return state.line("explain_left", low=first, high=last) + text


def _left(game: Game | Hidden, step: int) -> Span | None:
    """The ends of what is left, if it has two. `step` is 1 among whole numbers, and else 0."""
    if isinstance(game, Hidden):
        return game.left
    above, below = game.gap
    return None if above is None or below is None else (above + step, below - step)


def _draw(draft: Draft, game: Game | Hidden, guess: Number | None) -> None:
    """1 ..........=====?=====.................. 100"""
    step = 0 if guess and guess % 1 else 1
    left = _left(game, step)
    if draft.state.style.plain or not left:
        return  # the sentence that follows says the same
    # The bar is the whole range or, once that is too wide, what was left a move or two ago.
    fresh = Game(game.rules) if isinstance(game, Game) else replace(game, log=())
    earlier = (fresh, game.undone().undone(), game.undone(), game)
    first, last = next(
        span
        for span in (_left(each, step) for each in earlier)
        if span and span[0] <= left[0] and left[1] <= span[1]
        if span[1] - span[0] + step <= _MOST_TIMES_WIDER * (left[1] - left[0] + step)
    )

    def column(number: Number) -> int:
        return int((number - first) * _WIDTH // (last - first + step))

    cells = ["=" if column(left[0]) <= at < column(left[1] + step) else "." for at in range(_WIDTH)]
    if guess is not None:
        cells[(column(guess) + column(guess + step)) // 2] = "?"
    draft.show(f"{shown(first)} {''.join(cells)} {shown(last)}")
