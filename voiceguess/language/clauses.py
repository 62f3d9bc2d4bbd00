"""A line is cut into clauses, each of which one pattern matches from its first word to its last."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from voiceguess.language import jsgf, numerals
from voiceguess.language.intents import OPPOSITE, AnyMeaning, GameName, Meaning
from voiceguess.language.jsgf import Phrase, Rule, Tags, unaccented
from voiceguess.language.matching import Matcher, spelling
from voiceguess.language.record import Language
from voiceguess.language.words import BREAK, spellings

# The public rules of these grammar files are the patterns. In a tie, the earlier file wins.
_FILES = ("directions", "numbers", "yes_no", "commands", "games", "players", "chat", "joins")
_SKIPPED, GRADED = "skipped", "graded"  # This module adds these tags; no grammar has them.
_GAME = "game="
_MEANINGS = {meaning.value: meaning for meaning in Meaning}
_MOST_STARTS = 20  # Each place where a clause may begin takes time, and no real reply has more.

OwnPhrases = tuple[tuple[AnyMeaning, Phrase], ...]


class Clause(NamedTuple):
    pattern: str
    tags: Tags


def meaning_of_tag(tag: str) -> AnyMeaning | None:
    return GameName(tag.removeprefix(_GAME)) if tag.startswith(_GAME) else _MEANINGS.get(tag)


@cache
def game_names(language: Language) -> frozenset[GameName]:
    """Return the name of every kind of game that the language has a pattern for."""
    rules = " ".join(rule.text for rule in language.rules.values())
    return frozenset(map(GameName, re.findall(rf"{_GAME}(\w+)", rules)))


@cache
def patterns(language: Language) -> jsgf.Alternatives:
    public = [rule for rule in language.rules.values() if rule.public]
    return jsgf.Alternatives(tuple(rule for file in _FILES for rule in public if rule.file == file))


@cache
def known_words(language: Language) -> tuple[str, ...]:
    return tuple(word for word in jsgf.words_under(patterns(language)) if word.islower())


def whole(language: Language, words: Phrase, own: OwnPhrases = ()) -> list[Clause]:
    """Return every way to read all of these words as a single clause."""
    found = _clauses_at(language, _matcher(language, words, own), 0, words, own)
    return [clause for end, clause in found if end == len(words) and _SKIPPED not in clause.tags]


def cut(language: Language, words: Phrase, own: OwnPhrases) -> list[Clause] | None:
    """Split the words into clauses, or return None if the patterns cannot cover them all.

    The best split skips the fewest commas and hesitations, then has the fewest clauses, and then
    runs the least risk of losing a denial.
    """
    matcher = _matcher(language, words, own)
    best: dict[int, tuple[tuple[int, int, int], list[Clause]]] = {0: ((0, 0, 0), [])}
    negated = set()  # A negation ends at each of these positions.
    reached = (at for at in range(len(words)) if at in best)
    starts = (at for at in reached if not numerals.runs_on(language, words, at))
    for at in islice(starts, _MOST_STARTS):
        (skips, count, risk), before = best[at]
        for end, clause in _clauses_at(language, matcher, at, words, own):
            tags = clause.tags
            needs_a_negation = "if_not" in tags or _is_everyday_use(language, words, at, end)
            if "alone" in tags or (needs_a_negation and at not in negated):
                continue
            if "negates" in tags:
                negated.add(end)
            cost = skips + tags.count(_SKIPPED), count + 1, risk + _risk(tags)
            if end not in best or cost < best[end][0]:
                best[end] = cost, [*before, clause]
    return best[len(words)][1] if len(words) in best else None


def _risk(tags: Tags) -> int:
    """Rank a negation first and a denial next, so "no way / higher" beats "no / way higher"."""
    if "negates" in tags or "if_not" in tags:
        return 0
    return 1 if "no" in tags and not {"leads_in", "aside"} & {*tags} else 2


def _is_everyday_use(language: Language, words: Phrase, at: int, end: int) -> bool:
    """Return whether this is one everyday word that runs on with another, as in "listen up"."""
    if end > at + 1 or not language.rules.has(words[at], "everyday"):
        return False
    beside = {*words[max(at - 1, 0) : end + 1]} - {words[at]}
    strangers = (word for word in beside if not language.rules.has(word, "good_neighbour"))
    return not all(numerals.is_number_word(language, word) for word in strangers)


def _clauses_at(
    language: Language, matcher: Matcher, at: int, words: Phrase, own: OwnPhrases
) -> Iterator[tuple[int, Clause]]:
    for meaning, phrase in own:
        if _is_at(phrase, words, at):
            tag = _GAME + meaning.value if isinstance(meaning, GameName) else meaning.value
            yield at + len(phrase), Clause("own_phrase", (tag,))
    # One word after "más" may belong to it: "más cerca" is not "más" and then "cerca".
    grades = [language.rules.has(word, "grading") for word in words[max(at - 1, 0) : at + 1]]
    is_graded = grades == [True, False]
    for pattern in matcher.fitting(patterns(language), at):
        assert isinstance(pattern, Rule)
        for end, tags in matcher.matches(pattern, at):
            if end > at and numerals.values(tags) is not None:
                yield end, Clause(pattern.name, tags + (GRADED,) * (is_graded and end == at + 1))


def _is_at(phrase: Phrase, words: Phrase, at: int) -> bool:
    return [*map(unaccented, words[at : at + len(phrase)])] == [*map(unaccented, phrase)]


def _matcher(language: Language, words: Phrase, own: OwnPhrases) -> Matcher:
    matcher = numerals.matcher(language, words)
    for at in reversed(range(len(words))):
        if word := spellings(language).get(spelling(words[at])):
            matcher.also_read(at, spelling(word), (at + 1, ()))
        for meaning, phrase in own:
            if meaning in OPPOSITE and _is_at(phrase, words, at):
                matcher.also_read(at, "OWN_DIRECTION", (at + len(phrase), (meaning.value,)))
        # "Forty, two" is not 42.
        amid_numbers = numerals.runs_on(language, words[at - 1 : at + 2 : 2], 1)
        if language.rules.has(words[at], "hesitation") or (words[at] == BREAK and not amid_numbers):
            matcher.may_skip(at, _SKIPPED)
    return matcher
