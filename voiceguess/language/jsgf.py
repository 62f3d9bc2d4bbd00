"""Reads the part of JSGF that grammars/ uses: rules, alternatives, (groups) and [options]."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

Phrase = tuple[str, ...]
Arc = tuple[int, int, str]  # from a state, to a state, on a word or on none

FINAL = 0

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


def network(body: str, helpers: tuple[Rule, ...]) -> list[Arc]:
    """A rule as a graph of words that starts at its highest state and ends at FINAL.

    States from which the same words can follow are merged. Pocketsphinx does not do that when it
    reads JSGF itself, and it spends time on every state in every frame.
    """
    expansions = {f"<{rule.name}>": rule.phrases for rule in helpers}
    Exits = frozenset[tuple[str, int]]
    states: dict[Exits, int] = {}

    @cache
    def exits(phrase: Phrase, then: Exits) -> Exits:
        if not phrase:
            return then
        rest = exits(phrase[1:], then)
        if phrase[0] in expansions:
            return frozenset().union(*(exits(way, rest) for way in expansions[phrase[0]]))
        return frozenset({(phrase[0], states.setdefault(rest, len(states) + 1))})

    end = frozenset({("", FINAL)})
    start = frozenset().union(*(exits(way, end) for way in Rule("", True, body).phrases))
    numbered = [*states.items(), (start, len(states) + 1)]
    return sorted((state, to, word) for ways, state in numbered for word, to in ways)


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
