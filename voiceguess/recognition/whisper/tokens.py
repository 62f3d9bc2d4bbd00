"""Whisper's tokens, for the plain English that the grammars hold."""

import json
import math
import re
from itertools import pairwise
from pathlib import Path

Tokens = tuple[int, ...]

END = 50257
# Start of transcript, English, transcribe, no timestamps.
PROMPT = (50258, 50259, 50359, 50363)
_SPACE = "\N{LATIN CAPITAL LETTER G WITH DOT ABOVE}"
_CAPITALISED = re.compile(f"{_SPACE}[A-Z][a-z]*")


class Vocabulary:
    def __init__(self, file: Path) -> None:
        self._ids: dict[str, int] = json.loads(file.read_bytes())
        self._pieces = {token: piece for piece, token in self._ids.items()}

    def encode(self, text: str) -> Tokens:
        """The text as it would follow a space."""
        return tuple(token for word in text.split() for token in self._word(_SPACE + word))

    def mark(self, punctuation: str) -> int:
        return self._ids[punctuation]

    def digits(self) -> list[int]:
        return [token for piece, token in self._ids.items() if piece.lstrip(_SPACE).isdecimal()]

    def capitalised(self) -> list[int]:
        """The tokens with which an English sentence can begin."""
        return [token for piece, token in self._ids.items() if _CAPITALISED.fullmatch(piece)]

    def decode(self, tokens: Tokens) -> str:
        return "".join(self._pieces[token] for token in tokens).replace(_SPACE, " ")

    def _word(self, word: str) -> Tokens:
        """Byte-pair encoding: the lower a token's number, the sooner its two halves are joined."""
        pieces = [letter for letter in word if letter in self._ids]
        while len(pieces) > 1:
            ranks = [self._ids.get(a + b, math.inf) for a, b in pairwise(pieces)]
            if min(ranks) == math.inf:
                break
            at = ranks.index(min(ranks))
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return tuple(self._ids[piece] for piece in pieces)
