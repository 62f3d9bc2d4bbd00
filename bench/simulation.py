"""This room has a simulated sound card and clock, and runs the real commands in this process.

The game's threads are real, but the clock moves only when all of them are idle. So a game is as
fast as the machine, and the same every time however busy that is.
"""

from __future__ import annotations

import contextlib
import importlib
import json
import threading
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soxr

from bench.clips import whole
from bench.conditions import through
from bench.room import Event
from voiceguess.cli import flags
from voiceguess.devices.card import Block, Status, Wiring
from voiceguess.devices.card_process import Playlist
from voiceguess.devices.samples import PLAY_RATE, RATE, Samples
from voiceguess.devices.worker import Worker
from voiceguess.language.record import Language
from voiceguess.problems import Problem
from voiceguess.recognition.recogniser import Recogniser
from voiceguess.runtime.inbox import Inbox, KeyboardClosed, News
from voiceguess.runtime.machine import Machine
from voiceguess.settings import Settings
from voiceguess.speaking.voice import Voice
from voiceguess.turns.signals import Line

BLOCK = 320
STUCK = 60  # After this many real seconds, a thread is taken to have hung.


class SimulatedCard:
    if_muted = "Unmute the room."

    def __init__(self, wiring: Wiring) -> None:
        self.status = Status(dict.fromkeys(wiring.sides, "simulated"))
        self.heard, self.playlist = wiring.heard, Playlist()
        self.clear, self.marks = self.playlist.clear, []
        wiring.changed(self.status)

    def wait(self) -> Status:
        return self.status

    def play(self, samples: Samples) -> None:
        self.playlist.add(soxr.resample(samples, PLAY_RATE, RATE))

    def then(self, action: Callable[[], None]) -> None:
        self.playlist.add(str(len(self.marks)).encode())
        self.marks.append(action)

    def hold(self, held: bool) -> None:
        self.playlist.held = held

    def hurry(self, hurried: bool) -> None:
        self.hurried = hurried

    def close(self) -> None:
        pass


class SimulatedInbox(Inbox):
    """Its game takes a step only when it is told to go, and the time is the room's."""

    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__(tick_secs=0)
        self.now, self.workers, self.leaving = now, [], False
        self.go, self.idle = threading.Semaphore(0), threading.Semaphore(0)

    def get(self) -> News:
        self.idle.release()
        self.go.acquire()
        if self.leaving:
            raise SystemExit
        return super().get()

    def hire(self, name: str, work: Callable[..., None]) -> Worker:
        self.workers.append(worker := super().hire(name, work))
        return worker


class SimulatedRoom(Machine):
    """Events are as for `--json`. Any other line is a `line`, or a `warning` if it is on stderr."""

    def __init__(
        self,
        voice: Callable[[], Voice],
        echo: Samples | None = None,
        background: Samples | None = None,
        hiss: float = 1e-4,
        loaded: Callable[[str, Language], Recogniser] | None = None,
    ) -> None:
        """`echo` is the room's response from speaker to microphone.

        `loaded` gives the recogniser for a level and a language, so that a game need not load it.
        """
        self.now, self.seen, self.sounding = 0.0, [], []
        self.status = self.card = self._game = None
        self.inbox, self._voice, self._loaded = SimulatedInbox(lambda: self.now), voice, loaded
        self.muted = False
        self.busy = set()  # The clock does not wait for the threads with these names.
        self.set_echo(echo)
        self._background, self._hiss = background, hiss
        self._air = np.zeros(0, np.float32)  # This sound is on its way to the microphone.
        self._noise, self._blocks = np.random.default_rng(0), 0
        self._read = 0

    def set_echo(self, response: Samples | None) -> None:
        self._echo = None if response is None else through(response, BLOCK)

    def show(self, text: str, end: str = "") -> None:
        self._note("line", text)

    def warn(self, text: str) -> None:
        self._note("warning", text)

    def new_inbox(self) -> Inbox:
        return self.inbox

    def read_keyboard(self, inbox: Inbox, as_switch: bool) -> None:
        pass

    def open_card(self, wiring: Wiring) -> SimulatedCard:
        self.card = SimulatedCard(wiring)
        return self.card

    def voices(self, language: Language, name: str, report: Callable[[str], None]) -> list[Voice]:
        return [self._voice(), self._voice()]

    def loader(self, settings: Settings, report: Callable[[str], None]) -> Callable[[], Recogniser]:
        if self._loaded:
            return lambda: self._loaded(settings.hearing, settings.locale)
        return super().loader(settings, report)

    def start(self, *arguments: str, keyboard: bool = True) -> SimulatedRoom:
        name, options = flags.parse(list(arguments))
        options.json = True
        command = getattr(importlib.import_module(f"voiceguess.cli.{name}"), name)

        def run() -> None:
            try:
                self.status = command(options, self)
            except (Problem, SystemExit) as ending:
                self.status = ending
            finally:
                self.inbox.idle.release()

        self._game = threading.Thread(target=run, daemon=True)
        self._game.start()
        assert self.inbox.idle.acquire(timeout=STUCK)
        if not keyboard:
            self.inbox.put(KeyboardClosed())
        self._catch_up()
        return self

    def type(self, line: str) -> None:
        self.inbox.put(Line(line))
        self._catch_up()

    def play(self, samples: Samples | Path) -> float:
        """Start a sound, or a recording, in the room."""
        if not isinstance(samples, np.ndarray):
            samples = whole(samples)
        room_for_it = np.zeros(max(0, len(samples) - len(self._air)), np.float32)
        self._air = np.concatenate([self._air, room_for_it])
        self._air[: len(samples)] += samples
        return len(samples) / RATE

    def say(self, samples: Samples | Path) -> None:
        self.wait(self.play(samples))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * RATE / BLOCK)):
            self._step()

    def until(
        self, *names: str, where: Callable[[Event], object] = bool, seconds: float = 40
    ) -> Event:
        """Skip to the next event with one of these names."""
        deadline = self.now + seconds
        while self.now < deadline:
            while self._read < len(self.seen):
                event, self._read = self.seen[self._read], self._read + 1
                if event["event"] in names and where(event):
                    return event
            self._step()
        raise TimeoutError(f"no {' or '.join(names)} came; the last events were {self.seen[-8:]}")

    def until_quiet(self) -> None:
        self.wait(0.1)
        while self.now < self.sounding[-1] + 0.5:
            self._step()

    def events(self, name: str) -> list[Event]:
        return [event for event in self.seen if event["event"] == name]

    def close(self) -> None:
        self.inbox.leaving = True
        self.inbox.go.release()
        if self._game:
            self._game.join(STUCK)

    def _note(self, kind: str, text: str) -> None:
        event = {"event": kind, "text": text}
        with contextlib.suppress(ValueError):
            event = json.loads(text)
        self.seen.append(event | {"at": round(self.now, 2)})

    def _step(self) -> None:
        self._blocks += 1
        self.now = self._blocks * BLOCK / RATE
        played, marks = self.card.playlist.take(BLOCK)
        if played.any():
            self.sounding.append(self.now)
            if self._echo:
                self.play(self._echo(played))
        self.play(self._noise.normal(0, self._hiss, BLOCK).astype(np.float32))
        if self._background is not None:
            places = (BLOCK * self._blocks + np.arange(BLOCK)) % len(self._background)
            self.play(self._background[places])
        heard, self._air = self._air[:BLOCK].clip(-1, 1), self._air[BLOCK:]
        if "microphone" in self.card.status.open:
            self.card.heard(Block(np.zeros_like(heard) if self.muted else heard, played, self.now))
        self._settle()
        for mark in marks:
            self.card.marks[int(mark)]()
        self._catch_up()

    def _catch_up(self) -> None:
        """Give the game a tick, and then each piece of news."""
        self._settle()
        while self.status is None:
            self.inbox.go.release()
            assert self.inbox.idle.acquire(timeout=STUCK), "the game has hung"
            self._settle()
            if self.inbox.queue.empty():
                break

    def _settle(self) -> None:
        deadline = time.monotonic() + STUCK
        while working := [
            worker
            # It looks twice, in case one worker has just given another a job.
            for worker in self.inbox.workers * 2
            if worker.jobs.unfinished_tasks and worker.thread.is_alive()
            if worker.thread.name not in self.busy
        ]:
            assert time.monotonic() < deadline, f"the {working[0].thread.name} has hung"
            with working[0].jobs.all_tasks_done:
                if working[0].jobs.unfinished_tasks:
                    working[0].jobs.all_tasks_done.wait(0.01)
