"""This module gathers the chunks of one turn into the utterance that a recogniser is given."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import dropwhile

import numpy as np

from voiceguess.devices.samples import RATE, Samples, level

CHUNK = 512  # The voice detector takes no other number of samples.
CHUNK_SECONDS = CHUNK / RATE

_BEGINS_CHANCE = 0.4  # This is low, since recognition refuses what is not a voice.
_GOES_ON_CHANCE = 0.3  # This is lower, so that a soft syllable does not split a word.
_BEFORE_CHUNKS = 6  # These margins keep the consonants that the detector misses.
_AFTER_CHUNKS = 3
_SWELLED_SHARE = 0.4  # A burst has grown loud at this share of its peak level.
_FAINT_ENERGY_SHARE = 0.04  # A burst this faint beside the strongest is a clink or echo.
# Below this share of the peak, in level and hiss, the room only rings.
_FADED_SHARE = 0.15
_EDGE_TIMES = 2.5  # A sound at the stream's edge counts if it is this far above the room.


@dataclass(frozen=True)
class Chunk:
    samples: Samples
    end: float  # This is in seconds from the start of the stream.
    voice: float  # This is the chance that the chunk holds a voice.
    loud: bool  # This says whether it holds any clear sound, even a hum or a click.
    edge: float = 0.0  # This is the level at the very start or end of the stream, if that is here.


Activity = Callable[[Chunk], float]  # This gives the chance that a chunk belongs to a turn.


def voice_activity(chunk: Chunk) -> float:
    return chunk.voice


def sound_activity(chunk: Chunk) -> float:
    """Count any clear sound, such as a hum or a click, as well as a voice."""
    return 1.0 if chunk.loud else chunk.voice


@dataclass(frozen=True)
class Utterance:
    samples: Samples  # Any long pause has been cut short.
    began: float  # This is when its strongest burst grew loud, since a weaker one may be echo.
    ended: float
    seconds: float  # This counts only the voice, and not the pauses.
    voice: float  # This is the detector's highest chance.
    complete: bool = True  # This is False if it went on too long to keep.
    has_a_pause: bool = False
    # These are its levels, as shares of its peak, where it runs into the stream's start and end.
    edges: tuple[float, float] = (0.0, 0.0)

    @property
    def has_a_voice(self) -> bool:
        """Return whether this is speech. With a profile, a clink or a hum is an utterance too."""
        return self.voice >= _BEGINS_CHANCE


@dataclass
class Burst:
    """A burst is a run of voice between two pauses, with its margins."""

    chunks: list[Chunk]
    began: float
    ended: float

    @property
    def seconds(self) -> float:
        return self.ended - self.began

    @property
    def swelled(self) -> float:
        """Return when it grew loud. Echo or clatter may have set the detector off before that."""
        levels = [level(chunk.samples) for chunk in self.chunks]
        least = _SWELLED_SHARE * max(levels)
        loud = (chunk for chunk, each in zip(self.chunks, levels) if each >= least)
        return max(self.began, min(next(loud).end, self.ended) - CHUNK_SECONDS)

    @property
    def energy(self) -> float:
        return sum(chunk.voice * level(chunk.samples) ** 2 for chunk in self.chunks)


class Gatherer:
    """This collects the chunks of one turn, as bursts of voice."""

    def __init__(self, longest: float, activity: Activity) -> None:
        self.bursts: list[Burst] = []
        self.began = self.ended = 0.0
        self.faded_secs = 0.0  # The sound has been far below its peak for this long.
        # Each holds a level and a hiss: the peaks of this turn, and what may ring on from the last.
        self._peaks = self._ringing = np.zeros(2)
        self._overlong = False
        self._longest = longest
        self._activity = activity
        # These are the latest quiet chunks, which belong to no burst yet.
        self._recent: deque[Chunk] = deque(maxlen=_BEFORE_CHUNKS)

    @property
    def just_began(self) -> bool:
        return self.ended - self.began < 1.5 * CHUNK_SECONDS

    def add(self, chunk: Chunk, new_burst: bool) -> bool:
        """Take the next chunk, and return whether it holds a voice."""
        going_on = bool(self.bursts) and not new_burst
        threshold = _GOES_ON_CHANCE if going_on else _BEGINS_CHANCE
        if not self._follow_level(chunk, self._activity(chunk) >= threshold):
            quiet_chunks = round((chunk.end - self.ended) / CHUNK_SECONDS)
            in_margin = self.bursts and quiet_chunks <= _AFTER_CHUNKS
            (self.bursts[-1].chunks if in_margin else self._recent).append(chunk)
            return False
        if not self.bursts:
            self.began = chunk.end - CHUNK_SECONDS
        if not going_on:
            self.bursts.append(Burst([], chunk.end - CHUNK_SECONDS, chunk.end))
        self.bursts[-1].chunks += [*self._recent, chunk]
        self.bursts[-1].ended = self.ended = chunk.end
        self._recent.clear()
        if sum(len(burst.chunks) for burst in self.bursts) * CHUNK_SECONDS > self._longest:
            self._overlong = True  # No reply is this long, so there is no need to keep it.
            self.bursts = [Burst([chunk], self.began, chunk.end)]
        return True

    def _follow_level(self, chunk: Chunk, is_voiced: bool) -> bool:
        """Return whether the chunk is a voice, and not the room ringing with the last turn."""
        if not is_voiced and not self.bursts:
            self._ringing = np.zeros(2)
            return False
        levels = np.array([level(chunk.samples), level(np.diff(chunk.samples))])
        if not self.bursts and all(levels < self._ringing):
            return False
        self._peaks = np.maximum(self._peaks, levels)
        has_faded = all(levels < _FADED_SHARE * self._peaks)
        self.faded_secs = self.faded_secs + CHUNK_SECONDS if has_faded else 0.0
        return is_voiced

    def next(self) -> Gatherer:
        """Return a gatherer for the next turn, which knows how loudly this one may ring on."""
        following = Gatherer(self._longest, self._activity)
        following._ringing = _FADED_SHARE * self._peaks
        return following

    def restarted(self) -> Gatherer:
        """Return a new gatherer, which keeps these chunks only as the margin before a voice."""
        fresh = Gatherer(self._longest, self._activity)
        fresh._recent.extend([*(c for burst in self.bursts for c in burst.chunks), *self._recent])
        return fresh

    def utterance(self) -> Utterance:
        faint = _FAINT_ENERGY_SHARE * max(burst.energy for burst in self.bursts)
        bursts = list(dropwhile(lambda burst: burst.energy < faint, self.bursts))
        chunks = [chunk for burst in bursts for chunk in burst.chunks]
        return Utterance(
            samples=np.concatenate([chunk.samples for chunk in chunks]),
            began=max(bursts, key=lambda burst: burst.energy).swelled,
            ended=self.ended,
            seconds=sum(burst.seconds for burst in bursts),
            voice=max(chunk.voice for chunk in chunks),
            complete=not self._overlong,
            has_a_pause=len(bursts) > 1,
            edges=(_at_the_edge(chunks), _at_the_edge(chunks[::-1])),
        )


def _at_the_edge(chunks: list[Chunk]) -> float:
    """Return the level at the stream's edge as a share of the peak, if these chunks begin there.

    It is zero if the last chunks are about as loud, since the sound is then only the room.
    """
    if not (edge := max(chunk.edge for chunk in chunks[: _AFTER_CHUNKS + 1])):
        return 0.0
    levels = [level(chunk.samples) for chunk in chunks]
    room = min(levels[-_AFTER_CHUNKS:])
    return edge / max(levels) if edge > _EDGE_TIMES * room else 0.0
