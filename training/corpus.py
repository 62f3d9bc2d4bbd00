"""This module divides the labelled clips as training/manifest.toml says."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import tomli

from bench import clips
from bench.clips import Clip

MANIFEST = tomli.loads(Path(__file__).with_name("manifest.toml").read_text("utf-8"))
HELD_OUT = frozenset(name for source in MANIFEST["source"] for name in source.get("held_out", ()))


@dataclass(frozen=True)
class Corpus:
    folder: Path  # This holds the backgrounds, the rooms and the examples of taught words.
    clips: Sequence[Clip]

    @classmethod
    def read(cls, folder: Path, synthetic: Path) -> "Corpus":
        usable = [
            clip
            for clip in (*clips.read(folder), *clips.read(synthetic))
            if clip.speaker not in MANIFEST["unused_speakers"]
            and clip.file.name not in MANIFEST["unused_files"]
        ]
        return cls(folder, usable)

    @property
    def noises(self) -> list[Clip]:
        return [clip for clip in self.clips if clip.set == "noise"]

    @property
    def for_recognisers(self) -> list[Clip]:
        """Return the clean speech of those who are not held out. Training adds its own rooms."""
        speech = (clip for clip in self.clips if not clip.is_mixed and clip.set != "noise")
        return [clip for clip in speech if clip.speaker not in HELD_OUT]

    @property
    def held_out(self) -> list[Clip]:
        """Return the held-out speakers' clips, and the noises and the television."""
        return [c for c in self.clips if c.speaker in HELD_OUT or c.set in ("noise", "television")]
