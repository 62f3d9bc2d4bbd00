"""This module asks whisper for the chance of each phrase, and of something else altogether."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voiceguess.devices.samples import RATE, Array, Samples
from voiceguess.language.clauses import known_words
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Sense
from voiceguess.language.jsgf import Phrase
from voiceguess.language.mending import is_unknown
from voiceguess.language.replies import Reply
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition.lexicon import Lexicon, Phones
from voiceguess.recognition.whisper import spelling
from voiceguess.recognition.whisper.tokens import END, Tokens, Vocabulary, prompt
from voiceguess.recognition.whisper.transformer import Decoding, Whisper, times

TUNING = Path(__file__).with_name("tuning.npz")

_WINDOW_SECS = 1.4  # A longer least window is slower, and no more accurate once tuned.
_MARGIN_SECS = 0.3  # Without this silence on each side, the first sound is missed.
_UNHEARD_NATS = -20.0  # A path is not followed below this log chance.
# With this, what pocketsphinx suggests nearly always gets a score.
_HEAD_START_NATS = 5.0
_BEAM_NATS = 6.0  # A path may fall this far behind the best finished one.
_MOST_PATHS = 8  # Each path costs time, and the ninth never wins.
_FAVOUR_NATS = 4.0  # A word of the game's is followed this far behind whisper's choice.
_ONE_CLAUSE_SECS = 0.75  # In no more voice than this, a full stop ends the text.
_MOST_TOKENS = 16  # No sentence of the game has more, and no short reply has half as many.
_MOST_TEXTS = 12  # Only this many are given a meaning, since the rest are too unlikely.
_CONTENDERS = 2  # This many of their senses become hypotheses.
# Whisper thinks any one name so rare that it writes "I'm near" for "I'm Mia". So the players' names
# share this much favour. With more, strangers and other talk are taken for them too often.
_NAMES_NATS = 7.0
COMMON_TOKENS = 6000  # Only these, our own, and capitalised first words are scored.
_Tree = dict[Tokens, set[int]]  # This has the tokens that may follow each beginning, less marks.


@dataclass(frozen=True)
class WhisperScores:
    chances: dict[Sense, float]  # These are logarithms.
    replies: dict[Sense, Reply]
    other: float  # This is the log chance of the best text that is no reply.

    @property
    def likeliest(self) -> list[Sense]:
        return sorted(self.chances, key=lambda sense: -self.chances[sense])[:_CONTENDERS]

    def for_and_against(self, sense: Sense) -> tuple[float, float]:
        """Return the log chance of this sense, and of the likeliest other one."""
        others = [_UNHEARD_NATS, *(c for key, c in self.chances.items() if key != sense)]
        return self.chances.get(sense, _UNHEARD_NATS), max(others)


class _Bias(NamedTuple):
    names: tuple[str, ...]  # It was made for these players' names.
    words: set[str]  # These are the words of the names that can be pronounced.
    tokens: set[int]  # These spell the names, and are scored however rare they are.
    favoured: list[int]  # These begin a name.
    nats: float


@dataclass(frozen=True)
class _Hypothesis:
    tokens: Tokens
    chance: float
    node: int  # Until the path is grown, this is the node of its last token but one.


class WhisperScorer:
    def __init__(self, folder: Path, lexicon: Lexicon) -> None:
        with np.load(TUNING) as corrections:
            self.whisper = Whisper(folder / "model.safetensors", corrections)
        self._vocabulary = vocabulary = Vocabulary(folder / "vocab.json")
        self._lexicon, self._language = lexicon, lexicon.language
        self._prompt = prompt(lexicon.language.whisper_token)
        known = known_words(lexicon.language)
        sayable = {word: sounds[0] for word in known if (sounds := lexicon.sounds(word))}
        self._alike = {sound: word for word, sound in reversed(sayable.items())}
        self._stops = [*map(vocabulary.mark, (".", "!", "?", "..."))]
        self._marks = {*self._stops, vocabulary.mark(",")}
        ours = {*self._marks, *vocabulary.in_either_case(sayable)}
        self._ours = np.array(sorted(ours))
        usual = {*range(COMMON_TOKENS), END, *ours, *vocabulary.digits()}
        usual |= vocabulary.in_either_case(lexicon.listed)
        self._usual = usual
        self._scored = np.array([*sorted(usual), *sorted({*vocabulary.capitalised()} - usual)])
        self._embeddings = self.whisper.copy_embeddings(self._scored)
        self._prepared: dict[Grammar, tuple[_Tree, dict[Phones, Phrase]]] = {}
        # Each question has one bias, which is made again when the players' names change.
        self._biases: dict[Grammar, _Bias] = {}

    def prepare(self, grammar: Grammar) -> None:
        if grammar.nameless not in self._prepared:
            by_sound = {self._sound(phrase): phrase for phrase in grammar.short_replies}
            self._prepared[grammar.nameless] = self._tree(grammar.short_replies), by_sound

    def hear(
        self, utterance: Utterance, grammar: Grammar, suggested: list[Phrase]
    ) -> WhisperScores:
        self.prepare(grammar)
        tree, by_sound = self._prepared[grammar.nameless]
        samples = framed(utterance.samples)
        heard = self.whisper.encode(samples, len(samples) / RATE)
        is_long = utterance.seconds > _ONE_CLAUSE_SECS
        bias = self._bias_for(grammar)
        expected = self._tree(spelling.with_capitals(phrase, bias.words) for phrase in suggested)
        paths = self._search(Decoding(self.whisper, heard), tree, expected, is_long, bias)

        chances: dict[Sense, float] = {}
        replies: dict[Sense, Reply] = {}
        other = _UNHEARD_NATS
        for tokens, chance in sorted(paths, key=lambda path: -path[1])[:_MOST_TEXTS]:
            if chance <= _UNHEARD_NATS:
                break
            readings = spelling.as_spoken(self._language, self._vocabulary.decode(tokens))
            meant = [grammar.understand(self._as_ours(words, by_sound)) for words in readings]
            reply = min(meant, key=lambda each: not each.is_understood)
            if reply.meaning:
                so_far = chances.get(reply.sense, -np.inf)
                chances[reply.sense] = float(np.logaddexp(so_far, chance))
                replies.setdefault(reply.sense, reply)
            else:
                other = max(other, chance)
        return WhisperScores(chances, replies, other)

    def _as_ours(self, words: Phrase, by_sound: dict[Phones, Phrase]) -> Phrase:
        """Return the game's spelling of words that whisper spelt by ear, as in "no weight"."""
        unknown = {word for word in words if is_unknown(self._language, word)}
        each = (self._alike.get(self._sound((w,)), w) if w in unknown else w for w in words)
        return by_sound.get(self._sound(words)) or tuple(each)

    def _search(
        self, decoding: Decoding, tree: _Tree, suggested: _Tree, is_long: bool, bias: _Bias
    ) -> Iterator[tuple[Tokens, float]]:
        """Follow the likeliest phrases, and beside them whatever whisper would write unprompted."""
        states = decoding.grow(list(self._prompt), list(range(-1, len(self._prompt) - 1)))[-1:]
        paths, best = [_Hypothesis((), 0.0, len(decoding) - 1)], -math.inf
        for _ in range(_MOST_TOKENS if is_long else _MOST_TOKENS // 2):
            longer: list[tuple[float, _Hypothesis]] = []  # Each comes with how far it is favoured.
            bare = [tuple(t for t in path.tokens if t not in self._marks) for path in paths]
            branches = [{*tree.get(tokens, ()), *suggested.get(tokens, ())} for tokens in bare]
            wanted = bias.tokens.union(*branches, *bare)
            rows = self._next_tokens(states, wanted, bool(paths[0].tokens), bias)
            for path, so_far, branch, following in zip(paths, bare, branches, rows):
                following += path.chance
                endings = self._endings(path.tokens, branch, is_long)
                if path.tokens:
                    stop = float(np.logaddexp.reduce(following[endings]))
                    best = max(best, stop)
                    yield path.tokens, stop
                following[endings] = -np.inf
                for token in branch | self._likely(following, bool(path.tokens), best):
                    grown = _Hypothesis((*path.tokens, token), float(following[token]), path.node)
                    on_course = (so_far if token in self._marks else (*so_far, token)) in suggested
                    if grown.chance > _UNHEARD_NATS:
                        longer.append((grown.chance + _HEAD_START_NATS * on_course, grown))
            ranked = sorted(longer, key=lambda each: -each[0])[:_MOST_PATHS]
            paths = [path for favour, path in ranked if favour > best - _BEAM_NATS]
            if not paths:
                return
            first = len(decoding)
            states = decoding.grow([p.tokens[-1] for p in paths], [p.node for p in paths])
            paths = [
                _Hypothesis(path.tokens, path.chance, first + at) for at, path in enumerate(paths)
            ]
        yield paths[0].tokens, paths[0].chance  # This is a sentence that has not ended yet.

    def _endings(self, tokens: Tokens, branch: set[int], is_long: bool) -> list[int]:
        """Return the tokens that end a text. In a short window, whisper often starts it again."""
        again = [token for token in tokens[:1] if not is_long or token not in branch]
        # In a long text a full stop may have more after it: "Lower. No, higher."
        return [END, *again] if is_long and tokens else [END, *again, *self._stops]

    def _likely(self, following: Array, begun: bool, best: float) -> set[int]:
        """Return whisper's own choice of the next token, and its choice among the game's words."""
        free = [following.argmax()] if begun else _top(3, self._scored, following)
        ours = _top(2, self._ours, following)
        least = max(following.max() - _FAVOUR_NATS, best - _FAVOUR_NATS)
        unprompted = {int(t) for t in free if following[t] > best - 1}
        return unprompted | {int(t) for t in ours if following[t] > least}

    def _next_tokens(self, states: Array, wanted: set[int], begun: bool, bias: _Bias) -> Array:
        """Return each token's log chance. To save time and memory, most are taken to have none."""
        count = len(self._usual) if begun else len(self._scored)
        rare = np.array([t for t in wanted - self._usual if t not in self._scored[:count]], int)
        tokens = np.append(self._scored[:count], rare)
        parts = self._embeddings[:count], self.whisper.embeddings[rare]
        logits = np.hstack([times(states, embeddings) for embeddings in parts])
        logits[:, np.isin(tokens, bias.favoured)] += bias.nats
        logits = logits - logits.max(axis=1, keepdims=True)
        chances = np.full((len(states), END + 1), -np.inf, np.float32)
        chances[:, tokens] = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return chances

    def _bias_for(self, grammar: Grammar) -> _Bias:
        if (kept := self._biases.get(grammar.nameless)) and kept.names == grammar.names:
            return kept
        words = {w for name in filter(self._lexicon.learn_name, grammar.spoken_names) for w in name}
        spelt = [self._vocabulary.encode(word.capitalize()) for word in words]
        favoured = [tokens[0] for tokens in spelt if tokens]
        nats = max(_NAMES_NATS - math.log(len(words) or 1), 0)
        bias = _Bias(grammar.names, words, set[int]().union(*spelt), favoured, nats)
        self._biases[grammar.nameless] = bias
        return bias

    def _tree(self, phrases: Iterable[Phrase]) -> _Tree:
        tree: _Tree = {}
        texts = {text for phrase in phrases for text in spelling.as_written(self._language, phrase)}
        for tokens in map(self._vocabulary.encode, texts):
            for at in range(len(tokens) + 1):
                tree.setdefault(tokens[:at], set()).update(tokens[at : at + 1])
        return tree

    def _sound(self, words: Phrase) -> Phones:
        return sum(((self._lexicon.sounds(word) or [("?",)])[0] for word in words), ())


def _top(count: int, tokens: Array, chances: Array) -> Array:
    return np.asarray(tokens[np.argpartition(chances[tokens], -count)[-count:]])


def framed(samples: Samples) -> Samples:
    """Return an utterance as whisper is given it: at one loudness, with silence around it."""
    margin, window = (round(secs * RATE) for secs in (_MARGIN_SECS, _WINDOW_SECS))
    samples = samples * np.float32(0.5 / max(float(abs(samples).max()), 1e-9))
    return np.pad(samples, (margin, max(margin, window - margin - len(samples))))
