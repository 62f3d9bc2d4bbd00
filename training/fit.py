"""Fit the shipped networks and whisper's tuning on labelled clips, and cross-validate them.

    python -m training.fit CLIPS SYNTHETIC --out FOLDER

It needs the packages of training/requirements.txt. SYNTHETIC is what training/synthesise.py writes.
It puts fitted.npz and tuning.npz in FOLDER, and prints how speakers fare who had no part in the
fitting. To ship the two, copy them over the files of those names under voiceguess/recognition/.
docs/hearing.md credits the clips behind the files as shipped.
"""

import os
import pickle
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np
from sklearn.neural_network import MLPClassifier

from bench import clips, command
from bench.clips import Clip
from bench.methods import LEVELS, recogniser_for, whisper_folder
from training import adapter, examples
from training.augmentation import Augmenter
from training.cases import Case, cases_of
from voiceguess.devices.samples import Array
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Reply
from voiceguess.recognition import confidence
from voiceguess.recognition.fitted import NATIVE, Network
from voiceguess.recognition.lexicon import Lexicon
from voiceguess.recognition.listener import Listener
from voiceguess.recognition.whisper.transformer import Tuning

# Replies and other sounds do not come in a game in the proportions of the clips. This is added
# to the log odds, and is chosen so that few enough other words are acted on.
_PRIOR = {"basic": 0.6, "best": 1.1}
_WEIGHT = {"plain": 1.0, "augmented": 0.7, "amid talk": 0.7, "turned": 0.5}
_COMMITTEE, _HIDDEN, _PENALTY = 5, 32, 0.15


def half_of(clip: Clip) -> int:
    """Return the clip's half, by its speaker. Noise has none, so it goes by what the sound is."""
    return zlib.crc32((clip.said if clip.set == "noise" else clip.speaker).encode()) % 2


def fit_adapter(augmenter: Augmenter, some: Sequence[Clip]) -> Network:
    return adapter.fit(examples.for_the_adapter(some), augmenter.utterance, [Lexicon(ENGLISH)])


def fit_tuning(augmenter: Augmenter, some: Sequence[Clip]) -> Tuning:
    from training import tuning  # This is slow to import.

    return tuning.fit(examples.for_whisper(some, augmenter), augmenter.in_step)


def gather(
    augmenter: Augmenter, network: Network, tuning: Tuning, some: Sequence[Clip]
) -> list[Case]:
    both = recogniser_for("best", ENGLISH, tuning, dict.fromkeys(("adapter", *LEVELS), network))
    return [case for clip in some for case in cases_of(clip, both, augmenter)]


def labelled(level: str, cases: Sequence[Case]) -> tuple[Array, Array, Array]:
    """Return the evidence for each contender, whether it was right, and how much it counts."""
    rows, right, weights = [], [], []
    for case in cases:
        if level == "basic" and case.clip.set == "more-words":
            continue  # These are there for whisper's tuning, and only make `basic` deafer.
        first, second = (
            (case.first, None) if level == "basic" else (case.first_with_second, case.second)
        )
        for reading in confidence.contenders(first, second):
            rows.append(confidence.evidence(reading, case.utterance, first, second))
            right.append(reading.reply.sense == case.truth)
            weights.append(_WEIGHT[case.variant])
    return np.array(rows), np.array(right), np.array(weights)


def fit_confidence(level: str, cases: Sequence[Case]) -> Network:
    x, right, weights = labelled(level, cases)
    mean, spread = x.mean(axis=0), x.std(axis=0) + 1e-6
    committee = [
        MLPClassifier(
            (_HIDDEN,), alpha=_PENALTY, max_iter=300, learning_rate_init=0.003, random_state=seed
        ).fit((x - mean) / spread, right, sample_weight=weights)
        for seed in range(_COMMITTEE)
    ]
    # Side by side, the committee is one wider network, with the scaling folded into it.
    inward = np.hstack([member.coefs_[0] for member in committee]) / spread[:, None]
    bias = np.hstack([member.intercepts_[0] for member in committee]) - mean @ inward
    direct = np.zeros((x.shape[1] + 1, 1))
    direct[-1] = np.mean([member.intercepts_[1] for member in committee]) + _PRIOR[level]
    outward = np.vstack([member.coefs_[1] for member in committee]) / _COMMITTEE
    return Network(*(part.astype("f4") for part in (direct, np.vstack([inward, bias]), outward)))


def networks_from(network: Network, cases: Sequence[Case]) -> dict[str, Network]:
    return {"adapter": network} | {level: fit_confidence(level, cases) for level in LEVELS}


def hear(
    level: str, networks: Mapping[str, Network], tuning: Tuning, some: Sequence[Clip]
) -> list[tuple[Clip, Reply]]:
    """Return the reply to each clip, as heard through the whole listening path."""
    ours = recogniser_for(level, ENGLISH, tuning, networks)
    return [
        (clip, Listener(ours, lambda _, clip=clip: clip.grammar).first_reply([clip.samples()]))
        for clip in some
        if not clip.needs_a_profile
    ]


def save_networks(networks: Mapping[str, Network], file: Path) -> None:
    parts = {
        f"{name}.{part}": array
        for name, net in networks.items()
        for part, array in asdict(net).items()
    }
    np.savez_compressed(file, **parts)


def kept(file: Path | None, work: Callable[..., Any], *arguments: Any) -> Any:
    """Return the result of slow work, which is done only if the file does not hold it already."""
    if file and file.exists():
        return pickle.loads(file.read_bytes())
    result = work(*arguments)
    if file:
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(pickle.dumps(result))
    return result


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("clips", type=Path, nargs="+", help="the first holds the noises too")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the two files")
    parser.add_argument("--keep", type=Path, help="a folder for the slow stages, to resume from")
    options = parser.parse_args()
    whisper_folder()
    everything = [
        c for folder in options.clips for c in clips.read(folder) if c.language is ENGLISH
    ]
    augmenter = Augmenter(everything, options.clips[0])
    options.out.mkdir(parents=True, exist_ok=True)
    halves = [[clip for clip in everything if half_of(clip) == half] for half in (0, 1)]

    def stage(name: str, work: Callable[..., Any], *columns: Sequence[Any]) -> Iterator[Any]:
        files = [options.keep and options.keep / f"{name}-{at}.pickle" for at in range(3)]
        return pool.map(kept, files, [work] * 3, *columns)

    with ProcessPoolExecutor(2) as pool:
        # Each half is heard with the other's corrections, or confidence would trust them too far.
        groups = [*halves[::-1], everything]
        tuning = stage("tuning", partial(fit_tuning, augmenter), groups)
        adapters = list(stage("adapter", partial(fit_adapter, augmenter), groups))
        tunings = list(tuning)
        cases = list(stage("cases", partial(gather, augmenter), adapters, tunings, halves))
        save_networks(
            networks_from(adapters[2], sum(cases, [])), options.out / NATIVE.networks.name
        )
        np.savez_compressed(options.out / NATIVE.whisper_tuning.name, **tunings[2])
        held_out = list(pool.map(networks_from, adapters, cases[::-1]))
        heard = {
            level: pool.map(partial(hear, level), held_out, tunings, halves) for level in LEVELS
        }
        print(clips.table({level: clips.count(sum(parts, [])) for level, parts in heard.items()}))


if __name__ == "__main__":
    command.run(main)
