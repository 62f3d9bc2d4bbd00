"""Make every weight file that the game ships, and write each over its place in voiceguess/.

    python -m training CLIPS WORK

CLIPS is a folder of labelled clips, from the sources of training/manifest.toml. Each step leaves
its result in WORK, and is passed over if that is there already. So a run can be stopped and
resumed, and deleting a result redoes its step. docs/hearing.md lists the steps and what they need.
"""

import os
import pickle
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np

from bench import command
from bench.methods import whisper_folder
from training import (
    adapter,
    calibration,
    cases,
    convert_silero,
    denoiser,
    examples,
    shipped,
    synthesise,
    tuning,
    voices,
)
from training.augmentation import Augmenter
from training.corpus import Corpus
from voiceguess.devices.samples import Array

_CORES, _SHARDS = 2, 16


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("work", type=Path, help="a folder for the results of the steps")
    options = parser.parse_args()
    whisper_folder()
    work, synthetic = options.work, options.work / "synthetic"
    synthetic.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(_CORES) as pool:
        _ship(work, shipped.SILERO, convert_silero.weights)
        voices.fetch(synthetic)
        list(pool.map(partial(synthesise.speak, synthetic), synthesise.batches(synthetic)))
        corpus = Corpus.read(options.clips, synthetic)
        _correct_the_recognisers(pool, work, corpus)
        calibration.fit_and_report(_hear_the_held_out(pool, work, corpus))


def _correct_the_recognisers(pool: Executor, work: Path, corpus: Corpus) -> None:
    given = _kept(work / "examples.pickle", examples.cut, corpus), Augmenter(corpus)
    steps = {
        shipped.TUNING: tuning.fit,
        shipped.ADAPTER: adapter.fit,
        shipped.DENOISER: denoiser.fit,
    }
    for done in [pool.submit(_ship, work, file, fit, *given) for file, fit in steps.items()]:
        done.result()


def _hear_the_held_out(pool: Executor, work: Path, corpus: Corpus) -> list[cases.Case]:
    """Return the cases. They are kept by the weights that made them, so none can be out of date."""
    folder = work / f"cases-{shipped.fingerprint()[:12]}"
    folder.mkdir(exist_ok=True)
    jobs = [
        pool.submit(_kept, folder / f"{name}-{at}.pickle", hear, corpus, slice(at, None, count))
        for name, hear, count in (
            ("taught", cases.taught, _CORES),
            ("speech", cases.speech, _SHARDS),
        )
        for at in range(count)
    ]
    return [case for job in jobs for case in job.result()]


def _ship(work: Path, file: Path, fit: Callable[..., Mapping[str, Array]], *given: Any) -> None:
    arrays = _kept(work / f"{file.stem}.pickle", fit, *given)
    np.savez_compressed(file, **{name: each.astype(np.float16) for name, each in arrays.items()})


def _kept(file: Path, step: Callable[..., Any], *given: Any) -> Any:
    """Return the result of a step, which is run only if the file does not hold that already."""
    if not file.exists():
        draft = file.with_suffix(".part")
        draft.write_bytes(pickle.dumps(step(*given)))
        draft.replace(file)
    return pickle.loads(file.read_bytes())


if __name__ == "__main__":
    command.run(main)
