"""Measure the real command's speed and memory in a virtual room, beside bench/baseline.py.

uv run python -m bench.live
"""

from __future__ import annotations

import contextlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

import psutil

from bench.command import parser
from bench.room import VOICEGUESS, Room, Running

CLIPS = Path(__file__).parents[1] / "tests" / "clips"
COMMANDS = {
    "best": (*VOICEGUESS, "--hearing", "best", "--max", "1e9"),
    "basic": (*VOICEGUESS, "--hearing", "basic", "--max", "1e9"),
    "natural": (*VOICEGUESS, "--hearing", "best", "--max", "1e9", "--voice", "natural"),
    "baseline": (sys.executable, "-m", "bench.baseline"),
}
REPLIES = ("john-too-high", "cori-higher", "cori-too-high", "john-lower") * 2


@contextlib.contextmanager
def fresh_room() -> Iterator[Room]:
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Room(Path(folder))) as room,
    ):
        yield room


def first_after(moments: list[float], since: float) -> float:
    deadline = time.monotonic() + 20
    while not moments or moments[-1] <= since:
        if time.monotonic() > deadline:
            raise TimeoutError("nothing was said")
        time.sleep(0.01)
    return next(moment for moment in moments if moment > since)


def family(game: Running) -> list[psutil.Process]:
    parent = psutil.Process(game.process.pid)
    return [parent, *parent.children()]


def seconds_used(game: Running) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in family(game))


def share_of_a_core(game: Running, seconds: float) -> float:
    before = seconds_used(game)
    time.sleep(seconds)
    return (seconds_used(game) - before) / seconds


def measure(name: str, command: Sequence[str]) -> None:
    ours = name != "baseline"
    with fresh_room() as room, room.ear() as speaker, room.ear("room") as player:
        starts = []
        for _ in range(4):  # The first start has an empty home folder.
            began = time.monotonic()
            with contextlib.closing(Running(room.env, command=command)):
                starts.append(first_after(speaker, began) - began)
            time.sleep(0.4)

        with contextlib.closing(Running(room.env, command=command)) as game:
            if ours:
                game.type("ready")
            waits = []
            for reply in REPLIES:
                game.until("listening")
                time.sleep(0.3)
                room.say(CLIPS / f"{reply}.flac")
                time.sleep(0.05)
                waits.append(first_after(speaker, player[-1]) - player[-1])
            game.until("listening")
            line = f"{name}: first word {starts[0]:.2f} s, then {median(starts[1:]):.2f} s; "
            line += f"reply {median(waits):.2f} s; waiting {share_of_a_core(game, 8):.1%} of a core"
            megabytes = sum(each.memory_full_info().pss for each in family(game)) / 1e6
            line += f"; {megabytes:.0f} MB, children included"
            if ours:
                line += f"; stops speaking in {median(stops(room, game, speaker, player)):.2f} s"
    print(line, flush=True)


def stops(room: Room, game: Running, speaker: list[float], player: list[float]) -> Iterator[float]:
    """Yield the time from the player's first sound to the game's last, when they interrupt help."""
    for _ in range(3):
        game.type("help")
        time.sleep(1.2)
        before = time.monotonic()
        room.say(CLIPS / "cori-too-high.flac")
        began = first_after(player, before)
        yield max(moment for moment in speaker if moment < player[-1]) - began
        game.until("listening")


def first_line() -> float:
    began = time.monotonic()
    with subprocess.Popen(
        [*VOICEGUESS, "--text"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        assert game.stdout
        game.stdout.readline()
        return time.monotonic() - began


def main() -> None:
    parser(__doc__).parse_args()
    print(f"--text: first line {median(first_line() for _ in range(7)):.2f} s")
    for name, command in COMMANDS.items():
        measure(name, command)


if __name__ == "__main__":
    main()
