"""Gathering the chunks of one turn into the utterance that a recogniser is given."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Protocol

import numpy as np

from voiceguess.devices.samples import Samples, level
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import Reply
from voiceguess.listening.endpoints import CHUNK, CHUNK_SECONDS, Chunk

_VOICE_BEGINS, _VOICE_GOES_ON = 0.4, 0.3
_FAINT = 0.04  # of the energy of the strongest burst
_FRAME, _GAP, _SHORTEST_WORD = 160, 0.12, 18  # samples; of the peak level; frames
_BEFORE, _AFTER = 6, 3  # chunks kept around the voice, for the consonants that the detector misses


@dataclass(frozen=True)
class Utterance:
    samples: Samples  # with any long pause cut short
    began: float  # seconds into the stream, of its strongest burst: a weaker one may be echo
    ended: float
    seconds: float  # of voice
    voice: float  # the detector's highest chance
    complete: bool = True  # False if it went on too long to keep

    def last_word(self) -> Utterance | None:
        """If several ran together, with no pause long enough for the detector to notice."""
        frames = self.samples[: len(self.samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
        levels = frames.std(axis=1)
        loud = levels > _GAP * levels.max()
        loud_after = np.cumsum(loud[::-1])[::-1]
        gaps = np.flatnonzero(~loud & (loud_after >= _SHORTEST_WORD))
        if not len(gaps) or loud_after[0] - loud_after[gaps[-1]] < _SHORTEST_WORD // 3:
            return None
        nearby = max(0, gaps[-1] - _SHORTEST_WORD // 2)
        start = (nearby + int(levels[nearby : gaps[-1] + 1].argmin())) * _FRAME
        share = loud_after[gaps[-1]] / loud_after[0]
        samples = np.pad(self.samples[start:], (_BEFORE * CHUNK // 2, 0))
        return replace(self, samples=samples, seconds=self.seconds * share)


class Recogniser(Protocol):
    any_sound: bool  # whether to be given sounds that are not speech

    def prepare(self, grammar: Grammar) -> None:
        """Do ahead of time whatever would slow down the first reply under this grammar."""

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Reply: ...


@dataclass
class Burst:
    """A run of voice between two pauses, with its margins."""

    chunks: list[Chunk]
    began: float
    ended: float

    @property
    def seconds(self) -> float:
        return self.ended - self.began

    @property
    def energy(self) -> float:
        return sum(chunk.voice * level(chunk.samples) ** 2 for chunk in self.chunks)


class Gatherer:
    def __init__(self, longest: float, any_sound: bool) -> None:
        self.bursts: list[Burst] = []
        self.began = self.ended = 0.0
        self._overlong = False
        self._longest = longest
        self._any_sound = any_sound
        self._recent: deque[Chunk] = deque(maxlen=_BEFORE)  # quiet chunks not yet in any burst

    @property
    def just_began(self) -> bool:
        return self.ended - self.began < 1.5 * CHUNK_SECONDS

    def add(self, chunk: Chunk, new_burst: bool) -> bool:
        """Whether the chunk holds a voice."""
        going_on = bool(self.bursts) and not new_burst
        threshold = _VOICE_GOES_ON if going_on else _VOICE_BEGINS
        if chunk.voice < threshold and not (self._any_sound and chunk.loud):
            in_margin = self.bursts and chunk.end - self.ended < (_AFTER + 0.5) * CHUNK_SECONDS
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
            self._overlong = True  # no reply is this long, so there is no need to keep it
            self.bursts = [Burst([chunk], self.began, chunk.end)]
        return True

    def utterance(self, last_only: bool = False) -> Utterance:
        bursts = self.bursts[-1:] if last_only else self.bursts
        # A clink or a scrap of echo just before the words is no part of them.
        faint = _FAINT * max(burst.energy for burst in bursts)
        bursts = list(dropwhile(lambda burst: burst.energy < faint, bursts))
        chunks = [chunk for burst in bursts for chunk in burst.chunks]
        return Utterance(
            samples=np.concatenate([chunk.samples for chunk in chunks]),
            began=max(bursts, key=lambda burst: burst.energy).began,
            ended=self.ended,
            seconds=sum(burst.seconds for burst in bursts),
            voice=max(chunk.voice for chunk in chunks),
            complete=not self._overlong,
        )
