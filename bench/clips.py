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
from voiceguess.language.replies import Meaning, Reply, Verdict
from voiceguess.language.words import words_of

OUTCOMES = ("right", "asked", "wrong", "ignored")
NEED_A_PROFILE = ("taught", "untaught")
# The meanings that change a game. Any other leaves it as it was.
_COSTLY = {"higher", "lower", "yes", "clue", "end", "undo", "restart", "give_up", "range"}
_COSTLY_WHEN_GUESSING = {"number", "question"}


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

    def is_meant(self, reply: Reply) -> bool:
        """Whether the reply is this clip's, in its meaning and in every number."""
        if not reply.meaning or self.expect == "none":
            return False
        if ":" in self.expect and reply.meaning.value not in self._tolerated:
            return label(reply) == self.expect
        if reply.meaning.value not in (self.expect, *self._tolerated):
            return False
        # A label such as "clue" leaves the numbers to the text.
        has_numbers = reply.sense[1] and reply.meaning is not Meaning.YES
        return not has_numbers or reply.sense == self.grammar.read(self.said).sense

    def is_harmless(self, reply: Reply) -> bool:
        """For a sound that is no reply: whether it may be taken for this one."""
        if not reply.meaning:
            return True
        costly = _COSTLY | _COSTLY_WHEN_GUESSING if self.asking == "number" else _COSTLY
        idle = "harmless" in self._tolerated and reply.meaning.value not in costly
        return self.expect == "none" and (idle or reply.meaning.value in self._tolerated)

    def outcome(self, reply: Reply) -> str:
        """What the player would experience. For a clip that is no reply, `ignored` is good."""
        if reply.verdict is Verdict.NOTHING or self.is_harmless(reply):
            return "ignored"
        if reply.verdict is Verdict.UNSURE:
            return "asked"
        return "right" if self.is_meant(reply) else "wrong"

    @property
    def _tolerated(self) -> list[str]:
        return self.tolerate.split(",")


def label(reply: Reply) -> str:
    """As in `number:42` or `range:5:50`. A clue has its bounds, as in `clue::60` for under 60."""
    assert reply.meaning
    numbers = () if reply.meaning is Meaning.YES else reply.numbers + reply.bounds
    return ":".join([reply.meaning.value, *("" if n is None else str(n) for n in numbers)])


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
