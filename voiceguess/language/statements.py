"""A statement is worked out from the tags of one clause. docs/patterns.md lists the tags."""

from dataclasses import dataclass, replace

from voiceguess.engine.game import Degree, Said
from voiceguess.engine.queries import EVEN, ODD, Leaves, Not, Prime, Query, Within
from voiceguess.engine.rules import Number
from voiceguess.language import intents, numerals
from voiceguess.language.clauses import Clause, meaning_of_tag
from voiceguess.language.intents import OPPOSITE, AnyMeaning, Intent, Meaning, Topic

DIRECTIONS = {*OPPOSITE, Meaning.CLUE}
UNCLEAR = Intent(Meaning.UNCLEAR)
# These tags qualify whatever the whole line comes to, as "by a lot" does after "lower".
QUALIFIERS = {"much", "little", "amends", "retracts", "close", "brief", "guessing", "confesses"}
_TOPICS = {topic.value: topic for topic in Topic}
_PROPERTIES: dict[str, Query] = {"even": EVEN, "odd": ODD, "prime": Prime()}
_NEGATED_QUERIES: dict[Query, Query] = {EVEN: ODD, ODD: EVEN}


@dataclass(frozen=True)
class Statement:
    """A statement is what one clause says. A clause such as "please" has no intent."""

    intent: Intent | None
    tags: frozenset[str] = frozenset()
    pattern: str = ""
    topic: Topic | None = None  # Even "thanks" has one, in case the line says nothing else.

    @property
    def meaning(self) -> AnyMeaning | None:
        return self.intent.meaning if self.intent else None


def stated(clause: Clause, where: frozenset[str], negated: bool = False) -> Statement:
    """Return what a clause says. A tag such as {again:undo} counts if `where` has its condition."""
    negations = negated + clause.tags.count("not")
    tags = _in_force(clause, where | {"not"} if negations else where)
    meanings = [meaning for tag in tags if (meaning := meaning_of_tag(tag))]
    if negations > 1 or ("if_not" in tags and not negated):
        meanings.append(Meaning.UNCLEAR)
    meaning = meanings[-1] if meanings else None
    direction = next((each for each in reversed(meanings) if each in OPPOSITE), None)
    if direction and "turned" in tags:
        direction = OPPOSITE[direction]
    if "any_degree" in tags:
        tags = [tag for tag in tags if tag not in ("much", "little")]
    values = numerals.values(clause.tags) or ()
    if meaning is not Meaning.CLUE and any(value % 1 for value in values):
        return Statement(UNCLEAR, pattern=clause.pattern)  # The computer's number is whole.
    topic = next((_TOPICS[tag] for tag in tags if tag in _TOPICS), None)
    said = Said(direction.value) if direction else None
    claim = None if "either" in tags else Said.YES if "same" in tags else said
    numbers = tuple(map(int, values))
    intent: Intent | None = intents.plain(meaning) if meaning else None
    match meaning:
        case Meaning.HIGHER | Meaning.LOWER if direction:
            intent = intents.Direction(direction)
        case Meaning.YES if "number" in tags:
            intent = intents.Yes(*numbers)
        case Meaning.NUMBER:
            intent = intents.WholeNumber(numbers[0])
        case Meaning.RANGE:
            intent = intents.NewRange(numbers[0] if numbers[1:] else None, numbers[-1])
        case Meaning.COMPARE:
            intent = intents.Comparison(numbers, claim)
        case Meaning.CHAT if topic:
            intent = intents.SmallTalk(topic, claim)
        case Meaning.QUESTION:
            intent = intents.Inquiry(_query(tags, said, values, bool(negations)))
        case Meaning.CLUE:
            intent = _bounds(_query(tags, said, values, bool(negations)), values)
    return Statement(intent, frozenset(tags), clause.pattern, topic)


def qualified(intent: Intent, tags: frozenset[str]) -> Intent:
    """Return the intent with whatever these tags add to an intent of its type."""
    match intent := replace(intent, amends="amends" in tags, retracts="retracts" in tags):
        case intents.Direction() if ("much" in tags) != ("little" in tags):
            return replace(intent, degree=Degree.MUCH if "much" in tags else Degree.LITTLE)
        case intents.No():
            return replace(intent, is_close="close" in tags)
        case intents.Pause():
            return replace(intent, is_brief="brief" in tags)
        case intents.Undo():
            return replace(intent, confesses="confesses" in tags)
        case intents.WholeNumber():
            return replace(intent, is_a_guess="guessing" in tags)
    return intent


def _bounds(query: Query | None, named: tuple[Number, ...]) -> Intent:
    if not isinstance(query, Within):
        return UNCLEAR  # "Not between 30 and 40" is not one stretch of numbers.
    closed = (end for end in (query.above, query.below) if end is not None and end not in named)
    return intents.Bounds(query.above, query.below, frozenset(closed))


def _in_force(clause: Clause, where: frozenset[str]) -> list[str]:
    """Return the tags that apply here. Conditional ones come last, and so have the last word."""
    halves = (tag.rpartition(":") for tag in sorted(clause.tags, key=lambda tag: ":" in tag))
    return [tag for conditions, _, tag in halves if where.issuperset(conditions.split())]


def _query(
    tags: list[str], direction: Said | None, numbers: tuple[Number, ...], negated: bool
) -> Query | None:
    query = next((_PROPERTIES[tag] for tag in tags if tag in _PROPERTIES), None)
    if direction and numbers:
        # "Not above 30" is "at most 30": the other way, and with the end included.
        included = ("inclusive" in tags) != negated
        if (direction is Said.HIGHER) != negated:
            return Within(numbers[0] - included, None)
        return Within(None, numbers[0] + included)
    if len(numbers) == 2:
        query = Within(min(numbers) - 1, max(numbers) + 1)
    elif "multiple" in tags:
        query = Leaves(abs(int(numbers[0])))
    elif "last_digit" in tags and numbers[0] in range(10):
        query = Leaves(10, int(numbers[0]))
    return _NEGATED_QUERIES.get(query, Not(query)) if query and negated else query
