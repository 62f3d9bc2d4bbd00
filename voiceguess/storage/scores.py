"""scores.json: for each kind of game, how many wins took each number of guesses."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from voiceguess.engine.tally import Tally
from voiceguess.problems import FileProblem
from voiceguess.storage import files

FORMAT = 1
KIND = re.compile(r"(computer|player) (?:any|(-?[0-9]{1,1000})\.\.(-?[0-9]{1,1000}))")


def path() -> Path:
    return files.data_folder() / "scores.json"


class Scores:
    """Trouble with the file is reported, once, and never stops a game."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._reported: set[str] = set()

    def load(self) -> dict[str, Tally]:
        try:
            try:
                return _read()
            except files.Damaged:
                with files.changing(path()):
                    return self._read_or_set_aside()
        except FileProblem as problem:
            self._report_once(problem)
            return {}

    def change(self, kind: str, guesses: int, change: int) -> None:
        try:
            with files.changing(path()):
                tallies = self._read_or_set_aside()
                tallies[kind] = tallies.get(kind, Tally()).changed(guesses, change)
                wins = {kind: tally.wins for kind, tally in tallies.items() if tally.games}
                text = json.dumps({"format": FORMAT, "wins": wins}, indent=1)
                files.write(path(), f"{text}\n".encode())
        except FileProblem as problem:
            self._report_once(problem)

    def _read_or_set_aside(self) -> dict[str, Tally]:
        try:
            return _read()
        except files.Damaged as damage:
            self._report(f"{damage} It is kept as {files.set_aside(path())}; scores start afresh.")
            return {}

    def _report_once(self, problem: FileProblem) -> None:
        if str(problem) not in self._reported:
            self._reported.add(str(problem))
            self._report(str(problem))


def _read() -> dict[str, Tally]:
    document = files.read_json(path(), FORMAT)
    if document is None:
        return {}
    if (tallies := tallies_in(document.get("wins"))) is None:
        raise files.Damaged(f"{path()} is damaged.")
    return tallies


def tallies_in(wins: object) -> dict[str, Tally] | None:
    """None if they are damaged."""
    if not isinstance(wins, dict) or not all(map(_sound, wins, wins.values())):
        return None
    return {kind: Tally({int(took): n for took, n in won.items()}) for kind, won in wins.items()}


def _sound(kind: str, wins: object) -> bool:
    if not KIND.fullmatch(kind) or not isinstance(wins, dict) or not wins:
        return False
    return all(
        re.fullmatch(r"[0-9]{1,9}", took) and type(games) is int and 0 < games < 10**15
        for took, games in wins.items()
    )
