"""A card is a game's microphone and speaker. It may be a sound card, a simulation or a browser."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from voiceguess.devices import worker
from voiceguess.devices.clock import Clock
from voiceguess.devices.samples import Samples


@dataclass(frozen=True)
class Block:
    heard: Samples
    played: Samples  # This is what the speaker was given meanwhile.
    at: float  # This is when the block arrived, by the game's clock.


@dataclass(frozen=True)
class Status:
    """Each mapping is keyed by side: "microphone" or "speaker"."""

    open: Mapping[str, str] = field(default_factory=dict)
    faults: Mapping[str, str] = field(default_factory=dict)  # Each gives the cause and the fix.
    devices: Mapping[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Wiring:
    """A card is opened with this. Its callbacks may be called from any thread."""

    # Each side is part of a device's name, "" for the default, or None to leave it shut.
    microphone: str | None = None
    speaker: str | None = None
    heard: Callable[[Block], None] = lambda block: None
    changed: Callable[[Status], None] = lambda status: None
    woke: Callable[[], None] = lambda: None
    clock: Clock = field(default_factory=Clock)
    start: worker.Start = worker.start

    @property
    def sides(self) -> list[str]:
        return [side for side in ("microphone", "speaker") if getattr(self, side) is not None]


class Card(Protocol):
    """Only `wait` and `close` may block."""

    status: Status
    if_muted: str  # This is the fix for a microphone that gives nothing but zeros.

    def wait(self) -> Status:
        """Wait until the card has tried its devices, and return what could be opened."""

    def play(self, samples: Samples) -> None:
        """Add a sound, at PLAY_RATE, to what is waiting for the speaker."""

    def then(self, action: Callable[[], None]) -> None:
        """Call this once all that was played so far has been heard, or can no longer be."""

    def clear(self) -> None:
        """Drop all that is waiting, sounds and actions alike, and end any hold."""

    def hold(self, held: bool) -> None: ...

    def hurry(self, hurried: bool) -> None:
        """Say whether a reply may be about to end, in which case no sound should be kept back."""

    def close(self) -> None: ...
