"""The one queue that every thread reports to, and the clock that the game goes by."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from queue import Empty, Queue

from voiceguess.devices import worker
from voiceguess.devices.clock import Clock
from voiceguess.devices.worker import Job, Worker
from voiceguess.language.record import Language
from voiceguess.language.text import line
from voiceguess.problems import Problem
from voiceguess.turns.signals import Line, Picked, Signal, Tick

TICK_SECS = 0.05  # short, since on Windows Ctrl-C cannot break into a wait


@dataclass(frozen=True)
class Notice:
    """Something about the machine, not the game."""

    text: str
    spoken: str = ""  # if it is spoken, the question is asked again after it
    meanwhile: str = ""  # how a game can go on
    about: str = ""  # "speech", "listening" or "devices", if it is any of them
    fault: str = ""  # if the text is for whoever runs the machine, the line of [fault] for a guest


@dataclass(frozen=True)
class Aimed:
    """An answer from a screen that may lag. It counts only at the question that was on show."""

    topic: Hashable  # None if that question is known to have gone
    answer: Line | Picked | None  # None if its button has gone too


@dataclass(frozen=True)
class KeyboardClosed:
    pass


@dataclass(frozen=True)
class Woke:
    """The machine has slept, and its sound is back."""


@dataclass(frozen=True)
class Halt:
    """Stop where the game stands, with no goodbye."""


News = Signal | Aimed | Notice | KeyboardClosed | Woke | Halt


class Inbox:
    """Each game has its own. If a thread that it started dies, the wait ends with a Problem."""

    def __init__(self, tick_secs: float = TICK_SECS) -> None:
        self._tick_secs = tick_secs
        # Not SimpleQueue, whose get() on Python 3.10 can wait for ever once its time is up.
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
