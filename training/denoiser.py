"""Fit voiceguess/recognition/taught/denoiser.npz, which takes clatter out of a taught word.

    python -m training.denoiser CLIPS FILE

It learns from mixtures whose two parts are known. The speakers of bench/taught.py are left out.
It needs the packages of training/requirements.txt.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import soxr
import torch

from bench import clips, conditions
from training import examples
from training.augmentation import Augmenter
from voiceguess.devices.samples import RATE, Array, Samples
from voiceguess.language.record import ENGLISH
from voiceguess.recognition import spectrum
from voiceguess.recognition.taught import denoising

_MIXTURES, _STEPS, _BATCH, _HIDDEN, _RATE = 12_000, 25_000, 256, 256, 3e-3


def held_sound(rng: np.random.Generator) -> Samples:
    """Return a hum, a whistle or a hiss, since a taught word need not be speech."""
    length = rng.integers(RATE // 4, RATE)
    pitch = np.geomspace(1, rng.uniform(0.6, 1.6), length) * 90 * 2 ** rng.uniform(0, 3.5)
    phase, fall = 2 * np.pi * np.cumsum(pitch) / RATE, rng.uniform(0.5, 3)
    hum = sum(np.sin(k * phase) / k**fall for k in range(1, int(RATE / 2 / pitch.max()) + 1))
    sound = hum if rng.random() < 0.8 else rng.standard_normal(length)
    return (sound * np.hanning(length) ** 0.4).astype(np.float32)


def mixtures(words: Sequence[Samples], augmenter: Augmenter) -> Iterator[tuple[Array, Array]]:
    """Yield, for every other frame, the evidence and the share of each band that is the word's."""
    rng = np.random.default_rng(0)
    for _ in range(_MIXTURES):
        word = words[rng.integers(len(words))] if rng.random() < 0.9 else held_sound(rng)
        word = conditions.coloured(soxr.resample(word, rng.uniform(0.75, 1.2) * RATE, RATE), rng)
        if rng.random() < 0.3:  # The word comes down a telephone.
            word = soxr.resample(soxr.resample(word, RATE, RATE / 2), RATE / 2, RATE)
        word = np.pad(word / np.abs(word).max() / 50, rng.integers(RATE // 4, size=2))
        noise = soxr.resample(augmenter.noise(rng, 3.5), rng.uniform(0.85, 1.15) * RATE, RATE)
        if rng.random() < 0.2:  # Without these, a clink would pass for a whistle.
            noise = conditions.with_clinks(noise, rng, count=rng.integers(4, 20))
        mixed = conditions.with_noise(
            word, conditions.coloured(noise, rng), rng.uniform(3, 25), rng
        )
        mixed = mixed[RATE // 2 : -RATE // 2]
        bands = spectrum.bands(levelled := spectrum.levelled(mixed))
        own = spectrum.bands(word * np.abs(levelled).max() / np.abs(mixed).max())
        shares = np.sqrt(np.minimum(own / bands, 1))
        yield denoising.evidence(bands)[::2].astype("f4"), shares[::2].astype("f4")


def main(folder: Path, file: Path) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    every = clips.read(folder)
    others = [clip for clip in every if clip.language is ENGLISH and not clip.needs_a_profile]
    words = [samples for _, samples in examples.for_the_adapter(others)]
    made = mixtures(words, Augmenter(every, folder))
    rows, shares = (torch.from_numpy(np.vstack(column)) for column in zip(*made))

    size, bands = rows.shape[1], shares.shape[1]
    direct, hidden = torch.nn.Linear(size, bands), torch.nn.Linear(size, _HIDDEN)
    output = torch.nn.Linear(_HIDDEN, bands, bias=False)
    optimiser = torch.optim.AdamW(torch.nn.ModuleList([direct, hidden, output]).parameters())
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        picks = torch.randint(len(rows), (_BATCH,))
        odds = direct(rows[picks]) + output(hidden(rows[picks]).relu())
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(odds, shares[picks]).backward()
        optimiser.step()
    parts = {
        "direct": torch.vstack([direct.weight.T, direct.bias]),
        "hidden": torch.vstack([hidden.weight.T, hidden.bias]),
        "output": output.weight.T,
    }
    np.savez_compressed(file, **{k: v.detach().half().numpy() for k, v in parts.items()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
