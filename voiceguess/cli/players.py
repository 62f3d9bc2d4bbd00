"""These functions find the players that the flags name, and put their choices under the flags."""

import argparse
from dataclasses import replace

from voiceguess.cli import flags
from voiceguess.devices import terminal
from voiceguess.dialog.defaults import Defaults
from voiceguess.dialog.players import Player
from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.settings import Settings
from voiceguess.storage import roster

# A terminal is set up for these when it starts, so they stay when the player changes.
_OF_THE_TERMINAL = "input", "switch", "output", "screen_reader", "headphones"


def warn(problem: FileProblem) -> None:
    terminal.warn(str(problem))


def first_player(settings: Settings) -> Player:
    """Return who plays first. Raise a problem if they or their opponent have no profile."""
    player = roster.find(settings.profile) if settings.profile else Player()
    if settings.against and roster.find(settings.against).key == player.key:
        raise UsageProblem(f"{player.name} cannot be both players. Give --against another name.")
    return player


def defaults_for(options: argparse.Namespace, usual: Settings, player: Player) -> Defaults:
    """Return the defaults of a terminal at which this player begins."""
    fixed = flags.decided_by(options)
    first = Defaults(usual, fixed).settings_for(player)
    ways = {key: getattr(first, key) for key in _OF_THE_TERMINAL}
    return Defaults(replace(usual.speaking(first.locale), **ways), fixed | {*ways, "language"})


def settings_of(options: argparse.Namespace, usual: Settings) -> Settings:
    """Return the settings for a command that listens to one player, and plays no game."""
    player = roster.player(first_player(usual).key, warn) if usual.profile else Player()
    return Defaults(usual, flags.decided_by(options)).settings_for(player)
