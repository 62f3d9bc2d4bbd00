"""This child process listens for all of the server's games."""

import contextlib
import logging
import pickle
from collections.abc import Callable
from functools import partial

from voiceguess.devices import libraries, worker
from voiceguess.devices.card import Block
from voiceguess.devices.child import Parent
from voiceguess.language.grammar import grammar
from voiceguess.problems import Problem
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import Inbox, News, cannot_listen
from voiceguess.runtime.machine import THIS_MACHINE
from voiceguess.runtime.speech_input import InputStatus
from voiceguess.settings import Settings
from voiceguess.turns.signals import Uttered


class _RemoteInbox(Inbox):
    """A remote inbox stands in for that of a game in the server, and keeps that game's time."""

    def __init__(
        self, engines: Engines, settings: Settings, send: Callable[[object], None]
    ) -> None:
        self._send, self._now, self._told = send, 0.0, InputStatus()
        self._language = settings.locale
        self.input = engines.speech_input(settings, self)

    def now(self) -> float:
        return self._now

    def put(self, news: News | Problem) -> None:
        # A subclass of Uttered carries the recording, which the server does not need.
        self._send(Uttered(news.reply, news.began) if isinstance(news, Uttered) else news)

    def obey(self, now: float, verb: str, what: object) -> None:
        self._now = now
        match verb, what:
            case "hear", Block() as block:
                self.input.hear(block)
            case "expect", (tuple(topics), tuple(own), tuple(names), tuple() | None as possible):
                self.input.expect(grammar(self._language, topics, own, names), possible)
            case "invite", _:
                self.input.invite()
        if (status := self.input.status) != self._told:
            self._told = status
            self._send(status)

    def close(self) -> None:
        self.input.close()
        del self.input  # Break the reference cycle, since the input holds megabytes.


def main() -> None:
    parent = Parent()
    messages = (pickle.loads(payload) for _, payload in parent.messages())
    logging.basicConfig(level=logging.INFO, format="%(message)s")  # The server logs this stream.

    def send(number: int, news: object) -> None:
        parent.send(b"h", pickle.dumps((number, news)))

    def warm_up() -> None:
        with contextlib.suppress(Problem), libraries.loading():  # A game reports any failure.
            engines.loader(settings)()

    settings = next(messages)
    engines = Engines(THIS_MACHINE, settings, partial(send, 0), many=True)
    games: dict[int, _RemoteInbox] = {}
    worker.start("warming up", warm_up)
    for number, now, verb, what in messages:
        if verb == "open":
            try:
                with libraries.loading():
                    games[number] = _RemoteInbox(engines, what, partial(send, number))
            except Problem as problem:
                send(number, InputStatus(deaf=True))
                send(number, cannot_listen(what.locale, problem))
        elif number in games and verb == "close":
            worker.start("closing", games.pop(number).close)
        elif number in games:
            games[number].obey(now, verb, what)


if __name__ == "__main__":
    main()
