"""The real device path: the command, pyttsx3 and PortAudio, through a private PulseAudio."""

import signal
import time

import psutil

from bench.room import play_aloud
from tests.test_spoken import VOICE


def saying(words):
    return lambda event: words in event["text"]


def test_a_whole_spoken_game_with_echo_and_no_keyboard(rooms, tmp_path):
    room = rooms(echo_ms=40)
    with room.ear() as sounding:
        game = room.start_game("--max", "7", "--log", tmp_path / "log", keyboard=False)
        result = play_aloud(room, game, 5, VOICE)
    assert (result["outcome"], result["number"], result["guesses"]) == ("won", "5", 3)
    assert len(sounding) > 300
    assert not [event for event in game.seen if event.get("about") == "end"]
    assert game.until("prompt")["about"] == "again"
    assert game.process.poll() is None
    assert "ALSA" not in game.close()
    log = (tmp_path / "log").read_text()
    for words in ("devices: ", "ready to say", "s of voice", "sure: Meaning.LOWER", "stderr: "):
        assert words in log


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


def test_after_a_sleep_it_asks_once_and_does_not_give_up_on_the_microphone(rooms):
    room = rooms()
    game = room.start_game("--max", "3", keyboard=False)
    game.until("listening")
    family = [parent := psutil.Process(game.process.pid), *parent.children()]
    for process in family:
        process.suspend()
    time.sleep(17)  # longer than the microphone's grace, and than the wait before a reminder
    before = len(game.seen)
    for process in reversed(family):
        process.resume()
    assert play_aloud(room, game, 2, VOICE)["number"] == "2"
    told = [event.get("asking", "say") for event in game.seen[before:] if "text" in event]
    assert told[:2] == ["ready", "answer"]
    assert game.close() == ""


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
