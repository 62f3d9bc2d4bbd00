import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import voiceguess
from bench.room import VOICEGUESS
from tests.helpers import events_of, run
from voiceguess.cli import flags
from voiceguess.cli.main import main


def test_the_json_events_of_a_typed_game():
    done = run(
        "--text",
        "--json",
        "--min",
        0,
        "--max",
        1023,
        typed="R\r\nL\r\n banana?\r\nYES!\r\nundo\r\ny\r\nn",
    )
    events = [e for e in events_of(done) if e["event"] != "say"]
    assert done.returncode == 0
    assert [e.get("asking") or e.get("verdict") or e["event"] for e in events] == (
        "ready sure answer sure answer nothing answer sure result yes-no sure retracted answer "
        "sure result yes-no sure"
    ).split()
    assert events[0]["at_most"] == 11
    assert events[3] == {"event": "heard", "verdict": "sure", "meaning": "lower", "words": "l"}
    assert events[4]["guess"] == "255"
    assert events[8] == {
        "event": "result",
        "outcome": "won",
        "guesses": 2,
        "number": "255",
        "average": 2,
    }
    assert events[9]["about"] == "again"


def test_the_json_of_the_players_turn():
    events = events_of(run("--text", "--json", "--you-guess", "--seed", 1, typed="r\n1 024\n"))
    assert {
        "event": "heard",
        "verdict": "sure",
        "meaning": "number",
        "number": "1024",
        "words": "1024",
    } in events
    assert [e.get("hint") for e in events if e.get("asking") == "number"] == [None, "lower"]


def test_the_json_of_sentences():
    typed = "r\nway too big!\nit's under 40\nnot higher\nno idea\nstart over\n"
    heard = events_of(run("--text", "--json", typed=typed), "heard")[1:]
    assert [event["meaning"] for event in heard] == ["lower", "clue", None, "dont_know", "restart"]
    assert (heard[0]["degree"], heard[0]["words"]) == ("much", "way too big")
    assert "degree" not in heard[1]


def test_the_typed_game_loads_no_audio_library():
    script = (
        "import sys; from voiceguess.cli.main import main; main(['--text']); print(*sys.modules)"
    )
    output = subprocess.run(
        [sys.executable, "-c", script], input="r\ny\n", capture_output=True, text=True, check=True
    ).stdout
    assert "Got it!" in output
    assert not {"numpy", "sounddevice", "pyttsx3", "pocketsphinx", "speech_recognition"} & set(
        output.split()
    )


@pytest.mark.parametrize(
    ("value", "number"),
    [("1e6", 10**6), ("1,000", 1000), ("ten", 10), ("-1,000", -1000), ("+5", 5)],
)
def test_flags_take_numbers_as_people_write_them(value, number):
    assert flags.given(flags.parse(["--min", value])[1])["min"] == number


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--min 9 --max 1", "The lowest number, 9, is above the highest, 1. Change one of them."),
        ("--min 5000", "Change max with a flag"),
        ("--max 2.5", "not a whole number"),
        ("--max 5!", "not a whole number"),
        ("--max " + "9" * 5000, "at most 1,000 digits"),
        ("--unbounded --min 0", "cannot go together"),
        ("--unbounded --you-guess", "--unbounded and --you-guess cannot go together"),
        ("--match --you-guess", "Each is a kind of game"),
        ("--text --input voice", "--text means"),
        ("--patience 11", "from 1 to 10"),
        ("--hearing bets", 'Did you mean "best"'),
        ("--you-gess", "did you mean --you-guess"),
        ("chek", "did you mean check"),
        ("--profile ../x", "voiceguess profiles --add NAME"),
        ("--profile nobody", "voiceguess teach --profile nobody"),
        ("--text --profile nobody", "voiceguess profiles --add nobody"),
        ("scores --profile nobody", "voiceguess profiles --add nobody"),
        ("--match --against nobody", "voiceguess profiles --add nobody"),
        ("--fib --against nobody", "--fib and --against cannot go together"),
        ("teach", "add --profile"),
    ],
    ids=lambda value: value[:25],
)
def test_bad_flags_name_the_cause(arguments, message, capsys):
    assert main(arguments.split()) == 2
    output = capsys.readouterr()
    assert message in output.err
    assert not output.out


def test_help_fits_a_screen_and_lists_every_flag_and_command():
    lines = run("--help").stdout.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    listed = set(re.findall(r"[\w-]+", " ".join(lines)))
    assert set(flags.COMMANDS) - {"play"} <= listed
    assert all(listed & set(action.option_strings) for action in flags.make_parser("play")._actions)


def test_version():
    assert run("--version").stdout == f"voiceguess {voiceguess.__version__}\n"


def test_rough_input_stays_text_and_costs_no_guess():
    rough = (
        b"ready\n"
        + b"higher " * 150_000
        + b"\n\xff\xfe\x00\n\x1b[2J\x1b]0;x\x07\n"
        + b"9" * 5000
        + b"\nyes\n"
    )
    done = run("--text", "--json", typed=rough)
    assert events_of(done, "result")[0]["guesses"] == 1
    assert "\\u001b" not in done.stdout
    assert len(done.stdout) < 5000
    assert "at most 1,000 digits" in done.stdout


def test_a_closed_pipe_ends_it_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*VOICEGUESS, "--text"], **pipes) as game:
        game.stdout.readline()
        game.stdout.close()
        game.stdout = None  # or on Windows communicate() would read it
        assert game.communicate(b"help\n" * 50, timeout=30)[1] == b""
        assert game.returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_the_output_is_named():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*VOICEGUESS, "--text"],
            input="",
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "No space left" in done.stderr


def test_a_console_that_knows_only_ascii_is_no_obstacle(home):
    env = os.environ | {"PYTHONIOENCODING": "ascii", "VOICEGUESS_HOME": f"{home}-\xe9"}
    assert "\\xe9" in run("settings", env=env).stdout


def test_the_log_names_the_pattern_that_matched(tmp_path):
    run("--text", "--log", tmp_path / "log", typed="ready\nway too high\n")
    assert "'way too high', pattern: too_far" in (tmp_path / "log").read_text()
