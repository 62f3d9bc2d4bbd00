"""Nothing leaves the house. The system calls are watched, since C libraries make their own."""

import re
import shutil
import subprocess
import sys
import time

import pytest

from bench.room import VOICEGUESS
from tests.conftest import require
from tests.helpers import clip

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses strace")

UPLOAD_SECS = 10  # ONNX Runtime's uploader, left on, opens its first socket 9 s after the import


class Watch:
    """`command` runs a program, and notes each socket that it or any descendant opens."""

    def __init__(self, log):
        require(shutil.which("strace"), "strace")
        self._log = log
        self.command = ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "trace=socket", "-o", log]
        self.command += ["--interruptible=waiting"]  # or a failed test could not end it
        # Where the system allows it, a program that does try the network finds none.
        if subprocess.run(["unshare", "-rn", "true"], check=False).returncode == 0:
            self.command = ["unshare", "-rn", *self.command]

    def families(self):
        return set(re.findall(r"socket\((\w+)", self._log.read_text()))


@pytest.fixture
def watch(tmp_path):
    return Watch(tmp_path / "sockets")


def test_the_watch_sees_a_socket_that_a_child_opens_from_c(watch):
    child = [sys.executable, "-c", "import ctypes; ctypes.CDLL(None).socket(2, 1, 0)"]
    parent = f"import subprocess; subprocess.run({child}, start_new_session=True)"
    subprocess.run([*watch.command, sys.executable, "-c", parent], check=True)
    assert "AF_INET" in watch.families()


@pytest.mark.parametrize("voice", ["natural", pytest.param("system", marks=pytest.mark.slow)])
def test_no_part_of_a_game_opens_a_network_socket(
    rooms, watch, model_folder, natural_model, tmp_path, voice
):
    room, cache = rooms(), tmp_path / "cache"
    room.env |= {"HF_HUB_CACHE": str(model_folder.parents[2]), "XDG_CACHE_HOME": str(cache)}
    room.env.pop("ORT_DISABLE_TELEMETRY", None)
    flags = ["--voice", "natural"] if voice == "natural" else []
    game = room.start_game("--hearing", "best", *flags, command=[*watch.command, *VOICEGUESS])
    game.type("ready")
    game.until("listening")  # so the voice has loaded, and spoken
    leave_at = time.monotonic() + (UPLOAD_SECS if voice == "natural" else 0)
    room.say(clip("banana"))
    game.until("heard")
    game.type("yes")
    assert game.until("result")["outcome"] == "won"
    game.type("pause")
    while time.monotonic() < leave_at:  # A silent room would be reported as a muted microphone.
        room.say(clip("banana"))
        time.sleep(1)
    game.type("end")
    assert game.process.wait(40) == 0
    assert game.close() == ""  # or it may have fallen back on another voice or recogniser
    assert watch.families() - {"AF_NETLINK"} == {"AF_UNIX"}  # the sound server's
    assert not cache.exists()  # where telemetry waits to be sent by some later program
