"""`voiceguess`: one game, in the terminal."""

import argparse
import contextlib
from collections.abc import Callable, Mapping

from voiceguess.cli.planning import plan_for
from voiceguess.cli.screens import Captions, JsonLines
from voiceguess.devices import terminal
from voiceguess.dialog.events import Adjusted, Scored
from voiceguess.engine.tally import Tally
from voiceguess.problems import Problem
from voiceguess.runtime.assembly import Place, assemble
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import Notice
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.storage import settings_file
from voiceguess.storage.scores import Scores


def play(options: argparse.Namespace, machine: Machine = THIS_MACHINE) -> int:
    plan, inbox = plan_for(options), machine.new_inbox()
    screen = JsonLines(machine) if options.json else Captions(machine, plan.settings)
    engines = Engines(machine, plan.settings, lambda text: inbox.put(Notice(text)))
    place = Place(inbox, screen, _Files(screen.notice), machine.open_card, engines)
    switch = plan.settings.input == "switch"
    with (
        assemble(plan, place) as session,
        contextlib.closing(engines),  # before the game, which would wait for a line to be rendered
        terminal.single_keys() if switch else contextlib.nullcontext(),
    ):
        machine.read_keyboard(inbox, as_switch=switch)
        return session.run()


class _Files:
    """scores.json and settings.toml."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._scores, self._report = Scores(report), report

    def scores(self) -> Mapping[str, Tally]:
        return self._scores.load()

    def keep(self, event: Scored | Adjusted) -> None:
        if isinstance(event, Scored):
            self._scores.change(event.kind, event.guesses, event.change)
            return
        try:
            settings_file.remember(event.key, event.value)
        except Problem as problem:
            self._report(f"{problem} The change lasts only for this run.")
