"""This compares taught words as whisper's encoder hears them, since it ignores rooms and noise.

A profile holds no audio, so the encoder's 80 bands are drawn through the profile's 25. A new sound
goes the same way, and so loses the same detail.
"""

import numpy as np

from voiceguess.devices.samples import RATE, Array
from voiceguess.recognition import spectrum
from voiceguess.recognition.taught.spectral import word_in
from voiceguess.recognition.taught.templates import NATS, Templates
from voiceguess.recognition.whisper import transformer
from voiceguess.recognition.whisper.transformer import Whisper

# As any word does, it gets a margin of silence on each side, and a least length in all.
_MARGIN_FRAMES, _LEAST_FRAMES = 30, 140
_PEAK_LOG = 0.35  # This is the log of the peak power in what whisper is usually given.
_LOWEST_HZ, _BELOW_LOGS = 160, 2  # No band is lower, so the sound is taken to fall away there.
_LENGTH = 10  # Rows of this length make distances about as large as those between spectra.
_TYPICAL_IMPOSTOR = 0.87  # This is a typical player's `Templates.impostor_score`.
_MOST_LEEWAY = 3.0  # However unlike a player's words are, a sound must still be like one of them.


class EncoderView:
    name = "encoder"

    def __init__(self, words: list[list[Array]], whisper: Whisper) -> None:
        self._whisper = whisper
        heard = [[self._encode(take) for take in takes] for takes in words]
        # This is what the player's voice has in common, whatever the word.
        self._mean = np.vstack(sum(heard, [])).mean(axis=0)
        self.templates = Templates([[self._shape(take) for take in takes] for takes in heard])
        # A take may vary more if this player's words stand far apart.
        impostor = self.templates.impostor_score() or _TYPICAL_IMPOSTOR
        self.leeway = min(NATS * (impostor - _TYPICAL_IMPOSTOR), _MOST_LEEWAY)

    def odds_against(self, bands: Array) -> Array:
        """Return the log odds against each word."""
        distances = self.templates.distances(self._shape(self._encode(bands)))
        return np.asarray(NATS * self.templates.ratios(distances).sum(axis=1) - self.leeway)

    def _encode(self, bands: Array) -> Array:
        ours, theirs = spectrum.band_edges()[1:-1], transformer.band_edges()[1:-1]
        emphasis = np.abs(1 - spectrum.EMPHASIS * np.exp(2j * np.pi * ours / RATE)) ** 2
        logs = np.array([np.interp(theirs, ours, row) for row in np.log10(bands / emphasis)])
        logs += _PEAK_LOG - logs.max() + np.interp(theirs, (0, _LOWEST_HZ), (-_BELOW_LOGS, 0))
        margins = _MARGIN_FRAMES, max(_MARGIN_FRAMES, _LEAST_FRAMES - _MARGIN_FRAMES - len(logs))
        framed = np.pad(logs, (margins, (0, 0)), constant_values=-np.inf)
        heard, word = self._whisper.encode_spectrum(transformer.scaled(framed)), word_in(bands)
        return heard[(_MARGIN_FRAMES + word.start) // 2 : (_MARGIN_FRAMES + word.stop) // 2 + 2]

    def _shape(self, heard: Array) -> Array:
        apart = heard - self._mean
        return np.asarray(_LENGTH * apart / (np.linalg.norm(apart, axis=1, keepdims=True) + 1e-6))
