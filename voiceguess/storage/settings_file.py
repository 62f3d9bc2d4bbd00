"""settings.toml: read as people save it, and changed without disturbing their comments."""

from __future__ import annotations

import codecs
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voiceguess.problems import UsageProblem
from voiceguess.storage import files
from voiceguess.storage.settings import SIMPLE, checked, expected

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

FORMAT = 1
_LARGEST = 100_000  # characters

_TABLES = """
# Your own phrases, beside the usual ones.
[phrases]
# higher = ["warmer"]
# lower = ["colder"]

# The sound of a word that the dictionary lacks, in the phones of the CMU dictionary.
[pronunciations]
# zorp = "Z AO R P"
"""


def path() -> Path:
    return files.settings_folder() / "settings.toml"


def load() -> dict[str, Any]:
    """The settings that the file gives."""
    content = files.read(path())
    if content is None:
        return {}
    values = _parse(content).unwrap()
    try:
        version = values.pop("format", FORMAT)
        if type(version) is not int or version < 1:
            raise UsageProblem(f"format must be {FORMAT}, without quotes.")
        if version > FORMAT:
            raise UsageProblem("it is for a newer voiceguess. Upgrade to use it.")
        return {key: checked(key, value) for key, value in values.items()}
    except UsageProblem as problem:
        raise UsageProblem(f"In {path()}: {problem}") from None


def create() -> None:
    """Write the commented file, unless there is one."""
    with files.changing(path()):
        if files.read(path()) is None:
            files.write(path(), template())


def remember(key: str, value: float | bool) -> None:
    with files.changing(path()):
        content = files.read(path()) or template().encode()
        document = _parse(content)
        document.setdefault("format", FORMAT)
        document[key] = value
        text = document.as_string()
        files.write(path(), text.replace("\n", "\r\n") if b"\r" in content else text)


def template() -> str:
    lines = ["# Settings for voiceguess. Flags override them.", f"format = {FORMAT}"]
    for key, setting in SIMPLE.items():
        values = f" Takes {expected(key)}." if setting.metadata["allowed"] else ""
        lines += ["", f"# {setting.metadata['about']}{values}"]
        lines.append(f"{key} = {json.dumps(setting.default)}")
    return "\n".join(lines) + "\n" + _TABLES


def _parse(content: bytes) -> TOMLDocument:
    import tomlkit  # slow to import, and most runs have no file

    text = _decode(content).replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page
    if len(text) > _LARGEST:
        raise UsageProblem(f"{path()} is far too long for a settings file. Move it away.")
    try:
        return tomlkit.parse(text)
    except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as error:
        raise UsageProblem(
            f"{path()} is not valid TOML: {str(error)[:200]}. Each line should look like "
            'speed = 1.2, terse = true or input = "voice", with plain straight quotes.'
        ) from None


def _decode(content: bytes) -> str:
    """Notepad writes UTF-8 with or without a mark, UTF-16, or the Windows code page."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
