"""The one listening path: a stream of samples in, replies out.

A turn has no fixed end. At the first short pause the words so far are recognised, and if they are
a sure and complete answer, that is the reply. Otherwise the player has longer: "no ... higher".
A player who has proved brisk gets a glance sooner still, while their last sound is fading.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from voiceguess.devices.samples import Samples
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Channel, Reply, Verdict, second_thought
from voiceguess.listening import voice_detection
from voiceguess.listening.interpreting import Interpreter
from voiceguess.listening.other_talk import OtherTalk
from voiceguess.listening.pauses import HURRY, PAUSES, Pace, hurried_wait
from voiceguess.listening.utterance import (
    Chunk,
    Collector,
    Gatherer,
    Hearing,
    Recogniser,
    Utterance,
)

_LONGEST_EVER_SECS = 12.0  # bounds the work of recognition, whatever the patience
_SECOND_THOUGHT_SECS = 1.5  # by then the game has named its next guess


@dataclass(frozen=True)
class Onset:
    at: float  # seconds into the stream


@dataclass(frozen=True)
class _Pending:
    """What the words so far come to, and the pause after which that is the reply."""

    hearing: Hearing
    wait: float


@dataclass
class _Turn:
    sound: Gatherer
    glance: _Pending | None = None  # set while the sound has faded
    so_far: _Pending | None = None  # set while the player is pausing


class Listener:
    def __init__(
        self,
        recogniser: Recogniser,
        grammar: Callable[[float], Grammar],
        patience: float = 1.0,
        possible: Callable[[float], Ends | None] = lambda seconds: None,
        is_echo: Callable[[Utterance], bool] = lambda utterance: False,
        is_cut: Callable[[Utterance], bool] = lambda utterance: False,
    ) -> None:
        """`grammar` and `possible` give the phrases and the numbers at a moment of the stream.

        `is_cut` says whether the stream lacks some sound at either end of an utterance.
        """
        self._recogniser, self._patience = recogniser, patience
        self._grammar, self._possible = grammar, possible
        self._interpret = Interpreter(recogniser, grammar, patience, is_echo, is_cut).interpret

    def listen(
        self,
        blocks: Iterable[Samples],
        subtracted: Callable[[float], Samples] | None = None,
        other_talk: OtherTalk | None = None,
        pace: Pace | None = None,
    ) -> Iterator[Onset | Hearing]:
        """A voice is looked for in `blocks`. `subtracted` may have a better copy of each chunk."""
        other_talk, pace = other_talk or OtherTalk(self._patience), pace or Pace()
        longest = min(PAUSES.longest_reply_secs * self._patience, _LONGEST_EVER_SECS)
        turn, talk_until = _Turn(Gatherer(longest, self._recogniser.any_sound)), 0.0
        for chunk in voice_detection.chunks(blocks, PAUSES.number_secs * self._patience):
            if chunk:
                chunk = replace(chunk, samples=subtracted(chunk.end)) if subtracted else chunk
                chunk, breaks_in = other_talk.sort(chunk)
                if breaks_in:
                    turn, talk_until = _Turn(turn.sound.afresh()), 0.0
                if turn.sound.add(chunk, new_burst=turn.so_far is not None):
                    turn.so_far = None
                    if turn.sound.just_began:
                        yield Onset(turn.sound.began)
                        self._recogniser.prepare(self._grammar(turn.sound.began))
            if hearing := turn.sound.bursts and self._ending(turn, chunk, pace):
                in_doubt = turn.sound.began < talk_until and not other_talk.is_known
                # A word hard on the heels of a sentence may be the rest of it.
                yield replace(hearing, reply=hearing.reply.in_doubt()) if in_doubt else hearing
                pace.note(hearing)
                if self._was_talk(hearing):
                    talk_until = turn.sound.ended + PAUSES.chat_secs
                if hearing.reply.verdict is not Verdict.NOTHING:
                    other_talk.forget()
            if hearing or not chunk:
                turn = _Turn(turn.sound.next())

    def first_reply(self, blocks: Iterable[Samples], pace: Pace | None = None) -> Reply:
        """In a recording: the first that is sure, or else the first that is worth asking about.

        A second thought that follows at once takes its place, as it does in a game.
        """
        found, ended = Reply(None, channel=Channel.VOICE), 0.0
        for event in self.listen(blocks, pace=pace):
            if isinstance(event, Onset):
                continue
            reply = event.reply
            if found.verdict is Verdict.SURE:
                soon = event.utterance.began < ended + _SECOND_THOUGHT_SECS
                if not soon or not (amended := second_thought(found.meaning, reply)):
                    return found
                undone = amended.meaning is Meaning.UNDO
                return Reply(None, channel=Channel.VOICE) if undone else amended
            if reply.verdict is Verdict.SURE or found.verdict is Verdict.NOTHING:
                found, ended = reply, event.utterance.ended
        return found

    def _ending(self, turn: _Turn, chunk: Chunk | None, pace: Pace) -> Hearing | None:
        """What the turn comes to, if it is over."""
        faded = turn.sound.faded_secs / self._patience
        # Half of a taught sound may be very like the whole of another.
        if faded < HURRY.glance_secs or not pace.is_brisk or self._recogniser.any_sound:
            turn.glance = None
        elif not turn.glance and not turn.so_far:
            hearing = self._interpret(turn.sound, in_haste=True)
            wait = hurried_wait(hearing, self._grammar(hearing.utterance.began))
            turn.glance = _Pending(hearing, wait)
        if turn.glance and turn.glance.wait < math.inf:
            return turn.glance.hearing if faded >= turn.glance.wait or not chunk else None

        pause = (chunk.end - turn.sound.ended) / self._patience if chunk else math.inf
        if not turn.so_far and pause >= PAUSES.short_secs:
            hearing = self._interpret(turn.sound)
            at = hearing.utterance.began
            wait = pace.wait_after(hearing, self._grammar(at), self._possible(at))
            turn.so_far = _Pending(hearing, wait)
        return turn.so_far.hearing if turn.so_far and pause >= turn.so_far.wait else None

    def _was_talk(self, hearing: Hearing) -> bool:
        """A few words that meant nothing, or a good many that were not clearly a reply."""
        most = {Verdict.NOTHING: PAUSES.phrase_secs, Verdict.UNSURE: PAUSES.stumbling_secs}
        return (
            hearing.utterance.seconds > most.get(hearing.reply.verdict, math.inf) * self._patience
        )


def utterances(blocks: Iterable[Samples], any_sound: bool) -> list[Utterance]:
    """Each utterance of a recording that is short enough to keep, cut out as in a game."""
    unused = grammar(ENGLISH, KINDS["answer"])  # a collector recognises nothing
    events = Listener(Collector(any_sound), lambda _: unused).listen(blocks)
    return [e.utterance for e in events if isinstance(e, Hearing) and e.utterance.complete]
