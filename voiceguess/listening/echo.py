"""Keeping the game's own voice out of what it hears."""

import math
from collections import deque
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from pywebrtc_audio import EchoCanceller

from voiceguess.devices.samples import RATE, RecentLevels, Samples, level, silence, spread
from voiceguess.listening.subtraction import FRAME, Subtractor
from voiceguess.listening.utterance import CHUNK_SECONDS, Utterance

_HEARD, _PLAYED, _CLEANED, _SUBTRACTED = range(4)


@dataclass(frozen=True)
class Echo:
    longest_delay_frames: int = 100  # from speaker to microphone; Bluetooth can take half of this
    usual_delay_frames: int = 25  # until it has been timed
    ring_frames: int = 10  # the least time for which a room goes on sounding
    memory_secs: int = 15  # the longest reply, and as far as the listener may fall behind
    playing_level: float = 1e-3  # below this the speaker is silent
    likeness: float = 0.35  # two different voices seldom correlate by a third of this
    left_share: float = 0.15  # of a sound; if subtraction leaves no more, it was all echo
    margin_secs: float = 0.12  # a scrap of sound is bound to be like some scrap of speech
    most_leakage_secs: float = 3.0  # a hiccup of the sound card lets less than this through
    forgiven_share: float = 0.1  # of the time since, so that rare hiccups do not add up
    turns_secs: float = 30.0  # of taking turns, before cancelling is tried again
    beside_secs: tuple[float, float] = (0.05, 0.25)  # from an utterance, where a lost word would be
    word_share: float = 0.25  # of the utterance's level; a sound this loud may have been one


_ECHO = Echo()
_LONGEST_DELAY_SECS = _ECHO.longest_delay_frames * FRAME / RATE


@dataclass(frozen=True)
class Levels:
    memory_frames: int = 200  # of echo; subtraction takes about as long to learn a room
    usual_share: float = 0.8  # of those frames are no louder; the rest may be the player's
    stands_out_times: float = 3.0  # the usual level: a sound this loud is not left over
    faintest_level: float = 1e-4  # so that the usual level can rise from none
    echo_share: float = 0.7  # of the sound; if subtraction usually leaves less, there is an echo
    learned_share: float = 0.15  # and if it leaves less than this, level alone can judge
    scrap_share: float = 0.25  # of what is left; the canceller keeps more than this of a player
    word_frames: int = 20  # after a sound that stands out, for the soft parts of the word
    ringing_frames: int = 80  # in which the liveliest living room falls by 60 dB


_LEVELS = Levels()
_SIXTY_DB = 1e-3


class Origin(Enum):
    ROOM = auto()  # the player, or anything else that the game did not say
    ECHO = auto()
    EITHER = auto()  # level cannot tell, so it is left to the echo canceller


class ResidualEcho:
    """Follows how loud the leftover usually is while the game speaks, and as the room rings on."""

    def __init__(self) -> None:
        self._heard, self._left = (
            RecentLevels(_LEVELS.memory_frames),
            RecentLevels(_LEVELS.memory_frames),
        )
        self._word_frames = 0  # still to come

    def judge(
        self, heard: float, left: float, cancelled: float, frames_since_echo: int, amid_talk: bool
    ) -> Origin:
        """What a frame holds, from its level as heard, after subtraction, and after cancelling.

        `frames_since_echo` is not above zero while the game's voice is still arriving.
        """
        learning = len(self._left) < _LEVELS.memory_frames
        if frames_since_echo <= 0:
            # An answer over one question must not raise the bar for the answer to the next.
            most = _LEVELS.stands_out_times * self._left.quantile(_LEVELS.usual_share)
            self._heard.add(heard)
            self._left.add(left if learning else min(left, most + _LEVELS.faintest_level))
        usual = self._left.quantile(_LEVELS.usual_share)
        # A microphone that gives zeros has heard no echo, so none has been subtracted.
        share = (usual + 1e-9) / (self._heard.quantile(_LEVELS.usual_share) + 1e-9)
        expected = usual * _SIXTY_DB ** (max(0, frames_since_echo) / _LEVELS.ringing_frames)
        stands_out = not learning and left > _LEVELS.stands_out_times * expected
        self._word_frames = _LEVELS.word_frames if stands_out else self._word_frames - 1
        if self._word_frames > 0:
            return Origin.ROOM
        if share > _LEVELS.echo_share and not learning:
            return Origin.EITHER
        if amid_talk and not learning:  # it must be let through, or the listener loses track of it
            return Origin.ROOM
        doubtful = left > expected and cancelled > _LEVELS.scrap_share * left
        return Origin.EITHER if doubtful and share > _LEVELS.learned_share else Origin.ECHO


class EchoGuard:
    """Cancels the echo. While that fails, it takes turns: it is deaf as long as the echo lasts."""

    def __init__(self, cancel: bool) -> None:
        self._may_cancel = cancel
        self._canceller, self._subtractor = EchoCanceller(RATE), Subtractor()
        self._residual = ResidualEcho()
        self._pending = silence(0), silence(0)
        # A ring, which one thread writes and another reads further back.
        self._tracks, self._written = np.zeros((4, _ECHO.memory_secs * RATE), np.float32), 0
        self._sounding = deque([False], _ECHO.longest_delay_frames)
        self._quiet_frames = _ECHO.longest_delay_frames  # since the speaker last sounded
        self._room = RecentLevels(200)
        self._offset = 0.0  # some microphones have one
        self._noise = np.random.default_rng(0)
        self._echo_frames = _ECHO.usual_delay_frames + _ECHO.ring_frames  # after the speaker stops
        self._leakage = self._last_leak = self._turns_until = 0.0  # seconds
        self._gap_at = -math.inf

    @property
    def cancelling(self) -> bool:
        return self._may_cancel and self._written >= self._turns_until * RATE

    def clean(self, heard: Samples, played: Samples, amid_talk: bool = False) -> Samples:
        """With no echo to be taken for a voice, though a faint voice over it is dimmed too."""
        if len(self._pending[0]):
            heard, played = np.hstack([self._pending, [heard, played]])
        whole = len(heard) // FRAME * FRAME
        self._pending = heard[whole:], played[whole:]
        if not whole:
            return silence(0)
        if self._quiet_frames > _ECHO.longest_delay_frames and not played.any():
            return self._pass_through(heard[:whole])
        frames = heard[:whole].reshape(-1, FRAME), played[:whole].reshape(-1, FRAME)
        return np.concatenate([self._clean_frame(*pair, amid_talk) for pair in zip(*frames)])

    def subtracted(self, end_secs: float) -> Samples:
        """The chunk of the stream that ends here, with the echo only subtracted."""
        chunk = self._recall(_SUBTRACTED, end_secs - CHUNK_SECONDS, end_secs)
        self._offset += 0.1 * (float(chunk.mean()) - self._offset)
        return chunk - np.float32(self._offset)

    def resembles_own_voice(self, utterance: Utterance) -> bool:
        """Whether this stretch of the stream is what was played a moment before."""
        began, ended = utterance.began, utterance.ended
        start = began - _ECHO.margin_secs
        stop = min(ended + _ECHO.margin_secs, self._written / RATE)
        played = self._recall(_PLAYED, start - _LONGEST_DELAY_SECS, stop)
        copies = (self._recall(track, start, stop) for track in (_CLEANED, _SUBTRACTED))
        likeness, delay = max(echo_in(copy, played) for copy in copies)
        if likeness >= _ECHO.likeness:
            self._echo_frames = delay // FRAME + _ECHO.ring_frames
            return True
        left, heard = (self._recall(track, began, ended).std() for track in (_SUBTRACTED, _HEARD))
        return bool(left <= _ECHO.left_share * heard)

    def is_own_voice(self, utterance: Utterance) -> bool:
        """The same, asked once for each whole utterance: too much such leakage ends cancelling."""
        if not self.resembles_own_voice(utterance):
            return False
        began, ended = utterance.began, utterance.ended
        unforgiven = max(0, self._leakage - _ECHO.forgiven_share * (began - self._last_leak))
        self._leakage, self._last_leak = unforgiven + ended - began, ended
        if self._leakage >= _ECHO.most_leakage_secs:
            self._turns_until = ended + _ECHO.turns_secs
        return True

    def note_a_gap(self) -> None:
        """Some sound has been dropped, between the last that was cleaned and the next."""
        self._gap_at = self._written / RATE

    def lacks_part_of(self, utterance: Utterance) -> bool:
        """Whether a word may have been lost beside it, in a gap or while turns were being taken."""
        (near, far), now = _ECHO.beside_secs, self._written / RATE
        began, ended = min(utterance.began, utterance.ended - utterance.seconds), utterance.ended
        if began - far < self._gap_at < ended + far:
            return True
        if self.cancelling:
            return False
        before, after = (began - far, began - near), (min(ended, now - near), min(ended + far, now))
        for start, stop in before, after:
            heard, kept = (spread(self._recall(at, start, stop)) for at in (_HEARD, _SUBTRACTED))
            if heard > _ECHO.word_share * spread(utterance.samples) > kept:
                return True
        return False

    def _pass_through(self, heard: Samples) -> Samples:
        """Most of the time there is no echo, and this is all that is done."""
        self._room.add(spread(heard))
        return self._record(heard, np.zeros_like(heard), heard, heard)

    def _clean_frame(self, heard: Samples, played: Samples, amid_talk: bool) -> Samples:
        sounding = level(played) > _ECHO.playing_level
        self._sounding.append(sounding)
        self._quiet_frames = 0 if sounding else self._quiet_frames + 1
        echo = self._subtractor.echo(heard, played)
        subtracted = min(heard - echo, heard, key=level)
        echoing = self._quiet_frames <= self._echo_frames
        cleaned = self._canceller.process(heard, played) if self._may_cancel else heard
        left, since_echo = spread(subtracted), self._quiet_frames - self._echo_frames
        origin = self._residual.judge(spread(heard), left, level(cleaned), since_echo, amid_talk)
        if not echoing and origin is not Origin.ECHO:
            self._room.add(left)
        room = np.float32(min(self._room.quantile(0.2), left))
        # Noise as loud as the room, since after true silence the room would be a sound.
        nothing = self._noise.standard_normal(FRAME, np.float32) * room
        if self.cancelling:
            cleaned = {Origin.ROOM: subtracted, Origin.ECHO: nothing, Origin.EITHER: cleaned}[
                origin
            ]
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
        """At each pause in speech, so as to stay deaf no longer than this room needs."""
        sounding, now = self._sounding, self._written / RATE
        if self._quiet_frames != 3 or sum(sounding) < _ECHO.longest_delay_frames // 2:
            return
        played = self._recall(_PLAYED, now - 2 - _LONGEST_DELAY_SECS, now)
        likeness, delay = echo_in(self._recall(_HEARD, now - 2, now), played)
        if likeness >= _ECHO.likeness / 2:
            self._echo_frames = delay // FRAME + _ECHO.ring_frames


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
