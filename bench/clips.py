"""A folder of labelled clips: `clips.tsv`, and the recordings that it names."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voiceguess.devices import soundfiles
from voiceguess.devices.samples import Samples
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.replies import Reply, Verdict
from voiceguess.language.words import words_of

OUTCOMES = ("right", "asked", "wrong", "ignored")
NEED_A_PROFILE = ("taught", "untaught")


@dataclass(frozen=True)
class Clip:
    file: Path
    set: str
    speaker: str
    said: str
    asking: str
    expect: str  # a meaning, number:N, or none
    tolerate: str

    def samples(self) -> Samples:
        return np.concatenate(list(soundfiles.read(self.file)))

    @property
    def grammar(self) -> Grammar:
        return grammar(KINDS[self.asking])

    def outcome(self, reply: Reply) -> str:
        """What the player would experience. For a clip that is no reply, `ignored` is good."""
        if reply.verdict is Verdict.NOTHING or label(reply).split(":")[0] in self.tolerate.split(
            ","
        ):
            return "ignored"
        if reply.verdict is Verdict.UNSURE:
            return "asked"
        return "right" if label(reply) == self.expect else "wrong"


def label(reply: Reply) -> str:
    assert reply.meaning
    numbers = () if reply.meaning.value == "yes" else reply.numbers
    return ":".join([reply.meaning.value, *map(str, numbers)])


def read(folder: Path) -> list[Clip]:
    with (folder / "clips.tsv").open(newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    columns = ("set", "speaker", "said", "asking", "expect", "tolerate")
    for row in rows:
        if not row["expect"]:  # it is labelled with whatever its text means
            reply = grammar(KINDS[row["asking"]]).understand(words_of(row["said"]))
            row["expect"] = "none" if reply.verdict is Verdict.NOTHING else label(reply)
    return [Clip(folder / row["file"], *(row[column] for column in columns)) for row in rows]


def count(results: Iterable[tuple[Clip, Reply]]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {}
    for clip, reply in results:
        counts.setdefault(clip.set, Counter())[clip.outcome(reply)] += 1
    return dict(sorted(counts.items()))


def table(columns: Mapping[str, Mapping[str, Counter[str]]]) -> str:
    """Markdown, with a column for each method, and in each cell % right / asked / wrong."""
    lines = ["| set | " + " | ".join(columns) + " |", "|---" * (len(columns) + 1) + "|"]
    for name in next(iter(columns.values())):
        cells = (
            " / ".join(
                f"{100 * counts[name][key] / counts[name].total():.1f}" for key in OUTCOMES[:3]
            )
            for counts in columns.values()
        )
        lines.append(f"| {name} | " + " | ".join(cells) + " |")
    return "\n".join(lines)
