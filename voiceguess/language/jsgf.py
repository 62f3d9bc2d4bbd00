"""Reads the part of JSGF that grammars/ uses: rules, alternatives, (groups) and [options].

Pocketsphinx reads the same files for itself. This is for finding meanings, which it cannot do.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

Phrase = tuple[str, ...]

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the grammars inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"

_RULE = re.compile(r"^(public\s+)?<(\w+)>\s*=([^;]*);", re.MULTILINE)
_TOKEN = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")
_SHARED = ("fillers", "numerals", "words", "parts")  # the files that others import


@dataclass(frozen=True)
class Rule:
    name: str
    public: bool
    body: str

    @cached_property
    def phrases(self) -> list[Phrase]:
        """Every way through the rule. A <reference> stays in the phrase, as one word."""
        return _alternatives(_TOKEN.findall(self.body)[::-1])


@cache
def rules(grammar: str) -> tuple[Rule, ...]:
    text = re.sub(r"//.*", "", (FOLDER / f"{grammar}.gram").read_text(encoding="utf-8"))
    return tuple(Rule(name, bool(public), body) for public, name, body in _RULE.findall(text))


def is_reference(word: str) -> bool:
    return word.startswith("<")


def referred_to(reference: str) -> Rule:
    """No two rules that can be referred to share a name, whichever files they are in."""
    return _helpers()[reference]


@cache
def words_under(reference: str) -> tuple[str, ...]:
    """Every word that the reference can lead to. A plain word leads to itself."""
    if not is_reference(reference):
        return (reference,)
    parts = dict.fromkeys(part for phrase in referred_to(reference).phrases for part in phrase)
    return tuple(dict.fromkeys(word for part in parts for word in words_under(part)))


@cache
def words_in(*rules: str) -> tuple[str, ...]:
    """The words of these helper rules."""
    return tuple(dict.fromkeys(word for rule in rules for word in words_under(f"<{rule}>")))


@cache
def _helpers() -> dict[str, Rule]:
    files = sorted(file.stem for file in FOLDER.glob("*.gram"))
    return {
        f"<{r.name}>": r for file in files for r in rules(file) if file in _SHARED or not r.public
    }


def _alternatives(tokens: list[str]) -> list[Phrase]:
    """Consume tokens from the end of the list, up to the bracket that closes this group."""
    finished: list[Phrase] = []
    growing: list[Phrase] = [()]
    while tokens and (token := tokens.pop()) not in (")", "]"):
        if token == "|":
            finished, growing = finished + growing, [()]
            continue
        endings = _alternatives(tokens) if token in ("(", "[") else [(token,)]
        if token == "[":
            endings = [(), *endings]
        growing = [start + ending for start in growing for ending in endings]
    return finished + growing
