"""The real command, with real pyttsx3 and pocketsphinx, in a virtual room."""

import contextlib
import signal
import subprocess
import time

import psutil
import pytest

from bench.room import VOICEGUESS, play_aloud
from tests.helpers import clip, run
from tests.test_taught import HUMS, hum
from voiceguess.language.replies import Meaning
from voiceguess.storage import profiles

VOICE = {word: clip(word) for word in ("ready", "higher", "lower", "yes", "no")}


def saying(words):
    return lambda event: words in event["text"]


def test_a_whole_spoken_game_with_echo_and_no_keyboard(rooms):
    room = rooms(echo_ms=40)
    with room.ear() as sounding:
        game = room.start_game("--max", "7", keyboard=False)
        result = play_aloud(room, game, 5, VOICE)
    assert (result["outcome"], result["number"], result["guesses"]) == ("won", "5", 3)
    assert len(sounding) > 300
    assert not [event for event in game.seen if event.get("about") == "end"]
    assert game.until("prompt")["about"] == "again"
    assert game.process.poll() is None
    assert "ALSA" not in game.close()


def test_an_answer_can_interrupt(rooms):
    room = rooms(rate=44100)
    game = room.start_game("--no-terse", "--speed", "0.7")
    game.type("ready")
    game.until("prompt", where=lambda event: "guess" in event)
    game.until("interruptible")
    room.say(VOICE["higher"])
    assert game.until("heard", "listening")["meaning"] == "higher"


def test_voice_returns_when_the_sound_server_does(rooms):
    room = rooms()
    game = room.start_game()
    game.type("ready")
    game.until("listening")
    room.close()
    game.until("say", where=saying("You can type"))
    game.type("higher")
    game.until("prompt", where=lambda event: event["guess"] == "768")
    room.start()
    game.until("say", where=saying("working now"))
    game.until("listening")
    room.say(VOICE["lower"])
    assert game.until("heard")["meaning"] == "lower"


def test_a_microphone_that_gives_only_zeros_is_noticed_and_may_come_back(rooms):
    room = rooms(rate=8000)
    game = room.start_game("--output", "text")
    game.until("listening")
    room.unplug_microphone()  # the server falls back on a silent source
    game.until("say", where=saying("microphone"))
    room.plug_microphone()
    for _ in range(20):
        room.say(VOICE["ready"])
        with contextlib.suppress(TimeoutError):
            assert (
                game.until("heard", where=lambda event: event["meaning"], seconds=1)["meaning"]
                == "ready"
            )
            return
    pytest.fail("voice did not return")


def test_ctrl_c_stops_it_mid_sentence_and_leaves_no_child(rooms):
    room = rooms()
    game = room.start_game("--speed", "0.5")
    game.until("prompt")
    children = psutil.Process(game.process.pid).children()
    game.process.send_signal(signal.SIGINT)
    assert game.process.wait(20) == 130
    assert len(children) == 2
    assert not any(child.is_running() for child in children)
    assert game.close().strip() == ""


def test_without_a_speech_engine_it_says_so_once_and_still_listens(rooms, tmp_path):
    room = rooms()
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('no espeak')")
    room.env["PYTHONPATH"] = str(tmp_path)
    game = room.start_game("--max", "1")
    assert play_aloud(room, game, 1, VOICE)["outcome"] == "won"
    assert game.close().count("espeak-ng") == 2  # one message, which names it twice


def test_push_to_talk_ignores_the_room_until_enter(rooms):
    room = rooms()
    game = room.start_game("--screen-reader")
    game.type("ready")
    game.until("prompt", where=lambda event: "guess" in event)
    room.say(VOICE["lower"])  # as the screen reader might
    time.sleep(0.5)
    game.type("")
    game.until("listening")
    room.say(VOICE["higher"])
    assert game.until("heard")["meaning"] == "higher"


def test_a_hum_is_a_switch(rooms, tmp_path):
    room = rooms()
    game = room.start_game("--switch", "sound", "--output", "text", "--pace", "30", keyboard=False)
    game.until("say", where=lambda event: event.get("offer"))
    room.say(hum(tmp_path / "hum.wav", HUMS["yes"], 0))
    assert game.until("heard")["meaning"] == "ready"


def converse(room, arguments, reply):
    """Run a command, and make the sound that `reply` gives for each line that asks for one."""
    lines = []
    with (
        room.ear() as sounding,
        subprocess.Popen(
            [*VOICEGUESS, *arguments, "--speed", "2"],
            env=room.env,
            stdout=subprocess.PIPE,
            text=True,
        ) as command,
    ):
        for line in command.stdout:
            lines.append(line)
            if file := reply(line):
                asked = time.monotonic()
                while (
                    not sounding
                    or sounding[-1] < asked + 0.1
                    or time.monotonic() < sounding[-1] + 0.6
                ):
                    assert time.monotonic() < asked + 30
                    time.sleep(0.05)
                room.say(file)
    return command.returncode, "".join(lines)


def test_check_reports_levels_echo_and_words(rooms):
    asked = {"Please say higher.\n": VOICE["higher"], "Please say yes.\n": VOICE["yes"]}
    status, output = converse(rooms(echo_ms=40), ["check"], asked.get)
    assert status == 0, output
    for words in (
        "level [",
        "noise is at",
        "The echo is at",
        'I heard "',
        "Your voice is at",
    ):
        assert words in output


def test_check_gives_up_on_a_silent_microphone(rooms):
    done = run("check", "--speed", 2, env=rooms().env)
    assert done.returncode == 1
    assert "nothing but silence" in done.stdout


def test_teach_asks_aloud_and_tries_the_result(rooms, tmp_path, home):
    room = rooms()
    room.env["VOICEGUESS_HOME"] = str(home)
    takes = (hum(tmp_path / f"{take}.wav", HUMS["higher"], take) for take in range(20))

    def reply(line):
        return next(takes) if line.startswith(("Make", "Again", "Once", "Say your")) else None

    status, output = converse(room, ["teach", "--profile", "mine", "--word", "higher"], reply)
    assert status == 0
    assert "I heard higher." in output
    assert len(profiles.load("mine")[Meaning.HIGHER]) == 5
