"""Measure how long the slowest typed lines take to read, and how well labelled ones are read.

    python -m bench.reading [FOLDER]

FOLDER holds lines.tsv, which has the columns of clips.tsv but for `file` and `speaker`. A seeded
third of each set is scored apart, so that whoever writes patterns can keep from looking at it.
"""

import csv
import multiprocessing
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bench import clips, command
from bench.clips import Clip
from voiceguess.decision import Decision, Verdict, decide
from voiceguess.language.grammar import KINDS, MAX_LINE, MAX_WORDS, grammar
from voiceguess.language.record import ENGLISH

# These typed lines reply to "Play again?".
_ASKED_AT = KINDS | {"yes-no": ("yes_no", "again", "games")}


def _filled(words: str) -> str:
    return " ".join([words] * (MAX_WORDS // len(words.replace(",", " ,").split())))


LINES = {
    "baseline: higher": "higher",
    "the first line of a run, which loads the patterns": "ready",
    "a sentence": "no, I think it's quite a bit higher than that",
    "two slips": "oh no, i think it is a bti lwo for my number",
    "two short slips": "ti yse",
    "a slip after five clauses": "i think i think i think i think i think yse",
    **{
        f'"{words}", to the limit': _filled(words)
        for words in (
            *("nine hundred", "nine hundred and", "one,", "no", "um,", "i think"),
            *("it's not", "a bit higher", "you got it", "between 1 and 2"),
        )
    },
    "a long line and a heart, which is read twice": "i think " * (MAX_WORDS // 2 - 2) + "<3",
    "one word, to the limit": "h" * (MAX_LINE - 2) + "er",
    "digits, to the limit": " and ".join(["9" * 1000] * 9),
}


def milliseconds(line: str) -> float:
    """Return the time at the slowest question. Only "ready" has been read, so little is cached."""
    if line != "ready":
        grammar(ENGLISH, KINDS["ready"]).read("ready")
    times = []
    for topics in KINDS.values():
        start = time.perf_counter()
        grammar(ENGLISH, topics).read(line)
        times.append(time.perf_counter() - start)
    return 1000 * max(times)


def labelled(folder: Path) -> Iterator[tuple[Clip, bool]]:
    """Yield each line, and whether it is in the third that is put aside."""
    with (folder / "lines.tsv").open(newline="", encoding="utf-8-sig") as file:
        rows = csv.DictReader(file, delimiter="\t", restval="")
        lines = [Clip(folder, r["set"], "", *map(r.__getitem__, clips.COLUMNS[3:])) for r in rows]
    for name in dict.fromkeys(line.set for line in lines):
        some = [line for line in lines if line.set == name]
        random.Random(18).shuffle(some)
        yield from ((line, at < round(len(some) / 3)) for at, line in enumerate(some))


def read(line: Clip) -> tuple[Clip, Decision]:
    reply = grammar(line.language, _ASKED_AT[line.asking]).read(line.said)
    if line.asking in ("ready", "yes-no") and line.expect in ("yes", "ready"):
        line = replace(line, tolerate=f"{line.tolerate},yes,ready")  # Either word starts a game.
    if line.set == "slips" and line.is_meant(reply):
        return line, Decision(reply, Verdict.ACT)  # Asking about the right thing is enough here.
    return line, decide(reply)


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    if folder := parser.parse_args().folder:
        try:
            lines = list(labelled(folder))
            thirds = {"put aside": True, "the rest": False}
            parts = {n: [read(c) for c, aside in lines if aside is a] for n, a in thirds.items()}
        except (OSError, UnicodeError, KeyError) as error:
            columns = ", ".join(["set", *clips.COLUMNS[3:]])
            sys.exit(f"Cannot use {folder / 'lines.tsv'} ({error}). It needs UTF-8, and {columns}.")
        for name, results in parts.items():
            print(clips.table({name: clips.count(results)}), end="\n\n")
    print("| line | ms |\n|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for name, took in zip(LINES, fresh.map(milliseconds, LINES.values(), chunksize=1)):
            print(f"| {name} | {took:.1f} |")


if __name__ == "__main__":
    main()
