"""This step speaks training/sentences/, numbers and single words, as labelled clips."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import soundfile
import wordfreq

from bench.clips import COLUMNS
from training import voices
from voiceguess.devices.samples import RATE
from voiceguess.language import notation
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import CODES, ENGLISH, Language, named

_SENTENCES = Path(__file__).with_name("sentences")
_BATCH = 80  # An interrupted run loses at most this many takes on each core.

# These voices speak the folder's own synthetic clips too.
_ENGLISH_VOICES = (
    "af_alloy af_bella af_jessica af_nicole af_river af_sky am_echo am_fenrir am_michael am_puck "
    "bf_alice bf_isabella bm_daniel bm_george ef_dora em_santa hf_beta hm_psi im_nicola pm_alex"
).split()
# Three of these are Spanish and one is French, so most speak with a foreign accent.
_OTHER_VOICES = (
    "ef_dora em_alex em_santa ff_siwis if_sara im_nicola pf_dora pm_alex pm_santa hf_alpha hf_beta "
    "hm_omega hm_psi bm_george am_michael"
).split()
_NATIVE_VOICES = {"es": ["ef_dora", "em_alex", "em_santa"] * 2, "fr": ["ff_siwis"] * 5}
_FLITES = [f"flite-{name}" for name in "slt slt awb rms kal16".split()]
_ESPEAKS = [f"espeak-{name}" for name in "m1 m2 m4 m5 m6 f1 f3 f4 f5 klatt klatt2 klatt3".split()]
_ACCENTS = {"en": ("en-us",), "es": ("es", "es-419"), "fr": ("fr", "fr", "fr-ch"), "de": ("de",)}

# Kokoro and then the robots say this many takes of each group of texts.
_ENGLISH_TAKES = {
    "lines": (200, 460),
    "answers": (170, 200),
    "numbers": (60, 120),
    "rhymes": (80, 280),
    "words": (30, 700),
}
_OTHER_TAKES = {"lines": (60, 170), "answers": (70, 130), "numbers": (70, 150), "words": (20, 220)}
_DECISIVE = (Meaning.HIGHER, Meaning.LOWER, Meaning.YES, Meaning.NO, Meaning.READY)

Text = tuple[str, str]  # This is a kind of question, or "talk" or "word", and what is said.


@dataclass(frozen=True)
class Take:
    file: str
    code: str
    kind: str
    text: str
    sounded: str  # This is the text as the voice is given it.
    speaker: str
    accent: str
    speed: float


def batches(folder: Path) -> list[list[Take]]:
    """Write the folder's table, and return its takes in batches for `speak`."""
    every = [take for code in CODES for take in _takes(named(code))]
    rows = [COLUMNS]
    for take in every:
        name, asking = (take.kind, "answer") if take.kind not in KINDS else ("replies", take.kind)
        rows.append(
            [take.file, f"{take.code}-made-{name}", take.speaker, take.text, asking, "", ""]
        )
    (folder / "clips.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return [every[at : at + _BATCH] for at in range(0, len(every), _BATCH)]


def speak(folder: Path, batch: list[Take]) -> None:
    """Write a batch's clips. Kokoro is seeded anew for each batch, so a run can resume at any."""
    if (folder / batch[-1].file).exists():
        return
    kokoro = None
    for take in batch:
        is_robot = take.speaker in (*_FLITES, *_ESPEAKS)
        say = voices.robot if is_robot else (kokoro := kokoro or voices.kokoro(folder))
        samples = say(take.sounded, take.accent, take.speaker, take.speed)
        soundfile.write(folder / take.file, samples, RATE)


def _takes(language: Language) -> Iterator[Take]:
    rng, code = random.Random(language.code), language.code
    counts, casts = _ENGLISH_TAKES, (_ENGLISH_VOICES, _FLITES)
    if language is not ENGLISH:
        counts, casts = _OTHER_TAKES, (_OTHER_VOICES + _NATIVE_VOICES.get(code, []), _ESPEAKS)
    groups = _texts(language)
    for robots, cast in enumerate(casts):
        for group, count in counts.items():
            texts = rng.sample(groups[group], len(groups[group]))
            for at in range(count[robots]):
                kind, text = texts[at % len(texts)]
                text = re.sub(r"{\w+}", lambda blank: _number(language, blank[0], rng), text)
                speaker = rng.choice(cast)
                accent = "en" if code == "en" and speaker[0] == "b" else rng.choice(_ACCENTS[code])
                file, speed = f"{code}-{group}-{robots}-{at}.flac", rng.uniform(0.8, 1.15)
                sounded = _as_the_french_say(text, rng) if code == "fr" else text
                yield Take(file, code, kind, text, sounded, speaker, accent, speed)


def _texts(language: Language) -> dict[str, list[Text]]:
    lines: list[Text] = []
    for line in (_SENTENCES / f"{language.code}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif not line.startswith("#"):
            lines += [(kind, text) for text in line.split(" | ")]
    most_words = 1 if language is ENGLISH else 2
    short = (each for each in lines if each[0] in KINDS and len(each[1].split()) <= most_words)
    answers = [
        (kind, text)
        for kind, text in short
        if "{" not in text and grammar(language, KINDS[kind]).read(text).meaning in _DECISIVE
    ]
    numbers = [notation.spoken(language, n) for n in (*range(21), *range(30, 101, 10))]
    common = [w for w in wordfreq.top_n_list(language.code, 1500) if w.isalpha() and len(w) > 2]
    return {
        "lines": [each for each in lines if each[0] != "word" and each not in answers],
        "answers": answers,
        "numbers": [("number", f"{words.capitalize()}.") for words in numbers],
        "rhymes": [each for each in lines if each[0] == "word"],
        "words": [("word", f"{word.capitalize()}.") for word in common],
    }


def _number(language: Language, blank: str, rng: random.Random) -> str:
    """Return a number in words. The two other blanks are as in "one oh five" and "one twenty"."""
    parts = {
        "{n}": [rng.randint(2, rng.choice([20, 100, 100, 999]))],
        "{digits}": [rng.randint(1, 9), rng.randint(0, 9), rng.randint(0, 9)],
        "{shorthand}": [rng.randint(1, 9), rng.randint(10, 99)],
    }[blank]
    words = " ".join(notation.spoken(language, part) for part in parts)
    return words.replace("zero", "oh") if language is ENGLISH else words


def _as_the_french_say(text: str, rng: random.Random) -> str:
    """Return the text respelt wherever espeak would leave silent what people often sound."""
    text = re.sub(r"(?<=[Pp]lus)(?=[.?]| que)", "se", text)
    return re.sub(r"(?<=[^aeiou]e)\.$", rng.choice([".", " e."]), text)
