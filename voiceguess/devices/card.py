"""What passes between a game and its card."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voiceguess.devices.samples import Samples


@dataclass(frozen=True)
class Block:
    heard: Samples
    played: Samples  # what the speaker was given meanwhile
    at: float  # when it arrived, by the game's clock


@dataclass(frozen=True)
class Status:
    """Each mapping is keyed by side: "microphone" or "speaker"."""

    open: Mapping[str, str] = field(default_factory=dict)
    faults: Mapping[str, str] = field(default_factory=dict)  # the cause and the fix
    devices: Mapping[str, list[str]] = field(default_factory=dict)
