"""What a sentence means, from its parts. Where it could mean two things, it is unclear.

First each part becomes a statement, with the negation and the subject before it applied. Then the
statements are weighed against each other. grammars/parts.gram names the parts.
"""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace

from voiceguess.engine.queries import EVEN, ODD, Leaves, Prime, Query, Within
from voiceguess.language.parts import BREAK, Part
from voiceguess.language.replies import Meaning, Reply, Tone

_UNCLEAR = Reply(Meaning.UNCLEAR)
_OPPOSITE = {Meaning.HIGHER: Meaning.LOWER, Meaning.LOWER: Meaning.HIGHER}
_STATEMENTS = {meaning.value: Reply(meaning) for meaning in Meaning} | {
    "rise": Reply(Meaning.HIGHER),
    "undershot": Reply(Meaning.HIGHER),
    "fall": Reply(Meaning.LOWER),
    "overshot": Reply(Meaning.LOWER),
    "just_undershot": Reply(Meaning.HIGHER, tone=Tone.LITTLE),
    "just_overshot": Reply(Meaning.LOWER, tone=Tone.LITTLE),
    "near_miss": Reply(Meaning.NO, tone=Tone.CLOSE),
    "one_moment_more": Reply(Meaning.PAUSE, tone=Tone.BRIEF),
    "evenness": Reply(Meaning.REMARK, query=EVEN),
    "oddness": Reply(Meaning.REMARK, query=ODD),
    "primality": Reply(Meaning.REMARK, query=Prime()),
}
_TONES = {"greatly": Tone.MUCH, "slightly": Tone.LITTLE, "guessing": Tone.GUESSING}
# How far each bound lies from its number, as (above, below); then the bound that denies it.
_BOUNDS = {
    "above": ((0, None), "at_most"),
    "below": ((None, 0), "at_least"),
    "at_least": ((-1, None), "below"),
    "at_most": ((None, 1), "above"),
}
# These say little beside another statement: "right, so, it's higher", "no, stop", "wait, what?".
# Each gives way to all before it here, and to every meaning that is not here.
_WEAK = (Meaning.DONT_KNOW, Meaning.PAUSE, Meaning.REMARK, Meaning.READY, Meaning.CONTINUE)


def meaning_of(parts: list[Part], on_offer: Set[Meaning]) -> Reply:
    """A reply with no meaning if the parts state nothing."""
    parts, amends = _after_second_thoughts(parts)
    statements = list(_statements(parts))
    denied = {statement.meaning for statement in statements if Tone.DENIED in statement.tone}
    stated = [statement for statement in statements if Tone.DENIED not in statement.tone]
    if Meaning.QUESTION in on_offer:
        stated = [_as_a_question(statement) for statement in stated]
    reply = _weigh(stated, on_offer) if stated else Reply(None)
    either_or = any(part.kind == "or" for part in parts) and reply.meaning is not Meaning.DONT_KNOW
    # A denial is let stand only beside a direction or a "no" that it does not contradict.
    settled = reply.meaning in {Meaning.NO, Meaning.CLUE, *_OPPOSITE} - denied
    if (denied and not settled) or (either_or and reply.meaning):
        return _UNCLEAR
    if not statements and any(part.kind == "correction" for part in parts):
        return Reply(Meaning.UNDO)  # "oops!"
    tones = [_TONES[part.kind] for part in parts if part.kind in _TONES]
    if amends:
        tones.append(Tone.AMENDS)
    return replace(reply, tone=Tone(sum({tone.value for tone in tones}) | reply.tone.value))


def _after_second_thoughts(parts: list[Part]) -> tuple[list[Part], bool]:
    """The parts that were not taken back, and whether they correct an earlier reply instead."""
    for at, part in reversed(list(enumerate(parts))):
        before, after = parts[:at], parts[at + 1 :]
        if part.kind == "correction" and _senses(after):
            # "Oops" after "not" is no end to the negation.
            if before and before[-1].kind == "negation":
                continue
            return after, not _senses(before) - {Meaning.NO, Meaning.PAUSE, Meaning.UNDO}
        softly = part.kind in ("hesitation", "one_moment_more") or part.words == ("no",)
        if softly and _senses(before) & _senses(after, turned=True) & {*_OPPOSITE, Meaning.NUMBER}:
            return after, False
    return parts, False


def _senses(parts: list[Part], turned: bool = False) -> set[Meaning | None]:
    meanings = {statement.meaning for statement in _statements(parts)}
    return {_OPPOSITE.get(m, m) if turned and m else m for m in meanings}


def _statements(parts: Iterable[Part]) -> Iterator[Reply]:
    negations, subject, previous = 0, "", ""
    for part in (*parts, Part(BREAK, ())):
        opens_a_clause = part.kind in ("my_number", "your_guess", "that", "but")
        if part.kind == "negation":
            negations += 1
        elif negations and (part.kind == BREAK or (opens_a_clause and previous == "negation")):
            negations = 0
            yield Reply(Meaning.NO)  # "certainly not", "it isn't, it's lower"
        elif statement := _statement(part, subject, negations):
            negations = 0
            subject = "" if statement.meaning is Meaning.NO else subject
            yield statement
        if part.kind in ("your_guess", "that"):
            subject = part.kind
        elif part.kind in (BREAK, "my_number", "advice", "but"):
            subject = ""
        elif subject and part.kind not in ("adverb", "hesitation", "negation", *_TONES):
            subject = "that"  # it is no longer plain what is higher than what
        previous = part.kind


def _statement(part: Part, subject: str, negations: int) -> Reply | None:
    if part.kind in _BOUNDS or part.kind == "between":
        return _UNCLEAR if subject == "your_guess" else _clue(part, negations)
    if part.kind == "multiple":
        return Reply(Meaning.REMARK, query=Leaves(abs(part.numbers[0])))
    if part.kind == "last_digit":
        digit = part.numbers[0]
        return Reply(Meaning.REMARK, query=Leaves(10, digit) if digit in range(10) else None)
    if not (stated := _STATEMENTS.get(part.kind)):
        return None
    meaning = stated.meaning
    assert meaning
    if negations > 1 or (part.kind in ("rise", "fall") and subject == "that"):
        return _UNCLEAR
    if part.kind in ("rise", "fall") and subject == "your_guess":
        meaning = _OPPOSITE[meaning]
    if not negations or meaning is Meaning.REMARK:
        return replace(stated, meaning=meaning, numbers=part.numbers)
    if meaning in (Meaning.YES, Meaning.READY, Meaning.NUMBER) or Tone.CLOSE in stated.tone:
        return Reply(Meaning.NO)
    return Reply(meaning, tone=Tone.DENIED)


def _clue(part: Part, negations: int) -> Reply:
    if negations > (part.kind in _BOUNDS):
        return _UNCLEAR
    if part.kind == "between":
        return Reply(Meaning.CLUE, bounds=(min(part.numbers) - 1, max(part.numbers) + 1))
    offsets, _ = _BOUNDS[_BOUNDS[part.kind][1] if negations else part.kind]
    return Reply(
        Meaning.CLUE, bounds=tuple(o if o is None else part.numbers[0] + o for o in offsets)
    )


def _as_a_question(statement: Reply) -> Reply:
    """What would be a hint about the player's number is a question about the computer's."""
    if statement.meaning is Meaning.CLUE:
        return Reply(Meaning.QUESTION, query=Within(*statement.bounds))
    if statement.meaning is Meaning.QUESTION:  # "higher or lower than ten?"
        return Reply(Meaning.QUESTION, query=Within(statement.numbers[0], None))
    is_remark = statement.meaning is Meaning.REMARK
    return Reply(Meaning.QUESTION, query=statement.query) if is_remark else statement


def _weigh(statements: list[Reply], on_offer: Set[Meaning]) -> Reply:
    meanings = {statement.meaning for statement in statements}
    usable = [statement for statement in statements if statement.meaning in on_offer]
    misplaced = meanings - on_offer - {Meaning.YES, Meaning.NO, *_WEAK}
    outweighed = statements[-1].meaning is not Meaning.NO and not meanings & {*_WEAK}
    taken_back = Meaning.NO in meanings - on_offer and not outweighed
    if not usable and not meanings & {*_OPPOSITE, Meaning.CLUE, Meaning.UNCLEAR, Meaning.NO}:
        return Reply(None)  # it belongs to another question
    if Meaning.UNCLEAR in meanings or not usable or taken_back:
        return _UNCLEAR
    reply = _strongest(usable)
    return _UNCLEAR if misplaced and reply.meaning is not Meaning.NO else reply


def _strongest(statements: list[Reply]) -> Reply:
    last = {statement.meaning: statement for statement in statements}
    numbers = {s.numbers for s in statements if s.meaning is Meaning.NUMBER}
    if last.keys() & {*_OPPOSITE, Meaning.CLUE}:
        return _direction(statements)
    strong = last.keys() - {Meaning.YES, Meaning.NO, *_WEAK}
    if len(strong) > 1 or len(numbers) > 1:
        return _UNCLEAR
    if strong == {Meaning.QUESTION}:
        return _one_question([s.query for s in statements if s.meaning is Meaning.QUESTION])
    if strong == {Meaning.NUMBER} and statements[-1].meaning is Meaning.NO:
        return statements[-1]  # "fifty is wrong"
    if strong == {Meaning.NUMBER} and Meaning.YES in last:
        plain = last.keys() == {Meaning.NUMBER, Meaning.YES}
        return replace(last[Meaning.NUMBER], meaning=Meaning.YES) if plain else _UNCLEAR
    for meaning in (*strong, *_WEAK):
        if meaning in last:
            refused = Meaning.NO in last and meaning in (Meaning.READY, Meaning.CONTINUE)
            return last[Meaning.NO if refused else meaning]
    near_miss = [statement for statement in statements if Tone.CLOSE in statement.tone]
    if near_miss or statements[-1].meaning is Meaning.NO:
        return (near_miss or statements)[-1]  # "almost right", "yeah, no"
    return _UNCLEAR if Meaning.NO in last else last[Meaning.YES]


def _one_question(queries: list[Query | None]) -> Reply:
    """A lower and an upper bound make one question. Any other two are unclear."""
    match list(dict.fromkeys(queries)):
        case [query]:
            return Reply(Meaning.QUESTION, query=query)
        case [Within(above, None), Within(None, below)] | [
            Within(None, below),
            Within(above, None),
        ]:
            return Reply(Meaning.QUESTION, query=Within(above, below))
    return _UNCLEAR


def _direction(statements: list[Reply]) -> Reply:
    """A direction or a clue outranks all else, but for real doubt and other commands."""
    meanings = {statement.meaning for statement in statements}
    directions = meanings & _OPPOSITE.keys()
    if Meaning.DONT_KNOW in meanings:
        return Reply(Meaning.DONT_KNOW)
    others = meanings - {*_OPPOSITE, Meaning.CLUE, Meaning.YES, Meaning.NO, Meaning.NUMBER, *_WEAK}
    if len(directions) > 1 or others - {Meaning.UNDO}:
        return _UNCLEAR
    tone = Tone.AMENDS if others else Tone.PLAIN
    if Meaning.CLUE not in meanings:
        last = [statement for statement in statements if statement.meaning in directions][-1]
        return replace(last, tone=last.tone | tone)
    floors, ceilings = zip(*(statement.bounds for statement in statements if statement.bounds))
    above = max((bound for bound in floors if bound is not None), default=None)
    below = min((bound for bound in ceilings if bound is not None), default=None)
    if above is not None and below is not None and above >= below:
        return _UNCLEAR
    besides = next(iter(directions), None)
    return Reply(Meaning.CLUE, bounds=(above, below), direction=besides, tone=tone)
