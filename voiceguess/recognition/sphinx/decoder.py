"""Pocketsphinx's decoder listens first, and proposes the best path through the grammar."""

import contextlib
import locale
import sys

import numpy as np
import pocketsphinx

from voiceguess.devices.samples import Array
from voiceguess.language.grammar import Grammar
from voiceguess.language.jsgf import Phrase
from voiceguess.recognition.lexicon import Lexicon, unblended
from voiceguess.recognition.sphinx import word_graph

_TUNING = {
    "ds": 2,  # Its path is scored again with care, so every other frame will do.
    "topn": 2,  # For the same reason, two Gaussians of each state will do.
    "bestpath": False,
    "wip": 0.2,  # At the usual 0.65, a grammar of sentences turns one word into three.
    "silprob": 0.1,  # People pause at commas.
    **{"beam": 1e-50, "pbeam": 1e-50, "wbeam": 1e-36},  # With tighter beams, some paths never end.
}


class Decoder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # With no language model and only our own words, it loads ten times faster.
        options = _TUNING | _for_any_path()
        self._decoder = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", **options)
        # Each question has one search, which is made again when the players' names change.
        self._searches: dict[Grammar, str] = {}
        self._made_for: dict[str, Grammar] = {}

    def prepare(self, grammar: Grammar) -> str:
        """Return the name of the search for this grammar."""
        key = self._searches.setdefault(grammar.nameless, f"grammar{len(self._searches)}")
        if self._made_for.get(key) == grammar:
            return key
        names = [*filter(self._lexicon.learn_name, grammar.spoken_names)]
        start, arcs, ends = word_graph.compiled(grammar.listened_for_with(names))
        for word in dict.fromkeys(word for *_, word in arcs):
            if not self._decoder.lookup_word(word):
                for count, sound in enumerate(unblended(self._lexicon.sounds(word)), 1):
                    entry = f"{word}({count})" if count > 1 else word
                    self._decoder.add_word(entry, " ".join(sound), False)
        moves = [*arcs, *((end, start + 1, 1.0) for end in ends)]
        if key in self._made_for:
            self._decoder.remove_search(key)
        self._decoder.add_fsg(key, self._decoder.create_fsg(key, start, start + 1, moves))
        self._made_for[key] = grammar
        return key

    def propose(self, levelled: Array, grammar: Grammar) -> Phrase:
        """Return the best path. A grammar forces a match, so the words may not have been said."""
        self._decoder.activate_search(self.prepare(grammar))
        self._decoder.start_stream()  # This is deprecated, yet nothing else forgets the last noise.
        self._decoder.start_utt()
        self._decoder.process_raw(levelled.astype(np.int16).tobytes(), full_utt=True)
        self._decoder.end_utt()
        hypothesis = self._decoder.hyp()
        return tuple(hypothesis.hypstr.split()) if hypothesis else ()


def _for_any_path() -> dict[str, bool]:
    """Return the options with which the model loads from a folder of any name.

    Pocketsphinx gives C its paths in UTF-8, which Windows would read in its own code page.
    """
    if sys.platform == "win32":
        with contextlib.suppress(locale.Error):  # Before Windows 10, only plain paths work.
            locale.setlocale(locale.LC_CTYPE, ".UTF-8")
    return {"mmap": sys.platform != "win32"}  # Mapping a file pays no heed to the locale.
