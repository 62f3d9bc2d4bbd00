"""What one clause says, from its tags. docs/patterns.md lists them."""

from dataclasses import dataclass, replace

from voiceguess.engine.queries import EVEN, ODD, Leaves, Not, Prime, Query, Within
from voiceguess.engine.rules import Number
from voiceguess.language import numerals
from voiceguess.language.clauses import Clause
from voiceguess.language.replies import DOUBTFUL, Meaning, Reply, Tone, Topic

OPPOSITE = {Meaning.HIGHER: Meaning.LOWER, Meaning.LOWER: Meaning.HIGHER}
DIRECTIONS = {*OPPOSITE, Meaning.CLUE}
_MEANINGS = {meaning.value: meaning for meaning in Meaning}
_TONES = {name.lower(): tone for name, tone in Tone.__members__.items()}
_TOPICS = {topic.value: topic for topic in Topic}
_KINDS: dict[str, Query] = {"even": EVEN, "odd": ODD, "prime": Prime()}
_NEGATED_QUERIES: dict[Query, Query] = {EVEN: ODD, ODD: EVEN}


@dataclass(frozen=True)
class Statement:
    """A clause that says nothing, such as "please", has a reply with no meaning."""

    reply: Reply
    tags: frozenset[str] = frozenset()

    @property
    def meaning(self) -> Meaning | None:
        return self.reply.meaning


def stated(clause: Clause, where: frozenset[str], negated: bool = False) -> Statement:
    """`where` names the question, and whether the line was typed, for tags such as {again:undo}."""
    negations = negated + clause.tags.count("not")
    tags = _in_force(clause, where | {"not"} if negations else where)
    meanings = [_MEANINGS[tag] for tag in tags if tag in _MEANINGS]
    if negations > 1 or ("if_not" in tags and not negated):
        meanings.append(Meaning.UNCLEAR)
    meaning = meanings[-1] if meanings else None
    direction = next((each for each in reversed(meanings) if each in OPPOSITE), None)
    if direction and "turned" in tags:
        direction = OPPOSITE[direction]
    if "any_degree" in tags:
        tags = [tag for tag in tags if tag not in ("much", "little")]
    values = numerals.values(clause.tags) or ()
    numbers = tuple(value for value in values if isinstance(value, int))
    if numbers != values and meaning is not Meaning.CLUE:  # the computer's number is whole
        return Statement(Reply(Meaning.UNCLEAR, pattern=clause.pattern))
    reply = Reply(
        direction if meaning in OPPOSITE else meaning,
        numbers if meaning in (Meaning.RANGE, Meaning.COMPARE) or "number" in tags else (),
        confidence=DOUBTFUL if "doubt" in tags else 1.0,
        tone=Tone(sum({_TONES[tag].value for tag in tags if tag in _TONES})),
        topic=next((_TOPICS[tag] for tag in tags if tag in _TOPICS), None),
        pattern=clause.pattern,
    )
    if meaning in (Meaning.COMPARE, Meaning.CHAT) and "either" not in tags:
        reply = replace(reply, besides=Meaning.YES if "same" in tags else direction)
    if meaning in (Meaning.CLUE, Meaning.QUESTION, Meaning.REMARK):
        query = _query(tags, direction, values, bool(negations))
        if meaning is not Meaning.CLUE:
            reply = replace(reply, query=query)
        elif isinstance(query, Within):
            bounds = query.above, query.below
            closed = frozenset(b for b in bounds if b is not None and b not in values)
            reply = replace(reply, bounds=bounds, closed=closed)
        else:  # "not between 30 and 40" is not one stretch of numbers
            reply = replace(reply, meaning=Meaning.UNCLEAR)
    return Statement(reply, frozenset(tags))


def _in_force(clause: Clause, where: frozenset[str]) -> list[str]:
    """Those with a condition come last, since the last meaning is the one that counts."""
    halves = (tag.rpartition(":") for tag in sorted(clause.tags, key=lambda tag: ":" in tag))
    return [tag for conditions, _, tag in halves if where.issuperset(conditions.split())]


def _query(
    tags: list[str], direction: Meaning | None, numbers: tuple[Number, ...], negated: bool
) -> Query | None:
    query = next((_KINDS[tag] for tag in tags if tag in _KINDS), None)
    if direction and numbers:
        # "Not above 30" is "at most 30": the other way, and with the end included.
        included = ("inclusive" in tags) != negated
        if (direction is Meaning.HIGHER) != negated:
            return Within(numbers[0] - included, None)
        return Within(None, numbers[0] + included)
    if len(numbers) == 2:
        query = Within(min(numbers) - 1, max(numbers) + 1)
    elif "multiple" in tags:
        query = Leaves(abs(int(numbers[0])))
    elif "last_digit" in tags and numbers[0] in range(10):
        query = Leaves(10, int(numbers[0]))
    return _NEGATED_QUERIES.get(query, Not(query)) if query and negated else query
