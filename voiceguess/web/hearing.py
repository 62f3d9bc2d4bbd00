"""The server listens for all of its games in one child process.

Python runs one thread at a time, and four microphones take most of a core. In the server's own
process they would hold up every tap. The other half of this is hearing_process.py.
"""

from __future__ import annotations

import itertools
import pickle
from collections.abc import Callable

from voiceguess.devices import worker
from voiceguess.devices.card import Block
from voiceguess.devices.child import ENDED, Child
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import Grammar
from voiceguess.language.text import line
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import Inbox, Notice
from voiceguess.runtime.machine import Machine
from voiceguess.runtime.speech_input import InputStatus, SpeechInput
from voiceguess.settings import Settings


class ServersEngines(Engines):
    def __init__(self, machine: Machine, settings: Settings, report: Callable[[str], None]) -> None:
        super().__init__(machine, settings, report, many=True)
        self._hearer: Hearer | None = None

    def hearer(self) -> Hearer:
        """Return the listening process, and start one if none is running."""
        with self._lock:
            if not self._hearer or self._hearer.has_ended:
                self._hearer = Hearer(self._settings, self._report)
            return self._hearer

    def speech_input(self, settings: Settings, inbox: Inbox) -> SpeechInput:
        return _Relay(self.hearer(), settings, inbox)

    def close(self) -> None:
        super().close()
        if self._hearer:
            self._hearer.child.kill()


class Hearer:
    def __init__(self, settings: Settings, report: Callable[[str], None]) -> None:
        self.child, self.has_ended = Child("voiceguess.web.hearing_process"), False
        self.relays: dict[int, _Relay] = {}
        self.numbers, self._report = itertools.count(1), report
        self.send(settings)
        worker.start("hearing", self._pass_on)

    def send(self, message: object) -> None:
        if not self.has_ended:
            self.child.send(b"h", pickle.dumps(message))

    def _pass_on(self) -> None:
        while (message := self.child.inbox.get())[0] != ENDED:
            number, news = pickle.loads(message[1])
            if not number:
                self._report(news)
            elif (relay := self.relays.get(number)) and isinstance(news, InputStatus):
                relay.status = news
            elif relay:
                relay.inbox.put(news)
        self.has_ended = True
        self.child.kill()
        for relay in list(self.relays.values()):
            relay.status = InputStatus(deaf=True)
            relay.inbox.put(Notice(line(relay.language, "message.deaf").shown))


class _Relay:
    """A relay forwards one game's speech input to the child, stamped with that game's time."""

    def __init__(self, hearer: Hearer, settings: Settings, inbox: Inbox) -> None:
        self.status, self.inbox, self.language = InputStatus(), inbox, settings.locale
        self._hearer, self._number = hearer, next(hearer.numbers)
        hearer.relays[self._number] = self
        self._send("open", settings)

    def hear(self, block: Block) -> None:
        self._send("hear", block)

    def expect(self, grammar: Grammar, possible: Ends | None = None) -> None:
        self._send("expect", (grammar.topics, grammar.own, grammar.names, possible))

    def invite(self) -> None:
        self._send("invite")

    def close(self) -> None:
        del self._hearer.relays[self._number]
        self._send("close")

    def _send(self, verb: str, what: object = None) -> None:
        self._hearer.send((self._number, self.inbox.now(), verb, what))
