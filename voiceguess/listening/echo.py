"""This module keeps the game's own voice out of what it hears."""

import math
from collections import deque
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from pywebrtc_audio import EchoCanceller

from voiceguess.devices.samples import RATE, RecentLevels, Samples, level, silence, spread
from voiceguess.listening.subtraction import FRAME, Subtractor
from voiceguess.listening.utterance import CHUNK_SECONDS, Utterance

_HEARD, _PLAYED, _CLEANED, _SUBTRACTED = range(4)


_LONGEST_DELAY_FRAMES = 100  # Bluetooth can delay an echo by half of this.
_USUAL_DELAY_FRAMES = 25  # This is assumed until the echo has been timed.
_RING_FRAMES = 10  # Any room goes on sounding for at least this long.
_MEMORY_SECS = 15  # This covers the longest reply, and the listener's longest backlog.
_PLAYING_LEVEL = 1e-3  # Below this the speaker counts as silent.
_LIKENESS = 0.35  # Two different voices seldom correlate by a third of this.
_LEFT_SHARE = 0.15  # If subtraction leaves no more of a sound than this, it was all echo.
_MARGIN_SECS = 0.12  # Without a margin, a scrap of sound is bound to match some speech.
_MOST_LEAKAGE_SECS = 3.0  # A hiccup of the sound card lets less echo than this through.
_FORGIVEN_SHARE = 0.1  # Leakage is forgotten at this rate, so rare hiccups do not add up.
_TURNS_SECS = 30.0  # The game takes turns for this long before it tries cancelling again.
_BESIDE_SECS = (0.05, 0.25)  # A lost word would be this far from the rest.
_WORD_SHARE = 0.25  # A sound with this share of the utterance's level may be a word.
_LONGEST_DELAY_SECS = _LONGEST_DELAY_FRAMES * FRAME / RATE


_MEMORY_FRAMES = 200  # Subtraction takes about this much echo to learn a room.
_USUAL_SHARE = 0.8  # The usual level is this quantile. Louder frames may be the player's.
_STANDS_OUT_TIMES = 3.0  # A sound this many times the usual level is no residual echo.
_VARIES_TIMES = 2.2  # A frame's residue may be this many times its usual share of the echo.
_FAINTEST_LEVEL = 1e-4  # This lets the usual level rise from zero.
_ECHO_SHARE = 0.7  # If subtraction usually leaves less than this share, there is an echo.
_LEARNED_SHARE = 0.15  # If it leaves less than this share, level alone can judge.
_SCRAP_SHARE = 0.25  # The canceller keeps more than this share of a player's voice.
_WORD_FRAMES = 20  # This many frames after a loud sound may be the soft parts of a word.
_RINGING_FRAMES = 80  # The liveliest living room falls by 60 dB in this time.
_SIXTY_DB = 1e-3


class Origin(Enum):
    ROOM = auto()  # The sound is the player, or anything else that the game did not say.
    ECHO = auto()
    EITHER = auto()  # Level cannot tell, so it is left to the echo canceller.


class Levels(NamedTuple):
    heard: float
    echo: float  # This is the part that subtraction takes for echo.
    left: float  # This is what subtraction leaves.
    cancelled: float  # This is what the echo canceller leaves.


class ResidualEcho:
    """This tells the player from the echo that subtraction leaves behind, by their levels.

    It follows how loud that residue usually is while the game speaks, and as the room rings on.
    """

    def __init__(self) -> None:
        self._heard = RecentLevels(_MEMORY_FRAMES)
        self._left = RecentLevels(_MEMORY_FRAMES)
        self._echo = 0.0  # This is the level of the predicted echo, which falls only as a room can.
        self._word_frames = 0  # This many more frames count as part of a word.

    def judge(self, frame: Levels, frames_since_echo: int, amid_talk: bool) -> Origin:
        """Return a frame's origin. `frames_since_echo` is not above zero while echo arrives."""
        heard, echo, left, cancelled = frame
        learning = len(self._left) < _MEMORY_FRAMES
        if frames_since_echo <= 0:
            # An answer over one question must not raise the bar for the answer to the next.
            most = _STANDS_OUT_TIMES * self._left.quantile(_USUAL_SHARE)
            self._heard.add(heard)
            self._left.add(left if learning else min(left, most + _FAINTEST_LEVEL))
        usual = self._left.quantile(_USUAL_SHARE)
        # A microphone that gives zeros has heard no echo, so none has been subtracted.
        share = (usual + 1e-9) / (self._heard.quantile(_USUAL_SHARE) + 1e-9)
        expected = usual * _SIXTY_DB ** (max(0, frames_since_echo) / _RINGING_FRAMES)
        # Less is left of a quiet moment, such as the end of a question.
        self._echo = max(echo, self._echo * _SIXTY_DB ** (1 / _RINGING_FRAMES))
        expected = min(expected, _VARIES_TIMES * share * self._echo)
        stands_out = not learning and left > _STANDS_OUT_TIMES * expected
        self._word_frames = _WORD_FRAMES if stands_out else self._word_frames - 1
        if self._word_frames > 0:
            return Origin.ROOM
        if share > _ECHO_SHARE and not learning:
            return Origin.EITHER
        # Other talk must be let through, or the listener loses track of it.
        if amid_talk and not learning:
            return Origin.ROOM
        doubtful = left > expected and cancelled > _SCRAP_SHARE * left
        return Origin.EITHER if doubtful and share > _LEARNED_SHARE else Origin.ECHO


class EchoGuard:
    """This cancels the echo. While that fails it takes turns, and is deaf while the echo lasts."""

    def __init__(self, cancel: bool) -> None:
        self._may_cancel = cancel
        self._canceller, self._subtractor = EchoCanceller(RATE), Subtractor()
        self._residual = ResidualEcho()
        self._pending = silence(0), silence(0)
        # This is a ring buffer, which one thread writes and another reads further back.
        self._tracks, self._written = np.zeros((4, _MEMORY_SECS * RATE), np.float32), 0
        self._sounding = deque([False], _LONGEST_DELAY_FRAMES)
        # This counts from the speaker's last sound.
        self._quiet_frames = _LONGEST_DELAY_FRAMES
        self._room = RecentLevels(200)
        self._offset = 0.0  # Some microphones have a DC offset.
        self._noise = np.random.default_rng(0)
        # The echo lasts this long after the speaker stops.
        self._echo_frames = _USUAL_DELAY_FRAMES + _RING_FRAMES
        self._leakage = self._last_leak = self._turns_until = 0.0  # These are in seconds.
        self._gap_at = -math.inf

    @property
    def cancelling(self) -> bool:
        return self._may_cancel and self._written >= self._turns_until * RATE

    def clean(self, heard: Samples, played: Samples, amid_talk: bool = False) -> Samples:
        """Return the sound with no echo to take for a voice. A faint voice may be dimmed too."""
        if len(self._pending[0]):
            heard, played = np.hstack([self._pending, [heard, played]])
        whole = len(heard) // FRAME * FRAME
        self._pending = heard[whole:], played[whole:]
        if not whole:
            return silence(0)
        if self._quiet_frames > _LONGEST_DELAY_FRAMES and not played.any():
            return self._pass_through(heard[:whole])
        frames = heard[:whole].reshape(-1, FRAME), played[:whole].reshape(-1, FRAME)
        return np.concatenate([self._clean_frame(*pair, amid_talk) for pair in zip(*frames)])

    def subtracted(self, end_secs: float) -> Samples:
        """Return the chunk that ends here with the echo only subtracted, which dims no voice."""
        chunk = self._recall(_SUBTRACTED, end_secs - CHUNK_SECONDS, end_secs)
        self._offset += 0.1 * (float(chunk.mean()) - self._offset)
        return chunk - np.float32(self._offset)

    def resembles_own_voice(self, utterance: Utterance) -> bool:
        """Return whether this stretch of the stream is what was played a moment before."""
        began, ended = utterance.began, utterance.ended
        start = began - _MARGIN_SECS
        stop = min(ended + _MARGIN_SECS, self._written / RATE)
        played = self._recall(_PLAYED, start - _LONGEST_DELAY_SECS, stop)
        copies = (self._recall(track, start, stop) for track in (_CLEANED, _SUBTRACTED))
        likeness, delay = max(echo_in(copy, played) for copy in copies)
        if likeness >= _LIKENESS:
            self._echo_frames = delay // FRAME + _RING_FRAMES
            return True
        # A scrap too short to be a word may be the residue of a loud echo just beside it.
        span = (start, stop) if ended - began < _MARGIN_SECS else (began, ended)
        left, heard = (self._recall(track, *span).std() for track in (_SUBTRACTED, _HEARD))
        return bool(left <= _LEFT_SHARE * heard)

    def is_own_voice(self, utterance: Utterance) -> bool:
        """Return whether a finished utterance was echo, and stop cancelling if too much leaks.

        Call this only once for each utterance, since the leakage is added up.
        """
        if not self.resembles_own_voice(utterance):
            return False
        began, ended = utterance.began, utterance.ended
        unforgiven = max(0, self._leakage - _FORGIVEN_SHARE * (began - self._last_leak))
        self._leakage, self._last_leak = unforgiven + ended - began, ended
        if self._leakage >= _MOST_LEAKAGE_SECS:
            self._turns_until = ended + _TURNS_SECS
        return True

    def note_a_gap(self) -> None:
        """Note that sound has been dropped between the last that was cleaned and the next."""
        self._gap_at = self._written / RATE

    def lacks_part_of(self, utterance: Utterance) -> bool:
        """Return whether a word may have been lost beside it, in a gap or while taking turns."""
        (near, far), now = _BESIDE_SECS, self._written / RATE
        began, ended = min(utterance.began, utterance.ended - utterance.seconds), utterance.ended
        if began - far < self._gap_at < ended + far:
            return True
        if self.cancelling:
            return False
        before, after = (began - far, began - near), (min(ended, now - near), min(ended + far, now))
        for start, stop in before, after:
            heard, kept = (spread(self._recall(at, start, stop)) for at in (_HEARD, _SUBTRACTED))
            if heard > _WORD_SHARE * spread(utterance.samples) > kept:
                return True
        return False

    def _pass_through(self, heard: Samples) -> Samples:
        """Record a sound as it is. Most of the time there is no echo, and this is all the work."""
        self._room.add(spread(heard))
        return self._record(heard, np.zeros_like(heard), heard, heard)

    def _clean_frame(self, heard: Samples, played: Samples, amid_talk: bool) -> Samples:
        sounding = level(played) > _PLAYING_LEVEL
        self._sounding.append(sounding)
        self._quiet_frames = 0 if sounding else self._quiet_frames + 1
        echo = self._subtractor.echo(heard, played)
        subtracted = min(heard - echo, heard, key=level)
        echoing = self._quiet_frames <= self._echo_frames
        cleaned = self._canceller.process(heard, played) if self._may_cancel else heard
        left, since_echo = spread(subtracted), self._quiet_frames - self._echo_frames
        levels = Levels(spread(heard), level(echo), left, level(cleaned))
        origin = self._residual.judge(levels, since_echo, amid_talk)
        if not echoing and origin is not Origin.ECHO:
            self._room.add(left)
        room = np.float32(min(self._room.quantile(0.2), left))
        # Echo is replaced by noise as loud as the room, since after true silence the room itself
        # would stand out as a sound.
        nothing = self._noise.standard_normal(FRAME, np.float32) * room
        if self.cancelling:
            by_origin = {Origin.ROOM: subtracted, Origin.ECHO: nothing, Origin.EITHER: cleaned}
            cleaned = by_origin[origin]
        else:
            self._time_the_echo()
            if echoing or (level(echo) > room and level(subtracted) < level(heard) / 2):
                subtracted = nothing
            cleaned = subtracted
        return self._record(heard, played, cleaned, subtracted)

    def _record(self, *tracks: Samples) -> Samples:
        cleaned = tracks[_CLEANED]
        places = (np.arange(len(cleaned)) + self._written) % self._tracks.shape[1]
        self._tracks[:, places] = tracks
        self._written += len(cleaned)
        return cleaned

    def _recall(self, track: int, start_secs: float, stop_secs: float) -> Samples:
        start, stop = round(start_secs * RATE), round(stop_secs * RATE)
        places = np.arange(stop - start) + start % self._tracks.shape[1]
        return np.asarray(self._tracks[track].take(places, mode="wrap"))

    def _time_the_echo(self) -> None:
        """Measure the delay at each pause in speech, so as to be deaf no longer than is needed."""
        sounding, now = self._sounding, self._written / RATE
        if self._quiet_frames != 3 or sum(sounding) < _LONGEST_DELAY_FRAMES // 2:
            return
        played = self._recall(_PLAYED, now - 2 - _LONGEST_DELAY_SECS, now)
        likeness, delay = echo_in(self._recall(_HEARD, now - 2, now), played)
        if likeness >= _LIKENESS / 2:
            self._echo_frames = delay // FRAME + _RING_FRAMES


def echo_in(heard: Samples, played: Samples) -> tuple[float, int]:
    """Return the best correlation of `heard` with any part of the longer `played`, and its delay.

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
