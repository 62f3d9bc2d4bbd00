"""A helper process, and the messages to and from it.

Audio libraries hang, crash, and write to the terminal. In a child they can do all three, and the
game only has to start another. A child ends when its input does, so none outlives the game.
"""

from __future__ import annotations

import contextlib
import json
import os
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import IO

Message = tuple[bytes, bytes]  # a one-letter tag, and its payload
ENDED = b"!"

_HEADER = struct.Struct("<cI")
# Unlike `python -m`, this keeps the player's current folder off the child's import path.
_BOOT = (
    "import sys; sys.path[:] = {path}; import runpy; runpy.run_module({module}, None, '__main__')"
)


class Child:
    def __init__(self, module: str, receive: Callable[[Message], None]) -> None:
        """`receive` is called on a thread of its own for each message, and last with ENDED."""
        command = [sys.executable, "-c", _BOOT.format(path=ascii(sys.path), module=ascii(module))]
        # In a group of its own, Ctrl-C reaches only the game, which then ends the child.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=sys.platform != "win32",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._outbox: SimpleQueue[Message | None] = SimpleQueue()
        threading.Thread(target=self._read, args=(receive,), daemon=True).start()
        threading.Thread(target=self._write, daemon=True).start()

    def send(self, tag: bytes, payload: bytes = b"") -> None:
        """Never blocks, even if the child has stopped reading."""
        self._outbox.put((tag, payload))

    def kill(self) -> None:
        self._outbox.put(None)
        self._process.kill()
        self._process.wait()

    def _read(self, receive: Callable[[Message], None]) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            for message in _messages(stream):
                receive(message)
        receive((ENDED, b""))

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as stream:
            while message := self._outbox.get():
                _put(stream, *message)


class Parent:
    """The same link, seen from the child."""

    def __init__(self) -> None:
        self._stream = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # whatever a library prints goes nowhere
        self._lock = threading.Lock()

    def send(self, tag: bytes, payload: bytes = b"") -> None:
        with self._lock:
            _put(self._stream, tag, payload)

    def send_json(self, tag: bytes, value: object) -> None:
        self.send(tag, json.dumps(value).encode())

    def messages(self) -> Iterator[Message]:
        """Read on a thread, so that the child ends with the game even while it is stuck."""
        inbox: SimpleQueue[Message] = SimpleQueue()

        def read() -> None:
            for message in _messages(sys.stdin.buffer):
                inbox.put(message)
            os._exit(0)

        threading.Thread(target=read, daemon=True).start()
        while True:
            yield inbox.get()


def _put(stream: IO[bytes], tag: bytes, payload: bytes) -> None:
    stream.write(_HEADER.pack(tag, len(payload)) + payload)
    stream.flush()


def _messages(stream: IO[bytes]) -> Iterator[Message]:
    while len(header := stream.read(_HEADER.size)) == _HEADER.size:
        tag, size = _HEADER.unpack(header)
        if len(payload := stream.read(size)) == size:
            yield tag, payload
