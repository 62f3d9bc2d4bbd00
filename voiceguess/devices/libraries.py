"""This module explains a library that will not load: which one it is, why, and what would help."""

import contextlib
import logging
import re
import traceback
from collections.abc import Iterator

from voiceguess.devices.advice import fix
from voiceguess.problems import LibraryProblem, Problem

_REINSTALL = "Reinstall voiceguess, with Python 3.10 to 3.13."
# The first of these that is found in the loader's message gives the fix.
_FIXES = {
    r"(?i)PortAudio library not found": fix("portaudio"),
    r"GLIBC|GLIBCXX|CXXABI|newer than running OS|Symbol not found": (
        "It was built for a newer system than this one. Upgrade the system."
    ),
    r"baseline optimizations": (
        "This processor is too old for that NumPy. Install an older one: `pip install 'numpy<2.3'`."
    ),
    r"wrong ELF class|incompatible architecture|not a valid Win32": (
        "It was built for another processor. Reinstall with a Python made for this one."
    ),
    r"failed to map segment|Permission denied|Access is denied|blocked|not permitted": (
        "This system forbids running it from that folder. Install voiceguess in another."
    ),
    r"No module named|invalid ELF header|file too short|undefined symbol": _REINSTALL,
    r"(?i)sndfile": "Install libsndfile, as with `sudo apt install libsndfile1`.",
    r"DLL load failed|Could not find module": "Install Microsoft's Visual C++ Redistributable.",
    r"cannot open shared object file|Library not loaded": (
        "Install the system package that provides that file."
    ),
}


@contextlib.contextmanager
def loading() -> Iterator[None]:
    """Turn whatever a library raises while it is being imported into a LibraryProblem."""
    try:
        yield
    except Problem:
        raise
    except Exception as error:
        if not (name := _library_behind(error)):
            raise
        logging.info("%s would not load", name, exc_info=True)
        raise LibraryProblem(_explained(name, error)) from None


def _library_behind(error: Exception) -> str | None:
    """Return the name of the innermost package that was being imported."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    imported = [f.f_globals["__name__"] for f in frames if f.f_code.co_name == "<module>"]
    if isinstance(error, ImportError):
        imported.insert(0, error.name or "needed")
    packages = (name.partition(".")[0] for name in reversed(imported))
    return next((name for name in packages if name not in ("voiceguess", "__main__")), None)


def _explained(name: str, error: BaseException) -> str:
    while error.__cause__:  # NumPy wraps the loader's one line in a page of advice.
        error = error.__cause__
    cause = " ".join(str(error).split())[-300:].rstrip(".") or type(error).__name__
    fixes = (fix for pattern, fix in _FIXES.items() if re.search(pattern, str(error)))
    advice = next(fixes, "Run again with --log FILE, which keeps the details for a bug report.")
    return f"The {name} library will not load ({cause}). {advice}"
