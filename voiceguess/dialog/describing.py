"""Replies, and what they leave, in the game's own words: what was typed is never spoken."""

from voiceguess.dialog.state import State
from voiceguess.engine.game import Answer, Game, Said
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.queries import EVEN, ODD, Leaves, Not, Query, Within
from voiceguess.language.grammar import name_of
from voiceguess.language.lines import LABELS
from voiceguess.language.replies import Meaning, Reply
from voiceguess.language.text import Text, counted, fill, listed


def describe(state: State, reply: Reply) -> Text:
    match reply.meaning, reply.numbers:
        case Meaning.NUMBER, [number]:
            return fill("{number}", number=number)
        case Meaning.RANGE, [high]:
            return fill(LABELS["up_to"], high=high)
        case Meaning.RANGE, [low, high]:
            return fill(LABELS["between"], low=low, high=high)
        case Meaning.COMPARE, [_, *_]:
            return listed([fill("{number}", number=number) for number in reply.numbers], "and")
        case Meaning.CLUE, _:
            return describe_clue(state, bounds_of(reply))
        case Meaning.QUESTION, _ if reply.query:
            return fill(LABELS["is_it"], fact=describe_fact(state, reply.query))
        case Meaning.KEY, _:
            return fill("{key}", key=int(reply.words) if reply.words.isdigit() else reply.words)
    assert reply.meaning
    return fill(LABELS.get(reply.meaning.value) or state.word(name_of(reply.meaning)))


def bounds_of(clue: Reply) -> list[Answer]:
    return [
        Answer(bound, side, clue.confidence, offered=False, closed=bound in clue.closed)
        for bound, side in zip(clue.bounds, (Said.HIGHER, Said.LOWER))
        if bound is not None
    ]


def describe_clue(state: State, bounds: list[Answer]) -> Text:
    """As the player put it: among decimals, "at least 30" is not "higher than 29"."""
    if len(bounds) == 2 and all(bound.closed for bound in bounds):
        return fill(LABELS["between"], low=bounds[0].edge, high=bounds[1].edge)
    return listed([quote(state, bound) for bound in bounds], "and")


def _describe_span(state: State, above: int | None, below: int | None) -> Text:
    if above is not None and below is not None:
        if below - above > 2:
            return fill(LABELS["between"], low=above + 1, high=below - 1)
        return fill(LABELS["above_and_below"], low=above, high=below)
    said, bound = (Said.LOWER, below) if above is None else (Said.HIGHER, above)
    assert bound is not None
    return quote(state, Answer(bound, said))


def quote(state: State, answer: Answer) -> Text:
    """What it says of the player's number: "higher than 50"."""
    if answer.closed:
        return fill(
            LABELS["at_least" if answer.said is Said.HIGHER else "at_most"], end=answer.edge
        )
    return state.line("said", said=state.word(answer.said.value), guess=answer.guess)


def describe_fact(state: State, query: Query, holds: bool = True) -> Text:
    """What a number is if the answer to the question is yes or, if it does not hold, no."""
    if query in (EVEN, ODD):
        return fill(LABELS["even" if (query == EVEN) == holds else "odd"])
    match query:
        case Not(denied):
            return describe_fact(state, denied, not holds)
        case Within(above, below):
            fact = _describe_span(state, above, below)
        case Leaves(divisor, 0):
            fact = fill(LABELS["multiple"], divisor=divisor)
        case Leaves(_, digit):
            fact = fill(LABELS["last_digit"], digit=digit)
        case _:
            fact = fill(LABELS["prime"])
    return fact if holds else fill(LABELS["not"], fact=fact)


def describe_left(state: State, game: Game | Hidden) -> Text:
    ends = game.left if isinstance(game, Hidden) else game.whole_ends
    if isinstance(game, Game) and game.next_guess is None:
        return state.line("status_nothing")
    if isinstance(game, Game) and (not ends or game.allows_fractions):
        low, high = game.range or (None, None)
        floor = game.floor or (low is not None and Answer(low - 1, Said.HIGHER, closed=True))
        ceiling = game.ceiling or (high is not None and Answer(high + 1, Said.LOWER, closed=True))
        if bounds := [bound for bound in (floor, ceiling) if bound]:
            return state.line("status_bounds", bounds=describe_clue(state, bounds))
    if not ends:
        return state.line("status_any")
    first, last = ends
    if first == last:
        return state.line("only_one_left", number=first)
    if not game.all_between_are_left:
        return state.line("status_ends", low=first, high=last)
    return state.line(
        "status_range", low=first, high=last, numbers=counted(last - first + 1, "number")
    )
