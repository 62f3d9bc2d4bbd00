"""What whisper makes of an utterance: the chance of each phrase, and of something else."""

from __future__ import annotations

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
from voiceguess.recognition.sphinx.lexicon import Lexicon, Sound
from voiceguess.recognition.whisper.network import Decoding, Whisper, times
from voiceguess.recognition.whisper.tokens import END, PROMPT, Tokens, Vocabulary

UNHEARD = -20.0  # the log chance below which a path is not followed
_WINDOW = 2.4  # seconds; a longer one is slower, and no more accurate
_MARGIN = 0.3  # of silence, before and after
_HEAD_START = 5.0
_BEAM = 6.0  # how far behind the best finished path another may fall
_MOST_PATHS = 8
_MOST_TOKENS = 8
_COMMON_TOKENS = 6000

_Tree = dict[Tokens, set[int]]  # the tokens that may follow each beginning


@dataclass(frozen=True)
class WhisperScores:
    chances: dict[Sense, float]  # as logarithms
    replies: dict[Sense, Reply]
    other: float  # the log chance of the best text that is no reply
    other_sound: Sound
    other_text: str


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
        samples = np.pad(samples, round(_MARGIN * RATE))
        heard = self._whisper.encode(samples, max(_WINDOW, len(samples) / RATE))

        chances: dict[Sense, float] = {}
        replies: dict[Sense, Reply] = {}
        other = UNHEARD
        other_words: Phrase = ()
        paths = self._search(Decoding(self._whisper, heard), tree, self._tree(suggested))
        for tokens, chance in sorted(paths, key=lambda path: -path[1]):
            if chance <= UNHEARD:
                break
            words = words_of(self._vocabulary.decode(tokens))
            reply = grammar.understand(by_sound.get(self._sound(words), words))
            if reply.meaning:
                chances[reply.sense] = float(
                    np.logaddexp(chances.get(reply.sense, -np.inf), chance)
                )
                replies.setdefault(reply.sense, reply)
            elif chance > other:
                other, other_words = chance, words
        return WhisperScores(
            chances, replies, other, self._sound(other_words), " ".join(other_words)
        )

    def _search(
        self, decoding: Decoding, tree: _Tree, suggested: _Tree
    ) -> Iterator[tuple[Tokens, float]]:
        """Follow the likeliest phrases, and beside them whatever whisper would write unprompted."""
        states = decoding.grow(list(PROMPT), list(range(-1, len(PROMPT) - 1)))[-1:]
        paths, best = [_Path((), 0.0, len(decoding) - 1)], -math.inf
        for _ in range(_MOST_TOKENS):
            longer: dict[Tokens, _Path] = {}
            branches = [
                {*tree.get(path.tokens, ()), *suggested.get(path.tokens, ())} for path in paths
            ]
            wanted = (
                set().union(*branches, *(path.tokens for path in paths))
                if paths[0].tokens
                else None
            )
            for path, branch, following in zip(paths, branches, self._next_tokens(states, wanted)):
                if path.tokens:
                    # Given a short window, whisper tends to repeat itself instead of stopping.
                    stop = np.logaddexp.reduce(following[[*self._stops, path.tokens[0]]])
                    best = max(best, path.chance + float(stop))
                    yield path.tokens, path.chance + float(stop)
                    following[path.tokens[0]] = -np.inf
                following[self._stops] = -np.inf
                free = (
                    np.argpartition(following, -3)[-3:] if not path.tokens else [following.argmax()]
                )
                options = {
                    int(token) for token in free if path.chance + following[token] > best - 1
                }
                for token in options | branch:
                    tokens = (*path.tokens, token)
                    longer[tokens] = _Path(tokens, path.chance + float(following[token]), path.node)
            # What pocketsphinx suggests has a head start, so that it nearly always gets a score.
            favour = {
                tokens: path.chance + _HEAD_START * (tokens[-1] in suggested.get(tokens[:-1], ()))
                for tokens, path in longer.items()
                if path.chance > UNHEARD
            }
            ranked = sorted(favour, key=favour.__getitem__, reverse=True)[:_MOST_PATHS]
            paths = [longer[tokens] for tokens in ranked if favour[tokens] > best - _BEAM]
            if not paths:
                return
            first = len(decoding)
            states = decoding.grow(
                [path.tokens[-1] for path in paths], [path.node for path in paths]
            )
            paths = [_Path(path.tokens, path.chance, first + at) for at, path in enumerate(paths)]
        yield paths[0].tokens, paths[0].chance  # a sentence, which has not ended yet

    def _next_tokens(self, states: Array, wanted: set[int] | None) -> Array:
        """The log chance of every token or, to save time, of the common ones and those wanted."""
        embeddings = self._whisper.embeddings
        tokens = np.arange(END + 1)
        if wanted is None:
            logits = times(states, embeddings[: END + 1])
        else:
            rare = sorted(token for token in wanted | self._always if token >= _COMMON_TOKENS)
            tokens = np.append(tokens[:_COMMON_TOKENS], rare)
            parts = (embeddings[:_COMMON_TOKENS], embeddings[rare])
            logits = np.hstack([times(states, part) for part in parts])
        logits = logits - logits.max(axis=1, keepdims=True)
        chances = np.full((len(states), END + 1), -np.inf, np.float32)
        chances[:, tokens] = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return chances

    def _tree(self, replies: Iterable[Reply]) -> _Tree:
        tree: _Tree = {}
        for tokens in {
            self._vocabulary.encode(text) for reply in replies for text in _spellings(reply)
        }:
            for at, token in enumerate(tokens):
                tree.setdefault(tokens[:at], set()).add(token)
        return tree

    def _sound(self, words: Phrase) -> Sound:
        return tuple(
            phone for word in words for phone in (self._lexicon.sounds(word) or [("?",)])[0]
        )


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
