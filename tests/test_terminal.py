"""Ctrl-Z and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from bench.room import VOICEGUESS

termios = pytest.importorskip("termios")


def test_a_switch_still_works_after_ctrl_z_and_fg():
    keyboard, game_side = os.openpty()
    line_mode = termios.tcgetattr(game_side)
    command = [*VOICEGUESS, "--json", "--input", "switch", "--output", "text", "--pace", "30"]
    with subprocess.Popen(command, stdin=game_side, stdout=subprocess.PIPE) as game:
        try:
            events = map(json.loads, game.stdout)
            next(event for event in events if event.get("offer"))
            game.send_signal(signal.SIGSTOP)
            termios.tcsetattr(game_side, termios.TCSANOW, line_mode)  # as a shell does
            game.send_signal(signal.SIGCONT)
            deadline = time.monotonic() + 30
            while termios.tcgetattr(game_side)[3] & termios.ICANON:
                assert time.monotonic() < deadline
                time.sleep(0.01)
            os.write(keyboard, b" ")
            assert next(events)["meaning"] == "ready"
        finally:
            game.terminate()
    assert termios.tcgetattr(game_side) == line_mode
    os.close(keyboard)
    os.close(game_side)


@pytest.mark.parametrize(
    "module", ["argparse", "voiceguess.dialog.state", "voiceguess.cli.play", "numpy", "soxr"]
)
def test_ctrl_c_while_it_is_starting_prints_no_traceback(module):
    script = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Interrupter:
    def find_spec(name, *_):
        if name == {module!r}: signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupter)
from voiceguess.cli.main import main
sys.exit(main())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], input=b"", capture_output=True, check=False
    )
    assert (done.returncode, done.stderr.strip()) == (130, b"")


def test_ctrl_c_stops_it_mid_sentence_and_leaves_no_child(rooms):
    # Tests that a shell runs in the background ignore Ctrl-C, and the game would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    room = rooms(rate=8000)
    game = room.start_game("--speed", "0.5")
    game.until("prompt")
    children = psutil.Process(game.process.pid).children()
    game.process.send_signal(signal.SIGINT)
    assert game.process.wait(20) == 130
    assert len(children) == 3  # the card, the voice, and the voice that renders ahead
    assert not any(child.is_running() for child in children)
    assert game.close().strip() == ""
