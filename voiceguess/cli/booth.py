"""Saying something and waiting for one sound in reply, for `check` and `teach`."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

from voiceguess.cli.audio import choose_voice
from voiceguess.devices import terminal
from voiceguess.devices.card import Card
from voiceguess.hearing.ears import Ears
from voiceguess.hearing.listener import Hearing, Listener
from voiceguess.hearing.utterance import Recogniser
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.speaking.mouth import Mouth
from voiceguess.speaking.script import Cue
from voiceguess.speaking.synthesiser import Synthesiser
from voiceguess.storage.settings import Settings

_LONGEST_LINE = 30.0  # seconds
_POLL = 0.05


class Booth:
    def __init__(self, settings: Settings) -> None:
        self.speech_faults: list[str] = []
        self._settings = settings
        self._synthesiser = None if settings.screen_reader else Synthesiser()
        self.card = Card(settings.microphone, settings.speaker)
        self._mouth = Mouth(self.card, self._synthesiser, self.speech_faults.append)
        self._mouth.speed, self._mouth.volume = settings.speed, settings.volume
        self._ears = Ears(self.card, cancel_echo=False)
        self._heard: SimpleQueue[tuple[Hearing, float]] = SimpleQueue()
        self._listening = False
        if settings.voice and self._synthesiser:
            choose_voice(self._synthesiser, settings.voice, terminal.warn)

    def listen_with(self, recogniser: Recogniser) -> None:
        answers = grammar(KINDS["answer"], self._settings.phrases)
        recogniser.prepare(answers)
        listener = Listener(recogniser, lambda: answers, self._settings.patience)

        def listen() -> None:
            for event, began in self._ears.listen(listener):
                if isinstance(event, Hearing):
                    self._heard.put((event, began))

        self._listening = True
        threading.Thread(target=listen, daemon=True).start()

    def say(self, *lines: str, cue: bool = False) -> None:
        """Show and speak the lines, and return once they have been heard."""
        for line in lines:
            terminal.show(line)
        done = threading.Event()
        self._mouth.say([*lines, *[Cue.YOUR_TURN] * cue, done.set])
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
        self._mouth.close()
        self.card.close()
        if self._synthesiser:
            self._synthesiser.close()
        if self._listening:
            self._ears.wait_until_idle()
