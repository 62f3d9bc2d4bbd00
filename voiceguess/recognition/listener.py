"""The listener turns a stream of samples into replies, for a microphone and a recording alike."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from voiceguess.decision import Decision, Verdict, decide
from voiceguess.devices.samples import Samples
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import NO_REPLY, Fact, second_thought
from voiceguess.listening.endpointing import Onset, find_turns
from voiceguess.listening.other_talk import OtherTalk
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition.interpreting import CHAT_SECS, OVERHEARD, Hearing
from voiceguess.recognition.pauses import Pace, ReplyPolicy
from voiceguess.recognition.recogniser import Recogniser

_SECOND_THOUGHT_SECS = 1.5  # By then the game has named its next guess.
# A voice that goes on for longer was other talk, if it meant nothing or was not clear.
_LONGEST_SECS = {Verdict.IGNORE: 1.1, Verdict.ASK: 1.8, Verdict.ACT: math.inf}
_NOTHING = Decision(NO_REPLY, Verdict.IGNORE)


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
            hearing, is_after_talk = event.outcome, other_talk.may_resume_at(event.began)
            if other_talk.accounts_for(hearing.utterance.seconds):
                hearing = replace(hearing, reply=OVERHEARD)
            yield replace(hearing, reply=hearing.reply.noting(Fact.AFTER_TALK, is_after_talk))
            pace.note(hearing)
            verdict = decide(hearing.reply).verdict
            if hearing.utterance.seconds > _LONGEST_SECS[verdict] * self._patience:
                other_talk.expect_more_until(event.ended + CHAT_SECS)
            if verdict is not Verdict.IGNORE:
                other_talk.forget()

    def first_decision(self, blocks: Iterable[Samples], pace: Pace | None = None) -> Decision:
        """Decide on a recording's first reply to act on, or else the first to ask about.

        A second thought that follows at once takes its place, as it does in a game.
        """
        found, ended = _NOTHING, 0.0
        for event in self.listen(blocks, pace=pace):
            if isinstance(event, Onset):
                continue
            decision = decide(event.reply)
            if found.verdict is Verdict.ACT:
                soon = event.utterance.began < ended + _SECOND_THOUGHT_SECS
                if not soon or not (amended := second_thought(found.reply.meaning, decision.reply)):
                    return found
                return _NOTHING if amended.meaning is Meaning.UNDO else decide(amended)
            if decision.verdict is Verdict.ACT or found.verdict is Verdict.IGNORE:
                found, ended = decision, event.utterance.ended
        return found
