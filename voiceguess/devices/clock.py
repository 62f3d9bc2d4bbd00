"""The game's clock, which stands still while the machine sleeps or the game is stopped."""

import threading
import time

_LONGEST_GAP_SECS = 1.0  # the game reads the clock many times a second


class Clock:
    def __init__(self) -> None:
        self.slept = 0.0  # seconds, in all
        self._now, self._last = 0.0, (time.monotonic(), time.time())
        self._lock = threading.Lock()

    def now(self) -> float:
        with self._lock:
            before, self._last = self._last, (time.monotonic(), time.time())
            # Whether the first of these counts a sleep depends on the platform.
            steady, wall = (after - earlier for after, earlier in zip(self._last, before))
            self._now += min(steady, _LONGEST_GAP_SECS)
            self.slept += max(steady, wall, _LONGEST_GAP_SECS) - _LONGEST_GAP_SECS
            return self._now
