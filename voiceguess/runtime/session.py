"""The loop: signals from one queue go to the turn-keeper, on to the dialog, and out again."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Protocol

from voiceguess.cli.screens import Screen
from voiceguess.devices import terminal
from voiceguess.dialog import conversation
from voiceguess.dialog.conversation import Gone, Input
from voiceguess.dialog.events import Adjusted, Event, Heard, Left, Prompt, Say, Scored
from voiceguess.dialog.state import State, Style
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import Channel, Verdict
from voiceguess.language.text import Text
from voiceguess.problems import AudioProblem, Problem
from voiceguess.speaking.script import Cue, Item
from voiceguess.storage import settings_file
from voiceguess.storage.scores import Scores
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.signals import (
    Action,
    Deliver,
    Do,
    Line,
    Offer,
    Played,
    Point,
    Pressed,
    Signal,
    Tick,
)
from voiceguess.turns.talking import Talking

_TICK = 0.05  # seconds
_MICROPHONE_GRACE = 15.0  # how long it may stay away when there is nothing to type on
_LONGEST_GOODBYE = 10.0
_TYPED_AHEAD = 50  # lines


@dataclass(frozen=True)
class Notice:
    """Something about the machine, not the game."""

    text: str
    spoken: str = ""  # if it is spoken, the question is asked again after it


@dataclass(frozen=True)
class KeyboardClosed:
    pass


News = Signal | Notice | KeyboardClosed | Exception
Inbox = SimpleQueue[News]


class Audio(Protocol):
    """All that the game needs of sound."""

    wants_microphone: bool

    @property
    def can_hear(self) -> bool: ...
    @property
    def can_interrupt(self) -> bool: ...
    def say(self, script: Iterable[Item], style: Style) -> None: ...
    def prepare(self, lines: Callable[[], Iterable[str]]) -> None: ...
    def hold(self, held: bool) -> None: ...
    def expect(self, grammar: Grammar) -> None: ...
    def waiting_since(self, moment: float) -> None: ...


class NoAudio:
    wants_microphone = can_hear = can_interrupt = False

    def say(self, script: Iterable[Item], style: Style) -> None:
        for item in script:
            if callable(item):
                item()

    def prepare(self, lines: Callable[[], Iterable[str]]) -> None:
        pass

    def hold(self, held: bool) -> None:
        pass

    def expect(self, grammar: Grammar) -> None:
        pass

    def waiting_since(self, moment: float) -> None:
        pass


class Session:
    def __init__(
        self,
        state: State,
        turns: Talking | Scanning,
        screen: Screen,
        audio: Audio,
        scores: Scores,
        inbox: Inbox,
    ) -> None:
        self._state, self._turns, self._screen = state, turns, screen
        self._audio, self._scores, self._inbox = audio, scores, inbox
        self._by_voice = state.style.channel is Channel.VOICE
        self._prompt: Prompt | None = None
        self._keyboard_open = True
        self._last_typed, self._last_able_to_hear = -float("inf"), -float("inf")
        self._said_goodbye = threading.Event()
        self._over = False

    def run(self) -> int:
        self._follow_devices(time.monotonic())
        self._state, events = conversation.begin(self._state)
        self._tell(events)
        while not self._over:
            try:
                news = self._inbox.get(timeout=_TICK)
            except Empty:
                news = Tick()
            now = time.monotonic()
            self._follow_devices(now)
            self._handle(news, now)
            hands_free = self._audio.can_hear and not self._turns.push_to_talk
            if not self._over and not self._keyboard_open and not hands_free:
                self._without_input(now)
        for _ in range(round(_LONGEST_GOODBYE / _TICK)):  # in short waits, for Ctrl-C on Windows
            if self._said_goodbye.wait(_TICK):
                break
        return 0

    def _handle(self, news: News, now: float) -> None:
        match news:
            case Exception():
                raise news
            case KeyboardClosed():
                self._keyboard_open = False
            case Notice(text, spoken):
                self._screen.notice(text)
                if spoken and self._prompt:
                    self._tell([Say(Text("", spoken)), replace(self._prompt, lead=Text())])
            case _:
                if isinstance(news, Line | Pressed):
                    self._last_typed = now
                for action in self._turns.on(news, now):
                    self._do(action)

    def _do(self, action: Action) -> None:
        match action:
            case Deliver(what):
                self._deliver(what)
            case Offer(choice, serial):
                self._screen.offer(choice)
                done = partial(self._inbox.put, Played(Point.OFFER, serial))
                self._audio.say([choice.label.spoken, done], self._state.style)
            case Do.HOLD_SPEECH | Do.RESUME_SPEECH:
                self._audio.hold(action is Do.HOLD_SPEECH)
            case Do.OPEN_MICROPHONE:
                chimed = partial(self._inbox.put, Played(Point.CHIME, self._turns.serial))
                self._audio.say([Cue.YOUR_TURN, chimed], self._state.style)
            case Do.ANNOUNCE_INTERRUPTIBLE:
                self._screen.stage("interruptible")
            case Do.ANNOUNCE_LISTENING:
                self._screen.stage("listening")

    def _deliver(self, what: Input) -> None:
        self._state, events = conversation.step(self._state, what)
        self._tell(events)

    def _tell(self, events: list[Event]) -> None:
        """Speech is started first, since everything else can wait a millisecond."""
        last = events[-1] if events else None
        if isinstance(last, Prompt):
            self._prompt, state = last, self._state
            self._turns.asked(last, time.monotonic())
            self._audio.expect(last.grammar)
            self._audio.say(list(self._script(events)), state.style)
            self._audio.prepare(partial(_likely_lines, state, last))
        elif isinstance(last, Left):
            self._over = True
            self._audio.say([*self._script(events), self._said_goodbye.set], self._state.style)
        for event in events:
            self._store(event)
            self._screen.show(event)

    def _script(self, events: list[Event]) -> Iterator[Item]:
        def mark(point: Point) -> Item:
            return partial(self._inbox.put, Played(point, self._turns.serial))

        for event in events:
            match event:
                case Heard(reply, Verdict.NOTHING) if reply.channel is Channel.VOICE:
                    yield Cue.NOT_UNDERSTOOD
                case Say(text) if text.spoken:
                    yield text.spoken
                case Prompt(lead=lead, core=core, tail=tail):
                    yield from filter(
                        None, (lead.spoken, core.spoken, mark(Point.CORE), tail.spoken)
                    )
                    if isinstance(self._turns, Talking) and self._turns.listens_after_prompts:
                        yield Cue.YOUR_TURN
                    yield mark(Point.END)

    def _store(self, event: Event) -> None:
        if isinstance(event, Scored):
            self._scores.change(event.kind, event.guesses, event.change)
        elif isinstance(event, Adjusted):
            try:
                settings_file.remember(event.key, event.value)
            except Problem as problem:
                self._screen.notice(f"{problem} The change lasts only for this run.")

    def _follow_devices(self, now: float) -> None:
        can_hear = self._audio.can_hear
        if can_hear:
            self._last_able_to_hear = now
        if isinstance(self._turns, Talking):
            self._turns.can_hear, self._turns.can_interrupt = can_hear, self._audio.can_interrupt
            self._audio.waiting_since(self._turns.question.waiting_since)
        channel = Channel.VOICE if can_hear else Channel.KEYBOARD
        if self._by_voice and channel is not self._state.style.channel:
            self._state = replace(self._state, style=replace(self._state.style, channel=channel))

    def _without_input(self, now: float) -> None:
        typed_game = self._last_typed > self._last_able_to_hear
        if typed_game or self._turns.push_to_talk or not self._audio.wants_microphone:
            self._deliver(Gone())
        elif now > self._last_able_to_hear + _MICROPHONE_GRACE:
            self._deliver(Gone())
            raise AudioProblem("With no microphone and nothing to type on, the game cannot go on.")


def _likely_lines(state: State, prompt: Prompt) -> Iterator[str]:
    for events in conversation.next_steps(state, prompt):
        for event in events:
            if isinstance(event, Say):
                yield event.text.spoken
            elif isinstance(event, Prompt):
                yield from (event.lead.spoken, event.core.spoken, event.tail.spoken)


def read_keyboard(inbox: Inbox, as_switch: bool) -> None:
    def read() -> None:
        signals = (
            (Pressed() for _ in terminal.presses()) if as_switch else map(Line, terminal.lines())
        )
        for signal in signals:
            inbox.put(signal)
            while inbox.qsize() > _TYPED_AHEAD:  # a pipe may never end
                time.sleep(0.002)
        inbox.put(KeyboardClosed())

    threading.Thread(target=read, daemon=True).start()
