"""Joins the clauses of a line into one reply. Where they could mean two things, it is unclear.

    rule          for example                       gives
    negation      "it's not / right"                no
                  "not / lower, / higher"           higher; "not / lower" by itself is unclear
    cancelling    "higher, / ignore that"           nothing
    correction    "fifty, / sorry, / fifteen"       fifteen
                  "higher? / no way, / it's lower"  lower
    passing over  "yes, / but / lower"              lower, by the table in neighbours.py
    adding up     "over ten / and / under twenty"   one clue

The rules are applied in that order, and a line that still has two meanings after them is unclear.
None knows a word: they go by meanings and tags.
"""

from collections.abc import Iterator, Set
from dataclasses import replace

from voiceguess.engine.queries import Within
from voiceguess.engine.rules import Number
from voiceguess.language import neighbours
from voiceguess.language.clauses import Clause
from voiceguess.language.replies import DOUBTFUL, GAMES, Reply, Tone
from voiceguess.language.replies import Meaning as M
from voiceguess.language.statements import DIRECTIONS, OPPOSITE, Statement, stated

_UNCLEAR = Reply(M.UNCLEAR)
_BOUNDS = {M.CLUE, M.QUESTION, M.RANGE}
_ANSWERS = {*DIRECTIONS, *_BOUNDS, M.NUMBER}
_GO_AHEADS = {M.YES, M.READY, M.CONTINUE}


def join(clauses: list[Clause], where: frozenset[str], on_offer: Set[M]) -> Reply:
    """A reply with no meaning if the clauses say nothing, or belong to another question."""
    at_first = list(_negated(clauses, where))
    said = _corrected(_cancelled(at_first))
    weighed = _worth_weighing(said, on_offer)
    replies = [each.reply for each in weighed if each.meaning not in (None, M.CHAT)]
    retracts = any("cancels" in each.tags for each in said)
    if not replies:
        return Reply(M.UNCLEAR, tone=Tone.RETRACTS) if retracts else _chat(said)
    reply = _as_one(weighed)
    if reply.meaning is M.NUMBER and any(each.meaning in _BOUNDS for each in at_first):
        return _UNCLEAR  # "under 40, I mean 30" is hardly the number 30
    if reply.meaning not in on_offer:
        for_us = reply.meaning in (*DIRECTIONS, M.NO, M.UNCLEAR)
        return _UNCLEAR if for_us or on_offer & {r.meaning for r in replies} else Reply(None)
    if _is_in_doubt(reply, at_first, where):
        reply = replace(reply, confidence=DOUBTFUL)
    tone = reply.tone
    if retracts and reply.meaning in (M.UNDO, M.PAUSE, M.DONT_KNOW):
        tone |= Tone.RETRACTS
    for each in said:
        if not each.meaning:  # "I meant", "by a lot"
            tone |= each.reply.tone
        elif each.meaning is M.UNDO and reply.meaning in _ANSWERS:
            tone |= Tone.AMENDS
    return replace(reply, tone=tone, pattern=" + ".join(dict.fromkeys(r.pattern for r in replies)))


def _chat(said: list[Statement]) -> Reply:
    """A line that says nothing else is about its last topic. Even "thanks" has one."""
    about = sorted((each.reply for each in said if each.reply.topic), key=lambda r: bool(r.meaning))
    return replace(about[-1], meaning=M.CHAT) if about else Reply(None)


def _negated(clauses: list[Clause], where: frozenset[str]) -> Iterator[Statement]:
    """A negation turns round the next clause that says something. Before a break, it is a no."""
    negation, follows_a_direction = None, False
    for clause in clauses:
        plain = stated(clause, where)
        if negation and plain.meaning:
            # "Höher nicht tiefer" denies one or the other, and only a pause would tell which.
            faces_both_ways = follows_a_direction and "rethink" in negation.tags
            if faces_both_ways and "if_not" not in plain.tags:
                yield Statement(_UNCLEAR)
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
    reply, tags = negated.reply, negated.tags & {"subject"}
    if reply.meaning is plain.meaning and reply.query == plain.reply.query and not reply.bounds:
        # The clause's own tags did not say what its denial is.
        if reply.meaning in (M.YES, M.READY) or Tone.CLOSE in reply.tone:
            reply = Reply(M.NO, pattern=reply.pattern)
        elif reply.meaning in OPPOSITE:
            reply = Reply(OPPOSITE[reply.meaning], tone=Tone.IMPLIED, pattern=reply.pattern)
        elif reply.meaning is not M.REMARK:
            reply = _UNCLEAR
    if reply.meaning in (M.NO, M.UNDO):
        reply = replace(reply, numbers=())
        tags = negated.tags & {"number"} | {"aside" if "number" in negated.tags else "leads_in"}
    if reply.meaning is M.CLUE and "leads_in" in negation.tags and "if_not" not in plain.tags:
        reply = replace(reply, confidence=DOUBTFUL)  # "no es menor que 40" may lack a comma
    return Statement(replace(reply, pattern=f"not {reply.pattern}"), frozenset(tags))


def _cancelled(said: list[Statement]) -> list[Statement]:
    """All before "scratch that" is gone. If nothing was, the last turn is meant."""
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
    """ "Wait" takes back what came before it, and so do "no" and "sorry" if an answer follows."""
    kept: list[Statement] = []
    for at, each in enumerate(said):
        rethinks = bool(each.tags & {"rethink", "denies"})
        denies = each.meaning is M.NO and "aside" not in each.tags
        replaced = any(later.meaning in _ANSWERS for later in said[at:])
        if (rethinks and each.meaning is M.PAUSE) or (replaced and (rethinks or denies)):
            if any(k.meaning in DIRECTIONS for k in kept):  # that is what it denies
                each = replace(each, tags=each.tags | {"judges"})
            kept = [k for k in kept if k.meaning is M.UNDO or "cancels" in k.tags]
        elif each.meaning is M.NO and "number" not in each.tags:  # "yeah, no"; "fifty? wrong"
            kept = [k for k in kept if k.meaning not in (*_GO_AHEADS, M.NUMBER)]
        kept.append(each)
    return kept


def _worth_weighing(said: list[Statement], on_offer: Set[M]) -> list[Statement]:
    """Without a go-ahead that is out of place. "Ojalá" counts only if there is a direction."""
    has_a_direction = any(each.meaning in DIRECTIONS for each in said)
    said = [each for each in said if has_a_direction or "denies" not in each.tags]
    return [each for each in said if each.meaning not in _GO_AHEADS - on_offer]


def _as_one(said: list[Statement]) -> Reply:
    """What is implied must agree with what is stated: "not lower" may be a slip for "no, lower"."""
    outright = [each for each in said if Tone.IMPLIED not in each.reply.tone]
    meanings = {each.meaning for each in outright}
    if {each.meaning for each in said} - meanings and M.CLUE not in meanings:
        return _UNCLEAR
    return _added_up([each.reply for each in neighbours.remaining(outright)] or [_UNCLEAR])


def _is_in_doubt(reply: Reply, said: list[Statement], where: frozenset[str]) -> bool:
    """Whether the clauses that were passed over are reason enough to ask."""
    meanings = [each.meaning for each in said if each.meaning]
    if reply.meaning is M.YES:
        return M.CHAT in meanings  # "Hello? Yes" is how a telephone is answered
    # After a yes, it takes a second look to quit or to undo, unless that is what was just asked.
    costly = {M.END, M.UNDO, *({M.NO, *OPPOSITE} if "again" in where else ())}
    if meanings[0] is M.YES and reply.meaning in costly:
        return "again" in where or "yes_no" not in where
    return reply.meaning in DIRECTIONS and _is_queried(said)


def _is_queried(said: list[Statement]) -> bool:
    """Whether the last direction is a question, and more follows it: "Higher? Yeah, right"."""
    at = max(at for at, each in enumerate(said) if each.meaning in DIRECTIONS)
    rest = said[at + 1 :]
    return any("break" not in each.tags for each in rest) and "query" in rest[0].tags


def _added_up(replies: list[Reply]) -> Reply:
    """One reply from those that remain, if they agree or each adds to the other."""
    last = {reply.meaning: reply for reply in replies}
    numbers = {reply.numbers for reply in replies} - {()}
    if len({reply.sense for reply in replies}) == 1:
        return max(reversed(replies), key=lambda reply: reply.confidence)
    if len(last) > 2 or len(numbers) > 1:
        return _UNCLEAR
    if last.keys() <= {M.YES, M.NUMBER}:
        return replace(last[M.YES], numbers=numbers.pop())
    if M.RANGE in last and last.keys() & GAMES:
        return replace(last.pop(M.RANGE), besides=next(iter(last)))
    if M.CLUE in last and last.keys() <= DIRECTIONS:
        clues = [reply for reply in replies if reply.bounds]
        if both := _overlap([Within(*clue.bounds) for clue in clues]):
            clue = min(clues, key=lambda clue: clue.confidence)
            besides = next(iter(last.keys() - {M.CLUE}), None)
            closed = frozenset[Number]().union(*(each.closed for each in clues))
            return replace(clue, bounds=(both.above, both.below), closed=closed, besides=besides)
    spans = [reply.query for reply in replies if isinstance(reply.query, Within)]
    if last.keys() == {M.QUESTION} and len(spans) == len(replies) and (both := _overlap(spans)):
        return replace(last[M.QUESTION], query=both)
    return _UNCLEAR


def _overlap(spans: list[Within]) -> Within | None:
    above = max((span.above for span in spans if span.above is not None), default=None)
    below = min((span.below for span in spans if span.below is not None), default=None)
    is_empty = above is not None and below is not None and above >= below
    return None if is_empty else Within(above, below)
