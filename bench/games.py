"""Whole spoken games on the simulated sound card, in each kind of room.

    uv run python -m bench.games CLIPS

The clips give the players their voices; docs/benchmarks.md has the folder's layout.
"""

from __future__ import annotations

import argparse
import contextlib
import itertools
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np

from bench import clips, conditions
from bench.methods import LEVELS, recogniser_for
from bench.player import LOUDNESS, Player, cast_of
from bench.room import has_won_before
from bench.simulation import SimulatedRoom
from voiceguess.devices.samples import Samples, silence
from voiceguess.language.record import CODES, named
from voiceguess.problems import FileProblem, Problem
from voiceguess.speaking.system_voice import SystemVoice

_HIGHEST = 100
_BATCH = 5  # games, for one process at a time
_ECHO_LATE_SECS = 0.1
_FAR_TIMES = 0.5  # a far player's level, where the game's echo keeps all of its own
_DECIBELS_BELOW = {"kitchen.flac": 10, "television.flac": 15}  # the player


@dataclass(frozen=True)
class Scene:
    sentences: bool = False
    background: str = ""
    echo: bool = False
    far: bool = False
    interrupts: bool = False


SCENES = {
    "quiet": Scene(),
    "sentences": Scene(sentences=True),
    "television": Scene(background="television.flac"),
    "echo, kitchen": Scene(echo=True, background="kitchen.flac"),
    "echo, interrupting": Scene(echo=True, interrupts=True),
    "far, echo": Scene(echo=True, far=True),
    "far, echo, interrupting": Scene(echo=True, far=True, interrupts=True),
}


_loaded = cache(recogniser_for)


class LastingVoice:
    """The system's voice, kept from game to game, and rendering each line once."""

    def __init__(self, voice: SystemVoice) -> None:
        self.render = cache(voice.render)
        self.render("Ready?", 1)  # without a voice the game would go on in text, and score well

    def close(self) -> None:
        pass


def paths(scene: Scene, folder: Path) -> tuple[Samples, Samples | None]:
    """The room's response at the microphone to the player, and to the game's speaker."""
    player = echo = np.ones(1, np.float32)
    if scene.far:
        responses = (clips.sound(folder, name) for name in ("office.wav", "loudspeaker.wav"))
        player, echo = (response / np.linalg.norm(response) for response in responses)
        player *= _FAR_TIMES
    return player, np.append(silence(_ECHO_LATE_SECS), echo) if scene.echo else None


def play(options: argparse.Namespace, scene: Scene, games: range) -> list[Player]:
    """Each game's number, speaker and wordings follow from its place in the row."""
    language = named(options.language)
    cast, players = cast_of(_clips(options), scene.sentences), []
    names = random.Random(0).sample(sorted(cast), len(cast))
    path, echo = paths(scene, options.clips)
    noise = None
    if scene.background:
        noise = clips.sound(options.clips, scene.background)
        noise *= LOUDNESS / noise.std() * 10 ** (-_DECIBELS_BELOW[scene.background] / 20)
    # How espeak says a line depends on those before it, so the game's two threads must not share.
    with (
        contextlib.closing(SystemVoice(language)) as first,
        contextlib.closing(SystemVoice(language)) as second,
    ):
        voices = itertools.cycle([LastingVoice(first), LastingVoice(second)])
        _loaded(options.hearing, language)
        for game in games:
            rng = random.Random(game)
            player = Player(cast, names[game % len(names)], rng.randint(1, _HIGHEST))
            background = None if noise is None else np.roll(noise, rng.randrange(len(noise)))
            flags = f"--max {_HIGHEST} --hearing {options.hearing} --seed {game}".split()
            flags += ["--language", language.code]
            # Most of the time goes on the game's speech, so it is kept short unless talked over.
            flags += [] if scene.interrupts else ["--terse"]
            room = SimulatedRoom(voices.__next__, echo, background, loaded=_loaded)
            with tempfile.TemporaryDirectory() as home, contextlib.closing(room):
                os.environ["VOICEGUESS_HOME"] = home
                has_won_before(Path(home))
                room.start(*flags, keyboard=False)
                player.play(room, partial(conditions.convolve, response=path), scene.interrupts)
            players.append(player)
    return players


def _clips(options: argparse.Namespace) -> list[clips.Clip]:
    return [clip for clip in clips.read(options.clips) if clip.language.code == options.language]


def figures(players: Sequence[Player]) -> list[str]:
    extra = [player.extra_utterances for player in players if player.found]
    return [
        str(len({player.name for player in players})),
        f"{len(extra)} of {len(players)}",
        f"{statistics.mean(extra):.2f}" if extra else "",
        f"{sum(p.misheard for p in players)} of {sum(p.utterances for p in players)}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("clips", type=Path)
    parser.add_argument("--language", choices=CODES, default="en")
    parser.add_argument("--games", type=clips.positive, default=20, help="in each room")
    parser.add_argument("--rooms", nargs="+", choices=SCENES, default=SCENES, metavar="ROOM")
    parser.add_argument("--hearing", choices=LEVELS, default="best")
    options = parser.parse_args()
    cast_of(_clips(options), sentences=False)
    print("| room | speakers | found | extra utterances a game | misheard |\n" + "|---" * 5 + "|")
    batches = [range(options.games)[at : at + _BATCH] for at in range(0, options.games, _BATCH)]
    with multiprocessing.get_context("spawn").Pool() as pool:
        rows = {
            name: pool.map_async(partial(play, options, SCENES[name]), batches, chunksize=1)
            for name in options.rooms
        }
        for name, row in rows.items():
            try:
                cells = figures(sum(row.get(), []))
            except FileProblem as problem:
                cells = ["", f"not played: {problem}", "", ""]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
