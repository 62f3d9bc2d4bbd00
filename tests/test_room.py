"""The real device path: the command, pyttsx3 and PortAudio, through a private PulseAudio."""

import signal
import sys

import pytest

from bench.room import VOICEGUESS, play_aloud
from tests.browsers import kiosk
from tests.test_spoken import VOICE

pytestmark = pytest.mark.slow


def saying(words):
    return lambda event: words in event["text"]


def test_a_whole_spoken_game_with_echo_and_no_keyboard(rooms, tmp_path):
    room = rooms(echo_ms=40)
    with room.ear() as sounding:
        game = room.start_game("--max", "7", "--log", tmp_path / "log", keyboard=False)
        result = play_aloud(room, game, 5, VOICE)
        assert game.until("prompt")["about"] == "again"
        game.until("listening")  # the closing lines are over half of what it says
    assert (result["outcome"], result["number"], result["guesses"]) == ("won", "5", 3)
    assert len(sounding) > 300
    assert not [event for event in game.seen if event.get("about") == "end"]
    assert game.process.poll() is None
    assert "ALSA" not in game.close()
    log = (tmp_path / "log").read_text()
    for words in ("devices: ", "ready to say", "s of voice", "sure: Meaning.LOWER", "stderr: "):
        assert words in log


@pytest.mark.parametrize(("browser", "rate"), [("chromium", 48000), ("firefox", 44100)])
def test_a_whole_spoken_game_with_echo_in_a_browser(rooms, browser, rate):
    room = rooms(echo_ms=40, rate=rate)
    flags = "--port 0 --no-browser --max 7".split()
    server = room.start_game(*flags, command=(*VOICEGUESS, "serve"))
    with room.ear() as sounding, kiosk(browser, server.until("serving")["url"], room.env):
        server.until("prompt", where=saying("Say ready"))
        server.until("listening")
        room.say(VOICE["ready"])
        result = play_aloud(room, server, 5, VOICE)
    assert (result["outcome"], result["number"], result["guesses"]) == ("won", "5", 3)
    assert len(sounding) > 300


def test_voice_returns_when_the_sound_server_does(rooms):
    room = rooms(rate=44100)
    game = room.start_game("--max", "3")
    game.until("listening")
    room.close()
    game.until("say", where=saying("You can type"))
    game.type("ready")
    game.until("prompt", where=lambda event: event.get("guess") == "2")
    room.start()
    game.until("say", where=saying("working now"))
    result = play_aloud(room, game, 1, VOICE)
    assert (result["number"], result["guesses"]) == ("1", 2)


# The game, on a machine that a signal puts to sleep for an hour.
SLEEPY = """
import signal, sys, time, types
from voiceguess.cli.main import main
from voiceguess.devices import clock
hours = []
signal.signal(signal.SIGUSR1, lambda *_: hours.append(3600))
clock.time = types.SimpleNamespace(
    monotonic=lambda: time.monotonic() + sum(hours), time=lambda: time.time() + sum(hours)
)
sys.exit(main())
"""


def test_after_a_sleep_it_asks_once_and_does_not_give_up_on_the_microphone(rooms):
    room = rooms()
    game = room.start_game("--max", "3", command=[sys.executable, "-c", SLEEPY], keyboard=False)
    game.until("listening")
    before = len(game.seen)
    game.process.send_signal(signal.SIGUSR1)
    assert play_aloud(room, game, 2, VOICE)["number"] == "2"
    told = [event.get("asking", "say") for event in game.seen[before:] if "text" in event]
    assert told[:2] == ["ready", "answer"]
    assert game.close() == ""
