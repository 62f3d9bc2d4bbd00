"""Print grammars/en/common_words.txt: the common words that a reply has to beat.

uv run python training/list_common_words.py
"""

import math

import pocketsphinx
from voiceguess.recognition.fitted import NATIVE

from voiceguess.recognition.lexicon import MODEL

COMMONEST = 2000
MOST_PHONES = 5  # A longer word is matched well enough by a run of short ones.
HEADER = """\
# Written by training/list_common_words.py. Columns: word, minus the log of its frequency, phones.
# From the language model and the dictionary in pocketsphinx (Carnegie Mellon University, BSD).
"""


def main() -> None:
    model = pocketsphinx.NGramModel.readfile(str(MODEL / "en-us.lm.bin"))
    entries = (line.split() for line in (MODEL / NATIVE.dictionary).read_text().splitlines())
    sounds = {word: sound for word, *sound in entries if word.isalpha()}
    ranked = sorted((-model.prob([word]) * math.log(1.0001), word) for word in sounds)
    rows = [
        f"{word} {rarity:.1f} {' '.join(sounds[word])}\n"
        for rarity, word in ranked[:COMMONEST]
        if len(sounds[word]) <= MOST_PHONES
    ]
    print(HEADER + "".join(rows), end="")


if __name__ == "__main__":
    main()
