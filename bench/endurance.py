"""Play 1,000 games in one process, then listen to an hour of sound, both as fast as they will go.

uv run python -m bench.endurance
"""

import contextlib
import os
from collections.abc import Iterator

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np
import psutil

from bench.clips import whole
from bench.live import CLIPS, family, fresh_room
from bench.methods import recogniser_for
from bench.room import Running, truthful_reply
from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Verdict
from voiceguess.listening.echo import EchoGuard
from voiceguess.recognition.interpreting import Hearing
from voiceguess.recognition.listener import Listener


def usage(processes: list[psutil.Process]) -> str:
    megabytes = sum(process.memory_info().rss for process in processes) / 1e6
    threads = sum(process.num_threads() for process in processes)
    files = sum(process.num_fds() for process in processes)
    return f"{megabytes:.0f} MB, {threads} threads, {files} open files"


def games() -> None:
    """Play typed games with speech on, so that the speech cache is in use."""
    with fresh_room() as room, contextlib.closing(Running(room.env, "--input", "keyboard")) as game:
        for count in range(1, 1001):
            while (event := game.until("prompt", "result"))["event"] == "prompt":
                again = event.get("about") == "again"
                game.type("yes" if again else truthful_reply(event, count, ""))
            assert event["number"] == str(count)
            game.seen.clear()
            if count in (250, 500, 1000):
                print(f"after {count} games: {usage(family(game))}", flush=True)


def listening() -> None:
    """Listen to hiss, with a reply and a line of the game's own in every minute."""
    word, line = (whole(CLIPS / f"{name}.flac") for name in ("john-higher", "cori-hello"))
    rng, guard = np.random.default_rng(0), EchoGuard(cancel=True)

    def room() -> Iterator[Samples]:
        for minute in range(1, 61):
            heard = rng.normal(0, 0.003, 60 * RATE).astype(np.float32)
            played = np.zeros_like(heard)
            heard[10 * RATE :][: len(word)] += word
            played[30 * RATE :][: len(line)] = line
            heard[1600:] += played[:-1600]
            yield from map(guard.clean, heard.reshape(-1, 320), played.reshape(-1, 320))
            if minute in (5, 30, 60):
                print(f"after {minute} minutes: {usage([psutil.Process()])}", flush=True)

    events = Listener(recogniser_for("best"), lambda _: grammar(ENGLISH, KINDS["answer"])).listen(
        room(), guard.subtracted
    )
    replies = (event.reply for event in events if isinstance(event, Hearing))
    acted = [reply.meaning for reply in replies if reply.verdict is Verdict.SURE]
    right = acted.count(Meaning.HIGHER)
    print(f"{right} of 60 replies acted on, and {len(acted) - right} other sounds")


if __name__ == "__main__":
    games()
    listening()
