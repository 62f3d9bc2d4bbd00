"""Each language's recogniser and speech processes: started when needed, and shared by all games."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from voiceguess.language.grammar import Grammar
from voiceguess.language.record import Language
from voiceguess.runtime.inbox import Inbox
from voiceguess.runtime.machine import Machine
from voiceguess.settings import Settings

if TYPE_CHECKING:  # the typed game loads no audio library
    from voiceguess.listening.utterance import Utterance
    from voiceguess.recognition.interpreting import Interpreter
    from voiceguess.recognition.recogniser import Recogniser, ScoredWords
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
        """`many` is for more games than one."""
        self._many = many
        self._machine, self._settings, self._report = machine, settings, report
        self._speech: dict[Language, Speech] = {}
        self._recognisers: dict[Language, _Shared] = {}
        self._lock, self._computing = threading.Lock(), threading.Lock()

    def speech(self, language: Language) -> Speech:
        from voiceguess.speaking.speech import Speech

        with self._lock:
            if language not in self._speech:
                name = self._settings.speaking(language).voice
                voices = self._machine.voices(language, name, self._report)
                self._speech[language] = Speech(voices, self._many)
            return self._speech[language]

    def speech_input(self, settings: Settings, inbox: Inbox) -> SpeechInput:
        """For one game, with that game's settings."""
        from voiceguess.runtime.capture import Capture

        load = self.loader(settings.locale) if settings.input == "voice" else None
        # Threads that do sums at once only hinder each other, and make a reply late.
        lock = self._computing if self._many else contextlib.nullcontext()
        return Capture(settings, inbox, load, lock)

    def loader(self, language: Language) -> Callable[[], Recogniser]:
        """Raises at once for a bad profile or phrase. The slow part is left to what is returned."""
        with self._lock:
            if language not in self._recognisers:
                load = self._machine.loader(self._settings.speaking(language), self._report)
                self._recognisers[language] = _Shared(load, self._computing)
            return self._recognisers[language].load

    def close(self) -> None:
        for speech in list(self._speech.values()):
            speech.close()


class _Shared:
    """A recogniser that hears one utterance at a time. It keeps nothing from one to the next."""

    interpreter: type[Interpreter]

    def __init__(self, load: Callable[[], Recogniser], lock: threading.Lock) -> None:
        self._load, self._lock = load, lock
        self._loaded: Recogniser | None = None

    def load(self) -> Recogniser:
        with self._borrowed() as recogniser:
            self.interpreter = recogniser.interpreter
        return self

    def prepare(self, grammar: Grammar) -> None:
        with self._borrowed() as recogniser:
            recogniser.prepare(grammar)

    def recognise(self, utterance: Utterance, grammar: Grammar) -> ScoredWords:
        with self._borrowed() as recogniser:
            return recogniser.recognise(utterance, grammar)

    @contextlib.contextmanager
    def _borrowed(self) -> Iterator[Recogniser]:
        """One that fails may be left in mid-utterance, so it is not put back for the next game."""
        with self._lock:
            recogniser, self._loaded = self._loaded or self._load(), None
            yield recogniser
            self._loaded = recogniser
