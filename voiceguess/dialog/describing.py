"""Replies, and what they leave, in the game's own words: what was typed is never spoken."""

from voiceguess.dialog.state import State
from voiceguess.engine.game import Answer, Game, Said
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.queries import EVEN, ODD, Leaves, Not, Query, Within
from voiceguess.engine.rules import Number
from voiceguess.language.grammar import name_of
from voiceguess.language.lines import LABELS
from voiceguess.language.replies import Meaning, Reply
from voiceguess.language.text import Text, counted, fill


def describe(state: State, reply: Reply) -> Text:
    match reply.meaning, reply.numbers:
        case Meaning.NUMBER, [number]:
            return fill("{number}", number=number)
        case Meaning.RANGE, [high]:
            return fill(LABELS["up_to"], high=high)
        case Meaning.RANGE, [low, high]:
            return fill(LABELS["between"], low=low, high=high)
        case Meaning.CLUE, _:
            return describe_bounds(state, *reply.bounds)
        case Meaning.QUESTION, _ if reply.query:
            return fill(LABELS["is_it"], fact=describe_fact(state, reply.query))
        case Meaning.KEY, _:
            return fill("{key}", key=int(reply.words) if reply.words.isdigit() else reply.words)
    assert reply.meaning
    return fill(LABELS.get(reply.meaning.value) or state.word(name_of(reply.meaning)))


def describe_bounds(state: State, above: Number | None, below: Number | None) -> Text:
    if above is not None and below is not None:
        if below - above > 2:
            return fill(LABELS["between"], low=above + 1, high=below - 1)
        return fill(LABELS["above_and_below"], low=above, high=below)
    said, bound = (Said.LOWER, below) if above is None else (Said.HIGHER, above)
    assert bound is not None
    return state.line("said", said=state.word(said.value), guess=bound)


def quote(state: State, answer: Answer) -> Text:
    """What it says of the player's number: "higher than 50"."""
    return state.line("said", said=state.word(answer.said.value), guess=answer.guess)


def describe_fact(state: State, query: Query, holds: bool = True) -> Text:
    """What a number is if the answer to the question is yes or, if it does not hold, no."""
    if query in (EVEN, ODD):
        return fill(LABELS["even" if (query == EVEN) == holds else "odd"])
    match query:
        case Not(denied):
            return describe_fact(state, denied, not holds)
        case Within(above, below):
            fact = describe_bounds(state, above, below)
        case Leaves(divisor, 0):
            fact = fill(LABELS["multiple"], divisor=divisor)
        case Leaves(_, digit):
            fact = fill(LABELS["last_digit"], digit=digit)
        case _:
            fact = fill(LABELS["prime"])
    return fact if holds else fill(LABELS["not"], fact=fact)


def describe_left(state: State, game: Game | Hidden) -> Text:
    above, below = game.gap if isinstance(game, Game) else (game.left[0] - 1, game.left[1] + 1)
    if above is None:
        return state.line("status_any") if below is None else state.line("status_below", high=below)
    if below is None:
        return state.line("status_above", low=above)
    if above % 1 or below % 1 or below - above < 2:
        return state.line("status_between", low=above, high=below)
    if below - above == 2:
        return state.line("only_one_left", number=above + 1)
    if (
        game.queries if isinstance(game, Hidden) else game.despite_a_fib
    ):  # not all of those between may be left
        return state.line("status_ends", low=above + 1, high=below - 1)
    numbers = counted(below - above - 1, "number")
    return state.line("status_range", low=above + 1, high=below - 1, numbers=numbers)
