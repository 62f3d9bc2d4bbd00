"""Putting a game together, for the terminal and the page alike."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from voiceguess.devices import libraries
from voiceguess.dialog.state import State, Style, usual_range
from voiceguess.engine.match import Match
from voiceguess.engine.rivals import Rival
from voiceguess.engine.rules import Rules
from voiceguess.language.replies import Channel
from voiceguess.language.text import line
from voiceguess.problems import LibraryProblem
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import Inbox, Notice
from voiceguess.runtime.session import Audio, Screen, Session, Store
from voiceguess.settings import Settings
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.talking import Talking

if TYPE_CHECKING:  # the typed game loads no audio library
    from voiceguess.devices.card import Card, Wiring


@dataclass(frozen=True)
class Plan:
    """The game that was asked for."""

    settings: Settings
    unbounded: bool = False
    fractions: bool = False
    strict: bool = False
    you_guess: bool = False
    match: bool = False
    explain: bool = False
    seed: int | None = None
    rival: Rival | None = None
    fib: bool = False

    @property
    def ends(self) -> tuple[int, int]:
        """Whoever makes a plan checks that they are in order, since the fix differs."""
        settings = self.settings
        usual_low, usual_high = usual_range(settings.kids)
        low = usual_low if settings.min is None else settings.min
        high = usual_high if settings.max is None else settings.max
        return low, high

    @property
    def rules(self) -> Rules:
        low, high = (None, None) if self.unbounded else self.ends
        return Rules(low, high, self.fractions, self.strict)


@dataclass(frozen=True)
class Place:
    """All that a game touches. Only the engines are shared with any other."""

    inbox: Inbox
    screen: Screen
    store: Store
    open_card: Callable[[Wiring], Card]
    engines: Engines


@contextlib.contextmanager
def assemble(plan: Plan, place: Place, earlier: State | None = None) -> Iterator[Session]:
    """With an `earlier` state, that game goes on, and only the plan's settings count."""
    settings = plan.settings
    style = _style(settings, plan.explain, place.screen.by_hand)
    state = earlier or State(
        plan.rules,
        you_guess=plan.you_guess,
        seed=int.from_bytes(os.urandom(8), "big") if plan.seed is None else plan.seed,
        may_fib=plan.fib,
        chosen_rival=plan.rival,
        match=Match() if plan.match else None,
        scores=place.store.scores(),
    )
    talking = Talking(settings.patience, settings.push_to_talk)
    by_reader = settings.screen_reader and not settings.speaks
    scanning = Scanning(settings.pace, settings.patience, by_reader)
    turns = scanning if settings.input == "switch" else talking
    with contextlib.closing(_audio(settings, place)) as audio:
        state = replace(state, style=style)
        yield Session(state, turns, place.screen, audio, place.store, place.inbox, settings.profile)


def _audio(settings: Settings, place: Place) -> Audio:
    if not settings.speaks and not settings.needs_microphone:
        return Audio()
    try:
        with libraries.loading():
            from voiceguess.runtime.audio import LiveAudio

            if settings.input == "voice":
                place.engines.loader(
                    settings.locale
                )  # so that a bad profile is refused before a child starts
            speech = place.engines.speech(settings.locale) if settings.speaks else None
            speech_input = (
                place.engines.speech_input(settings, place.inbox)
                if settings.needs_microphone
                else None
            )
    except LibraryProblem as problem:
        in_text = line(settings.locale, "notice.in_text").shown
        place.inbox.put(Notice(str(problem), meanwhile=in_text, fault="sound"))
        silent = Audio()
        silent.wants_microphone = settings.needs_microphone
        return silent
    chimes = settings.push_to_talk and settings.sounds
    return LiveAudio(settings, place.inbox, place.open_card, speech, speech_input, chimes)


def _style(settings: Settings, explain: bool, by_hand: Channel) -> Style:
    return Style(
        language=settings.locale,
        kids=settings.kids,
        terse=settings.terse,
        explain=explain,
        plain=settings.screen_reader,
        channel=by_hand if settings.input == "keyboard" else Channel(settings.input),
        menu=bool(settings.profile) and settings.input == "voice",
        aloud=settings.speaks,
        speed=settings.speed,
        volume=settings.volume,
        pace=settings.pace,
        own_phrases=settings.phrases,
    )
