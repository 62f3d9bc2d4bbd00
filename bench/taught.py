"""Score taught words, in quiet and in noise, through the whole listening path.

    uv run python -m bench.taught CLIPS [NOISE ...]

A speaker's examples are in a folder teach/SPEAKER. Each noise is a recording, which is put 10 dB
below the speech. With none named, the folder's kitchen.flac is used.
"""

import multiprocessing
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np

from bench import clips, command, conditions
from bench.clips import Clip
from bench.methods import LEVELS, recogniser_for
from voiceguess.cli.teach import from_folder
from voiceguess.decision import Decision
from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.record import ENGLISH
from voiceguess.problems import FileProblem
from voiceguess.recognition.listener import Listener
from voiceguess.recognition.taught.matching import TaughtRecogniser, TaughtWords

_ANSWERS = grammar(ENGLISH, KINDS["answer"])  # Taught words need not be in the game's language.


def heard(
    level: str, noises: Mapping[str, Samples], examples: Path, own: list[Clip]
) -> dict[str, list[tuple[Clip, Decision]]]:
    """Return what is made of one speaker's clips, in each room."""
    rng = np.random.default_rng(0)
    usual = recogniser_for(level)
    ours = TaughtRecogniser(TaughtWords(from_folder(ENGLISH, examples, []), usual.encoder), usual)

    def decision(clip: Clip, room: str) -> Decision:
        samples = clip.samples()
        if room in noises:
            samples = conditions.with_noise(np.pad(samples, (RATE, 0)), noises[room], 10, rng)
        return Listener(ours, lambda _: _ANSWERS).first_decision([samples])

    return {room: [(clip, decision(clip, room)) for clip in own] for room in ("quiet", *noises)}


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("noises", type=Path, nargs="*")
    parser.add_argument("--hearing", choices=LEVELS, default="best")
    options = parser.parse_args()
    tests = [clip for clip in clips.read(options.clips) if clip.needs_a_profile]
    examples = {folder.name: folder for folder in options.clips.rglob("teach/*")}
    speakers = sorted({clip.speaker for clip in tests})
    if not speakers or set(speakers) - set(examples):
        raise FileProblem("This needs a set called taught, and teach/SPEAKER for each speaker.")
    noises = {file.stem: clips.whole(file) for file in options.noises}
    noises = noises or {"kitchen": clips.sound(options.clips, "kitchen.flac")}
    jobs = [(examples[name], [clip for clip in tests if clip.speaker == name]) for name in speakers]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        each = pool.starmap(partial(heard, options.hearing, noises), jobs, chunksize=1)
    rooms = {room: sum((own[room] for own in each), []) for room in each[0]}
    print(clips.table({room: clips.count(results) for room, results in rooms.items()}))


if __name__ == "__main__":
    command.run(main)
