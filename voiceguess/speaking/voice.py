"""A voice renders text to samples. A real one runs in a child process, and has a deadline."""

import contextlib
import json
import logging
import re
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from queue import Empty
from typing import Any, Protocol

import numpy as np
import soundfile
import soxr

from voiceguess.devices.child import ENDED, Child
from voiceguess.devices.samples import PLAY_RATE, Samples
from voiceguess.problems import AudioProblem

# Windows obeys <tags> in the text, and macOS and espeak obey [[commands]].
_NOT_SPEECH = re.compile(r"[^\w .,:;!?'-]")
# These mean a file too large, a full disk, or a quota.
_NO_ROOM = re.compile(r"\[Errno (?:27|28|69|122)\]")
_MAKE_ROOM = "Check that the temporary folder has room, and can be written to."
_CLOSED = "The speech engine has been closed."
_ANOTHER_VOICE = "Try another --voice."


class Voice(Protocol):
    """One thread at a time uses a voice, though any may close it. A failure raises AudioProblem."""

    def render(self, text: str, speed: float) -> Samples:
        """Return the whole line at PLAY_RATE, with no silence at either end."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Rendering:
    words_a_minute: int = 180  # This is an unhurried pace.
    deadline_secs: float = 3.0  # A line takes a hundredth of this, so by then the engine has hung.
    start_secs: float = 30.0  # It may have to load from a cold disk, past a virus scan.
    letters_a_sec: int = 200  # A long line is given more time, at this rate.
    audible_level: float = 0.004  # Anything fainter is the engine's own padding.
    least_share: float = 0.25  # A line with less of the time that its words need was cut off.


class ChildVoice:
    """This has a speech engine in a child process render each line to a file."""

    def __init__(self, module: str, voice: str, fix: str, tuning: Rendering) -> None:
        """`module` is the child, `voice` is passed to it, and `fix` is for one that won't start."""
        self._module, self._voice, self._fix, self._tuning = module, voice, fix, tuning
        self._lock = threading.Lock()
        self._closed = self._has_answered = False
        self._child: Child | None = None
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        with contextlib.suppress(AudioProblem):  # The first line tries again, and reports it.
            self._running()

    def render(self, text: str, speed: float) -> Samples:
        pace, file = round(self._tuning.words_a_minute * speed), self._empty_file()
        line = {"text": _NOT_SPEECH.sub(" ", text), "file": str(file), "rate": pace}
        error = self._request(line | {"speed": speed, "voice": self._voice}).get("error", "")
        if error:  # The line may have been spoken all the same.
            logging.info("the speech engine reported %s", error)
        if _NO_ROOM.search(error):
            raise _fault(f"failed ({error})")
        try:
            # macOS writes AIFF whatever the name; libsndfile goes by the content.
            frames, rate = soundfile.read(file, dtype="float32", always_2d=True)
        except (OSError, soundfile.SoundFileError):
            raise _fault(f"failed ({error})" if error else "wrote no sound") from None
        audible = np.flatnonzero(np.abs(frames[:, 0]) > self._tuning.audible_level)
        samples = frames[audible[0] : audible[-1] + 1, 0] if len(audible) else frames[:0, 0]
        if len(samples) / rate <= self._tuning.least_share * len(text.split()) * 60 / pace:
            raise _fault(f"failed ({error})" if error else "cut a line short")
        return np.asarray(soxr.resample(samples * (0.9 / np.abs(samples).max()), rate, PLAY_RATE))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child:
                self._child.kill()
            if self._folder:
                self._folder.cleanup()

    def _empty_file(self) -> Path:
        """Return a path with no file at it, so that a failed render cannot repeat the last line."""
        try:
            with self._lock:
                if self._closed:
                    raise AudioProblem(_CLOSED)
                if not self._folder:
                    self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
                file = Path(self._folder.name, "voiceguess-line.wav")
                file.unlink(missing_ok=True)
        except OSError as error:
            raise _fault(f"has nowhere to write ({error.strerror})", _MAKE_ROOM) from None
        return file

    def _running(self) -> Child:
        with self._lock:
            if self._closed:
                raise AudioProblem(_CLOSED)
            if not self._child:
                self._child = Child(self._module)
                self._deadline = self._tuning.start_secs
            return self._child

    def _request(self, request: dict[str, Any]) -> dict[str, Any]:
        child = self._running()
        child.send(b"r", json.dumps(request).encode())
        seconds = self._deadline + len(request.get("text", "")) / self._tuning.letters_a_sec
        try:
            tag, payload = child.inbox.get(timeout=seconds)
            if tag != ENDED:
                self._deadline, self._has_answered = self._tuning.deadline_secs, True
                return dict(json.loads(payload))
            advice = _ANOTHER_VOICE if self._has_answered else self._fix
            fault = _fault(f"is not working ({payload.decode()})", advice)
        except Empty:
            fault = _fault(
                f"gave no answer in {seconds:.0f} seconds", "The machine may be too busy."
            )
        child.kill()
        self._child = None
        raise fault


def _fault(cause: str, advice: str = _ANOTHER_VOICE) -> AudioProblem:
    cause = " ".join(cause.split())
    fix = _MAKE_ROOM if _NO_ROOM.search(cause) else advice
    return AudioProblem(f"The speech engine {cause}. {fix}")
