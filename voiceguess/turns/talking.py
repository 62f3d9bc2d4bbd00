"""Turn-taking with a player who speaks or types."""

from __future__ import annotations

import math
from dataclasses import replace

from voiceguess.dialog.conversation import Silence, Typed
from voiceguess.dialog.events import Prompt
from voiceguess.language.replies import Meaning, Reply, Verdict
from voiceguess.turns.signals import (
    Action,
    Deliver,
    Do,
    Line,
    Played,
    Point,
    Signal,
    Uttered,
    VoiceBegan,
)

# Seconds. The first three stretch with the player's patience.
_SILENCE = 12.0
_PUSH_TO_TALK = 8.0
_LONGEST_HOLD = 2.5
_HEAD_START = 0.15  # people begin to answer on the last syllable of the question
_CHATTER = 8.0  # how long after other people's talk a stray word is put down to them

_MOST_HOLDS = 2  # in one line, so that a noisy room cannot keep it from being finished
# These do not depend on which number was guessed, so they count however early they come.
_ANY_TIME = (Meaning.END, Meaning.PAUSE, Meaning.UNDO, Meaning.HELP, Meaning.REPEAT)


class Talking:
    def __init__(self, patience: float = 1.0, push_to_talk: bool = False) -> None:
        self.can_hear = False
        self.can_interrupt = False  # whether the game's own voice is kept out of what it hears
        self.serial = 0
        self.waiting_since = math.inf
        self._patience = patience
        self.push_to_talk = push_to_talk
        self._prompt: Prompt | None = None
        self._counts_from = math.inf
        self._speaking = self._question_heard = False
        self._voice_until = self._chatter_until = self._open_until = -math.inf
        self._opened_at = self._resume_at = math.inf
        self._holds = 0
        self._last_meaning: Meaning | None = None

    @property
    def listens_after_prompts(self) -> bool:
        return self.can_hear and not self.push_to_talk

    def asked(self, prompt: Prompt, now: float) -> None:
        """A prompt, and the lines that lead up to it, have begun."""
        if not self._prompt or prompt.topic != self._prompt.topic:
            self._counts_from = now if prompt.asking in ("ready", "paused") else math.inf
            self._question_heard = False
        self._prompt = prompt
        self._speaking = True
        self._holds = 0
        self._resume_at = self.waiting_since = math.inf
        self.serial += 1

    def on(self, signal: Signal, now: float) -> list[Action]:
        match signal:
            case Line(text) if self.push_to_talk and self.can_hear and not text.strip():
                self._opened_at, self._open_until = now, now + _PUSH_TO_TALK * self._patience
                return [Do.OPEN_MICROPHONE]
            case Line(text):
                return [Deliver(Typed(text))]
            case Played(point, serial) if serial == self.serial:
                return self._played(point, now)
            case VoiceBegan(at):
                return self._voice_began(at, now)
            case Uttered(reply, began):
                self._voice_until = -math.inf
                return self._resume() + (self._uttered(reply, began, now) if reply else [])
        return self._tick(now)

    def _played(self, point: Point, now: float) -> list[Action]:
        if point is Point.CHIME:
            return [Do.ANNOUNCE_LISTENING]
        if point is Point.CORE:
            self._question_heard = True
            self._counts_from = min(self._counts_from, now - _HEAD_START)
            return [Do.ANNOUNCE_INTERRUPTIBLE] if self.can_hear and self.can_interrupt else []
        self._speaking = False
        if not self.listens_after_prompts:
            return []
        self.waiting_since = now
        return [Do.ANNOUNCE_LISTENING]

    def _voice_began(self, at: float, now: float) -> list[Action]:
        self._voice_until = now + _SILENCE * self._patience
        counts = self.can_interrupt and at >= self._counts_from and not self.push_to_talk
        if not counts or not self._speaking or self._holds >= _MOST_HOLDS:
            return []
        self._holds += 1
        self._resume_at = now + _LONGEST_HOLD * self._patience
        return [Do.HOLD_SPEECH]

    def _uttered(self, reply: Reply, began: float, now: float) -> list[Action]:
        if self.push_to_talk:
            if not self._opened_at - _HEAD_START <= began <= self._open_until:
                return []
            self._open_until = -math.inf
            return [Deliver(replace(reply, overheard=False))]
        if reply.overheard:
            self._chatter_until = now + _CHATTER
        if reply.verdict is Verdict.UNSURE and not self._question_heard:
            reply = replace(reply, meaning=None)  # too little to break off the greeting for
        if reply.verdict is Verdict.NOTHING:
            aside = self._speaking or now < self._chatter_until or began < self._counts_from
            return [Deliver(replace(reply, overheard=aside))]
        fresh_command = reply.meaning in _ANY_TIME and reply.meaning is not self._last_meaning
        if began < self._counts_from and not (fresh_command and reply.verdict is Verdict.SURE):
            # It began before its question, so it answers the one before: "higher! higher!"
            return [Deliver(replace(reply, meaning=None, numbers=(), overheard=True))]
        self._last_meaning = reply.meaning
        return [Deliver(reply)]

    def _tick(self, now: float) -> list[Action]:
        if now >= self._resume_at:
            return self._resume()
        long_enough = now >= self.waiting_since + _SILENCE * self._patience
        if long_enough and self.can_hear and now >= self._voice_until:
            self.waiting_since = math.inf
            return [Deliver(Silence())]
        return []

    def _resume(self) -> list[Action]:
        held, self._resume_at = self._resume_at < math.inf, math.inf
        return [Do.RESUME_SPEECH] if held else []
