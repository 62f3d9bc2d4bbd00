"""This step fits the network that takes clatter out of a taught word.

It learns from mixtures whose two parts are known.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import soxr
import torch

from bench import conditions
from training.augmentation import Augmenter
from training.examples import Example
from voiceguess.devices.samples import RATE, Array, Samples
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
        if rng.random() < 0.3:
            word = conditions.telephone(word, rng)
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


def fit(examples: Sequence[Example], augmenter: Augmenter) -> dict[str, Array]:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    words = [e.samples for e in examples if e.kind != "robot" and len(e.said.split()) == 1]
    made = mixtures(words, augmenter)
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
    return {name: part.detach().numpy() for name, part in parts.items()}
