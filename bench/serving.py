"""`voiceguess serve` under a class's load, beside one player of each kind; then abandoned games.

    uv run python -m bench.serving [--touch 30 --voice 4 --seconds 120 --abandoned 300]

The players are in this process. They ask as often as the page does, and listen in real time.
"""

from __future__ import annotations

import argparse
import base64
import contextlib
import io
import os
import random
import tempfile
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from voiceguess.engine.tally import Record, Tally
from voiceguess.storage.profiles import Profile

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np
import psutil
import soundfile
import soxr

from bench.clips import whole
from bench.live import CLIPS, family, seconds_used
from bench.names import names
from bench.room import VOICEGUESS, Running
from bench.tab import DEVICE_RATE, Tab
from voiceguess.devices.samples import RATE, Samples
from voiceguess.storage import profiles, roster
from voiceguess.web.limits import Limits

_THINKS_SECS = (0.3, 1.5)  # after the question has been spoken
_REST_SECS = {"speaking": 0.25, "waiting": 1.0}  # as in page/main.js
_NO_REPLY_SECS = 3.0  # by when a player tries again; it counts as a reply that late
_GAME_SECS = 20.0
_HAS_WON = Record({"computer 1..9": Tally({3: 1})})
_NAMES = names()
_WAVE = 50  # games that are abandoned together


class Player:
    """Answers game after game under a name, and times each reply: to its first sound.

    A player by touch says yes as soon as a win is due, and so has a result stored that often.
    """

    def __init__(self, url: str, by_voice: bool, seed: int, name: str) -> None:
        self.waits: list[float] = []
        self.wins = self.stored = 0
        self._tab, self._rng = (
            Tab(url, input="voice" if by_voice else "keyboard"),
            random.Random(seed),
        )
        self._secret, self._doing, self._expecting = self._rng.randint(1, 1024), "speaking", True
        self._due = self._answered = None
        self._name, self._next_win, self._at_a_break = name, 0.0, True
        self._url = url
        self._marks: deque[tuple[float, str]] = deque()
        self._sounds_until = 0.0
        self._air = _Air(seed) if by_voice else None

    def play(self, seconds: float) -> Player:
        time.sleep(self._rng.uniform(0, 2))
        # An earlier win spares it the greeting.
        self._tab.who["player"] = roster.add(self._name, Profile(scores=_HAS_WON)).key
        with contextlib.closing(self._tab.open()) as tab:
            end = time.monotonic() + seconds
            self._next_win = time.monotonic() + self._rng.uniform(0, _GAME_SECS)
            while (now := time.monotonic()) < end:
                while self._marks and self._marks[0][0] <= now:
                    tab.send("mark", self._marks.popleft()[1])
                if self._answered and now > self._answered + _NO_REPLY_SECS:
                    self.waits.append(_NO_REPLY_SECS)
                    self._answered, self._due = None, now
                if self._due and self._due <= now:
                    self._answer(self._due)
                news = tab.exchange(self._air and self._air.take())
                for name, value in news:
                    self._follow(name, value, time.monotonic())
                if not (news or self._air or self._answered or self._expecting):
                    soonest = min([self._due or end, *(at for at, _ in self._marks)])
                    time.sleep(max(0, min(_REST_SECS[self._doing], soonest - time.monotonic())))
            tab.exchange(leaving=True)
        self.stored = profiles.read(tab.who["player"]).scores.games - _HAS_WON.games
        return self

    def _list_the_players(self) -> None:
        """The page asks for its row of names after each game, beside the game's own requests."""
        with contextlib.closing(Tab(self._url)) as beside:
            beside.post("players")

    def _answer(self, since: float) -> None:
        scene, self._due = self._tab.scene, None
        label = next(button["label"] for button in scene["answers"] if button["isFirst"])
        if label == "Higher":
            guess = int(scene["number"].replace(",", ""))
            label = "Yes" if guess == self._secret else label if self._secret > guess else "Lower"
            if not self._air and time.monotonic() > self._next_win:
                label = "Yes"
        elif label == "Ready":
            self._secret = self._rng.randint(1, 1024)
        if self._air and label.lower() in self._air.words:
            self._answered = self._air.say(label.lower())
        else:
            self._tab.pick(label)
            self._answered = since

    def _follow(self, name: str, value: object, now: float) -> None:
        if name == "clear":
            self._marks.clear()
            self._sounds_until, self._due, self._expecting = now, None, True
        elif name == "sound":
            if self._answered and self._expecting:
                self.waits.append(now - self._answered)
                self._answered = None
            samples, rate = soundfile.read(io.BytesIO(base64.b64decode(value)), dtype="float32")
            start, self._expecting = max(now, self._sounds_until), False
            self._sounds_until = start + len(samples) / rate
            if self._air:
                self._air.play(soxr.resample(samples, rate, DEVICE_RATE, "QQ"), start)
        elif name == "mark":
            self._marks.append((max(now, self._sounds_until), value))
        elif name == "turn":
            self._doing = value["doing"]
            if self._doing in ("waiting", "listening") and not self._answered:
                self._due = now + self._rng.uniform(*_THINKS_SECS)
        elif name == "scene":
            if value["atABreak"] and not self._at_a_break:
                self.wins += 1
                self._next_win += _GAME_SECS
                threading.Thread(target=self._list_the_players).start()
            self._at_a_break = value["atABreak"]


class _Air:
    """A microphone that hears hiss, the player, and the speaker 0.1 s late."""

    def __init__(self, seed: int) -> None:
        clips = {
            word: whole(CLIPS / f"john-{word}.flac") for word in ("ready", "higher", "lower", "yes")
        }
        self.words = {word: soxr.resample(clip, RATE, DEVICE_RATE) for word, clip in clips.items()}
        self._noise, self._taken = np.random.default_rng(seed), None
        self._sounds: list[tuple[int, int, Samples]] = []  # each one's side, start and samples

    def say(self, word: str) -> float:
        """Returns the moment at which the word will end."""
        samples, now = self.words[word], time.monotonic()
        self._sounds.append((0, round(now * DEVICE_RATE), samples))
        return now + np.flatnonzero(np.abs(samples) > 0.01)[-1] / DEVICE_RATE

    def play(self, samples: Samples, at: float) -> None:
        start = round(at * DEVICE_RATE)
        self._sounds += [(1, start, samples), (0, start + DEVICE_RATE // 10, samples / 2)]

    def take(self) -> Samples:
        stop = round(time.monotonic() * DEVICE_RATE)
        start, self._taken = self._taken or stop, stop
        pairs = np.zeros((stop - start, 2), np.float32)
        pairs[:, 0] = self._noise.normal(0, 3e-4, len(pairs))
        self._sounds = [each for each in self._sounds if each[1] + len(each[2]) > start]
        for side, begins, samples in self._sounds:
            part = samples[max(0, start - begins) : max(0, stop - begins)]
            pairs[max(0, begins - start) :, side][: len(part)] += part
        return pairs


def load(server: Running, url: str, touch: int, voice: int, seconds: float) -> None:
    players = [
        Player(url, at >= touch, 100 * touch + at, next(_NAMES)) for at in range(touch + voice)
    ]
    processes, megabytes = family(server), 0.0
    used = -seconds_used(server)
    with ThreadPoolExecutor(len(players)) as pool:
        games = [pool.submit(player.play, seconds) for player in players]
        while not all(game.done() for game in games):
            megabytes = max(megabytes, sum(each.memory_info().rss for each in processes) / 1e6)
            time.sleep(0.5)
        players = [game.result() for game in games]
    used += seconds_used(server)
    print(f"{touch} by touch, {voice} by voice: {megabytes:.0f} MB, {used / seconds:.0%} of a core")
    for kind, some in ("touch", players[:touch]), ("voice", players[touch:]):
        if waits := [wait for player in some for wait in player.waits]:
            times = "median {:.3f} s, 95% within {:.3f} s, worst {:.3f} s"
            times = times.format(*np.quantile(waits, [0.5, 0.95, 1]))
            games = f"{sum(p.wins for p in some)} games won, {sum(p.stored for p in some)} stored"
            print(f"  {kind}: {len(waits)} replies, {games}; {times}")


def usage(processes: list[psutil.Process]) -> str:
    megabytes = sum(process.memory_info().rss for process in processes) / 1e6
    threads = sum(process.num_threads() for process in processes)
    files = sum(process.num_fds() for process in processes)
    return f"{megabytes:.0f} MB, {threads} threads, {files} open files"


def abandon(server: Running, url: str, games: int) -> None:
    """Each is left after two answers, with no word. One in ten has been heard for a second."""
    hiss = np.random.default_rng(0).normal(0, 1e-3, (DEVICE_RATE, 2)).astype(np.float32)
    for count in range(1, games + 1):
        by_voice = count % 10 == 0
        with contextlib.closing(Tab(url, input="voice" if by_voice else "keyboard").open()) as tab:
            tab.until("scene")
            tab.answer("Ready", "Higher")
            tab.exchange(hiss if by_voice else None)
        if count % _WAVE == 0:
            time.sleep(Limits.away_secs + 2)
            print(f"after {count} abandoned games: {usage(family(server))}", flush=True)
            server.seen.clear()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for flag, usual in {"touch": 30, "voice": 4, "seconds": 120, "abandoned": 300}.items():
        parser.add_argument(f"--{flag}", type=int, default=usual)
    options = parser.parse_args()
    flags = ("--port", "0", "--no-browser", "--hearing", "best", "--microphones", "99")
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICEGUESS_HOME"] = home
        with contextlib.closing(
            Running(os.environ, *flags, command=(*VOICEGUESS, "serve"))
        ) as server:
            url = server.until("serving")["url"]
            time.sleep(5)  # for the recogniser to load
            load(server, url, 1, 1, options.seconds / 2)
            load(server, url, options.touch, options.voice, options.seconds)
            abandon(server, url, options.abandoned)


if __name__ == "__main__":
    main()
