"""`voiceguess download`: fetch the model behind `--hearing best`."""

import argparse
from pathlib import Path

from voiceguess.devices.terminal import show
from voiceguess.recognition.whisper import model


def download(options: argparse.Namespace) -> int:
    if options.folder:
        folder: Path | None = model.adopt(Path(options.folder))
    elif not (folder := model.find()) or not model.is_intact(folder):
        show(f"Downloading {model.REPOSITORY} from Hugging Face: {model.MEGABYTES} MB, once.")
        folder = model.download()
    show(f"The model is in {folder}, so --hearing best is the default.")
    return 0
