"""Reading turns words into a reply, which the game acts on, asks about or ignores."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from voiceguess.language import clauses, mending, numerals
from voiceguess.language.clauses import OwnPhrases
from voiceguess.language.intents import OPPOSITE, AnyMeaning, Meaning, WholeNumber
from voiceguess.language.joining import join
from voiceguess.language.jsgf import Phrase, unaccented
from voiceguess.language.matching import Matcher
from voiceguess.language.record import Language
from voiceguess.language.replies import Fact, Reply
from voiceguess.language.statements import UNCLEAR, stated
from voiceguess.language.words import BREAK

TYPED = "typed"
_MOST_ALONE = 3  # A pattern that counts only as a whole line has at most this many words.
_EASILY_MISHEARD = 20  # A number up to this is one word, and "nine" sounds too much like "no".


class Occasion(NamedTuple):
    """An occasion holds all that a line's meaning depends on, besides its words."""

    language: Language
    where: frozenset[str]  # It holds the question's topics, and TYPED if the line was typed.
    on_offer: frozenset[AnyMeaning]
    own: OwnPhrases


@lru_cache(maxsize=1024)
def meaning_of(words: Phrase, occasion: Occasion) -> Reply:
    typed, language = TYPED in occasion.where, occasion.language
    if typed:
        own = {unaccented(word) for _, phrase in occasion.own for word in phrase}
        unstretched = partial(mending.unstretched, language)
        words = tuple(word if unaccented(word) in own else unstretched(word) for word in words)
    reply = _as_said(words, occasion) or _as_said(_without_stammer(language, words), occasion)
    if reply:
        return reply if typed or not _easily_misheard(reply, occasion) else Reply(None)
    reply = _mended(words, occasion) if typed else _nearly_a_direction(words, occasion)
    return reply or Reply(UNCLEAR if _is_about_the_game(language, words) else None)


@lru_cache(maxsize=256)
def _as_said(words: Phrase, occasion: Occasion) -> Reply | None:
    """Read the words without correcting them. Return None if they are not a series of clauses."""
    language, has = occasion.language, occasion.language.rules.has
    bare = _trimmed(word for word in words if not has(word, "before", "after"))
    fillers = _trimmed(dict.fromkeys(w for w in words if not has(w, "hesitation", "after")))
    fitting = {*occasion.on_offer, Meaning.UNCLEAR}
    # "Okay" may be a filler, or a yes.
    for line in dict.fromkeys((_trimmed(words), bare or fillers)):
        is_short = len(line) <= _MOST_ALONE
        for clause in clauses.whole(language, line, occasion.own) if is_short else ():
            alone = "alone" in clause.tags or clause.pattern == "own_phrase"
            if alone and stated(clause, occasion.where).meaning in fitting:
                return join([clause], occasion.where, occasion.on_offer)
    found = clauses.cut(language, words, occasion.own)
    return None if found is None else join(found, occasion.where, occasion.on_offer)


def _trimmed(words: Iterable[str]) -> Phrase:
    """Strip breaks from both ends. One inside is kept, since "no, más" is not "no más"."""
    return tuple(" ".join(words).strip(f"{BREAK} ").split())


def _without_stammer(language: Language, words: Phrase) -> Phrase:
    """Drop the false starts in "h-h-higher" and "too too high", but keep the 5 in "5 50"."""
    pairs = zip(words, (*words[1:], ""))
    is_number = partial(numerals.is_number_word, language)
    return tuple(word for word, then in pairs if not then.startswith(word) or is_number(word))


def _mended(words: Phrase, occasion: Occasion) -> Reply | None:
    """Return the nearest correction as a doubtful reply, or an unclear one if two meanings tie."""
    for _, equals in groupby(mending.mends(occasion.language, words), lambda mend: mend[0]):
        replies = [reply for _, line in equals if (reply := _as_said(line, occasion))]
        meant = {reply.sense: reply for reply in replies if reply.is_understood}
        if len(meant) > 1:
            return Reply(UNCLEAR)
        if replies:
            return next(iter(meant.values()), Reply(None)).noting(Fact.AMBIGUOUS)
    return None


def _nearly_a_direction(words: Phrase, occasion: Occasion) -> Reply | None:
    """Ask about a spoken direction with one unknown word inside it, as in "it's awfully high"."""
    known = tuple(word for word in words if not mending.is_unknown(occasion.language, word))
    inside = len(known) == len(words) - 1 > 1 and (known[0], known[-1]) == (words[0], words[-1])
    reply = _as_said(known, occasion) if inside else None
    return Reply(UNCLEAR) if reply and reply.meaning in OPPOSITE else None


def _easily_misheard(reply: Reply, occasion: Occasion) -> bool:
    """Return whether the reply is only a small number, at a question that asks for none."""
    is_bare = reply.pattern == "bare_number" and "number" not in occasion.where
    intent = reply.intent
    return is_bare and isinstance(intent, WholeNumber) and intent.number <= _EASILY_MISHEARD


def _is_about_the_game(language: Language, words: Phrase) -> bool:
    matcher, rule = Matcher(words), language.rules["about_the_game"]
    return any(matcher.matches(rule, at) for at in range(len(words)))
