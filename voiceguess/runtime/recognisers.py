"""This module chooses the recogniser that the settings ask for."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from voiceguess.language.grammar import KINDS, grammar
from voiceguess.models import WHISPER
from voiceguess.problems import AudioProblem, FileProblem
from voiceguess.recognition.lexicon import Lexicon
from voiceguess.recognition.recogniser import Recogniser
from voiceguess.settings import Settings
from voiceguess.storage import profiles

if TYPE_CHECKING:
    from voiceguess.recognition.speech import SpeechRecogniser
    from voiceguess.recognition.whisper.scoring import WhisperScorer
    from voiceguess.recognition.whisper.transformer import Whisper


def loader(settings: Settings, report: Callable[[str], None]) -> Callable[[], SpeechRecogniser]:
    """Return a function that does the slow loading. A bad phrase raises at once."""
    lexicon = cache(lambda: Lexicon(settings.locale, settings.pronunciations))
    if settings.phrases:
        lexicon().learn(word for _, words in settings.phrases for word in words)
    return lambda: _speech_recogniser(settings, lexicon, report)


def with_taught_words(speech: Recogniser, encoder: Whisper | None, player: str) -> Recogniser:
    """Put one player's own words in front of a recogniser that others may share."""
    from voiceguess.recognition.taught.matching import TaughtRecogniser, TaughtWords

    with contextlib.suppress(FileProblem):  # The game's store tells the player of any trouble.
        if words := profiles.read(player).words:
            return TaughtRecogniser(TaughtWords(words, encoder), speech)
    return speech


def _speech_recogniser(
    settings: Settings, lexicon: Callable[[], Lexicon], report: Callable[[str], None]
) -> SpeechRecogniser:
    from voiceguess.recognition.speech import SpeechRecogniser
    from voiceguess.recognition.sphinx.scoring import SphinxScorer

    whisper = None if settings.hearing == "basic" else _whisper(settings, lexicon(), report)
    if not whisper and settings.locale.needs_whisper and not settings.taught_by:
        report(
            f"{settings.locale.name} is heard poorly with basic hearing. Run `voiceguess download` "
            "for best, or play by typing, by touch or with `voiceguess teach`."
        )
    try:
        recogniser = SpeechRecogniser(SphinxScorer(lexicon()), whisper)
        for kind in ("ready", "answer"):
            recogniser.prepare(grammar(settings.locale, KINDS[kind], settings.phrases))
    except (OSError, RuntimeError, ValueError) as error:
        raise AudioProblem(
            f"The recogniser's files cannot be used ({error}). Check that the temporary "
            "folder has room; if it has, reinstall voiceguess."
        ) from None
    return recogniser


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
