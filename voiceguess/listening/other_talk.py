"""This module tells the player from a television, or other lasting talk, by who is nearer."""

import math
from collections import deque
from dataclasses import replace
from itertools import groupby
from statistics import median_high

from voiceguess.listening.utterance import CHUNK_SECONDS, Chunk

# A level covers a tenth of a second. The talk's ceiling is its highest recent level.
# Each field that ends in `_times` is a multiple of the ceiling that a nearer voice must exceed.
_VOICE_CHANCE = 0.3  # This is the same as for a voice that goes on.
_RECENT_SECS = 2.5  # Talk is going on if this long a time holds the next amount of voice.
_VOICED_SECS = 1.3
_UNBROKEN_SECS = 2.7  # No reply goes on for this much longer. It stretches with patience.
_BREAK_SECS = 0.7  # A longer pause ends a turn, so what follows may be a reply.
_PROGRAMME_SECS = 10.0  # Talk that lasts this long will be back after a pause.
_MEMORY_SECS = 8.0  # The ceiling is kept for this long, so no such pause may be longer.
_RISE_SECS = 0.25  # The start of a nearer voice must not count towards the ceiling.
_ODD_PEAK_TIMES = 1.8  # Talk seldom peaks this far above the peak of its usual second.
_BREAKS_IN_TIMES = 2.0  # This holds while the talk may still be the player's sentence.
_BEGINS_TIMES = 1.5  # This holds for known talk, which varies by less.
_GOES_ON_TIMES = 1.05  # This holds once a nearer voice has begun.
_INVITED_TIMES = 0.9  # This holds after Enter, when a voice is known to be coming.
_PEAK_SHARE = 0.15  # Below this share of the nearer voice's peak, the room is ringing.
_GAP_SECS = 0.5  # The nearer voice may leave this long between its words.


class OtherTalk:
    def __init__(self, patience: float) -> None:
        self.is_known = False  # This says whether such talk is being heard, and passed over.
        self._invited_until = self._resumes_until = -math.inf
        self._unbroken_secs = _UNBROKEN_SECS * patience
        self._powers: deque[float] = deque(maxlen=3)
        self._voiced: deque[float] = deque()  # These are the recent moments at which anyone spoke.
        self._talk: deque[tuple[float, float]] = deque()  # Each is a moment and a level.
        self._since = self._known_until = self._near_since = self._near_until = -math.inf
        self._peak = 0.0

    def invite(self, now: float) -> None:
        self._invited_until = now + self._unbroken_secs

    def expect_more_until(self, moment: float) -> None:
        """Note that a sentence of talk has just ended, and that its speaker may go on."""
        self._resumes_until = moment

    def may_resume_at(self, moment: float) -> bool:
        """Return whether a voice that begins at this moment may be the rest of such a sentence."""
        return moment < self._resumes_until and not self.is_known

    def accounts_for(self, seconds: float) -> bool:
        """Return whether a voice that has just gone on for so long was this talk, and no reply."""
        return self.is_known and seconds > self._unbroken_secs

    def forget(self) -> None:
        """Forget what was just heard, since it was the player and so is no sign of other talk."""
        self._invited_until = -math.inf
        if not self.is_known:
            self._voiced.clear()
            self._talk.clear()

    def filter(self, chunk: Chunk) -> tuple[Chunk, bool]:
        """Return the chunk, voiceless if it is the talk's, and whether a nearer voice broke in."""
        self._powers.append(float(chunk.samples @ chunk.samples) / len(chunk.samples))
        now, level = chunk.end, math.sqrt(sum(self._powers) / len(self._powers))
        voiced = chunk.voice >= _VOICE_CHANCE
        going_on = self._follow(now, voiced)
        ceiling = self._ceiling(now)
        is_near = now < self._near_until
        if is_near:
            needed = max(_GOES_ON_TIMES * ceiling, _PEAK_SHARE * self._peak)
        elif self.is_known:
            invited = now < self._invited_until
            needed = ceiling * (_INVITED_TIMES if invited else _BEGINS_TIMES)
        else:
            needed = ceiling * _BREAKS_IN_TIMES if going_on else math.inf

        if level > needed and (voiced or is_near):
            if not is_near:
                self._near_since, self._peak = now, 0.0
                while self._talk and self._talk[-1][0] >= now - _RISE_SECS:
                    self._talk.pop()
            self._near_until, self._peak = now + _GAP_SECS, max(self._peak, level)
            # Talk that a nearer voice has spoken over is not the player's, so it will be back.
            kept_secs = _MEMORY_SECS if self.is_known and not is_near else _RECENT_SECS
            self._known_until = max(self._known_until, now + kept_secs)
            if now > self._near_since + self._unbroken_secs:  # The talk has only grown louder.
                self._talk.append((now, self._peak))
            if breaks_in := not is_near and not self.is_known:
                self._resumes_until = -math.inf
            return chunk, breaks_in
        if voiced and not is_near:
            self._talk.append((now, level))
        return replace(chunk, voice=0.0, loud=False) if self.is_known else chunk, False

    def _ceiling(self, now: float) -> float:
        """Return the talk's highest recent level, leaving out any far above its usual peaks.

        Such a level was the player's, and would otherwise shut out each of their next tries.
        """
        earlier = ((at, level) for at, level in self._talk if at < now - _RISE_SECS)
        seconds = groupby(earlier, lambda each: int(each[0]))
        peaks = [max(level for _, level in second) for _, second in seconds]
        most = _ODD_PEAK_TIMES * median_high(peaks or [0.0])
        return max((peak for peak in peaks if peak <= most), default=0.0)

    def _follow(self, now: float, voiced: bool) -> bool:
        """Keep the record of the talk up to date, and return whether it is going on."""
        if voiced:
            self._voiced.append(now)
        while self._voiced and self._voiced[0] < now - _RECENT_SECS:
            self._voiced.popleft()
        while self._talk and self._talk[0][0] < now - _MEMORY_SECS:
            self._talk.popleft()
        going_on = len(self._voiced) * CHUNK_SECONDS >= _VOICED_SECS
        broken = going_on and now > self._voiced[-1] + _BREAK_SECS and not self.is_known
        if not going_on or broken:
            self._since = now
        elif voiced and (self.is_known or now > self._since + self._unbroken_secs):
            lasting = now > self._since + _PROGRAMME_SECS
            until = now + (_MEMORY_SECS if lasting else _RECENT_SECS - _VOICED_SECS)
            self._known_until = max(self._known_until, until)
        self.is_known = now <= self._known_until
        if not self.is_known and not self._voiced:
            self._talk.clear()
        return going_on
