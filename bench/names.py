"""Measure how players' names are heard between games, and what listening for them costs.

    uv run --extra natural python -m bench.names [--players 30] [--clips CLIPS]

Three of Piper's voices name each player of a class, name strangers, and say everyday sentences that
begin in the same way. With CLIPS, recorded clips are heard at "ready" with and without the names.
"""

import itertools
import multiprocessing
import os
import random
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np

from bench import clips, command
from bench.make_clips import MANNER, VOICES, speaker
from bench.methods import LEVELS, recogniser_for
from voiceguess.decision import Verdict
from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Naming
from voiceguess.language.record import ENGLISH
from voiceguess.recognition.listener import Listener

CLASS = (
    "Mia Tom Zoë Omar Priya Lucas Emma Noah Olivia Jack Amelia Leo Grace Harry Sofia Ben Chloe Sam "
    "Ella Oscar Lily Max Hannah Daniel Ruby Ethan Aisha Finn Maria Tim"
).split()
_SURNAMES = (
    "Smith Jones Brown Taylor Wilson Davies Evans Walker Wright Green Hall Wood Clark".split()
)
_STRANGERS = "Nina Don Leah Ken Anna Jim Mary Peter Lucy Bob".split()
_FORMS = ("I'm {}.", "It's {}'s turn.", "My name is {}.")
_TALK = (
    "I'm here|I'm home|I'm hungry|I'm tired|I'm coming|I'm fine|I'm sorry|It's time to eat"
    "|This is fun|It's mum's turn|It's Mia's birthday|Tom, come here|I'm ready|It's my turn"
).split("|")
_RECORDED = 150  # This many clips are taken that are replies at "ready", and as many that are not.

Case = tuple[str, object, Samples]  # These are its row, the right name or meaning, and its sound.


def names() -> Iterator[str]:
    """Yield the names of the class, and then full names for a whole school."""
    return itertools.chain(CLASS, map(" ".join, itertools.product(CLASS, _SURNAMES, _SURNAMES)))


def spoken() -> list[Case]:
    cases: list[Case] = []
    for at, voice in enumerate(VOICES):
        say, forms = speaker(voice, **MANNER), itertools.islice(itertools.cycle(_FORMS), at, None)
        lines = [("players", name, next(forms).format(name)) for name in CLASS]
        lines += [("strangers", None, next(forms).format(name)) for name in _STRANGERS]
        lines += [("other talk", None, f"{line}.") for line in _TALK]
        cases += [(row, name, np.pad(say(text), RATE // 5)) for row, name, text in lines]
    return cases


def recorded(folder: Path) -> list[Case]:
    every = [c for c in clips.read(folder) if c.language is ENGLISH and not c.needs_a_profile]
    random.Random(0).shuffle(every)
    at_ready = [c for c in every if c.grammar.topics == KINDS["ready"]][:_RECORDED]
    others = [c for c in every if c.set in ("chat", "other-words", "traps")][:_RECORDED]
    replies = [("recorded replies", c.expect, c.samples()) for c in at_ready]
    return replies + [("recorded other talk", None, c.samples()) for c in others]


def table(cases: list[Case], players: tuple[str, ...], level: str) -> str:
    recogniser, phrases = recogniser_for(level), grammar(ENGLISH, KINDS["ready"], names=players)
    recogniser.prepare(phrases)
    counts, began = {row: Counter[str]() for row, _, _ in cases}, time.process_time()
    for row, right, samples in cases:
        reply, verdict = Listener(recogniser, lambda _: phrases).first_decision([samples])
        name = reply.intent.name if isinstance(reply.intent, Naming) else None
        is_right = bool(right) and right in (name, reply.meaning and reply.meaning.value)
        if verdict is not Verdict.IGNORE and (is_right or name):
            how = "acts" if verdict is Verdict.ACT else "asks"
            counts[row][f"{how} {'rightly' if is_right else 'on a wrong name'}"] += 1
        counts[row]["clips"] += 1
    seconds = (time.process_time() - began) / len(cases)
    rows = (f"  {row}: {dict(sorted(count.items()))}" for row, count in counts.items())
    return "\n".join([f"{level}, {len(players)} players, {seconds:.2f} s of work a clip", *rows])


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("--players", type=clips.positive, default=len(CLASS))
    parser.add_argument("--clips", type=Path)
    options = parser.parse_args()
    players = tuple(itertools.islice(names(), options.players))
    others = recorded(options.clips) if options.clips else []
    cases = [case for case in spoken() if case[0] != "players" or case[1] in players]
    with multiprocessing.get_context("spawn").Pool(len(LEVELS)) as pool:
        print(*pool.map(partial(table, cases + others, players), LEVELS), sep="\n")
        if others:
            print(*pool.map(partial(table, others, ()), LEVELS), sep="\n")


if __name__ == "__main__":
    command.run(main)
