"""Measure the real command's speed and idle cost in a virtual room, beside bench/baseline.py.

    uv run python -m bench.live [--noise RECORDING --minutes 10]

With --noise it leaves the game alone in that noise, with its own echo, and reports what it took.
"""

from __future__ import annotations

import argparse
import contextlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median

import psutil

from bench.room import VOICEGUESS, Room, Running

CLIPS = Path(__file__).parents[1] / "tests" / "clips"
COMMANDS = {
    "best": (*VOICEGUESS, "--hearing", "best", "--max", "1e9"),
    "basic": (*VOICEGUESS, "--hearing", "basic", "--max", "1e9"),
    "natural": (*VOICEGUESS, "--hearing", "best", "--max", "1e9", "--voice", "natural"),
    "baseline": (sys.executable, "-m", "bench.baseline"),
}
HARD_SEED = 2
REPLIES = ("john-too-high", "cori-higher", "cori-too-high", "john-lower") * 2


@contextlib.contextmanager
def fresh_room(echo_ms: int | None = None) -> Iterator[Room]:
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Room(Path(folder), echo_ms)) as room,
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


def left_alone(noise: Path, minutes: float) -> None:
    with fresh_room(echo_ms=40) as room, contextlib.closing(Running(room.env)) as game:
        game.type("ready")
        game.type("higher")
        deadline, costs, sizes = time.monotonic() + 60 * minutes, [], []
        while time.monotonic() < deadline:
            playing = room.play(noise)
            while playing.poll() is None and time.monotonic() < deadline:
                costs.append(share_of_a_core(game, 1))
                sizes.append(sum(each.memory_full_info().pss for each in family(game)) / 1e6)
            playing.terminate()
            playing.wait()
        heard = [event["verdict"] for event in game.seen if event["event"] == "heard"][2:]
        game.type("continue")
        game.type("status")
        status = game.until("say", where=lambda event: "The number is" in event["text"])
    print(f"{minutes:g} min: {heard.count('sure')} taken, {heard.count('unsure')} asked about")
    later = costs[len(costs) // 2 :]  # By then the game has stopped giving reminders.
    print(f"{mean(costs):.1%} of a core, and {mean(later):.1%} in the second half")
    print(f"at most {max(sizes):.0f} MB, children included. {status['text']}")


def first_guess() -> float:
    """Return the time to the first guess, for a player who has won before and answers at once."""
    with fresh_room() as room:
        subprocess.run(
            [*VOICEGUESS, "--text"], env=room.env, input=b"r\ny\n", capture_output=True, check=True
        )
        began = time.monotonic()
        with contextlib.closing(Running(room.env)) as game:
            game.until("listening")
            room.play(CLIPS / "john-ready.flac")
            game.until("prompt")
            return time.monotonic() - began


def game_by_switch() -> str:
    """Time a newcomer's whole game by switch. The seed's number takes all seven guesses."""
    flags = ("--input", "switch", "--you-guess", "--max", "100", "--seed", str(HARD_SEED))
    with fresh_room() as room:
        began = time.monotonic()
        with contextlib.closing(Running(room.env, *flags)) as game:
            while (event := game.until("say", "result"))["event"] == "say":
                if event.get("offer"):
                    time.sleep(1.5)  # The player hears the offer out, and reacts.
                    game.type("")
            return f"{event['guesses']} guesses in {time.monotonic() - began:.0f} s"


def first_line() -> float:
    began = time.monotonic()
    with subprocess.Popen(
        [*VOICEGUESS, "--text"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        assert game.stdout
        game.stdout.readline()
        return time.monotonic() - began


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--noise", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    options = parser.parse_args()
    if options.noise:
        left_alone(options.noise, options.minutes)
        return
    print(f"--text: first line {median(first_line() for _ in range(7)):.2f} s")
    print(f"first guess {median(first_guess() for _ in range(3)):.1f} s after the start")
    print(f"one switch: {game_by_switch()}", flush=True)
    for name, command in COMMANDS.items():
        measure(name, command)


if __name__ == "__main__":
    main()
