"""Saying something and waiting for one sound in reply, for `check` and `teach`."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

from voiceguess.devices import terminal
from voiceguess.devices.card import Card
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.listening.listener import Hearing, Listener
from voiceguess.listening.utterance import Recogniser
from voiceguess.runtime.audio import choose_voice
from voiceguess.runtime.capture import Capture
from voiceguess.speaking.player import Player
from voiceguess.speaking.script import Cue
from voiceguess.speaking.system_voice import SystemVoice
from voiceguess.storage.settings import Settings

_LONGEST_LINE = 30.0  # seconds
_POLL = 0.05


class Interview:
    def __init__(self, settings: Settings) -> None:
        self.speech_faults: list[str] = []
        self._settings = settings
        self._synthesiser = None if settings.screen_reader else SystemVoice()
        self.card = Card(settings.microphone, settings.speaker)
        self._player = Player(self.card, self._synthesiser, self.speech_faults.append)
        self._player.speed, self._player.volume = settings.speed, settings.volume
        self._capture = Capture(self.card, cancel_echo=False)
        self._heard: SimpleQueue[tuple[Hearing, float]] = SimpleQueue()
        self._listening = False
        if settings.voice and self._synthesiser:
            choose_voice(self._synthesiser, settings.voice, terminal.warn)

    def listen_with(self, recogniser: Recogniser) -> None:
        answers = grammar(KINDS["answer"], self._settings.phrases)
        recogniser.prepare(answers)
        listener = Listener(recogniser, lambda: answers, self._settings.patience)

        def listen() -> None:
            for event, began in self._capture.listen(listener):
                if isinstance(event, Hearing):
                    self._heard.put((event, began))

        self._listening = True
        threading.Thread(target=listen, daemon=True).start()

    def say(self, *lines: str, cue: bool = False) -> None:
        """Show and speak the lines, and return once they have been heard."""
        for line in lines:
            terminal.show(line)
        done = threading.Event()
        self._player.say([*lines, *[Cue.YOUR_TURN] * cue, done.set])
        deadline = time.monotonic() + _LONGEST_LINE / self._settings.speed
        while not done.wait(_POLL) and time.monotonic() < deadline:
            pass

    def ask(
        self, line: str, seconds: float, meanwhile: Callable[[], None] = lambda: None
    ) -> Hearing | None:
        if self._settings.push_to_talk:
            # The screen reader's voice must not be taken for the player's.
            terminal.show(f"{line} Press Enter first.")
            pressed = threading.Thread(target=lambda: next(terminal.lines(), None), daemon=True)
            pressed.start()
            pressed.join(_LONGEST_LINE * self._settings.patience)
            self.say(cue=True)
        else:
            self.say(line, cue=True)
        asked = time.monotonic()
        while time.monotonic() < asked + seconds * self._settings.patience:
            meanwhile()
            with contextlib.suppress(Empty):
                hearing, began = self._heard.get(timeout=_POLL)
                if began >= asked - _POLL:
                    return hearing
        return None

    def close(self) -> None:
        self._player.close()
        self.card.close()
        if self._synthesiser:
            self._synthesiser.close()
        if self._listening:
            self._capture.wait_until_idle()
