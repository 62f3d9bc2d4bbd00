"""Keeps the games of all the tabs.

A game has threads only for a sitting, which lasts while its page keeps asking. In between it is a
bookmark. So a reload, a lost network, a new microphone and a changed setting are all one thing: the
page opens its game again, and hears the same question.
"""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from voiceguess.devices import worker
from voiceguess.devices.samples import Samples
from voiceguess.dialog import conversation
from voiceguess.dialog.players import Choices
from voiceguess.language.text import line
from voiceguess.problems import Problem
from voiceguess.runtime.assembly import Place, assemble
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import TICK_SECS, Halt, Inbox, Notice, crashed
from voiceguess.runtime.session import Screen, walk_away
from voiceguess.settings import Settings
from voiceguess.storage.store import Store
from voiceguess.turns.signals import Line, Pressed
from voiceguess.web.card import PageCard
from voiceguess.web.house import Visit
from voiceguess.web.limits import Allowance, Limits, Refusal
from voiceguess.web.outbox import Outbox
from voiceguess.web.screen import Bookmark, PageScreen, for_a_guest

_IDLE_TICK_SECS = 0.25  # Only a switch's scanning needs finer timing, and a class has many games.


@dataclass(frozen=True)
class Opening:
    """A page sends these things when it opens its game."""

    visit: Visit
    edits: Choices  # These have been changed in the form since the page last opened a game.
    teaches: bool  # The sitting is for teaching words, and the game waits.
    rate: int
    faults: Mapping[str, str]  # These say what is wrong with its microphone or speaker.

    def settings(self, game: Choices) -> Settings:
        """Return the player's settings for this game. Only an edit changes one under way."""
        over = {**game, **self.edits, "language": self.visit.language.code}
        return self.visit.defaults.settings_for(self.visit.player, **over)


class Sitting:
    def __init__(self, opening: Opening, game: HostedGame, also: Screen, limits: Limits) -> None:
        settings = opening.settings({})
        wants_microphone = settings.needs_microphone or opening.teaches
        self.listens = wants_microphone and "microphone" not in opening.faults
        self.inbox = Inbox(TICK_SECS if settings.input == "switch" else _IDLE_TICK_SECS)
        self.outbox = Outbox()
        self._opening, self._bookmark, self._store = opening, game.bookmark, game.store
        self._screen, self._also = PageScreen(settings, self.outbox, game.bookmark, also), also
        if_muted = line(settings.locale, "device.if_muted").shown
        self._card = PageCard(self.outbox, opening.rate, opening.faults, if_muted)
        rates = limits.requests_rate, limits.acts_rate, limits.sound_secs_rate
        self._allowances = [Allowance(rate) for rate in rates]

    def play(self, engines: Engines, after: threading.Thread | None) -> None:
        """Run the game, once the sitting before has taken its last reply."""
        if after:
            after.join()
        try:
            self._play(Place(self.inbox, self._screen, self._store, self._card.open, engines))
        except Exception as error:
            problem = error if isinstance(error, Problem) else crashed("game", error)
            self._also.fault("game", str(problem))
            self._bookmark.state = None
            self.outbox.put("over", for_a_guest(self._opening.visit.language, "game"))

    def _play(self, place: Place) -> None:
        opening, visit, bookmark = self._opening, self._opening.visit, self._bookmark
        if notice := visit.notice():
            self.outbox.put("notice", notice)
        if bookmark.state and not visit.knows(bookmark.state.player.key):
            bookmark.state = None  # Its player has been deleted.
        if bookmark.state and bookmark.state.player.key != visit.player.key:
            self._screen.hand_over(bookmark.state)  # The page has missed a change of player.
        elif opening.teaches:
            from voiceguess.web.teaching import teach  # Only this listens in the server's process.

            new_words = bookmark.taught.setdefault(visit.player.key, {})
            teach(visit.player, opening.settings({}), place, self._screen, new_words)
        else:
            state = bookmark.state or conversation.new(visit.defaults, visit.player)
            settings = opening.settings(state.settings.game)
            with assemble(state, settings, place) as session:
                if outgrown := session.run():
                    self._screen.hand_over(outgrown)
            if not bookmark.state:
                self.outbox.put("over", "")

    def take(self, frames: Samples, acts: list[object]) -> None:
        """Pass on what the page has recorded, and what has happened there."""
        for allowance, cost in zip(self._allowances, (1, len(acts), len(frames) / self._card.rate)):
            allowance.spend(cost)
        if len(frames):
            self._card.record(frames)
        for act in acts:
            match act:
                case ["mark", str(mark)]:
                    self._card.passed(mark)
                case ["talk"]:
                    self.inbox.put(Line(""))
                case ["press"]:
                    self.inbox.put(Pressed())
                case ["type", str(question), str(text)]:
                    self.inbox.put(self._bookmark.asked.typed(question, text))
                case ["pick", str(question), str(key)]:
                    self.inbox.put(self._bookmark.asked.picked(question, key))
                case _:
                    raise Refusal(400, "garbled")


@dataclass
class HostedGame:
    number: int
    store: Store
    name: str = field(default_factory=lambda: secrets.token_urlsafe(16))  # Only its page knows it.
    bookmark: Bookmark = field(default_factory=Bookmark)
    sittings: int = 0
    taken: int = 0  # The page's exchanges have arrived up to this serial. It resends any other.
    sitting: Sitting | None = None
    thread: threading.Thread | None = None
    seen: float = 0.0

    def sleep(self) -> None:
        if self.sitting:
            self.sitting.inbox.put(Halt())
            self.sitting = None

    def end(self) -> None:
        """Settle a game that its page will not come back to."""
        if self.bookmark.state:
            walk_away(self.bookmark.state, self.store)


class Games:
    """This holds every tab's game. Only the server's own thread may use it."""

    def __init__(self, engines: Engines, watcher: Callable[[int], Screen], limits: Limits) -> None:
        """`watcher` gives the host's own screen for the game with that number."""
        self._by_name: dict[str, HostedGame] = {}
        self._engines, self._watcher, self._limits = engines, watcher, limits
        self._numbers, self._openings = count(1), Allowance(limits.openings_rate)

    def open(self, name: str, opening: Opening) -> HostedGame:
        """Begin a sitting of the game with that name, or of a new one."""
        self._openings.spend()
        game, language, limits = self._by_name.get(name), opening.visit.language, self._limits
        others = [g.sitting for g in self._by_name.values() if g.sitting and g is not game]
        if len(others) >= limits.games:
            raise Refusal(503, "full", most=limits.games)
        if sum(sitting.listens for sitting in others) >= limits.microphones:
            crowded = line(language, "device.crowded", most=limits.microphones).shown
            opening = replace(opening, faults={"microphone": crowded, **opening.faults})
        forgotten = name and not game
        game = game or HostedGame(next(self._numbers), Store(opening.visit.store.nameless))
        game.sleep()
        sitting, before = Sitting(opening, game, self._watcher(game.number), limits), game.thread
        if forgotten:
            sitting.inbox.put(Notice(line(language, "message.forgotten").shown))
        game.thread = worker.start("game", lambda: sitting.play(self._engines, before))
        game.sitting, game.sittings, game.seen = sitting, game.sittings + 1, time.monotonic()
        self._by_name[game.name] = game
        return game

    def visit(self, name: str, sitting: int) -> HostedGame | None:
        """Return the game with that name, or None if it has to be opened again."""
        game = self._by_name.get(name)
        if game and game.sittings != sitting:
            raise Refusal(409, "moved")
        if game:
            game.seen = time.monotonic()
        return game

    def tidy(self, now: float) -> None:
        limits = self._limits
        latest_first = sorted(self._by_name.values(), key=lambda game: -game.seen)
        for place, game in enumerate(latest_first):
            if now - game.seen > limits.away_secs:
                game.sleep()
            stale = now - game.seen > limits.sleep_secs or place >= limits.sleeping_games
            if stale and not game.sitting:
                worker.start("ending", self._by_name.pop(game.name).end)

    def close(self) -> None:
        """Stop every game and wait a moment, since a thread in a C++ library can crash the exit."""
        for game in self._by_name.values():
            game.sleep()
        deadline = time.monotonic() + 2
        for thread in filter(None, (game.thread for game in self._by_name.values())):
            thread.join(max(0, deadline - time.monotonic()))
        for game in self._by_name.values():
            game.end()
