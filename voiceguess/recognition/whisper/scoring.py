"""What whisper makes of an utterance: the chance of each phrase, and of something else."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import RATE, Array, Samples
from voiceguess.language import numerals
from voiceguess.language.grammar import Grammar, words_in, words_of
from voiceguess.language.jsgf import Phrase
from voiceguess.language.replies import Reply, Sense
from voiceguess.recognition.lexicon import Lexicon, Sound
from voiceguess.recognition.whisper.network import Decoding, Whisper, times
from voiceguess.recognition.whisper.tokens import END, PROMPT, Tokens, Vocabulary


@dataclass(frozen=True)
class Search:
    window_secs: float = 2.4  # a longer one is slower, and no more accurate
    margin_secs: float = 0.3  # of silence on each side, or the first sound is missed
    unheard_nats: float = -20.0  # the log chance below which a path is not followed
    head_start_nats: float = 5.0  # so that what pocketsphinx suggests nearly always gets a score
    beam_nats: float = 6.0  # how far behind the best finished path another may fall
    most_paths: int = 8  # each costs time, and the ninth never wins
    most_tokens: int = 8  # no reply has more
    common_tokens: int = 6000  # after the first token, only these and our own are scored


_SEARCH = Search()
_Tree = dict[Tokens, set[int]]  # the tokens that may follow each beginning


@dataclass(frozen=True)
class WhisperScores:
    chances: dict[Sense, float]  # as logarithms
    replies: dict[Sense, Reply]
    other: float  # the log chance of the best text that is no reply
    other_sound: Sound
    other_text: str

    def for_and_against(self, sense: Sense) -> tuple[float, float]:
        """The log chance of this sense, and of the likeliest other one."""
        others = [_SEARCH.unheard_nats, *(c for key, c in self.chances.items() if key != sense)]
        return self.chances.get(sense, _SEARCH.unheard_nats), max(others)


@dataclass(frozen=True)
class _Path:
    tokens: Tokens
    chance: float
    node: int  # of its last token but one, until it has been grown


class WhisperScorer:
    def __init__(self, folder: Path, lexicon: Lexicon) -> None:
        self._whisper = Whisper(folder / "model.safetensors")
        self._vocabulary = Vocabulary(folder / "vocab.json")
        self._lexicon = lexicon
        self._stops = [END, *map(self._vocabulary.mark, (".", "!", "?", "..."))]
        self._always = {*self._stops, *self._vocabulary.digits()}
        self._prepared: dict[Grammar, tuple[_Tree, dict[Sound, Phrase]]] = {}

    def prepare(self, grammar: Grammar) -> None:
        if grammar not in self._prepared:
            by_sound = {self._sound(phrase): phrase for phrase in grammar.fixed_phrases}
            replies = map(grammar.understand, grammar.fixed_phrases)
            self._prepared[grammar] = self._tree(replies), by_sound

    def hear(self, samples: Samples, grammar: Grammar, suggested: Iterable[Reply]) -> WhisperScores:
        self.prepare(grammar)
        tree, by_sound = self._prepared[grammar]
        samples = samples * np.float32(0.5 / max(float(np.abs(samples).max()), 1e-9))
        samples = np.pad(samples, round(_SEARCH.margin_secs * RATE))
        heard = self._whisper.encode(samples, max(_SEARCH.window_secs, len(samples) / RATE))

        chances: dict[Sense, float] = {}
        replies: dict[Sense, Reply] = {}
        other = _SEARCH.unheard_nats
        other_words: Phrase = ()
        paths = self._search(Decoding(self._whisper, heard), tree, self._tree(suggested))
        for tokens, chance in sorted(paths, key=lambda path: -path[1]):
            if chance <= _SEARCH.unheard_nats:
                break
            words = words_of(self._vocabulary.decode(tokens))
            reply = grammar.understand(by_sound.get(self._sound(words), words))
            if reply.meaning:
                so_far = chances.get(reply.sense, -np.inf)
                chances[reply.sense] = float(np.logaddexp(so_far, chance))
                replies.setdefault(reply.sense, reply)
            elif chance > other:
                other, other_words = chance, words
        other_text = " ".join(other_words)
        return WhisperScores(chances, replies, other, self._sound(other_words), other_text)

    def _search(
        self, decoding: Decoding, tree: _Tree, suggested: _Tree
    ) -> Iterator[tuple[Tokens, float]]:
        """Follow the likeliest phrases, and beside them whatever whisper would write unprompted."""
        states = decoding.grow(list(PROMPT), list(range(-1, len(PROMPT) - 1)))[-1:]
        paths, best = [_Path((), 0.0, len(decoding) - 1)], -math.inf
        for _ in range(_SEARCH.most_tokens):
            longer: list[tuple[float, _Path]] = []  # each with how far it is favoured
            branches = [{*tree.get(p.tokens, ()), *suggested.get(p.tokens, ())} for p in paths]
            begun = bool(paths[0].tokens)
            wanted = set().union(*branches, *(path.tokens for path in paths)) if begun else None
            for path, branch, following in zip(paths, branches, self._next_tokens(states, wanted)):
                if begun:
                    # Given a short window, whisper tends to repeat itself instead of stopping.
                    stop = np.logaddexp.reduce(following[[*self._stops, path.tokens[0]]])
                    best = max(best, path.chance + float(stop))
                    yield path.tokens, path.chance + float(stop)
                    following[path.tokens[0]] = -np.inf
                following[self._stops] = -np.inf
                free = [following.argmax()] if begun else np.argpartition(following, -3)[-3:]
                following += path.chance
                for token in branch | {int(token) for token in free if following[token] > best - 1}:
                    grown = _Path((*path.tokens, token), float(following[token]), path.node)
                    start = _SEARCH.head_start_nats * (token in suggested.get(path.tokens, ()))
                    if grown.chance > _SEARCH.unheard_nats:
                        longer.append((grown.chance + start, grown))
            ranked = sorted(longer, key=lambda each: -each[0])[: _SEARCH.most_paths]
            paths = [path for favour, path in ranked if favour > best - _SEARCH.beam_nats]
            if not paths:
                return
            first = len(decoding)
            states = decoding.grow([p.tokens[-1] for p in paths], [p.node for p in paths])
            paths = [_Path(path.tokens, path.chance, first + at) for at, path in enumerate(paths)]
        yield paths[0].tokens, paths[0].chance  # a sentence, which has not ended yet

    def _next_tokens(self, states: Array, wanted: set[int] | None) -> Array:
        """The log chance of every token or, to save time, of the common ones and those wanted."""
        embeddings = self._whisper.embeddings
        tokens, common = np.arange(END + 1), _SEARCH.common_tokens
        if wanted is None:
            logits = times(states, embeddings[: END + 1])
        else:
            rare = sorted(token for token in wanted | self._always if token >= common)
            tokens = np.append(tokens[:common], rare)
            parts = (embeddings[:common], embeddings[rare])
            logits = np.hstack([times(states, part) for part in parts])
        logits = logits - logits.max(axis=1, keepdims=True)
        chances = np.full((len(states), END + 1), -np.inf, np.float32)
        chances[:, tokens] = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return chances

    def _tree(self, replies: Iterable[Reply]) -> _Tree:
        tree: _Tree = {}
        texts = {text for reply in replies for text in _spellings(reply)}
        for tokens in map(self._vocabulary.encode, texts):
            for at, token in enumerate(tokens):
                tree.setdefault(tokens[:at], set()).add(token)
        return tree

    def _sound(self, words: Phrase) -> Sound:
        return sum(((self._lexicon.sounds(word) or [("?",)])[0] for word in words), ())


def _spellings(reply: Reply) -> Iterator[str]:
    """The ways whisper might write a phrase: in either case, with a comma, or in digits."""
    first, *rest = words = reply.words.split()
    texts = {reply.words}
    if rest:
        texts |= {f"{first}, {' '.join(rest)}", f"{' '.join(words[:-1])}, {words[-1]}"}
    if len(reply.numbers) == 1:
        lead = "".join(f"{word} " for word in words if word not in words_in() and word != "and")
        texts |= {lead + write(reply.numbers[0]) for write in (numerals.plain, numerals.shown)}
    if len(words) > 1 and first in words_in("before"):
        texts.add(" ".join(rest))  # whisper leaves out an "um"
    for text in texts:
        yield from (text, text[0].upper() + text[1:])
