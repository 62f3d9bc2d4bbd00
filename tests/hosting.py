"""The real server, in this process, with clips for its voice."""

import contextlib
import json
from dataclasses import replace

from tests.helpers import ClipVoice
from tests.recognisers import recogniser
from voiceguess.cli import flags, players
from voiceguess.cli.screens import JsonLines
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.machine import Machine
from voiceguess.web.house import House
from voiceguess.web.limits import Limits
from voiceguess.web.server import Site, serving

# A test's tabs do not ask every second, and a busy machine must not put their games to sleep.
PATIENT = Limits(away_secs=600, microphones=8)


class Host(Machine):
    def __init__(self):
        self.seen, self.loads, self.voices_made = [], 0, 0
        self.warnings = []

    @contextlib.contextmanager
    def serve(self, *arguments, port=0, secret="the-secret", **limits):
        settings, site = (
            flags.game_settings_for(flags.parse(["serve", *arguments])[1]),
            Site(secret),
        )
        engines = Engines(self, settings, self.warn, many=True)

        house = House(settings, players.first_player(settings).key, self.warnings.append)

        def watcher(game):
            return JsonLines(self, game=game)

        with serving(site, port, house, engines, watcher, replace(PATIENT, **limits)) as self.port:
            self.url = site.address("127.0.0.1", self.port)
            yield self

    def events(self, name):
        return [event for event in self.seen if event["event"] == name]

    def meanings(self):
        return [event["meaning"] for event in self.events("heard")]

    def show(self, text, end=""):
        self.seen.append(json.loads(text))

    def warn(self, text):
        pass

    def voices(self, language, name, report):
        self.voices_made += 2
        return [ClipVoice(), ClipVoice()]

    def loader(self, settings, report):
        def load():
            self.loads += 1
            return recogniser("basic", settings.locale)

        return load
