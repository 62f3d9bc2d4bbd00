"""This module reads a folder of labelled clips: `clips.tsv`, and the recordings that it names."""

import argparse
import csv
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voiceguess.decision import Decision, Verdict
from voiceguess.devices import soundfiles
from voiceguess.devices.samples import Samples
from voiceguess.language.clauses import game_names
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import CODES, ENGLISH, Language, named
from voiceguess.language.replies import Reply
from voiceguess.language.words import words_of
from voiceguess.problems import FileProblem

OUTCOMES = ("right", "asked", "wrong", "ignored")
COLUMNS = ["file", "set", "speaker", "said", "asking", "expect", "tolerate"]
_UNLESS_GIVEN = {"set": "all", "speaker": "anyone", "asking": "answer"}
# These meanings change a game. Any other leaves it as it was.
_COSTLY = {"higher", "lower", "yes", "clue", "end", "undo", "restart", "give_up", "range"}
_COSTLY_WHEN_GUESSING = {"number", "question"}


@dataclass(frozen=True)
class Clip:
    file: Path
    set: str
    speaker: str
    said: str
    asking: str
    expect: str  # This is a meaning, number:N, or none.
    tolerate: str

    def samples(self) -> Samples:
        return whole(self.file)

    @property
    def language(self) -> Language:
        return language_of(self.set)

    @property
    def is_mixed(self) -> bool:
        """Return whether a room or a noise has been added to it already."""
        return any(room in self.set for room in ("kitchen", "far", "television"))

    @property
    def needs_a_profile(self) -> bool:
        return self.set.startswith(("taught", "untaught"))

    @property
    def grammar(self) -> Grammar:
        return grammar(self.language, KINDS[self.asking])

    def is_meant(self, reply: Reply) -> bool:
        """Return whether the reply is this clip's, in its meaning and in every number."""
        if not reply.meaning or self.expect == "none":
            return False
        if ":" in self.expect and reply.meaning.value not in self._tolerated:
            return label(reply) == self.expect
        if reply.meaning.value not in (self.expect, *self._tolerated):
            return False
        # A label such as "clue" leaves the numbers to the text.
        has_numbers = reply.sense.values and reply.meaning is not Meaning.YES
        return not has_numbers or reply.sense == self.grammar.read(self.said).sense

    def is_harmless(self, reply: Reply) -> bool:
        """Return whether it does no harm if this clip, which is no reply, is taken for this one."""
        if not reply.meaning:
            return True
        costly = _COSTLY | _COSTLY_WHEN_GUESSING if self.asking == "number" else _COSTLY
        idle = "harmless" in self._tolerated and reply.meaning.value not in costly
        return self.expect == "none" and (idle or reply.meaning.value in self._tolerated)

    def outcome(self, decision: Decision) -> str:
        """Return what the player would meet. For a clip that is no reply, `ignored` is good."""
        reply, verdict = decision
        if verdict is Verdict.IGNORE or self.is_harmless(reply):
            return "ignored"
        if verdict is Verdict.ASK:
            return "asked"
        return "right" if self.is_meant(reply) else "wrong"

    @property
    def _tolerated(self) -> list[str]:
        return self.tolerate.split(",")


def language_of(name: str) -> Language:
    """Return the language of a set, such as de-numbers or taught-german."""
    code = "de" if name.endswith("-german") else name.partition("-")[0]
    return named(code) if code in CODES else ENGLISH


def label(reply: Reply) -> str:
    """Return a label such as `number:42` or `range:5:50`. The clue "under 60" is `clue::60`."""
    assert reply.meaning
    numbers = () if reply.meaning in (Meaning.YES, Meaning.QUESTION) else reply.sense.values
    return ":".join([reply.meaning.value, *("" if n is None else str(n) for n in numbers)])


def read(folder: Path) -> list[Clip]:
    """Return the folder's clips. Raise FileProblem if its table cannot be used."""
    file = folder / "clips.tsv"
    try:
        with file.open(newline="", encoding="utf-8-sig") as lines:
            table = csv.DictReader(lines, delimiter="\t")
            table.fieldnames = [name.strip().lower() for name in table.fieldnames or ()]
            if not {"file", "said"} <= set(table.fieldnames):
                raise FileProblem(
                    f"The first line of {file} must name its columns, with tabs between them: "
                    "at least file and said."
                )
            found = []
            for row in table:
                cells = {name: (row.get(name) or "").strip() for name in COLUMNS}
                if any(cells.values()):
                    found.append(_clip(folder, cells, f"{file}, line {table.line_num}"))
    except OSError as error:
        fix = "Name a folder of clips; `python -m bench.make_clips` makes one."
        raise FileProblem(f"Cannot read {file}: {error.strerror}. {fix}") from None
    except (UnicodeError, csv.Error):
        raise FileProblem(f"{file} is not plain text in UTF-8. Save it as that.") from None
    if not found:
        raise FileProblem(f"{file} lists no clips. Add a line for each.")
    return found


def _clip(folder: Path, cells: Mapping[str, str], where: str) -> Clip:
    name, group, speaker, said, *labels = (cells[c] or _UNLESS_GIVEN.get(c, "") for c in COLUMNS)
    asking, expect, tolerate = (each.lower().replace(" ", "") for each in labels)
    if not (file := folder / name.replace("\\", "/")).is_file():
        raise FileProblem(f'{where}: there is no file "{name}". Give its path from {folder}.')
    if asking not in KINDS:
        raise FileProblem(f'{where}: asking is "{asking}". Use one of {", ".join(KINDS)}.')
    if not expect:  # The clip is labelled with whatever its text means.
        language = language_of(group)
        reply = grammar(language, KINDS[asking]).understand(words_of(language, said))
        expect = label(reply) if reply.is_understood else "none"
    games = sorted(game.value for game in game_names(ENGLISH))
    known = ["none", *(meaning.value for meaning in Meaning), *games]
    if expect.split(":")[0] not in known:
        raise FileProblem(f'{where}: expect is "{expect}". Use one of {", ".join(known)}.')
    return Clip(file, group, speaker, said, asking, expect, tolerate)


def sound(folder: Path, name: str) -> Samples:
    """Return a background or a room's response, from anywhere in the folder."""
    if not (found := sorted(folder.rglob(name))):
        raise FileProblem(f"There is no {name} in the folder.")
    return whole(found[0])


def whole(file: Path) -> Samples:
    try:
        return np.concatenate(list(soundfiles.read(file)))
    except FileProblem as problem:
        raise FileProblem(f"{file}: {problem}") from None


def positive(text: str) -> int:
    """Read a flag that counts clips or games."""
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def count(results: Iterable[tuple[Clip, Decision]]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {}
    for clip, decision in results:
        counts.setdefault(clip.set, Counter())[clip.outcome(decision)] += 1
    return dict(sorted(counts.items()))


def table(columns: Mapping[str, Mapping[str, Counter[str]]]) -> str:
    """Return a Markdown table with a column for each method. A cell is % right / asked / wrong."""
    lines = ["| set | clips | " + " | ".join(columns) + " |", "|---" * (len(columns) + 2) + "|"]
    for name, first in next(iter(columns.values())).items():
        cells = (
            " / ".join(
                f"{100 * counts[name][key] / counts[name].total():.1f}" for key in OUTCOMES[:3]
            )
            for counts in columns.values()
        )
        lines.append(f"| {name} | {first.total()} | " + " | ".join(cells) + " |")
    return "\n".join(lines)
