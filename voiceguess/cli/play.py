"""`voiceguess` plays in the terminal."""

import argparse
import contextlib
from collections.abc import Callable

from voiceguess.cli import flags
from voiceguess.cli.screens import Captions, JsonLines
from voiceguess.devices import terminal
from voiceguess.dialog.events import Adjusted, Scored
from voiceguess.engine.match import MatchOver
from voiceguess.engine.tally import Record
from voiceguess.problems import Problem
from voiceguess.runtime.assembly import Place, assemble
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import Notice
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.storage import settings_file
from voiceguess.storage.scores import Scores


def play(options: argparse.Namespace, machine: Machine = THIS_MACHINE) -> int:
    settings, inbox = flags.game_settings_for(options), machine.new_inbox()
    screen = JsonLines(machine) if options.json else Captions(machine, settings)
    engines = Engines(machine, settings, lambda text: inbox.put(Notice(text)))
    place = Place(inbox, screen, _Files(screen.notice), machine.open_card, engines)
    switch = settings.input == "switch"
    with (
        assemble(settings, place) as session,
        contextlib.closing(engines),  # It closes before the game, which would wait for it.
        terminal.single_keys() if switch else contextlib.nullcontext(),
    ):
        machine.read_keyboard(inbox, as_switch=switch)
        return session.run()


class _Files:
    """The terminal's store is scores.json and settings.toml."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._scores, self._report = Scores(report), report

    def scores(self) -> Record:
        return self._scores.load()

    def keep(self, event: Scored | MatchOver | Adjusted) -> None:
        match event:
            case Scored(kind, guesses, change):
                self._scores.change(kind, guesses, change)
            case MatchOver():
                self._scores.add(event)
            case Adjusted(key, value):
                try:
                    settings_file.remember(key, value)
                except Problem as problem:
                    self._report(f"{problem} The change lasts only for this run.")
