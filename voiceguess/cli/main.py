"""The program starts here. It imports next to nothing, so as to be ready for Ctrl-C at once."""

import os
import signal
import sys
from types import FrameType

_INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status. Given None, use sys.argv and handle signals too."""
    is_program = arguments is None
    takes_ctrl_c = is_program and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        if takes_ctrl_c:
            signal.signal(signal.SIGINT, _interrupt)
        if is_program:
            signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        from voiceguess.cli.running import run

        return run(sys.argv[1:] if arguments is None else list(arguments))
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    finally:
        if takes_ctrl_c:
            signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))


def _interrupt(_: int, frame: FrameType | None) -> None:
    """Raise KeyboardInterrupt, or just exit during an import, which might swallow or change it."""
    while frame:
        if frame.f_code.co_name == "_find_and_load":
            os._exit(_INTERRUPTED)
        frame = frame.f_back
    raise KeyboardInterrupt
