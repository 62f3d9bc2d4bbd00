"""A profile, profiles/NAME.json, holds the features of a player's own words, but no recording."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Example
from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.storage import files
from voiceguess.storage.words import Words, extended, is_a_word

FORMAT = 1

_NAME = re.compile(r"[^\W_][\w -]{0,39}(?<! )")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def folder() -> Path:
    return files.data_folder() / "profiles"


def path(name: str) -> Path:
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise UsageProblem(
            f"{name[:60]!r} cannot name a profile. Use up to 40 letters, digits, spaces and "
            "hyphens, and not a name that Windows reserves, such as con."
        )
    return folder() / f"{name}.json"


def flag(name: str) -> str:
    """Return the --profile flag for a command to copy. Double quotes work in every shell."""
    return f'--profile "{name}"' if " " in name else f"--profile {name}"


def names() -> list[str]:
    return sorted(file.stem for file in folder().glob("*.json") if _NAME.fullmatch(file.stem))


def load(name: str) -> Words:
    try:
        profile = _read(name)
    except files.Damaged as damage:
        raise FileProblem(f"{damage} Run `voiceguess teach {flag(name)}` again.") from None
    if not profile:
        raise _missing(name)
    return profile


def update(name: str, taught: Words) -> Path | None:
    """Add or replace these words. If the old profile was damaged, return where it was moved."""
    with files.changing(path(name)):
        try:
            profile, aside = _read(name), None
        except files.Damaged:
            profile, aside = {}, files.set_aside(path(name))
        _write(name, profile | taught)
    return aside


def extend(name: str, learnt: Iterable[tuple[Meaning, Example]]) -> None:
    """Add examples to words that the profile has. If one is full, keep its first and its newest."""
    with files.changing(path(name)):
        _write(name, extended(load(name), learnt))


def delete(name: str) -> None:
    if not path(name).exists():
        raise _missing(name)
    with files.changing(path(name)):
        path(name).unlink()


def _missing(name: str) -> UsageProblem:
    others = f" There are: {', '.join(names())}." if names() else ""
    return UsageProblem(
        f'There is no profile "{name}". Make it with `voiceguess teach {flag(name)}`.{others}'
    )


def _read(name: str) -> Words:
    document = files.read_json(path(name), FORMAT)
    if document is None:
        return {}
    words = document.get("words")
    if not isinstance(words, dict) or not words or not all(map(is_a_word, words, words.values())):
        raise files.Damaged(f"{path(name)} is damaged.")
    return {Meaning(word): examples for word, examples in words.items()}


def _write(name: str, profile: Words) -> None:
    words = {meaning.value: examples for meaning, examples in profile.items()}
    files.write(path(name), json.dumps({"format": FORMAT, "words": words}).encode() + b"\n")
