"""An interpreter turns the sound of a turn into a reply, and notes the facts about that sound."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from voiceguess.decision import Verdict, decide
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import NO_REPLY, Fact, Reply
from voiceguess.listening.utterance import Gatherer, Utterance, sound_activity, voice_activity
from voiceguess.recognition.calibration import reply_in
from voiceguess.recognition.recogniser import Recogniser

CHAT_SECS = 1.5  # Anything longer that means nothing was not meant for the game.

_CUT_SHARE = 0.2  # A word with this share of its peak at the stream's edge runs into it.
_BROKEN_OFF_SHARE = 0.5  # At this share it was broken off, however complete it seems.
_CLINK_SECS, _CLINK_CHANCE = 0.2, 0.8  # A sound that is shorter and less like a voice is a clink.
_FOR_THE_GAME_CHANCE = 0.1  # A long sentence that comes this near gets a "Sorry?".
_PLAINLY_A_VOICE_CHANCE = 0.9  # Below this it may be clatter, and gets no "Sorry?".
_MARGIN = 3000  # Without this many samples of silence, pocketsphinx misses a first word.
_CERTAIN_CHANCE = 0.97  # Above this, a brisk player is not kept waiting for a second opinion.

OVERHEARD = NO_REPLY.noting(Fact.OVERHEARD)


@dataclass(frozen=True)
class Hearing:
    """This is a reply, with the utterance in which it was heard."""

    reply: Reply
    utterance: Utterance


@dataclass(frozen=True)
class Interpreter:
    """This takes any clear sound for a turn, and knows no words. A subclass hears them."""

    _recogniser: Recogniser
    grammar_at: Callable[[float], Grammar]
    _patience: float
    _is_echo: Callable[[Utterance], bool]
    _is_cut: Callable[[Utterance], bool]

    activity = staticmethod(sound_activity)

    def interpret(self, turn: Gatherer, in_haste: bool = False) -> Hearing:
        """Return the reply in the turn so far. In haste, the game is waiting only for this."""
        utterance = turn.utterance()
        if not utterance.complete or self._is_echo(utterance):
            return Hearing(OVERHEARD, utterance)
        reply = self._hear(utterance, self.grammar_at(utterance.began), in_haste)
        is_long = utterance.seconds > CHAT_SECS * self._patience
        is_chat = is_long and reply.probability < _FOR_THE_GAME_CHANCE
        unlike_a_reply = is_chat or utterance.voice < _PLAINLY_A_VOICE_CHANCE
        if unlike_a_reply and decide(reply).verdict is Verdict.IGNORE:
            reply = reply.noting(Fact.OVERHEARD)
        return Hearing(reply, utterance)

    def glance(self, turn: Gatherer) -> Hearing | None:
        """Return the reply in a turn whose sound has faded but not paused, if that is safe."""
        return None

    def _hear(self, utterance: Utterance, grammar: Grammar, in_haste: bool) -> Reply:
        return NO_REPLY


class SpeechInterpreter(Interpreter):
    """This listens only to a voice, and knows that a sentence may have lost a word at an end."""

    activity = staticmethod(voice_activity)

    def glance(self, turn: Gatherer) -> Hearing:
        return self.interpret(turn, in_haste=True)

    def _hear(self, utterance: Utterance, grammar: Grammar, in_haste: bool) -> Reply:
        if utterance.seconds < _CLINK_SECS and utterance.voice < _CLINK_CHANCE:
            return OVERHEARD
        for opinion in self._recogniser.recognise(with_lead_in(utterance), grammar):
            reply = reply_in(opinion, grammar)
            if in_haste and reply.probability > _CERTAIN_CHANCE:
                break
        return reply.noting(Fact.CUT_OFF, self._may_lack_a_word(utterance, reply, grammar))

    def _may_lack_a_word(self, utterance: Utterance, reply: Reply, grammar: Grammar) -> bool:
        """Return whether the utterance runs into an end of the stream, or into a gap in it."""
        start, end = utterance.edges
        is_open = end > _CUT_SHARE and grammar.could_go_on(reply)
        is_cut = start > _CUT_SHARE or end > _BROKEN_OFF_SHARE or is_open
        return is_cut or self._is_cut(utterance)


def with_lead_in(utterance: Utterance) -> Utterance:
    """Return the utterance, with silence put before it if it runs into the start of the stream."""
    if utterance.edges[0] <= _CUT_SHARE:
        return utterance
    return replace(utterance, samples=np.pad(utterance.samples, (_MARGIN, 0)))
