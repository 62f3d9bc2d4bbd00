"""The game learns a player's habits, which change the odds of what it has just heard.

A recogniser takes every player for a stranger, and every number for as likely as the next. This is
the one place where the game knows better. docs/hearing.md gives the rules in words.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.engine.queries import Within
from voiceguess.engine.rules import Ends
from voiceguess.language.intents import OPPOSITE, Bounds, Inquiry, Meaning, WholeNumber
from voiceguess.language.replies import DOUBTFUL, SURE, WORTH_ASKING, Channel, Reply, Verdict

# Each of these multiplies the odds of a reading.
_SAID_TIMES = 2.0  # They have given a direction in these words before.
_CONFIRMED_TIMES = 3.5  # They have said yes to "Did you say…?" about these words.
_MOST_TIMES = 12.0  # This is enough to act on anything that was worth asking about.
_MISTAKEN_TIMES = 1 / 3  # These words were denied, or undone at once.
_OUT_OF_CHARACTER_TIMES = 1 / 4  # This is "up", from someone who says "higher".
_IMPOSSIBLE_TIMES = 1 / 8  # It is not zero, since players lose track of what is left.
_HABIT_REPLIES = 3  # After so many directions in safe words, a risky one is out of character.
_NEVER_CLEAR = CLEARLY_HEARD - 0.001  # A habit can lift a reply only this far.


@dataclass(frozen=True)
class Habits:
    odds: Mapping[str, float] = field(default_factory=dict)  # Each phrase met so far has its own.
    safe_directions: int = 0  # So many were given in words that are hard to mishear.
    last: Reply | None = None  # This is the latest reply to be acted on, if it was spoken.
    examples: tuple[Reply, ...] = ()  # These were confirmed, and a profile could keep their sound.

    def after_acting_on(self, reply: Reply) -> Habits:
        takes_back = reply.meaning is Meaning.UNDO or bool(reply.intent and reply.intent.amends)
        habits = self.after_denial(self.last) if takes_back and self.last else self
        if not _was_heard(reply):
            return replace(habits, last=None)
        is_direction = reply.meaning in OPPOSITE
        times = max(habits._of(reply), _SAID_TIMES if is_direction else 1)
        return replace(
            habits._with(reply, times),
            safe_directions=habits.safe_directions + (is_direction and not _is_risky(reply)),
            last=None if reply.meaning is Meaning.UNDO else reply,
        )

    def after_confirming(self, reply: Reply) -> Habits:
        # A risky word that was asked about only for being new has no need of better odds.
        times = 1 if self._is_out_of_character(reply) else _CONFIRMED_TIMES
        habits = self._with(reply, min(max(self._of(reply), 1) * times, _MOST_TIMES))
        return replace(habits, examples=self.examples + (reply,) * bool(reply.acoustics.example))

    def after_denial(self, reply: Reply) -> Habits:
        denied = reply.acoustics.example
        others = tuple(each for each in self.examples if each.acoustics.example is not denied)
        return replace(self._with(reply, _MISTAKEN_TIMES), examples=others)

    def weighed(self, reply: Reply, possible: Ends | None) -> Reply:
        """Return whichever of this reading and its alternatives is likeliest for this player."""
        if not _was_heard(reply) or reply.verdict is Verdict.IGNORE:
            return reply
        readings = [reply, *reply.acoustics.alternatives]
        odds = [each.confidence * self._times(each, possible) for each in readings]
        total = sum(odds) + max(1 - sum(each.confidence for each in readings), 0)
        if max(odds) > odds[0] and reply.confidence < SURE:
            # The recogniser chose otherwise, so the player has the last word.
            other = readings[odds.index(max(odds))]
            chance = min(max(max(odds) / total, WORTH_ASKING), DOUBTFUL)
            if (other := replace(other, confidence=chance)).verdict is not Verdict.IGNORE:
                return other.overlapping(reply.acoustics.overlaps)
        chance = min(max(odds[0] / total, WORTH_ASKING), max(reply.confidence, _NEVER_CLEAR))
        if reply.acoustics.in_doubt:
            chance = min(chance, reply.confidence)
        weighed = replace(reply, confidence=chance)
        return weighed.in_doubt() if self._is_out_of_character(reply) else weighed

    def _times(self, reply: Reply, possible: Ends | None) -> float:
        if self._is_out_of_character(reply):
            return _OUT_OF_CHARACTER_TIMES
        if possible and reply.confidence < CLEARLY_HEARD and _is_ruled_out(reply, possible):
            return _IMPOSSIBLE_TIMES
        return self._of(reply)

    def _is_out_of_character(self, reply: Reply) -> bool:
        is_new = self.odds.get(reply.words, 0) < 1
        return _is_risky(reply) and is_new and self.safe_directions >= _HABIT_REPLIES

    def _of(self, reply: Reply) -> float:
        return self.odds.get(reply.words, 1)

    def _with(self, reply: Reply, times: float) -> Habits:
        """A typo says nothing of how well a word is heard, nor one number of the next."""
        if not _was_heard(reply) or reply.sense.values:
            return self
        return replace(self, odds={**self.odds, reply.words: times})


def _was_heard(reply: Reply) -> bool:
    return reply.channel is Channel.VOICE and bool(reply.words)


def _is_risky(reply: Reply) -> bool:
    return reply.meaning in OPPOSITE and reply.acoustics.easily_misheard


def _is_ruled_out(reply: Reply, possible: Ends) -> bool:
    """Tell whether a reply names a number that is impossible, or a bound nowhere near one."""
    low, high = possible
    match reply.intent:
        case WholeNumber(number):
            return not low <= number <= high
        case Bounds(above, below) | Inquiry(Within(above, below)):
            return not any(end is not None and low - 1 <= end <= high + 1 for end in (above, below))
    return False
