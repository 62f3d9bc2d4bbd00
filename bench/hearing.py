"""Both levels beside three baselines, on a folder of labelled clips: accuracy, time and memory.

    uv run --with torch --with transformers --with matplotlib python -m bench.hearing CLIPS

With --conditions, the two levels alone, on the answers as other rooms and throats would give them.
"""

from __future__ import annotations

import argparse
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

from bench import clips
from bench.clips import NEED_A_PROFILE, Clip
from bench.conditions import CONDITIONS
from bench.methods import METHODS
from voiceguess.language.replies import SURE, Reply
from voiceguess.models import WHISPER

LEVELS = ("basic", "best")


@dataclass(frozen=True)
class Run:
    results: list[tuple[Clip, Reply]]
    median_seconds: float
    peak_megabytes: float


def run(name: str, some: Sequence[Clip]) -> Run:
    method, results, times = METHODS[name](), [], []
    for clip in some:
        samples = clip.samples()
        if clip.set in CONDITIONS:
            samples = CONDITIONS[clip.set](samples, np.random.default_rng(0)).astype(np.float32)
        reply, seconds = method(samples, clip.grammar)
        results.append((clip, reply))
        times += [seconds] if seconds else []
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    assert peak
    return Run(results, statistics.median(times), int(peak[1]) / 1000)


def plot(runs: Mapping[str, Run], file: Path) -> None:
    import matplotlib.pyplot as plt

    def point(results: list[tuple[Clip, Reply]], threshold: float) -> tuple[float, float]:
        acted = [(c, r) for c, r in results if r.meaning and r.confidence >= threshold]
        others = sum(clip.expect == "none" for clip, _ in results)
        false = sum(c.expect == "none" and not c.is_harmless(r) for c, r in acted)
        right = sum(c.is_meant(r) for c, r in acted)
        return 100 * false / others, 100 * right / (len(results) - others)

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
    axes.set(xlim=(-0.3, 100), ylim=(40, 100))
    axes.legend(loc="lower center")
    axes.grid(alpha=0.3)
    plt.savefig(file, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("clips", type=Path)
    parser.add_argument("--limit", type=int, help="a fixed sample of this many clips from each set")
    parser.add_argument("--plot", type=Path, help="write right answers against false accepts here")
    parser.add_argument("--conditions", action="store_true")
    options = parser.parse_args()
    if not WHISPER.find():
        parser.error("run `voiceguess download` first")

    every = clips.read(options.clips)
    random.Random(0).shuffle(every)
    if options.conditions:
        answers = [clip for clip in every if clip.set in ("answers", "higher-lower")]
        every = [replace(c, set=name) for name in ("as recorded", *CONDITIONS) for c in answers]
    sets = sorted({clip.set for clip in every} - set(NEED_A_PROFILE))
    some = [clip for name in sets for clip in [c for c in every if c.set == name][: options.limit]]

    runs = {}
    for name in LEVELS if options.conditions else METHODS:
        # A fresh process each, one at a time, so that the memory and the core are its own.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            runs[name] = pool.apply(run, (name, some))
    print(clips.table({name: clips.count(result.results) for name, result in runs.items()}))
    print(
        "| median ms | "
        + " | ".join(f"{r.median_seconds * 1000:.0f}" for r in runs.values())
        + " |"
    )
    print("| peak MB | " + " | ".join(f"{r.peak_megabytes:.0f}" for r in runs.values()) + " |")
    if options.plot:
        plot(runs, options.plot)


if __name__ == "__main__":
    main()
