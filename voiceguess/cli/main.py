"""The entry point: pick the command, and turn every failure into a message and an exit status."""

import errno
import importlib
import logging
import os
import signal
import sys
from collections.abc import Sequence

from voiceguess import __version__
from voiceguess.cli import flags
from voiceguess.devices import terminal
from voiceguess.problems import FileProblem, Problem

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    terminal.prepare()
    # The sums in hearing are small. Spreading them over cores only keeps those cores spinning.
    for name in ("OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        command, options = flags.parse(sys.argv[1:] if arguments is None else list(arguments))
        _start_log(options.log)
        logging.info("voiceguess %s %s, on %s", __version__, command, sys.platform)
        # Only the command that is run is imported, so the typed game loads no audio library.
        module = "listings" if command in flags.LISTINGS else command
        return int(getattr(importlib.import_module(f"voiceguess.cli.{module}"), command)(options))
    except Problem as problem:
        logging.info("ended: %s", problem)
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


def _start_log(file: str | None) -> None:
    """With no file, nothing is logged: the libraries' own warnings are no use to a player."""
    logging.raiseExceptions = False  # a full disk must not fill the screen
    try:
        handler = logging.FileHandler(file, encoding="utf-8") if file else logging.NullHandler()
    except OSError as error:
        raise FileProblem(f"Cannot write {file}: {error.strerror}. Give --log another.") from None
    form = "%(asctime)s %(threadName)s: %(message)s"
    logging.basicConfig(level=logging.INFO, format=form, handlers=[handler], force=True)
    logging.disable(logging.NOTSET if file else logging.CRITICAL)
