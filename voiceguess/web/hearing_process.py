"""The child process that listens for all of the server's games."""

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
from voiceguess.runtime.ears import Condition
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import Inbox, News, cannot_listen
from voiceguess.runtime.machine import THIS_MACHINE
from voiceguess.storage.settings import Settings
from voiceguess.turns.signals import Uttered


class _Game(Inbox):
    """Stands in for the inbox of a game in the server, and keeps that game's time."""

    def __init__(
        self, engines: Engines, settings: Settings, send: Callable[[object], None]
    ) -> None:
        self._send, self._now, self._told = send, 0.0, Condition()
        self._language = settings.tongue
        self.ears = engines.ears(settings, self)

    def now(self) -> float:
        return self._now

    def put(self, news: News | Problem) -> None:
        # The sound itself goes no further.
        self._send(Uttered(news.reply, news.began) if isinstance(news, Uttered) else news)

    def obey(self, now: float, verb: str, what: object) -> None:
        self._now = now
        match verb, what:
            case "hear", Block() as block:
                self.ears.hear(block)
            case "expect", (tuple(topics), tuple(own), tuple() | None as possible):
                self.ears.expect(grammar(self._language, topics, own), possible)
            case "invite", _:
                self.ears.invite()
        if (condition := self.ears.condition) != self._told:
            self._told = condition
            self._send(condition)

    def close(self) -> None:
        self.ears.close()
        del self.ears  # each holds the other, and the ears hold megabytes


def main() -> None:
    parent = Parent()
    messages = (pickle.loads(payload) for _, payload in parent.messages())
    logging.basicConfig(level=logging.INFO, format="%(message)s")  # the server logs this stream

    def send(number: int, news: object) -> None:
        parent.send(b"h", pickle.dumps((number, news)))

    def warm_up() -> None:
        with contextlib.suppress(Problem), libraries.loading():  # a game that needs it is told
            engines.loader(settings.tongue)()

    settings = next(messages)
    engines = Engines(THIS_MACHINE, settings, partial(send, 0), many=True)
    games: dict[int, _Game] = {}
    worker.start("warming up", warm_up)
    for number, now, verb, what in messages:
        if verb == "open":
            try:
                with libraries.loading():
                    games[number] = _Game(engines, what, partial(send, number))
            except Problem as problem:
                send(number, Condition(deaf=True))
                send(number, cannot_listen(what.tongue, problem))
        elif number in games and verb == "close":
            worker.start("closing", games.pop(number).close)
        elif number in games:
            games[number].obey(now, verb, what)


if __name__ == "__main__":
    main()
