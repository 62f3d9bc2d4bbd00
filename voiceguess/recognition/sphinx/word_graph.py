"""This module builds the graph of words that pocketsphinx searches at one question."""

from collections import defaultdict
from functools import cache

from voiceguess.language.jsgf import Alternatives, Node, parts

Arc = tuple[int, int, float, str]  # An arc has its source, its target, a chance and a word.
_Rest = tuple[Node, ...]  # This is what is still to be said, on one way through the grammar.


def compiled(sentences: Node) -> tuple[int, list[Arc], list[int]]:
    """Return the graph's start, its arcs, and where it may end. No two of its states are alike.

    Pocketsphinx can compile JSGF itself, but it copies a rule wherever it is used, and then spends
    time on every copy in every frame.
    """
    numbers: dict[tuple[bool, frozenset[tuple[str, int]]], int] = {}

    @cache
    def opened(rest: _Rest) -> frozenset[_Rest]:
        """Return each way to go on, unfolded until it begins with a word."""
        if not rest or isinstance(rest[0], str):
            return frozenset({rest})
        if isinstance(rest[0], Alternatives):
            return frozenset().union(*(opened((item, *rest[1:])) for item in rest[0].items))
        return opened((*parts(rest[0]), *rest[1:]))

    @cache
    def number(ways: frozenset[_Rest]) -> int:
        following = defaultdict[str, set[_Rest]](set)
        for way in ways - {()}:
            following[str(way[0])] |= opened(way[1:])
        exits = frozenset((word, number(frozenset(to))) for word, to in sorted(following.items()))
        return numbers.setdefault((() in ways, exits), len(numbers))

    first = number(opened((sentences,)))
    arcs = [(state, to, 1.0, word) for (_, exits), state in numbers.items() for word, to in exits]
    return first, sorted(arcs), [state for (may_end, _), state in numbers.items() if may_end]
