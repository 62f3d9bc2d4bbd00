"""These functions find the game's folders, and change a file without ever losing it."""

import contextlib
import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from voiceguess.problems import FileProblem

_LARGEST_FILE = 16_000_000  # bytes
_LOCK_SECONDS = 5


class Damaged(FileProblem):
    """The file could be read, but its content is not valid."""

    fault = "damaged"


def settings_folder() -> Path:
    return _folder("user_config_path")


def data_folder() -> Path:
    return _folder("user_data_path")


def cache_folder() -> Path:
    return _folder("user_cache_path")


def _folder(kind: str) -> Path:
    if home := os.environ.get("VOICEGUESS_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs

    return Path(getattr(platformdirs, kind)("voiceguess", appauthor=False))


def read(path: Path) -> bytes | None:
    """Return the file's content, or None if there is no such file."""
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise FileProblem(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    if len(content) > _LARGEST_FILE:
        raise Damaged(f"{path} is far too large to be one of ours.")
    return content


def read_json(path: Path, version: int) -> dict[str, Any] | None:
    content = read(path)
    if content is None:
        return None
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise Damaged(f"{path} is damaged.") from None
    found = document.get("format") if isinstance(document, dict) else None
    if type(found) is not int or found < 1:
        raise Damaged(f"{path} is damaged.")
    if found > version:
        raise FileProblem(f"{path} was written by a newer voiceguess. Upgrade to use it.")
    return dict(document)


@contextlib.contextmanager
def changing(path: Path) -> Iterator[None]:
    """Lock out other running games while the file is read, changed and written."""
    from filelock import FileLock, Timeout

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / ".lock", timeout=_LOCK_SECONDS):
            yield
    except Timeout:
        raise FileProblem(
            f"Cannot save {path}: another voiceguess holds it. Close that one."
        ) from None
    except OSError as error:
        raise FileProblem(
            f"Cannot save {path}: {error.strerror}. "
            "Set VOICEGUESS_HOME to a folder that you can write to and that has room."
        ) from None


def write(path: Path, content: bytes) -> None:
    """Replace the file in one step, so a crash leaves the old or the new. Use inside `changing`."""
    path = path.resolve()  # Write through a symbolic link, so that it stays a link.
    for left_by_a_kill in path.parent.glob(".draft-????????"):
        left_by_a_kill.unlink(missing_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # There may be no old file, or no modes on this disk.
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Copy a damaged file to a name of its own, before it is replaced. Use inside `changing`."""
    names = (path.with_name(f"{path.name}.damaged-{count}") for count in itertools.count(1))
    return Path(shutil.copy(path, next(name for name in names if not name.exists())))


def entries(stored: object) -> Iterable[tuple[str, Any]]:
    """Return what a stored table holds, or nothing if the value is no table."""
    return stored.items() if isinstance(stored, dict) else ()


def items(stored: object) -> list[Any]:
    """Return what a stored list holds, or nothing if the value is no list."""
    return stored if isinstance(stored, list) else []
