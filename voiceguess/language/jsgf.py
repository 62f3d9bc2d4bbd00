"""Reads the part of JSGF that grammars/ uses: rules, alternatives, (groups) and [options].

Pocketsphinx reads the same files for itself. This is for typed games, which never load it.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

Phrase = tuple[str, ...]

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the grammars inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"

_RULE = re.compile(r"^(public\s+)?<(\w+)>\s*=([^;]*);", re.MULTILINE)
_TOKEN = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")


@dataclass(frozen=True)
class Rule:
    name: str
    public: bool
    body: str

    @property
    def phrases(self) -> list[Phrase]:
        """Every way through the rule. A <reference> stays in the phrase, as one word."""
        return _alternatives(_TOKEN.findall(self.body)[::-1])


@cache
def rules(grammar: str) -> tuple[Rule, ...]:
    text = re.sub(r"//.*", "", (FOLDER / f"{grammar}.gram").read_text(encoding="utf-8"))
    return tuple(Rule(name, bool(public), body) for public, name, body in _RULE.findall(text))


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
