"""Reads settings.toml as people save it, and changes it without disturbing their comments."""

import codecs
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voiceguess.dialog.modes import MODES
from voiceguess.problems import UsageProblem
from voiceguess.settings import (
    SETTINGS,
    VOICE_FILE,
    Between,
    OneOf,
    Settings,
    Toggle,
    nearest,
    quoted,
)
from voiceguess.storage import files, own_phrases

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

FORMAT = 1
_LARGEST = 100_000  # characters
_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}

IN_FILE = {key: setting for key, setting in SETTINGS.items() if setting.in_file}
_TABLES = {"phrases": own_phrases.phrases, "pronunciations": own_phrases.pronunciations}

_EXAMPLES = """
# Your usual range.
# min = 1
# max = 100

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


def load(language: str | None = None) -> dict[str, Any]:
    """Return the settings that the file gives. Its phrases are in this language or its own."""
    content = files.read(path())
    if content is None:
        return {}
    values = _parse(_decode(content)[0]).unwrap()
    try:
        version = values.pop("format", FORMAT)
        version = FORMAT if version == str(FORMAT) else version
        if type(version) is not int or version < 1:
            raise UsageProblem(f"format must be {FORMAT}.")
        if version > FORMAT:
            raise UsageProblem("it is for a newer voiceguess. Upgrade to use it.")
        if (text := Toggle().parse(values.pop("text", False))) is None:
            raise UsageProblem("text must be true or false.")
        tables = {key: values.pop(key) for key in _TABLES if key in values}
        settings = {key: _checked(key, value) for key, value in values.items()}
        if VOICE_FILE.search(voice := settings.get("voice", "")):
            # The game may be started in any folder, so a relative path begins at this file's.
            settings["voice"] = str(path().parent / os.path.expanduser(voice.strip()))
        locale = Settings(language=language or settings.get("language", Settings.language)).locale
        settings |= {key: _TABLES[key](locale, table) for key, table in tables.items()}
        return settings | ({"input": "keyboard", "output": "text"} if text else {})
    except UsageProblem as problem:
        raise UsageProblem(f"In {path()}: {problem}") from None


def _checked(key: str, value: object) -> Any:
    if key in IN_FILE:
        return IN_FILE[key].checked(value)
    flags = {"--json", "--log", *(each.flag for each in SETTINGS.values())}
    flags |= {mode.flag for mode in MODES.values()}
    if (flag := f"--{key.replace('_', '-')}") in flags and key.replace("-", "_") not in IN_FILE:
        raise UsageProblem(f"{key} is chosen for each run. Remove that line, and use {flag}.")
    keys = [*IN_FILE, "text", *_TABLES, "format"]
    hint = nearest(key, keys) or f"There are: {', '.join(keys)}."
    raise UsageProblem(f"there is no setting {quoted(key)}. {hint}")


def create() -> None:
    """Write the commented file, unless there is one."""
    with files.changing(path()):
        if files.read(path()) is None:
            files.write(path(), template().encode())


def remember(key: str, value: object) -> None:
    """Change one setting, and keep the file's comments, encoding and line endings."""
    with files.changing(path()):
        text, mark, encoding = _decode(files.read(path()) or template().encode())
        document = _parse(text)
        document.setdefault("format", FORMAT)
        document[key] = value
        changed = document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")
        files.write(path(), mark + changed.encode(encoding, "surrogateescape"))


def template() -> str:
    lines = ["# Settings for voiceguess. Flags override them.", f"format = {FORMAT}"]
    for key, setting in IN_FILE.items():
        if setting.default is not None:
            has_limits = isinstance(setting.takes, Between | OneOf)
            lines += ["", f"# {setting.about}" + f" Takes {setting.takes.expected}." * has_limits]
            lines.append(f"{key} = {json.dumps(setting.default)}")
    return "\n".join(lines) + "\n" + _EXAMPLES


def _parse(text: str) -> "TOMLDocument":
    import tomlkit  # It is slow to import, and most runs have no file.

    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Text from a web page has these.
    if len(text) > _LARGEST:
        raise UsageProblem(f"{path()} is far too long for a settings file. Move it away.")
    try:
        return tomlkit.parse(text)
    except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as error:
        raise UsageProblem(
            f"{path()} is not valid TOML: {str(error)[:200]}. Each line should look like "
            'speed = 1.2, terse = true or input = "voice", with plain straight quotes.'
        ) from None


def _decode(content: bytes) -> tuple[str, bytes, str]:
    """Return the text, and the mark and the encoding that turn it back into the same bytes.

    Notepad writes UTF-8 with or without a mark, UTF-16, or the Windows code page. Any code page
    is read as the western one, which may garble a comment here but never in the file.
    """
    if encoding := _MARKS.get(content[:2]):
        return content[2:].decode(encoding, "replace"), content[:2], encoding
    mark = codecs.BOM_UTF8 * content.startswith(codecs.BOM_UTF8)
    try:
        return content[len(mark) :].decode(), mark, "utf-8"
    except UnicodeDecodeError:
        return content[len(mark) :].decode("cp1252", "surrogateescape"), mark, "cp1252"
