"""This step has the recognisers hear the held-out speakers, and marks what they get right."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from bench import conditions
from bench.clips import Clip, sound
from bench.methods import recogniser_for
from training.augmentation import Augmenter, Random
from training.corpus import Corpus
from training.examples import is_a_robot, utterances
from voiceguess.cli.teach import from_folder
from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Reply
from voiceguess.language.words import words_of
from voiceguess.listening.utterance import sound_activity
from voiceguess.recognition.interpreting import with_lead_in
from voiceguess.recognition.recogniser import Opinion
from voiceguess.recognition.taught.matching import TaughtWords

_OWN_MEANINGS = (Meaning.HIGHER, Meaning.LOWER, Meaning.YES)
_loaded = cache(recogniser_for)


@dataclass(frozen=True)
class Case:
    clip: Clip
    condition: str
    is_a_reply: bool
    opinion: Opinion
    right: list[bool]  # This has an entry for each hypothesis.


def speech(corpus: Corpus, shard: slice) -> list[Case]:
    augmenter, cases = Augmenter(corpus), []
    for seed, clip in list(enumerate(corpus.held_out))[shard]:
        rng = np.random.default_rng(seed)
        variants = list(_variants(clip, augmenter, rng))
        if is_a_robot(clip):  # They have many clips, and are the least like a player.
            variants = [variants[rng.integers(len(variants))]]
        for condition, samples, phrases in variants:
            cases += _heard(clip, condition, samples, phrases)
    return cases


def _heard(clip: Clip, condition: str, samples: Samples, phrases: Grammar) -> Iterator[Case]:
    truth = phrases.understand(words_of(clip.language, clip.said))
    # The label counts as well as the text, since the patterns do not read every reply.
    is_labelled = phrases == clip.grammar and not clip.needs_a_profile

    def is_right(reply: Reply) -> bool:
        return reply.sense == truth.sense or (is_labelled and clip.is_meant(reply))

    is_a_reply = truth.is_understood or (is_labelled and clip.expect != "none")
    for utterance in utterances(samples)[: 1 if is_a_reply else None]:
        for opinion in _loaded("best", clip.language).recognise(with_lead_in(utterance), phrases):
            right = [is_right(phrases.understand(each.words)) for each in opinion.hypotheses]
            yield Case(clip, condition, is_a_reply, opinion, right)


def _variants(
    clip: Clip, augmenter: Augmenter, rng: Random
) -> Iterator[tuple[str, Samples, Grammar]]:
    """Yield the clip as it is, in other conditions, and under a grammar that turns its label."""
    samples = clip.samples()
    own = grammar(clip.language, KINDS["number"]) if clip.needs_a_profile else clip.grammar
    yield "plain", samples, own
    if clip.set == "television":  # A scrap of it that stands out is no reply either.
        for start in rng.integers(2 * RATE, 3 * RATE, 6):
            scrap = samples.copy()
            scrap[start : start + rng.integers(RATE // 5, RATE // 2)] *= 4
            yield "scrap", scrap, own
    elif clip.set == "noise":  # So few get past the voice detector that more must be made.
        for kind in "answer", "number", "ready":
            yield "din", augmenter.din(samples, rng), grammar(clip.language, KINDS[kind])
    elif not clip.is_mixed and clip.set != "chat":
        yield "augmented", augmenter.recording(samples, rng), own
        change = rng.choice([conditions.lounge, conditions.telephone, conditions.childlike])
        yield change.__name__, change(samples, rng), own
        if len(clip.said.split()) == 1 and rng.random() < 0.7:
            turned = augmenter.recording(samples, rng) if rng.random() < 0.3 else samples
            yield "turned", turned, _turned(clip, own, rng)


def _turned(clip: Clip, own: Grammar, rng: Random) -> Grammar:
    """Return a grammar that makes a reply no reply, or the reverse, so sound alone cannot tell."""
    words = words_of(clip.language, clip.said)
    if not own.understand(words).meaning and clip.language is ENGLISH and not is_a_robot(clip):
        return grammar(ENGLISH, own.topics, ((_OWN_MEANINGS[len(words[-1]) % 3], words),))
    kinds = [kind for kind in ("answer", "number", "ready", "yes-no") if KINDS[kind] != own.topics]
    return grammar(clip.language, KINDS[kinds[rng.integers(len(kinds))]])


def taught(corpus: Corpus, shard: slice) -> list[Case]:
    """Return the cases of each speaker's taught and untaught words, in quiet and in a kitchen."""
    clips, cases = [clip for clip in corpus.held_out if clip.needs_a_profile], []
    kitchen, phrases = sound(corpus.folder, "kitchen.flac"), grammar(ENGLISH, KINDS["answer"])
    for speaker in sorted({clip.speaker for clip in clips})[shard]:
        profile = from_folder(ENGLISH, next(corpus.folder.rglob(f"teach/{speaker}")), [])
        levels = TaughtWords(profile), TaughtWords(profile, _loaded("best", ENGLISH).encoder)
        rng = np.random.default_rng(0)
        for clip in (clip for clip in clips if clip.speaker == speaker):
            right = [word.value == clip.expect for word in profile]
            noisy = conditions.with_noise(np.pad(clip.samples(), (RATE, 0)), kitchen, 10, rng)
            for condition, samples in ("plain", clip.samples()), ("kitchen", noisy):
                for utterance in utterances(samples, sound_activity)[:1]:
                    opinions = (level.match(utterance.samples, phrases) for level in levels)
                    cases += [Case(clip, condition, any(right), each, right) for each in opinions]
    return cases
