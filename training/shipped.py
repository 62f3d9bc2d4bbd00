"""These are the files on which the recognisers' scores depend, and so the probability model too."""

import hashlib
from pathlib import Path

from voiceguess.listening.silero import WEIGHTS as SILERO
from voiceguess.models import WHISPER
from voiceguess.recognition.sphinx.scoring import ADAPTER
from voiceguess.recognition.taught.denoising import WEIGHTS as DENOISER
from voiceguess.recognition.whisper.scoring import TUNING

FILES: tuple[Path, ...] = (SILERO, TUNING, ADAPTER, DENOISER)


def fingerprint() -> str:
    """Return a digest that changes whenever one of these files does, or whisper itself."""
    parts = [*(file.read_bytes() for file in FILES), *map(str.encode, WHISPER.sha256.values())]
    return hashlib.sha256(b"".join(parts)).hexdigest()
