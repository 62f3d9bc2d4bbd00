"""Speak training/sentences/, and common words, in a language other than English.

    python -m training.synthesise_other VOICES FOLDER de [SEED]

VOICES is Kokoro's folder, as for training/synthesise.py, or `espeak`. Four of Kokoro's voices are
Spanish or French and none is German, so most have a foreign accent; espeak's have none, but are
robotic. With the seed `numbers` or `answers` it says only those, slowly, as to a child.
"""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import wordfreq

from bench.make_clips import espeak
from training.synthesise import SENTENCES, kokoro
from voiceguess.language import notation
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.record import Language, named

SPEAKERS = (
    "ef_dora em_alex em_santa ff_siwis if_sara im_nicola pf_dora pm_alex pm_santa hf_alpha hf_beta "
    "hm_omega hm_psi bf_emma bm_george af_heart am_michael"
).split()
# bench/make_clips.py uses none of these.
ESPEAKS = "m1 m2 m4 m5 m6 f1 f3 f4 f5 klatt klatt2 klatt3".split()
ACCENTS = {"es": ("es", "es-419"), "fr": ("fr", "fr", "fr-ch")}  # These are espeak's.
NATIVE = {"es": "e", "fr": "f"}  # A native speaker's name begins with this letter.
TAKES, COMMON_WORDS = 2, 90
ANSWER_TAKES = {"higher": 7, "lower": 7, "yes": 5, "no": 4, "ready": 4}
NUMBER_TAKES = {"fr": 9}  # Most French numbers have one syllable.


def texts(code: str, rng: random.Random) -> Iterator[tuple[str, str]]:
    """Yield each take's kind of question, and its text."""
    for line in (SENTENCES / f"{code}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif not line.startswith("#"):
            for text in line.split(" | ") * TAKES * (3 if line.startswith("{n}") else 1):
                number = rng.randint(0, rng.choice([12, 20, 100, 100, 1024]))
                yield kind, text.replace("{n}", str(number))
    common = [word for word in wordfreq.top_n_list(code, 1500) if word.isalpha() and word[2:]]
    yield from (("word", f"{word.capitalize()}.") for word in rng.sample(common, COMMON_WORDS))


def numbers(code: str) -> Iterator[tuple[str, str]]:
    for number in [*range(21), *range(30, 101, 10)] * NUMBER_TAKES.get(code, 3):
        yield "number", f"{number}."


def as_said(code: str, text: str, rng: random.Random) -> str:
    """Return the text respelt wherever espeak would leave silent what people often sound."""
    if code != "fr":
        return text
    text = re.sub(r"\d+", lambda digits: notation.spoken(named(code), int(digits[0])), text)
    text = re.sub(r"(?<=[Pp]lus)(?=[.?]| que)", "se", text)
    return re.sub(r"(?<=[^aeiou]e)\.$", rng.choice([".", " e."]), text)


def answers(language: Language) -> Iterator[tuple[str, str]]:
    """Yield the short answers that decide a game."""
    for kind, text in dict.fromkeys(texts(language.code, random.Random(0))):
        if kind in ("answer", "ready") and len(text.split()) <= 2:
            meaning = grammar(language, KINDS[kind]).read(text).meaning
            yield from [(kind, text)] * ANSWER_TAKES.get(meaning and meaning.value, 0)


def main(voices: str, folder: Path, code: str, seed: str) -> None:
    rng = random.Random(code + seed)
    if voices == "espeak":
        say, speakers = espeak, ESPEAKS
    else:
        say = kokoro(Path(voices))
        speakers = SPEAKERS + [name for name in SPEAKERS if name[0] == NATIVE.get(code)] * 2
    rows = ["file\tset\tspeaker\tsaid\tasking\texpect\ttolerate"]
    folder.mkdir(exist_ok=True)
    takes, speeds = [*texts(code, rng)], (0.8, 1.1)
    if only := {"numbers": numbers(code), "answers": answers(named(code))}.get(seed):
        takes, speeds = [*only], (0.65, 1)
    for count, (kind, text) in enumerate(takes):
        speaker, accent = rng.choice(speakers), rng.choice(ACCENTS.get(code, (code,)))
        samples = say(as_said(code, text, rng), accent, speaker, rng.uniform(*speeds))
        soundfile.write(folder / f"{count}.flac", np.pad(samples, 1600), 16_000)
        name, asking = (kind, "answer") if kind in ("talk", "word") else ("replies", kind)
        rows.append("\t".join([f"{count}.flac", f"{code}-{name}", speaker, text, asking, "", ""]))
    (folder / "clips.tsv").write_text("\n".join(rows) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3], "".join(sys.argv[4:]))
