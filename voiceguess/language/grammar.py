"""A grammar holds what may be said at one question, and works out what a player's words mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

from voiceguess.language import jsgf, numerals, reading
from voiceguess.language.clauses import OwnPhrases, game_names, meaning_of_tag
from voiceguess.language.intents import AnyMeaning, GameName, Naming, Pause
from voiceguess.language.intents import Meaning as M
from voiceguess.language.jsgf import NOTHING, Alternatives, Node, Phrase, Series, Tags
from voiceguess.language.names import NAME, NAMES, folded, mentions
from voiceguess.language.record import Language
from voiceguess.language.replies import Channel, Fact, Reply
from voiceguess.language.words import BREAK, QUERY, words_of

MAX_LINE = 10_000  # characters
MAX_WORDS = 100

# Each kind of question has these topics, and "commands" too. questions.gram has rules for each.
KINDS = {
    "ready": ("ready", "games"),
    "answer": ("answer",),
    "number": ("number",),
    "yes-no": ("yes_no",),
    "paused": ("paused",),
}
_ON_OFFER: dict[str, set[AnyMeaning]] = {
    "answer": {M.HIGHER, M.LOWER, M.YES, M.NO, M.CLUE, M.REMARK, M.NUMBER, M.UNCLEAR},
    "ready": {M.READY, M.YES, M.NO, M.NUMBER},
    "games": {M.RANGE, M.ANY_NUMBER, M.PROFILE},
    "who": {M.PROFILE},
    "number": {M.NUMBER, M.QUESTION, M.HINT, M.GIVE_UP},
    "yes_no": {M.YES, M.NO},
    "again": {M.READY, M.HIGHER, M.LOWER},
    "paused": {M.CONTINUE, M.READY},
}
_ALWAYS_ON_OFFER: set[AnyMeaning] = {
    *(M.END, M.UNDO, M.REPEAT, M.HELP, M.STATUS, M.RECAP, M.PAUSE, M.RESTART, M.DONT_KNOW),
    *(M.SCORES, M.SLOWER, M.FASTER, M.LOUDER, M.SOFTER, M.TERSE, M.WORDY, M.EASIER, M.HARDER),
    *(M.WHY, M.CHAT, M.COMPARE),
    GameName("fib"),  # "May I fib?" is a question about the rules, too.
}
# Any kind of game may be asked for under these topics. In mid-game, the player is told how.
_OFFER_GAMES = {"games", "answer", "number"}
_TAKE_A_NAME = {M.PROFILE, GameName("duel")}
_HALF_A_REPLY = {"answer": M.NO, "games": M.YES}
_HEART = "<3"  # After other words, this seldom means "less than 3".


@dataclass(frozen=True)
class Grammar:
    language: Language
    topics: tuple[str, ...]
    own: OwnPhrases = ()
    names: tuple[str, ...] = ()  # These players may be named here.

    @cached_property
    def on_offer(self) -> frozenset[AnyMeaning]:
        games = game_names(self.language) if _OFFER_GAMES.intersection(self.topics) else ()
        return frozenset(_ALWAYS_ON_OFFER.union(games, *map(_ON_OFFER.__getitem__, self.topics)))

    @cached_property
    def nameless(self) -> Grammar:
        """Return this grammar without its names. It has the same short replies."""
        return grammar(self.language, self.topics, self.own)

    @property
    def takes_numbers(self) -> bool:
        return "number" in self.topics

    @cached_property
    def listened_for(self) -> Node:
        """Return a grammar of every sentence that pocketsphinx may propose, if it has no names."""
        return self.listened_for_with(())

    def listened_for_with(self, names: Sequence[Phrase]) -> Node:
        """Return that grammar with sentences for these names, which can all be pronounced."""
        stand_ins: dict[str, Node] = {
            NAME: Alternatives(tuple(map(Series, names))),
            NAMES: Alternatives(tuple(Series((*name[:-1], f"{name[-1]}'s")) for name in names)),
        }
        naming = (
            Series(tuple(stand_ins.get(w, w) for w in each)) for each in self._naming if names
        )
        before, after = (jsgf.listened(self.language.rules[name]) for name in ("before", "after"))
        own = (Series(phrase) for _, phrase in self._own)
        reply = Alternatives((self._rules("short"), self._rules("sentence"), *own, *naming))
        return Series((Alternatives((NOTHING, before)), reply, Alternatives((NOTHING, after))))

    @cached_property
    def short_replies(self) -> tuple[Phrase, ...]:
        """Return the phrases that are few enough to list, with one-word numbers if they apply."""
        phrases = [*self._short, *(phrase for _, phrase in self._own)]
        if self.takes_numbers:
            phrases += [(word,) for word in self.language.rules.words_in("one_word_number")]
        return tuple(dict.fromkeys(phrases))

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        return jsgf.words_under(self.listened_for)

    @cached_property
    def spoken_names(self) -> tuple[Phrase, ...]:
        return tuple(tuple(folded(name).split()) for name in self.names)

    def is_usual(self, words: Phrase) -> bool:
        """Return whether every word is one that the game teaches, or one of the player's own."""
        return self._usual_words.issuperset(words)

    def could_go_on(self, reply: Reply) -> bool:
        """Return whether more words might well change what this reply means."""
        has = self.language.rules.has
        said = tuple(word for word in reply.words.split() if not has(word, "before"))
        longer = (phrase for phrase in self.short_replies if phrase[: len(said)] == said)
        intent = reply.intent
        hesitates = intent and (intent.retracts or (isinstance(intent, Pause) and intent.is_brief))
        opens = hesitates or all(has(word, "opening") for word in said)
        # A no or a yes may be half a reply: "nope ... higher", "yes ... but this time I guess".
        half = any(_HALF_A_REPLY.get(topic, "") is reply.meaning for topic in self.topics)
        others = {self.understand(phrase).meaning for phrase in longer} - {reply.meaning}
        return bool(reply.sense.values or opens or half or others)

    def phrase_for(self, meaning: M) -> Phrase:
        """Return a phrase that has this meaning here, preferably its label, or () if none has."""
        phrases = [phrase for phrase, tags in self._short.items() if tags[-1:] == (meaning.value,)]
        label = words_of(self.language, str(self.language.lines.get(f"label.{meaning.value}", "")))
        if label in self._short:
            phrases.insert(0, label)
        return phrases[0] if phrases and meaning in self.on_offer else ()

    def read(self, line: str) -> Reply:
        """Return what a typed line means. Raise TooManyDigits if a number is past the limit."""
        split = partial(words_of, self.language)
        words = split(line[:MAX_LINE], typed=True)
        if len(line) > MAX_LINE or len(words) > MAX_WORDS:
            return Reply(None)
        before, _, after = line.rpartition(_HEART)
        if not split(before) or split(after):
            return self.understand(words, Channel.KEYBOARD, line)
        plain = self.understand(split(before, typed=True), Channel.KEYBOARD)
        if plain.is_understood and not plain.facts and not plain.sense.values:
            return plain
        return self.understand(words, Channel.KEYBOARD).noting(Fact.AMBIGUOUS)

    def understand(self, words: Phrase, channel: Channel = Channel.VOICE, line: str = "") -> Reply:
        """Return what these words mean. A name is sought in the `line` that they came from."""
        said = " ".join(word for word in words if word not in (BREAK, QUERY))
        reply = self._meaning_of(words, channel)
        # "I'm ready" keeps its meaning, whatever a player is called.
        if self.names and (not reply.is_understood or reply.facts):
            reply = next(self._namings(line or said, channel), reply)
        return replace(reply, words=said, channel=channel)

    def _namings(self, line: str, channel: Channel) -> Iterator[Reply]:
        """Yield each way to read the line as a sentence about one of the players."""
        split = partial(words_of, self.language, typed=channel is Channel.KEYBOARD)
        for name, before, stand_in, after in mentions(line, self.names):
            reply = self._meaning_of((*split(before), stand_in, *split(after)), channel)
            if reply.meaning and reply.meaning in _TAKE_A_NAME:
                yield replace(reply, intent=Naming(reply.meaning, name))

    def _meaning_of(self, words: Phrase, channel: Channel) -> Reply:
        typed = {reading.TYPED} if channel is Channel.KEYBOARD else set()
        where = frozenset({*self.topics, *typed})
        occasion = reading.Occasion(self.language, where, self.on_offer, self._own)
        try:
            return reading.meaning_of(words, occasion)
        except numerals.TooManyDigits:
            if typed:
                raise
            return Reply(None)

    @cached_property
    def _naming(self) -> tuple[Phrase, ...]:
        return tuple(dict(jsgf.sentences(self._rules("named")))) if self.names else ()

    @cached_property
    def _own(self) -> OwnPhrases:
        return tuple((meaning, phrase) for meaning, phrase in self.own if meaning in self.on_offer)

    @cached_property
    def _short(self) -> dict[Phrase, Tags]:
        found = jsgf.sentences(self._rules("short"))
        return {words: tuple(tag for tag in tags if meaning_of_tag(tag)) for words, tags in found}

    @cached_property
    def _usual_words(self) -> frozenset[str]:
        own = (word for _, phrase in self.own for word in phrase)
        usual = self.language.rules.words_in("usual", "numeral", "before", "after")
        return frozenset(usual).union(own)

    def _rules(self, kind: str) -> Node:
        rules = (self.language.rules.get(f"{topic}_{kind}") for topic in (*self.topics, "commands"))
        return Alternatives(tuple(jsgf.listened(rule) for rule in rules if rule))


@lru_cache(maxsize=128)
def grammar(
    language: Language, topics: tuple[str, ...], own: OwnPhrases = (), names: tuple[str, ...] = ()
) -> Grammar:
    return Grammar(language, topics, own, names)


def every_question(language: Language) -> Grammar:
    return grammar(language, tuple(_ON_OFFER))
