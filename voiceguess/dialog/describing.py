"""Replies in the game's own words, since what the player typed must never be spoken."""

from voiceguess.dialog.state import State
from voiceguess.engine.game import Said
from voiceguess.engine.queries import EVEN, ODD, Leaves, Not, Query, Within
from voiceguess.engine.rules import Number
from voiceguess.language.grammar import name_of
from voiceguess.language.lines import LABELS
from voiceguess.language.replies import Meaning, Reply
from voiceguess.language.text import Text, fill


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
