"""This module reads the part of JSGF that grammars/ uses: rules, |, (groups), [options], {tags}."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

Phrase = tuple[str, ...]
Tags = tuple[str, ...]

_RULE = re.compile(r"^(public )?<(\w+)> =([^;]*);", re.MULTILINE)
_TOKEN = re.compile(r'"[^"]+"|{[^}]+}|[()\[\]|]|[^\s()\[\]|]+')


@dataclass(frozen=True, eq=False)
class Series:
    items: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Alternatives:
    items: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Tagged:
    item: Node
    tags: Tags


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    file: str
    public: bool
    text: str
    among: RuleSet = field(repr=False)


Node = str | Series | Alternatives | Tagged | Rule  # A string is a word.
NOTHING, IMPOSSIBLE = Series(()), Alternatives(())
_SPECIAL: dict[str, Node] = {"<NULL>": NOTHING, "<VOID>": IMPOSSIBLE}


class RuleSet(dict[str, Rule]):
    """A rule set holds one language's rules by name. Names are unique across its files."""

    def __init__(self, folder: Path) -> None:
        self._words: dict[Tags, tuple[Phrase, frozenset[str]]] = {}
        for file in sorted(folder.glob("*.gram")):
            found = _RULE.findall(re.sub(r"//.*", "", file.read_text("utf-8")))
            self |= {n: Rule(n, file.stem, bool(public), text, self) for public, n, text in found}

    def words_in(self, *names: str) -> Phrase:
        """Return the words of the named rules, except those tagged {rare}."""
        return self._listed(names)[0]

    def has(self, word: str, *names: str) -> bool:
        """Return whether `words_in` would list this word, ignoring accents."""
        return unaccented(word) in self._listed(names)[1]

    def _listed(self, names: Tags) -> tuple[Phrase, frozenset[str]]:
        if names not in self._words:
            words = words_under(Alternatives(tuple(listened(self[name]) for name in names)))
            self._words[names] = words, frozenset(map(unaccented, words))
        return self._words[names]


@lru_cache(maxsize=20_000)
def unaccented(word: str) -> str:
    """Return the word without its accents, which people often leave out."""
    if not word[:1].isalpha() or word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word.casefold().replace("œ", "oe"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def body(rule: Rule) -> Node:
    return _choice(rule.among, _TOKEN.findall(rule.text)[::-1])


def _choice(rules: RuleSet, tokens: list[str], *besides: Node) -> Node:
    """Consume tokens from the end of the list, up to the bracket that closes this group."""
    ways: list[list[Node]] = [[]]
    while tokens and (token := tokens.pop()) not in (")", "]"):
        if token == "|":
            ways.append([])
        elif token in ("(", "["):
            ways[-1].append(_choice(rules, tokens, *([NOTHING] if token == "[" else [])))
        elif token[0] == "{":
            ways[-1].append(Tagged(ways[-1].pop(), (token[1:-1],)))
        elif token[0] == "<":
            ways[-1].append(_SPECIAL.get(token) or rules[token[1:-1]])
        else:
            ways[-1].append(token.strip('"'))
    items = (*besides, *(way[0] if len(way) == 1 else Series(tuple(way)) for way in ways))
    return items[0] if len(items) == 1 else Alternatives(items)


def parts(node: Node) -> tuple[Node, ...]:
    match node:
        case Series(items) | Alternatives(items):
            return items
        case Tagged(item):
            return (item,)
    return (body(node),) if isinstance(node, Rule) else ()


@cache
def listened(node: Node) -> Node:
    """Return the node without its {rare} parts, which are understood but not listened for."""
    if isinstance(node, str):
        return node
    if isinstance(node, Tagged) and "rare" in node.tags:
        optional = isinstance(node.item, Alternatives) and NOTHING in node.item.items
        return NOTHING if optional else IMPOSSIBLE
    items = tuple(map(listened, parts(node)))
    if isinstance(node, Alternatives):
        possible = tuple(item for item in items if item is not IMPOSSIBLE)
        return Alternatives(possible) if possible else IMPOSSIBLE
    if IMPOSSIBLE in items:
        return IMPOSSIBLE
    return Tagged(items[0], node.tags) if isinstance(node, Tagged) else Series(items)


def sentences(node: Node) -> Iterator[tuple[Phrase, Tags]]:
    """Yield every phrase that the node matches, with its tags. Most rules have far too many."""
    if isinstance(node, str):
        yield (node,), ()
    elif isinstance(node, Alternatives):
        yield from (way for item in node.items for way in sentences(item))
    else:
        ways: list[tuple[Phrase, Tags]] = [((), ())]
        for item in parts(node):
            ways = [(a + b, s + t) for a, s in ways for b, t in sentences(item)]
        last = node.tags if isinstance(node, Tagged) else ()
        yield from ((words, tags + last) for words, tags in ways)


def words_under(node: Node) -> tuple[str, ...]:
    seen: dict[Node, None] = {}
    waiting = [node]
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen[each] = None
            waiting += reversed(parts(each))
    return tuple(each for each in seen if isinstance(each, str))
