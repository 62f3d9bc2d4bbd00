"""Noise, other talk and rooms, drawn at random, so that what is fitted has met them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from bench import conditions
from bench.clips import Clip
from voiceguess.devices import soundfiles
from voiceguess.devices.samples import Samples, silence


class Spoiler:
    """Does something to a recording that a room or a microphone might."""

    def __init__(self, clips: Sequence[Clip], folder: Path) -> None:
        """The folder holds kitchen.flac, television.flac and the responses of rooms/."""
        self._noises = [clip.samples() for clip in clips if clip.set == "noise"]
        self._kitchen, self._talk = (
            _whole(folder / "kitchen.flac"),
            _whole(folder / "television.flac"),
        )
        self._rooms = [_whole(file) for file in sorted(folder.glob("rooms/*.wav"))]

    def clip(self, samples: Samples, rng: np.random.Generator) -> Samples:
        roll = rng.random()
        if roll < 0.3:  # from across a room, measured or made up
            made_up = conditions.room_response(rng, rng.uniform(0.3, 0.8), rng.uniform(1, 2.5))
            room = self._rooms[rng.integers(len(self._rooms))] if rng.random() < 0.6 else made_up
            far = conditions.convolve(samples, room)[: len(samples) + len(silence(0.2))]
            return conditions.with_noise(
                far / np.abs(far).max() / 3, self._kitchen, rng.uniform(16, 30), rng
            )
        if roll < 0.4:
            return conditions.with_noise(samples, self._talk, rng.uniform(12, 22), rng)
        if roll < 0.75:
            other = self._noises[rng.integers(len(self._noises))]
            noise = self._kitchen if rng.random() < 0.75 else other
            return conditions.with_noise(samples, noise, rng.uniform(8, 22), rng)
        changes = list(conditions.CONDITIONS.values())
        return changes[rng.integers(len(changes))](samples, rng).astype(np.float32)

    def amid_talk(self, samples: Samples, rng: np.random.Generator) -> Samples:
        """After enough other talk for the listener to have noticed it."""
        late = np.append(silence(1.7), samples)
        return conditions.with_noise(late, self._talk, rng.uniform(11, 22), rng)

    def din(self, noise: Samples, rng: np.random.Generator) -> Samples:
        """A noise amid the kitchen, with the holes that an echo canceller leaves in it."""
        mixed = conditions.with_noise(
            noise * rng.choice([1e-3, 1]), self._kitchen, rng.uniform(-20, 20), rng
        )
        holes = np.repeat(rng.choice([1, 1, 0.03], len(mixed) // 4000 + 1), 4000)[: len(mixed)]
        return (mixed * holes).astype(np.float32)

    def utterance(self, samples: Samples, rng: np.random.Generator) -> Samples:
        """Most of the time, and keeping it as closely cut as it was."""
        if rng.random() < 0.35:
            return samples
        spoilt = self.clip(samples, rng)
        margin = len(silence(0.5))
        return (
            spoilt[margin:-margin]
            if 0 <= len(spoilt) - len(samples) - 2 * margin <= margin
            else spoilt
        )


def _whole(file: Path) -> Samples:
    return np.concatenate(list(soundfiles.read(file)))
