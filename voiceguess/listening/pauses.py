"""How long a pause must be to end the turn: it depends on the words so far, and on the player."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.engine.rules import Ends
from voiceguess.language import numerals
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Reply, Verdict
from voiceguess.listening.utterance import Hearing


@dataclass(frozen=True)
class Pauses:
    """All of these stretch with the player's patience.

    They run from where the voice detector lets go, which is some 0.1 s after the sound has ended.
    """

    short_secs: float = 0.09  # just longer than the stop inside a word
    middling_secs: float = 0.28  # a sentence, or a less clear answer, may yet be corrected
    long_secs: float = 0.6  # the gap in "no ... higher"
    number_secs: float = 1.1  # the gap in "four hundred ... and twelve"
    longest_reply_secs: float = 4.0  # no reply takes longer
    stumbling_secs: float = 1.8  # a word and its false starts take no longer; a sentence does
    phrase_secs: float = 1.1  # this much voice is several words
    chat_secs: float = 1.5  # anything longer that means nothing was not meant for us


@dataclass(frozen=True)
class Hurry:
    """For a brisk player. The first three run from where the sound itself fades."""

    glance_secs: float = 0.06  # recognition begins, and is done by the time that it is needed
    short_secs: float = 0.12
    sentence_secs: float = 0.19
    runs_on_secs: float = 0.8  # more words this soon after a reply were part of it
    wary_replies: int = 4  # for which a player who has run on is given longer
    word_secs: float = 0.45  # with the next, the most that a brisk player takes over their words
    letter_secs: float = 0.085


PAUSES, HURRY = Pauses(), Hurry()
FRAGMENT_SECS = 0.12  # too short for a word, so more may follow
_SHORT_WORDS = 3  # a reply of more is a sentence, and may have another clause
_WORTH_WAITING_CHANCE = 0.1  # half of a number may be heard with much doubt


class Pace:
    """What one player's replies have shown of how they speak. It starts by assuming nothing."""

    def __init__(
        self, may_hurry: Callable[[], bool] = lambda: True, is_brisk: bool = False
    ) -> None:
        """`may_hurry` says whether a second thought would still be heard over the game's reply."""
        self._may_hurry, self.is_brisk = may_hurry, is_brisk
        self._wary = 0  # replies to come
        self._last_ended = -math.inf

    def note(self, hearing: Hearing) -> None:
        reply, utterance = hearing.reply, hearing.utterance
        if reply.verdict is Verdict.NOTHING and not (reply.intent and reply.intent.retracts):
            return
        if utterance.began < self._last_ended + HURRY.runs_on_secs:
            self._wary = HURRY.wary_replies
        else:
            self._wary = max(self._wary - 1, 0)
        is_slow = utterance.seconds > HURRY.word_secs + HURRY.letter_secs * len(reply.words)
        self.is_brisk = self._may_hurry() and not (self._wary or is_slow or utterance.has_a_pause)
        self._last_ended = utterance.ended

    def wait_after(self, hearing: Hearing, grammar: Grammar, possible: Ends | None) -> float:
        reply = hearing.reply
        readings = (each for each in (reply, *reply.acoustics.alternatives[:1]) if each.meaning)
        if any(_may_grow(each, grammar, possible) for each in readings):
            return PAUSES.number_secs
        if not _is_complete(hearing, grammar):
            return PAUSES.long_secs
        is_plain = reply.confidence >= CLEARLY_HEARD and _is_short(reply) and not self._wary
        return PAUSES.short_secs if is_plain else PAUSES.middling_secs


def hurried_wait(glance: Hearing, grammar: Grammar) -> float:
    """For ever, unless the words are so clear and complete that nothing more need be heard."""
    if glance.reply.confidence < CLEARLY_HEARD or not _is_complete(glance, grammar):
        return math.inf
    if glance.reply.meaning is Meaning.YES:  # "yes, but higher" must not end a game
        return math.inf
    return HURRY.short_secs if _is_short(glance.reply) else HURRY.sentence_secs


def _is_complete(hearing: Hearing, grammar: Grammar) -> bool:
    is_a_reply = (
        hearing.utterance.seconds >= FRAGMENT_SECS and hearing.reply.verdict is Verdict.SURE
    )
    return is_a_reply and not grammar.could_go_on(hearing.reply)


def _is_short(reply: Reply) -> bool:
    return len(reply.words.split()) <= _SHORT_WORDS


def _may_grow(reply: Reply, grammar: Grammar, possible: Ends | None) -> bool:
    """Whether the words end in a number that more words could make into one that is possible."""
    if reply.confidence < _WORTH_WAITING_CHANCE:
        return False
    longer = numerals.continuations(grammar.language, tuple(reply.words.split()))
    if not possible or reply.meaning is Meaning.RANGE:
        return bool(longer)
    return any(first <= possible[1] and last >= possible[0] for first, last in longer)
