"""Choosing the recogniser that the settings ask for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from voiceguess.language.grammar import KINDS, grammar
from voiceguess.listening.utterance import Recogniser
from voiceguess.models import WHISPER
from voiceguess.problems import AudioProblem
from voiceguess.recognition.lexicon import Lexicon
from voiceguess.settings import Settings
from voiceguess.storage import profiles

if TYPE_CHECKING:
    from voiceguess.recognition.untaught import Untaught
    from voiceguess.recognition.whisper.scoring import WhisperScorer


def loader(settings: Settings, report: Callable[[str], None]) -> Callable[[], Recogniser]:
    """Raises at once for a bad profile or phrase. The slow part is left to what is returned."""
    profile = profiles.load(settings.profile) if settings.profile else None
    lexicon = cache(lambda: Lexicon(settings.locale, settings.pronunciations))
    if settings.phrases:
        lexicon().learn(word for _, words in settings.phrases for word in words)

    def load() -> Recogniser:
        from voiceguess.recognition.taught.matching import Personal, Taught

        untaught = _untaught(settings, lexicon, report)
        return Personal(Taught(profile, untaught.encoder), untaught) if profile else untaught

    return load


def _untaught(
    settings: Settings, lexicon: Callable[[], Lexicon], report: Callable[[str], None]
) -> Untaught:
    from voiceguess.recognition.untaught import Untaught

    whisper = None if settings.hearing == "basic" else _whisper(settings, lexicon(), report)
    if not whisper and settings.locale.needs_whisper and not settings.profile:
        report(
            f"{settings.locale.name} is heard poorly with basic hearing. Run `voiceguess download` "
            "for best, or play by typing, by touch or with `voiceguess teach`."
        )
    try:
        untaught = Untaught(lexicon(), whisper)
        for kind in ("ready", "answer"):
            untaught.prepare(grammar(settings.locale, KINDS[kind], settings.phrases))
    except (OSError, RuntimeError, ValueError) as error:
        raise AudioProblem(
            f"The recogniser's files cannot be used ({error}). Check that the temporary "
            "folder has room; if it has, reinstall voiceguess."
        ) from None
    return untaught


def _whisper(
    settings: Settings, lexicon: Lexicon, report: Callable[[str], None]
) -> WhisperScorer | None:
    from voiceguess.recognition.whisper import scoring

    folder = WHISPER.find()
    if folder and WHISPER.is_intact(folder):
        return scoring.WhisperScorer(folder, lexicon)
    if folder or settings.hearing == "best":
        state = "is damaged" if folder else "has not been downloaded"
        report(f"The model for --hearing best {state}: run `voiceguess download`. Using basic.")
    return None
