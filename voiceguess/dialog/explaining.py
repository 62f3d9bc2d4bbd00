"""For the classroom: the shrinking range, and why this guess. Shown, not spoken."""

from voiceguess.dialog.state import Draft
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.moves import Guess, next_move
from voiceguess.engine.rules import Number
from voiceguess.language.numerals import shown

_WIDTH = 40
_LONGEST_CHAIN = 12


def explain_promise(draft: Draft) -> None:
    rules = draft.state.rules
    if not draft.state.style.explain or rules.low is None or rules.high is None:
        return
    count = rules.high - rules.low + 1
    halvings = count.bit_length() - 1
    chain = [shown(count >> times) for times in range(min(halvings + 1, _LONGEST_CHAIN))]
    chain += ["and so on to 1"] * (halvings >= _LONGEST_CHAIN)
    values = {"count": count, "halvings": halvings, "at_most": halvings + 1}
    draft.show(draft.state.line("explain_promise", chain=", ".join(chain), **values).shown)


def explain_guess(draft: Draft) -> None:
    state, game = draft.state, draft.state.game
    if not state.style.explain or state.result or game is None:
        return
    if isinstance(game, Hidden):
        first, last = game.left
        _draw(draft, (game.low, game.high), (first, last), None)
        draft.show(state.line("explain_left", low=first, high=last).shown)
    elif isinstance(move := next_move(game), Guess):
        _explain_my_guess(draft, game, move.number)


def _explain_my_guess(draft: Draft, game: Game, guess: Number) -> None:
    (above, below), line = game.gap, draft.state.line
    if above is None or below is None:
        text = line("explain_likely", guess=guess)
    elif guess % 1:
        _draw(draft, (above // 1, above // 1 + 1), (above, below), guess)
        text = line("explain_decimal", guess=guess, low=above, high=below)
    else:
        first, last = above + 1, below - 1
        _draw(draft, game.range or (above, below), (first, last), guess)
        text = line("explain_left", low=first, high=last)
        if first == last:
            text = line("explain_last", guess=guess)
        elif game.range:
            sides = {"below": guess - first, "above": last - guess}
            text += line("explain_middle", guess=guess, count=last - first + 1, **sides)
        else:
            text += line("explain_likely", guess=guess)
    draft.show(text.shown)


def _draw(
    draft: Draft, whole: tuple[Number, Number], left: tuple[Number, Number], guess: Number | None
) -> None:
    """1 ..........=====?=====.................. 100"""
    if draft.state.style.plain:
        return  # the sentence that follows says the same

    def column(number: Number) -> int:
        return int((number - whole[0]) * (_WIDTH - 1) // ((whole[1] - whole[0]) or 1))

    cells = ["=" if column(left[0]) <= at <= column(left[1]) else "." for at in range(_WIDTH)]
    if guess is not None:
        cells[column(guess)] = "?"
    draft.show(f"{shown(whole[0])} {''.join(cells)} {shown(whole[1])}")
