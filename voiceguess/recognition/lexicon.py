"""A lexicon says how words sound, from the player's list, the language's, and pocketsphinx's."""

import re
import string
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import pocketsphinx

from voiceguess.language.jsgf import unaccented
from voiceguess.language.record import ENGLISH, Language
from voiceguess.problems import AudioProblem, UsageProblem

Phones = tuple[str, ...]
BLEND = "/"  # A sound that English lacks is written as a few that are near it, as in UW/IY.

MODEL = Path(pocketsphinx.get_model_path()) / "en-us"
_VOWEL = re.compile(r"[AEIOU]")


class Lexicon:
    def __init__(self, language: Language, own: Mapping[str, str] | None = None) -> None:
        self.language = language
        self._known: dict[str, list[Phones]] = {}
        for word, sound in (line.split(" ", 1) for line in lines_of(language, "sounds.dict")):
            self._known.setdefault(word, []).append(tuple(sound.split()))
        self.listed = tuple(self._known)
        for word in self.listed:
            self._known.setdefault(unaccented(word), self._known[word])
        self._own = {unaccented(w): [tuple(sound.split())] for w, sound in (own or {}).items()}

    def sounds(self, word: str) -> list[Phones]:
        """Return every way to say the word, or none if it is not known."""
        bare = unaccented(word)
        known = self._own.get(bare) or self._known.get(word) or self._known.get(bare)
        return known or ([] if borrows_phones(self.language) else _dictionary().sounds(word))

    def learn(self, words: Iterable[str]) -> None:
        """Keep these words at hand. Raise UsageProblem for one that has no known sound."""
        for word in words:
            # Phrases that were added for the dictionary's language do not stop a game in another.
            if not (sounds := self.sounds(word) or _dictionary().sounds(word)):
                raise UsageProblem(
                    f'The dictionary lacks "{word}", from your phrases. Give its sound in the '
                    f'settings, under [pronunciations], in the manner of warmer = "W AO R M ER".'
                )
            self._known[word] = sounds

    def learn_name(self, name: Sequence[str]) -> bool:
        """Keep a player's name at hand, with its possessive. Return whether its sound is known."""
        sounds = {word: self.sounds(word) or _dictionary().sounds(word) for word in name}
        if not all(sounds.values()):
            return False
        self._known |= sounds | {f"{name[-1]}'s": [*map(_possessive, sounds[name[-1]])]}
        return True


def borrows_phones(language: Language) -> bool:
    """Return whether its words are spelt in English phones, which are all that pocketsphinx has."""
    return language is not ENGLISH


def unblended(sounds: Iterable[Phones]) -> list[Phones]:
    """Return each sound with the first phone of every blend, and again with the second.

    Pocketsphinx's decoder knows no blends.
    """
    picks = ((sound, at) for sound in sounds for at in (0, 1))
    ways = (tuple((phone.split(BLEND) * 2)[at] for phone in sound) for sound, at in picks)
    return list(dict.fromkeys(ways))


def lines_of(language: Language, file: str) -> list[str]:
    lines = (language.folder / file).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


class _Dictionary:
    """This looks words up in pocketsphinx's sorted dictionary, and adds accents that drop the r."""

    def __init__(self) -> None:
        try:
            self._text = (MODEL / "cmudict-en-us.dict").read_text(encoding="utf-8")
        except OSError as error:
            raise AudioProblem(
                f"Pocketsphinx is incomplete ({error}). Reinstall voiceguess."
            ) from None
        starts = [0]  # These are the places at which each first letter starts.
        for letter in string.ascii_lowercase:
            starts.append(self._text.find(f"\n{letter}", starts[-1]))
        self._letters = dict(zip(string.ascii_lowercase, zip(starts[1:], [*starts[2:], None])))

    def sounds(self, word: str) -> list[Phones]:
        start = self._text.find(f"\n{word} ", *self._letters.get(word[:1], (0, 0)))
        nearby = self._text[start : start + 1000] if start >= 0 else ""
        entries = re.findall(rf"\n{re.escape(word)}(?:\(\d\))? (.+)", nearby)
        sounds = [tuple(entry.split()) for entry in entries]
        return list(dict.fromkeys(sounds + [_without_r(sound) for sound in sounds]))


_dictionary = cache(_Dictionary)


def _possessive(sound: Phones) -> Phones:
    if sound[-1] in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return *sound, "IH", "Z"
    return *sound, "S" if sound[-1] in ("P", "T", "K", "F", "TH") else "Z"


def _without_r(sound: Phones) -> Phones:
    """Return the sound as in England or Australia, where r is sounded only before a vowel."""
    phones = []
    for phone, following in zip(sound, (*sound[1:], "")):
        if _VOWEL.match(following) or phone not in ("R", "ER"):
            phones.append(phone)
        elif phone == "ER":
            phones.append("AH" if sum(bool(_VOWEL.match(p)) for p in phones) else "ER")
    return tuple(phones)
