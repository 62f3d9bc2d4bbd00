"""A worker is a thread that works through a queue of jobs."""

import threading
from collections.abc import Callable, Iterator
from queue import Queue
from typing import Generic, TypeVar

Job = TypeVar("Job")
Start = Callable[[str, Callable[[], None]], threading.Thread]


def start(name: str, work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name=name, daemon=True)
    thread.start()
    return thread


class Worker(Generic[Job]):
    def __init__(
        self, name: str, work: Callable[[Iterator[Job]], None], start: Start = start
    ) -> None:
        """`work` is given the jobs as they come, until the worker is closed."""
        self.jobs: Queue[Job | None] = Queue()
        self._closed = False
        self.thread = start(name, lambda: work(self._each()))

    def close(self) -> None:
        """Stop and wait a moment, since a thread still in a C++ library can crash the exit."""
        self._closed = True
        self.jobs.put(None)
        self.thread.join(1)

    def _each(self) -> Iterator[Job]:
        while (job := self.jobs.get()) is not None and not self._closed:
            yield job
            self.jobs.task_done()
