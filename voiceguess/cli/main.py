"""The entry point. It imports next to nothing, so as to be ready for Ctrl-C at once."""

import os
import signal
import sys

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    """With no arguments this is the program, and takes charge of the signals."""
    is_program = arguments is None
    takes_ctrl_c = is_program and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if takes_ctrl_c:
        signal.signal(signal.SIGINT, _leave_at_once)
    from voiceguess.cli.running import run

    def begin() -> None:
        """From here on there are children to end and a terminal to put back."""
        if takes_ctrl_c:
            signal.signal(signal.SIGINT, _unwind)
        if is_program:
            signal.signal(signal.SIGTERM, _unwind)

    try:
        return run(sys.argv[1:] if arguments is None else list(arguments), begin)
    finally:
        if takes_ctrl_c:
            signal.signal(signal.SIGINT, _leave_at_once)


def _leave_at_once(*_: object) -> None:
    os._exit(INTERRUPTED)


def _unwind(number: int, _: object) -> None:
    sys.exit(128 + number)
