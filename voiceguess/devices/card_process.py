"""This child process owns the sound card, in both directions.

It sends what the microphone hears side by side with what the speaker was given at that moment,
which is what echo cancelling needs. The speaker is fed silence between lines: that keeps the two
streams in step, and keeps a Bluetooth link from swallowing the start of each sound.
"""

import contextlib
import json
import sys
import threading
import time
from collections import deque
from queue import Empty, Queue
from typing import Any

import numpy as np
import soxr

from voiceguess.devices import libraries, sound_card, worker
from voiceguess.devices.advice import fix
from voiceguess.devices.child import Parent
from voiceguess.devices.samples import PLAY_RATE, RATE, Converter, Samples, silence
from voiceguess.problems import LibraryProblem

_BLOCK_SECS = 0.02
_LATENCY_SECS = 0.04
# The cushion is over a block long, since either stream may be that much early or late.
_CUSHION = round(0.022 * RATE)
# It stays below the sum of the two latencies, so that the echo still comes after the sound.
_MOST_CUSHION = round(0.055 * RATE)
_FIRST_BLOCK_SECS = 3.0
_DRIFT_BLOCKS = 25
_BATCH_SECS = 0.12  # This is shorter than any word, so the game hurries again before one has ended.


class Playlist:
    """This holds the sounds and marks that are waiting for the speaker."""

    def __init__(self) -> None:
        self.held = False
        self._items: deque[Samples | bytes] = deque()
        self._lock = threading.Lock()

    def add(self, item: Samples | bytes) -> None:
        with self._lock:
            self._items.append(item)

    def clear(self) -> None:
        with self._lock:
            self._items.clear()
            self.held = False

    def take(self, count: int) -> tuple[Samples, list[bytes]]:
        """Return the next samples, and the marks that were passed on the way."""
        block, filled, marks = np.zeros(count, np.float32), 0, []
        with self._lock:
            while self._items and filled < count and not self.held:
                item = self._items.popleft()
                if isinstance(item, bytes):
                    marks.append(item)
                    continue
                now, later = item[: count - filled], item[count - filled :]
                block[filled : filled + len(now)] = now
                filled += len(now)
                if len(later):
                    self._items.appendleft(later)
        return block, marks


class Reference:
    """This hands out what was played, in step with the microphone.

    The echo must follow it by a steady delay, since every change sets the canceller back by
    seconds. So a cushion absorbs the jitter of the two streams, and a shortfall is repaid. It is
    set once that jitter has been seen, and again only if a stream stalls or the clocks drift.
    """

    def __init__(self) -> None:
        self._played = silence(0)
        self._owed, self._is_set = 0, False
        self._backlogs: list[int] | None = None

    def add(self, samples: Samples) -> None:
        if self._backlogs is not None:
            repaid = min(self._owed, len(samples))
            self._owed -= repaid
            self._played = np.concatenate([self._played, samples[repaid:]])[-RATE:]

    def take(self, count: int) -> Samples:
        if self._backlogs is None:
            self._backlogs, self._played = [], np.zeros(_MOST_CUSHION, np.float32)
        self._backlogs.append(len(self._played) - self._owed - count)
        if len(self._backlogs) == _DRIFT_BLOCKS:
            least = int(np.quantile(self._backlogs, 0.2))  # The quantile passes over a hiccup.
            self._backlogs.clear()
            if not self._is_set or not 0 <= least <= _MOST_CUSHION:
                keep = max(0, len(self._played) - self._owed - least + _CUSHION)
                self._played = np.pad(self._played, (keep, 0))[len(self._played) :]
                self._owed, self._is_set = 0, True
        taken, self._played = self._played[:count], self._played[count:]
        self._owed += count - len(taken)
        return np.pad(taken, (0, count - len(taken))) if len(taken) < count else taken


def open_stream(sounddevice: Any, kind: str, wanted: str, callback: Any) -> tuple[Any, str]:
    """Return a running stream and its device's name. Many devices refuse any rate but their own."""
    index = None
    if wanted:
        matches = [d for d in _devices(sounddevice, kind) if wanted.lower() in d["name"].lower()]
        if not matches:
            raise LookupError(f'none is called "{wanted}"')
        # Windows lists each device once for every sound system; the first is the default one.
        index = min(matches, key=lambda device: len(device["name"]) != len(wanted))["index"]
    device = sounddevice.query_devices(index, kind)
    rate = device["default_samplerate"]
    stream = (sounddevice.InputStream if kind == "input" else sounddevice.OutputStream)(
        device=device["index"],
        samplerate=rate,
        channels=min(2, device[f"max_{kind}_channels"]),
        blocksize=round(rate * _BLOCK_SECS),
        latency=_LATENCY_SECS,
        dtype="float32",
        callback=callback,
    )
    stream.start()
    return stream, device["name"]


def _devices(sounddevice: Any, kind: str) -> list[Any]:
    return [device for device in sounddevice.query_devices() if device[f"max_{kind}_channels"]]


def _explained(side: str, error: Exception) -> str:
    """Return the cause and the fix for a side that could not be opened.

    PortAudio gives a code only for a device that is there, and that would not open. For a
    microphone that Windows' privacy settings block, the code is -9999.
    """
    if len(error.args) > 1:
        return f"The {side} would not open ({error}). {fix(f'{side} refused')}"
    return _missing(side, str(error) if isinstance(error, LookupError) else "none was found")


def _missing(side: str, why: str) -> str:
    return f"No {side}: {why}. {fix(side)}"


class Streams:
    def __init__(self, parent: Parent, sounddevice: Any, wanted: dict[str, str | None]) -> None:
        self.playlist = Playlist()
        self.hurried = threading.Event()
        self.hurried.set()
        self.status: dict[str, dict[str, str]] = {"open": {}, "faults": {}}
        self._parent = parent
        self._heard: Queue[Samples | None] = Queue()
        self._played: deque[tuple[Samples, list[bytes]]] = deque()
        self._streams = {}
        self._running = {side: threading.Event() for side in wanted}
        sides = (("speaker", "output", self._play), ("microphone", "input", self._record))
        for side, kind, callback in sides:
            if (name := wanted[side]) is not None:
                try:
                    self._streams[side], found = open_stream(sounddevice, kind, name, callback)
                    self.status["open"][side] = found
                except (LookupError, ValueError, sounddevice.PortAudioError) as error:
                    print(f"{side}: {error!r}", file=sys.stderr)  # This goes to the log.
                    self.status["faults"][side] = _explained(side, error)

    def drop_unresponsive(self) -> None:
        """Report any device that opened but delivers nothing, so that it is not said to work."""
        deadline = time.monotonic() + _FIRST_BLOCK_SECS
        for side in list(self._streams):
            if not self._running[side].wait(deadline - time.monotonic()):
                del self.status["open"][side]
                self.status["faults"][side] = _missing(side, "it opens, but does not respond")

    def add_sound(self, samples: Samples) -> None:
        if speaker := self._streams.get("speaker"):
            self.playlist.add(soxr.resample(samples, PLAY_RATE, speaker.samplerate))

    def _play(self, frames: Samples, count: int, times: object, trouble: object) -> None:
        if trouble:
            print("speaker:", trouble, file=sys.stderr)  # The echo will be late from here on.
        block, marks = self.playlist.take(count)
        frames[:] = block[:, None]
        self._played.append((block, marks))
        # An open microphone wakes the pump often enough with its own blocks.
        if "microphone" not in self.status["open"]:
            self._heard.put(None)
        if not self._running["speaker"].is_set():
            self._running["speaker"].set()

    def _record(self, frames: Samples, count: int, times: object, trouble: object) -> None:
        if trouble:
            print("microphone:", trouble, file=sys.stderr)  # Some sound was lost.
        self._heard.put(frames.copy())
        if not self._running["microphone"].is_set():
            self._running["microphone"].set()

    def pump(self) -> None:
        """Pass sound and marks to the game. All slow work is here, so that callbacks are quick."""
        convert = {side: Converter(stream.samplerate) for side, stream in self._streams.items()}
        reference = Reference()
        due: deque[tuple[float, bytes]] = deque()
        next_beat, silent_blocks, rest = 0.0, _DRIFT_BLOCKS + 1, silence(_BLOCK_SECS)
        while True:
            if silent_blocks > _DRIFT_BLOCKS and not due:
                self.hurried.wait(_BATCH_SECS)
            arrived = []
            with contextlib.suppress(Empty):  # A microphone that stalls must not stop the marks.
                arrived.append(self._heard.get(timeout=3 * _BLOCK_SECS))
            arrived += [self._heard.get() for _ in range(self._heard.qsize())]
            frames = [each for each in arrived if each is not None]
            now = time.monotonic()
            while self._played:
                block, marks = self._played.popleft()
                silent_blocks = 0 if block.any() else silent_blocks + 1
                resting = silent_blocks > _DRIFT_BLOCKS  # By then the resampler holds only silence.
                reference.add(rest if resting else convert["speaker"](block[:, None]))
                due.extend((now + self._streams["speaker"].latency, mark) for mark in marks)
                if now >= next_beat:
                    next_beat = now + sound_card.HEARTBEAT_SECS
                    self._parent.send(sound_card.SPEAKER_ALIVE)
            if frames and len(heard := convert["microphone"](np.concatenate(frames))):
                both = heard.tobytes() + reference.take(len(heard)).tobytes()
                self._parent.send(sound_card.SOUND, both)
            while due and due[0][0] <= now:
                self._parent.send(sound_card.MARK, due.popleft()[1])


def main() -> None:
    parent = Parent()
    messages = parent.messages()
    wanted = json.loads(next(messages)[1])
    try:
        with libraries.loading():
            import sounddevice
    except LibraryProblem as problem:
        parent.send_json(sound_card.STATUS, {"no_sound": str(problem)})
        return
    streams = Streams(parent, sounddevice, wanted)
    kinds = {"microphone": "input", "speaker": "output"}
    listing = {side: [d["name"] for d in _devices(sounddevice, kinds[side])] for side in kinds}
    streams.drop_unresponsive()
    parent.send_json(sound_card.STATUS, streams.status | {"devices": listing})
    worker.start("pump", streams.pump)
    for tag, payload in messages:
        if tag == sound_card.SOUND:
            streams.add_sound(np.frombuffer(payload, np.float32))
        elif tag == sound_card.MARK:
            streams.playlist.add(payload)
        elif tag == sound_card.CLEAR:
            streams.playlist.clear()
        elif tag == sound_card.HURRY:
            streams.hurried.set()
        elif tag == sound_card.RELAX:
            streams.hurried.clear()
        else:
            streams.playlist.held = tag == sound_card.HOLD


if __name__ == "__main__":
    main()
