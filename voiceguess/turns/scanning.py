"""Turn-taking with a player who has one switch: the choices are offered one after another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voiceguess.dialog.conversation import Silence
from voiceguess.dialog.events import Choice, Event, Prompt, Say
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


@dataclass(frozen=True)
class Scan:
    tremor_secs: float = 0.5  # a second press this soon is part of the first
    laps_before_rest: int = 3  # by then the player has gone
    letters_a_second: float = 15.0  # of a screen reader at its usual speed, which we cannot hear


_SCAN = Scan()


class Scanning:
    push_to_talk = enter_talks = False

    def __init__(self, pace: float = 1.5, patience: float = 1.0, by_reader: bool = False) -> None:
        """`by_reader` is for a screen reader that speaks the lines in place of the game."""
        self.serial = 0
        self.pace = pace
        self._patience, self._by_reader = patience, by_reader
        self._lap: tuple[Choice, ...] = ()
        self._endless = False
        self._offers = 0
        self._move_on_at = math.inf
        self._pressed_at = self._offers_from = -math.inf

    def doing(self, now: float) -> Doing:
        return Doing.WAITING if self._offers else Doing.SPEAKING

    def told(self, events: Sequence[Event], now: float) -> None:
        """These lead up to a question. Nothing is offered until they can have been taken in."""
        lines = (event.text.shown for event in events if isinstance(event, Say | Prompt))
        settling = settling_secs(events) * self._patience
        self._offers_from = now + max(settling, self._reading_secs(" ".join(lines)))

    def asked(self, prompt: Prompt, now: float) -> None:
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
                self._move_on_at = named + self.pace * self._patience
        return self._offer_next() if now >= self._move_on_at else []

    @property
    def _offered(self) -> Choice:
        return self._lap[(self._offers - 1) % len(self._lap)]

    @property
    def _tremor(self) -> float:
        return min(_SCAN.tremor_secs, self.pace) * self._patience

    def _reading_secs(self, text: str) -> float:
        return len(text) / _SCAN.letters_a_second if self._by_reader else 0.0

    def _pick(self, choice: Choice) -> list[Action]:
        return [Deliver(replace(choice.reply, channel=Channel.SWITCH))]

    def _offer_next(self) -> list[Action]:
        self._move_on_at = math.inf
        if self._offers == _SCAN.laps_before_rest * len(self._lap):
            return [Deliver(Silence(final=True))]
        self._offers += 1
        self.serial += 1
        return [Offer(self._offered, self.serial)]
