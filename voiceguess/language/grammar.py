"""The phrases on offer at one question, and what a run of words means among them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from voiceguess.language import jsgf, numerals
from voiceguess.language.jsgf import Phrase
from voiceguess.language.replies import Channel, Meaning, Reply

MAX_LINE = 10_000  # characters
_MAX_WORDS = 100
_LONG_NUMERAL = "<long_numeral>"

OwnPhrases = tuple[tuple[Meaning, Phrase], ...]

# Which files are listened to at each kind of question, besides commands.gram.
KINDS = {
    "ready": ("ready", "games"),
    "answer": ("answer",),
    "number": ("number",),
    "yes-no": ("yes_no",),
    "paused": ("paused",),
}

_WORD = re.compile(r"\d+(?:[.,]\d+)*(?:e[+-]?\d+)?(?!\w)|\w+(?:'\w+)*")


def words_of(text: str) -> Phrase:
    """Lower-case words and numbers, without the punctuation around them."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("\N{MINUS SIGN}", "-")
    text = numerals.join_digit_groups(text)
    text = re.sub(r"(?<=\d)(?:[-\N{EN DASH}]|\.\.)(?=-?\d)", " to ", text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    return tuple(_WORD.findall(re.sub(r"(?<!\w)-(?=\d)", " minus ", text)))


def has_slot(phrase: Phrase) -> bool:
    return any(word.startswith("<") for word in phrase)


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
    def fixed_phrases(self) -> tuple[Phrase, ...]:
        """The phrases that can be listed: all with no number, and each number of one word."""
        phrases = [phrase for phrase in self.phrases if not has_slot(phrase)]
        if ("<numeral>",) in self.phrases:
            phrases += [(word,) for word in ("zero", *words_in("digit", "teen", "tens"))]
        return tuple(phrases)

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        words = (word for phrase in self.phrases for word in phrase if not word.startswith("<"))
        return tuple(dict.fromkeys((*words, *words_in())))

    def could_go_on(self, reply: Reply) -> bool:
        """Whether more words might change what these mean."""
        said = tuple(word for word in reply.words.split() if word not in words_in("before"))
        longer = (
            meaning for phrase, meaning in self.phrases.items() if phrase[: len(said)] == said
        )
        return bool(reply.numbers) or any(meaning is not reply.meaning for meaning in longer)

    def phrase_for(self, meaning: Meaning) -> Phrase:
        """Words that have this meaning here, its own name if possible; none if nothing has."""
        phrases = [phrase for phrase, means in self.phrases.items() if means is meaning]
        return min(phrases, key=lambda phrase: phrase != (meaning.value,), default=())

    def read(self, line: str) -> Reply:
        """What a typed line means. Raises TooManyDigits for a number past the limit."""
        words = words_of("help" if line.strip() == "?" else line[:MAX_LINE])
        if len(line) > MAX_LINE or len(words) > _MAX_WORDS:
            return Reply(None)
        return self.understand(words, Channel.KEYBOARD)

    def understand(self, words: Phrase, channel: Channel = Channel.VOICE) -> Reply:
        """What these words mean, whether they were typed or spoken."""
        fixed, with_slots = _index(self, typed=channel is Channel.KEYBOARD)
        reply = Reply(None, words=" ".join(words), channel=channel)
        try:
            for reading in dict.fromkeys(_readings(words)):
                if meaning := fixed.get(_spelling(reading)):
                    return replace(reply, meaning=meaning)
                for phrase, meaning in with_slots.items():
                    if (numbers := _fill(phrase, reading)) is not None:
                        return replace(reply, meaning=meaning, numbers=numbers)
        except numerals.TooManyDigits:
            if channel is Channel.KEYBOARD:
                raise
        return reply


@lru_cache(maxsize=128)
def _index(grammar: Grammar, typed: bool) -> tuple[dict[str, Meaning], dict[Phrase, Meaning]]:
    """The phrases by their spelling, and apart from them those that take numbers."""
    meanings = set(grammar.phrases.values())
    extra = {phrase: means for phrase, means in phrases_in("typed") if typed and means in meanings}
    phrases = (extra | grammar.phrases).items()
    return {_spelling(p): m for p, m in phrases}, {p: m for p, m in phrases if has_slot(p)}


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
    """The words of these helper rules, or of all of them."""
    helpers = jsgf.rules("fillers") + jsgf.rules("numerals")
    chosen = (rule for rule in helpers if rule.name in rules or not rules)
    words = (word for rule in chosen for phrase in rule.phrases for word in phrase)
    return tuple(dict.fromkeys(word for word in words if not word.startswith("<")))


def _spelling(phrase: Phrase) -> str:
    return " ".join(phrase).replace("'", "")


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


def _fill(phrase: Phrase, words: Phrase) -> tuple[int, ...] | None:
    """The numbers that stand in the phrase's slots, if the words fit it."""
    if not phrase or not words:
        return () if phrase == words else None
    if not phrase[0].startswith("<"):
        fits = _spelling(phrase[:1]) == _spelling(words[:1])
        return _fill(phrase[1:], words[1:]) if fits else None
    for cut in range(len(words), 0, -1):
        rest = _fill(phrase[1:], words[cut:])
        number = None if rest is None else numerals.read(words[:cut])
        if rest is not None and number is not None and (phrase[0] != _LONG_NUMERAL or number > 20):
            return (number, *rest)
    return None
