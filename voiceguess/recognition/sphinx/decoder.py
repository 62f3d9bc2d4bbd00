"""Pocketsphinx's decoder, which listens first: the best path through the grammar."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pocketsphinx

from voiceguess.devices.samples import Array
from voiceguess.language import jsgf
from voiceguess.language.grammar import Grammar
from voiceguess.language.jsgf import Phrase
from voiceguess.recognition.lexicon import Lexicon

# Its paths are scored again with care, so the decoder can afford to cut corners.
_HASTE = {"ds": 2, "topn": 2, "beam": 1e-35, "pbeam": 1e-35, "wbeam": 1e-25, "bestpath": False}


class Decoder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # With no language model and only our own words, it loads ten times faster.
        self._decoder = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", **_HASTE)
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
        self._decoder.add_fsg(self._searches[grammar], network(grammar, self._decoder.logmath))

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


def network(grammar: Grammar, logmath: Any) -> Any:
    """Pocketsphinx's own reading of one question's files, joined by a rule that imports them."""
    files = (*grammar.files, "commands")
    choices = [f"<{file}.{rule.name}>" for file in files for rule in jsgf.rules(file)]
    choices += [" ".join(phrase) for _, phrase in grammar.own if phrase in grammar.phrases]
    imports = "".join(f"import <{file}.*>;\n" for file in files)
    rule = f"public <reply> = [<fillers.before>] ({' | '.join(choices)}) [<fillers.after>];"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "question.gram")
        file.write_text(f"#JSGF V1.0;\ngrammar question;\n{imports}{rule}", encoding="utf-8")
        # Imports are looked for beside the parent, whose rules are the fillers.
        parent = pocketsphinx.Jsgf(str(jsgf.FOLDER / "fillers.gram"))
        question = pocketsphinx.Jsgf(str(file), parent)
    return question.build_fsg(question.get_rule("question.reply"), logmath, lw=1.0)
