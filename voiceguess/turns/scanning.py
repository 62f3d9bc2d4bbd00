"""Takes turns with a player who has one switch, by offering the choices one after another."""

import math
from collections.abc import Sequence
from dataclasses import replace

from voiceguess.dialog.conversation import Silence
from voiceguess.dialog.events import Adjusted, Choice, Event, Prompt, Say
from voiceguess.language.replies import Channel
from voiceguess.turns.settling import settling_secs
from voiceguess.turns.signals import (
    Action,
    Deliver,
    Doing,
    Offer,
    Picked,
    Played,
    Point,
    Pressed,
    Signal,
)

_TREMOR_SECS = 0.5  # A second press this soon is part of the first.
_LAPS_BEFORE_REST = 3  # By then the player has gone.
_LETTERS_A_SECOND = 15.0  # A screen reader, which we cannot hear, usually speaks this fast.


class Scanning:
    push_to_talk = enter_talks = listens_after_prompts = False
    waiting_since = math.inf

    def __init__(self, pace: float, patience: float = 1.0, by_reader: bool = False) -> None:
        """`by_reader` is for a screen reader that speaks the lines in place of the game."""
        self.serial = 0
        self._pace = pace
        self._patience, self._by_reader = patience, by_reader
        self._lap: tuple[Choice, ...] = ()
        self._endless = False
        self._offers = 0
        self._move_on_at = math.inf
        self._pressed_at = self._offers_from = -math.inf

    def doing(self, now: float) -> Doing:
        return Doing.WAITING if self._offers else Doing.SPEAKING

    def note_the_microphone(self, can_hear: bool, can_interrupt: bool, amid_talk: bool) -> None:
        """Do nothing, since a press is a press however it is made."""

    def asked(self, prompt: Prompt, events: Sequence[Event], now: float) -> None:
        """Start again from the first choice, once these events can have been taken in."""
        lines = (event.text.shown for event in events if isinstance(event, Say | Prompt))
        settling = settling_secs(events) * self._patience
        self._offers_from = now + max(settling, self._reading_secs(" ".join(lines)))
        for event in events:
            if isinstance(event, Adjusted) and event.key == "pace":
                self._pace = event.value
        self._lap = prompt.offers
        self._endless = prompt.asking == "paused"
        self._offers = 0
        self._move_on_at = math.inf
        self.serial += 1

    def on(self, signal: Signal, now: float) -> list[Action]:
        match signal:
            case Picked(choice):
                self._pressed_at = now
                return self._pick(choice)
            case Pressed():
                previous, self._pressed_at = self._pressed_at, now
                if now - previous < self._tremor:
                    return []
                # A press during the question skips the rest of it.
                return self._pick(self._offered) if self._offers else self._offer_next()
            case Played(Point.END, serial) if serial == self.serial:
                # Nothing is offered while a press would still be taken for a tremor.
                self._move_on_at = max(self._offers_from, self._pressed_at + self._tremor)
            case Played(Point.OFFER, serial) if serial == self.serial and not self._endless:
                named = now + self._reading_secs(self._offered.label.shown)
                self._move_on_at = named + self._pace * self._patience
        return self._offer_next() if now >= self._move_on_at else []

    @property
    def _offered(self) -> Choice:
        return self._lap[(self._offers - 1) % len(self._lap)]

    @property
    def _tremor(self) -> float:
        return min(_TREMOR_SECS, self._pace) * self._patience

    def _reading_secs(self, text: str) -> float:
        return len(text) / _LETTERS_A_SECOND if self._by_reader else 0.0

    def _pick(self, choice: Choice) -> list[Action]:
        return [Deliver(replace(choice.reply, channel=Channel.SWITCH))]

    def _offer_next(self) -> list[Action]:
        self._move_on_at = math.inf
        if self._offers == _LAPS_BEFORE_REST * len(self._lap):
            return [Deliver(Silence(final=True))]
        self._offers += 1
        self.serial += 1
        return [Offer(self._offered, self.serial)]
