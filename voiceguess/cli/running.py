"""This module runs the chosen command, and turns each failure into a message and an exit status."""

import errno
import importlib
import logging
import os
import sys

from voiceguess import __version__
from voiceguess.cli import flags
from voiceguess.devices import libraries, terminal
from voiceguess.problems import FileProblem, Problem


def run(arguments: list[str]) -> int:
    terminal.prepare()
    # The sums in hearing are small. Spreading them over cores only keeps those cores spinning.
    for name in ("OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    try:
        command, options = flags.parse(arguments)
        _start_log(options.log)
        logging.info("voiceguess %s %s, on %s", __version__, command, sys.platform)
        # Only the command that is run is imported, so the typed game loads no audio library.
        name = "listings" if command in flags.LISTINGS else command
        with libraries.loading():
            module = importlib.import_module(f"voiceguess.cli.{name}")
            return int(getattr(module, command)(options))
    except Problem as problem:
        logging.info("ended: %s", problem)
        terminal.warn(f"voiceguess: {problem}")
        return problem.exit_status
    except terminal.ScreenLost as lost:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python would try again as it exits.
        if lost.errno in (errno.EPIPE, errno.EINVAL):  # The reader has left. Windows says EINVAL.
            return 0
        terminal.warn(f"voiceguess: Cannot write the output: {lost.strerror}. Send it elsewhere.")
        return 1


def _start_log(file: str | None) -> None:
    """Log to the file, or else log nothing: the libraries' own warnings are no use to a player."""
    logging.raiseExceptions = False  # A full disk must not fill the screen.
    try:
        handler = logging.FileHandler(file, encoding="utf-8") if file else logging.NullHandler()
    except OSError as error:
        raise FileProblem(f"Cannot write {file}: {error.strerror}. Give --log another.") from None
    form = "%(asctime)s %(threadName)s: %(message)s"
    logging.basicConfig(level=logging.INFO, format=form, handlers=[handler], force=True)
    logging.disable(logging.NOTSET if file else logging.CRITICAL)
