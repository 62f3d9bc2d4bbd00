"""In this child process Piper renders lines to files. Nothing else imports Piper, which is GPL."""

import io
import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from voiceguess.devices.child import Parent

_FIXED_SHARE = 0.2  # Piper's length_scale does not stretch this share of a line's length.
_BETWEEN_SENTENCES_SECS = 0.15


def libraries() -> tuple[Any, Any]:
    """Return ONNX Runtime, and Piper, which imports it. Never import either in any other way."""
    # Unless this is set before the import, ONNX Runtime reports to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # noqa: TID251
    import piper  # noqa: TID251

    # This is for Windows' own tracing, which ignores the variable.
    onnxruntime.disable_telemetry_events()
    return onnxruntime, piper


@cache
def loaded(wanted: str) -> tuple[Any, str]:
    """Return the voice that this JSON describes, and its language. This changes the folder."""
    onnxruntime, piper = libraries()
    file, modified, config, language = json.loads(wanted)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other cores are for hearing.
    options.enable_cpu_mem_arena = False  # An arena would keep whatever the longest line needed.
    # Optimising takes over a second, and makes the game's own voice no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    if Path(file).stat().st_mtime_ns != modified:  # Its lines would be kept as the old voice's.
        sys.exit("its file has changed since the game began")
    config = piper.PiperConfig.from_dict(config)
    # On Windows, espeak exits if the path to its data has an accent in it.
    data = piper.phonemize_espeak.ESPEAK_DATA_DIR
    os.chdir(data.parent)
    voice = piper.PiperVoice(session=session, config=config, espeak_data_dir=Path(data.name))
    return voice, language


def serve(request: dict[str, Any]) -> None:
    _, piper = libraries()
    (voice, language), speed = loaded(request["voice"]), request["speed"]
    stretch = voice.config.length_scale * (1 / speed - _FIXED_SHARE) / (1 - _FIXED_SHARE)
    # With no noise in it a line is the same every time, so what was checked is what is heard.
    config = piper.SynthesisConfig(length_scale=stretch, noise_scale=0, noise_w_scale=0)
    rate = voice.config.sample_rate
    pause = (0, round(_BETWEEN_SENTENCES_SECS / speed * rate))
    sounds = filter(None, voice.phonemize(request["text"]))
    sentences = [
        np.pad(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), config), pause)
        for phonemes in (map(_unlike_a_teen, sounds) if language == "en" else sounds)
    ]
    soundfile.write(wav := io.BytesIO(), np.concatenate(sentences), rate, "FLOAT", format="WAV")
    # Python writes the file, because libsndfile would not say why it failed.
    Path(request["file"]).write_bytes(wav.getvalue())


def _unlike_a_teen(phonemes: list[str]) -> list[str]:
    """Return the phonemes with a last "ty?" unstressed, or "sixty?" would sound like "sixteen?"."""
    return [*phonemes[:-3], *"di."] if phonemes[-3:] == [*"ti?"] else phonemes


def main() -> None:
    parent = Parent()
    for tag, payload in parent.messages():
        serve(json.loads(payload))
        parent.send_json(tag, {})


if __name__ == "__main__":
    main()
