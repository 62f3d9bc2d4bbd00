"""The one listening path: a stream of samples in, replies out.

A turn has no fixed end. At the first short pause the words so far are recognised, and if they are
a sure and complete answer, that is the reply. Otherwise the player has longer: "no ... higher".
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from voiceguess.devices.samples import Samples
from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import DOUBTFUL, Channel, Reply, Verdict
from voiceguess.listening import endpoints
from voiceguess.listening.utterance import Gatherer, Recogniser, Utterance

# Seconds. These stretch with the player's patience.
_SHORT_PAUSE = 0.09
_MIDDLING_PAUSE = 0.28
_LONG_PAUSE = 0.6
_LONGEST_REPLY = 4.0
_FALSE_START = 0.5  # a sound this short may be a cough or a stammer before the real answer
_CHAT = 1.5  # anything longer that means nothing was not meant for us

_LONGEST_EVER = 12.0
_FRAGMENT = 0.12
_MOST_FALSE_STARTS = 3
_AFTER_FALSE_START = 0.9  # the confidence that a last word needs to stand alone
_PLAINLY_A_VOICE = 0.9


@dataclass(frozen=True)
class Onset:
    at: float  # seconds into the stream


@dataclass(frozen=True)
class Hearing:
    reply: Reply
    utterance: Utterance


class Listener:
    def __init__(
        self, recogniser: Recogniser, grammar: Callable[[], Grammar], patience: float = 1.0
    ) -> None:
        """`grammar` is asked, at each pause, which phrases are on offer."""
        self._recogniser = recogniser
        self._grammar = grammar
        self._patience = patience

    def listen(self, blocks: Iterable[Samples]) -> Iterator[Onset | Hearing]:
        short_pause, long_pause = _SHORT_PAUSE * self._patience, _LONG_PAUSE * self._patience
        turn = self._new_turn()
        so_far: Hearing | None = None  # set while the player is pausing
        talk_until = 0.0
        for chunk in endpoints.chunks(blocks, long_pause):
            if chunk and turn.add(chunk, new_burst=so_far is not None):
                if turn.just_began:
                    yield Onset(turn.began)
                so_far = None
            elif turn.bursts:
                pause = chunk.end - turn.ended if chunk else long_pause
                if not so_far and pause >= short_pause:
                    so_far = self._recognise(turn)
                if so_far and pause >= self._wait_after(so_far) * self._patience:
                    yield _amid_talk(so_far) if turn.began < talk_until else so_far
                    if so_far.reply.overheard and so_far.utterance.seconds > _CHAT:
                        talk_until = turn.ended + _CHAT
                    turn, so_far = self._new_turn(), None
            if not chunk:
                turn = self._new_turn()

    def first_reply(self, blocks: Iterable[Samples]) -> Reply:
        """In a recording: the first that is sure, or else the first that is worth asking about."""
        found = Reply(None, channel=Channel.VOICE)
        for event in self.listen(blocks):
            if isinstance(event, Hearing) and event.reply.verdict is Verdict.SURE:
                return event.reply
            if isinstance(event, Hearing) and found.verdict is Verdict.NOTHING:
                found = event.reply
        return found

    def _new_turn(self) -> Gatherer:
        longest = min(_LONGEST_REPLY * self._patience, _LONGEST_EVER)
        return Gatherer(longest, self._recogniser.any_sound)

    def _recognise(self, turn: Gatherer) -> Hearing:
        whole = turn.utterance()
        if not whole.complete:
            return Hearing(Reply(None, channel=Channel.VOICE, overheard=True), whole)
        hearing = self._hear(whole)
        if hearing.reply.verdict is Verdict.SURE:
            return hearing
        # What came first may have been a cough or a stammer, so the last word is tried alone.
        *before, _ = turn.bursts
        longest = max((burst.seconds for burst in before), default=0) / self._patience
        words = hearing.reply.words.split()
        doubled = len(words) == 2 and words[0] == words[1]
        if 0 < len(before) <= _MOST_FALSE_STARTS and longest <= 2 * _FALSE_START:
            last = self._hear(turn.utterance(last_only=True)).reply
        elif (doubled or hearing.reply.verdict is Verdict.UNSURE) and (tail := whole.last_word()):
            last = self._hear(tail).reply
        else:
            return hearing
        agrees = last.sense == hearing.reply.sense and last.confidence > hearing.reply.confidence
        stands_alone = 0 < longest <= _FALSE_START and last.confidence >= _AFTER_FALSE_START
        # Never a number: "twelve" may be all that was clear of "five hundred and twelve".
        if not last.meaning or last.numbers or not (agrees or stands_alone):
            return hearing
        return Hearing(last, turn.utterance(last_only=True))

    def _hear(self, utterance: Utterance) -> Hearing:
        reply = self._recogniser.recognise(utterance, self._grammar())
        unlike_a_reply = (
            utterance.seconds > _CHAT * self._patience or utterance.voice < _PLAINLY_A_VOICE
        )
        overheard = reply.verdict is Verdict.NOTHING and unlike_a_reply
        return Hearing(replace(reply, channel=Channel.VOICE, overheard=overheard), utterance)

    def _wait_after(self, hearing: Hearing) -> float:
        reply, could_be_a_stammer = hearing.reply, hearing.utterance.seconds < _FRAGMENT
        if (
            reply.verdict is not Verdict.SURE
            or could_be_a_stammer
            or self._grammar().could_go_on(reply)
        ):
            return _LONG_PAUSE
        return _SHORT_PAUSE if reply.confidence >= CLEARLY_HEARD else _MIDDLING_PAUSE


def _amid_talk(hearing: Hearing) -> Hearing:
    """A word hard on the heels of a sentence may be the rest of it, so it is only asked about."""
    confidence = min(hearing.reply.confidence, DOUBTFUL)
    return replace(hearing, reply=replace(hearing.reply, confidence=confidence))
