"""Keeping the game's own voice out of what it hears."""

import threading
from collections import deque
from dataclasses import dataclass
from itertools import islice

import numpy as np
from pywebrtc_audio import EchoCanceller

from voiceguess.devices.samples import RATE, Samples, level, silence
from voiceguess.listening.utterance import Utterance

_FRAME = 160  # the canceller takes 10 ms at a time
_SILENT = np.zeros(_FRAME, np.float32)
_HEARD, _PLAYED, _CLEANED = range(3)


@dataclass(frozen=True)
class Echo:
    longest_delay_frames: int = 100  # from speaker to microphone; Bluetooth can take half of this
    usual_delay_frames: int = 25  # until it has been timed
    ring_frames: int = 10  # how long a room goes on sounding
    memory_frames: int = 1500  # the longest reply, and as far as the listener may fall behind
    playing_level: float = 1e-3  # below this the speaker is silent
    likeness: float = 0.35  # two different voices seldom correlate by a third of this
    margin_secs: float = 0.12  # a scrap of sound is bound to be like some scrap of speech
    most_leakage_secs: float = 3.0  # a hiccup of the sound card lets less than this through
    forgiven_share: float = 0.1  # of the time since, so that rare hiccups do not add up


_ECHO = Echo()
_LONGEST_DELAY = _ECHO.longest_delay_frames * _FRAME


class EchoGuard:
    """Cancels the echo. Where that fails, it takes turns: it is deaf while the echo lasts."""

    def __init__(self, cancel: bool) -> None:
        self.cancelling = cancel
        self._canceller = EchoCanceller(RATE)
        self._pending = np.zeros((2, 0), np.float32)
        self._history: deque[tuple[Samples, ...]] = deque(maxlen=_ECHO.memory_frames)
        self._lock = threading.Lock()  # `clean` and `is_own_voice` run on different threads
        self._sounding = deque([False] * _ECHO.longest_delay_frames, _ECHO.longest_delay_frames)
        self._room: deque[float] = deque([0.0], 200)
        self._noise = np.random.default_rng(0)
        self._frames = 0
        self._echo_frames = _ECHO.usual_delay_frames + _ECHO.ring_frames  # after the speaker stops
        self._leakage = self._last_leak = 0.0  # seconds

    def clean(self, heard: Samples, played: Samples) -> Samples:
        both = np.hstack([self._pending, [heard, played]])
        whole = both.shape[1] // _FRAME * _FRAME
        self._pending = both[:, whole:]
        frames = both[:, :whole].reshape(2, -1, _FRAME)
        return np.concatenate([silence(0), *map(self._clean_frame, *frames)])

    def is_own_voice(self, utterance: Utterance) -> bool:
        """Whether this stretch of the stream is what was played a moment before."""
        began, ended = utterance.began, utterance.ended
        cleaned, played = (
            self._recall(track, began - _ECHO.margin_secs - earlier, ended + _ECHO.margin_secs)
            for track, earlier in ((_CLEANED, 0), (_PLAYED, _LONGEST_DELAY / RATE))
        )
        likeness, delay = echo_in(cleaned, played)
        if likeness < _ECHO.likeness:
            return False
        self._echo_frames = delay // _FRAME + _ECHO.ring_frames
        unforgiven = max(0, self._leakage - _ECHO.forgiven_share * (began - self._last_leak))
        self._leakage, self._last_leak = unforgiven + ended - began, ended
        self.cancelling &= self._leakage < _ECHO.most_leakage_secs
        return True

    def _clean_frame(self, heard: Samples, played: Samples) -> Samples:
        self._sounding.appendleft(level(played) > _ECHO.playing_level)
        if self.cancelling:
            cleaned = self._canceller.process(heard, played) if any(self._sounding) else heard
        else:
            self._time_the_echo()
            echoing = any(islice(self._sounding, 1 + self._echo_frames))
            if not echoing:
                self._room.append(float(heard.std()))
            cleaned = self._hush(heard) if echoing else heard
        with self._lock:
            self._frames += 1
            self._history.append((heard, played, cleaned))
        return cleaned

    def _recall(self, track: int, start_secs: float, stop_secs: float) -> Samples:
        """A stretch of one track, with silence for any part that is forgotten or yet to come."""
        frames = range(round(start_secs * RATE / _FRAME), round(stop_secs * RATE / _FRAME))
        with self._lock:
            kept = dict(enumerate(self._history, self._frames - len(self._history)))
        return np.concatenate([kept[at][track] if at in kept else _SILENT for at in frames])

    def _time_the_echo(self) -> None:
        """At each pause in speech, so as to stay deaf no longer than this room needs."""
        sounding, now = self._sounding, self._frames * _FRAME / RATE
        if any(islice(sounding, 3)) or not sounding[3] or sum(sounding) < len(sounding) // 2:
            return
        played = self._recall(_PLAYED, now - 2 - _LONGEST_DELAY / RATE, now)
        likeness, delay = echo_in(self._recall(_HEARD, now - 2, now), played)
        if likeness >= _ECHO.likeness / 2:
            self._echo_frames = delay // _FRAME + _ECHO.ring_frames

    def _hush(self, heard: Samples) -> Samples:
        """Noise as loud as the room, since after true silence the room itself would be a sound."""
        noise = self._noise.standard_normal(len(heard), np.float32)
        return noise * sorted(self._room)[len(self._room) // 2]


def echo_in(heard: Samples, played: Samples) -> tuple[float, int]:
    """The best correlation of `heard` with any part of the longer `played`, and its delay.

    The two end at the same moment. Both are sharpened first, or any two vowels would look alike.
    """
    heard, played = np.diff(heard).astype(float), np.diff(played).astype(float)
    if len(heard) < 2 or len(played) <= len(heard) or not played.any() or not heard.any():
        return 0.0, 0
    size, places = 1 << len(played).bit_length(), len(played) - len(heard) + 1
    products = np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj())[:places]
    energy = np.append(0, np.cumsum(played**2))
    energy = energy[len(heard) :] - energy[:places]
    correlation = np.abs(products) / np.sqrt((energy + 0.01 * energy.max()) * (heard @ heard))
    return float(correlation.max()), places - 1 - int(correlation.argmax())
