"""Turn-taking with a player who has one switch: the choices are offered one after another."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace

from voiceguess.dialog.conversation import Silence
from voiceguess.dialog.events import Choice, Prompt
from voiceguess.language.replies import Channel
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


_SCAN = Scan()


class Scanning:
    push_to_talk = enter_talks = False

    def __init__(self, pace: float = 1.5, patience: float = 1.0) -> None:
        self.serial = 0
        self._dwell = pace * patience
        self._tremor = min(_SCAN.tremor_secs, pace) * patience
        self._lap: tuple[Choice, ...] = ()
        self._topic: Hashable = None
        self._endless = False
        self._offers = 0
        self._move_on_at = math.inf
        self._pressed_at = -math.inf

    def doing(self, now: float) -> Doing:
        return Doing.WAITING if self._offers else Doing.SPEAKING

    def asked(self, prompt: Prompt, now: float) -> None:
        self._lap, self._topic = prompt.offers, prompt.topic
        self._endless = prompt.asking == "paused"
        self._offers = 0
        self._move_on_at = math.inf
        self.serial += 1

    def on(self, signal: Signal, now: float) -> list[Action]:
        match signal:
            case Pressed() | Picked(_, self._topic):
                previous, self._pressed_at = self._pressed_at, now
                if now - previous < self._tremor:
                    return []
                if not self._offers:
                    return self._offer_next()  # a press during the question skips the rest of it
                offered = self._lap[(self._offers - 1) % len(self._lap)]
                choice = signal.choice if isinstance(signal, Picked) else offered
                return [Deliver(replace(choice.reply, channel=Channel.SWITCH))]
            case Played(Point.END, serial) if serial == self.serial:
                # Nothing is offered while a press would still be taken for a tremor.
                self._move_on_at = max(now, self._pressed_at + self._tremor)
            case Played(Point.OFFER, serial) if serial == self.serial and not self._endless:
                self._move_on_at = now + self._dwell
        return self._offer_next() if now >= self._move_on_at else []

    def _offer_next(self) -> list[Action]:
        self._move_on_at = math.inf
        if self._offers == _SCAN.laps_before_rest * len(self._lap):
            return [Deliver(Silence(final=True))]
        choice = self._lap[self._offers % len(self._lap)]
        self._offers += 1
        self.serial += 1
        return [Offer(choice, self.serial)]
