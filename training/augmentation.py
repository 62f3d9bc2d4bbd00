"""Augmentation adds noise, other talk and rooms at random, so that what is fitted has met them."""

import numpy as np
import soxr

from bench import conditions
from bench.clips import sound, whole
from training.corpus import Corpus
from voiceguess.devices.samples import RATE, Samples
from voiceguess.problems import FileProblem

Random = np.random.Generator

# Each kind of microphone has this share. A Bluetooth headset gives no more than a telephone.
_MICROPHONES = {
    conditions.coloured: 0.72,
    conditions.clipped: 0.06,
    conditions.narrow_band: 0.1,
    conditions.telephone: 0.12,
}


class Augmenter:
    """This does something to a recording that a room or a microphone might."""

    def __init__(self, corpus: Corpus) -> None:
        folder = corpus.folder
        self._noises = [clip.samples() for clip in corpus.noises]
        self._kitchen, self._talk = sound(folder, "kitchen.flac"), sound(folder, "television.flac")
        self._rooms = [whole(file) for file in sorted(folder.rglob("rooms/*.wav"))]
        if not (self._noises and self._rooms):
            raise FileProblem("Fitting needs a set called noise, and responses in rooms/*.wav.")

    def utterance(self, samples: Samples, rng: Random, far_share: float = 0.5) -> Samples:
        """Add a room, a noise and a microphone, and leave each sound at the moment where it was."""
        if rng.random() < 0.1:
            return samples
        if is_far := rng.random() < far_share:
            rings_on = rng.integers(RATE // 4)
            samples = conditions.convolve(samples, self._room(rng))[: len(samples) + rings_on]
        noise, least_db, roll = self._kitchen, 10 if is_far else 4, rng.random()
        if roll < 0.15:
            noise, least_db = self._talk, 12
        elif roll < 0.35:
            noise = self._noises[rng.integers(len(self._noises))]
        decibels = least_db + rng.exponential(12)
        samples = conditions.with_noise(samples, noise, decibels, rng)[RATE // 2 : -RATE // 2]
        return rng.choice(list(_MICROPHONES), p=list(_MICROPHONES.values()))(samples, rng)

    def recording(self, samples: Samples, rng: Random) -> Samples:
        """Augment a whole recording, with enough of the room around it for the listener."""
        return self.utterance(np.pad(samples, RATE // 2), rng)

    def din(self, noise: Samples, rng: Random) -> Samples:
        """Return a noise amid the kitchen, with the holes that an echo canceller leaves in it."""
        mixed = conditions.with_noise(
            noise * rng.choice([1e-3, 1]), self._kitchen, rng.uniform(-20, 20), rng
        )
        holes = np.repeat(rng.choice([1, 1, 0.03], len(mixed) // 4000 + 1), 4000)[: len(mixed)]
        return (mixed * holes).astype(np.float32)

    def noise(self, rng: Random, seconds: float, kitchen_share: float = 0.75) -> Samples:
        other = self._noises[rng.integers(len(self._noises))]
        noise = self._kitchen if rng.random() < kitchen_share else other
        length = min(round(seconds * RATE), len(noise))
        return noise[rng.integers(len(noise) - length + 1) :][:length]

    def _room(self, rng: Random) -> Samples:
        """Return a response that begins with its direct path."""
        if rng.random() < 0.45:  # Stretched, a measured response is that of a larger room.
            measured = self._rooms[rng.integers(len(self._rooms))]
            room = soxr.resample(measured, RATE, RATE * rng.uniform(0.8, 1.5))
            return room[max(0, np.abs(room).argmax() - 40) :]
        return conditions.room_response(rng, rng.uniform(0.3, 1.1), rng.uniform(0.7, 3))
