"""This module chooses the voice that the settings ask for, and the one to fall back on."""

import contextlib
import threading
from collections.abc import Callable

from voiceguess.devices.samples import Samples
from voiceguess.language.record import CODES, ENGLISH, Language
from voiceguess.problems import AudioProblem
from voiceguess.settings import VOICE_FILE, Settings
from voiceguess.speaking import natural_voice
from voiceguess.speaking.disk_cache import DiskCached
from voiceguess.speaking.system_voice import SystemVoice
from voiceguess.speaking.voice import Voice
from voiceguess.storage import files

_INSTEAD = "Using the usual one."


def name_for(settings: Settings, language: Language, many: bool) -> str:
    """Return the voice to ask for in a language. `many` says that the games are a server's.

    A file goes to the language that it speaks. If it is of no use, it also goes to the language of
    the settings, so that the host is told why once, and not again for each guest's language.
    """
    name = settings.speaking(language).voice
    if not VOICE_FILE.search(name) or (spoken := natural_voice.language_of(name)) == language.code:
        return name
    is_for_other_tabs = many and settings.language == "auto" and spoken in CODES
    return name if language is settings.locale and not is_for_other_tabs else ""


def two_voices(language: Language, name: str, report: Callable[[str], None]) -> list[Voice]:
    """Return one voice to speak, and one to render ahead."""
    if name.strip().lower() == natural_voice.NAME or VOICE_FILE.search(name):
        try:
            return _natural(natural_voice.find(name, language), language, report)
        except AudioProblem as problem:
            report(f"{problem} {_INSTEAD}")
            name = ""
    voices = [SystemVoice(language), SystemVoice(language)]
    # The problem is reported when the first line fails too.
    with contextlib.suppress(AudioProblem):
        if name and not all(voice.choose(name) for voice in voices):
            kind = "voice" if language is ENGLISH else f"voice for {language.name}"
            fix = "see `voiceguess voices`, or give a Piper voice's .onnx file"
            report(f'No {kind} is called "{name}"; {fix}. {_INSTEAD}')
    return [*voices]


def _natural(
    model: natural_voice.PiperModel, language: Language, report: Callable[[str], None]
) -> list[Voice]:
    def tell(problem: AudioProblem) -> None:
        report(f"{model.title} failed. {problem} {_INSTEAD}")

    failed, folder = threading.Lock(), files.cache_folder() / "natural-voice"
    voices = (DiskCached(natural_voice.NaturalVoice(model), folder, model.digest) for _ in range(2))
    return [_WithFallback(voice, language, failed, tell) for voice in voices]


class _WithFallback:
    """This gives way to the system's voice for good, once it or its twin has failed."""

    def __init__(
        self,
        voice: Voice,
        language: Language,
        failed: threading.Lock,
        report: Callable[[AudioProblem], None],
    ) -> None:
        """Whichever fails first takes the lock, which is never released."""
        self._voice, self._language, self._failed, self._report = voice, language, failed, report
        self._usual: Voice | None = None
        self._closed = False

    def render(self, text: str, speed: float) -> Samples:
        if not self._failed.locked():
            try:
                return self._voice.render(text, speed)
            except AudioProblem as problem:
                if self._closed:
                    raise
                if self._failed.acquire(blocking=False):
                    self._report(problem)
        self._voice.close()
        self._usual = self._usual or SystemVoice(self._language)
        return self._usual.render(text, speed)

    def close(self) -> None:
        self._closed = True
        self._voice.close()
        if self._usual:
            self._usual.close()
