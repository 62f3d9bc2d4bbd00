"""Speaks scripts in order, on a thread of its own, and renders ahead when it has nothing to say."""

from __future__ import annotations

import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable

import numpy as np

from voiceguess.devices.card import Card
from voiceguess.devices.samples import PLAY_RATE, Samples, silence
from voiceguess.problems import AudioProblem
from voiceguess.speaking.script import Cue, Item
from voiceguess.speaking.system_voice import SystemVoice

_BETWEEN_LINES = 0.18  # seconds
_NOTE = 0.04
_CUE_LEVEL = 0.12
_FAILURES_BEFORE_REST = 2
_REST = 30.0  # an engine that keeps failing is left alone this long, so the game is not held up


class Player:
    def __init__(
        self, card: Card, synthesiser: SystemVoice | None, report: Callable[[str], None]
    ) -> None:
        """With no synthesiser, only the cues are sounded."""
        self.speed = 1.0
        self.volume = 1.0
        self._card = card
        self._synthesiser = synthesiser
        self._report = report
        self._script: deque[Item] = deque()
        self._ahead: deque[str] = deque()
        self._take = 0  # counts the scripts, so that a line rendered for an old one is dropped
        self._mid_speech = False
        self._failures = 0
        self._rest_until = 0.0
        self._closed = False
        self._news = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def say(self, script: Iterable[Item]) -> None:
        """Stop whatever is being said, and say this."""
        with self._news:
            self._take += 1
            self._script = deque(script)
            self._mid_speech = False
            self._card.clear()
            self._news.notify()

    def prepare(self, lines: Iterable[str]) -> None:
        with self._news:
            self._ahead = deque(lines)
            self._news.notify()

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify()

    def _work(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._script or self._ahead or self._closed)
                if self._closed:
                    return
                take = self._take if self._script else None
                item = (self._script or self._ahead).popleft()
            if take is None:
                self._render_ahead(item)
            else:
                self._perform(item, take)

    def _perform(self, item: Item, take: int) -> None:
        samples = self._render(item) if isinstance(item, str) else None
        self._card.wait()
        with self._news:
            if take != self._take:
                return
            if isinstance(item, Cue):
                self._card.play(_sound_of(item) * self.volume)
            elif callable(item):
                self._card.then(item)
            elif samples is not None:
                if self._mid_speech:
                    self._card.play(silence(_BETWEEN_LINES / self.speed, PLAY_RATE))
                self._card.play(samples * self.volume)
                self._mid_speech = True

    def _render(self, line: str) -> Samples | None:
        if not self._synthesiser or time.monotonic() < self._rest_until:
            return None
        try:
            samples = self._synthesiser.render(line, self.speed)
        except AudioProblem as problem:
            self._failures += 1
            if self._failures >= _FAILURES_BEFORE_REST:
                self._rest_until = time.monotonic() + _REST
            if self._failures == _FAILURES_BEFORE_REST and not self._closed:
                self._report(f"{problem} The game goes on in text.")
            return None
        self._failures = 0
        return samples

    def _render_ahead(self, line: Item) -> None:
        if self._synthesiser and isinstance(line, str) and not self._failures:
            with contextlib.suppress(AudioProblem):  # it is tried again if it is ever needed
                self._synthesiser.render(line, self.speed)


def _sound_of(cue: Cue) -> Samples:
    seconds = np.arange(round(_NOTE * PLAY_RATE)) / PLAY_RATE
    notes = [np.sin(2 * np.pi * pitch * seconds) * np.hanning(len(seconds)) for pitch in cue.value]
    return np.asarray(_CUE_LEVEL * np.concatenate(notes), np.float32)
