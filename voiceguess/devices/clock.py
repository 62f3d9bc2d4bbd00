"""The game's clock stands still while the machine sleeps or the game is stopped."""

import threading
import time

_LONGEST_GAP_SECS = 1.0  # The game reads the clock many times a second.


class Clock:
    def __init__(self) -> None:
        self.slept = 0.0  # This is the total of all sleeps, in seconds.
        self._now, self._last = 0.0, (time.monotonic(), time.time())
        self._lock = threading.Lock()

    def now(self) -> float:
        with self._lock:
            before, self._last = self._last, (time.monotonic(), time.time())
            # The monotonic clock counts a sleep only on some platforms.
            steady, wall = (after - earlier for after, earlier in zip(self._last, before))
            self._now += min(steady, _LONGEST_GAP_SECS)
            self.slept += max(steady, wall, _LONGEST_GAP_SECS) - _LONGEST_GAP_SECS
            return self._now
