"""Reading recordings, in whatever format libsndfile knows."""

from collections.abc import Iterator
from pathlib import Path

import soundfile

from voiceguess.devices.samples import Converter, Samples
from voiceguess.problems import FileProblem

LONGEST_MINUTES = 15
_LOWEST_RATE = 4000
_BLOCK = 4096


def read(path: Path) -> Iterator[Samples]:
    """The recording, a block at a time. Raises FileProblem."""
    try:
        if path.is_dir():
            raise FileProblem("it is a folder. Name the recordings in it.")
        with path.open("rb") as stream, soundfile.SoundFile(stream.fileno(), closefd=False) as file:
            yield from _blocks(file)
    except OSError as error:
        raise FileProblem(f"{error.strerror}. Check its name and permissions.") from None
    except (soundfile.SoundFileError, ValueError):
        raise FileProblem(
            "it is not a recording, or it is cut short. Use a whole WAV, FLAC, OGG or MP3 file."
        ) from None


def _blocks(file: soundfile.SoundFile) -> Iterator[Samples]:
    if file.samplerate < _LOWEST_RATE:
        raise FileProblem(f"{file.samplerate} Hz is too low a rate for speech. Record at 16000.")
    most = LONGEST_MINUTES * 60 * file.samplerate
    too_long = FileProblem(f"it is over {LONGEST_MINUTES} minutes long. Cut out the part to hear.")
    if file.seekable() and file.frames > most:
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
