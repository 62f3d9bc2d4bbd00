"""Augmentation adds noise, other talk and rooms at random, so that what is fitted has met them."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from bench import conditions
from bench.clips import Clip, sound, whole
from voiceguess.devices.samples import RATE, Samples, silence
from voiceguess.problems import FileProblem

Augment = Callable[[Samples, np.random.Generator], Samples]


class Augmenter:
    """This does something to a recording that a room or a microphone might."""

    def __init__(self, clips: Sequence[Clip], folder: Path) -> None:
        """The folder holds kitchen.flac, television.flac and the responses of rooms, as WAV."""
        self._noises = [clip.samples() for clip in clips if clip.set == "noise"]
        self._kitchen, self._talk = sound(folder, "kitchen.flac"), sound(folder, "television.flac")
        self._rooms = [whole(file) for file in sorted(folder.rglob("rooms/*.wav"))]
        if not (self._noises and self._rooms):
            raise FileProblem("Fitting needs a set called noise, and responses in rooms/*.wav.")

    def clip(self, samples: Samples, rng: np.random.Generator) -> Samples:
        roll = rng.random()
        if roll < 0.3:  # The sound comes from across a room.
            room = self._room(rng, measured_share=0.6)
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
        """Return the sound after enough other talk for the listener to have noticed that talk."""
        late = np.append(silence(1.7), samples)
        return conditions.with_noise(late, self._talk, rng.uniform(11, 22), rng)

    def din(self, noise: Samples, rng: np.random.Generator) -> Samples:
        """Return a noise amid the kitchen, with the holes that an echo canceller leaves in it."""
        mixed = conditions.with_noise(
            noise * rng.choice([1e-3, 1]), self._kitchen, rng.uniform(-20, 20), rng
        )
        holes = np.repeat(rng.choice([1, 1, 0.03], len(mixed) // 4000 + 1), 4000)[: len(mixed)]
        return (mixed * holes).astype(np.float32)

    def utterance(self, samples: Samples, rng: np.random.Generator) -> Samples:
        """Augment an utterance most of the time, and keep it as closely cut as it was."""
        if rng.random() < 0.35:
            return samples
        augmented = self.clip(samples, rng)
        margin = len(silence(0.5))
        return (
            augmented[margin:-margin]
            if 0 <= len(augmented) - len(samples) - 2 * margin <= margin
            else augmented
        )

    def in_step(self, samples: Samples, rng: np.random.Generator) -> Samples:
        """Augment more harshly, and leave each sound at the moment where it was."""
        if rng.random() < 0.1:
            return samples
        is_far, roll = rng.random() < 0.5, rng.random()
        if is_far:
            room = self._room(rng, measured_share=0.4)
            room = room[max(0, np.abs(room).argmax() - 40) :]
            samples = conditions.convolve(samples, room)[: len(samples) + rng.integers(RATE // 5)]
        noise, least_db = self._kitchen, 10 if is_far else 4
        if roll < 0.15:
            noise, least_db = self._talk, 12
        elif roll < 0.35:
            noise = self._noises[rng.integers(len(self._noises))]
        decibels = least_db + rng.exponential(8)
        samples = conditions.with_noise(samples, noise, decibels, rng)[RATE // 2 : -RATE // 2]
        microphones = conditions.coloured, conditions.clipped, conditions.narrow_band
        return microphones[rng.choice(3, p=[0.8, 0.1, 0.1])](samples, rng)

    def noise(
        self, rng: np.random.Generator, seconds: float, kitchen_share: float = 0.75
    ) -> Samples:
        other = self._noises[rng.integers(len(self._noises))]
        noise = self._kitchen if rng.random() < kitchen_share else other
        length = min(round(seconds * RATE), len(noise))
        return noise[rng.integers(len(noise) - length + 1) :][:length]

    def _room(self, rng: np.random.Generator, measured_share: float) -> Samples:
        made_up = conditions.room_response(rng, rng.uniform(0.3, 0.8), rng.uniform(1, 2.5))
        is_measured = rng.random() < measured_share
        return self._rooms[rng.integers(len(self._rooms))] if is_measured else made_up
