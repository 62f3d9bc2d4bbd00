"""This is the sound card as the game sees it. It may come and go, and nothing here blocks on it."""

import itertools
import json
import threading
from collections.abc import Callable
from queue import Empty, Queue
from typing import Any

import numpy as np

from voiceguess.devices.advice import fix
from voiceguess.devices.card import Block, Status, Wiring
from voiceguess.devices.child import ENDED, Child, Message
from voiceguess.devices.samples import Samples
from voiceguess.problems import AudioProblem

# These are the messages between this module and card_process.py.
OPEN, STATUS, SOUND, MARK, SPEAKER_ALIVE = b"o", b"?", b"s", b"m", b"a"
CLEAR, HOLD, RESUME, HURRY, RELAX = b"c", b"h", b"r", b"+", b"-"
_SIGNS_OF_LIFE = {SOUND: "microphone", SPEAKER_ALIVE: "speaker"}
HEARTBEAT_SECS = 0.25


_OPENING_SECS = 8.0  # Bluetooth takes several seconds to open.
_STALL_SECS = 2.0  # An unplugged device may just stop, with no error.
_SLEEP_SECS = 4.0  # After a stop this long, the streams are stale or dead.
_SOONEST_SECS = 1.5  # The next try leaves time to plug a device in again.
_LATEST_SECS = 10.0  # Each try starts a process, so the tries thin out to this.


class SoundCard:
    if_muted = fix("muted")

    def __init__(self, wiring: Wiring) -> None:
        self.status = Status()
        self._wanted = {"microphone": wiring.microphone, "speaker": wiring.speaker}
        self._sides, self._wiring = set(wiring.sides), wiring
        self._waking, self._hurried = False, True
        self._marks: dict[bytes, Callable[[], None]] = {}
        self._mark_ids = itertools.count()
        self._lock = threading.RLock()
        self._settled = threading.Event()  # This is set once the child has reported, or failed to.
        self._closed = threading.Event()
        self._child: Child | None = None
        self._thread = wiring.start("sound card", self._supervise)

    def wait(self) -> Status:
        while not self._settled.wait(0.1) and self._thread.is_alive():
            pass
        return self.status

    def play(self, samples: Samples) -> None:
        self._send(SOUND, samples.astype(np.float32).tobytes())

    def then(self, action: Callable[[], None]) -> None:
        with self._lock:
            if self._child and "speaker" in self.status.open:
                mark = str(next(self._mark_ids)).encode()
                self._marks[mark] = action
                self._child.send(MARK, mark)
                return
        action()

    def clear(self) -> None:
        with self._lock:
            self._marks.clear()
            self._send(CLEAR)

    def hold(self, held: bool) -> None:
        self._send(HOLD if held else RESUME)

    def hurry(self, hurried: bool) -> None:
        """Tell the child. Unless it is hurried or speaking, it saves work by sending batches."""
        with self._lock:
            if hurried != self._hurried:
                self._hurried = hurried
                self._send(HURRY if hurried else RELAX)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            if self._child:
                self._child.kill()
        self._thread.join(1)

    def _send(self, tag: bytes, payload: bytes = b"") -> None:
        with self._lock:
            if self._child:
                self._child.send(tag, payload)

    def _supervise(self) -> None:
        """Keep a child running. Each retry is a new one, as PortAudio finds devices only once."""
        retry = _SOONEST_SECS
        while True:
            try:
                with self._lock:
                    if self._closed.is_set():
                        return
                    self._child = child = Child("voiceguess.devices.card_process")
                    child.send(OPEN, json.dumps(self._wanted).encode())
                    self._hurried = True
            except AudioProblem as problem:
                self._report(_failed(self._sides, str(problem)))
                self._closed.wait(_LATEST_SECS)
                continue
            stalled = self._serve(child.inbox, retry)
            with self._lock:
                self._child, marks, self._marks = None, self._marks, {}
            child.kill()
            if stalled and not self._closed.is_set():
                self._report(self._without(stalled), settled=set(self.status.open) <= stalled)
            for action in marks.values():
                action()
            retry = min(_SOONEST_SECS if stalled else 1.15 * retry, _LATEST_SECS)
            self._closed.wait(0 if self.status.open else retry)

    def _serve(self, inbox: Queue[Message], retry: float) -> set[str]:
        """Pass messages on until the child has to be replaced. Return the sides that failed."""
        clock = self._wiring.clock
        tag, payload, deadline = b"", b"", clock.now() + _OPENING_SECS
        while not tag and clock.now() < deadline:
            tag, payload = _next(inbox, HEARTBEAT_SECS)
        if tag == ENDED and not self._closed.is_set():
            text = f"Sound could not start ({payload.decode()}). --log FILE keeps the details."
            self._report(_failed(self._sides, text))
        if tag != STATUS:
            return set() if tag == ENDED else self._sides or {"speaker"}
        before = self.status
        self._report(_status_from(json.loads(payload), self._sides))
        if self._waking and self.status.open == before.open:  # Any change is reported instead.
            self._wiring.woke()
        self._waking = False
        alive, slept = dict.fromkeys(self.status.open, clock.now()), clock.slept
        # Looking again for a missing side stops the other for a moment, so it is done seldom if
        # that is the microphone, and never during speech.
        retry_at = clock.now() + (3 * _LATEST_SECS if "microphone" in alive else retry)
        while alive:
            tag, payload = _next(inbox, HEARTBEAT_SECS)
            now = clock.now()
            if clock.slept - slept > _SLEEP_SECS:
                self._waking = True
                self._settled.clear()
                break
            slept = clock.slept
            if tag == ENDED:
                return set(alive)
            if (side := _SIGNS_OF_LIFE.get(tag, "")) in alive:
                alive[side] = now
            self._handle(tag, payload, now)
            if inbox.empty() and now - min(alive.values()) > _STALL_SECS:
                return {side for side, last in alive.items() if now - last > _STALL_SECS / 2}
            with self._lock:
                if self.status.faults and now > retry_at and not self._marks:
                    self._settled.clear()
                    break
        return set()

    def _handle(self, tag: bytes, payload: bytes, now: float) -> None:
        if tag == SOUND:
            heard, played = np.frombuffer(payload, np.float32).reshape(2, -1)
            self._wiring.heard(Block(heard, played, now))
        elif tag == MARK:
            with self._lock:
                action = self._marks.pop(payload, None)
            if action:
                action()

    def _without(self, sides: set[str]) -> Status:
        faults = {side: f"The {side} is not responding. {fix(side)}" for side in sorted(sides)}
        still_open = {side: name for side, name in self.status.open.items() if side not in sides}
        return Status(still_open, {**self.status.faults, **faults}, self.status.devices)

    def _report(self, status: Status, settled: bool = True) -> None:
        before, self.status = self.status, status
        if not settled:
            self._settled.clear()
        if (set(status.open), set(status.faults)) != (set(before.open), set(before.faults)):
            self._wiring.changed(status)
        if settled:
            self._settled.set()


def _next(inbox: Queue[Message], seconds: float) -> Message:
    try:
        return inbox.get(timeout=seconds)
    except Empty:
        return b"", b""


def _failed(sides: set[str], message: str) -> Status:
    return Status(faults=dict.fromkeys(sides or {"speaker"}, message))


def _status_from(report: dict[str, Any], wanted: set[str]) -> Status:
    if "no_sound" in report:
        return _failed(wanted, f"There is no sound. {report['no_sound']}")
    return Status(report["open"], report["faults"], report["devices"])
