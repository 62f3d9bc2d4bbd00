"""`LiveAudio` is the one owner of a game's card, playback and listener."""

import logging
from collections.abc import Callable, Iterable

from voiceguess.devices.card import Block, Card, Status, Wiring
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import Grammar
from voiceguess.language.text import line
from voiceguess.problems import AudioProblem
from voiceguess.runtime.inbox import Inbox, Notice, Woke
from voiceguess.runtime.session import Audio
from voiceguess.runtime.speech_input import SpeechInput
from voiceguess.settings import Settings
from voiceguess.speaking.playback import Playback
from voiceguess.speaking.script import Cue, Item
from voiceguess.speaking.speech import LineTooLong, Speech

_MUTED_AFTER_SECS = 5.0  # A microphone is muted if it gives only zeros for this much of a turn.


class LiveAudio(Audio):
    def __init__(
        self,
        settings: Settings,
        inbox: Inbox,
        open_card: Callable[[Wiring], Card],
        speech: Speech | None,
        speech_input: SpeechInput | None,
        chimes: bool,
    ) -> None:
        """`chimes` opens the speaker even with no speech."""
        self.wants_microphone = settings.needs_microphone
        self.tap: Callable[[Block], None] = lambda block: None  # This sees every block as it comes.
        self._settings, self._inbox = settings, inbox
        self._speaks = settings.speaks
        self._status = Status()
        self._last_sound = inbox.now()  # This is when the microphone last gave anything but zeros.
        self._warned_of_zeros = False
        self._input = speech_input
        wiring = Wiring(
            microphone=settings.microphone if self.wants_microphone else None,
            speaker=settings.speaker if self._speaks or chimes else None,
            heard=self._heard,
            changed=self._devices_changed,
            woke=lambda: inbox.put(Woke()),
            clock=inbox.clock,
            start=inbox.start,
        )
        self.card = open_card(wiring)
        self._playback = Playback(self.card, speech, self._speech_failed, inbox.hire)
        self.card.wait()

    def say(self, script: Iterable[Item], speed: float, volume: float) -> None:
        self._playback.speed, self._playback.volume = speed, volume
        self._playback.say(i for i in script if self._settings.sounds or not isinstance(i, Cue))

    def prepare(self, lines: Iterable[str]) -> None:
        if self._speaks:
            self._playback.prepare(filter(None, lines))

    def hold(self, held: bool) -> None:
        self.card.hold(held)

    def expect(self, grammar: Grammar, possible: Ends | None = None) -> None:
        if self._input:
            self._input.expect(grammar, possible)

    def invite(self) -> None:
        if self._input:
            self._input.invite()

    def watch(self, waiting_since: float) -> None:
        """Read the microphone's state. This is done once a step, so it never changes in one."""
        if self._input:
            status = self._input.status
            self.can_hear = "microphone" in self._status.open and not status.deaf
            self.card.hurry(status.urgent)
            self.can_interrupt = status.cancelling
            self.amid_talk = self.can_hear and status.amid_talk
        silent_for = self._inbox.now() - max(waiting_since, self._last_sound)
        if silent_for > _MUTED_AFTER_SECS and self.can_hear and not self._warned_of_zeros:
            self._warned_of_zeros = True
            self._inbox.put(Notice(f"{self._words('silent')} {self.card.if_muted}"))

    def close(self) -> None:
        self.card.close()
        self._playback.close()
        if self._input:
            self._input.close()

    def _heard(self, block: Block) -> None:
        if block.heard.any():
            self._last_sound = block.at
        self.tap(block)
        if self._input:
            self._input.hear(block)

    def _devices_changed(self, status: Status) -> None:
        logging.info("devices: %s", status)
        before, self._status = self._status, status
        lost = [side for side in status.faults if side not in before.faults]
        if not self._speaks:
            lost = [side for side in lost if side != "speaker"]  # It was only for the chime.
        if lost:
            causes = " ".join(dict.fromkeys(status.faults[side] for side in lost))
            keys = self._words("any_key" if self._settings.input == "switch" else "type_instead")
            meanwhile = keys if "microphone" in lost else self._words("in_text")
            in_mid_game = before != Status()
            spoken = f"{self._words('deaf')} {keys}" if "microphone" in lost and in_mid_game else ""
            self._inbox.put(Notice(causes, spoken, meanwhile, "devices"))
        if back := [side for side in status.open if side in before.faults]:
            text = self._words("both_back" if back[1:] else f"{back[0]}_back")
            self._inbox.put(Notice(text, text, about="devices"))

    def _speech_failed(self, problem: AudioProblem) -> None:
        if isinstance(problem, LineTooLong):
            self._inbox.put(Notice(self._words("too_long"), about="speech"))
        else:
            then = self._words("in_text")
            self._inbox.put(Notice(str(problem), meanwhile=then, about="speech", fault="speech"))

    def _words(self, key: str) -> str:
        return line(self._settings.locale, f"notice.{key}").shown
