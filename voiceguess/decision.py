"""This module makes the one decision: whether to act on a reply, ask about it, or ignore it.

A reply arrives with the probability that it is what the player meant, and with its likeliest
alternatives. A typed reply is certain. For a spoken one, recognition/calibration.py has worked the
probability out from the sound alone, and nothing has changed it since. `decide` takes two steps.

1. It weighs each reading by what the game knows, by Bayes' rule. With 100 numbers left, one guess
   in 100 is right, so a sound that is fairly like "yes" is more likely to have been "less".
2. It gives each verdict the cost that the player can expect from it, and picks the cheapest. Costs
   are counted in questions. Asking costs one. Acting costs a mistake, if the reading is wrong.
   Ignoring costs a wait and a second try, if the reading was right.

With the usual costs, the game acts from a probability of 0.8, and asks from 0.25. The function is
pure, so the game, `voiceguess hear` and the benchmarks all get the same verdict for the same reply.
docs/hearing.md follows one sound through it.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from voiceguess.engine.queries import Within
from voiceguess.engine.rules import Ends
from voiceguess.language.intents import AnyMeaning, Bounds, Inquiry, Meaning, Naming, WholeNumber
from voiceguess.language.replies import Fact, Reply

_ASKING = 1
_IGNORING = 4  # The player waits, doubts that anything is listening, and tries again.
_DETOUR = 5  # A wrong answer takes the search the wrong way, and has to be repaired.
_WRONG_NUMBER = 8  # It wastes a guess or gives a false clue, and the search cannot repair that.
# The game breaks a pause, calls the player a cheat, scolds them for telling, or takes them for
# someone else.
_UPSET = 20
_LOST_GAME = 50
_OVER_ECHO_TIMES = 4  # The echo may hide the "too" of "too high", and so reverse the answer.

# A lost "not" turns each of these round, and a lost figure changes a number.
_REVERSIBLE = (
    *(Meaning.HIGHER, Meaning.LOWER, Meaning.YES, Meaning.READY, Meaning.CONTINUE),
    *(Meaning.NUMBER, Meaning.CLUE, Meaning.QUESTION, Meaning.RANGE),
    *(Meaning.UNDO, Meaning.RESTART, Meaning.GIVE_UP),
)

# With no game, every reply is taken to be as likely as the next. A game knows better.
_EXPECTED_TIMES = 3  # The question has just asked for this reply.
_ANSWERS = 3  # A guess asks for three replies, of which "yes" is right only by luck.
_RULED_OUT_TIMES = 1 / 5  # A number that cannot be right is still said, as players lose track.


class Verdict(Enum):
    ACT = "sure"
    ASK = "unsure"
    IGNORE = "nothing"


class Decision(NamedTuple):
    reply: Reply  # This is the likeliest reading, with its probability in this game.
    verdict: Verdict


@dataclass(frozen=True)
class Context:
    """This is all that the decision knows of the game."""

    guess_chance: float | None = None  # A guess is on the table, and is right with this chance.
    expected: frozenset[AnyMeaning | None] = frozenset()  # The question asks for one of these.
    possible: Ends | None = None  # The number lies between these.
    is_a_recheck: bool = False  # The answer settles a conflict, and may make the player a cheat.
    hides_numbers: bool = False  # A number would be the player's secret.
    is_paused: bool = False


NO_GAME = Context()


def decide(heard: Reply, context: Context = NO_GAME) -> Decision:
    reply = _likeliest(heard, context)
    # What the game expects may count against a reading, but is no reason to ignore the player.
    chance_of_a_reply = max(heard.probability, reply.probability)
    mistake = _cost_of_a_mistake(reply, context)
    costs = {
        Verdict.ACT: (1 - reply.probability) * mistake if _can_be_acted_on(reply) else math.inf,
        Verdict.ASK: _ASKING if _can_be_asked_about(reply, context) else math.inf,
        Verdict.IGNORE: chance_of_a_reply * _IGNORING,
    }
    verdict = min(costs, key=costs.__getitem__)
    if verdict is Verdict.IGNORE:
        return Decision(replace(reply, intent=None), verdict)
    # "Not higher" was heard and is worth a response, but it leaves nothing to act on.
    return Decision(reply, verdict if reply.is_understood else Verdict.IGNORE)


def _likeliest(heard: Reply, context: Context) -> Reply:
    readings = (heard, *heard.alternatives)
    weights = [each.probability * _prior(each, context) for each in readings]
    no_reply = max(1 - sum(each.probability for each in readings), 0)
    best = max(weights)
    probability = best and best / (sum(weights) + no_reply)
    return replace(readings[weights.index(best)], probability=probability, alternatives=())


def _prior(reply: Reply, context: Context) -> float:
    """Return how many times likelier this reply is in this game than it is with no game."""
    times = 1.0
    if reply.meaning in context.expected:
        times *= _EXPECTED_TIMES
    if reply.meaning is Meaning.YES and context.guess_chance:
        times *= _ANSWERS * context.guess_chance
    if context.possible and _is_ruled_out(reply, context.possible):
        times *= _RULED_OUT_TIMES
    return times


def _cost_of_a_mistake(reply: Reply, context: Context) -> float:
    is_personal = isinstance(reply.intent, Naming) or _is_a_secret(reply, context)
    # A player who needs taught words may be unable to say anything that undoes a mistake.
    if (reply.meaning is Meaning.YES and context.guess_chance) or Fact.UNTAUGHT in reply.facts:
        cost = _LOST_GAME
    elif context.is_paused or context.is_a_recheck or is_personal:
        cost = _UPSET
    else:
        cost = _WRONG_NUMBER if reply.sense.values else _DETOUR
    return cost * _OVER_ECHO_TIMES if Fact.OVER_ECHO in reply.facts else cost


def _can_be_acted_on(reply: Reply) -> bool:
    """Return False if the words may not tell what was meant, however well they were heard."""
    may_be_reversed = Fact.CUT_OFF in reply.facts and reply.meaning in _REVERSIBLE
    return not may_be_reversed and reply.facts.isdisjoint({Fact.AMBIGUOUS, Fact.AFTER_TALK})


def _can_be_asked_about(reply: Reply, context: Context) -> bool:
    """Return False if "Did you say…?" would give a secret away, or be a nuisance in itself."""
    is_idle = reply.meaning is Meaning.CHAT or Fact.UNTAUGHT in reply.facts or context.is_paused
    return not is_idle and not _is_a_secret(reply, context)


def _is_a_secret(reply: Reply, context: Context) -> bool:
    return reply.meaning is Meaning.NUMBER and context.hides_numbers


def _is_ruled_out(reply: Reply, possible: Ends) -> bool:
    """Tell whether a reply names a number that is impossible, or a bound nowhere near one."""
    low, high = possible
    match reply.intent:
        case WholeNumber(number):
            return not low <= number <= high
        case Bounds(above, below) | Inquiry(Within(above, below)):
            return not any(end is not None and low - 1 <= end <= high + 1 for end in (above, below))
    return False
