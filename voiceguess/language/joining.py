"""The clauses of a line are joined into one reply, which is unclear if it could mean two things.

    rule          for example                       gives
    negation      "it's not / right"                no
                  "not / lower, / higher"           higher; "not / lower" by itself is unclear
    cancelling    "higher, / ignore that"           nothing
    correction    "fifty, / sorry, / fifteen"       fifteen
                  "higher? / no way, / it's lower"  lower
    passing over  "yes, / but / lower"              lower, by the table in neighbours.py
    adding up     "over ten / and / under twenty"   one clue

The rules are applied in that order, and a line that still has two meanings after them is unclear.
The rules look only at meanings and tags, never at words, so they serve every language.
"""

from collections.abc import Iterator, Set
from dataclasses import replace

from voiceguess.engine.game import Said
from voiceguess.engine.queries import Within
from voiceguess.engine.rules import Number
from voiceguess.language import intents, neighbours
from voiceguess.language.clauses import Clause
from voiceguess.language.intents import (
    OPPOSITE,
    AnyMeaning,
    Bounds,
    GameName,
    Inquiry,
    Intent,
    sense_of,
)
from voiceguess.language.intents import Meaning as M
from voiceguess.language.replies import Fact, Reply
from voiceguess.language.statements import (
    DIRECTIONS,
    QUALIFIERS,
    UNCLEAR,
    Statement,
    qualified,
    stated,
)

_UNCLEAR = Statement(UNCLEAR)
_BOUNDS = {M.CLUE, M.QUESTION, M.RANGE}
_ANSWERS = {*DIRECTIONS, *_BOUNDS, M.NUMBER}
_GO_AHEADS = {M.YES, M.READY, M.CONTINUE}


def join(clauses: list[Clause], where: frozenset[str], on_offer: Set[AnyMeaning]) -> Reply:
    """Join clauses into a reply. It has no intent if they say nothing that fits this question."""
    at_first = list(_negated(clauses, where))
    said = _corrected(_cancelled(at_first))
    weighed = _worth_weighing(said, on_offer)
    telling = [each for each in weighed if each.meaning not in (None, M.CHAT)]
    retracts = any("cancels" in each.tags for each in said)
    if not telling:
        return Reply(replace(UNCLEAR, retracts=True)) if retracts else _chat(said)
    whole = _as_one(weighed)
    if whole.meaning is M.NUMBER and any(each.meaning in _BOUNDS for each in at_first):
        return Reply(UNCLEAR)  # "Under 40, I mean 30" is hardly the number 30.
    if not whole.intent or whole.meaning not in on_offer:
        for_us = whole.meaning in (*DIRECTIONS, M.NO, M.UNCLEAR)
        partly_on_offer = any(each.meaning in on_offer for each in telling)
        return Reply(UNCLEAR if for_us or partly_on_offer else None)
    tags = whole.tags.union(*(each.tags & QUALIFIERS for each in said if not each.intent))
    if retracts and whole.meaning in (M.UNDO, M.PAUSE, M.DONT_KNOW):
        tags |= {"retracts"}
    if whole.meaning in _ANSWERS and any(each.meaning is M.UNDO for each in said):
        tags |= {"amends"}
    in_doubt = "doubt" in tags or _is_in_doubt(whole.intent.meaning, at_first, where)
    pattern = " + ".join(dict.fromkeys(each.pattern for each in telling))
    return Reply(qualified(whole.intent, tags), pattern=pattern).noting(Fact.AMBIGUOUS, in_doubt)


def _chat(said: list[Statement]) -> Reply:
    """Return small talk about the line's last topic, for a line that says nothing else."""
    about = sorted((each for each in said if each.topic), key=lambda each: bool(each.intent))
    if not about or not (last := about[-1]).topic:
        return Reply(None)
    chat = last.intent if last.meaning is M.CHAT else intents.SmallTalk(last.topic)
    return Reply(chat, pattern=last.pattern).noting(Fact.AMBIGUOUS, "doubt" in last.tags)


def _negated(clauses: list[Clause], where: frozenset[str]) -> Iterator[Statement]:
    """Yield statements with each negation applied to the next. Before a break, it is just a no."""
    negation, follows_a_direction = None, False
    for clause in clauses:
        plain = stated(clause, where)
        if negation and plain.meaning:
            # "Höher nicht tiefer" denies one or the other, and only a pause would tell which.
            faces_both_ways = follows_a_direction and "rethink" in negation.tags
            if faces_both_ways and "if_not" not in plain.tags:
                yield _UNCLEAR
            yield _denial(negation, plain, stated(clause, where, negated=True))
            negation, follows_a_direction = None, False
        elif "negates" in plain.tags:
            negation = plain
        else:
            if negation and "break" in plain.tags:
                yield negation
            if plain.tags & {"break", "cancels"}:
                negation = None
            if not negation:
                follows_a_direction = plain.meaning in DIRECTIONS
            yield plain
    if negation:
        yield negation


def _denial(negation: Statement, plain: Statement, negated: Statement) -> Statement:
    intent, tags = negated.intent, negated.tags & {*QUALIFIERS, "doubt", "implied"}
    assert intent
    if sense_of(intent) == sense_of(plain.intent):
        # The clause's own tags did not say what its denial is.
        if intent.meaning in (M.YES, M.READY) or "close" in tags:
            intent, tags = intents.No(), frozenset()
        elif intent.meaning in OPPOSITE:
            intent, tags = intents.Direction(OPPOSITE[intent.meaning]), frozenset({"implied"})
        elif intent.meaning is not M.REMARK:
            intent, tags = UNCLEAR, frozenset()
    if intent.meaning in (M.NO, M.UNDO):
        tags |= {"number", "aside"} if "number" in negated.tags else {"leads_in"}
    else:
        tags |= negated.tags & {"subject"}
    if intent.meaning is M.CLUE and "leads_in" in negation.tags and "if_not" not in plain.tags:
        tags |= {"doubt"}  # "No es menor que 40" may lack a comma.
    return Statement(intent, tags, f"not {negated.pattern}", negated.topic)


def _cancelled(said: list[Statement]) -> list[Statement]:
    """Drop all that precedes "scratch that". If nothing does, keep it, to undo the last turn."""
    kept: list[Statement] = []
    answered = False
    for each in said:
        if "cancels" not in each.tags:
            kept.append(each)
            continue
        answered |= bool({k.meaning for k in kept} - {None, M.NO, M.PAUSE, M.UNDO})
        kept = [] if answered else [each]
    return kept


def _corrected(said: list[Statement]) -> list[Statement]:
    """Drop what precedes "wait", and what precedes "no" or "sorry" if an answer follows."""
    kept: list[Statement] = []
    for at, each in enumerate(said):
        rethinks = bool(each.tags & {"rethink", "denies"})
        denies = each.meaning is M.NO and "aside" not in each.tags
        replaced = any(later.meaning in _ANSWERS for later in said[at:])
        if (rethinks and each.meaning is M.PAUSE) or (replaced and (rethinks or denies)):
            if any(k.meaning in DIRECTIONS for k in kept):  # It denies that direction.
                each = replace(each, tags=each.tags | {"judges"})
            kept = [k for k in kept if k.meaning is M.UNDO or "cancels" in k.tags]
        elif each.meaning is M.NO and "number" not in each.tags:  # "yeah, no"; "fifty? wrong"
            kept = [k for k in kept if k.meaning not in (*_GO_AHEADS, M.NUMBER)]
        kept.append(each)
    return kept


def _worth_weighing(said: list[Statement], on_offer: Set[AnyMeaning]) -> list[Statement]:
    """Drop a go-ahead that is not on offer, and a denial like "ojalá" with no direction to deny."""
    has_a_direction = any(each.meaning in DIRECTIONS for each in said)
    said = [each for each in said if has_a_direction or "denies" not in each.tags]
    return [each for each in said if each.meaning in on_offer or each.meaning not in _GO_AHEADS]


def _as_one(said: list[Statement]) -> Statement:
    """Merge the statements. One that is only implied is unclear: "not lower" may be "no, lower"."""
    outright = [each for each in said if "implied" not in each.tags]
    meanings = {each.meaning for each in outright}
    if {each.meaning for each in said} - meanings and M.CLUE not in meanings:
        return _UNCLEAR
    return _added_up(neighbours.remaining(outright) or [_UNCLEAR])


def _is_in_doubt(meaning: AnyMeaning, said: list[Statement], where: frozenset[str]) -> bool:
    """Return whether the clauses that were passed over are reason enough to ask the player."""
    meanings = [each.meaning for each in said if each.meaning]
    if meaning is M.YES:
        return M.CHAT in meanings  # "Hello? Yes" is how a telephone is answered.
    # Quitting or undoing after a yes needs confirming, unless that is what was just asked.
    costly = {M.END, M.UNDO, *({M.NO, *OPPOSITE} if "again" in where else ())}
    if meanings[0] is M.YES and meaning in costly:
        return "again" in where or "yes_no" not in where
    return meaning in DIRECTIONS and _is_queried(said)


def _is_queried(said: list[Statement]) -> bool:
    """Return whether the last direction is a question with more after it: "Higher? Yeah, right"."""
    at = max(at for at, each in enumerate(said) if each.meaning in DIRECTIONS)
    rest = said[at + 1 :]
    return any("break" not in each.tags for each in rest) and "query" in rest[0].tags


def _added_up(said: list[Statement]) -> Statement:
    """Make one statement of those that remain, if they agree or each adds to the other."""
    if len({sense_of(each.intent) for each in said}) == 1:
        return min(reversed(said), key=lambda each: "doubt" in each.tags)
    every = [each.intent or UNCLEAR for each in said]  # A denial such as "like hell" has none.
    total = _sum(every) if len({intent.meaning for intent in every}) <= 2 else None
    if not total:
        return _UNCLEAR
    parts = [each for each in said if each.meaning is total.meaning]
    if total.meaning is M.CLUE:
        return replace(max(parts, key=lambda each: "doubt" in each.tags), intent=total)
    return replace(parts[-1], intent=total)


def _sum(every: list[Intent]) -> Intent | None:
    """Return what intents of one or two meanings come to together, if they come to anything."""
    meanings, named = {each.meaning for each in every}, {each.values for each in every} - {()}
    numbers = [
        each
        for each in every
        if isinstance(each, intents.WholeNumber | intents.Yes) and each.values
    ]
    if meanings <= {M.YES, M.NUMBER} and len(named) == 1:
        return intents.Yes(numbers[0].number)
    ranges = [each for each in every if isinstance(each, intents.NewRange)]
    games = [each for each in meanings if isinstance(each, GameName)]
    if ranges and games and len(named) == 1:
        return replace(ranges[-1], game=games[0])
    clues = [each for each in every if isinstance(each, Bounds)]
    both = _overlap([Within(clue.above, clue.below) for clue in clues])
    if clues and both and meanings <= DIRECTIONS:
        closed = frozenset[Number]().union(*(clue.closed for clue in clues))
        direction = next((Said(each.value) for each in meanings - {M.CLUE}), None)
        return Bounds(both.above, both.below, closed, direction)
    queries = [each.query for each in every if isinstance(each, Inquiry)]
    spans = [query for query in queries if isinstance(query, Within)]
    both = _overlap(spans)
    return Inquiry(both) if both and len(spans) == len(every) else None


def _overlap(spans: list[Within]) -> Within | None:
    above = max((span.above for span in spans if span.above is not None), default=None)
    below = min((span.below for span in spans if span.below is not None), default=None)
    is_empty = above is not None and below is not None and above >= below
    return None if is_empty else Within(above, below)
