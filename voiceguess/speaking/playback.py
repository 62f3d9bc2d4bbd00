"""Playback speaks scripts in order, and renders ahead the lines that may come next."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from voiceguess.devices.card import Card
from voiceguess.devices.samples import PLAY_RATE, Samples, silence
from voiceguess.devices.worker import Worker
from voiceguess.problems import AudioProblem
from voiceguess.speaking.script import Cue, Item
from voiceguess.speaking.speech import LineTooLong, Speech

_BETWEEN_LINES_SECS = 0.18  # This is the length of a breath.
_NOTE_SECS = 0.04  # A note is short enough to talk over.
_CUE_LEVEL = 0.12  # A cue is well below the voice.
_TRIES = 2  # An engine that has hung or crashed usually works once it is restarted.
_REST_SECS = 30.0  # One that still fails is left alone, so as not to hold up the game.


class Playback:
    def __init__(
        self,
        card: Card,
        speech: Speech | None,
        report: Callable[[AudioProblem], None],
        hire: Callable[..., Worker[Any]] = Worker,
    ) -> None:
        """With no speech, only the cues are sounded."""
        self.speed = self.volume = 1.0
        self._card, self._speech, self._report = card, speech, report
        # This is the newest. What is left of an older one is dropped.
        self._script: list[Item] = []
        self._rest_until = 0.0  # This is zero while the voice works.
        self._lock = threading.Lock()
        self._speaker = hire("speaker", self._speak)
        self._renderer = hire("renderer", self._render_ahead)

    def say(self, script: Iterable[Item]) -> None:
        """Stop whatever is being said, and say this."""
        with self._lock:
            self._script = list(script)
            self._card.clear()
            self._speaker.jobs.put(self._script)

    def prepare(self, lines: Iterable[str]) -> None:
        self._renderer.jobs.put(list(lines))

    def close(self) -> None:
        self._script = []
        self._speaker.close()
        self._renderer.close()

    def _speak(self, scripts: Iterator[list[Item]]) -> None:
        for script in scripts:
            breath, lost_a_line = silence(0), False
            for item in script:
                if script is not self._script:
                    break
                if isinstance(item, Cue):
                    self._queue(script, _sound_of(item))
                elif callable(item):
                    self._queue(script, item)
                elif self._speech and (samples := self._render(self._speech, item)) is not None:
                    self._queue(script, np.append(breath, samples))
                    breath = silence(_BETWEEN_LINES_SECS / self.speed, PLAY_RATE)
                elif self._speech and not lost_a_line:
                    lost_a_line = True
                    self._queue(script, _sound_of(Cue.LINE_LOST))

    def _queue(self, script: list[Item], item: Samples | Callable[[], None]) -> None:
        self._card.wait()
        with self._lock:
            if script is not self._script:
                return
            if callable(item):
                self._card.then(item)
            else:
                self._card.play(item * self.volume)

    def _render(self, speech: Speech, line: str) -> Samples | None:
        began = time.monotonic()
        if began < self._rest_until:
            return None
        for _ in range(_TRIES):
            try:
                samples = speech.line(line, self.speed)
            except LineTooLong as problem:
                self._report(problem)
                return None
            except AudioProblem as problem:
                logging.info("could not say %r: %s", line, fault := problem)
            else:
                logging.info("ready to say %r in %.3f s", line, time.monotonic() - began)
                self._rest_until = 0.0
                return samples
        if not self._rest_until:
            self._report(fault)
        self._rest_until = time.monotonic() + _REST_SECS
        return None

    def _render_ahead(self, batches: Iterator[list[str]]) -> None:
        for lines in batches:
            with contextlib.suppress(AudioProblem):  # A line is tried again if it is ever needed.
                for line in lines:
                    if self._speech and self._renderer.jobs.empty() and not self._rest_until:
                        self._speech.line(line, self.speed, ahead=True)


def _sound_of(cue: Cue) -> Samples:
    seconds = np.arange(round(_NOTE_SECS * PLAY_RATE)) / PLAY_RATE
    notes = [np.sin(2 * np.pi * pitch * seconds) * np.hanning(len(seconds)) for pitch in cue.value]
    return np.asarray(_CUE_LEVEL * np.concatenate(notes), np.float32)
