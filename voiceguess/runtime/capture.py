"""Live listening has two threads. One takes the game's own voice out, and one hears the rest."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace

import numpy as np

from voiceguess.devices import libraries
from voiceguess.devices.card import Block
from voiceguess.devices.samples import RATE, Samples
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import Grammar
from voiceguess.language.text import line
from voiceguess.listening.echo import EchoGuard
from voiceguess.listening.other_talk import OtherTalk
from voiceguess.listening.utterance import Utterance
from voiceguess.problems import AudioProblem
from voiceguess.recognition.recogniser import Recogniser
from voiceguess.runtime.inbox import Inbox, Notice, cannot_listen
from voiceguess.runtime.speech_input import InputStatus
from voiceguess.settings import Settings
from voiceguess.turns.signals import Pressed, Uttered, VoiceBegan

_MOST_BACKLOG = 10 * RATE  # After this many samples, a reply is too stale to act on.
_NO_LOCK = nullcontext()


@dataclass(frozen=True)
class Recorded(Uttered):
    utterance: Utterance


@dataclass(frozen=True)
class _Question:
    asked: float
    grammar: Grammar
    possible: Ends | None


class Capture:
    def __init__(
        self,
        settings: Settings,
        inbox: Inbox,
        load: Callable[[], Recogniser] | None,
        lock: AbstractContextManager[object] = _NO_LOCK,
    ) -> None:
        """With no recogniser to load, any clear sound is a press of the switch.

        Echo is cancelled only within `lock`.
        """
        self._lock = lock
        self._settings, self._inbox, self._load = settings, inbox, load
        self._speaks = settings.speaks
        self._guard = EchoGuard(cancel=self._speaks and settings.interrupt and bool(load))
        self._deaf, self._urgent = False, True
        self._other_talk = OtherTalk(settings.patience)
        self._questions: deque[_Question] = deque(maxlen=50)
        self._start = 0.0  # This is when the stream would have begun, if it had no gaps.
        # These count samples, since a card's blocks may be of any size.
        self._received = self._fed = 0
        self._listener = inbox.hire("listener", self._listen)
        self._canceller = inbox.hire("echo canceller", self._cancel_echo)

    @property
    def status(self) -> InputStatus:
        cancelling, amid_talk = self._guard.cancelling, self._other_talk.is_known
        return InputStatus(self._deaf, self._urgent, cancelling, amid_talk)

    def hear(self, block: Block) -> None:
        self._received += len(block.heard)
        self._canceller.jobs.put(block)

    def expect(self, grammar: Grammar, possible: Ends | None = None) -> None:
        self._questions.append(_Question(self._inbox.now(), grammar, possible))

    def invite(self) -> None:
        self._other_talk.invite(self._inbox.now() - self._start)

    def close(self) -> None:
        self._canceller.close()
        self._listener.close()

    def _cancel_echo(self, blocks: Iterator[Block]) -> None:
        skipped = dropped = 0  # These count the samples lost in all, and in the present gap.
        for block in blocks:
            if self._deaf or not self._questions:
                skipped += len(block.heard)
                continue
            backlog = self._received - self._fed - skipped
            if backlog >= _MOST_BACKLOG / (2 if dropped else 1):
                if not dropped:
                    advice = "Close other programs, or use --hearing basic."
                    cause = f"I cannot keep up, and missed some sound. {advice}"
                    self._inbox.put(Notice(cause, fault="behind"))
                skipped, dropped = skipped + len(block.heard), dropped + len(block.heard)
                continue
            if dropped:
                logging.info("dropped %.1f s of sound", dropped / RATE)
                self._guard.note_a_gap()
            dropped = 0
            # A game that only chimes has no voice to guard against.
            played = block.played if self._speaks else np.zeros_like(block.played)
            with self._lock:
                cleaned = self._guard.clean(block.heard, played, self._other_talk.is_known)
            self._listener.jobs.put(replace(block, heard=cleaned))

    def _listen(self, blocks: Iterator[Block]) -> None:
        try:
            with libraries.loading():
                # These are slow to import, so that is left to this thread.
                from voiceguess.listening import endpointing, voice_detection
                from voiceguess.recognition.listener import Listener
                from voiceguess.recognition.pauses import Pace

                recogniser = self._load and self._load()
        except AudioProblem as problem:
            self._deaf = True
            self._inbox.put(cannot_listen(self._settings.locale, problem))
            return
        if not recogniser:
            for _ in voice_detection.sounds(self._stream(blocks)):
                self._inbox.put(Pressed())
            return
        listener = Listener(
            recogniser,
            lambda seconds: self._question_at(seconds).grammar,
            self._settings.patience,
            lambda seconds: self._question_at(seconds).possible,
            self._guard.resembles_own_voice,
            self._guard.lacks_part_of,
        )
        was_cancelling, self._urgent = self._guard.cancelling, False
        pace = Pace(self._hears_over_speech)
        stream = self._stream(blocks)
        for event in listener.listen(stream, self._guard.subtracted, self._other_talk, pace):
            self._urgent = isinstance(event, endpointing.Onset)
            if isinstance(event, endpointing.Onset):
                self._inbox.put(VoiceBegan(self._start + event.at))
                continue
            utterance = event.utterance
            reply = None if self._guard.is_own_voice(utterance) else event.reply
            self._inbox.put(Recorded(reply, self._start + utterance.began, utterance))
            late = self._inbox.now() - self._start - utterance.ended
            logging.info("%.2f s after %.2f s of voice: %s", late, utterance.seconds, reply)
            if was_cancelling and not self._guard.cancelling:
                was_cancelling = False  # The advice is given only once.
                advice = line(self._settings.locale, "notice.own_voice").shown
                self._inbox.put(Notice(advice, advice))

    def _hears_over_speech(self) -> bool:
        return not self._settings.push_to_talk and (self._guard.cancelling or not self._speaks)

    def _stream(self, blocks: Iterator[Block]) -> Iterator[Samples]:
        for block in blocks:
            self._fed += len(block.heard)
            self._start = block.at - self._fed / RATE
            yield block.heard

    def _question_at(self, seconds: float) -> _Question:
        """Return the question that was open this far into the stream."""
        questions = list(self._questions)
        earlier = [each for each in questions if each.asked <= self._start + seconds]
        return earlier[-1] if earlier else questions[0]
