"""The entry point: pick the command, and turn every failure into a message and an exit status."""

from __future__ import annotations

import errno
import importlib
import os
import signal
import sys
from collections.abc import Sequence

from voiceguess.cli import flags
from voiceguess.devices import terminal
from voiceguess.problems import Problem

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    terminal.prepare()
    # The sums in hearing are small. Spreading them over cores only keeps those cores spinning.
    for name in ("OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        command, options = flags.parse(sys.argv[1:] if arguments is None else list(arguments))
        # Only the command that is run is imported, so the typed game loads no audio library.
        module, function = flags.COMMANDS[command]
        return int(getattr(importlib.import_module(f"voiceguess.cli.{module}"), function)(options))
    except Problem as problem:
        terminal.warn(f"voiceguess: {problem}")
        return problem.exit_status
    except KeyboardInterrupt:
        terminal.warn("")
        return _INTERRUPTED
    except terminal.ScreenLost as lost:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
        if lost.errno in (errno.EPIPE, errno.EINVAL):  # the reader has left; EINVAL on Windows
            return 0
        terminal.warn(f"voiceguess: Cannot write the output: {lost.strerror}. Send it elsewhere.")
        return 1
