"""This module converts between whisper's tokens and the plain text that the grammars hold."""

import json
import math
import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

Tokens = tuple[int, ...]

END = 50257
_START, _TRANSCRIBE, _NO_TIMESTAMPS = 50258, 50359, 50363
_SPACE = "\N{LATIN CAPITAL LETTER G WITH DOT ABOVE}"
_CAPITALISED = re.compile(f"{_SPACE}[A-Z][a-z]*")
# A piece is spelt in bytes. Those that would not print are shown as the letters from 256 up.
_PRINTED = (*range(33, 127), *range(161, 173), *range(174, 256))
_UNPRINTED = (byte for byte in range(256) if byte not in _PRINTED)
_LETTERS = {byte: 256 + at for at, byte in enumerate(_UNPRINTED)}
_BYTES = {letter: byte for byte, letter in _LETTERS.items()}


def prompt(language_token: int) -> Tokens:
    return _START, language_token, _TRANSCRIBE, _NO_TIMESTAMPS


class Vocabulary:
    def __init__(self, file: Path) -> None:
        self._ids: dict[str, int] = json.loads(file.read_bytes())
        self._pieces = sorted(self._ids, key=self._ids.__getitem__)

    def encode(self, text: str) -> Tokens:
        """Return the tokens of the text, as it would follow a space."""
        words = (word.encode().decode("latin-1").translate(_LETTERS) for word in text.split())
        return tuple(token for word in words for token in self._word(_SPACE + word))

    def in_either_case(self, words: Iterable[str]) -> set[int]:
        return {token for word in words for token in self.encode(f"{word} {word.capitalize()}")}

    def mark(self, punctuation: str) -> int:
        return self._ids[punctuation]

    def digits(self) -> list[int]:
        return [token for piece, token in self._ids.items() if piece.lstrip(_SPACE).isdecimal()]

    def capitalised(self) -> list[int]:
        """Return the tokens with which a sentence can begin."""
        return [token for piece, token in self._ids.items() if _CAPITALISED.fullmatch(piece)]

    def decode(self, tokens: Tokens) -> str:
        letters = "".join(self._pieces[token] for token in tokens).translate(_BYTES)
        return letters.encode("latin-1").decode(errors="ignore")

    def _word(self, word: str) -> Tokens:
        """Return a word's byte-pair encoding, in which lower tokens are joined sooner."""
        pieces = [letter for letter in word if letter in self._ids]
        while len(pieces) > 1:
            ranks = [self._ids.get(a + b, math.inf) for a, b in pairwise(pieces)]
            if min(ranks) == math.inf:
                break
            at = ranks.index(min(ranks))
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return tuple(self._ids[piece] for piece in pieces)
