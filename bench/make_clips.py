"""Make a folder of labelled synthetic clips, for bench.hearing and bench.games.

    uv run --extra natural python -m bench.make_clips FOLDER

Three of Piper's voices, on which nothing was fitted, say bench/phrases.tsv at three pitches. The
kitchen, the television and the room are made up too. It downloads 240 MB of voices, once.
Those cannot speak other languages, so for --lines es, de or fr three of espeak-ng's do.
"""

import csv
import io
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import soundfile
import soxr

from bench import clips, command, conditions
from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.record import ENGLISH
from voiceguess.models import NATURAL_VOICE, Model
from voiceguess.problems import FileProblem
from voiceguess.speaking import natural_voice
from voiceguess.speaking.natural_process import libraries


def _piper(subfolder: str, megabytes: int, network: str, settings: str) -> Model:
    name = "-".join(subfolder.split("/")[1:]) + ".onnx"
    sha256 = {name: network, f"{name}.json": settings}
    return replace(NATURAL_VOICE, subfolder=subfolder, megabytes=megabytes, sha256=sha256)


VOICES = {
    "john": _piper(
        "en/en_US/john/medium",
        64,
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
    "cori": _piper(
        "en/en_GB/cori/high",
        115,
        "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
        "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
    ),
    "ljspeech": NATURAL_VOICE,
}
PITCHES = {"low": 0.88, "own": 1.0, "high": 1.14}  # The pace changes with the pitch.
MANNER = {"length_scale": 1.1, "noise_scale": 0.4, "noise_w_scale": 0.3}  # This is unhurried.
_NEWS = (
    "Rain will spread from the west overnight and the wind will be higher than yesterday",
    "the council says that no more than forty homes can be built on the lower field",
    "and in sport the visitors were right back in the match before the referee had to stop it",
    "prices are up again this month although bread costs a little less than it did",
    "after the break we meet a baker who gets ready for work at three every morning",
)
_ESPEAKS = ("m3", "m7", "f2")
_LINES = sorted(file.stem for file in Path(__file__).parent.glob("*.tsv"))
_MARGIN = RATE // 10


def speaker(name: str, **manner: float) -> Callable[[str], Samples]:
    """Return a function that says a text with no silence around it. `manner` is passed to Piper."""
    onnxruntime, piper = libraries()
    onnxruntime.set_seed(0)
    voice = piper.PiperVoice.load(VOICES[name].download() / next(iter(VOICES[name].sha256)))

    def say(text: str) -> Samples:
        [chunk] = voice.synthesize(text, piper.SynthesisConfig(**manner))
        return _trimmed(soxr.resample(chunk.audio_float_array / 4, chunk.sample_rate, RATE))

    return say


def espeak(text: str, accent: str, name: str, speed: float = 0.9) -> Samples:
    flags = ["--stdout", "-s", f"{170 * speed:.0f}", "-v", f"{accent}+{name}"]
    wav = subprocess.check_output(["espeak-ng", *flags, text])
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return _trimmed(soxr.resample(samples / 3, rate, RATE))


def _trimmed(samples: Samples) -> Samples:
    audible = np.flatnonzero(np.abs(samples) > 0.002)
    return samples[audible[0] : audible[-1]]


def spoken(folder: Path, lines: str) -> Iterator[list[str]]:
    """Write each clip, and yield its row."""
    with Path(__file__).with_name(f"{lines}.tsv").open(encoding="utf-8") as table:
        phrases = list(csv.DictReader(table, delimiter="\t"))
    language = clips.language_of(phrases[0]["set"])
    for name in VOICES if language is ENGLISH else _ESPEAKS:
        print(f"{name} is speaking", file=sys.stderr)
        if language is ENGLISH:
            say = speaker(name, **MANNER)
        else:
            say = partial(espeak, accent=language.code, name=name)
        for pitch, times in PITCHES.items():
            (folder / f"{name}-{pitch}").mkdir()
            for count, phrase in enumerate(phrases):
                row = phrase | {"file": f"{name}-{pitch}/{count}.flac", "tolerate": ""}
                row["speaker"] = f"{name}-{pitch}"
                samples = soxr.resample(say(phrase["said"]), times * RATE, RATE)
                soundfile.write(folder / row["file"], np.pad(samples, _MARGIN), RATE)
                yield [row[column] for column in clips.COLUMNS]


def surroundings() -> dict[str, Samples]:
    rng, say = np.random.default_rng(0), speaker("cori")
    fan = np.convolve(rng.standard_normal(30 * RATE), np.hanning(12), "same")
    return {
        "kitchen.flac": conditions.with_clinks(fan.astype(np.float32), rng, count=40),
        "television.flac": np.concatenate([say(line) for line in _NEWS]),
        "office.wav": conditions.room_response(rng, 0.5, strength=1.5),
        "loudspeaker.wav": conditions.room_response(rng, 0.5, strength=0.7),
    }


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty one")
    parser.add_argument("--lines", choices=_LINES, default="phrases", help="which file in bench/")
    options = parser.parse_args()
    folder = options.folder
    if not natural_voice.is_installed():
        raise FileProblem("This needs piper-tts. Run it with `uv run --extra natural`.")
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise FileProblem(f"{folder} is not empty. Name a new folder.")
    for model in VOICES.values():
        model.download()  # This comes first, so that a failure leaves the folder empty.
    rows = [clips.COLUMNS, *spoken(folder, options.lines)]
    for name, samples in surroundings().items():
        soundfile.write(folder / name, samples / np.abs(samples).max() / 2, RATE)
    (folder / "clips.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    print(f"{len(rows) - 1} clips are in {folder}.")


if __name__ == "__main__":
    command.run(main)
