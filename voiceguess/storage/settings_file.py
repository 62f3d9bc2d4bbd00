"""settings.toml: read as people save it, and changed without disturbing their comments."""

import codecs
import json
import re
from pathlib import Path
from typing import Any

from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.settings import SIMPLE, Settings, checked, expected, unquoted
from voiceguess.storage import files

FORMAT = 1
_LARGEST = 100_000  # characters
_SPACE = "[ \t\N{NO-BREAK SPACE}]*"
_LINE_START = rf"(?<![^\r\n]){_SPACE}"
_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}

_TABLES = """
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
    """The settings that the file gives. Its phrases are read in its own language, or in this."""
    content = files.read(path())
    if content is None:
        return {}
    values = _parse(_decode(content)[0])
    try:
        version = values.pop("format", FORMAT)
        version = FORMAT if version == str(FORMAT) else version
        if type(version) is not int or version < 1:
            raise UsageProblem(f"format must be {FORMAT}.")
        if version > FORMAT:
            raise UsageProblem("it is for a newer voiceguess. Upgrade to use it.")
        text = values.pop("text", False)
        if not isinstance(text := unquoted(text) if isinstance(text, str) else text, bool):
            raise UsageProblem("text must be true or false.")
        own = str(checked("language", values.get("language", Settings.language)))
        locale = Settings(language=language or own).locale
        settings = {key: checked(key, value, locale) for key, value in values.items()}
        return settings | ({"input": "keyboard", "output": "text"} if text else {})
    except UsageProblem as problem:
        raise UsageProblem(f"In {path()}: {problem}") from None


def create() -> None:
    """Write the commented file, unless there is one."""
    with files.changing(path()):
        if files.read(path()) is None:
            files.write(path(), template().encode())


def remember(key: str, value: float | bool) -> None:
    """Every byte but those of the value stays as it was."""
    with files.changing(path()):
        text, mark, encoding = _decode(files.read(path()) or template().encode())
        wanted = {"format": FORMAT} | _parse(text) | {key: value}
        for name in ("format", key):
            if name == key or name not in _parse(text):
                text = _with_value(text, name, json.dumps(wanted[name]))
        if _parse(text) != wanted:
            raise FileProblem(f"Cannot find where {key} goes in {path()}. Set it there yourself.")
        files.write(path(), mark + text.encode(encoding, "surrogateescape"))


def _with_value(text: str, key: str, value: str) -> str:
    """Settings stand before the first table. A new one goes after `format`, or else at the top."""
    table = re.search(rf"{_LINE_START}\[", text)
    head = text[: table.start()] if table else text
    named = rf"""{_LINE_START}["']?{{}}["']?{_SPACE}={_SPACE}("[^"]*"|'[^']*'|[^\s#]+)"""
    if old := re.search(named.format(key), head):
        return text[: old.start(1)] + value + text[old.end(1) :]
    ending = found[0] if (found := re.search(r"\r\n|\r|\n", text)) else "\n"
    if before := re.search(named.format("format") + r"[^\r\n]*", head):
        return f"{text[: before.end()]}{ending}{key} = {value}{text[before.end() :]}"
    return f"{key} = {value}{ending}{text}"


def template() -> str:
    lines = ["# Settings for voiceguess. Flags override them.", f"format = {FORMAT}"]
    for key, setting in SIMPLE.items():
        values = f" Takes {expected(key)}." if setting.metadata["allowed"] else ""
        lines += ["", f"# {setting.metadata['about']}{values}"]
        lines.append(f"{key} = {json.dumps(setting.default)}")
    return "\n".join(lines) + "\n" + _TABLES


def _parse(text: str) -> dict[str, Any]:
    import tomlkit  # slow to import, and most runs have no file

    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page
    if len(text) > _LARGEST:
        raise UsageProblem(f"{path()} is far too long for a settings file. Move it away.")
    try:
        return tomlkit.parse(text).unwrap()
    except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as error:
        raise UsageProblem(
            f"{path()} is not valid TOML: {str(error)[:200]}. Each line should look like "
            'speed = 1.2, terse = true or input = "voice", with plain straight quotes.'
        ) from None


def _decode(content: bytes) -> tuple[str, bytes, str]:
    """The text, and the mark and the encoding that turn it back into the same bytes.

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
