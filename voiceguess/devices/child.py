"""This module starts a helper process, and passes messages to and from it.

Audio libraries hang, crash, and write to the terminal. In a child they can do all three, and the
game only has to start another. A child ends when its input does, so none outlives the game.
"""

import contextlib
import json
import logging
import os
import struct
import subprocess
import sys
import threading
from collections.abc import Iterator
from queue import Queue
from typing import IO

from voiceguess.devices import worker
from voiceguess.problems import AudioProblem

Message = tuple[bytes, bytes]  # A message is a one-letter tag and its payload.
ENDED = b"!"

_HEADER = struct.Struct("<cI")
# Unlike `python -m`, this keeps the player's current folder off the child's import path.
_BOOT = (
    "import sys; sys.path[:] = {path}; import runpy; runpy.run_module({module}, None, '__main__')"
)


class Child:
    def __init__(self, module: str) -> None:
        """Start the module as a child process. Raise AudioProblem if it cannot be started."""
        command = [sys.executable, "-c", _BOOT.format(path=ascii(sys.path), module=ascii(module))]
        try:
            # In a group of its own, Ctrl-C reaches only the game, which then ends the child.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=sys.platform != "win32",
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise AudioProblem(
                f"Sound needs a helper process, and {sys.executable} cannot be started: "
                f"{error.strerror}. Close other programs, or check that it may be run."
            ) from None
        self.inbox: Queue[Message] = Queue()  # The last message is ENDED, with the last error.
        self._outbox: Queue[Message | None] = Queue()
        self._name, self._last_error = module.rpartition(".")[2], "it gave no reason"
        self._error_reader = worker.start(self._name, self._note_errors)
        worker.start(self._name, self._read)
        worker.start(self._name, self._write)

    def send(self, tag: bytes, payload: bytes = b"") -> None:
        """Send a message. This never blocks, even if the child has stopped reading."""
        self._outbox.put((tag, payload))

    def kill(self) -> None:
        self._outbox.put(None)
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            for message in _messages(stream):
                self.inbox.put(message)
        self._error_reader.join(1)
        self.inbox.put((ENDED, self._last_error.encode()))

    def _note_errors(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stream:
            for line in stream:
                self._last_error = line.decode(errors="replace").strip()[:300]
                logging.info("stderr: %s", self._last_error)

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as stream:
            while message := self._outbox.get():
                _put(stream, *message)


class Parent:
    """This is the same link as `Child`, seen from inside the child."""

    def __init__(self) -> None:
        self._stream = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # Whatever a library prints now goes to the log.
        self._lock = threading.Lock()

    def send(self, tag: bytes, payload: bytes = b"") -> None:
        with self._lock:
            _put(self._stream, tag, payload)

    def send_json(self, tag: bytes, value: object) -> None:
        self.send(tag, json.dumps(value).encode())

    def messages(self) -> Iterator[Message]:
        """Yield each message. A thread reads them, so even a stuck child ends with the game."""
        inbox: Queue[Message] = Queue()

        def read() -> None:
            # This avoids sys.stdin, whose lock would turn any crash into a fatal error at exit.
            for message in _messages(os.fdopen(os.dup(0), "rb")):
                inbox.put(message)
            os._exit(0)

        worker.start("parent", read)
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
