"""An interview says something and waits for one sound in reply, to check or to teach."""

import contextlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace

from voiceguess.devices import terminal
from voiceguess.devices.card import Card, Wiring
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.text import Text, line
from voiceguess.problems import AudioProblem
from voiceguess.recognition.recogniser import Recogniser
from voiceguess.runtime.audio import LiveAudio
from voiceguess.runtime.capture import Capture, Recorded
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import TICK_SECS, Inbox, News, Notice
from voiceguess.runtime.machine import Machine
from voiceguess.settings import Settings
from voiceguess.speaking.script import Cue
from voiceguess.turns.signals import Line, Pressed

_LONGEST_LINE_SECS = 30.0


class Interview(contextlib.ExitStack, ABC):
    def __init__(
        self,
        settings: Settings,
        load: Callable[[], Recogniser],
        inbox: Inbox,
        engines: Engines,
        open_card: Callable[[Wiring], Card],
    ) -> None:
        super().__init__()
        self.speech_faults: list[str] = []
        self.language, self._settings, self.inbox = settings.locale, settings, inbox
        in_turns = replace(settings, input="voice", interrupt=False, sounds=True)
        speech = engines.speech(settings.locale) if in_turns.speaks else None
        speech_input = Capture(in_turns, self.inbox, load)
        audio = LiveAudio(in_turns, self.inbox, open_card, speech, speech_input, chimes=True)
        self.audio = self.enter_context(contextlib.closing(audio))
        audio.expect(grammar(settings.locale, KINDS["answer"], settings.phrases))

    @abstractmethod
    def show(self, text: Text) -> None: ...

    @abstractmethod
    def warn(self, text: str) -> None: ...

    @abstractmethod
    def offer_to_listen(self, text: Text) -> None:
        """Show a request, with how to open the microphone for it."""

    def say(self, *lines: Text, cue: bool = False) -> None:
        """Show and speak the lines, and return once they have been heard."""
        for text in lines:
            self.show(text)
        done, settings = threading.Event(), self._settings
        cues = [Cue.YOUR_TURN] if cue else []
        self.audio.say(
            [*(t.spoken for t in lines), *cues, done.set], settings.speed, settings.volume
        )
        self.wait(_LONGEST_LINE_SECS / settings.speed, lambda news: done.is_set())

    def ask(
        self, text: Text, seconds: float, meanwhile: Callable[[], object] = lambda: None
    ) -> Recorded | None:
        if self._settings.push_to_talk:
            # The screen reader's voice must not be taken for the player's.
            self.offer_to_listen(text)
            patience = _LONGEST_LINE_SECS * self._settings.patience
            self.wait(patience, lambda news: isinstance(news, Line | Pressed))
            self.say(cue=True)
        else:
            self.say(text, cue=True)
        asked = self.inbox.now() - TICK_SECS
        for news in self.news(seconds * self._settings.patience):
            meanwhile()
            if isinstance(news, Recorded) and news.reply and news.began >= asked:
                return news
        return None

    def wait(self, seconds: float, until: Callable[[News], bool] = lambda news: False) -> None:
        any(map(until, self.news(seconds)))

    def news(self, seconds: float) -> Iterator[News]:
        deadline = self.inbox.now() + seconds
        while self.inbox.now() < deadline:
            match news := self.inbox.get():
                case Notice(text, about="speech"):
                    self.speech_faults.append(text)
                case Notice(text, about="listening"):
                    raise AudioProblem(text)
                case Notice(text, about=""):
                    self.warn(text)
            yield news


class TerminalInterview(Interview):
    def __init__(
        self, machine: Machine, settings: Settings, load: Callable[[], Recogniser]
    ) -> None:
        self.machine, inbox = machine, machine.new_inbox()
        engines = Engines(machine, settings, lambda text: inbox.put(Notice(text)))
        super().__init__(replace(settings, output="auto"), load, inbox, engines, machine.open_card)
        self.callback(engines.close)

    def show(self, text: Text) -> None:
        self.machine.show(text.shown)

    def warn(self, text: str) -> None:
        self.machine.warn(text)

    def offer_to_listen(self, text: Text) -> None:
        self.show(text + line(self.language, "notice.enter_first"))
        self.inbox.start("keyboard", lambda: self.inbox.put(Line(next(terminal.lines(), ""))))
