"""How words sound: pocketsphinx's dictionary, accents that drop the r, and the player's own."""

import re
import string
from collections.abc import Iterable, Mapping
from pathlib import Path

import pocketsphinx

from voiceguess.language import jsgf
from voiceguess.problems import AudioProblem, UsageProblem

Sound = tuple[str, ...]  # phones

MODEL = Path(pocketsphinx.get_model_path()) / "en-us"
_LACKING = jsgf.FOLDER / "sounds.dict"  # words of the patterns that the dictionary lacks
_VOWEL = re.compile(r"[AEIOU]")


class Lexicon:
    def __init__(self, own: Mapping[str, str] | None = None) -> None:
        try:
            self._text = (MODEL / "cmudict-en-us.dict").read_text(encoding="utf-8")
        except OSError as error:
            raise AudioProblem(
                f"Pocketsphinx is incomplete ({error}). Reinstall voiceguess."
            ) from None
        starts = [0]  # of each first letter; the dictionary is in alphabetical order
        for letter in string.ascii_lowercase:
            starts.append(self._text.find(f"\n{letter}", starts[-1]))
        self._letters = dict(zip(string.ascii_lowercase, zip(starts[1:], [*starts[2:], None])))
        lacking = dict(line.split(" ", 1) for line in _LACKING.read_text("utf-8").splitlines())
        self._known = {w: [tuple(sound.split())] for w, sound in {**lacking, **(own or {})}.items()}

    def sounds(self, word: str) -> list[Sound]:
        """Every way to say the word; none if it is not in the dictionary."""
        if word in self._known:
            return self._known[word]
        start = self._text.find(f"\n{word} ", *self._letters.get(word[:1], (0, 0)))
        nearby = self._text[start : start + 1000] if start >= 0 else ""
        entries = re.findall(rf"\n{re.escape(word)}(?:\(\d\))? (.+)", nearby)
        sounds = [tuple(entry.split()) for entry in entries]
        return list(dict.fromkeys(sounds + [_without_r(sound) for sound in sounds]))

    def learn(self, words: Iterable[str]) -> None:
        """Keep these at hand. Raises UsageProblem for one that has no known sound."""
        for word in words:
            if not (sounds := self.sounds(word)):
                raise UsageProblem(
                    f'The dictionary lacks "{word}", from your phrases. Give its sound in the '
                    f'settings, under [pronunciations], in the manner of warmer = "W AO R M ER".'
                )
            self._known[word] = sounds


def _without_r(sound: Sound) -> Sound:
    """As in England or Australia, where r is sounded only before a vowel."""
    phones = []
    for phone, following in zip(sound, (*sound[1:], "")):
        if _VOWEL.match(following) or phone not in ("R", "ER"):
            phones.append(phone)
        elif phone == "ER":
            phones.append("AH" if sum(bool(_VOWEL.match(p)) for p in phones) else "ER")
    return tuple(phones)
