"""Puts a game together, for the terminal and the page alike."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from voiceguess.devices import libraries
from voiceguess.dialog.state import State
from voiceguess.language.replies import Channel
from voiceguess.language.text import line
from voiceguess.problems import LibraryProblem
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.inbox import Inbox, Notice
from voiceguess.runtime.session import Audio, Screen, Session
from voiceguess.settings import Settings
from voiceguess.storage.store import Store
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.talking import Talking

if TYPE_CHECKING:  # The typed game loads no audio library.
    from voiceguess.devices.card import Card, Wiring


class Place(NamedTuple):
    """A place holds all that a game touches. Only the engines are shared with other games."""

    inbox: Inbox
    screen: Screen
    store: Store
    open_card: Callable[[Wiring], Card]
    engines: Engines


@contextlib.contextmanager
def assemble(state: State, settings: Settings, place: Place) -> Iterator[Session]:
    """Make the session in which a game begins, or goes on, with these settings."""
    channel = place.screen.by_hand if settings.input == "keyboard" else Channel(settings.input)
    state = replace(state, channel=channel)
    turns: Scanning | Talking
    if settings.input == "switch":
        turns = Scanning(settings.pace, settings.patience, settings.reader_speaks)
    else:
        turns = Talking(settings.patience, settings.push_to_talk)
    with contextlib.closing(_audio(settings, place)) as audio:
        yield Session(state, settings, turns, place.screen, audio, place.store, place.inbox)


def _audio(settings: Settings, place: Place) -> Audio:
    if not settings.speaks and not settings.needs_microphone:
        return Audio()
    try:
        with libraries.loading():
            from voiceguess.runtime.audio import LiveAudio

            if settings.input == "voice":
                # This refuses a bad phrase before any child process starts.
                place.engines.loader(settings)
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
