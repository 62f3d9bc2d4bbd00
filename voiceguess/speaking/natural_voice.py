"""The natural voice is Piper's neural one, and is optional."""

import importlib.util
from pathlib import Path

from voiceguess.models import NATURAL_VOICE
from voiceguess.problems import AudioProblem
from voiceguess.speaking.voice import ChildVoice, Rendering

NAME = "natural"
INSTALL = (
    "Install voiceguess with its extra, as in `pip install '.[natural]'`, "
    "or run `./scripts/play --voice natural`."
)
# It takes a fifth of a core where it was measured, and a small computer may be ten times slower.
_RENDERING = Rendering(deadline_secs=10, letters_a_sec=5)


def is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def model_file() -> Path:
    """Return the voice's model. Raise AudioProblem unless the voice is ready to use."""
    if not is_installed():
        raise AudioProblem(f"The natural voice needs piper-tts. {INSTALL}")
    folder = NATURAL_VOICE.find()
    if not folder or not NATURAL_VOICE.is_intact(folder):
        state = "is damaged" if folder else "has not been downloaded"
        raise AudioProblem(f"The natural voice {state}: run `voiceguess download --voice`.")
    return folder / next(iter(NATURAL_VOICE.sha256))


class NaturalVoice(ChildVoice):
    def __init__(self, model: Path) -> None:
        fix = "Leave out --voice natural on this machine."
        file = str(model.absolute())
        super().__init__("voiceguess.speaking.natural_process", file, fix, _RENDERING)
