"""This step cuts the clips into the examples that the recognisers' corrections learn from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np
import pocketsphinx
import soxr

from bench.clips import Clip
from training.augmentation import Augmenter
from training.corpus import Corpus
from voiceguess.devices.samples import RATE, Array, Samples
from voiceguess.language.record import CODES, ENGLISH, Language, named
from voiceguess.language.words import words_of
from voiceguess.listening import endpointing
from voiceguess.listening.utterance import Activity, Utterance, voice_activity

# Each kind of example has this share of the draws, in English and in the other languages. The
# recorded sentences are cut into words, or a real microphone would mean one of thirty words.
_SHARES = {
    "recorded": (20, 5),
    "recorded sentence": (7, 0),
    "kokoro": (29, 15),
    "robot": (11, 10),
    "noise": (2, 1),
}
_RECORDED_SPEEDS = 0.88, 1, 1.12  # There are few recordings, so each is played at these speeds.
_SHORTEST_WORD_SECS, _MARGIN_SECS = 0.25, 0.03  # These are for a word cut from a sentence.
_SCRAPS = 300  # This many examples are of noise alone.


@dataclass(frozen=True)
class Example:
    code: str
    said: str  # This is nothing for a noise.
    samples: Samples
    kind: str

    @property
    def language(self) -> Language:
        return named(self.code)


def cut(corpus: Corpus) -> list[Example]:
    rng, augmenter = np.random.default_rng(0), Augmenter(corpus)
    aligner, examples = pocketsphinx.Decoder(lm=None, loglevel="FATAL"), []
    for clip in corpus.for_recognisers:
        kind, found = _kind(clip), utterances(clip.samples())
        for speed in (_RECORDED_SPEEDS if kind == "recorded" else (1,)) if len(found) == 1 else ():
            samples = soxr.resample(found[0].samples, speed * RATE, RATE)
            examples.append(Example(clip.language.code, clip.said, samples, kind))
        if kind == "recorded sentence":
            examples += [Example(ENGLISH.code, *word, kind) for word in _words(clip, aligner)]
    for code, seconds in zip(cycle(CODES), rng.uniform(1 / 3, 1, _SCRAPS)):
        scrap = augmenter.noise(rng, seconds, kitchen_share=0.5)
        examples.append(Example(code, "", scrap, "noise"))
    return examples


def draws(examples: Sequence[Example]) -> Array:
    """Return each example's chance of being drawn.

    Within a kind, rare texts are favoured, or a correction would serve only the common ones. So are
    short sounds, which cost less.
    """
    groups = [(each.kind, each.language is not ENGLISH) for each in examples]
    counts = Counter((group, each.said) for group, each in zip(groups, examples))
    weights = np.array(
        [counts[g, e.said] ** -0.5 / len(e.samples) for g, e in zip(groups, examples)]
    )
    for kind, is_other in set(groups):
        members = np.array([group == (kind, is_other) for group in groups])
        weights[members] *= _SHARES[kind][is_other] / weights[members].sum()
    return weights / weights.sum()


def utterances(samples: Samples, activity: Activity = voice_activity) -> list[Utterance]:
    """Return the utterances as the game would cut them out, the strongest first."""
    found = endpointing.utterances([samples], activity)
    return sorted(found, key=lambda each: -float(each.samples @ each.samples))


def is_a_robot(clip: Clip) -> bool:
    return clip.speaker.startswith(("flite-", "espeak-"))


def _kind(clip: Clip) -> str:
    if is_a_robot(clip):
        return "robot"
    if clip.speaker[2:3] == "_":  # Kokoro's voices have names such as af_bella.
        return "kokoro"
    return "recorded sentence" if clip.set == "chat" else "recorded"


def _words(clip: Clip, aligner: pocketsphinx.Decoder) -> Iterator[tuple[str, Samples]]:
    words, samples = words_of(clip.language, clip.said), clip.samples()
    if not all(map(aligner.lookup_word, words)):
        return
    aligner.set_align_text(" ".join(words))
    aligner.start_utt()
    aligner.process_raw((samples * 32767).astype(np.int16).tobytes(), full_utt=True)
    aligner.end_utt()
    for part in aligner.seg() or ():
        word, start, stop = part.word.split("(")[0], part.start_frame / 100, part.end_frame / 100
        if word in words and stop - start >= _SHORTEST_WORD_SECS:
            sound = samples[
                max(0, round((start - _MARGIN_SECS) * RATE)) : round((stop + _MARGIN_SECS) * RATE)
            ]
            edge = np.minimum(np.arange(len(sound)) / (_MARGIN_SECS * RATE), 1, dtype=np.float32)
            yield word, np.pad(sound * edge * edge[::-1], (RATE // 6, RATE // 10))
