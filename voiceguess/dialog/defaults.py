"""The defaults are the settings of a terminal or a host, on top of which a player's choices go."""

from dataclasses import dataclass, field, replace
from typing import Any

from voiceguess.dialog.modes import conflict
from voiceguess.dialog.players import Choices, Player
from voiceguess.language.record import CODES, named
from voiceguess.settings import Settings


@dataclass(frozen=True)
class Defaults:
    usual: Settings  # These have no conflict.
    fixed: frozenset[str] = frozenset()  # No player's choice overrides these, as with a flag.
    presets: Choices = field(default_factory=dict)  # These hold where a player has not chosen.

    def settings_for(self, player: Player, **over: Any) -> Settings:
        """Return the settings with a player's choices in force, and `over` on top of those.

        A choice that cannot go with the rest is passed over, since the defaults may have changed
        since it was made.
        """
        own = {key: value for key, value in player.choices.items() if key not in self.fixed}
        choices = {**self.presets, **own, **over}
        code = choices.pop("language", None)
        usual = self.usual.speaking(named(code)) if code in CODES else self.usual
        usual = replace(usual, taught_by=player.key if player.has_words else "")
        while found := conflict(settings := replace(usual, **choices)):
            at_fault = [key for key in found.keys if key in choices]
            if not at_fault:
                return usual
            del choices[at_fault[-1]]
        return settings

    def with_kind(self, kind: str) -> "Defaults":
        return replace(self, presets={**self.presets, "kind": kind})
