"""A machine gives a command its terminal, sound card and engines. A simulation overrides it."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from voiceguess.devices import terminal
from voiceguess.language.record import Language
from voiceguess.runtime.inbox import Inbox, KeyboardClosed
from voiceguess.settings import Settings
from voiceguess.turns.signals import Line, Pressed

if TYPE_CHECKING:  # The typed game loads no audio library.
    from voiceguess.devices.card import Card, Wiring
    from voiceguess.recognition.speech import SpeechRecogniser
    from voiceguess.speaking.voice import Voice

_TYPED_AHEAD_LINES = 50  # A pipe may never end, so it is read no faster than it is played.


class Machine:
    def show(self, text: str, end: str = "\n") -> None:
        terminal.show(text, end)

    def warn(self, text: str) -> None:
        terminal.warn(text)

    def new_inbox(self) -> Inbox:
        return Inbox()

    def read_keyboard(self, inbox: Inbox, as_switch: bool) -> None:
        def read() -> None:
            for line in terminal.presses() if as_switch else terminal.lines():
                inbox.put(Pressed() if line is None else Line(line))
                while inbox.queue.qsize() > _TYPED_AHEAD_LINES:
                    time.sleep(0.002)
            inbox.put(KeyboardClosed())

        inbox.start("keyboard", read)

    def open_card(self, wiring: Wiring) -> Card:
        from voiceguess.devices.sound_card import SoundCard

        return SoundCard(wiring)

    def voices(self, language: Language, name: str, report: Callable[[str], None]) -> list[Voice]:
        from voiceguess.runtime.voices import two_voices

        return two_voices(language, name, report)

    def loader(
        self, settings: Settings, report: Callable[[str], None]
    ) -> Callable[[], SpeechRecogniser]:
        from voiceguess.runtime.recognisers import loader

        return loader(settings, report)


THIS_MACHINE = Machine()
