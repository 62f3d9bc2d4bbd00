"""Tune whisper's corrections further, in rooms that ring for longer, or for more languages.

    python -m training.retune CLIPS SYNTHETIC --start FOLDER/tuning.npz --out FILE

It follows training/fit.py, takes the same packages, and runs for some 25 minutes. To ship the
result, copy it over tuning.npz in voiceguess/recognition/whisper/ or, with --borrowed, over
tuning-borrowed.npz there.
"""

from pathlib import Path

import numpy as np
import soxr

from bench import clips, command, conditions
from training import examples, tuning
from training.augmentation import Augmenter
from voiceguess.devices.samples import RATE, Samples
from voiceguess.recognition import fitted

_STEPS, _RATE = 1600, 1e-3


class InLivelyRooms(Augmenter):
    def _room(self, rng: np.random.Generator, measured_share: float) -> Samples:
        if rng.random() < measured_share:  # Stretched, it is the response of a larger room.
            measured = self._rooms[rng.integers(len(self._rooms))]
            return soxr.resample(measured, RATE, RATE * rng.uniform(0.8, 1.5))
        made_up = conditions.room_response(rng, rng.uniform(0.3, 1.1), rng.uniform(1, 3))
        return conditions.coloured(made_up, rng)


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("clips", type=Path, nargs="+", help="the first holds the noises too")
    parser.add_argument("--start", type=Path, required=True, help="the corrections so far")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--steps", type=clips.positive, default=_STEPS)
    parser.add_argument("--borrowed", action="store_true", help="for the other languages")
    options = parser.parse_args()
    start = dict(np.load(options.start))
    everything = [c for folder in options.clips for c in clips.read(folder)]
    augmenter = InLivelyRooms(everything, options.clips[0])
    models = fitted.BORROWED if options.borrowed else fitted.NATIVE
    some = [clip for clip in everything if fitted.models_for(clip.language) is models]
    given = examples.for_whisper(some, augmenter)
    np.savez_compressed(
        options.out, **tuning.fit(given, augmenter.in_step, start, options.steps, _RATE)
    )


if __name__ == "__main__":
    command.run(main)
