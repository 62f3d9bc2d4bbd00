"""Joins the clauses of a line into one reply. Where they could mean two things, it is unclear.

    rule         for example                       gives
    negation     "it's not / right"                no
                 "not / lower, / higher"           higher; "not / lower" by itself is unclear
    cancelling   "higher, / ignore that"           nothing
    correction   "fifty, / sorry, / fifteen"       fifteen
    outranking   "yes, / but / lower"              lower
    adding up    "over ten / and / under twenty"   one clue

The rules are applied in that order. None knows a word: they go by meanings and tags.
"""

from collections.abc import Iterator, Set
from dataclasses import replace

from voiceguess.engine.queries import Within
from voiceguess.language.clauses import Clause
from voiceguess.language.replies import DOUBTFUL, Reply, Tone
from voiceguess.language.replies import Meaning as M
from voiceguess.language.statements import OPPOSITE, Statement, stated

_UNCLEAR = Reply(M.UNCLEAR)
_DIRECTIONS = {M.HIGHER, M.LOWER, M.CLUE}
_BOUNDS = {M.CLUE, M.QUESTION, M.RANGE}
_ANSWERS = {*_DIRECTIONS, *_BOUNDS, M.NUMBER}
_GO_AHEADS = {M.YES, M.READY, M.CONTINUE}
_SLIGHT = {*_GO_AHEADS, M.NO, M.REMARK}
_GAMES = {M.PLAYER_GUESSES, M.COMPUTER_GUESSES, M.MATCH, M.FIB}
_BELOW_A_COMMAND = {*_SLIGHT, M.DONT_KNOW}

# What each meaning outranks. One that is not listed is a command.
_OUTRANKS: dict[M | None, set[M]] = {
    **{direction: {*_SLIGHT, M.NUMBER, M.UNDO} for direction in _DIRECTIONS},
    M.DONT_KNOW: {*_SLIGHT, *_DIRECTIONS},
    M.NUMBER: {*_BELOW_A_COMMAND, M.UNDO} - {M.YES},
    M.RESTART: {*_BELOW_A_COMMAND, M.UNDO},
    **{asks: {*_BELOW_A_COMMAND, M.HELP} for asks in (M.HINT, M.GIVE_UP)},
    M.REPEAT: {*_BELOW_A_COMMAND, M.HELP, M.UNDO},
    **{asks: {*_SLIGHT, M.REPEAT} for asks in (M.SLOWER, M.LOUDER)},
    M.REMARK: {*_GO_AHEADS, M.NO},
    M.CONTINUE: {M.YES, M.READY},
    M.READY: {M.YES},
    M.YES: set(),
    M.NO: set(),
}


def join(clauses: list[Clause], where: frozenset[str], on_offer: Set[M]) -> Reply:
    """A reply with no meaning if the clauses say nothing, or belong to another question."""
    at_first = list(_negated(clauses, where))
    said = _corrected(_cancelled(at_first))
    replies = [each.reply for each in said if each.meaning]
    amid_chat = any(reply.meaning is M.CHAT for reply in replies)
    replies = [r for r in replies if r.meaning in on_offer or r.meaning not in _GO_AHEADS]
    replies = [reply for reply in replies if reply.meaning is not M.CHAT]
    retracts = any("cancels" in each.tags for each in said)
    if not replies:
        return Reply(M.UNCLEAR, tone=Tone.RETRACTS) if retracts else _chat(said)
    reply = _added_up(_highest(replies))
    if amid_chat and reply.meaning is M.YES:  # "Hello? Yes" is how a telephone is answered
        reply = replace(reply, confidence=DOUBTFUL)
    if reply.meaning is M.NUMBER and any(each.meaning in _BOUNDS for each in at_first):
        return _UNCLEAR  # "under 40, I mean 30" is hardly the number 30
    if reply.meaning not in on_offer:
        for_us = reply.meaning in (*_DIRECTIONS, M.NO, M.UNCLEAR)
        return _UNCLEAR if for_us or on_offer & {r.meaning for r in replies} else Reply(None)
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
    """A negation turns round the next clause that says something. With none, it is a no."""
    negation = None
    for clause in clauses:
        plain = stated(clause, where)
        if negation and plain.meaning:
            negation = None
            yield _denial(plain, stated(clause, where, negated=True))
        elif "negates" in plain.tags:
            negation = plain
        else:
            negation = None if "cancels" in plain.tags else negation
            yield plain
    if negation:
        yield negation


def _denial(plain: Statement, negated: Statement) -> Statement:
    reply = negated.reply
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
    return Statement(replace(reply, pattern=f"not {reply.pattern}"), negated.tags & {"number"})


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
    """ "No" and "wait" take back what came before them; "sorry" does if another answer follows."""
    kept: list[Statement] = []
    for at, each in enumerate(said):
        replaced = any(later.meaning in _ANSWERS for later in said[at:])
        if "rethink" in each.tags and (each.meaning or replaced):
            kept = [k for k in kept if k.meaning in (None, M.UNDO)]
        elif each.meaning is M.NO and "number" not in each.tags:  # "fifty? wrong"
            kept = [k for k in kept if k.meaning not in (*_GO_AHEADS, M.NUMBER)]
        kept.append(each)
    return kept


def _highest(replies: list[Reply]) -> list[Reply]:
    """Those that no other outranks. "Wait" gives way to all but a yes."""
    firm = [reply for reply in replies if not reply.tone & (Tone.BRIEF | Tone.IMPLIED)]
    stated = {reply.meaning for reply in firm}
    implied = {reply.meaning for reply in replies if Tone.IMPLIED in reply.tone}
    if implied - stated and M.CLUE not in stated:
        return [_UNCLEAR]  # "not lower" may be a slip for "no, lower"
    if stated - {M.YES}:
        replies = firm
    outranked = set().union(*(_OUTRANKS.get(r.meaning, _BELOW_A_COMMAND) for r in replies))
    return [reply for reply in replies if reply.meaning not in outranked] or [_UNCLEAR]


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
    if M.RANGE in last and last.keys() & _GAMES:
        return replace(last.pop(M.RANGE), besides=next(iter(last)))
    if M.CLUE in last and last.keys() <= _DIRECTIONS:
        clues = [reply for reply in replies if reply.bounds]
        if both := _overlap([Within(*clue.bounds) for clue in clues]):
            clue = min(clues, key=lambda clue: clue.confidence)
            besides = next(iter(last.keys() - {M.CLUE}), None)
            closed = frozenset[int]().union(*(each.closed for each in clues))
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
