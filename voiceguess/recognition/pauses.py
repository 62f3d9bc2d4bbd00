"""The pause that ends a turn depends on the words so far, and on the player's pace."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from voiceguess.decision import Verdict, decide
from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.engine.rules import Ends
from voiceguess.language import numerals
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Reply
from voiceguess.listening.endpointing import (
    LONGEST_PAUSE_SECS,
    SHORTEST_PAUSE_SECS,
    USUAL_PAUSE_SECS,
    Pending,
)
from voiceguess.listening.utterance import Activity, Gatherer
from voiceguess.recognition.interpreting import Hearing, Interpreter

# These are for a brisk player. The first two run from where the sound itself fades.
_BRISK_SHORT_SECS = 0.12
_BRISK_SENTENCE_SECS = 0.19
_BRISK_RUNS_ON_SECS = 0.8  # More words this soon after a reply were part of it.
_BRISK_WARY_REPLIES = 4  # A player who has run on is given longer for this many replies.
# A brisk player takes no longer over a reply than the first, plus the second for each letter.
_BRISK_WORD_SECS = 0.45
_BRISK_LETTER_SECS = 0.085
_MIDDLING_PAUSE_SECS = 0.28  # A sentence, or a less clear answer, may yet be corrected.
_FRAGMENT_SECS = 0.12  # Anything shorter is no word, so more may follow.
_SHORT_WORDS = 3  # A reply of more words is a sentence, and may have another clause.
_WORTH_WAITING_CHANCE = 0.1  # It is low, since half of a number may be heard with much doubt.


class Pace:
    """This learns from one player's replies how briskly they speak. At first it assumes nothing."""

    def __init__(
        self, may_hurry: Callable[[], bool] = lambda: True, is_brisk: bool = False
    ) -> None:
        """`may_hurry` says whether a second thought would still be heard over the game's reply."""
        self._may_hurry, self.is_brisk = may_hurry, is_brisk
        self.wary_replies = 0  # This many more replies are given longer.
        self._last_ended = -math.inf

    def note(self, hearing: Hearing) -> None:
        reply, utterance = decide(hearing.reply).reply, hearing.utterance
        if not reply.is_understood:
            return
        if utterance.began < self._last_ended + _BRISK_RUNS_ON_SECS:
            self.wary_replies = _BRISK_WARY_REPLIES
        else:
            self.wary_replies = max(self.wary_replies - 1, 0)
        is_slow = utterance.seconds > _BRISK_WORD_SECS + _BRISK_LETTER_SECS * len(reply.words)
        needs_time = self.wary_replies or is_slow or utterance.has_a_pause
        self.is_brisk = self._may_hurry() and not needs_time
        self._last_ended = utterance.ended


@dataclass(frozen=True)
class ReplyPolicy:
    """This `TurnPolicy` recognises the words so far, and waits longer if more may follow.

    `possible` gives the numbers that are still possible at a moment of the stream.
    """

    interpreter: Interpreter
    possible: Callable[[float], Ends | None]
    pace: Pace

    @property
    def activity(self) -> Activity:
        return self.interpreter.activity

    def at_fade(self, turn: Gatherer) -> Pending[Hearing] | None:
        """End a brisk player's turn early, if the words are complete and can be acted on."""
        hearing = self.interpreter.glance(turn) if self.pace.is_brisk else None
        if not hearing:
            return None
        reply, grammar = hearing.reply, self.interpreter.grammar_at(hearing.utterance.began)
        # "Yes, but higher" must not end a game.
        if not _is_complete(hearing, grammar) or reply.meaning is Meaning.YES:
            return Pending(hearing, math.inf)
        return Pending(hearing, _BRISK_SHORT_SECS if _is_plain(reply) else _BRISK_SENTENCE_SECS)

    def at_pause(self, turn: Gatherer) -> Pending[Hearing]:
        hearing = self.interpreter.interpret(turn)
        reply, began = hearing.reply, hearing.utterance.began
        grammar, possible = self.interpreter.grammar_at(began), self.possible(began)
        readings = (each for each in (reply, *reply.alternatives[:1]) if each.meaning)
        if any(_may_grow(each, grammar, possible) for each in readings):
            return Pending(hearing, LONGEST_PAUSE_SECS)
        if not _is_complete(hearing, grammar):
            return Pending(hearing, USUAL_PAUSE_SECS)
        if _is_plain(reply) and not self.pace.wary_replies:
            return Pending(hearing, SHORTEST_PAUSE_SECS)
        return Pending(hearing, _MIDDLING_PAUSE_SECS)


def _is_complete(hearing: Hearing, grammar: Grammar) -> bool:
    reply, is_a_word = hearing.reply, hearing.utterance.seconds >= _FRAGMENT_SECS
    return is_a_word and decide(reply).verdict is Verdict.ACT and not grammar.could_go_on(reply)


def _is_plain(reply: Reply) -> bool:
    return reply.probability >= CLEARLY_HEARD and len(reply.words.split()) <= _SHORT_WORDS


def _may_grow(reply: Reply, grammar: Grammar, possible: Ends | None) -> bool:
    """Return whether the words end in a number that more words could make into a possible one."""
    if reply.probability < _WORTH_WAITING_CHANCE:
        return False
    longer = numerals.continuations(grammar.language, tuple(reply.words.split()))
    if not possible or reply.meaning is Meaning.RANGE:
        return bool(longer)
    return any(first <= possible[1] and last >= possible[0] for first, last in longer)
