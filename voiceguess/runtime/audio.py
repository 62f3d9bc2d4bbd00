"""The game's real sound: the card, the player and the capture, and what to say when one fails."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from voiceguess.cli import recognisers
from voiceguess.devices.advice import fix
from voiceguess.devices.card import Card, Status
from voiceguess.dialog.state import Style
from voiceguess.language.grammar import Grammar
from voiceguess.problems import AudioProblem
from voiceguess.runtime.session import News, Notice
from voiceguess.speaking.player import Player
from voiceguess.speaking.script import Cue, Item
from voiceguess.speaking.system_voice import SystemVoice
from voiceguess.storage.settings import Settings
from voiceguess.turns.signals import Pressed, Uttered, VoiceBegan

if TYPE_CHECKING:
    from voiceguess.runtime.capture import Capture

_MUTED_AFTER = 5.0  # seconds of nothing but zeros during the player's turn


class LiveAudio:
    def __init__(self, settings: Settings, post: Callable[[News], None]) -> None:
        if settings.input == "voice":
            recognisers.check_ahead(settings)
        self._settings, self._post = settings, post
        self._speaks = settings.output == "speech"
        self.wants_microphone = settings.needs_microphone
        self._status = Status()
        self._grammar: Grammar | None = None
        self._capture: Capture | None = None
        self._listening = self._deaf = self._warned_of_zeros = False
        self._synthesiser = SystemVoice() if self._speaks else None
        chimes = settings.push_to_talk and settings.sounds
        self._card = Card(
            microphone=settings.microphone if settings.needs_microphone else None,
            speaker=settings.speaker if self._speaks or chimes else None,
            changed=self._devices_changed,
        )
        self._player = Player(self._card, self._synthesiser, lambda text: post(Notice(text)))
        if settings.voice and self._synthesiser:
            choose_voice(self._synthesiser, settings.voice, lambda text: post(Notice(text)))
        self._card.wait()

    @property
    def can_hear(self) -> bool:
        return "microphone" in self._card.status.open and not self._deaf

    @property
    def can_interrupt(self) -> bool:
        return self._cancels_echo and (not self._capture or self._capture.cancelling)

    def say(self, script: Iterable[Item], style: Style) -> None:
        self._player.speed, self._player.volume = style.speed, style.volume
        self._player.say(
            item for item in script if self._settings.sounds or not isinstance(item, Cue)
        )

    def prepare(self, lines: Callable[[], Iterable[str]]) -> None:
        if self._speaks:
            self._player.prepare(filter(None, lines()))

    def hold(self, held: bool) -> None:
        self._card.hold(held)

    def expect(self, grammar: Grammar) -> None:
        self._grammar = grammar
        if self._settings.needs_microphone and not self._listening:
            self._listening = True
            threading.Thread(target=self._listen, daemon=True).start()

    def waiting_since(self, moment: float) -> None:
        silent_for = time.monotonic() - max(moment, self._card.last_sound)
        if silent_for > _MUTED_AFTER and self.can_hear and not self._warned_of_zeros:
            self._warned_of_zeros = True
            self._post(Notice(f"The microphone is giving nothing but silence. {fix('muted')}"))

    def close(self) -> None:
        self._player.close()
        self._card.close()
        if self._synthesiser:
            self._synthesiser.close()
        if self._capture:
            self._capture.wait_until_idle()

    @property
    def _cancels_echo(self) -> bool:
        return self._speaks and self._settings.interrupt and self._settings.input == "voice"

    def _listen(self) -> None:
        try:
            time.sleep(0.15)  # loading holds the interpreter, so the greeting is let out first
            from voiceguess.runtime.capture import Capture

            self._capture = capture = Capture(self._card, self._cancels_echo, self._speaks)
            if self._settings.input == "switch":
                for _ in capture.sounds():
                    self._post(Pressed())
            else:
                self._listen_for_replies(capture)
        except (ImportError, OSError) as error:
            self._deaf = True
            self._post(Notice(f"Cannot listen: {error}. Reinstall voiceguess. You can still type."))
        except Exception as error:  # to be raised where it can end the game
            self._post(error)

    def _listen_for_replies(self, capture: Capture) -> None:
        from voiceguess.listening.listener import Listener, Onset

        def grammar() -> Grammar:
            assert self._grammar
            return self._grammar

        recogniser = recognisers.build(self._settings, lambda text: self._post(Notice(text)))
        recognisers.warm_up(recogniser, self._settings)
        was_cancelling = capture.cancelling
        for event, began in capture.listen(Listener(recogniser, grammar, self._settings.patience)):
            if isinstance(event, Onset):
                self._post(VoiceBegan(began))
            else:
                self._post(Uttered(event.reply if event else None, began))
            if was_cancelling and not capture.cancelling:
                was_cancelling = False
                advice = "I can hear my own voice in this room, so please answer after I finish."
                self._post(Notice(advice, advice))

    def _devices_changed(self, status: Status) -> None:
        before, self._status = self._status, status
        at_start = before == Status()
        lost = [side for side in status.faults if side not in before.faults]
        if not self._speaks:
            lost = [side for side in lost if side != "speaker"]  # it was only for the chime
        if lost:
            causes = " ".join(dict.fromkeys(status.faults[side] for side in lost))
            keys = "Any key is the switch." if self._settings.input == "switch" else "You can type."
            meanwhile = keys if "microphone" in lost else "The game goes on in text."
            spoken = f"I cannot hear you. {keys}" if "microphone" in lost and not at_start else ""
            self._post(Notice(f"{causes} {meanwhile}", spoken))
        if back := [side for side in status.open if side in before.faults]:
            text = f"The {' and the '.join(back)} {'are' if back[1:] else 'is'} working now."
            self._post(Notice(text, text))


def choose_voice(synthesiser: SystemVoice, name: str, report: Callable[[str], None]) -> None:
    try:
        if not synthesiser.choose_voice(name):
            report(f'No voice is called "{name}"; see `voiceguess voices`. Using the usual one.')
    except AudioProblem:
        pass  # it is reported when the first line fails too
