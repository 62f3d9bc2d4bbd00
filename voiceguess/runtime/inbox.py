"""An inbox holds the one queue that every thread reports to, and the game's clock."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from queue import Empty, Queue
from typing import NamedTuple

from voiceguess.devices import worker
from voiceguess.devices.clock import Clock
from voiceguess.devices.worker import Job, Worker
from voiceguess.language.record import Language
from voiceguess.language.text import line
from voiceguess.problems import Problem
from voiceguess.turns.signals import Line, Picked, Signal, Tick

TICK_SECS = 0.05  # It is short, since on Windows Ctrl-C cannot break into a wait.


class Notice(NamedTuple):
    """A notice tells the player something about the machine, rather than the game."""

    text: str
    spoken: str = ""  # If this is given, it is said aloud and the question is asked again.
    meanwhile: str = ""  # This tells the player how the game can go on.
    about: str = ""  # "speech", "listening", "devices" or ""
    fault: str = ""  # If the text is only for the host, a guest sees this line of [fault].


class Aimed(NamedTuple):
    """An answer from a screen may lag, so it counts only at the question that was on show."""

    topic: Hashable  # It is None if that question is known to have gone.
    answer: Line | Picked | None  # It is None if the button has gone too.


@dataclass(frozen=True)
class KeyboardClosed:
    pass


@dataclass(frozen=True)
class Woke:
    """The machine has slept, and its sound is back."""


@dataclass(frozen=True)
class Halt:
    """The game is to stop where it stands, with no goodbye."""


News = Signal | Aimed | Notice | KeyboardClosed | Woke | Halt


class Inbox:
    """Each game has an inbox. If a thread that it started dies, `get` raises a Problem."""

    def __init__(self, tick_secs: float = TICK_SECS) -> None:
        self._tick_secs = tick_secs
        # SimpleQueue will not do: on Python 3.10 its get() can wait for ever once its time is up.
        self.queue: Queue[News | Problem] = Queue()
        self.clock = Clock()

    def put(self, news: News | Problem) -> None:
        self.queue.put(news)

    def now(self) -> float:
        return self.clock.now()

    def get(self) -> News:
        try:
            news = self.queue.get(timeout=self._tick_secs)
        except Empty:
            return Tick()
        if isinstance(news, Problem):
            raise news
        return news

    def start(self, name: str, work: Callable[[], None]) -> threading.Thread:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self.put(crashed(f"{name} thread", error))

        return worker.start(name, guarded)

    def hire(self, name: str, work: Callable[[Iterator[Job]], None]) -> Worker[Job]:
        return Worker(name, work, self.start)


def cannot_listen(language: Language, problem: Problem) -> Notice:
    then = line(language, "notice.type_instead").shown
    return Notice(
        f"I cannot listen. {problem}", meanwhile=then, about="listening", fault="listening"
    )


def crashed(what: str, error: Exception) -> Problem:
    logging.info("the %s died", what, exc_info=error)
    advice = "Start again; with --log FILE the details are kept for a bug report."
    return Problem(f"The {what} failed with {error!r}. {advice}")
