"""Reads the part of JSGF that grammars/ uses: rules, |, (groups), [options] and {tags}."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

Phrase = tuple[str, ...]
Tags = tuple[str, ...]

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the grammars inside the package; a checkout has them beside it.
_ALL = _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"
FOLDER = _ALL / "en"

_RULE = re.compile(r"^(public )?<(\w+)> =([^;]*);", re.MULTILINE)
_TOKEN = re.compile(r'"[^"]+"|{[^}]+}|[()\[\]|]|[^\s()\[\]|]+')


@dataclass(frozen=True, eq=False)
class Series:
    items: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Choice:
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


Node = str | Series | Choice | Tagged | Rule  # a string is a word
NOTHING, IMPOSSIBLE = Series(()), Choice(())


@cache
def rules() -> dict[str, Rule]:
    """No two rules share a name, whichever files they are in."""
    return {
        name: Rule(name, file.stem, bool(public), text)
        for file in sorted(FOLDER.glob("*.gram"))
        for public, name, text in _RULE.findall(re.sub(r"//.*", "", file.read_text("utf-8")))
    }


@cache
def body(rule: Rule) -> Node:
    return _choice(_TOKEN.findall(rule.text)[::-1])


def _choice(tokens: list[str], *besides: Node) -> Node:
    """Consume tokens from the end of the list, up to the bracket that closes this group."""
    ways: list[list[Node]] = [[]]
    while tokens and (token := tokens.pop()) not in (")", "]"):
        if token == "|":
            ways.append([])
        elif token in ("(", "["):
            ways[-1].append(_choice(tokens, *([NOTHING] if token == "[" else [])))
        elif token[0] == "{":
            ways[-1].append(Tagged(ways[-1].pop(), (token[1:-1],)))
        elif token[0] == "<":
            ways[-1].append(NOTHING if token == "<NULL>" else rules()[token[1:-1]])
        else:
            ways[-1].append(token.strip('"'))
    items = (*besides, *(way[0] if len(way) == 1 else Series(tuple(way)) for way in ways))
    return items[0] if len(items) == 1 else Choice(items)


def parts(node: Node) -> tuple[Node, ...]:
    match node:
        case Series(items) | Choice(items):
            return items
        case Tagged(item):
            return (item,)
    return (body(node),) if isinstance(node, Rule) else ()


@cache
def listened(node: Node) -> Node:
    """Without what is tagged {rare}, which is understood but not listened for."""
    if isinstance(node, str):
        return node
    if isinstance(node, Tagged) and "rare" in node.tags:
        optional = isinstance(node.item, Choice) and NOTHING in node.item.items
        return NOTHING if optional else IMPOSSIBLE
    items = tuple(map(listened, parts(node)))
    if isinstance(node, Choice):
        possible = tuple(item for item in items if item is not IMPOSSIBLE)
        return Choice(possible) if possible else IMPOSSIBLE
    if IMPOSSIBLE in items:
        return IMPOSSIBLE
    return Tagged(items[0], node.tags) if isinstance(node, Tagged) else Series(items)


def sentences(node: Node) -> Iterator[tuple[Phrase, Tags]]:
    """Every way through. Most rules have far too many to list."""
    if isinstance(node, str):
        yield (node,), ()
    elif isinstance(node, Choice):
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


@cache
def words_in(*names: str) -> tuple[str, ...]:
    """The words of these rules, but for their rare ones."""
    return words_under(Choice(tuple(listened(rules()[name]) for name in names)))
