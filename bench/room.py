"""A virtual room is a private PulseAudio whose speaker and microphone we can reach."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

Event = dict[str, Any]

VOICEGUESS = (sys.executable, "-m", "voiceguess")
_MOST_PROMPTS = 15
_ECHO = "module-loopback source=speaker.monitor sink=room adjust_time=0"
_MICROPHONE = "module-remap-source master=room.monitor source_name=mic"


class Room:
    """The game plays into the sink `speaker`, and hears whatever is played into the sink `room`."""

    def __init__(self, folder: Path, echo_ms: int | None = None, rate: int = 48_000) -> None:
        self.env = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "VOICEGUESS_HOME": str(folder / "home"),
        }
        modules = [
            f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
            *(
                f"module-null-sink sink_name={name} rate={rate} norewinds=1"
                for name in ("speaker", "room")
            ),
            _MICROPHONE,
        ]
        if echo_ms:
            modules.append(f"{_ECHO} latency_msec={echo_ms}")
        script = [f"load-module {module}" for module in modules]
        (folder / "room.pa").write_text(
            "\n".join([*script, "set-default-sink speaker", "set-default-source mic", ""])
        )
        self._folder = folder
        self.start()

    def start(self) -> None:
        self._server = subprocess.Popen(
            [
                "pulseaudio",
                "-n",
                "-F",
                self._folder / "room.pa",
                "--daemonize=no",
                "--use-pid-file=no",
                "--exit-idle-time=-1",
            ],
            env=self.env | {"HOME": str(self._folder), "XDG_RUNTIME_DIR": str(self._folder)},
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 20
        while self.pactl("get-default-source") != "mic":
            if time.monotonic() > deadline:
                self.close()
                raise TimeoutError("PulseAudio did not start")
            time.sleep(0.05)

    def close(self) -> None:
        self._server.terminate()
        self._server.wait()

    def pactl(self, *arguments: str) -> str:
        command = ["pactl", *arguments]
        return subprocess.run(
            command, env=self.env, capture_output=True, text=True, check=False
        ).stdout.strip()

    def play(self, file: Path) -> subprocess.Popen[bytes]:
        """Start a recording sounding in the room."""
        return subprocess.Popen(["paplay", "-d", "room", "--latency-msec=20", file], env=self.env)

    def say(self, file: Path) -> None:
        self.play(file).wait()

    @contextlib.contextmanager
    def ear(self, sink: str = "speaker") -> Iterator[list[float]]:
        """Give a growing list of the 10 ms moments at which the sink was sounding."""
        moments: list[float] = []
        form = ["--format=s16ne", "--rate=16000", "--channels=1", "--latency-msec=10"]
        with subprocess.Popen(
            ["parec", "-d", f"{sink}.monitor", *form], env=self.env, stdout=subprocess.PIPE
        ) as recorder:

            def listen() -> None:
                assert recorder.stdout
                while len(block := recorder.stdout.read(320)) == 320:
                    if np.frombuffer(block, np.int16).max() > 300:
                        moments.append(time.monotonic())

            listening = threading.Thread(target=listen)
            listening.start()
            try:
                yield moments
            finally:
                recorder.terminate()
                listening.join()


class Running:
    """This runs `voiceguess --json`, and follows it event by event."""

    def __init__(
        self,
        env: Mapping[str, str],
        *flags: str,
        command: Sequence[str] = VOICEGUESS,
        keyboard: bool = True,
    ) -> None:
        self.seen: list[Event] = []
        self.process = subprocess.Popen(
            [*command, "--json", *flags],
            env=env,
            stdin=subprocess.PIPE if keyboard else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._events: queue.Queue[Event] = queue.Queue()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def until(
        self, *names: str, where: Callable[[Event], object] = bool, seconds: float = 40
    ) -> Event:
        """Skip to the next event with one of these names."""
        deadline = time.monotonic() + seconds
        with contextlib.suppress(queue.Empty):
            while event := self._events.get(timeout=max(0, deadline - time.monotonic())):
                if event["event"] in names and where(event):
                    return event
        raise TimeoutError(f"no {' or '.join(names)} came; the last events were {self.seen[-8:]}")

    def type(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def close(self) -> str:
        """End it, and return what it wrote to stderr."""
        with self.process:
            self.process.terminate()
            self._reader.join()
            assert self.process.stderr
            return "" if self.process.stderr.closed else self.process.stderr.read()

    def _read(self) -> None:
        assert self.process.stdout
        for line in self.process.stdout:
            self.seen.append(json.loads(line))
            self._events.put(self.seen[-1])
        self._events.put({})


def has_won_before(home: Path) -> None:
    """Save a win, so that the game leaves out its greeting."""
    home.mkdir(exist_ok=True)
    (home / "scores.json").write_text('{"format": 1, "wins": {"computer 1..9": {"3": 1}}}')


def truthful_reply(prompt: Event, secret: int, last_meant: str) -> str:
    if prompt.get("about") == "heard":
        return "yes" if prompt["meaning"] == last_meant else "no"
    if prompt["asking"] == "answer":
        guess = int(prompt["guess"])
        return "yes" if guess == secret else "higher" if secret > guess else "lower"
    return "no" if prompt["asking"] == "yes-no" else "ready"


def play_aloud(
    room: Room, game: Running, secret: int, clips: Mapping[str, Path], cue: str = "listening"
) -> Event:
    """Answer each prompt truthfully, once, as soon as `cue` comes, and return the result."""
    meant = ""
    for _ in range(_MOST_PROMPTS):
        if (prompt := game.until("prompt", "result"))["event"] == "result":
            return prompt
        reply = truthful_reply(prompt, secret, meant)
        meant = meant if prompt.get("about") == "heard" else reply
        game.until(cue)
        room.say(clips[reply])
    raise TimeoutError(f"the game does not end; the last events were {game.seen[-8:]}")
