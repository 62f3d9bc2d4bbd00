"""This module turns clips into cases for fitting: what both recognisers made of each utterance."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from bench.clips import Clip
from training.augmentation import Augmenter
from voiceguess.devices.samples import RATE, Samples, silence
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.intents import Meaning, Sense
from voiceguess.language.record import ENGLISH
from voiceguess.language.words import words_of
from voiceguess.listening import endpointing
from voiceguess.listening.utterance import Utterance, voice_activity
from voiceguess.recognition.interpreting import with_lead_in
from voiceguess.recognition.speech import SpeechRecogniser
from voiceguess.recognition.sphinx.scoring import SphinxScores
from voiceguess.recognition.whisper.scoring import WhisperScores

_OWN_MEANINGS = (Meaning.HIGHER, Meaning.LOWER, Meaning.YES)


@dataclass(frozen=True)
class Case:
    clip: Clip
    variant: str
    truth: Sense  # This is its sense under the grammar that it was heard with.
    utterance: Utterance
    first: SphinxScores
    first_with_second: SphinxScores
    second: WhisperScores


def is_sentence(clip: Clip) -> bool:
    """Return whether the clip counts as a sentence.

    Whatever synthesise.py makes does, since even a lone word there may be in no lexicon.
    """
    sets = ("natural", "turned", "negated", "everyday", "asides", "chat")
    if clip.language is not ENGLISH:
        return len(clip.said.split()) > 2  # A noun comes with its article.
    return clip.set.startswith("more-") or (clip.set in sets and len(clip.said.split()) > 1)


def utterances(samples: Samples) -> list[Utterance]:
    """Return the utterances as the game would cut them out, the strongest first."""
    found = map(with_lead_in, endpointing.utterances([samples], voice_activity))
    return sorted(found, key=lambda each: -float(each.samples @ each.samples))


def cases_of(clip: Clip, recogniser: SpeechRecogniser, augmenter: Augmenter) -> Iterator[Case]:
    """Yield the clip as it is, augmented, and under a grammar that turns its label round."""
    rng = np.random.default_rng(zlib.crc32(clip.samples().tobytes()))
    samples, may_augment = clip.samples(), not clip.is_mixed and clip.set != "noise"
    own = grammar(clip.language, KINDS["number"]) if clip.needs_a_profile else clip.grammar
    variants = [("plain", samples, own)]
    if may_augment:
        variants.append(("augmented", augmenter.clip(samples, rng), own))
    if may_augment and rng.random() < 0.2:
        variants.append(("amid talk", augmenter.amid_talk(samples, rng), own))
    if clip.set == "television":  # A scrap of it that stands out is no reply either.
        for start in rng.integers(2 * RATE, 3 * RATE, 8):
            scrap = samples.copy()
            scrap[start : start + rng.integers(RATE // 5, RATE // 2)] *= 4
            variants.append(("amid talk", scrap, own))
    elif clip.set == "noise":  # So few get past the voice detector that more must be made.
        for kind in KINDS:
            variants.append(
                ("augmented", augmenter.din(samples, rng), grammar(clip.language, KINDS[kind]))
            )
    elif not is_sentence(clip) and not clip.is_mixed:
        sound = augmenter.clip(samples, rng) if may_augment and rng.random() < 0.3 else samples
        variants.append(("turned", sound, _turned(clip, own, rng)))
    for variant, sound, phrases in variants:
        truth = phrases.understand(words_of(clip.language, clip.said)).sense
        for utterance in utterances(sound)[: 1 if truth[0] else None]:
            first = recogniser.sphinx.hear(utterance.samples, phrases)
            widened = replace(first, readings=dict(first.readings))
            second = recogniser.ask_whisper(utterance, phrases, widened)
            first.fits = widened.fits = first.fits[:, :0].copy()  # Only its length is evidence.
            yield Case(
                clip, variant, truth, replace(utterance, samples=silence(0)), first, widened, second
            )


def _turned(clip: Clip, own: Grammar, rng: np.random.Generator) -> Grammar:
    """Return a grammar that makes a reply no reply, or the reverse, so sound alone cannot tell."""
    words = words_of(clip.language, clip.said)
    if not own.understand(words).meaning and len(words) <= 1 + (clip.language is not ENGLISH):
        return grammar(clip.language, own.topics, ((_OWN_MEANINGS[len(words[-1]) % 3], words),))
    kinds = [kind for kind in ("answer", "number", "ready", "yes-no") if KINDS[kind] != own.topics]
    return grammar(clip.language, KINDS[kinds[rng.integers(len(kinds))]])
