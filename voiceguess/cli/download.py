"""`voiceguess download`: fetch the model behind `--hearing best`."""

import argparse
from pathlib import Path

from voiceguess.devices.terminal import show
from voiceguess.models import WHISPER


def download(options: argparse.Namespace) -> int:
    if options.folder:
        folder: Path | None = WHISPER.adopt(Path(options.folder))
    elif not (folder := WHISPER.find()) or not WHISPER.is_intact(folder):
        show(f"Downloading {WHISPER.repository} from Hugging Face: {WHISPER.megabytes} MB, once.")
        folder = WHISPER.download()
    show(f"The model is in {folder}, so --hearing best is the default.")
    return 0
