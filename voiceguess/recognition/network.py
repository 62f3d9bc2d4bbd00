"""The adapter and the denoiser, which `python -m training` fits, are networks of this shape."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array


@dataclass(frozen=True)
class Network:
    """This is a linear map plus one hidden layer. The last row of each input matrix is its bias."""

    direct: Array
    hidden: Array
    output: Array

    @classmethod
    def load(cls, file: Path) -> Network:
        with np.load(file) as arrays:
            return cls(**{name: part.astype(np.float32) for name, part in arrays.items()})

    def __call__(self, rows: Array) -> Array:
        rows = np.hstack([rows, np.ones((len(rows), 1))]).astype(np.float32)
        return np.asarray(rows @ self.direct + np.maximum(rows @ self.hidden, 0) @ self.output)
