"""The scripts of bench/ and training/ all read their flags, and report a fault, in this way."""

import argparse
import sys
from collections.abc import Callable

from voiceguess.problems import Problem


def parser(description: str | None) -> argparse.ArgumentParser:
    """Return a parser whose help shows a script's docstring as it is laid out."""
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )


def run(main: Callable[[], None]) -> None:
    """Run a script, and end it with a message in place of a traceback if a file is at fault."""
    try:
        main()
    except (Problem, OSError) as problem:
        sys.exit(str(problem))
