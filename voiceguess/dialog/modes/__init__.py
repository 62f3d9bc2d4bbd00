"""This table lists the kinds of game, and one function says which settings go together."""

from typing import NamedTuple

from voiceguess.dialog.mode import Mode
from voiceguess.dialog.modes.any_number import AnyNumber
from voiceguess.dialog.modes.computer_guesses import ComputerGuesses
from voiceguess.dialog.modes.duel import Duel
from voiceguess.dialog.modes.fib import Fib
from voiceguess.dialog.modes.match import BestOfThree
from voiceguess.dialog.modes.player_guesses import PlayerGuesses
from voiceguess.language.intents import AnyMeaning
from voiceguess.language.text import Text, line
from voiceguess.settings import Settings

# They are offered in this order.
_KINDS = (
    AnyNumber,
    PlayerGuesses,
    ComputerGuesses,
    BestOfThree,
    Duel,
    Fib,
)
MODES: dict[str, type[Mode]] = {mode.name: mode for mode in _KINDS}
FOR_ONE = {name: mode for name, mode in MODES.items() if not mode.is_for_two}


def mode_for(meaning: AnyMeaning | None) -> type[Mode] | None:
    """Return the kind of game that a phrase with this meaning asks for, if it asks for one."""
    return next((mode for mode in MODES.values() if mode.meaning == meaning), None)


class Conflict(NamedTuple):
    keys: tuple[str, str]  # These two settings cannot go together as they are.
    reason: Text


def conflict(settings: Settings) -> Conflict | None:
    """Return why these settings cannot be played, if so. Every way of choosing asks here."""
    mode, (low, high), language = MODES[settings.kind], settings.ends, settings.locale
    if mode.has_a_range and low > high:
        return Conflict(("min", "max"), line(language, "conflict.empty_range", low=low, high=high))
    if settings.kids and settings.strict:
        return Conflict(("kids", "strict"), line(language, "conflict.kids_strict"))
    for key in mode.excludes:
        if getattr(settings, key):
            return Conflict(("kind", key), line(language, f"conflict.{mode.name}_{key}"))
    return None
