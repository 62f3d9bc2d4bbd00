"""scores.json counts the wins of each kind by their number of guesses, and lists every match."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from voiceguess.dialog.modes import MODES
from voiceguess.dialog.modes.player_guesses import RETAKEN
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rivals import Rival
from voiceguess.engine.tally import Record, Tally
from voiceguess.problems import FileProblem
from voiceguess.storage import files

FORMAT = 2  # Format 1 lacks `matches`.
_NAMES = "|".join({RETAKEN, *(mode.scored_as for mode in MODES.values() if mode.scored_as)})
KIND = re.compile(rf"({_NAMES}) (?:any|(-?[0-9]{{1,1000}})\.\.(-?[0-9]{{1,1000}}))")


def path() -> Path:
    return files.data_folder() / "scores.json"


class Scores:
    """Trouble with the file is reported, once, and never stops a game."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._reported: set[str] = set()

    def load(self) -> Record:
        try:
            try:
                return _read()
            except files.Damaged:
                with files.changing(path()):
                    return self._read_or_set_aside()
        except FileProblem as problem:
            self._report_once(problem)
            return Record()

    def change(self, kind: str, guesses: int, change: int) -> None:
        self._update(lambda record: record.changed(kind, guesses, change))

    def add(self, match: MatchOver) -> None:
        self._update(lambda record: record.after(match))

    def _update(self, updated: Callable[[Record], Record]) -> None:
        try:
            with files.changing(path()):
                record = updated(self._read_or_set_aside())
                wins = {kind: tally.wins for kind, tally in record.wins.items() if tally.games}
                matches = [asdict(match) for match in record.matches]
                text = json.dumps({"format": FORMAT, "wins": wins, "matches": matches}, indent=1)
                files.write(path(), f"{text}\n".encode())
        except FileProblem as problem:
            self._report_once(problem)

    def _read_or_set_aside(self) -> Record:
        try:
            return _read()
        except files.Damaged as damage:
            self._report(f"{damage} It is kept as {files.set_aside(path())}; scores start afresh.")
            return Record()

    def _report_once(self, problem: FileProblem) -> None:
        if str(problem) not in self._reported:
            self._reported.add(str(problem))
            self._report(str(problem))


def _read() -> Record:
    document = files.read_json(path(), FORMAT)
    if document is None:
        return Record()
    if (record := record_of(document.get("wins"), document.get("matches", []))) is None:
        raise files.Damaged(f"{path()} is damaged.")
    return record


def record_of(wins: object, matches: object) -> Record | None:
    """Return the scores that these stored values hold, or None if they are damaged."""
    if not isinstance(wins, dict) or not all(map(_is_valid, wins, wins.values())):
        return None
    if not isinstance(matches, list) or not all(map(_is_valid_match, matches)):
        return None
    return Record(
        {kind: Tally({int(took): n for took, n in won.items()}) for kind, won in wins.items()},
        tuple(
            MatchOver(each["player"], each["computer"], Rival(each["rival"])) for each in matches
        ),
    )


def _is_valid(kind: str, wins: object) -> bool:
    if not KIND.fullmatch(kind) or not isinstance(wins, dict) or not wins:
        return False
    return all(
        re.fullmatch(r"[0-9]{1,9}", took) and type(games) is int and 0 < games < 10**15
        for took, games in wins.items()
    )


def _is_valid_match(match: object) -> bool:
    if not isinstance(match, dict) or match.get("rival") not in list(Rival):
        return False
    return all(type(match.get(side)) is int for side in ("player", "computer"))
