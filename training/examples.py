"""This module cuts labelled clips into what the adapter and whisper's tuning learn from."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle

import numpy as np
import pocketsphinx

from bench.clips import Clip
from training import pronounce
from training.augmentation import Augmenter
from training.cases import is_sentence, utterances
from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.record import Language
from voiceguess.language.words import words_of
from voiceguess.recognition.lexicon import Lexicon, unblended
from voiceguess.recognition.whisper.spelling import as_spoken

# An example is what was said, which is nothing for a noise, and the sound of it.
InLanguage = tuple[tuple[Language, str], Samples]

_SHORTEST_WORD_SECS, _MARGIN_SECS = 0.25, 0.03  # These are for a word cut from a sentence.
_SCRAPS = 400  # This many examples are of noise alone.
_WHOLE_STAMPS = 0.1


def for_the_adapter(clips: Sequence[Clip]) -> list[InLanguage]:
    short = _whole(clip for clip in clips if not is_sentence(clip))
    return [((each, " ".join(as_spoken(each, said)[0])), sound) for (each, said), sound in short]


def for_whisper(clips: Sequence[Clip], augmenter: Augmenter) -> list[InLanguage]:
    rng, stamps = np.random.default_rng(0), [c for c in clips if c.set.endswith("-stamps")]
    words = [word for clip in clips if clip.set == "chat" for word in _words(clip, _aligner())]
    for language in dict.fromkeys(clip.language for clip in stamps):
        aligner = _aligner(pronounce.lexicon_for(language, stamps))
        words += [word for c in stamps if c.language is language for word in _words(c, aligner)]
    # Nearly every stamp begins with an article, which whisper would learn to expect.
    clips = [clip for clip in clips if clip not in stamps or rng.random() < _WHOLE_STAMPS]
    scraps = (
        augmenter.noise(rng, secs, kitchen_share=0.5) for secs in rng.uniform(1 / 3, 1, _SCRAPS)
    )
    languages = cycle(dict.fromkeys(clip.language for clip in clips))
    return [*_whole(clips), *words, *(((next(languages), ""), scrap) for scrap in scraps)]


def _whole(clips: Iterable[Clip]) -> list[InLanguage]:
    usable = (clip for clip in clips if not clip.is_mixed and clip.set != "noise")
    cut = (((clip.language, clip.said), utterances(clip.samples())) for clip in usable)
    return [(said, found[0].samples) for said, found in cut if len(found) == 1]


@cache
def _aligner(lexicon: Lexicon | None = None) -> pocketsphinx.Decoder:
    aligner = pocketsphinx.Decoder(lm=None, loglevel="FATAL", **({"dict": None} if lexicon else {}))
    for word in lexicon.listed if lexicon else ():
        aligner.add_word(word, " ".join(unblended(lexicon.sounds(word))[0]), False)
    return aligner


def _words(clip: Clip, aligner: pocketsphinx.Decoder) -> Iterator[InLanguage]:
    """Yield a sentence's words. Without them, a real microphone would mean one of thirty words."""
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
            faded = sound * edge * edge[::-1]
            yield (clip.language, word), np.pad(faded, (RATE // 6, RATE // 10))
