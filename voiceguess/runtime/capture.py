"""Listening live: the sound card's stream, less the game's own voice, by the game's clock."""

from __future__ import annotations

import threading
from collections.abc import Iterator

import numpy as np

from voiceguess.devices.card import Card
from voiceguess.devices.samples import RATE, Samples
from voiceguess.listening import endpoints
from voiceguess.listening.echo import EchoGuard
from voiceguess.listening.listener import Hearing, Listener, Onset

_BETWEEN_SOUNDS = 0.25  # seconds of quiet that make the next sound a new one


class Capture:
    def __init__(self, card: Card, cancel_echo: bool, speaks: bool = True) -> None:
        """A game that only chimes has no voice to guard against."""
        self._speaks = speaks
        self._card = card
        self._guard = EchoGuard(cancel_echo)
        self._start = 0.0  # the moment at which the stream would have begun, had it no gaps
        self._idle = threading.Event()

    @property
    def cancelling(self) -> bool:
        return self._guard.cancelling

    def listen(self, listener: Listener) -> Iterator[tuple[Onset | Hearing | None, float]]:
        """Each event, and when its voice began by time.monotonic. None is the game's own voice."""
        for event in listener.listen(self._stream()):
            if isinstance(event, Onset):
                yield event, self._start + event.at
            else:
                began, ended = event.utterance.began, event.utterance.ended
                yield None if self._guard.is_own_voice(began, ended) else event, self._start + began

    def sounds(self) -> Iterator[None]:
        """One item for each hum, click or other clear sound."""
        last = -_BETWEEN_SOUNDS
        for chunk in endpoints.chunks(self._stream(), _BETWEEN_SOUNDS):
            if chunk and chunk.loud:
                if chunk.end - last >= _BETWEEN_SOUNDS:
                    yield None
                last = chunk.end

    def wait_until_idle(self) -> None:
        """Once the card is closed. A thread still in a C++ library can crash Python's exit."""
        self._idle.wait(1)

    def _stream(self) -> Iterator[Samples]:
        fed = 0
        for block in self._card.blocks():
            fed += len(block.heard)
            self._start = block.at - fed / RATE
            yield self._guard.clean(block.heard, block.played * np.float32(self._speaks))
        self._idle.set()
