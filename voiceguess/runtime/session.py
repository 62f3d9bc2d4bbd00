"""Runs the loop: signals from one queue go to the turn-taking, on to the dialog, and out again."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest

from voiceguess.decision import Verdict
from voiceguess.dialog import conversation
from voiceguess.dialog.conversation import Gone, Input, Transition
from voiceguess.dialog.events import Choice, Event, Heard, Left, Prompt, Say
from voiceguess.dialog.state import State
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import Channel
from voiceguess.language.text import Text
from voiceguess.problems import AudioProblem
from voiceguess.runtime.inbox import Aimed, Halt, Inbox, KeyboardClosed, News, Notice, Woke
from voiceguess.settings import Settings
from voiceguess.speaking.script import Cue, Item
from voiceguess.storage.store import Store
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.signals import Action, Deliver, Do, Doing, Line, Offer, Played, Point, Pressed
from voiceguess.turns.talking import Talking

_MICROPHONE_GRACE_SECS = 15.0  # There is this long to plug it in again, with nothing to type on.
_GOODBYE_SECS = 10.0  # A stuck speaker must not keep the program open.


class Screen:
    """The game shows everything through a screen. One that only adds lines skips the last three."""

    by_hand = Channel.KEYBOARD  # Its player answers this way when they cannot be heard.

    def show(self, event: Event) -> None: ...
    def stage(self, stage: str) -> None: ...
    def offer(self, choice: Choice) -> None: ...
    def notice(self, text: str) -> None: ...

    def fault(self, kind: str, cause: str, meanwhile: str = "") -> None:
        """Report a fault. Its cause may name a flag, and `kind` is a key in the table `fault`."""
        self.notice(f"{cause} {meanwhile}".strip())

    def scene(self, state: State, events: list[Event]) -> None:
        """Show where a step of the dialog has led, once each of its events has been shown."""

    def too_late(self, typed: str) -> None:
        """Show that an answer came after its question had gone, and was not played."""

    def turn(self, doing: Doing, enter_talks: bool) -> None:
        """Show whose turn it is. This is called many times a second."""


class Audio:
    """The game needs only this of sound. This class is silent, and LiveAudio is the real thing."""

    wants_microphone = can_hear = can_interrupt = amid_talk = False

    def say(self, script: Iterable[Item], speed: float, volume: float) -> None:
        for item in script:
            if callable(item):
                item()

    def prepare(self, lines: Iterable[str]) -> None: ...
    def hold(self, held: bool) -> None: ...
    def expect(self, grammar: Grammar, possible: Ends | None = None) -> None: ...
    def invite(self) -> None: ...
    def watch(self, waiting_since: float) -> None: ...
    def close(self) -> None: ...


class Session:
    def __init__(
        self,
        state: State,
        settings: Settings,
        turns: Talking | Scanning,
        screen: Screen,
        audio: Audio,
        store: Store,
        inbox: Inbox,
    ) -> None:
        self._settings = settings  # The state may have others, which these are to replace.
        self._state, self._turns, self._screen = state, turns, screen
        self._audio, self._store, self._inbox = audio, store, inbox
        self._prompt: Prompt | None = None
        self._keyboard_open = True
        self._last_typed, self._last_able_to_hear = -float("inf"), -float("inf")
        self._said_goodbye = threading.Event()
        self._over = False

    def run(self) -> State | None:
        """Play until the game stops. Return its state if a new player needs a new session."""
        try:
            self._play()
        except KeyboardInterrupt:
            walk_away(self._state, self._store)
            raise
        return None if self._state.unsaid is None else self._state

    def _play(self) -> None:
        self._follow_devices(self._inbox.now())
        self._take(lambda state: conversation.begin(state, self._settings))
        while not self._over:
            news = self._inbox.get()
            now = self._inbox.now()
            self._follow_devices(now)
            self._handle(news, now)
            self._screen.turn(
                self._turns.doing(now), self._turns.enter_talks and self._audio.can_hear
            )
            hands_free = self._audio.can_hear and not self._turns.push_to_talk
            if not self._over and not self._keyboard_open and not hands_free:
                self._without_input(now)
        deadline = self._inbox.now() + _GOODBYE_SECS
        while not self._said_goodbye.is_set() and self._inbox.now() < deadline:
            if isinstance(self._inbox.get(), Halt):
                break

    def _handle(self, news: News, now: float) -> None:
        match news:
            case KeyboardClosed():
                self._keyboard_open = False
            case Halt():
                self._over = True
                self._said_goodbye.set()
            case Aimed(topic, answer):
                if answer and self._prompt and topic == self._prompt.topic:
                    self._handle(answer, now)
                else:
                    self._screen.too_late(answer.text if isinstance(answer, Line) else "")
            case Woke():
                self._ask_again()
            case Notice(text, spoken, meanwhile, fault=fault):
                logging.info("notice: %s", text)
                if fault:
                    self._screen.fault(fault, text, meanwhile)
                else:
                    self._screen.notice(f"{text} {meanwhile}".strip())
                if spoken and self._prompt:
                    self._ask_again(Say(Text("", spoken)))
            case _:
                if isinstance(news, Line | Pressed):
                    self._last_typed = now
                for action in self._turns.on(news, now):
                    self._do(action)

    def _do(self, action: Action) -> None:
        match action:
            case Deliver(what):
                self._deliver(what)
            case Offer(choice):
                self._screen.offer(choice)
                self._say(choice.label.spoken, self._mark(Point.OFFER))
            case Do.HOLD_SPEECH | Do.RESUME_SPEECH:
                self._audio.hold(action is Do.HOLD_SPEECH)
            case Do.OFFER_ENTER:
                key = "other_talk" if self._keyboard_open else "other_talk_no_keys"
                key = "other_talk_page" if self._screen.by_hand is Channel.TOUCH else key
                self._inbox.put(Notice(*[self._state.line(key).shown] * 2))
            case Do.OPEN_MICROPHONE:
                self._audio.invite()
                self._say(Cue.YOUR_TURN, self._mark(Point.CHIME))
            case Do.ANNOUNCE_INTERRUPTIBLE:
                self._screen.stage("interruptible")
            case Do.ANNOUNCE_LISTENING:
                self._screen.stage("listening")

    def _deliver(self, what: Input) -> None:
        self._take(lambda state: conversation.step(state, what))

    def _take(self, step: Callable[[State], Transition]) -> None:
        """Take a step of the dialog, with the players as they now stand in the store."""
        before, store = self._state, self._store
        player = store.current(before.player)
        roster = before.roster if before.is_playing else store.roster()
        self._state, events = step(replace(before, player=player, roster=roster))
        is_another = self._state.player.key != player.key
        if is_another and self._state.settings.equipment != before.settings.equipment:
            events = self._hand_over(events)
        self._speak(events)  # Speech starts first, since the rest can wait.
        store.keep(player, events)
        self._show(events)
        for trouble in store.new_troubles():
            self._screen.fault(trouble.fault, str(trouble))

    def _hand_over(self, events: list[Event]) -> list[Event]:
        """End this session, and leave the lines to the next. Return the other events."""
        self._state = replace(self._state, unsaid=tuple(e for e in events if isinstance(e, Say)))
        self._over = True
        self._said_goodbye.set()
        if not self._keyboard_open:
            self._inbox.put(KeyboardClosed())
        return [event for event in events if not isinstance(event, Say | Prompt)]

    def _ask_again(self, *first: Say) -> None:
        assert self._prompt
        events: list[Event] = [*first, replace(self._prompt, lead=Text())]
        self._speak(events)
        self._show(events)

    def _speak(self, events: list[Event]) -> None:
        last = events[-1] if events else None
        if isinstance(last, Prompt):
            self._prompt = last
            self._turns.asked(last, events, self._inbox.now())
            self._audio.expect(last.grammar, last.possible)
            self._say(*self._script(events))
            self._audio.prepare(_likely_lines(self._state, last))
        elif isinstance(last, Left):
            self._over = True
            self._say(*self._script(events), self._said_goodbye.set)

    def _show(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Heard):
                _log(event)
            self._screen.show(event)
        self._screen.scene(self._state, events)

    def _say(self, *script: Item) -> None:
        self._audio.say(script, self._state.settings.speed, self._state.settings.volume)

    def _mark(self, point: Point) -> Item:
        return partial(self._inbox.put, Played(point, self._turns.serial))

    def _script(self, events: list[Event]) -> Iterator[Item]:
        for event in events:
            match event:
                case Heard(reply, Verdict.IGNORE) if reply.channel is Channel.VOICE:
                    yield Cue.NOT_UNDERSTOOD
                case Say(text) if text.spoken:
                    yield text.spoken
                case Prompt(lead=lead, core=core, tail=tail):
                    parts = lead.spoken, core.spoken, self._mark(Point.CORE), tail.spoken
                    yield from filter(None, parts)
                    if self._turns.listens_after_prompts:
                        yield Cue.YOUR_TURN
                    yield self._mark(Point.END)

    def _follow_devices(self, now: float) -> None:
        audio = self._audio
        audio.watch(self._turns.waiting_since)
        self._turns.note_the_microphone(audio.can_hear, audio.can_interrupt, audio.amid_talk)
        if audio.can_hear:
            self._last_able_to_hear = now
        channel = Channel.VOICE if audio.can_hear else self._screen.by_hand
        if self._settings.input == "voice" and channel is not self._state.channel:
            self._state = replace(self._state, channel=channel)

    def _without_input(self, now: float) -> None:
        typed_game = self._last_typed > self._last_able_to_hear
        if typed_game or self._turns.push_to_talk or not self._audio.wants_microphone:
            self._deliver(Gone())
        elif now > self._last_able_to_hear + _MICROPHONE_GRACE_SECS:
            self._deliver(Gone())
            raise AudioProblem("With no microphone and nothing to type on, the game cannot go on.")


def walk_away(state: State, store: Store) -> None:
    """Store what leaving would, since a match that is already lost counts however it is left."""
    store.keep(state.player, conversation.step(state, Gone())[1])


def _log(heard: Heard) -> None:
    reply = heard.reply
    facts = heard.verdict.value, reply.meaning, reply.words, reply.pattern or "none"
    logging.info("%s: %s %r, pattern: %s", *facts)


def _likely_lines(state: State, prompt: Prompt) -> Iterator[str]:
    """Yield the lines to render ahead, beginning with the first line of each likely reply."""
    replies = [list(_lines(events)) for events in conversation.next_steps(state, prompt)]
    if state.channel is Channel.SWITCH:
        yield from (choice.label.spoken for choice in prompt.offers)
    yield from filter(None, chain.from_iterable(zip_longest(*replies)))


def _lines(events: list[Event]) -> Iterator[str]:
    for event in events:
        if isinstance(event, Say):
            yield event.text.spoken
        elif isinstance(event, Prompt):
            yield from filter(None, (event.lead.spoken, event.core.spoken, event.tail.spoken))
