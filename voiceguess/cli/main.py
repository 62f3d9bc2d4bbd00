"""The entry point. It imports next to nothing, so as to be ready for Ctrl-C at once."""

import os
import signal
import sys
from types import FrameType

_INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    """With no arguments this is the program, and takes charge of the signals."""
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
    """During an import it just exits, since there an exception may be swallowed or changed."""
    while frame:
        if frame.f_code.co_name == "_find_and_load":
            os._exit(_INTERRUPTED)
        frame = frame.f_back
    raise KeyboardInterrupt
