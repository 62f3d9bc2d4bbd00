"""These are the small networks that training/ fits on labelled clips. None is told any word."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.language.record import ENGLISH, Language
from voiceguess.recognition.recogniser import ScoredWords

_FOLDER = Path(__file__).parent


class NativeModels:
    """These are for English, the language on which pocketsphinx's acoustic model was trained."""

    networks = _FOLDER / "fitted.npz"
    whisper_tuning = _FOLDER / "whisper" / "tuning.npz"
    dictionary = "cmudict-en-us.dict"  # This is pocketsphinx's, for words that sounds.dict lacks.

    def extra_whisper_words(self, listed: Iterable[str]) -> Iterable[str]:
        """Return no words, since whisper's commonest tokens are nearly all English already."""
        return ()

    def weigh_slowed(self, heard: ScoredWords) -> ScoredWords:
        """Trust what was heard in a slowed voice as much as anything else."""
        return heard


class BorrowedModels:
    """These are for every other language, whose words are spelt in the nearest English phones."""

    networks = _FOLDER / "fitted-borrowed.npz"
    whisper_tuning = _FOLDER / "whisper" / "tuning-borrowed.npz"
    dictionary = None

    def extra_whisper_words(self, listed: Iterable[str]) -> Iterable[str]:
        """Return the words of sounds.dict, whose tokens whisper would not otherwise score."""
        return listed

    def weigh_slowed(self, heard: ScoredWords) -> ScoredWords:
        """Doubt what was heard in a slowed voice, since with borrowed phones it is often wrong."""
        return heard.doubted()


NATIVE, BORROWED = NativeModels(), BorrowedModels()


def models_for(language: Language) -> NativeModels | BorrowedModels:
    return NATIVE if language is ENGLISH else BORROWED


@dataclass(frozen=True)
class Network:
    """This is a linear map plus one hidden layer. The last row of each input matrix is its bias."""

    direct: Array
    hidden: Array
    output: Array

    def __call__(self, rows: Array) -> Array:
        rows = np.hstack([rows, np.ones((len(rows), 1))]).astype(np.float32)
        return np.asarray(rows @ self.direct + np.maximum(rows @ self.hidden, 0) @ self.output)


def load(language: Language) -> dict[str, Network]:
    """Return the networks: `adapter` corrects features, and `basic` and `best` give log odds."""
    with np.load(models_for(language).networks) as arrays:
        return {
            name: Network(*(arrays[f"{name}.{part.name}"] for part in fields(Network)))
            for name in ("adapter", "basic", "best")
        }
