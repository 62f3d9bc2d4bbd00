"""Runs the server on a thread of its own, so that Ctrl-C and printing stay with the caller."""

import asyncio
import contextlib
import errno
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from aiohttp import web

from voiceguess.devices import worker
from voiceguess.problems import Problem
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.session import Screen
from voiceguess.web.games import Games
from voiceguess.web.house import House
from voiceguess.web.limits import Limits
from voiceguess.web.routes import Routes


@dataclass(frozen=True)
class Site:
    """A site says where the page is served, and what it takes to be let in."""

    secret: str
    bind: str = "127.0.0.1"
    hosts: tuple[str, ...] = ("127.0.0.1",)  # These go in its address, the likeliest first.
    names: tuple[str, ...] = ("localhost",)  # It answers to these too. A * stands for one label.
    tls: ssl.SSLContext | None = None

    def address(self, host: str, port: int) -> str:
        return f"{'https' if self.tls else 'http'}://{host}:{port}/{self.secret}/"

    def is_our_name(self, name: str) -> bool:
        return name in self.names or f"*.{name.partition('.')[2]}" in self.names


@contextlib.contextmanager
def serving(
    site: Site,
    port: int,
    house: House,
    engines: Engines,
    watcher: Callable[[int], Screen],
    limits: Limits,
) -> Iterator[int]:
    """Serve for the length of a `with` block, and yield the port once it is taking requests."""
    games, stopping = Games(engines, watcher, limits), threading.Event()
    app = Routes(house, games, site.secret, site.is_our_name, limits).app

    async def serve() -> None:
        # An access log would hold the secret.
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2, keepalive_timeout=30)
        await runner.setup()
        await web.SockSite(runner, listener, ssl_context=site.tls).start()
        while not stopping.is_set():
            await asyncio.sleep(0.25)
            games.tidy(time.monotonic())
        await runner.cleanup()

    # Windows' usual loop stops listening for good after one failed accept: CPython issue 93821.
    with (
        _listen(site.bind, port, limits.connections) as listener,
        contextlib.closing(asyncio.SelectorEventLoop()) as loop,
    ):
        port = listener.getsockname()[1]
        thread = worker.start("server", lambda: loop.run_until_complete(serve()))
        try:
            yield port
        finally:
            stopping.set()
            thread.join()
            games.close()


class _Listener(socket.socket):
    """This socket hangs up on a connection that would be one too many."""

    def __init__(self, bound: socket.socket, most: int) -> None:
        super().__init__(fileno=bound.detach())
        self._most, self._accepted = most, list[socket.socket]()

    def accept(self) -> tuple[socket.socket, object]:
        connection, address = super().accept()
        self._accepted = [each for each in self._accepted if each.fileno() != -1]
        if len(self._accepted) >= self._most:
            connection.close()
            raise ConnectionAbortedError
        self._accepted.append(connection)
        return connection, address


def _listen(host: str, port: int, most: int) -> socket.socket:
    try:
        return _Listener(socket.create_server((host, port), backlog=256), most)
    except OSError as error:
        in_use = "another program is using it, perhaps another `voiceguess serve`"
        cause = in_use if error.errno == errno.EADDRINUSE else error.strerror
        fix = "Choose another with --port, or let --port 0 find a free one."
        raise Problem(f"Cannot serve on port {port}: {cause}. {fix}") from None
