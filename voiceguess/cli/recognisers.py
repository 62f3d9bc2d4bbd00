"""Choosing the recogniser that the settings ask for, and `voiceguess download`."""

from __future__ import annotations

import argparse
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voiceguess.devices import terminal
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.recognition.whisper import model
from voiceguess.storage import profiles
from voiceguess.storage.settings import Settings

if TYPE_CHECKING:
    from voiceguess.listening.utterance import Recogniser


def check_ahead(settings: Settings) -> None:
    """Raise now what `build` would raise later, before the game has begun."""
    if settings.profile:
        profiles.load(settings.profile)
    if settings.phrases:
        from voiceguess.recognition.sphinx.lexicon import Lexicon

        Lexicon(settings.pronunciations).learn(
            word for _, words in settings.phrases for word in words
        )


def build(settings: Settings, report: Callable[[str], None]) -> Recogniser:
    from voiceguess.recognition.english import English
    from voiceguess.recognition.taught.matching import Personal, Taught

    english = English(_model(settings, report), settings.pronunciations)
    return (
        Personal(Taught(profiles.load(settings.profile)), english) if settings.profile else english
    )


def warm_up(recogniser: Recogniser, settings: Settings) -> None:
    for kind in ("ready", "answer"):
        recogniser.prepare(grammar(KINDS[kind], settings.phrases))


def download(options: argparse.Namespace) -> int:
    if options.folder:
        folder: Path | None = model.adopt(Path(options.folder))
    elif not (folder := model.find()) or not model.is_intact(folder):
        terminal.show(
            f"Downloading {model.REPOSITORY} from Hugging Face: {model.MEGABYTES} MB, once."
        )
        logging.disable(logging.WARNING)  # the hub's client reports each retry at length
        folder = model.download()
    terminal.show(f"The model is in {folder}, so --hearing best is the default.")
    return 0


def _model(settings: Settings, report: Callable[[str], None]) -> Path | None:
    if settings.hearing == "basic":
        return None
    folder = model.find()
    if folder and model.is_intact(folder):
        return folder
    if folder or settings.hearing == "best":
        state = "is damaged" if folder else "has not been downloaded"
        report(f"The model for --hearing best {state}: run `voiceguess download`. Using basic.")
    return None
