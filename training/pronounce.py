"""Write sounds.dict and common_words.txt for a language that borrows English sounds.

    python -m training.pronounce de

It needs espeak-ng, and wordfreq from training/requirements.txt. Run it again after adding words to
the patterns. Lines that stand below the mark in sounds.dict are kept, for what espeak gets wrong.
"""

import math
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import tomli
import wordfreq

from voiceguess.language.clauses import known_words
from voiceguess.language.record import Language, named
from voiceguess.recognition.lexicon import Lexicon, borrows_phones

COMMONEST = 3000  # This many words get a sound, so that most of a player's own phrases have one.
COMMON_WORDS, MOST_PHONES = 1500, 6  # A longer word is matched well enough by a run of short ones.
MARK = "# All above was written by training/pronounce.py, with espeak-ng. What follows is kept.\n"
HEADER = """\
# Written by training/pronounce.py. Columns: word, minus the log of its frequency, phones.
# The frequencies are from wordfreq, by Robyn Speer (CC BY-SA 4.0).
"""
_NOT_A_PHONE = re.compile("[\u02c8\u02cc\u02d0-]")  # These mark stress and length.


def sounds(language: Language, words: list[str]) -> dict[str, list[str]]:
    """Return each word with all its optional phones, then with none. Leave foreign words out."""
    tables = tomli.loads(Path(__file__).with_name("phones.toml").read_text("utf-8"))
    table = tables["all"] | tables.get(language.code, {})
    ending = tables["endings"].get(language.code)
    command = ["espeak-ng", "-q", "--ipa", "--sep=_", "-v", language.voice]
    text = "".join(f"{word}.\n" for word in words)
    lines = subprocess.check_output(command, input=text, encoding="utf-8").splitlines()
    found = {}
    for word, line in zip(words, lines, strict=True):
        theirs = re.findall(r"[^_ ]+", _NOT_A_PHONE.sub("", re.sub(r"\(\w+\)", "", line)))
        if unknown := set(theirs) - set(table):
            print(f"{word} is left out: phones.toml lacks {' '.join(unknown)}", file=sys.stderr)
            continue
        ours = " ".join(table[phone] for phone in theirs).split()
        ways = [p.rstrip("?") for p in ours], [p for p in ours if not p.endswith("?")]
        if ending and re.search(ending[0], word) and not re.match("[AEIOU]", ours[-1]):
            ways = ways[0], *([*way, ending[1]] for way in ways), ways[1]
        found[word] = list(dict.fromkeys(" ".join(way) for way in ways if way))
    return found


def lexicon_for(language: Language, words: Iterable[str]) -> Lexicon:
    """Return a lexicon that has espeak's sound for any of these words that the language lacks."""
    usual = Lexicon(language)
    if not borrows_phones(language):
        return usual
    found = sounds(language, sorted({word for word in words if not usual.sounds(word)}))
    return Lexicon(language, {word: ways[0] for word, ways in found.items() if ways})


def main(language: Language) -> None:
    common = [word for word in wordfreq.top_n_list(language.code, COMMONEST) if word.isalpha()]
    ours = [word for word in known_words(language) if word.replace("'", "").isalpha()]
    found, file = sounds(language, sorted({*common, *ours})), language.folder / "sounds.dict"
    kept = file.read_text("utf-8").partition(MARK)[2] if file.exists() else ""
    rows = (f"{word} {way}\n" for word, ways in found.items() for way in ways)
    file.write_text("".join(rows) + MARK + kept, "utf-8")
    common_words = [
        f"{word} {-math.log(wordfreq.word_frequency(word, language.code)):.1f} {found[word][0]}\n"
        for word in common[:COMMON_WORDS]
        if word in found and len(found[word][0].split()) <= MOST_PHONES
    ]
    (language.folder / "common_words.txt").write_text(HEADER + "".join(common_words), "utf-8")


if __name__ == "__main__":
    main(named(sys.argv[1]))
