"""This step fits the network that corrects features before the acoustic model sees them.

The model learned from broadcast speech. The adapter is one correction, the same for every frame
in every language, trained so that what was said outscores the common words that come nearest.
"""

from collections.abc import Sequence

import numpy as np
import soxr

from training import pronounce
from training.augmentation import Augmenter
from training.examples import Example, draws
from voiceguess.devices.samples import RATE, Array, Samples
from voiceguess.language.record import Language
from voiceguess.recognition import spectrum
from voiceguess.recognition.sphinx.acoustic_model import STREAM_WEIGHTS, AcousticModel
from voiceguess.recognition.sphinx.scoring import common_words
from voiceguess.recognition.sphinx.trellis import IMPOSSIBLE, Trellis
from voiceguess.recognition.whisper.spelling import as_spoken

_STEPS, _HIDDEN, _COMPETITORS = 12_000, 256, 12
_RATE, _DECAY, _SHARPNESS = 3e-4, 0.5, 0.1
_MOST_WORDS = 2  # A sentence has no near competitor among the common words, so it teaches nothing.
_SPEEDS = 0.88, 1, 1.3  # When it is played faster, a voice is a child's.


def fit(examples: Sequence[Example], augmenter: Augmenter) -> dict[str, Array]:
    rng, acoustics = np.random.default_rng(0), AcousticModel()
    short = [each for each in examples if 0 < len(each.said.split()) <= _MOST_WORDS]
    searches = {
        language: _search(acoustics, language, [e.said for e in short if e.language is language])
        for language in dict.fromkeys(each.language for each in short)
    }
    examples = [each for each in short if _spoken(each) in searches[each.language][1]]
    some = [spectrum.in_context(_features(each.samples)) for each in examples[::5]]
    inward = np.vstack(some).std(axis=0)
    spread, size = inward[:39], len(inward) + 1

    weights = [np.zeros((size, 39)), rng.normal(0, size**-0.5, (size, _HIDDEN))]
    weights.append(np.zeros((_HIDDEN, 39)))
    mean, first, second = ([np.zeros_like(w) for w in weights] for _ in range(3))
    for step, pick in enumerate(rng.choice(len(examples), _STEPS, p=draws(examples)), 1):
        example = examples[pick]
        trellis, names = searches[example.language]
        samples = soxr.resample(example.samples, rng.triangular(*_SPEEDS) * RATE, RATE)
        features = _features(augmenter.utterance(samples, rng, far_share=0.3))
        rows = np.hstack([spectrum.in_context(features) / inward, np.ones((len(features), 1))])
        hidden = np.maximum(rows @ weights[1], 0)
        corrected = (features + (rows @ weights[0] + hidden @ weights[2]) * spread).astype("f4")
        slope = _slope(acoustics, trellis, corrected, names == _spoken(example)) * spread
        slopes = [rows.T @ slope, rows.T @ (slope @ weights[2].T * (hidden > 0)), hidden.T @ slope]
        for index, slope in enumerate(slopes):  # This is Adam, with a running mean of the weights.
            first[index] += 0.1 * (slope - first[index])
            second[index] += 0.005 * (slope**2 - second[index])
            push = first[index] / (np.sqrt(second[index] / (1 - 0.995**step)) + 1e-8)
            weights[index] += _RATE * (push - _DECAY * weights[index] * (index != 1))
            mean[index] += (weights[index] - mean[index]) * 4 / (step + 3)
    scale = np.append(1 / inward, 1)[:, None]
    return {
        "direct": mean[0] * scale * spread,
        "hidden": mean[1] * scale,
        "output": mean[2] * spread,
    }


def _search(
    acoustics: AcousticModel, language: Language, texts: list[str]
) -> tuple[Trellis, Array]:
    """Return a trellis of these texts and the language's common words, and each path's name."""
    phrases = list(dict.fromkeys(as_spoken(language, text)[0] for text in texts))
    lexicon = pronounce.lexicon_for(language, {word for phrase in phrases for word in phrase})
    paths = {(sound,): word for word, sound, _ in common_words(language)}
    for phrase in phrases:
        if all(ways := [lexicon.sounds(word) for word in phrase]):
            paths |= {tuple(sounds[pick] for sounds in ways): " ".join(phrase) for pick in (0, -1)}
    return Trellis(acoustics, list(paths)), np.array([*paths.values()])


def _spoken(example: Example) -> str:
    return " ".join(as_spoken(example.language, example.said)[0])


def _features(samples: Samples) -> Array:
    return spectrum.features(spectrum.cepstra(spectrum.bands(spectrum.levelled(samples))))


def _slope(acoustics: AcousticModel, trellis: Trellis, features: Array, is_true: Array) -> Array:
    """Return how each feature should move to raise the true phrase's share of the likelihood."""
    scores, paths = _align(trellis, acoustics.scores(features), is_true)
    if scores[0] < IMPOSSIBLE / 2:
        return np.zeros_like(features)
    share = np.exp(_SHARPNESS * (scores - scores.max()))
    share /= share.sum()
    # The last factor keeps a mislabelled clip from pulling hard.
    pull = (np.eye(len(share))[0] - share) * max(share[0], 1e-9) ** 0.1

    frames = len(features)
    cells, which = np.unique(paths * frames + np.arange(frames), return_inverse=True)
    pull = np.bincount(which.ravel(), np.repeat(pull, frames))
    matters = np.abs(pull) > 1e-3
    state, frame = np.divmod(cells[matters], frames)
    x = features.reshape(frames, 3, 13)[frame].swapaxes(0, 1)
    terms = acoustics.gaussians[:, acoustics.phone_of_state[state]]
    fits = (terms @ np.concatenate([x * x, x, np.ones_like(x[..., :1])], -1)[..., None])[..., 0]
    blame = np.exp(fits - fits.max(-1, keepdims=True)) * acoustics.mixtures[:, state]
    mixed = ((blame / blame.sum(-1, keepdims=True))[:, :, None] @ terms)[:, :, 0]
    each = (2 * x * mixed[..., :13] + mixed[..., 13:26]) * STREAM_WEIGHTS[:, None, None]
    slope = np.zeros((frames, 3, 13))
    np.add.at(slope, frame, (each * pull[matters, None]).swapaxes(0, 1))
    return slope.reshape(frames, 39)


def _align(trellis: Trellis, fits: Array, is_true: Array) -> tuple[Array, Array]:
    """Return the score and the states of the true phrase, then of its closest competitors."""
    silent = trellis.silent_states[fits[:, trellis.silent_states].argmax(axis=1)]
    quiet = fits[np.arange(len(fits)), silent]
    fits, chosen_states = trellis.blended(fits), _likeliest_states(trellis, fits)
    best = np.full(len(trellis.states), IMPOSSIBLE)
    best[0] = 0
    moved, endings = [], []
    for frame, silence in zip(fits, quiet):
        arriving, staying = best[trellis.parents] + trellis.enter, best + trellis.stay
        moved.append(arriving > staying)
        best = np.maximum(arriving, staying) + np.append(silence, frame[trellis.states[1:]])
        endings.append(best[trellis.ends])
    totals = np.array(endings) + (quiet.sum() - np.cumsum(quiet))[:, None]
    scores, last_frame = totals.max(axis=0), totals.argmax(axis=0)
    true = np.where(is_true, scores, -np.inf).argmax()
    chosen = np.append(true, np.argsort(np.where(is_true, np.inf, -scores))[:_COMPETITORS])

    node, paths = trellis.ends[chosen], np.zeros((len(chosen), len(fits)), int)
    for at in reversed(range(len(fits))):
        inside = at <= last_frame[chosen]
        states = chosen_states[at, trellis.states[node]]
        paths[:, at] = np.where(inside & (node > 0), states, silent[at])
        node = np.where(inside & moved[at][node], trellis.parents[node], node)
    return scores[chosen], paths


def _likeliest_states(trellis: Trellis, fits: Array) -> Array:
    """Return the state that fits best, for each frame and each of the trellis's blends."""
    if trellis.blends is None:
        return np.broadcast_to(np.arange(fits.shape[1]), fits.shape)
    return np.take_along_axis(trellis.blends, fits[:, trellis.blends].argmax(axis=1), axis=0)
