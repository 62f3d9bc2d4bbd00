"""A matcher finds the ways in which a rule of grammars/ fits the words of a line."""

from functools import cache, lru_cache

from voiceguess.language import jsgf
from voiceguess.language.jsgf import Alternatives, Node, Phrase, Rule, Series, Tagged, Tags

Parse = tuple[int, Tags]  # A match ends at this position, and has collected these tags.


def spelling(word: str) -> str:
    """Return the word without accents or apostrophes, which people often leave out."""
    return jsgf.unaccented(word).replace("'", "")


class Matcher:
    def __init__(self, words: Phrase) -> None:
        # Each position has a table of the grammar's words that may be read there.
        self._words: list[dict[str, list[Parse]]] = [
            {spelling(word): [(at + 1, ())]} for at, word in enumerate(words)
        ]
        self._words.append({})
        self._found: dict[tuple[Rule, int], list[Parse]] = {}

    def also_read(self, at: int, word: str, match: Parse) -> None:
        """Let a word of the grammar stand for what is here, as FIGURES does for 1000."""
        self._words[at].setdefault(word, []).append(match)

    def may_skip(self, at: int, tag: str) -> None:
        """Let a match skip this word, and gain a tag for it. Call this from right to left."""
        for word, matches in self._words[at + 1].items():
            for end, tags in matches:
                self.also_read(at, word, (end, (tag, *tags)))

    def fitting(self, choice: Alternatives, at: int) -> tuple[Node, ...]:
        """Return the alternatives that could begin at this position."""
        return _opening_with(choice, *self._words[at])

    def matches(self, node: Node, at: int) -> list[Parse]:
        if isinstance(node, str):
            return self._words[at].get(spelling(node), [])
        if isinstance(node, Alternatives):
            return [m for item in self.fitting(node, at) for m in self.matches(item, at)]
        if isinstance(node, Tagged):
            more = () if node.tags == ("rare",) else node.tags
            return [(end, tags + more) for end, tags in self.matches(node.item, at)]
        if isinstance(node, Rule):
            if (node, at) not in self._found:
                self._found[node, at] = list(dict.fromkeys(self.matches(jsgf.body(node), at)))
            return self._found[node, at]
        found: list[Parse] = [(at, ())]
        for item in node.items:
            found = [(end, s + t) for start, s in found for end, t in self.matches(item, start)]
            if not found:
                break
        return found


@lru_cache(maxsize=20_000)
def _opening_with(choice: Alternatives, *words: str) -> tuple[Node, ...]:
    return tuple(item for item in choice.items if not _openings(item).isdisjoint(("", *words)))


@cache
def _openings(node: Node) -> frozenset[str]:
    """Return the words that the node can begin with, and "" if it can match no words at all."""
    if isinstance(node, str):
        return frozenset({spelling(node)})
    if not isinstance(node, Series):
        return frozenset().union(*map(_openings, jsgf.parts(node)))
    found = frozenset({""})
    for item in node.items:
        if "" in found:
            found = found - {""} | _openings(item)
    return found
