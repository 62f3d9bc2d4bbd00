"""These functions do to a recording what microphones, rooms and other throats do."""

from collections.abc import Callable

import numpy as np
import soxr

from voiceguess.devices.samples import RATE, Samples

Random = np.random.Generator


def quiet(samples: Samples, rng: Random) -> Samples:
    """Return the sound peaking at -46 dB, on a 16-bit converter with a DC offset."""
    return np.round(samples / np.abs(samples).max() * 160) / 32768 + 0.05


def clipped(samples: Samples, rng: Random) -> Samples:
    return np.clip(samples / max(np.abs(samples).max(), 1e-9) * 6, -1, 1)


def narrow_band(samples: Samples, rng: Random) -> Samples:
    """Return only 300 to 3400 Hz, as from a Bluetooth headset."""
    frequencies = np.fft.rfftfreq(len(samples), 1 / RATE)
    gain = np.interp(frequencies, [200, 300, 3400, 3800], [0, 1, 1, 0])
    return np.fft.irfft(np.fft.rfft(samples) * gain, len(samples)).astype(np.float32)


def telephone(samples: Samples, rng: Random) -> Samples:
    """Return the sound as a telephone sends it: 8,000 samples a second, in eight bits of mu-law."""
    low = soxr.resample(samples / max(np.abs(samples).max(), 1e-9) / 2, RATE, RATE / 2)
    steps = np.round(np.log1p(255 * np.abs(low)) / np.log(256) * 127)
    decoded = np.sign(low) * (256 ** (steps / 127) - 1) / 255
    return soxr.resample(decoded.astype(np.float32), RATE / 2, RATE)


def coloured(samples: Samples, rng: Random) -> Samples:
    """Return the sound through a microphone that favours some pitches by a few decibels."""
    frequencies = np.fft.rfftfreq(len(samples), 1 / RATE)
    decibels = np.interp(frequencies, np.geomspace(100, 8000, 7), rng.normal(0, 3, 7))
    spectrum = np.fft.rfft(samples) * 10 ** (decibels / 20)
    return np.fft.irfft(spectrum, len(samples)).astype(np.float32)


def room_response(rng: Random, seconds: float = 0.5, strength: float = 1) -> Samples:
    """Return a direct path, and a tail `strength` times as strong that falls 60 dB in this time."""
    time = np.arange(round(seconds * RATE)) / RATE
    tail = rng.standard_normal(len(time)) * 10 ** (-3 * time / seconds)
    return np.append(1, strength * tail / np.linalg.norm(tail)).astype(np.float32)


def convolve(samples: Samples, response: Samples) -> Samples:
    return through(response, len(samples))(samples)


def through(response: Samples, length: int) -> Callable[[Samples], Samples]:
    """Return a function that gives what a room makes of any sound of this length."""
    length += len(response)
    size = -(-length // 1024) * 1024  # A transform of an awkward size is many times slower.
    gains = np.fft.rfft(response, size)
    return lambda sound: np.fft.irfft(np.fft.rfft(sound, size) * gains)[:length].astype(np.float32)


def reverberant(samples: Samples, rng: Random) -> Samples:
    return convolve(samples, room_response(rng, rng.uniform(0.3, 0.6))) / 2


def lounge(samples: Samples, rng: Random) -> Samples:
    """Return the sound from across a bare room, which rings for up to a second and dulls it."""
    response = room_response(rng, rng.uniform(0.7, 1.0), rng.uniform(1.5, 2.5))
    dulling = 1 / np.sqrt(1 + (np.fft.rfftfreq(len(response), 1 / RATE) / 3500) ** 2)
    far = convolve(samples, np.fft.irfft(np.fft.rfft(response) * dulling, len(response)))
    return with_noise(far / np.abs(far).max() / 3, rng.standard_normal(len(far)), 30, rng)


def slow(samples: Samples, rng: Random) -> Samples:
    return stretched(samples, 1.7)


def childlike(samples: Samples, rng: Random) -> Samples:
    """Return the sound with its pitch and resonances a quarter higher, at the same pace."""
    return stretched(soxr.resample(samples, 1.25 * RATE, RATE), 1.25)


def loudness(samples: Samples) -> float:
    """Return the level of the loudest third of a second."""
    energy = np.cumsum(np.pad(samples.astype(float), (RATE // 3, 0)) ** 2)
    return float(np.sqrt((energy[RATE // 3 :] - energy[: -(RATE // 3)]).max() / (RATE // 3)))


def with_clinks(noise: Samples, rng: Random, count: int) -> Samples:
    """Return the noise with struck glass in it, which rings at pure pitches as a whistle does."""
    time, clinks = np.arange(RATE // 3) / RATE, np.zeros(len(noise) + RATE // 3, np.float32)
    for start in rng.integers(len(noise), size=count):
        pitches = 800 * 2 ** rng.uniform(0, 3.2, (rng.integers(1, 6), 1))
        rings = np.sin(2 * np.pi * pitches * time) * np.exp(-rng.uniform(20, 120) * time)
        clinks[start : start + len(time)] += 2 ** rng.uniform(0, 4) * rings.sum(axis=0)
    return noise + noise.std() * clinks[: len(noise)]


def with_noise(samples: Samples, noise: Samples, decibels: float, rng: Random) -> Samples:
    """Add noise this far below the sound's `loudness`, with a lead-in and a tail of noise alone."""
    samples = np.pad(samples, RATE // 2)
    noise = noise.take(np.arange(len(samples)) - rng.integers(len(noise)), mode="wrap")
    mixed = samples + noise * loudness(samples) / (noise.std() + 1e-9) * 10 ** (-decibels / 20)
    return np.asarray(mixed / max(1, np.abs(mixed).max()), np.float32)


def stretched(samples: Samples, times: float) -> Samples:
    """Return the sound longer at the same pitch, by overlapping pieces where they match best."""
    size, hop, slack = 480, 240, 100
    source = np.pad(samples, (slack, 2 * size + slack))
    result = np.zeros(round(len(samples) * times) + size, np.float32)
    at = slack - hop
    for start in range(0, len(result) - size, hop):
        near = round(start / times)
        natural = source[at + hop : at + hop + size] if start else source[slack : slack + size]
        at = near + int(np.correlate(source[near : near + size + 2 * slack], natural).argmax())
        result[start : start + size] += source[at : at + size] * np.hanning(size)
    return result


CONDITIONS: dict[str, Callable[[Samples, Random], Samples]] = {
    change.__name__: change
    for change in (quiet, clipped, narrow_band, reverberant, childlike, slow)
}
