"""Speak training/sentences.txt in twenty synthetic voices, as a folder of labelled clips.

    uv run --with piper-tts python -m training.synthesise VOICES FOLDER

The model is Kokoro-82M. VOICES is the `voices` folder of its makers' npm package, kokoro-js.
Piper is needed only for the espeak phonemes and the ONNX Runtime that come with it.
"""

import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper.phonemize_espeak import EspeakPhonemizer

MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
# The speakers of the other synthetic clips, so that cross-validation keeps each on one side.
SPEAKERS = (
    "af_alloy af_bella af_jessica af_nicole af_river af_sky am_echo am_fenrir am_michael am_puck "
    "bf_alice bf_isabella bm_daniel bm_george ef_dora em_santa hf_beta hm_psi im_nicola pm_alex"
).split()
TAKES = 4  # of each line; half as many again of talk, and of lines that hold numbers
_DIGITS = "oh one two three four five six seven eight nine".split()


def lines(rng: random.Random) -> Iterator[tuple[str, str]]:
    """Each take's kind of question, and its text."""
    from voiceguess.language.numerals import spoken

    def number(blank: re.Match[str]) -> str:
        first, rest = _DIGITS[rng.randint(1, 9)], [rng.choice(_DIGITS), rng.choice(_DIGITS)]
        return {
            "{n}": spoken(rng.randint(2, rng.choice([100, 100, 999]))),
            "{digits}": " ".join([first, *rest]),
            "{shorthand}": f"{first} {spoken(rng.randint(10, 99))}",
        }[blank[0]]

    for line in Path(__file__).with_name("sentences.txt").read_text().splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif not line.startswith("#"):
            for _ in range(TAKES + TAKES * (kind == "talk" or "{" in line) // 2):
                yield kind, re.sub(r"{\w+}", number, line)


def main(voices: Path, folder: Path) -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    network = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    tokens = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_text())["model"][
        "vocab"
    ]
    espeak, rng = EspeakPhonemizer(), random.Random(0)
    rows = ["file\tset\tspeaker\tsaid\tasking\texpect\ttolerate"]
    folder.mkdir(exist_ok=True)
    for count, (kind, text) in enumerate(list(lines(rng))):
        speaker, speed = rng.choice(SPEAKERS), rng.uniform(0.85, 1.15)
        sentences = espeak.phonemize("en" if speaker[0] == "b" else "en-us", text)
        ids = [tokens[sign] for sign in " ".join(map("".join, sentences)) if sign in tokens]
        style = np.fromfile(voices / f"{speaker}.bin", np.float32).reshape(-1, 1, 256)[len(ids)]
        given = {"input_ids": [[0, *ids, 0]], "style": style, "speed": np.float32([speed])}
        samples = soxr.resample(network.run(None, given)[0][0] / 3, 24_000, 16_000)
        soundfile.write(folder / f"{count}.flac", samples, 16_000)
        name, asking = ("more-talk", "answer") if kind == "talk" else ("more-sentences", kind)
        rows.append("\t".join([f"{count}.flac", name, speaker, text, asking, "", ""]))
        (folder / "clips.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
