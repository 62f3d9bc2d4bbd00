"""The house is what all browsers share on the host: its settings, and its players' profiles.

Everything here may wait for the disk, so none of it may run on the server's own thread.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from voiceguess.dialog.defaults import Defaults
from voiceguess.dialog.modes import conflict
from voiceguess.dialog.players import Player
from voiceguess.language import notation
from voiceguess.language.record import Language
from voiceguess.problems import FileProblem
from voiceguess.settings import Settings
from voiceguess.storage import profiles, roster
from voiceguess.storage.store import Store
from voiceguess.turns.settling import AFTER_AN_ANSWER_SECS
from voiceguess.web import form
from voiceguess.web.buttons import badge
from voiceguess.web.limits import Refusal
from voiceguess.web.screen import for_a_guest


@dataclass(frozen=True)
class House:
    settings: Settings
    usual_player: str  # This is the key of whoever plays in a browser that has chosen nobody.
    warn: Callable[[str], None]


def needs_of(settings: Settings) -> dict[str, object]:
    """Return how a page has to be set up for these settings."""
    return {
        "microphone": settings.needs_microphone,
        "switch": settings.input == "switch",
        "aloud": settings.speaks,
        "reader": settings.screen_reader,
        "settling": AFTER_AN_ANSWER_SECS * settings.patience,
    }


class Visit:
    """A visit is one request from a browser, with the player whom that browser is for."""

    def __init__(
        self, house: House, guest: str, chosen: str, shown: Language, usual: Language
    ) -> None:
        """The page is in the language `shown`. A player who has chosen none gets `usual`."""
        self.house, self.store, self.language = house, Store(guest), shown
        # The page explains in its lesson view, and not in the captions.
        settings = replace(house.settings, explain=False, can_teach=True)
        self.defaults = Defaults(settings, presets={"language": usual.code})
        key = next((key for key in (chosen, house.usual_player) if self.knows(key)), guest)
        self.player = self.store.current(Player(key))

    def knows(self, key: str) -> bool:
        """Tell whether this browser may play as the player with this key. It has one guest."""
        is_named = bool(profiles.NAMED_KEY.fullmatch(key)) and profiles.path(key).is_file()
        return is_named or key == self.store.nameless

    def carry_on_with(self, kind: object) -> None:
        """Let a new game be of the kind that the last player left, as a spoken name does."""
        if kept := profiles.choices_of({"kind": kind}):
            self.defaults = self.defaults.with_kind(kept["kind"])

    def choices_in(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        return form.choices_in(fields, self.house.settings, self.language)

    def choose(self, edits: Mapping[str, Any], playing: Mapping[str, Any]) -> dict[str, Any]:
        """Check and store the fields that were edited, and say what the page will then need.

        `playing` has the fields as the game under way would fill them.
        """
        before, chosen = self.defaults.settings_for(self.player), self.choices_in(edits)
        game = {key: value for key, value in self.choices_in(playing).items() if key in before.game}
        wanted = replace(replace(before, **game | chosen), language=self.language.code)
        if found := conflict(wanted):
            raise Refusal(422, "conflict", reason=found.reason)
        # A choice that was passed over is saved as the form showed it.
        shown = {key: getattr(before, key) for key in self.player.choices if key != "language"}
        changes = {key: v for key, v in shown.items() if v != self.player.choices[key]} | chosen
        is_saved = not chosen or self.store.change(
            self.player.key,
            lambda old: replace(old, choices=profiles.choices_of({**old.choices, **changes})),
        )
        settings = self.defaults.settings_for(self.player, **changes)
        usual_ends = (notation.shown(self.language, end) for end in wanted.ends)
        return {
            "player": self.player.key,
            "fields": form.fields_of(settings),
            "edits": {key: form.fields_of(wanted)[key] for key in edits if key != "language"},
            "saved": is_saved,
            "placeholders": dict(zip(("min", "max"), usual_ends)),
            "ranges": form.ranges(settings, self.language),
            **needs_of(settings),
        }

    def change_players(self, change: object) -> dict[str, Any]:
        """Add, rename or delete a player, and list them all. `changed` is that player's key."""
        changed = ""
        try:
            match change:
                case ["add", str(name)]:
                    changed = roster.add(name).key
                case ["rename", str(key), str(name)] if self.knows(key):
                    changed = roster.rename(key, name, self.store.note).key
                case ["delete", str(key)] if self.knows(key):
                    profiles.delete(key)
        except roster.BadName as bad:
            raise Refusal(422, bad.key, **bad.values) from None
        except FileProblem as problem:
            self.store.note(problem)
        return {"players": [*map(badge, self.store.roster())], "changed": changed}

    def notice(self) -> str:
        """Tell the host of any trouble with a file, and return what the player is to be told."""
        troubles = self.store.new_troubles()
        for trouble in troubles:
            self.house.warn(str(trouble))
        return for_a_guest(self.language, troubles[0].fault) if troubles else ""
