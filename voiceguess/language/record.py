"""A language is one folder of grammars/, read when it is needed. docs/languages.md describes it."""

from __future__ import annotations

import gettext
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from voiceguess.language import jsgf

Wordings = str | list[str]

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the grammars inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"
CODES = tuple(sorted(file.parent.name for file in FOLDER.glob("*/language.toml")))


class Numbers(NamedTuple):
    group: str  # This mark stands between thousands.
    point: str
    negative: str
    decimals: str
    power: str  # This and the next are for a number of more than `most_digits`.
    times: str
    most_digits: int
    compounds: bool = False  # This says whether a number's words are written as one.


@dataclass(frozen=True, eq=False)
class Language:
    folder: Path
    name: str = field(repr=False)  # This is the language's own name for itself.
    voice: str = field(repr=False)  # This is a tag such as fr-fr.
    whisper_token: int = field(repr=False)
    plural: Callable[[int], int] = field(repr=False)  # This gives a noun's form for a count.
    numbers: Numbers = field(repr=False)
    number_words: Mapping[int, Wordings] = field(repr=False)
    rewrites: Mapping[str, Sequence[Sequence[str]]] = field(repr=False)
    needs_whisper: bool = field(default=False, repr=False)  # Pocketsphinx alone hears it poorly.

    @property
    def code(self) -> str:
        return self.folder.name

    @cached_property
    def rules(self) -> jsgf.RuleSet:
        return jsgf.RuleSet(self.folder)

    @cached_property
    def lines(self) -> Mapping[str, Wordings]:
        """Return every line under its table and key, as in game.hello."""
        return dict(_flattened(_read(self.folder / "lines.toml")))

    def table(self, name: str) -> dict[str, str]:
        halves = ((key.rpartition("."), text) for key, text in self.lines.items())
        return {key: str(text) for (table, _, key), text in halves if table == name}

    def rewritten(self, kind: str, text: str) -> str:
        for pattern, replacement in self.rewrites.get(kind, ()):
            text = re.sub(pattern, replacement, text)
        return text

    def __reduce__(self) -> tuple[Callable[[Path], Language], tuple[Path]]:
        return in_folder, (self.folder,)  # Another process reads its own copy.


def named(code: str) -> Language:
    if code not in CODES:
        raise ValueError(f"language must be one of {', '.join(CODES)}, not {code!r}")
    return in_folder(FOLDER / code)


@cache
def in_folder(folder: Path) -> Language:
    given = _read(folder / "language.toml")
    given["plural"], given["numbers"] = gettext.c2py(given["plural"]), Numbers(**given["numbers"])
    given["number_words"] = {int(Decimal(n)): words for n, words in given["number_words"].items()}
    return Language(folder, **given)


def _read(file: Path) -> dict[str, Any]:
    return tomli.loads(file.read_text("utf-8-sig"))


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Wordings]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


ENGLISH = named("en")  # This is the default, and the language of flags and faults.
