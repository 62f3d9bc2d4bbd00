"""The benchmarks and the training steps get each level's recogniser from this module."""

from pathlib import Path
from typing import Any

from voiceguess.language.record import ENGLISH, Language
from voiceguess.models import WHISPER
from voiceguess.problems import FileProblem

LEVELS = ("basic", "best")


def recogniser_for(level: str, language: Language = ENGLISH) -> Any:
    from voiceguess.recognition.lexicon import Lexicon
    from voiceguess.recognition.speech import SpeechRecogniser
    from voiceguess.recognition.sphinx.scoring import SphinxScorer
    from voiceguess.recognition.whisper.scoring import WhisperScorer

    lexicon = Lexicon(language)
    whisper = WhisperScorer(whisper_folder(), lexicon) if level == "best" else None
    return SpeechRecogniser(SphinxScorer(lexicon), whisper)


def whisper_folder() -> Path:
    if not (folder := WHISPER.find()):
        raise FileProblem("Whisper has not been downloaded. Run `voiceguess download` first.")
    return folder
