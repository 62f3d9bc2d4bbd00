"""Each language's recogniser and voices start when they are needed, and all games share them."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from voiceguess.language.grammar import Grammar
from voiceguess.language.record import Language
from voiceguess.runtime.inbox import Inbox
from voiceguess.runtime.machine import Machine
from voiceguess.settings import Settings

if TYPE_CHECKING:  # The typed game loads no audio library.
    from voiceguess.listening.utterance import Utterance
    from voiceguess.recognition.interpreting import Interpreter
    from voiceguess.recognition.recogniser import Opinion, Recogniser
    from voiceguess.recognition.speech import SpeechRecogniser
    from voiceguess.runtime.speech_input import SpeechInput
    from voiceguess.speaking.speech import Speech


class Engines:
    def __init__(
        self,
        machine: Machine,
        settings: Settings,
        report: Callable[[str], None],
        many: bool = False,
    ) -> None:
        """`many` says that more than one game will share these engines."""
        self._many = many
        self._machine, self._settings, self._report = machine, settings, report
        self._speech: dict[Language, Speech] = {}
        self._recognisers: dict[Language, _Shared] = {}
        self._lock, self._computing = threading.Lock(), threading.Lock()

    def speech(self, language: Language) -> Speech:
        from voiceguess.runtime.voices import name_for
        from voiceguess.speaking.speech import Speech

        with self._lock:
            if language not in self._speech:
                name = name_for(self._settings, language, self._many)
                voices = self._machine.voices(language, name, self._report)
                self._speech[language] = Speech(voices, self._many)
            return self._speech[language]

    def speech_input(self, settings: Settings, inbox: Inbox) -> SpeechInput:
        """Return the input for one game, with that game's settings."""
        from voiceguess.runtime.capture import Capture

        load = self.loader(settings) if settings.input == "voice" else None
        # Threads that compute at the same time only hinder each other, and make a reply late.
        lock = self._computing if self._many else contextlib.nullcontext()
        return Capture(settings, inbox, load, lock)

    def loader(self, settings: Settings) -> Callable[[], Recogniser]:
        """Return a function that does one game's slow loading. A bad phrase raises at once."""
        language = settings.locale
        with self._lock:
            if language not in self._recognisers:
                load = self._machine.loader(self._settings.speaking(language), self._report)
                self._recognisers[language] = _Shared(load, self._computing)
            return partial(self._recognisers[language].load, settings.taught_by)

    def close(self) -> None:
        for speech in list(self._speech.values()):
            speech.close()


class _Shared:
    """This recogniser hears one utterance at a time, and keeps nothing from one to the next."""

    interpreter: type[Interpreter]

    def __init__(self, load: Callable[[], SpeechRecogniser], lock: threading.Lock) -> None:
        self._load, self._lock = load, lock
        self._loaded: SpeechRecogniser | None = None

    def load(self, taught_by: str) -> Recogniser:
        from voiceguess.runtime.recognisers import with_taught_words

        with self._borrowed() as recogniser:
            self.interpreter = recogniser.interpreter
        return with_taught_words(self, recogniser.encoder, taught_by) if taught_by else self

    def prepare(self, grammar: Grammar) -> None:
        with self._borrowed() as recogniser:
            recogniser.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Iterator[Opinion]:
        """Borrow the recogniser for each opinion alone, since the next may never be asked for."""
        with self._borrowed() as recogniser:
            opinions = recogniser.recognise(utterance, grammar)
        while True:
            with self._borrowed():
                opinion = next(opinions, None)
            if opinion is None:
                return
            yield opinion

    @contextlib.contextmanager
    def _borrowed(self) -> Iterator[SpeechRecogniser]:
        """Lend the recogniser out. One that fails may be in mid-utterance, so it is dropped."""
        with self._lock:
            recogniser, self._loaded = self._loaded or self._load(), None
            yield recogniser
            self._loaded = recogniser
