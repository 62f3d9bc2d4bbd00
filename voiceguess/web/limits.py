"""How much the server takes on, and how it says no."""

import time
from dataclasses import dataclass

from voiceguess.language.text import Value


@dataclass(frozen=True)
class Limits:
    """A rate is so many a second, and so many more in a burst."""

    games: int = 100  # at once: three classes
    microphones: int = 5  # at once; on a slow machine, more would make everyone's replies late
    connections: int = 500  # at once; on Windows the server's loop can watch only 512 sockets
    away_secs: float = 5.0  # a page asks every second, so this one has gone, and its game sleeps
    sleeping_games: int = 1000  # each is about 15 kB
    sleep_secs: float = 3600.0  # a lunch break
    request_bytes: int = 1_000_000  # four seconds of sound from a usual microphone
    openings_rate: tuple[int, int] = (20, 200)  # of all games together
    requests_rate: tuple[int, int] = (100, 200)  # of one game; one that is listening makes 25
    acts_rate: tuple[int, int] = (40, 100)  # a turn is a reply and three marks
    sound_secs_rate: tuple[int, int] = (2, 10)


class Refusal(Exception):
    def __init__(self, status: int, key: str, **values: Value) -> None:
        """`status` is HTTP's, and `key` names a message in each language's lines."""
        super().__init__(key)
        self.status, self.key, self.values = status, key, values


class Allowance:
    def __init__(self, rate: tuple[int, int]) -> None:
        self._a_second, self._most = rate
        self._left, self._since = float(self._most), time.monotonic()

    def spend(self, amount: float = 1) -> None:
        before, self._since = self._since, time.monotonic()
        self._left = min(self._left + (self._since - before) * self._a_second, self._most)
        if amount > self._left:
            raise Refusal(429, "too_fast")
        self._left -= amount
