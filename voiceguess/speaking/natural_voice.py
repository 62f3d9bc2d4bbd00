"""A natural voice is one of Piper's neural ones: the game's own, or any that a file holds."""

import importlib.util
import itertools
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voiceguess.language.record import CODES, ENGLISH, Language, named
from voiceguess.models import NATURAL_VOICE, digest_of
from voiceguess.problems import AudioProblem
from voiceguess.settings import VOICE_FILE
from voiceguess.speaking.voice import ChildVoice, Rendering

NAME = "natural"
_INSTALL = (
    "Install voiceguess with its extra, as in `pip install '.[natural]'`, "
    "or run `./scripts/play --voice {}`."
)
INSTALL = _INSTALL.format(NAME)
# It takes a fifth of a core where it was measured, and a small computer may be ten times slower.
_RENDERING = Rendering(deadline_secs=10, letters_a_sec=5)
_OFFLINE_PHONEMES = ("espeak", "text")  # For another kind, Piper may download what it needs.


@dataclass(frozen=True)
class PiperModel:
    title: str  # A message calls the voice this.
    fix: str  # This is the advice for a voice that will not start.
    digest: str  # This tells the voice from any other, even one that had the same file name.
    request: str  # The child process loads the voice from this JSON.


class NaturalVoice(ChildVoice):
    def __init__(self, model: PiperModel) -> None:
        module = "voiceguess.speaking.natural_process"
        super().__init__(module, model.request, model.fix, _RENDERING)


def is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def model_file() -> Path:
    """Return the model of the game's own voice. Raise AudioProblem unless it is ready to use."""
    if not is_installed():
        raise AudioProblem(f"The natural voice needs piper-tts. {INSTALL}")
    folder = NATURAL_VOICE.find()
    if not folder or not NATURAL_VOICE.is_intact(folder):
        state = "is damaged" if folder else "has not been downloaded"
        raise AudioProblem(f"The natural voice {state}: run `voiceguess download --voice`.")
    return folder / next(iter(NATURAL_VOICE.sha256))


def find(name: str, language: Language) -> PiperModel:
    """Return the voice for "natural" or a path. Raise AudioProblem if this game cannot use it."""
    if is_ours := name.strip().lower() == NAME:
        title, fix = "The natural voice", "Leave out --voice natural on this machine."
        _check_language(title, ENGLISH.code, language)
        name = str(model_file())
    file, config, code = _read(name)
    if not is_ours:
        title = f"The voice {file.name}"
        fix = "Download its .onnx and .onnx.json files again, or try another --voice."
        _check_language(title, code, language)
    if config["phoneme_type"] not in _OFFLINE_PHONEMES:
        kind = f"{config['phoneme_type']} phonemes"
        raise AudioProblem(f"{title} uses {kind}, which the game lacks. Try another --voice.")
    if not is_installed():
        raise AudioProblem(f"{title} needs piper-tts. {_INSTALL.format('FILE')}")
    try:
        modified = file.stat().st_mtime_ns
        if is_ours:  # It has just been checked against these digests.
            digest = " ".join(NATURAL_VOICE.sha256.values())
        else:
            digest = digest_of(file, json.dumps(config).encode())
    except OSError as error:
        raise _unreadable(file, error) from None
    return PiperModel(title, fix, digest, json.dumps([str(file), modified, config, code]))


def language_of(path: str) -> str | None:
    """Return the code of the language that a voice speaks, or None if its files are at fault."""
    try:
        return _read(path)[2]
    except AudioProblem:
        return None


def _check_language(title: str, code: str, language: Language) -> None:
    if code != language.code:
        spoken = named(code).name if code in CODES else f'the language "{code}"'
        fix = f"Use --language {code}, or choose" if code in CODES else "Choose"
        raise AudioProblem(
            f"{title} speaks only {spoken}, and the game is in {language.name}. "
            f"{fix} a voice whose name begins with {language.code}_."
        )


def _read(path: str) -> tuple[Path, dict[str, Any], str]:
    """Return a voice's model, its config and its language, given the path of either file."""
    stem = VOICE_FILE.sub("", os.path.expanduser(path.strip()))
    model, file = _existing(stem, ".onnx"), _existing(stem, ".onnx", ".json")
    try:
        config = json.loads(file.read_bytes())  # Given bytes, it allows for a BOM and for UTF-16.
        # An older voice has no table for its language, and may say "PhonemeType.ESPEAK".
        tag = config.get("language", {}).get("code") or config["espeak"]["voice"]
        config["phoneme_type"] = config.get("phoneme_type", "espeak").split(".")[-1].lower()
        return model, config, re.split("[-_]", tag.lower())[0]
    except OSError as error:
        raise _unreadable(file, error) from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise AudioProblem(
            f"{file} is damaged, or is not a Piper voice's config. "
            "Download it again, and take the file itself, not the web page that shows it."
        ) from None


def _existing(stem: str, *suffixes: str) -> Path:
    """Return the file with these suffixes, each of which may be in capitals."""
    spellings = itertools.product(*((suffix, suffix.upper()) for suffix in suffixes))
    files = [Path(stem + "".join(spelling)).absolute() for spelling in spellings]
    if found := next(filter(os.path.isfile, files), None):
        return found
    raise AudioProblem(
        f"There is no file {files[0]}. Check the path: a Piper voice is NAME.onnx and "
        "NAME.onnx.json, in one folder."
    )


def _unreadable(file: Path, error: OSError) -> AudioProblem:
    return AudioProblem(f"Cannot read {file}: {error.strerror}. Check its permissions.")
