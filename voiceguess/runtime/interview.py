"""An interview says something and waits for one sound in reply, for `check` and `teach`."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace

from voiceguess.devices import terminal
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.text import Text, line
from voiceguess.problems import AudioProblem
from voiceguess.recognition.recogniser import Recogniser
from voiceguess.runtime.audio import LiveAudio
from voiceguess.runtime.capture import Capture, Recorded
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import TICK_SECS, News, Notice
from voiceguess.runtime.machine import Machine
from voiceguess.settings import Settings
from voiceguess.speaking.script import Cue
from voiceguess.turns.signals import Line

_LONGEST_LINE_SECS = 30.0


class Interview(contextlib.ExitStack):
    def __init__(
        self, machine: Machine, settings: Settings, load: Callable[[], Recogniser]
    ) -> None:
        super().__init__()
        self.speech_faults: list[str] = []
        self.language = settings.locale
        self.machine, self._settings, self.inbox = machine, settings, machine.new_inbox()
        engines = Engines(machine, settings, lambda text: self.inbox.put(Notice(text)))
        in_turns = replace(settings, input="voice", output="auto", interrupt=False, sounds=True)
        speech = engines.speech(settings.locale) if in_turns.speaks else None
        speech_input = Capture(in_turns, self.inbox, load)
        audio = LiveAudio(
            in_turns, self.inbox, machine.open_card, speech, speech_input, chimes=True
        )
        self.audio = self.enter_context(contextlib.closing(audio))
        self.callback(engines.close)
        audio.expect(grammar(settings.locale, KINDS["answer"], settings.phrases))

    def say(self, *lines: Text, cue: bool = False) -> None:
        """Show and speak the lines, and return once they have been heard."""
        for text in lines:
            self.machine.show(text.shown)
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
            self.machine.show((text + line(self._settings.locale, "notice.enter_first")).shown)
            self.inbox.start("keyboard", self._read_a_line)
            patience = _LONGEST_LINE_SECS * self._settings.patience
            self.wait(patience, lambda news: isinstance(news, Line))
            self.say(cue=True)
        else:
            self.say(text, cue=True)
        asked = self.inbox.now() - TICK_SECS
        for news in self._news(seconds * self._settings.patience):
            meanwhile()
            if isinstance(news, Recorded) and news.reply and news.began >= asked:
                return news
        return None

    def wait(self, seconds: float, until: Callable[[News], bool] = lambda news: False) -> None:
        any(map(until, self._news(seconds)))

    def _news(self, seconds: float) -> Iterator[News]:
        deadline = self.inbox.now() + seconds
        while self.inbox.now() < deadline:
            match news := self.inbox.get():
                case Notice(text, about="speech"):
                    self.speech_faults.append(text)
                case Notice(text, about="listening"):
                    raise AudioProblem(text)
                case Notice(text, about=""):
                    self.machine.warn(text)
            yield news

    def _read_a_line(self) -> None:
        self.inbox.put(Line(next(terminal.lines(), "")))
