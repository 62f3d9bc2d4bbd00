"""The benchmarks and the training scripts get each level's recogniser from this module."""

from pathlib import Path
from typing import Any

from voiceguess.language.record import ENGLISH, Language
from voiceguess.models import WHISPER
from voiceguess.problems import FileProblem

LEVELS = ("basic", "best")


def recogniser_for(
    name: str, language: Language = ENGLISH, tuning: Any = None, networks: Any = None
) -> Any:
    """Return the recogniser for a level, with the shipped parameters unless others are given."""
    from voiceguess.recognition.lexicon import Lexicon
    from voiceguess.recognition.speech import SpeechRecogniser

    if name == "basic":
        return SpeechRecogniser(Lexicon(language), networks=networks)
    from voiceguess.recognition.whisper.scoring import WhisperScorer

    lexicon = Lexicon(language)
    return SpeechRecogniser(lexicon, WhisperScorer(whisper_folder(), lexicon, tuning), networks)


def whisper_folder() -> Path:
    if not (folder := WHISPER.find()):
        raise FileProblem("Whisper has not been downloaded. Run `voiceguess download` first.")
    return folder
