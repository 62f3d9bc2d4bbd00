"""`voiceguess download` fetches the model behind `--hearing best`, or the natural voice."""

import argparse
from pathlib import Path

from voiceguess.devices.terminal import show
from voiceguess.models import NATURAL_VOICE, WHISPER


def download(options: argparse.Namespace) -> int:
    model = NATURAL_VOICE if options.natural else WHISPER
    if options.folder:
        folder: Path | None = model.adopt(Path(options.folder))
    elif not (folder := model.find()) or not model.is_intact(folder):
        show(f"Downloading {model.repository} from Hugging Face: {model.megabytes} MB, once.")
        folder = model.download()
    if not options.natural:
        show(f"The model is in {folder}, so --hearing best is the default.")
        return 0
    from voiceguess.speaking import natural_voice

    then = f"It also needs piper-tts. {natural_voice.INSTALL}"
    show(f"The voice is in {folder}.")
    show("To hear it: voiceguess --voice natural" if natural_voice.is_installed() else then)
    return 0
