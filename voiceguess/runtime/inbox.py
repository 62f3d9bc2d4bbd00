"""The one queue that every thread reports to, and the clock that the game goes by."""

import logging
import threading
from dataclasses import dataclass
from queue import Empty, Queue

from voiceguess.devices.clock import clock
from voiceguess.problems import Problem
from voiceguess.turns.signals import Signal, Tick

TICK_SECS = 0.05  # short, since on Windows Ctrl-C cannot break into a wait


@dataclass(frozen=True)
class Notice:
    """Something about the machine, not the game."""

    text: str
    spoken: str = ""  # if it is spoken, the question is asked again after it
    meanwhile: str = ""  # how a game can go on
    about: str = ""  # "speech", "listening" or "devices", if it is any of them


@dataclass(frozen=True)
class KeyboardClosed:
    pass


@dataclass(frozen=True)
class Woke:
    """The machine has slept, and its sound is back."""


News = Signal | Notice | KeyboardClosed | Woke


class Inbox:
    """While it is open, a thread that dies ends the wait with a Problem."""

    def __init__(self) -> None:
        # Not SimpleQueue, whose get() on Python 3.10 can wait for ever once its time is up.
        self.queue: Queue[News | Problem] = Queue()
        self.put = self.queue.put
        self._usual_hook, threading.excepthook = threading.excepthook, self._thread_died

    def now(self) -> float:
        return clock.now()

    def get(self, seconds: float = TICK_SECS) -> News:
        try:
            news = self.queue.get(timeout=seconds)
        except Empty:
            return Tick()
        if isinstance(news, Problem):
            raise news
        return news

    def close(self) -> None:
        threading.excepthook = self._usual_hook

    def _thread_died(self, death: threading.ExceptHookArgs) -> None:
        name = death.thread.name if death.thread else "other"
        logging.info("the %s thread died", name, exc_info=death.exc_value)
        advice = "Start again; with --log FILE the details are kept for a bug report."
        self.put(Problem(f"The {name} thread failed with {death.exc_value!r}. {advice}"))
