"""`voiceguess` plays in the terminal."""

import argparse
import contextlib

from voiceguess.cli import flags, players
from voiceguess.cli.screens import Captions, JsonLines
from voiceguess.devices import terminal
from voiceguess.dialog import conversation
from voiceguess.dialog.state import State
from voiceguess.runtime.assembly import Place, assemble
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import Notice
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.storage.store import Store


def play(options: argparse.Namespace, machine: Machine = THIS_MACHINE) -> int:
    usual, store, inbox = flags.game_settings_for(options), Store(), machine.new_inbox()
    player = players.first_player(usual)
    first = conversation.new(players.defaults_for(options, usual, player), player)
    screen = JsonLines(machine) if options.json else Captions(machine, first.settings)
    engines = Engines(machine, first.settings, lambda text: inbox.put(Notice(text)))
    place = Place(inbox, screen, store, machine.open_card, engines)
    switch = first.settings.input == "switch"
    state: State | None = first
    with terminal.single_keys() if switch else contextlib.nullcontext():
        while state:
            with assemble(state, state.settings, place) as session, contextlib.ExitStack() as end:
                end.callback(engines.close)  # The game would otherwise wait for them.
                if state is first:  # Typed lines then queue behind any notice about sound.
                    machine.read_keyboard(inbox, as_switch=switch)
                if state := session.run():
                    end.pop_all()  # The next player's session needs them.
    return 0
