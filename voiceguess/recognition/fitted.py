"""The small networks that training/ fits on labelled clips. None of them is told any word."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.language.record import Language

FILE = Path(__file__).with_name("fitted.npz")
BORROWED = FILE.with_stem("fitted-borrowed")  # for the languages that borrow English sounds


@dataclass(frozen=True)
class Network:
    """A linear map, plus one hidden layer. The last row of each input weighting is its bias."""

    direct: Array
    hidden: Array
    output: Array

    def __call__(self, rows: Array) -> Array:
        rows = np.hstack([rows, np.ones((len(rows), 1))]).astype(np.float32)
        return np.asarray(rows @ self.direct + np.maximum(rows @ self.hidden, 0) @ self.output)


def load(language: Language) -> dict[str, Network]:
    """`adapter` corrects features for real microphones; `basic` and `best` give log odds."""
    with np.load(FILE if language.has_own_models else BORROWED) as arrays:
        return {
            name: Network(*(arrays[f"{name}.{part.name}"] for part in fields(Network)))
            for name in ("adapter", "basic", "best")
        }
