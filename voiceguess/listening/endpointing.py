"""Endpointing decides where each turn begins and ends in a stream of sound.

A turn has no fixed end. When the sound fades, and again at the first short pause, a `TurnPolicy`
looks at the turn so far and says how long the pause must last to end it. If the voice comes back
sooner, the turn goes on and the policy is asked again.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from voiceguess.devices.samples import Samples
from voiceguess.listening import voice_detection
from voiceguess.listening.other_talk import OtherTalk
from voiceguess.listening.utterance import Activity, Chunk, Gatherer, Utterance

Outcome = TypeVar("Outcome", covariant=True)  # This is whatever a policy makes of a turn.

# These stretch with the player's patience. A pause runs from where the voice detector lets go,
# which is some 0.1 s after the sound has ended.
SHORTEST_PAUSE_SECS = 0.09  # This is just longer than the stop inside a word.
USUAL_PAUSE_SECS = 0.6  # This is the gap in "no ... higher".
LONGEST_PAUSE_SECS = 1.1  # This is the gap in "four hundred ... and twelve".
_FADE_SECS = 0.06  # A policy that starts work this early is done by the time that it is needed.
_LONGEST_TURN_SECS = 4.0

_LONGEST_EVER_SECS = 12.0  # This bounds the work of recognition, whatever the patience.


@dataclass(frozen=True)
class Onset:
    """A turn has begun, this many seconds into the stream."""

    at: float


@dataclass(frozen=True)
class TurnEnd(Generic[Outcome]):
    """A turn is over. The times are those of its first and last voice."""

    outcome: Outcome
    began: float
    ended: float


@dataclass(frozen=True)
class Pending(Generic[Outcome]):
    """This is the outcome of the turn so far, and the seconds of quiet that make it final."""

    outcome: Outcome
    wait: float


class TurnPolicy(Protocol[Outcome]):
    """A policy makes every decision about a turn that sound alone cannot."""

    @property
    def activity(self) -> Activity:
        """Return the measure that decides which chunks belong to a turn."""

    def at_fade(self, turn: Gatherer) -> Pending[Outcome] | None:
        """Judge a turn whose sound has just faded, or return None to wait for a real pause."""

    def at_pause(self, turn: Gatherer) -> Pending[Outcome]:
        """Judge a turn in which the voice has just paused."""


@dataclass
class _Turn(Generic[Outcome]):
    sound: Gatherer
    at_fade: Pending[Outcome] | None = None  # This is set while the sound stays faded.
    at_pause: Pending[Outcome] | None = None  # This is set while the pause lasts.

    def ending(
        self, chunk: Chunk | None, policy: TurnPolicy[Outcome], patience: float
    ) -> Pending[Outcome] | None:
        """Return the outcome if the turn is over by this chunk. With no chunk, all is quiet."""
        faded = self.sound.faded_secs / patience
        if faded < _FADE_SECS:
            self.at_fade = None
        elif not self.at_fade and not self.at_pause:
            self.at_fade = policy.at_fade(self.sound)
        if self.at_fade and self.at_fade.wait < math.inf:
            return self.at_fade if faded >= self.at_fade.wait or not chunk else None

        pause = (chunk.end - self.sound.ended) / patience if chunk else math.inf
        if not self.at_pause and pause >= SHORTEST_PAUSE_SECS:
            self.at_pause = policy.at_pause(self.sound)
        return self.at_pause if self.at_pause and pause >= self.at_pause.wait else None


def find_turns(
    blocks: Iterable[Samples],
    policy: TurnPolicy[Outcome],
    other_talk: OtherTalk,
    patience: float = 1.0,
    clearer: Callable[[float], Samples] | None = None,
) -> Iterator[Onset | TurnEnd[Outcome]]:
    """Yield the start and the end of each turn.

    The voice is looked for in `blocks`. If `clearer` is given, the samples that are kept come from
    it instead: it returns a better copy of the chunk that ends at a given moment.
    """
    longest = min(_LONGEST_TURN_SECS * patience, _LONGEST_EVER_SECS)
    turn: _Turn[Outcome] = _Turn(Gatherer(longest, policy.activity))
    for chunk in voice_detection.chunks(blocks, LONGEST_PAUSE_SECS * patience):
        if chunk:
            chunk = replace(chunk, samples=clearer(chunk.end)) if clearer else chunk
            chunk, breaks_in = other_talk.filter(chunk)
            if breaks_in:
                turn = _Turn(turn.sound.restarted())
            if turn.sound.add(chunk, new_burst=turn.at_pause is not None):
                turn.at_pause = None
                if turn.sound.just_began:
                    yield Onset(turn.sound.began)
        ending = turn.ending(chunk, policy, patience) if turn.sound.bursts else None
        if ending:
            yield TurnEnd(ending.outcome, turn.sound.began, turn.sound.ended)
        if ending or not chunk:
            turn = _Turn(turn.sound.next())


@dataclass(frozen=True)
class _FixedPause:
    """This policy ends every turn after the usual pause, with its utterance as the outcome."""

    activity: Activity

    def at_fade(self, turn: Gatherer) -> None:
        return None

    def at_pause(self, turn: Gatherer) -> Pending[Utterance]:
        return Pending(turn.utterance(), USUAL_PAUSE_SECS)


def utterances(blocks: Iterable[Samples], activity: Activity) -> list[Utterance]:
    """Return each utterance of a recording that is short enough to keep, cut out as in a game."""
    events = find_turns(blocks, _FixedPause(activity), OtherTalk(patience=1.0))
    return [e.outcome for e in events if isinstance(e, TurnEnd) and e.outcome.complete]
