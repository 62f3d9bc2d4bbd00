"""A table says which clauses may be passed over when they stand beside another.

A reply keeps one of its clauses and passes over the rest. That is safe only if the rest could not
have changed its meaning: the "no" of "no, higher" could not, and that of "higher? no" does. So the
table here lists what is known to be safe on each side. Whatever it does not list stays in the line,
and joining.py asks about a line whose clauses disagree.
"""

from enum import Enum, auto

from voiceguess.language.clauses import GRADED
from voiceguess.language.intents import AnyMeaning, Meaning
from voiceguess.language.statements import DIRECTIONS, UNCLEAR, Statement


class Role(Enum):
    """A role says what a clause does in a line, where its meaning alone does not say enough."""

    FRAGMENT = auto()  # "Higher" and "under fifty" give a direction or a bound with no subject.
    SENTENCE = auto()  # "It's higher" has a subject of its own.
    BARE_YES = auto()  # "Yeah" or "right", unlike "that's it", may only mean "I heard you".
    BARE_NO = auto()  # "Nope", "wrong", or "not yet" before a break, cannot deny what follows.
    MISS = auto()  # "Close", "try again" or "not fifty" is about the guess, wherever it stands.
    REFUSAL = auto()  # "No way" or "not" could deny what follows it, but a break comes first.
    DENIAL = auto()  # A refusal with no break after it is never passed over.
    RUN_ON = auto()  # The clause may form one phrase with the direction beside it: "más cerca".
    ECHO = auto()  # "Fifty?" says the guess back. Any other number may be the subject.
    WAIT = auto()  # "hang on"


Part = Role | AnyMeaning

_YESES: set[Part] = {Role.BARE_YES, Meaning.YES}
_NOES: set[Part] = {Role.BARE_NO, Role.MISS, Role.REFUSAL}
_GO_AHEADS: set[Part] = {Meaning.READY, Meaning.CONTINUE}
_DIRECTIONS: set[Part] = {Role.FRAGMENT, Role.SENTENCE}

_ASIDES: set[Part] = {*_GO_AHEADS, Role.MISS, Meaning.REMARK}
_LEAD_INS: set[Part] = {Role.BARE_YES, Role.BARE_NO, Role.ECHO, Role.WAIT, Meaning.UNDO}
_BEFORE_A_DIRECTION = _ASIDES | _LEAD_INS
_AFTER_A_DIRECTION = _ASIDES | _YESES  # "a bit higher, and you've got it"
_AFTER_A_COMMAND = _ASIDES | _YESES | {Meaning.DONT_KNOW}
_BEFORE_A_COMMAND = _AFTER_A_COMMAND | _NOES | {Role.WAIT}

# A row lists what a clause passes over before it and after it. A clause with no row is a command.
_TABLE: dict[Part, tuple[set[Part], set[Part]]] = {
    Role.FRAGMENT: (_BEFORE_A_DIRECTION, _AFTER_A_DIRECTION),
    Role.SENTENCE: (_BEFORE_A_DIRECTION | {Role.REFUSAL}, _AFTER_A_DIRECTION),
    Meaning.NUMBER: (_BEFORE_A_COMMAND - _YESES | {Meaning.UNDO}, _AFTER_A_COMMAND - _YESES),
    Meaning.DONT_KNOW: (_BEFORE_A_COMMAND | _DIRECTIONS, _BEFORE_A_COMMAND | _DIRECTIONS),
    Meaning.UNDO: (_BEFORE_A_COMMAND, _BEFORE_A_COMMAND - {Meaning.YES}),
    Meaning.REMARK: (_YESES | _GO_AHEADS | _NOES | {Role.WAIT}, _YESES | _GO_AHEADS | {Role.MISS}),
    Meaning.CONTINUE: (_YESES | {Meaning.READY, Role.WAIT}, _YESES | {Meaning.READY}),
    Meaning.READY: (_YESES | {Role.WAIT}, _YESES),
    Role.WAIT: (_YESES, _YESES),
    **dict.fromkeys((*_NOES, Role.DENIAL, Role.RUN_ON), ({Role.WAIT}, set())),
    **dict.fromkeys(_YESES, (set(), set())),
}
# A command also takes the place of these, on either side: "I'm lost, give me a hint".
_MORE_EXACT_THAN: dict[Part, set[Part]] = {
    Meaning.RESTART: {Meaning.UNDO},
    Meaning.HINT: {Meaning.HELP},
    Meaning.GIVE_UP: {Meaning.HELP},
    Meaning.REPEAT: {Meaning.HELP, Meaning.UNDO},
    Meaning.SLOWER: {Meaning.REPEAT},
    Meaning.LOUDER: {Meaning.REPEAT},
}


def remaining(said: list[Statement]) -> list[Statement]:
    """Return the clauses that say something, except those that another may pass over."""
    parts = {at: part for at in range(len(said)) if (part := _part(said, at))}
    return [
        Statement(UNCLEAR) if part is Role.RUN_ON else said[at]
        for at, part in parts.items()
        if not any(_passes_over(other, part, at < place) for place, other in parts.items())
    ]


def _passes_over(main: Part, other: Part, comes_first: bool) -> bool:
    row = Meaning.NUMBER if main is Role.ECHO else main
    before, after = _TABLE.get(row, (_BEFORE_A_COMMAND, _AFTER_A_COMMAND))
    passed = (before if comes_first else after) | _MORE_EXACT_THAN.get(main, set())
    return other != main and other in passed


def _part(said: list[Statement], at: int) -> Part | None:
    this = said[at]
    is_graded = GRADED in this.tags and not this.tags & {"break", "apart", "rethink"}
    if is_graded and at > 0 and said[at - 1].meaning in DIRECTIONS:
        return Role.RUN_ON
    if this.meaning in DIRECTIONS:
        return Role.SENTENCE if "subject" in this.tags else Role.FRAGMENT
    if this.meaning is Meaning.NO or "denies" in this.tags:
        return _kind_of_no(said, at)
    if this.meaning is Meaning.CHAT:  # It may be half of a sentence: "you won't find it / above"
        runs_on = "break" not in _gap_after(said, at) and _part(said, at + 1) is Role.FRAGMENT
        return Role.RUN_ON if runs_on else None
    if this.meaning is Meaning.YES and "leads_in" in this.tags:
        return Role.BARE_YES
    if this.meaning is Meaning.NUMBER and "query" in _gap_after(said, at):
        return Role.ECHO
    return Role.WAIT if "brief" in this.tags else this.meaning


def _kind_of_no(said: list[Statement], at: int) -> Role:
    tags = said[at].tags
    if "aside" in tags:
        return Role.MISS
    has_a_break = "break" in _gap_after(said, at)
    if "leads_in" in tags or (has_a_break and "judges" in tags):
        return Role.BARE_NO
    return Role.REFUSAL if has_a_break else Role.DENIAL


def _gap_after(said: list[Statement], at: int) -> set[str]:
    """Return the tags of this clause and of those after it, up to the next that says something."""
    tags = set(said[at].tags)
    for each in said[at + 1 :]:
        if each.meaning:
            return tags | {"break"} if "apart" in each.tags else tags  # "not today / bye"
        tags |= each.tags
    return tags | {"break"}
