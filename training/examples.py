"""Cuts labelled clips into what the adapter and whisper's tuning learn from."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pocketsphinx

from bench.clips import Clip
from training.cases import is_sentence, utterances
from training.spoiling import Spoiler
from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.words import words_of

Example = tuple[str, Samples]  # what was said, which is nothing for a noise, and the sound of it

_SHORTEST_WORD_SECS, _MARGIN_SECS = 0.25, 0.03  # of a word that is cut from a sentence
_SCRAPS = 400  # of noise alone


def for_the_adapter(clips: Sequence[Clip]) -> list[Example]:
    short = _whole(clip for clip in clips if not is_sentence(clip))
    return [(" ".join(words_of(said)), samples) for said, samples in short]


def for_whisper(clips: Sequence[Clip], spoiler: Spoiler) -> list[Example]:
    rng, aligner = np.random.default_rng(0), pocketsphinx.Decoder(lm=None, loglevel="FATAL")
    words = [word for clip in clips if clip.set == "chat" for word in _words(clip, aligner)]
    scraps = (
        spoiler.noise(rng, secs, kitchen_share=0.5) for secs in rng.uniform(1 / 3, 1, _SCRAPS)
    )
    return [*_whole(clips), *words, *(("", scrap) for scrap in scraps)]


def _whole(clips: Iterable[Clip]) -> list[Example]:
    usable = (clip for clip in clips if not clip.is_mixed and clip.set != "noise")
    cut = ((clip.said, utterances(clip.samples())) for clip in usable)
    return [(said, found[0].samples) for said, found in cut if len(found) == 1]


def _words(clip: Clip, aligner: pocketsphinx.Decoder) -> Iterator[Example]:
    """Without these, a real microphone would mean one of the thirty words that it has said."""
    words, samples = words_of(clip.said), clip.samples()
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
