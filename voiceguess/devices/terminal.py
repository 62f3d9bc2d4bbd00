"""This module reads the keyboard and writes to the screen."""

import codecs
import contextlib
import io
import itertools
import os
import re
import signal
import sys
from collections.abc import Iterator
from typing import TextIO

_CHUNK = 4096
_LONGEST_LINE = 50_000  # Only this many characters are kept, which is more than any reply needs.
_LINE_END = re.compile(r"\r\n|\r|\n")
_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m{}\x1b[0m"  # A theme changes only the first 16 colours.


class ScreenLost(OSError):
    """Nothing more can be shown, because a pipe has closed or a disk is full."""


def prepare() -> None:
    """Make sure that printing never fails on a character, whatever the console's encoding."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def printable(text: str) -> str:
    """Return text from outside with nothing left in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c in "\n\N{NO-BREAK SPACE}" else "?" for c in text)


def show(text: str, end: str = "\n") -> None:
    try:
        print(printable(text), end=end, flush=True)
    except OSError as error:
        raise ScreenLost(error.errno, error.strerror) from None


def warn(text: str) -> None:
    with contextlib.suppress(OSError):
        print(printable(text), file=sys.stderr, flush=True)


def draw(picture: str, stream: TextIO) -> None:
    """Print the program's own block characters in white on black, whatever the theme."""
    if sys.platform == "win32":
        os.system("")  # Once the shell has run, an older console obeys colours.
    form = "{}" if os.environ.get("NO_COLOR") else _WHITE_ON_BLACK
    with contextlib.suppress(OSError):
        print(*map(form.format, picture.splitlines()), sep="\n", file=stream, flush=True)


def lines() -> Iterator[str]:
    """Yield typed or piped lines, in bounded memory, whatever their encoding or ending."""
    line, after_return = "", False
    for text in _decoded(_chunks()):
        *ends, rest = _LINE_END.split(text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")
        for end in ends:
            yield line + end
            line = ""
        line = (line + rest)[:_LONGEST_LINE]
    if line:
        yield line


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    """Decode UTF-8, or the UTF-16 that Windows PowerShell writes, with its mark or without."""
    first = next(chunks, b"")
    if len(first) == 1 and first not in b"\r\n":
        first += next(chunks, b"")
    encoding = "utf-8-sig"
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif first[1:2] == b"\0":
        encoding = "utf-16-le"
    return codecs.iterdecode(itertools.chain([first], chunks), encoding, "replace")


def presses() -> Iterator[None]:
    """Yield once for each press of any key. Use it inside `single_keys`."""
    if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
        import msvcrt
        import time

        while True:
            # A blocking read would take Ctrl-C for a key.
            if msvcrt.kbhit():
                msvcrt.getwch()
                yield None
            time.sleep(0.01)
    for _ in _chunks():
        yield None


@contextlib.contextmanager
def single_keys() -> Iterator[None]:
    """Have keys arrive without Enter, and without being echoed."""
    if sys.platform == "win32" or not sys.stdin or not sys.stdin.isatty():
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)

    def resumed(*_: object) -> None:
        """Leave line mode again, to which the shell returns the terminal after Ctrl-Z and `fg`."""
        with contextlib.suppress(termios.error):
            tty.setcbreak(sys.stdin)

    usual = signal.signal(signal.SIGCONT, resumed)
    try:
        yield
    finally:
        signal.signal(signal.SIGCONT, usual)
        with contextlib.suppress(termios.error):
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def _chunks() -> Iterator[bytes]:
    if not sys.stdin:
        return
    # The raw stream has no lock, so a thread left waiting in it cannot upset the program's exit.
    # On a Windows console it also gives UTF-8, whatever the code page.
    raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    with contextlib.suppress(OSError):
        while chunk := raw.read(_CHUNK):
            yield chunk
