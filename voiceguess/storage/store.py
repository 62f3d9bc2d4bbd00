"""A store gives one game its players, and keeps what the game's events change about them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from voiceguess.dialog.events import Adjusted, DuelOver, Event, Learnt, Scored, Seated
from voiceguess.dialog.players import Player
from voiceguess.engine.match import MatchOver
from voiceguess.engine.tally import Record
from voiceguess.problems import FileProblem, Problem
from voiceguess.settings import SETTINGS, Group
from voiceguess.storage import profiles, roster, settings_file
from voiceguess.storage.profiles import NAMELESS, Profile
from voiceguess.storage.words import extended

Change = Callable[[Profile], Profile]


class Store:
    """Trouble with a file is noted once, and never stops a game."""

    def __init__(self, nameless: str = NAMELESS) -> None:
        """`nameless` is the key of the player here who has no name: the terminal's, or a guest."""
        self.nameless = nameless
        self._unsaved: dict[str, list[Change]] = {}  # These are tried again with the next change.
        self._adjusted: dict[str, Any] = {}  # These have gone to settings.toml in this run.
        self._troubles: dict[str, FileProblem | None] = {}

    def new_troubles(self) -> list[FileProblem]:
        found = [*filter(None, self._troubles.values())]
        self._troubles = dict.fromkeys(self._troubles)
        return found

    def current(self, known: Player) -> Player:
        """Return a player as they now are, since another tab or terminal may have played too."""
        if self._unsaved.get(known.key):
            return known  # The game knows of results that the file lacks.
        try:
            player = roster.player(known.key, self.note)
        except FileProblem as problem:
            self.note(problem)
            return known
        return replace(player, choices=self._adjusted) if known.key == NAMELESS else player

    def roster(self) -> tuple[Player, ...]:
        return self.current(Player(self.nameless)), *roster.everyone()

    def keep(self, player: Player, events: Iterable[Event]) -> None:
        """Store what these events change. They are this player's, until another is seated."""
        for event in events:
            match event:
                case Seated():
                    player = event.player
                case Scored():
                    self._score(player.key, event.applied_to)
                case MatchOver():
                    self._score(player.key, partial(Record.after, match=event))
                case DuelOver((first, second), (one, other)):
                    self._score(first.key, partial(Record.after_a_duel, own=one, other=other))
                    self._score(second.key, partial(Record.after_a_duel, own=other, other=one))
                case Adjusted(key, value):
                    self._choose(player.key, key, value)
                case Learnt():
                    self._learn(player.key, event)

    def change(self, key: str, change: Change) -> bool:
        """Change a profile, and return whether that could be saved."""
        changes = self._unsaved.setdefault(key, [])
        changes.append(change)
        try:
            profiles.update(key, lambda old: reduce(lambda p, c: c(p), changes, old), self.note)
        except FileProblem as problem:
            self.note(problem)
            return False
        roster.forget(key)
        changes.clear()
        return True

    def _score(self, key: str, change: Callable[[Record], Record]) -> None:
        self.change(key, lambda profile: replace(profile, scores=change(profile.scores)))

    def _learn(self, key: str, learnt: Learnt) -> None:
        self.change(key, lambda old: replace(old, words=extended(old.words, learnt.examples)))

    def _choose(self, key: str, setting: str, value: object) -> None:
        if key != NAMELESS:
            self.change(key, lambda old: replace(old, choices={**old.choices, setting: value}))
        # A range or a rival in settings.toml would be everyone's.
        elif SETTINGS[setting].group is not Group.GAME:
            self._adjusted[setting] = value
            try:
                settings_file.remember(setting, value)
            except Problem as problem:
                self.note(FileProblem(f"{problem} The change lasts only for this run."))

    def note(self, problem: FileProblem) -> None:
        self._troubles.setdefault(str(problem), problem)
