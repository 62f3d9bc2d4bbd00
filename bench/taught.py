"""Taught words, in quiet and in noise, through the real commands.

    uv run python -m bench.taught CLIPS [NOISE ...]

A speaker's examples are in a folder teach/SPEAKER. Each noise is a recording, which is put 10 dB
below the speech. With none named, the folder's kitchen.flac is used.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import soundfile

from bench import clips, conditions
from bench.clips import Clip
from bench.room import VOICEGUESS
from voiceguess.devices.samples import RATE, Samples
from voiceguess.problems import FileProblem, Problem


def outcomes(
    examples: Path, own: list[Clip], noises: Mapping[str, Samples]
) -> Iterator[tuple[str, str, str]]:
    """For one speaker: the room, the set and the outcome of each clip."""
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as home:

        def run(*arguments: object) -> str:
            command = [*VOICEGUESS, *map(str, arguments), "--profile", "mine"]
            env = os.environ | {"VOICEGUESS_HOME": home}
            done = subprocess.run(command, env=env, text=True, capture_output=True, check=False)
            if done.returncode:
                raise FileProblem(done.stderr or done.stdout)
            return done.stdout

        run("teach", "--from", examples)
        for room in ("quiet", *noises):
            files = [clip.file for clip in own]
            if room in noises:
                files = [Path(home, f"{index}.wav") for index in range(len(own))]
                for clip, file in zip(own, files):
                    late = np.pad(clip.samples(), (RATE, 0))
                    soundfile.write(file, conditions.with_noise(late, noises[room], 10, rng), RATE)
            lines = run("hear", "--json", *files).splitlines()
            for clip, heard in zip(own, map(json.loads, lines)):
                acted = "right" if heard["meaning"] == clip.expect else "wrong"
                outcome = {"sure": acted, "unsure": "asked"}.get(heard["verdict"], "ignored")
                yield room, clip.set, "ignored" if heard["meaning"] == clip.tolerate else outcome


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("clips", type=Path)
    parser.add_argument("noises", type=Path, nargs="*")
    options = parser.parse_args()
    tests = [clip for clip in clips.read(options.clips) if clip.needs_a_profile]
    examples = {folder.name: folder for folder in options.clips.rglob("teach/*")}
    speakers = sorted({clip.speaker for clip in tests})
    if not speakers or set(speakers) - set(examples):
        raise FileProblem("This needs a set called taught, and teach/SPEAKER for each speaker.")
    noises = {file.stem: clips.whole(file) for file in options.noises}
    noises = noises or {"kitchen": clips.sound(options.clips, "kitchen.flac")}

    def of(speaker: str) -> list[tuple[str, str, str]]:
        return [*outcomes(examples[speaker], [c for c in tests if c.speaker == speaker], noises)]

    sets = sorted({clip.set for clip in tests})
    counts = {room: {name: Counter[str]() for name in sets} for room in ("quiet", *noises)}
    with ThreadPoolExecutor(2) as pool:
        for room, name, outcome in sum(pool.map(of, speakers), []):
            counts[room][name][outcome] += 1
    print(clips.table(counts))


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
