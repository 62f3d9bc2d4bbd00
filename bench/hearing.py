"""Score both levels of hearing, with the shipped parameters, on a folder of labelled clips.

    uv run python -m bench.hearing CLIPS

docs/benchmarks.md has the folder's layout. --compare and --plot need the packages of
training/requirements.txt.
"""

import importlib.util
import math
import multiprocessing
import os
import random
import re
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np

from bench import clips, command
from bench.clips import Clip
from bench.conditions import CONDITIONS, lounge
from bench.methods import LEVELS, METHODS, whisper_folder
from bench.without import PARTS, without
from voiceguess.language.record import CODES, Language, named
from voiceguess.language.replies import SURE, Reply
from voiceguess.problems import FileProblem


@dataclass(frozen=True)
class Run:
    results: list[tuple[Clip, Reply]]
    seconds: list[float]
    peak_megabytes: float  # This is known only on Linux.


def run(name: str, some: Sequence[Clip], lacking: str | None, in_lounge: bool) -> Run:
    results, times = [], []
    with without(lacking):
        method = METHODS[name](some[0].language)
        for seed, clip in enumerate(some):
            samples = clip.samples()
            if in_lounge:
                samples = lounge(samples, np.random.default_rng(seed))
            if change := CONDITIONS.get(clip.set):
                samples = change(samples, np.random.default_rng(0)).astype(np.float32)
            reply, seconds = method(samples, clip.grammar)
            results.append((clip, reply))
            times += [seconds] if seconds else []
    status = Path("/proc/self/status")
    peak = status.exists() and re.search(r"VmHWM:\s*(\d+)", status.read_text())
    return Run(results, times, int(peak[1]) / 1000 if peak else math.nan)


def plot(runs: Mapping[str, Run], file: Path) -> None:
    import matplotlib.pyplot as plt

    def point(results: list[tuple[Clip, Reply]], threshold: float) -> tuple[float, float]:
        acted = [(c, r) for c, r in results if r.meaning and r.confidence >= threshold]
        others = sum(clip.expect == "none" for clip, _ in results)
        false = sum(c.expect == "none" and not c.is_harmless(r) for c, r in acted)
        right = sum(c.is_meant(r) for c, r in acted)
        return 100 * false / max(others, 1), 100 * right / max(len(results) - others, 1)

    plt.rcParams["svg.fonttype"] = "none"
    _, axes = plt.subplots(figsize=(6, 4), layout="constrained")
    for name, result in runs.items():
        [dot] = axes.plot(*point(result.results, SURE), "o", label=name)
        if name in LEVELS:
            curve = [point(result.results, 1 / (1 + np.exp(-x))) for x in np.linspace(-6, 7, 60)]
            axes.plot(*zip(*curve), color=dot.get_color())
    axes.set_xscale("symlog", linthresh=5)
    axes.set_xticks([0, 2, 5, 10, 20, 50, 100], labels=["0", "2", "5", "10", "20", "50", "100"])
    axes.set(xlabel="other sounds acted on, %", ylabel="replies acted on rightly, %")
    lowest = min(point(result.results, SURE)[1] for result in runs.values())
    axes.set(xlim=(-0.3, 100), ylim=(lowest - 10, 100))
    axes.legend(loc="lower center")
    axes.grid(alpha=0.3)
    plt.savefig(file, metadata={"Date": None, "Creator": None})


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
    parser.add_argument(
        "--conditions", action="store_true", help="replies, as other rooms and throats give them"
    )
    parser.add_argument(
        "--compare", action="store_true", help="beside three baselines, with time and memory"
    )
    parser.add_argument("--lounge", action="store_true", help="from across a ringing room")
    parser.add_argument("--without", choices=PARTS, help="with this part taken out")
    parser.add_argument("--plot", type=Path, help="write right answers against false accepts here")
    options = parser.parse_args()
    for flag, library in ("compare", "transformers"), ("plot", "matplotlib"):
        if getattr(options, flag) and not importlib.util.find_spec(library):
            parser.error(f"--{flag} needs {library}: see training/requirements.txt")
    if options.compare and options.language != "en":
        parser.error("the baselines of --compare hear only English")
    whisper_folder()

    some = sample(clips.read(options.clips), named(options.language), options.sets, options.limit)
    if options.conditions:
        replies = [clip for clip in some if clip.expect != "none" and not clip.is_mixed]
        some = [replace(c, set=name) for name in ("as recorded", *CONDITIONS) for c in replies]
    names = list(METHODS if options.compare else LEVELS)
    # Each gets a fresh process, so that its memory is its own. To be timed, they run one at a time.
    context = multiprocessing.get_context("spawn")
    with context.Pool(1 if options.compare else len(names), maxtasksperchild=1) as pool:
        jobs = [(name, some, options.without, options.lounge) for name in names]
        runs = dict(zip(names, pool.starmap(run, jobs, chunksize=1)))
    print(clips.table({name: clips.count(result.results) for name, result in runs.items()}))
    if replies := sum(clip.expect != "none" for clip in some):
        likeliest = (sum(c.is_meant(reply) for c, reply in r.results) for r in runs.values())
        cells = " | ".join(f"{100 * right / replies:.1f}" for right in likeliest)
        print(f"| likeliest reading right, however unsure | {replies} | {cells} |")
    if options.compare:
        times = (1000 * statistics.median(r.seconds or [math.nan]) for r in runs.values())
        peaks = (r.peak_megabytes for r in runs.values())
        for title, row in ("median ms", times), ("peak MB", peaks):
            print(f"| {title} | {len(some)} | " + " | ".join(f"{x:.0f}" for x in row) + " |")
    if options.plot:
        plot(runs, options.plot)


if __name__ == "__main__":
    command.run(main)
