"""A player is what the conversation knows of a profile."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from voiceguess.engine.tally import Record
from voiceguess.language.names import folded, text_of
from voiceguess.language.record import Language
from voiceguess.language.text import Text, line

Choices = Mapping[str, Any]  # These are values for some of the fields of Settings.


@dataclass(frozen=True)
class Player:
    key: str = ""  # Storage knows them by this. The terminal's nameless player has none.
    name: str = ""
    look: int = 0  # A screen gives them the colour and the picture with this number.
    choices: Choices = field(default_factory=dict)
    scores: Record = Record()
    has_words: bool = False


def name_in(language: Language, player: Player) -> Text:
    return text_of(player.name) if player.name else line(language, "label.guest")


def called(name: str, players: Iterable[Player]) -> Player | None:
    """Return the player with this very name, or else one whose name differs in case or accents."""
    alike = [player for player in players if folded(player.name) == folded(name)]
    return min(alike, key=lambda player: player.name != name, default=None)
