"""The one listening path: a stream of samples in, replies out.

A turn has no fixed end. At the first short pause the words so far are recognised, and if they are
a sure and complete answer, that is the reply. Otherwise the player has longer: "no ... higher".
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from voiceguess.devices.samples import Samples
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.replies import (
    DOUBTFUL,
    Channel,
    Meaning,
    Reply,
    Verdict,
    second_thought,
)
from voiceguess.listening import endpoints
from voiceguess.listening.interpreting import Interpreter
from voiceguess.listening.other_talk import OtherTalk
from voiceguess.listening.pauses import PAUSES, wait_after
from voiceguess.listening.utterance import Collector, Gatherer, Hearing, Recogniser, Utterance


@dataclass(frozen=True)
class Onset:
    at: float  # seconds into the stream


class Listener:
    def __init__(
        self,
        recogniser: Recogniser,
        grammar: Callable[[float], Grammar],
        patience: float = 1.0,
        is_echo: Callable[[Utterance], bool] = lambda utterance: False,
    ) -> None:
        """`grammar` gives the phrases that were on offer at a moment of the stream."""
        self._recogniser = recogniser
        self._grammar = grammar
        self._patience = patience
        self._interpreter = Interpreter(recogniser, grammar, patience, is_echo)

    def listen(
        self,
        blocks: Iterable[Samples],
        undimmed: Callable[[float], Samples] | None = None,
        other_talk: OtherTalk | None = None,
    ) -> Iterator[Onset | Hearing]:
        """A voice is looked for in `blocks`. `undimmed` may have a better copy of each chunk."""
        other_talk = other_talk or OtherTalk(self._patience)
        long_pause = PAUSES.long_secs * self._patience
        turn = self._new_turn()
        so_far: Hearing | None = None  # set while the player is pausing
        talk_until = 0.0
        for chunk in endpoints.chunks(blocks, long_pause):
            if chunk:
                chunk = replace(chunk, samples=undimmed(chunk.end)) if undimmed else chunk
                chunk, breaks_in = other_talk.sort(chunk)
                if breaks_in:
                    turn, so_far, talk_until = turn.afresh(), None, 0.0
            if chunk and turn.add(chunk, new_burst=so_far is not None):
                if turn.just_began:
                    yield Onset(turn.began)
                    self._recogniser.prepare(self._grammar(turn.began))
                so_far = None
            elif turn.bursts:
                pause = chunk.end - turn.ended if chunk else long_pause
                if not so_far and pause >= PAUSES.short_secs * self._patience:
                    so_far = self._interpreter.interpret(turn)
                if (
                    so_far
                    and pause
                    >= wait_after(so_far, self._grammar(so_far.utterance.began)) * self._patience
                ):
                    in_doubt = turn.began < talk_until and not other_talk.is_known
                    yield _amid_talk(so_far) if in_doubt else so_far
                    if self._was_talk(so_far):
                        talk_until = turn.ended + PAUSES.chat_secs
                    if so_far.reply.verdict is not Verdict.NOTHING:
                        other_talk.forget()
                    turn, so_far = self._new_turn(), None
            if not chunk:
                turn = self._new_turn()

    def first_reply(self, blocks: Iterable[Samples]) -> Reply:
        """In a recording: the first that is sure, or else the first that is worth asking about.

        A second thought that follows at once takes its place, as it does in a game.
        """
        found, ended = Reply(None, channel=Channel.VOICE), 0.0
        for event in (event for event in self.listen(blocks) if isinstance(event, Hearing)):
            reply = event.reply
            if found.verdict is Verdict.SURE:
                soon = event.utterance.began < ended + PAUSES.second_thought_secs
                if not soon or not (amended := second_thought(found.meaning, reply)):
                    return found
                undone = amended.meaning is Meaning.UNDO
                return Reply(None, channel=Channel.VOICE) if undone else amended
            if reply.verdict is Verdict.SURE or found.verdict is Verdict.NOTHING:
                found, ended = reply, event.utterance.ended
        return found

    def _was_talk(self, hearing: Hearing) -> bool:
        """A few words that meant nothing, or a good many that were not clearly a reply."""
        most = {Verdict.NOTHING: PAUSES.phrase_secs, Verdict.UNSURE: PAUSES.stumbling_secs}
        return (
            hearing.utterance.seconds > most.get(hearing.reply.verdict, math.inf) * self._patience
        )

    def _new_turn(self) -> Gatherer:
        longest = min(PAUSES.longest_reply_secs * self._patience, PAUSES.longest_ever_secs)
        return Gatherer(longest, self._recogniser.any_sound)


def utterances(blocks: Iterable[Samples], any_sound: bool) -> list[Utterance]:
    """Each utterance of a recording that is short enough to keep, cut out as in a game."""
    events = Listener(Collector(any_sound), lambda _: grammar(KINDS["answer"])).listen(blocks)
    return [e.utterance for e in events if isinstance(e, Hearing) and e.utterance.complete]


def _amid_talk(hearing: Hearing) -> Hearing:
    """A word hard on the heels of a sentence may be the rest of it, so it is only asked about."""
    confidence = min(hearing.reply.confidence, DOUBTFUL)
    return replace(hearing, reply=replace(hearing.reply, confidence=confidence))
