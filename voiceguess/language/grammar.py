"""The phrases on offer at one question, and what a run of words means among them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise

from voiceguess.language import jsgf, numerals, parts, sentences
from voiceguess.language.jsgf import Phrase
from voiceguess.language.parts import BREAK, NUMBER, UNKNOWN
from voiceguess.language.replies import Channel, Meaning, Reply, Tone, Verdict

MAX_LINE = 10_000  # characters
_MAX_WORDS = 100
_FILLERS = ("<before>", "<after>")
_TONED = (Meaning.NO, Meaning.PAUSE)  # "close" and "hang on" are short, yet have a tone
_FORGIVING = (Meaning.NO, Meaning.END, Meaning.REPEAT)  # never yes: "yeah, hihger"
_SUBJECTS = ("my_number", "your_guess", "that", "advice", "no")
_DIRECTIONS = ("rise", "fall", "overshot", "undershot")

OwnPhrases = tuple[tuple[Meaning, Phrase], ...]

# Which files are listened to at each kind of question, besides commands.gram.
KINDS = {
    "ready": ("ready", "games"),
    "answer": ("answer",),
    "number": ("number",),
    "yes-no": ("yes_no",),
    "paused": ("paused",),
}

_WORD = re.compile(r"(\d+(?:[.,]\d+)*(?:e[+-]?\d+)?(?!\w)|\w+(?:'\w+)*)|[,.;:!?]+")


def words_of(text: str, breaks: bool = False) -> Phrase:
    """Lower-case words and numbers. With `breaks`, the punctuation between clauses is marked."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("\N{MINUS SIGN}", "-")
    text = numerals.join_digit_groups(text)
    text = re.sub(r"(?<=\d)(?:[-\N{EN DASH}]|\.\.)(?=-?\d)", " to ", text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    found = _WORD.findall(re.sub(r"(?<!\w)-(?=\d)", " minus ", text))
    return tuple(word or BREAK for word in found if word or breaks)


def has_slot(phrase: Phrase) -> bool:
    return any(map(jsgf.is_reference, phrase))


@dataclass(frozen=True)
class Grammar:
    files: tuple[str, ...]
    own: OwnPhrases = ()

    @cached_property
    def phrases(self) -> dict[Phrase, Meaning]:
        """Everything that can be said. Where two files share a phrase, the first has it."""
        phrases: dict[Phrase, Meaning] = {}
        for file in (*self.files, "commands"):
            for phrase, meaning in phrases_in(file):
                phrases.setdefault(phrase, meaning)
        meanings = set(phrases.values())
        return phrases | {phrase: meaning for meaning, phrase in self.own if meaning in meanings}

    @cached_property
    def on_offer(self) -> frozenset[Meaning]:
        return frozenset(self.phrases.values())

    @cached_property
    def short_replies(self) -> tuple[Phrase, ...]:
        """The phrases that can be listed: all with no reference, and each number of one word."""
        phrases = [phrase for phrase in self.phrases if not has_slot(phrase)]
        if self.takes_numbers:
            phrases += [(word,) for word in ("zero", *words_in("digit", "teen", "tens"))]
        return tuple(phrases)

    @property
    def takes_numbers(self) -> bool:
        return ("<numeral>",) in self.phrases

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """Every word that is listened for."""
        parts = dict.fromkeys(part for phrase in (*self.phrases, _FILLERS) for part in phrase)
        return tuple(dict.fromkeys(word for part in parts for word in jsgf.words_under(part)))

    def is_usual(self, words: Phrase) -> bool:
        """Whether these are all words that the game teaches, or the player's own."""
        return self._usual_words.issuperset(words)

    @cached_property
    def _usual_words(self) -> frozenset[str]:
        own = (word for _, phrase in self.own for word in phrase)
        return frozenset(words_in("usual", "numeral", "before", "after")).union(own)

    def could_go_on(self, reply: Reply) -> bool:
        """Whether more words might well change what these mean."""
        said = tuple(word for word in reply.words.split() if word not in words_in("before"))
        longer = {means for phrase, means in self.phrases.items() if phrase[: len(said)] == said}
        opens = set(said) <= set(words_in("lead_in")) or Tone.BRIEF in reply.tone
        # "Lower than forty" only adds to "lower", so the short answer need not wait for it.
        others = longer - {reply.meaning, Meaning.NUMBER, Meaning.CLUE}
        return bool(reply.sense[1] or opens or others)

    def phrase_for(self, meaning: Meaning) -> Phrase:
        """Words that have this meaning here, its own name if possible; none if nothing has."""
        phrases = [phrase for phrase, means in self.phrases.items() if means is meaning]
        return min(phrases, key=lambda phrase: phrase != (meaning.value,), default=())

    def read(self, line: str) -> Reply:
        """What a typed line means. Raises TooManyDigits for a number past the limit."""
        words = words_of("help" if line.strip() == "?" else line[:MAX_LINE], breaks=True)
        if len(line) > MAX_LINE or len(words) > _MAX_WORDS:
            return Reply(None)
        return self.understand(words, Channel.KEYBOARD)

    def understand(self, words: Phrase, channel: Channel = Channel.VOICE) -> Reply:
        """What these words mean, whether they were typed or spoken."""
        try:
            reply = _understand(self, words, typed=channel is Channel.KEYBOARD)
        except numerals.TooManyDigits:
            if channel is Channel.KEYBOARD:
                raise
            reply = Reply(None)
        return replace(reply, words=" ".join(w for w in words if w != BREAK), channel=channel)


@lru_cache(maxsize=1024)
def _understand(grammar: Grammar, words: Phrase, typed: bool) -> Reply:
    """A short reply is looked up whole. Anything else is read as a sentence."""
    plain = tuple(word for word in words if word != BREAK)
    readings = dict.fromkeys(_readings(plain))
    for reading in readings:
        if meaning := _short_replies(grammar, typed).get(_spelling(reading)):
            as_sentence = _read_sentence(grammar, reading, typed) if meaning in _TONED else None
            return Reply(meaning, tone=as_sentence.tone if as_sentence else Tone.PLAIN)
    reply = _read_sentence(grammar, _joined(words), typed)
    unknown = any(part.kind == UNKNOWN for part in parts.cut(plain, {}, ()))
    if unknown and reply.verdict is Verdict.NOTHING:  # it may be a stammer
        again = _read_sentence(grammar, list(readings)[-1], typed)
        reply = reply if again.verdict is Verdict.NOTHING else again
    return reply


def _read_sentence(grammar: Grammar, words: Phrase, typed: bool) -> Reply:
    own = {phrase: means.value for means, phrase in grammar.own if means in grammar.on_offer}
    found = parts.cut(words, own, {meaning.value for meaning in set(Meaning) - grammar.on_offer})
    reply = sentences.meaning_of(found, grammar.on_offer)
    unknown = sum(part.kind == UNKNOWN for part in found)
    if (
        unknown == 1
        and typed
        and reply.meaning in _FORGIVING
        and parts.holds(words, "unmistakable")
    ):
        return reply
    if unknown or not reply.meaning:
        # "It's awfully high" is all but understood; "it's a bigger table" is about something else.
        all_but = unknown == 1 and found[0].kind in _SUBJECTS and found[-1].kind in _DIRECTIONS
        for_us = all_but or parts.holds(words, "about_the_game")
        return Reply(Meaning.UNCLEAR if for_us else None)
    if any(one.numbers and other.kind == NUMBER for one, other in pairwise(found)):
        return Reply(None)  # "forty ten" is no number, and neither half is the one meant
    return reply if typed or not _easily_misheard(grammar, reply, found) else Reply(None)


def _easily_misheard(grammar: Grammar, reply: Reply, found: list[parts.Part]) -> bool:
    """A sentence that breaks off, or a small number out of the blue: see answer.gram."""
    if found[-1].kind == "filler" and found[-1].words[-1] in words_in("dangling"):
        return True
    introduced = grammar.takes_numbers or any(p.kind in ("my_number", "guessing") for p in found)
    return reply.meaning is Meaning.NUMBER and not introduced and reply.numbers[0] <= 20


def _joined(words: Phrase) -> Phrase:
    """Without a last break, or one inside "no, wait" or "five thousand, two hundred"."""
    inside = {*words_in("correction")}
    around = zip((BREAK, *words), words, (*words[1:], BREAK))
    return tuple(
        word
        for before, word, after in around
        if word != BREAK
        or not (numerals.is_scale(before) or after == BREAK or {before, after} <= inside)
    )


@lru_cache(maxsize=128)
def _short_replies(grammar: Grammar, typed: bool) -> dict[str, Meaning]:
    extra = {phrase: m for phrase, m in phrases_in("typed") if typed and m in grammar.on_offer}
    return {_spelling(p): m for p, m in (extra | grammar.phrases).items() if not has_slot(p)}


@lru_cache(maxsize=64)
def grammar(files: tuple[str, ...], own: OwnPhrases = ()) -> Grammar:
    return Grammar(files, own)


def phrases_in(file: str) -> list[tuple[Phrase, Meaning]]:
    public = (rule for rule in jsgf.rules(file) if rule.public)
    return [(phrase, Meaning(rule.name)) for rule in public for phrase in rule.phrases]


@lru_cache
def spoken_phrases() -> list[tuple[Phrase, Meaning]]:
    """The phrases of every question."""
    files = {"again", "commands"}.union(*KINDS.values())
    return [entry for file in sorted(files) for entry in phrases_in(file)]


@lru_cache
def name_of(meaning: Meaning) -> str:
    """The phrase that we offer to players for this meaning: its own name, or else its first."""
    phrase = next(phrase for phrase, means in spoken_phrases() if means is meaning)
    own_name = any(entry == ((meaning.value,), meaning) for entry in spoken_phrases())
    return meaning.value if own_name else " ".join(phrase)


@lru_cache
def words_in(*rules: str) -> tuple[str, ...]:
    """The words of these helper rules."""
    return tuple(dict.fromkeys(word for rule in rules for word in jsgf.words_under(f"<{rule}>")))


def _spelling(phrase: Phrase) -> str:
    return parts.spelling(" ".join(phrase))


def _readings(words: Phrase) -> Iterator[Phrase]:
    """The words as they are, then with less and less of what only surrounds an answer."""
    yield words
    fillers = {"ok", *words_in("before", "after")}
    words = tuple(word for word in words if word not in fillers)
    yield words
    if any(word[0].isdigit() for word in words):
        return  # "5 50" is no stammer
    # A stammer: "h-h-higher", "higher higher", "too high, too high".
    following = (*words[1:], "")
    words = tuple(word for word, then in zip(words, following) if not then.startswith(word))
    yield words
    half = len(words) // 2
    if words[:half] == words[half:]:
        yield words[:half]
