"""Pocketsphinx's decoder, which listens first: the best path through the grammar."""

from __future__ import annotations

import numpy as np
import pocketsphinx

from voiceguess.devices.samples import RATE, Array
from voiceguess.language.grammar import Grammar
from voiceguess.language.jsgf import FINAL, Phrase
from voiceguess.recognition.sphinx.lexicon import Lexicon

# Its paths are scored again with care, so the decoder can afford to cut corners.
_HASTE = {"ds": 2, "topn": 2, "beam": 1e-35, "pbeam": 1e-35, "wbeam": 1e-25}


class Decoder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # With no language model and only our own words, it loads ten times faster.
        self._decoder = pocketsphinx.Decoder(
            lm=None, dict=None, samprate=RATE, bestpath=False, loglevel="FATAL", **_HASTE
        )
        self._searches: dict[Grammar, str] = {}

    def prepare(self, grammar: Grammar) -> None:
        if grammar in self._searches:
            return
        for word in grammar.vocabulary:
            if not self._decoder.lookup_word(word):
                for count, sound in enumerate(self._lexicon.sounds(word), 1):
                    entry = f"{word}({count})" if count > 1 else word
                    self._decoder.add_word(entry, " ".join(sound), False)
        self._searches[grammar] = f"grammar{len(self._searches)}"
        arcs = grammar.network()
        moves = [(start, to, 1.0, word) if word else (start, to, 1.0) for start, to, word in arcs]
        network = self._decoder.create_fsg(self._searches[grammar], arcs[-1][0], FINAL, moves)
        self._decoder.add_fsg(self._searches[grammar], network)

    def propose(self, levelled: Array, grammar: Grammar) -> Phrase:
        """A grammar forces a match, so these words are no proof that they were said."""
        self.prepare(grammar)
        self._decoder.activate_search(self._searches[grammar])
        self._decoder.start_stream()  # deprecated, yet nothing else forgets the last noise
        self._decoder.start_utt()
        self._decoder.process_raw(levelled.astype(np.int16).tobytes(), full_utt=True)
        self._decoder.end_utt()
        hypothesis = self._decoder.hyp()
        return tuple(hypothesis.hypstr.split()) if hypothesis else ()
