"""Puts replies, facts and scores into the game's own words. What was typed is never spoken."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from voiceguess.dialog.state import State
from voiceguess.engine.game import Answer, Said, true_answer
from voiceguess.engine.match import MatchOver
from voiceguess.engine.queries import EVEN, ODD, Leaves, Not, Query, Within
from voiceguess.engine.rules import Ends, Number
from voiceguess.engine.tally import Record, Tally
from voiceguess.language.intents import (
    Bounds,
    Comparison,
    Inquiry,
    Keypress,
    Meaning,
    Naming,
    NewRange,
    WholeNumber,
)
from voiceguess.language.names import text_of
from voiceguess.language.record import Language
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text, Value, as_text, counted, listed

_COMPARISONS = {Said.HIGHER: "is_bigger", Said.LOWER: "is_smaller", Said.YES: "is_the_same"}
# A number needs no quotation marks, and the labels of the rest are not the player's words.
_UNQUOTED = (Meaning.NUMBER, Meaning.REMARK, Meaning.DONT_KNOW, Meaning.QUESTION, Meaning.COMPARE)


def describe(state: State, reply: Reply) -> Text:
    match reply.intent:
        case WholeNumber(number):
            return as_text(state.language, number)
        case NewRange(None, last):
            return state.label("up_to", high=last)
        case NewRange(int(first), last):
            return state.label("range", low=first, high=last)
        case Comparison(numbers) if numbers:
            return listed(state.language, [as_text(state.language, n) for n in numbers], "and")
        case Bounds() as clue:
            return describe_clue(state, bounds_of(reply, clue))
        case Inquiry(query) if query:
            return state.label("is_it", fact=describe_fact(state, query))
        case Naming(meaning, name):
            return state.label(
                "i_am" if meaning is Meaning.PROFILE else "against", name=text_of(name)
            )
        case Keypress(key):
            return as_text(state.language, int(key)) if key.isdigit() else state.label(key)
    assert reply.meaning
    return state.label(reply.meaning.value)


def read_back(state: State, reply: Reply) -> Text:
    """Word a reply for "Did you say…?", in quotation marks if it stands for the player's words."""
    words = describe(state, reply)
    return words if reply.meaning in _UNQUOTED else state.quoted(words)


def answer_in(reply: Reply, guess: Number, said: Said) -> Answer:
    return Answer(guess, said, reply.probability, spoken=reply.channel is Channel.VOICE)


def as_answered(key: str, answers: Iterable[Answer]) -> str:
    """Return the key of a line that blames mishearing or, if nothing was spoken, of its twin."""
    return key if any(answer.spoken for answer in answers) else f"{key}_by_hand"


def bounds_of(reply: Reply, clue: Bounds) -> list[Answer]:
    return [
        replace(answer_in(reply, bound, side), offered=False, closed=bound in clue.closed)
        for bound, side in zip((clue.above, clue.below), (Said.HIGHER, Said.LOWER))
        if bound is not None
    ]


def describe_clue(state: State, bounds: list[Answer]) -> Text:
    """Word a clue as it was given, since among decimals "at least 30" is not "higher than 29"."""
    bounds = [bound.as_given for bound in bounds]
    if len(bounds) == 2 and all(bound.closed for bound in bounds):
        return state.label("between", low=bounds[0].edge, high=bounds[1].edge)
    return listed(state.language, [quote(state, bound) for bound in bounds], "and")


def _span(above: Number | None, below: Number | None) -> tuple[str, dict[str, Value]]:
    if above is not None and below is not None:
        if below - above > 2:
            return "between", {"low": above + 1, "high": below - 1}
        return "above_and_below", {"low": above, "high": below}
    key, bound = ("lower_than", below) if above is None else ("higher_than", above)
    assert bound is not None
    return key, {"guess": bound}


def quote(state: State, answer: Answer) -> Text:
    """Word what an answer says of the number, such as "higher than 50"."""
    answer = answer.as_given
    if answer.closed:
        return state.label("at_least" if answer.said is Said.HIGHER else "at_most", end=answer.edge)
    return state.label(f"{answer.said.value}_than", guess=answer.guess)


def describe_answer(state: State, answer: Answer) -> Text:
    """Word an answer with its degree, such as "much higher"."""
    degree = f"{answer.degree.name.lower()}_" if answer.degree else ""
    return state.label(degree + answer.said.value)


def describe_fact(state: State, query: Query, holds: bool = True) -> Text:
    """Word what the answer to a question says of the number, such as "even" or "not prime"."""
    if query in (EVEN, ODD):
        return state.label("even" if (query == EVEN) == holds else "odd")
    match query:
        case Not(denied):
            return describe_fact(state, denied, not holds)
        case Within(above, below):
            key, values = _span(above, below)
        case Leaves(divisor, 0):
            key, values = "multiple", {"divisor": divisor}
        case Leaves(_, digit):
            key, values = "last_digit", {"digit": digit}
        case _:
            key, values = "prime", {}
    return state.label(key if holds else f"not_{key}", **values)


def describe_ends(state: State, ends: Ends, all_between_are_left: bool) -> Text:
    first, last = ends
    if first == last:
        return state.line("only_one_left", number=first)
    if not all_between_are_left:
        return state.line("status_ends", low=first, high=last)
    numbers = state.counted(last - first + 1, "number")
    return state.line("status_range", low=first, high=last, numbers=numbers)


def comparison(state: State, first: Number, second: Number, claim: Said | None = None) -> Text:
    """Say which number is bigger, after a yes or a no if the player made a claim about it."""
    said = true_answer(first, second)
    verdict = "" if claim is None else "yes_" if said is claim else "no_"
    return state.line(verdict + _COMPARISONS[said], first=first, second=second)


def win_figures(language: Language, tally: Tally) -> dict[str, Value]:
    return {"games": counted(language, tally.games, "game"), "average": round(tally.average, 1)}


def match_figures(matches: Sequence[MatchOver]) -> dict[str, Value]:
    return outcome_figures([(match.player, match.computer) for match in matches])


def outcome_figures(rounds: Sequence[tuple[int, int]]) -> dict[str, Value]:
    """Count the matches won, lost and drawn, from the player's rounds and the other side's."""
    won, lost = sum(own > other for own, other in rounds), sum(own < other for own, other in rounds)
    return {"won": won, "lost": lost, "drawn": len(rounds) - won - lost}


def progress_figures(language: Language, record: Record) -> dict[str, Value]:
    guesses, by_halving = map(sum, zip(*record.recent))
    games = counted(language, len(record.recent), "last_game")
    return {"games": games, "guesses": counted(language, guesses, "guess"), "halving": by_halving}


def describe_progress(state: State) -> Text:
    """Set a player's latest games beside halving. Only a profile keeps those."""
    if not state.player.key or not state.scores.recent:
        return Text()
    return state.line("progress", **progress_figures(state.language, state.scores))


def welcome(state: State) -> Text:
    """Greet a player who has a profile. One who has played before hears how they are doing."""
    name = state.name_of(state.player)
    if not state.has_won:
        return state.line("hello_player", name=name)
    greeting = state.line("back_player", name=name) if state.player.name else state.line("back")
    so_far = state.line("games_so_far", games=state.counted(state.scores.games, "game"))
    return greeting + (describe_progress(state) or so_far)
