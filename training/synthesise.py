"""Speak training/sentences/en.txt, and single words, in twenty synthetic voices, as labelled clips.

    npm pack kokoro-js@1.2.1 && tar xf kokoro-js-1.2.1.tgz
    python -m training.synthesise package/voices FOLDER

The model is Kokoro-82M, and its voices come from its makers' npm package. Piper, from
training/requirements.txt, gives only the espeak phonemes and the ONNX Runtime.
"""

import json
import random
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voiceguess.devices.samples import Samples
from voiceguess.language import notation
from voiceguess.language.record import ENGLISH
from voiceguess.models import Model
from voiceguess.speaking.natural_process import libraries

NETWORK = Model(
    "onnx-community/Kokoro-82M-v1.0-ONNX",
    "1939ad2a8e416c0acfeecc08a694d14ef25f2231",
    megabytes=326,
    sha256={"model.onnx": "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb"},
    meanwhile="its shipped parameters",
    subfolder="onnx",
)
TOKENS = replace(
    NETWORK,
    sha256={"tokenizer.json": "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34"},
    subfolder="",
)
# These also speak the other synthetic clips, so that cross-validation keeps each on one side.
SPEAKERS = (
    "af_alloy af_bella af_jessica af_nicole af_river af_sky am_echo am_fenrir am_michael am_puck "
    "bf_alice bf_isabella bm_daniel bm_george ef_dora em_santa hf_beta hm_psi im_nicola pm_alex"
).split()
SENTENCES = Path(__file__).with_name("sentences")
TAKES = 4  # Talk, and lines that hold numbers, get half as many takes again.
COMMON_WORDS = 700  # Each is said once, so whatever judges it in cross-validation has not met it.
RHYMES = (
    "fire tire wire liar buyer prior hair hiya flower tower slower mower grower lawyer lover "
    "lore law floor guess mess bless chess yet yeast jess light night white ride rice hello "
    "snow note nose toe town done gown dawn cup app pup off top shop stock step hell held "
    "bigot digger taller collect connect send friend and heady steady redder onto until"
).split()
_SETS = {"talk": ("more-talk", "answer"), "word": ("more-words", "answer")}
_DIGITS = "oh one two three four five six seven eight nine".split()


def lines(rng: random.Random) -> Iterator[tuple[str, str]]:
    """Yield each take's kind of question, and its text."""
    spoken = partial(notation.spoken, ENGLISH)

    def number(blank: re.Match[str]) -> str:
        first, rest = _DIGITS[rng.randint(1, 9)], [rng.choice(_DIGITS), rng.choice(_DIGITS)]
        return {
            "{n}": spoken(rng.randint(2, rng.choice([100, 100, 999]))),
            "{digits}": " ".join([first, *rest]),
            "{shorthand}": f"{first} {spoken(rng.randint(10, 99))}",
        }[blank[0]]

    for line in (SENTENCES / "en.txt").read_text().splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif not line.startswith("#"):
            for _ in range(TAKES * 3 // 2 if kind == "talk" or "{" in line else TAKES):
                yield kind, re.sub(r"{\w+}", number, line)


def words(rng: random.Random) -> Iterator[tuple[str, str]]:
    """Yield many different words, so that what is fitted cannot expect only the game's own."""
    from voiceguess.recognition.sphinx.scoring import common_words

    common = rng.sample(
        [word for word, _, _ in common_words(ENGLISH) if len(word) > 2], COMMON_WORDS
    )
    for word in [*common, *RHYMES * 2, *ENGLISH.rules.words_in("usual") * 2]:
        yield "word", word.capitalize() + rng.choice("..!")


def kokoro(voices: Path) -> Callable[[str, str, str, float], Samples]:
    """Return a function that says a text in one of espeak's accents, in a voice, and at a speed."""
    onnxruntime, piper = libraries()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    network = onnxruntime.InferenceSession(NETWORK.download() / "model.onnx", options)
    tokens = json.loads((TOKENS.download() / "tokenizer.json").read_bytes())["model"]["vocab"]
    tokens.setdefault("\N{LATIN LETTER SMALL CAPITAL Y}", tokens["y"])  # German needs this one.
    espeak = piper.phonemize_espeak.EspeakPhonemizer()

    def say(text: str, accent: str, speaker: str, speed: float) -> Samples:
        sentences = espeak.phonemize(accent, text)
        ids = [tokens[sign] for sign in " ".join(map("".join, sentences)) if sign in tokens]
        style = np.fromfile(voices / f"{speaker}.bin", np.float32).reshape(-1, 1, 256)[len(ids)]
        given = {"input_ids": [[0, *ids, 0]], "style": style, "speed": np.float32([speed])}
        return soxr.resample(network.run(None, given)[0][0] / 3, 24_000, 16_000)

    return say


def main(voices: Path, folder: Path) -> None:
    say = kokoro(voices)
    rows = ["file\tset\tspeaker\tsaid\tasking\texpect\ttolerate"]
    folder.mkdir(exist_ok=True)
    takes = []
    for source, rng in (lines, random.Random(0)), (words, random.Random(0)):
        takes += [(*take, rng.choice(SPEAKERS), rng.uniform(0.85, 1.15)) for take in [*source(rng)]]
    for count, (kind, text, speaker, speed) in enumerate(takes):
        if not (file := folder / f"{count}.flac").exists():  # An interrupted run resumes here.
            accent = "en" if speaker[0] == "b" else "en-us"
            soundfile.write(file, say(text, accent, speaker, speed), 16_000)
        name, asking = _SETS.get(kind, ("more-sentences", kind))
        rows.append("\t".join([f"{count}.flac", name, speaker, text, asking, "", ""]))
        (folder / "clips.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
