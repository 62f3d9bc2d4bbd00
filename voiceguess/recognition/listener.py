"""The listener turns a stream of samples into replies, for a microphone and a recording alike."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from voiceguess.devices.samples import Samples
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Channel, Reply, Verdict, second_thought
from voiceguess.listening.endpointing import Onset, find_turns
from voiceguess.listening.other_talk import OtherTalk
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition.interpreting import CHAT_SECS, PHRASE_SECS, STUMBLING_SECS, Hearing
from voiceguess.recognition.pauses import Pace, ReplyPolicy
from voiceguess.recognition.recogniser import Recogniser

_SECOND_THOUGHT_SECS = 1.5  # By then the game has named its next guess.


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
        self._interpreter = recogniser.interpreter(recogniser, grammar, patience, is_echo, is_cut)

    def listen(
        self,
        blocks: Iterable[Samples],
        clearer: Callable[[float], Samples] | None = None,
        other_talk: OtherTalk | None = None,
        pace: Pace | None = None,
    ) -> Iterator[Onset | Hearing]:
        """Yield the start of each turn, and then its reply. `find_turns` explains `clearer`."""
        other_talk, pace = other_talk or OtherTalk(self._patience), pace or Pace()
        policy = ReplyPolicy(self._interpreter, self._possible, pace)
        for event in find_turns(blocks, policy, other_talk, self._patience, clearer):
            if isinstance(event, Onset):
                yield event
                self._recogniser.prepare(self._grammar(event.at))
                continue
            hearing = event.outcome
            # A word that closely follows a sentence of other talk may be the rest of it.
            in_doubt = other_talk.may_resume_at(event.began)
            yield replace(hearing, reply=hearing.reply.in_doubt()) if in_doubt else hearing
            pace.note(hearing)
            if self._was_talk(hearing):
                other_talk.expect_more_until(event.ended + CHAT_SECS)
            if hearing.reply.verdict is not Verdict.IGNORE:
                other_talk.forget()

    def first_reply(self, blocks: Iterable[Samples], pace: Pace | None = None) -> Reply:
        """Return a recording's first sure reply, or else the first that is worth asking about.

        A second thought that follows at once takes its place, as it does in a game.
        """
        found, ended = Reply(None, channel=Channel.VOICE), 0.0
        for event in self.listen(blocks, pace=pace):
            if isinstance(event, Onset):
                continue
            reply = event.reply
            if found.verdict is Verdict.ACT:
                soon = event.utterance.began < ended + _SECOND_THOUGHT_SECS
                if not soon or not (amended := second_thought(found.meaning, reply)):
                    return found
                undone = amended.meaning is Meaning.UNDO
                return Reply(None, channel=Channel.VOICE) if undone else amended
            if reply.verdict is Verdict.ACT or found.verdict is Verdict.IGNORE:
                found, ended = reply, event.utterance.ended
        return found

    def _was_talk(self, hearing: Hearing) -> bool:
        """Return whether it was a few words that meant nothing, or many that were unclear."""
        longest = {Verdict.IGNORE: PHRASE_SECS, Verdict.ASK: STUMBLING_SECS}
        longest_secs = longest.get(hearing.reply.verdict, math.inf) * self._patience
        return hearing.utterance.seconds > longest_secs
