"""On the page an interview shows the takes of each word, and can also ask for a choice."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from voiceguess.dialog.events import Choice, Prompt, Say
from voiceguess.language.grammar import every_question
from voiceguess.language.intents import Intent, Meaning
from voiceguess.language.replies import Reply
from voiceguess.language.text import Text, counted
from voiceguess.problems import FileProblem
from voiceguess.runtime import teaching
from voiceguess.runtime.assembly import Place
from voiceguess.runtime.capture import Recorded
from voiceguess.runtime.inbox import Aimed, Halt, News
from voiceguess.runtime.interview import Interview
from voiceguess.settings import Settings
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.signals import (
    Deliver,
    Doing,
    Offer,
    Picked,
    Played,
    Point,
    Pressed,
    Signal,
    Tick,
)
from voiceguess.web.screen import PageScreen


class Away(Exception):
    """The page has gone, or is opening its game again."""


class Stopped(Exception):
    """The player has pressed Stop while they were being asked for a sound."""


class PageInterview(Interview):
    def __init__(self, settings: Settings, place: Place, screen: PageScreen) -> None:
        self.takes: dict[Meaning, int] = {}
        self._own, self._screen = settings, screen
        by_voice = replace(settings, input="voice")
        super().__init__(by_voice, teaching.NoWordsYet, place.inbox, place.engines, place.open_card)
        self._stop = button(teaching.worded(self.language, "stop"))
        self._topic: object = None

    def prompt(
        self,
        core: Text,
        choices: tuple[Choice, ...],
        commands: tuple[Choice, ...] = (),
        offers: tuple[Choice, ...] = (),
    ) -> Prompt:
        return Prompt(
            "teach",
            every_question(self.language),
            core,
            choices=choices,
            commands=commands,
            offers=offers or choices,
            topic=choices,
        )

    def choose(self, prompt: Prompt, said: list[Text]) -> Choice:
        """Ask a question that a button or the switch answers."""
        own, scans = self._own, self._own.input == "switch"
        turns = Scanning(own.pace, own.patience, own.reader_speaks)

        def speak(point: Point, *lines: Text) -> None:
            mark = partial(self.inbox.put, Played(point, turns.serial) if scans else Tick())
            self.audio.say([*(text.spoken for text in lines), mark], own.speed, own.volume)

        self._put(prompt, said)
        self._screen.turn(Doing.WAITING, False)
        turns.asked(prompt, [*map(Say, said), prompt], self.inbox.now())
        speak(Point.END, *said, prompt.core)
        for news in self.news(math.inf):
            if scans and own.needs_microphone and isinstance(news, Recorded) and news.reply:
                news = Pressed()
            for action in turns.on(news, self.inbox.now()) if isinstance(news, Signal) else ():
                match action:
                    case Offer(choice):
                        self._screen.offer(choice)
                        speak(Point.OFFER, choice.label)
                    case Deliver(Reply() as reply):
                        return next(c for c in prompt.offers if c.reply.words == reply.words)
                    case Deliver():  # Nobody is there, so the offers wait for a press.
                        turns.asked(prompt, [], self.inbox.now())
        raise Away

    def show(self, text: Text) -> None:
        self._put(self.prompt(text, (self._stop,)), [])

    def warn(self, text: str) -> None:
        self._screen.notice(text)

    def fault(self, problem: FileProblem) -> None:
        self._screen.fault(problem.fault, str(problem))

    def offer_to_listen(self, text: Text) -> None:
        self.show(text)
        self._screen.turn(Doing.WAITING, True)

    def say(self, *lines: Text, cue: bool = False) -> None:
        self._screen.turn(Doing.SPEAKING, False)
        super().say(*lines, cue=cue)
        if cue:
            self._screen.turn(Doing.LISTENING, False)

    def news(self, seconds: float) -> Iterator[News]:
        for news in super().news(seconds):
            match news:
                case Halt():
                    raise Away
                case Aimed(self._topic, Picked(self._stop)):
                    raise Stopped
                case Aimed(self._topic, Picked() as picked):
                    yield picked
                case Aimed():
                    self._screen.too_late("")
                case _:
                    yield news

    def _put(self, prompt: Prompt, said: list[Text]) -> None:
        self._topic = prompt.topic
        if self._own.input == "switch":  # A switch cannot open "More".
            prompt = replace(prompt, choices=prompt.choices + prompt.commands, commands=())
        takes = dict.fromkeys(teaching.NEEDED, 0) | self.takes
        rows = [
            {
                "word": teaching.name_of(self.language, word),
                "takes": count,
                "wanted": teaching.EXAMPLES,
                "text": counted(self.language, count, "take").shown,
            }
            for word, count in takes.items()
        ]
        self._screen.teaching(said, prompt, rows)


def button(label: Text, meaning: Meaning = Meaning.TEACH) -> Choice:
    """Return a choice. The page colours it by its meaning."""
    return Choice(label, Reply(Intent(meaning), label.shown))
