"""This module chooses the voice that the settings ask for, and the one to fall back on."""

import contextlib
import threading
from collections.abc import Callable

from voiceguess.devices.samples import Samples
from voiceguess.language.record import ENGLISH, Language
from voiceguess.models import NATURAL_VOICE
from voiceguess.problems import AudioProblem
from voiceguess.speaking import natural_voice
from voiceguess.speaking.disk_cache import DiskCached
from voiceguess.speaking.system_voice import SystemVoice
from voiceguess.speaking.voice import Voice
from voiceguess.storage import files

_INSTEAD = "Using the usual one."


def two_voices(language: Language, name: str, report: Callable[[str], None]) -> list[Voice]:
    """Return one voice to speak, and one to render ahead."""
    if name.strip().lower() == natural_voice.NAME:
        if language is ENGLISH:
            return _natural(report)
        report(f"The natural voice speaks only English. {_INSTEAD}")
        name = ""
    voices = [SystemVoice(language), SystemVoice(language)]
    # The problem is reported when the first line fails too.
    with contextlib.suppress(AudioProblem):
        if name and not all(voice.choose(name) for voice in voices):
            kind = "voice" if language is ENGLISH else f"voice for {language.name}"
            report(f'No {kind} is called "{name}"; see `voiceguess voices`. {_INSTEAD}')
    return [*voices]


def _natural(report: Callable[[str], None]) -> list[Voice]:
    try:
        model = natural_voice.model_file()
    except AudioProblem as problem:
        report(f"{problem} {_INSTEAD}")
        return two_voices(ENGLISH, "", report)
    failed, folder = threading.Lock(), files.cache_folder() / "natural-voice"
    name = " ".join(NATURAL_VOICE.sha256.values())
    voices = (DiskCached(natural_voice.NaturalVoice(model), folder, name) for _ in range(2))
    return [_WithFallback(voice, failed, report) for voice in voices]


class _WithFallback:
    """This gives way to the system's voice for good, once it or its twin has failed."""

    def __init__(self, voice: Voice, failed: threading.Lock, report: Callable[[str], None]) -> None:
        """Whichever fails first takes the lock, which is never released."""
        self._voice, self._failed, self._report = voice, failed, report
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
                    self._report(f"The natural voice failed. {problem} {_INSTEAD}")
        self._voice.close()
        self._usual = self._usual or SystemVoice(ENGLISH)
        return self._usual.render(text, speed)

    def close(self) -> None:
        self._closed = True
        self._voice.close()
        if self._usual:
            self._usual.close()
