"""An outbox keeps messages for one page, from any thread, until the page next asks for them."""

import asyncio
import contextlib
from collections import deque

Message = tuple[str, object]  # page/main.js has a handler for each name.


class Outbox:
    def __init__(self) -> None:
        self._news = deque[Message]()
        self._loop, self._arrived = asyncio.get_running_loop(), asyncio.Event()

    def put(self, name: str, value: object = None) -> None:
        self._news.append((name, value))
        with contextlib.suppress(RuntimeError):  # The server may have stopped.
            self._loop.call_soon_threadsafe(self._arrived.set)

    async def take(self, seconds: float) -> list[Message]:
        """Return all waiting messages, first waiting up to `seconds` if there is no news."""
        self._arrived.clear()
        if not self._news:
            time_up = self._loop.call_later(seconds, self._arrived.set)
            await self._arrived.wait()
            time_up.cancel()
        return [self._news.popleft() for _ in range(len(self._news))]
