"""Score both levels of hearing, with the shipped parameters, on a folder of labelled clips.

    uv run python -m bench.hearing CLIPS

docs/benchmarks.md has the folder's layout.
"""

import multiprocessing
import os
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np

from bench import clips, command
from bench.clips import Clip
from bench.conditions import lounge
from bench.methods import LEVELS, recogniser_for, whisper_folder
from training.corpus import Corpus
from voiceguess.decision import Decision
from voiceguess.language.record import CODES, Language, named
from voiceguess.problems import FileProblem
from voiceguess.recognition.listener import Listener


def heard(some: Sequence[Clip], in_lounge: bool, level: str) -> list[tuple[Clip, Decision]]:
    recogniser = recogniser_for(level, some[0].language)

    def decision(clip: Clip, seed: int) -> Decision:
        samples = clip.samples()
        if in_lounge:
            samples = lounge(samples, np.random.default_rng(seed))
        return Listener(recogniser, lambda _: clip.grammar).first_decision([samples])

    return [(clip, decision(clip, seed)) for seed, clip in enumerate(some)]


def sample(
    every: list[Clip], language: Language, sets: Sequence[str] | None, limit: int | None
) -> list[Clip]:
    usable = [clip for clip in every if clip.language is language and not clip.needs_a_profile]
    known = sorted({clip.set for clip in usable})
    if not known:
        raise FileProblem(f"No set is in {language.name} and needs no profile. Try --language.")
    if unknown := set(sets or ()) - set(known):
        raise FileProblem(f"There is no set {min(unknown)}. Choose from {', '.join(known)}.")
    random.Random(0).shuffle(usable)
    return [clip for name in sets or known for clip in [c for c in usable if c.set == name][:limit]]


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--language", choices=CODES, default="en", help="that of the sets")
    parser.add_argument("--sets", nargs="+", metavar="SET", help="only these")
    parser.add_argument("--limit", type=clips.positive, help="a fixed sample from each set")
    parser.add_argument("--lounge", action="store_true", help="from across a ringing room")
    parser.add_argument("--held-out", action="store_true", help="only the held-out speakers")
    options = parser.parse_args()
    whisper_folder()

    every = clips.read(options.clips)
    if options.held_out:
        every = Corpus(options.clips, every).held_out
    some = sample(every, named(options.language), options.sets, options.limit)
    with multiprocessing.get_context("spawn").Pool(len(LEVELS)) as pool:
        results = pool.map(partial(heard, some, options.lounge), LEVELS)
    print(clips.table(dict(zip(LEVELS, map(clips.count, results)))))


if __name__ == "__main__":
    command.run(main)
