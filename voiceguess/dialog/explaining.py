"""For the classroom: the shrinking range, and why this guess. Shown, not spoken."""

from voiceguess.dialog import reasons
from voiceguess.dialog.describing import describe_left
from voiceguess.dialog.state import Draft, State
from voiceguess.engine import spans
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.moves import Guess, next_move
from voiceguess.engine.rules import Number
from voiceguess.language.notation import shown
from voiceguess.language.text import Text, Value

_WIDTH = 40
_LONGEST_CHAIN = 12


def explain_promise(draft: Draft) -> None:
    rules = draft.state.rules
    if not draft.state.style.explain or rules.low is None or rules.high is None:
        return
    if draft.state.match or draft.state.may_fib:
        return  # those searches do not halve
    count = rules.high - rules.low + 1
    halvings = count.bit_length() - 1
    steps = range(min(halvings + 1, _LONGEST_CHAIN))
    chain = [shown(draft.state.language, count >> times) for times in steps]
    if halvings >= _LONGEST_CHAIN:
        chain.append(draft.state.label("and_so_on").shown)
    values: dict[str, Value] = {"count": count, "at_most": halvings + 1}
    values["halvings"] = draft.state.counted(halvings, "halving")
    draft.show(draft.state.line("explain_promise", chain=", ".join(chain), **values).shown)


def explain_guess(draft: Draft) -> None:
    state, game = draft.state, draft.state.game
    if not state.style.explain or state.result or game is None:
        return
    if isinstance(game, HiddenNumber):
        _draw(draft, game, None)
        draft.show(describe_left(state, game).shown)
    elif isinstance(move := next_move(game), Guess):
        _draw(draft, game, move.number)
        draft.show(reason(state, game, move.number).shown)


def reason(state: State, game: Game, guess: Number) -> Text:
    text, left = reasons.reason_for(state, game, guess), spans.left(game, step=1)
    if not left or guess % 1 or left.width < 3 or not game.all_between_are_left:
        return text
    if game.range and guess == (left.first + left.last) // 2:
        sides = {"below": guess - left.first, "above": left.last - guess}
        text = state.line("explain_middle", guess=guess, count=left.width, **sides)
    return state.line("explain_left", low=left.first, high=left.last) + text


def _draw(draft: Draft, game: Game | HiddenNumber, guess: Number | None) -> None:
    """1 ..........=====?=====.................. 100"""
    left = spans.left(game, step=0 if guess and guess % 1 else 1)
    if draft.state.style.plain or not left:
        return  # the sentence that follows says the same
    frame, step = spans.frame(game, left), left.step

    def column(number: Number) -> int:
        return int(frame.place(number) * _WIDTH)

    start, stop = column(left.first), column(left.last + step)
    cells = ["=" if start <= at < stop else "." for at in range(_WIDTH)]
    if guess is not None:
        cells[(column(guess) + column(guess + step)) // 2] = "?"
    first, last = (shown(draft.state.language, end) for end in (frame.first, frame.last))
    draft.show(f"{first} {''.join(cells)} {last}")
