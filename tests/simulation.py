"""A room with a simulated sound card and clock, in which the real commands run in this process.

The game's threads are real, but the clock moves only when all of them are idle. So a game is as
fast as the machine, and the same every time however busy that is.
"""

import contextlib
import importlib
import json
import threading
import time
from functools import cache

import numpy as np
import soxr

from bench.conditions import convolve
from tests.helpers import sound
from voiceguess.cli import flags, play
from voiceguess.devices import soundfiles, terminal
from voiceguess.devices.card import Block, Status
from voiceguess.devices.card_process import Playlist
from voiceguess.devices.samples import PLAY_RATE, RATE
from voiceguess.devices.worker import Worker
from voiceguess.problems import Problem
from voiceguess.runtime import audio, voices
from voiceguess.runtime.inbox import Inbox, KeyboardClosed
from voiceguess.turns.signals import Line

BLOCK = 320
STUCK = 60  # real seconds, after which a thread is taken to have hung


class ClipVoice:
    """Speaks in clips, and says the real word wherever a line has one that is an answer."""

    def render(self, text, speed):
        words = [word.strip(".,?!").lower() for word in text.split()]
        spoken = [w for at, w in enumerate(words) if w in ("higher", "lower") or at % 3 == 0]
        return np.concatenate([_spoken(word, speed) for word in spoken])

    def close(self):
        pass


@cache
def _spoken(word, speed):
    said = word if word in ("higher", "lower") else ("banana", "thirteen", "hello")[len(word) % 3]
    return soxr.resample(sound(said, "cori")[1200:-1200], RATE * speed, PLAY_RATE) * 2


class SimulatedCard:
    def __init__(self, microphone, speaker, heard, changed, woke):
        sides = {"microphone": microphone, "speaker": speaker}
        self.status = Status({side: "simulated" for side in sides if sides[side] is not None})
        self.heard, self.playlist = heard, Playlist()
        self.clear, self.marks = self.playlist.clear, []
        changed(self.status)

    def wait(self):
        return self.status

    def play(self, samples):
        self.playlist.add(soxr.resample(samples, PLAY_RATE, RATE))

    def then(self, action):
        self.playlist.add(str(len(self.marks)).encode())
        self.marks.append(action)

    def hold(self, held):
        self.playlist.held = held

    def hurry(self, hurried):
        self.hurried = hurried

    def close(self):
        pass


class SimulatedRoom:
    """`echo` is the room's response from speaker to microphone. Events are as for `--json`, and
    any other line is an event called `line`, or `warning` if it went to stderr."""

    def __init__(self, patch, echo=None, background=None, hiss=1e-4, voice=ClipVoice):
        self.now, self.seen, self.sounding = 0.0, [], []
        self.status = self.card = self.inbox = None
        self.muted = False
        self.busy = set()  # the names of threads that the clock does not wait for
        self._echo, self._background, self._hiss = echo, background, hiss
        self._air = np.zeros(0, np.float32)  # what is on its way to the microphone
        self._noise, self._blocks = np.random.default_rng(0), 0
        self._workers, self._read, self._leaving = [], 0, False
        self._go, self._idle = threading.Semaphore(0), threading.Semaphore(0)
        real_get, real_init = Inbox.get, Worker.__init__

        def get(inbox):
            self.inbox = inbox
            self._idle.release()
            self._go.acquire()
            if self._leaving:
                raise SystemExit
            return real_get(inbox, 0)

        def open_card(**wanted):
            self.card = SimulatedCard(**wanted)
            return self.card

        patch.setattr(Inbox, "get", get)
        patch.setattr(Inbox, "now", lambda inbox: self.now)
        patch.setattr(Worker, "__init__", lambda *a: (real_init(*a), self._workers.append(a[0]))[0])
        patch.setattr(audio, "Card", open_card)
        patch.setattr(voices, "SystemVoice", voice)
        patch.setattr(play, "read_keyboard", lambda inbox, as_switch: None)
        patch.setattr(terminal, "show", lambda text, end="": self._note("line", text))
        patch.setattr(terminal, "warn", lambda text: self._note("warning", text))

    def start(self, *arguments, keyboard=True):
        name, options = flags.parse(list(arguments))
        options.json = True
        command = getattr(importlib.import_module(f"voiceguess.cli.{name}"), name)

        def run():
            try:
                self.status = command(options)
            except (Problem, SystemExit) as ending:
                self.status = ending
            finally:
                self._idle.release()

        self._game = threading.Thread(target=run, daemon=True)
        self._game.start()
        assert self._idle.acquire(timeout=STUCK)
        if not keyboard:
            self.inbox.put(KeyboardClosed())
        self._catch_up()
        return self

    def type(self, line):
        self.inbox.put(Line(line))
        self._catch_up()

    def play(self, samples):
        """Start a sound, or a recording, in the room."""
        if not isinstance(samples, np.ndarray):
            samples = np.concatenate(list(soundfiles.read(samples)))
        self._air = np.pad(self._air, (0, max(0, len(samples) - len(self._air))))
        self._air[: len(samples)] += samples
        return len(samples) / RATE

    def say(self, samples):
        self.wait(self.play(samples))

    def wait(self, seconds):
        for _ in range(round(seconds * RATE / BLOCK)):
            self._step()

    def until(self, *names, where=bool, seconds=40):
        """Skip to the next event with one of these names."""
        deadline = self.now + seconds
        while self.now < deadline:
            while self._read < len(self.seen):
                event, self._read = self.seen[self._read], self._read + 1
                if event["event"] in names and where(event):
                    return event
            self._step()
        raise TimeoutError(f"no {' or '.join(names)} came; the last events were {self.seen[-8:]}")

    def until_quiet(self):
        self.wait(0.1)
        while self.now < self.sounding[-1] + 0.5:
            self._step()

    def events(self, name):
        return [event for event in self.seen if event["event"] == name]

    def close(self):
        self._leaving = True
        self._go.release()
        self._game.join(STUCK)

    def _note(self, kind, text):
        event = {"event": kind, "text": text}
        with contextlib.suppress(ValueError):
            event = json.loads(text)
        self.seen.append(event | {"at": round(self.now, 2)})

    def _step(self):
        self._blocks += 1
        self.now = self._blocks * BLOCK / RATE
        played, marks = self.card.playlist.take(BLOCK)
        if played.any():
            self.sounding.append(self.now)
            if self._echo is not None:
                self.play(convolve(played, self._echo))
        self.play(self._noise.normal(0, self._hiss, BLOCK).astype(np.float32))
        if self._background is not None:
            self.play(
                self._background.take(
                    range(BLOCK * self._blocks, BLOCK * (self._blocks + 1)), mode="wrap"
                )
            )
        heard, self._air = self._air[:BLOCK].clip(-1, 1), self._air[BLOCK:]
        if "microphone" in self.card.status.open:
            self.card.heard(Block(heard * np.float32(not self.muted), played, self.now))
        self._settle()
        for mark in marks:
            self.card.marks[int(mark)]()
        self._catch_up()

    def _catch_up(self):
        """Give the game a tick, and then each piece of news."""
        self._settle()
        while self.status is None:
            self._go.release()
            assert self._idle.acquire(timeout=STUCK), "the game has hung"
            self._settle()
            if self.inbox.queue.empty():
                break

    def _settle(self):
        deadline = time.monotonic() + STUCK
        while working := [
            worker
            for worker in self._workers * 2  # twice, in case one has just given another a job
            if worker.jobs.unfinished_tasks and worker.thread.is_alive()
            if worker.thread.name not in self.busy
        ]:
            assert time.monotonic() < deadline, f"the {working[0].thread.name} has hung"
            with working[0].jobs.all_tasks_done:
                if working[0].jobs.unfinished_tasks:
                    working[0].jobs.all_tasks_done.wait(0.01)
