"""These functions turn a player's scores into JSON and back. docs/interfaces.md gives the form."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from voiceguess.dialog.modes import MODES
from voiceguess.dialog.modes.player_guesses import RETAKEN
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rivals import Rival
from voiceguess.engine.tally import RECENT_GAMES, Record, Tally
from voiceguess.storage.files import entries, items

_NAMES = "|".join({RETAKEN, *(mode.scored_as for mode in MODES.values() if mode.scored_as)})
KIND = re.compile(rf"({_NAMES}) (?:any|(-?[0-9]{{1,1000}})\.\.(-?[0-9]{{1,1000}}))")


def as_json(record: Record) -> dict[str, Any]:
    wins = {kind: tally.wins for kind, tally in record.wins.items() if tally.games}
    return {
        "wins": {kind: {str(took): n for took, n in won.items()} for kind, won in wins.items()},
        "matches": [asdict(match) for match in record.matches],
        "duels": [list(pair) for pair in record.duels],
        "recent": [list(pair) for pair in record.recent],
    }


def record_of(stored: Mapping[str, Any]) -> Record:
    """Return the scores in a stored document, leaving out any value that is damaged."""
    wins = {kind: _tally(won) for kind, won in entries(stored.get("wins")) if KIND.fullmatch(kind)}
    matches = (each for each in items(stored.get("matches")) if _is_a_match(each))
    return Record(
        {kind: tally for kind, tally in wins.items() if tally.games},
        tuple(MatchOver(m["player"], m["computer"], Rival(m["rival"])) for m in matches),
        duels=_pairs(stored.get("duels")),
        recent=_pairs(stored.get("recent"))[-RECENT_GAMES:],
    )


def _tally(won: object) -> Tally:
    counts = ((took, games) for took, games in entries(won) if _is_a_count(games) and games)
    return Tally({int(took): n for took, n in counts if re.fullmatch(r"[0-9]{1,9}", took)})


def _is_a_match(match: object) -> bool:
    if not isinstance(match, dict) or match.get("rival") not in list(Rival):
        return False
    return all(_is_a_count(match.get(side)) for side in ("player", "computer"))


def _pairs(stored: object) -> tuple[tuple[int, int], ...]:
    pairs = (each for each in items(stored) if len(items(each)) == 2)
    return tuple((one, other) for one, other in pairs if _is_a_count(one) and _is_a_count(other))


def _is_a_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 10**15
