"""Taught words, in quiet and 10 dB above a kitchen, through the real commands.

uv run python -m bench.taught CLIPS
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import soundfile

from bench import clips, conditions
from bench.room import VOICEGUESS
from voiceguess.devices import soundfiles
from voiceguess.devices.samples import RATE


def main(folder: Path) -> None:
    rng = np.random.default_rng(0)
    kitchen = np.concatenate(list(soundfiles.read(folder / "recorded/kitchen.flac")))
    tests = [clip for clip in clips.read(folder) if clip.set in clips.NEED_A_PROFILE]
    counts = {
        room: {name: Counter[str]() for name in clips.NEED_A_PROFILE}
        for room in ("quiet", "kitchen")
    }
    with tempfile.TemporaryDirectory() as home:

        def run(*arguments: object) -> str:
            env = os.environ | {"VOICEGUESS_HOME": home}
            return subprocess.check_output([*VOICEGUESS, *map(str, arguments)], env=env, text=True)

        for speaker in sorted({clip.speaker for clip in tests}):
            run("teach", "--profile", speaker, "--from", folder / "recorded/teach" / speaker)
            own = [clip for clip in tests if clip.speaker == speaker]
            noisy = [Path(home, f"{index}.wav") for index in range(len(own))]
            for clip, file in zip(own, noisy):
                samples = np.pad(clip.samples(), (RATE, 0))
                soundfile.write(file, conditions.with_noise(samples, kitchen, 10, rng), RATE)
            for room, files in (("quiet", [clip.file for clip in own]), ("kitchen", noisy)):
                lines = run("hear", "--json", "--profile", speaker, *files).splitlines()
                for clip, heard in zip(own, map(json.loads, lines)):
                    acted = "right" if heard["meaning"] == clip.expect else "wrong"
                    outcome = {"sure": acted, "unsure": "asked"}.get(heard["verdict"], "ignored")
                    counts[room][clip.set][
                        "ignored" if heard["meaning"] == clip.tolerate else outcome
                    ] += 1
    print(clips.table(counts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
