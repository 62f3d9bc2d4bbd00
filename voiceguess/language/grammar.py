"""The phrases on offer at one question. `Grammar.understand` gives any words their meaning."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from voiceguess.language import jsgf, numerals, parts, reading
from voiceguess.language.jsgf import Phrase, words_in
from voiceguess.language.parts import BREAK
from voiceguess.language.replies import Channel, Meaning, Reply, Tone
from voiceguess.language.words import words_of

MAX_LINE = 10_000  # characters
_MAX_WORDS = 100
# Each of these, typed alone, stands for a word.
_SIGNS = (
    {"?": "help"}
    | dict.fromkeys("+>", "higher")
    | dict.fromkeys("-<\N{EN DASH}\N{MINUS SIGN}", "lower")
)
_FILLERS = ("<before>", "<after>")

OwnPhrases = tuple[tuple[Meaning, Phrase], ...]

# Which files are listened to at each kind of question, besides commands.gram.
KINDS = {
    "ready": ("ready", "games"),
    "answer": ("answer",),
    "number": ("number",),
    "yes-no": ("yes_no",),
    "paused": ("paused",),
}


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

    @cached_property
    def whole_lines(self) -> dict[bool, dict[str, Meaning]]:
        """The short replies by their spelling: those for typing, under True, and for speech."""
        said = {parts.spelling(" ".join(p)): m for p, m in self.phrases.items() if not has_slot(p)}
        typed = {" ".join(p): m for p, m in phrases_in("typed") if m in self.on_offer}
        return {False: said, True: typed | said}

    def phrase_for(self, meaning: Meaning) -> Phrase:
        """Words that have this meaning here, its own name if possible; none if nothing has."""
        phrases = [phrase for phrase, means in self.phrases.items() if means is meaning]
        return min(phrases, key=lambda phrase: phrase != (meaning.value,), default=())

    def read(self, line: str) -> Reply:
        """What a typed line means. Raises TooManyDigits for a number past the limit."""
        words = words_of(_SIGNS.get(line.strip(), line[:MAX_LINE]), breaks=True)
        if len(line) > MAX_LINE or len(words) > _MAX_WORDS:
            return Reply(None)
        return self.understand(words, Channel.KEYBOARD)

    def understand(self, words: Phrase, channel: Channel = Channel.VOICE) -> Reply:
        """What these words mean, whether they were typed or spoken."""
        try:
            reply = reading.meaning_of(self, words, typed=channel is Channel.KEYBOARD)
        except numerals.TooManyDigits:
            if channel is Channel.KEYBOARD:
                raise
            reply = Reply(None)
        return replace(reply, words=" ".join(w for w in words if w != BREAK), channel=channel)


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
