"""Write tests/clips/: a few synthetic replies, and things that are not replies.

    uv run --with piper-tts python training/make_test_clips.py

The voices are two of Piper's, from rhasspy/piper-voices.
"""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download

from voiceguess.speaking.natural_process import libraries

FOLDER = Path(__file__).parents[1] / "tests" / "clips"
VOICES = {
    "john": "en/en_US/john/medium/en_US-john-medium",
    "cori": "en/en_GB/cori/high/en_GB-cori-high",
}
SAID = {
    "answer": {
        **{word: word for word in ("higher", "lower", "yes", "no", "undo", "help")},
        **{"too high": "lower", "you got it": "yes", "stop": "end", "speak slowly": "slower"},
        **{"it's forty two": "number:42"},
        **dict.fromkeys(("hello", "banana", "warmer", "can you lower the blinds"), "none"),
    },
    "ready": {
        "ready": "ready",
        "between five and fifty": "range:5:50",
        "let me guess": "player_guesses",
    },
    "number": {
        "thirteen": "number:13",
        "thirty": "number:30",
        "five hundred and twelve": "number:512",
    },
}


SENTENCES = {
    **dict.fromkeys(("not right", "not correct", "incorrect"), "no"),
    **dict.fromkeys(
        ("no, that's a bit too big", "not low enough", "higher, no wait, lower"), "lower"
    ),
    **{"yeah, you found it": "yes", "it's under sixty": "clue", "not higher": "none"},
    **{"we need a bigger table": "none", "not": "no", "right": "yes"},
}


def main() -> None:
    _, piper = libraries()
    FOLDER.mkdir(exist_ok=True)
    rows = ["file\tset\tspeaker\tsaid\tasking\texpect\ttolerate"]
    for speaker, path in VOICES.items():
        model, config = (
            hf_hub_download("rhasspy/piper-voices", path + end) for end in (".onnx", ".onnx.json")
        )
        voice = piper.PiperVoice.load(model, config)
        sentences = [("answer", SENTENCES)] if speaker == "john" else []
        for asking, phrases in [*SAID.items(), *sentences]:
            for said, expect in phrases.items():
                steady = piper.SynthesisConfig(length_scale=1.1, noise_scale=0.3, noise_w_scale=0.0)
                [chunk] = voice.synthesize(f"{said.capitalize()}.", steady)
                samples = soxr.resample(chunk.audio_float_array / 4, chunk.sample_rate, 16_000)
                audible = np.flatnonzero(np.abs(samples) > 0.002)
                name = re.sub("[,']", "", f"{speaker}-{said}.flac").replace(" ", "-")
                soundfile.write(
                    FOLDER / name, np.pad(samples[audible[0] : audible[-1]], 1600), 16_000
                )
                kind = "others" if expect == "none" else "replies"
                kind = "sentences" if phrases is SENTENCES else kind
                rows.append("\t".join([name, kind, speaker, said, asking, expect, ""]))
    (FOLDER / "clips.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()
