"""Limits cap how much the server takes on, and a refusal answers a request that it turns down."""

import time
from dataclasses import dataclass

from voiceguess.language.text import Value


@dataclass(frozen=True)
class Limits:
    """Each rate is a pair: how many are allowed a second, and how many in one burst."""

    games: int = 100  # This many at once are enough for three classes.
    microphones: int = 5  # On a slow machine, more at once would make everyone's replies late.
    connections: int = 500  # On Windows the server's loop can watch only 512 sockets at once.
    away_secs: float = 5.0  # A page polls every second. After this long without, its game sleeps.
    sleeping_games: int = 1000  # Each takes about 15 kB.
    sleep_secs: float = 3600.0  # a lunch break
    request_bytes: int = 1_000_000  # This holds four seconds of sound from a usual microphone.
    openings_rate: tuple[int, int] = (20, 200)  # All games share this one.
    profiles_rate: tuple[int, int] = (50, 500)  # So do all requests about players.
    requests_rate: tuple[int, int] = (100, 200)  # Each game has its own. Listening takes 25.
    acts_rate: tuple[int, int] = (40, 100)  # A turn is a reply and three marks.
    sound_secs_rate: tuple[int, int] = (2, 10)


class Refusal(Exception):
    def __init__(self, status: int, key: str, **values: Value) -> None:
        """Take an HTTP status, and the key of a message in each language's lines."""
        super().__init__(key)
        self.status, self.key, self.values = status, key, values


class Allowance:
    def __init__(self, rate: tuple[int, int]) -> None:
        self._per_second, self._burst = rate
        self._left, self._since = float(self._burst), time.monotonic()

    def spend(self, amount: float = 1) -> None:
        before, self._since = self._since, time.monotonic()
        self._left = min(self._left + (self._since - before) * self._per_second, self._burst)
        if amount > self._left:
            raise Refusal(429, "too_fast")
        self._left -= amount
