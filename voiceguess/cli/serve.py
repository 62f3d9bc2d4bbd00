"""`voiceguess serve` offers the game to any browser, with the flags as the page's defaults."""

import argparse
import contextlib
import sys
from queue import Empty, Queue

from voiceguess.cli import flags, players
from voiceguess.cli.address import directions, open_in_browser, qr_code
from voiceguess.cli.screens import JsonLines
from voiceguess.devices import libraries, terminal, worker
from voiceguess.problems import LibraryProblem, Problem, UsageProblem
from voiceguess.runtime.inbox import TICK_SECS
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.runtime.session import Screen
from voiceguess.settings import Settings
from voiceguess.storage import secret
from voiceguess.web.hearing import ServersEngines
from voiceguess.web.house import House
from voiceguess.web.limits import Limits
from voiceguess.web.server import Site, serving


class _Host(Machine):
    """Every game's lines are printed by the main thread, so that no two are mixed."""

    def __init__(self) -> None:
        self.lines: Queue[str] = Queue(10_000)

    def show(self, text: str, end: str = "\n") -> None:
        self.lines.put(text + end)


class _Faults(Screen):
    """This screen shows the host only those faults of a game that the host has to mend."""

    def __init__(self, host: Machine) -> None:
        self._host = host

    def fault(self, kind: str, cause: str, meanwhile: str = "") -> None:
        self._host.warn(cause)


def serve(options: argparse.Namespace) -> int:
    settings, host = flags.game_settings_for(options), _Host()
    house = House(settings, players.first_player(settings).key, host.warn)
    site = _site(options)
    engines = ServersEngines(host, settings, host.warn)
    limits = Limits(microphones=options.microphones or Limits.microphones)

    def watcher(game: int) -> Screen:
        return JsonLines(host, game=game) if options.json else _Faults(host)

    if settings.input == "voice":
        with contextlib.suppress(LibraryProblem), libraries.loading():  # Each game will say so.
            engines.loader(settings)  # The host is told now of a bad phrase.
    with (
        contextlib.closing(engines),
        serving(site, options.port, house, engines, watcher, limits) as port,
    ):
        addresses = [site.address(name, port) for name in site.hosts]
        if options.json:
            JsonLines(THIS_MACHINE).emit(event="serving", url=addresses[0])
        tell = terminal.warn if options.json else terminal.show
        if options.lan and not settings.screen_reader:
            terminal.draw(qr_code(addresses[0]), sys.stderr if options.json else sys.stdout)
        tell(directions(addresses, options.lan))
        _warm_up(engines, settings)
        if not options.no_browser:
            here = addresses[0] if options.certificate else site.address("127.0.0.1", port)
            worker.start("browser", lambda: open_in_browser(here))
        while True:
            with contextlib.suppress(Empty):
                terminal.show(host.lines.get(timeout=TICK_SECS), end="")


def _site(options: argparse.Namespace) -> Site:
    if options.key and not options.certificate:
        raise UsageProblem("--key belongs to a certificate. Give --certificate too.")
    if options.certificate and not options.lan:
        raise UsageProblem("--certificate is for the home network. Give --lan too.")
    kept = secret.of_the_address(terminal.warn)
    if not options.lan:
        return Site(kept)
    from voiceguess.web import lan  # Only this needs cryptography.

    return lan.site(kept, options.certificate, options.key)


def _warm_up(engines: ServersEngines, settings: Settings) -> None:
    """Start the engines, so that the first player need not wait. A game is told of any fault."""
    with contextlib.suppress(Problem), libraries.loading():
        if settings.needs_microphone:
            engines.hearer()
        if settings.speaks:
            engines.speech(settings.locale)
