"""This module reads recordings with libsndfile, or with ffmpeg if a phone or browser made them."""

import logging
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import soundfile

from voiceguess.devices.advice import fix
from voiceguess.devices.samples import RATE, Converter, Samples
from voiceguess.problems import FileProblem

LONGEST_MINUTES = 15
_LOWEST_RATE = 4000
_BLOCK = 4096
_UNKNOWN_LENGTH = 2**62  # A header with no length makes libsndfile give at least this.
_FFMPEG_SECS = 120
# Each row has a format's first bytes, its name, and ffmpeg's reader for it. Naming the reader keeps
# ffmpeg from taking a file for a playlist, and fetching what that lists.
_FORMATS = (
    (rb"....ftyp", "M4A or MP4", "mov"),
    (rb"\x1aE\xdf\xa3", "WebM or Matroska", "matroska"),
    (rb"\xff[\xf0\xf1\xf8\xf9]", "AAC", "aac"),
    (rb"0&\xb2u", "WMA", "asf"),
    (rb"#!AMR", "AMR", "amr"),
)


class NeedsFfmpeg(FileProblem):
    """Only ffmpeg can read this recording. It may be a good one, so another would not help."""


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    """This never seeks. Soundfile does after each read, which fails in a FLAC of unknown length."""

    def seekable(self) -> bool:
        return False


def read(path: Path) -> Iterator[Samples]:
    """Yield the recording, a block at a time. Raise FileProblem if it cannot be read."""
    try:
        if path.is_dir():
            raise FileProblem("it is a folder. Name the recordings in it.")
        if foreign := _foreign_format(path):
            yield from _through_ffmpeg(path, *foreign)
            return
        with path.open("rb") as stream, _Forwards(stream.fileno(), closefd=False) as file:
            yield from _blocks(file, has_length=path.is_file())
    except OSError as error:
        raise FileProblem(f"{error.strerror}. Check its name and permissions.") from None
    except (soundfile.SoundFileError, ValueError):
        raise FileProblem(
            "it is not a recording, or it is cut short. Use a whole WAV, FLAC, OGG or MP3 file."
        ) from None


def _foreign_format(path: Path) -> tuple[str, str] | None:
    if not path.is_file():
        return None  # A pipe can be read only once.
    with path.open("rb") as stream:
        start = stream.read(8)
    found = ((name, reader) for mark, name, reader in _FORMATS if re.match(mark, start, re.DOTALL))
    return next(found, None)


def _through_ffmpeg(path: Path, name: str, reader: str) -> Iterator[Samples]:
    if not (ffmpeg := shutil.which("ffmpeg")):
        raise NeedsFfmpeg(f"it is {name}, which needs ffmpeg. {fix('ffmpeg')} Or save it as WAV.")
    with tempfile.TemporaryDirectory() as folder:
        wav = Path(folder, "recording.wav")
        source = ["-protocol_whitelist", "file", "-f", reader, "-i", f"file:{path}"]
        result = ["-vn", "-t", str(LONGEST_MINUTES * 60 + 1), "-ar", str(RATE), f"file:{wav}"]
        try:
            command = [ffmpeg, "-nostdin", "-v", "error", *source, *result]
            subprocess.run(command, capture_output=True, check=True, timeout=_FFMPEG_SECS)
        except subprocess.SubprocessError as error:
            logging.info("ffmpeg: %s", getattr(error, "stderr", ""))
            raise FileProblem(
                f"it is {name}, but is cut short or has no sound that ffmpeg can read. "
                "Record it again, or save it as WAV."
            ) from None
        yield from read(wav)


def _blocks(file: soundfile.SoundFile, has_length: bool) -> Iterator[Samples]:
    if file.samplerate < _LOWEST_RATE:
        raise FileProblem(f"{file.samplerate} Hz is too low a rate for speech. Record at 16000.")
    most = LONGEST_MINUTES * 60 * file.samplerate
    too_long = FileProblem(f"it is over {LONGEST_MINUTES} minutes long. Cut out the part to hear.")
    if has_length and most < file.frames < _UNKNOWN_LENGTH:
        raise too_long
    convert, count = Converter(file.samplerate), 0
    while len(frames := file.read(_BLOCK, dtype="float32", always_2d=True)):
        count += len(frames)
        if count > most:
            raise too_long
        yield convert(frames)
    if not count:
        raise FileProblem("it holds no sound. Record it again.")
    yield convert(frames, last=True)
