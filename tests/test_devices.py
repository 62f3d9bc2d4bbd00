"""These test sound and the terminal without a sound card, and the branches for other platforms."""

import contextlib
import io
import itertools
import os
import re
import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.conditions import convolve, room_response
from tests.helpers import events_of, run, sound
from voiceguess.cli.main import main
from voiceguess.devices import advice, card_process, child, terminal
from voiceguess.devices.card import Block
from voiceguess.devices.samples import RATE, Converter, RecentLevels, level, silence
from voiceguess.language.grammar import every_question
from voiceguess.language.record import ENGLISH
from voiceguess.listening.echo import EchoGuard
from voiceguess.listening.utterance import CHUNK
from voiceguess.problems import AudioProblem
from voiceguess.runtime.capture import Capture
from voiceguess.runtime.inbox import Inbox
from voiceguess.settings import Settings


def without(tmp_path, **modules):
    for name, source in modules.items():
        (tmp_path / f"{name}.py").write_text(source)
    return os.environ | {"PYTHONPATH": str(tmp_path)}


def test_without_portaudio_there_is_one_message_and_the_game_is_typed(tmp_path):
    env = without(tmp_path, sounddevice="raise OSError('PortAudio library not found')")
    done = run("--json", typed="ready\nyes\n", env=env)
    assert done.returncode == 0
    assert done.stderr.count("\n") == 1
    assert "PortAudio" in done.stderr
    assert events_of(done, "result")[0]["outcome"] == "won"
    assert run(env=env).returncode == 1  # There is nothing to type on, either.
    assert run("check", env=env).returncode == 1


def test_what_a_crashed_child_wrote_is_shown_and_logged(tmp_path):
    env = without(tmp_path, sounddevice="import sys; print('a clue'); sys.exit('no such backend')")
    done = run("--output", "text", "--log", tmp_path / "log", typed="ready\nyes\n", env=env)
    assert done.returncode == 0
    assert "Sound could not start (no such backend)" in done.stderr
    assert "card_process: stderr: a clue" in (tmp_path / "log").read_text()


REFUSING = """
import sys
sys.platform = {platform!r}
class PortAudioError(Exception): pass
def query_devices(index=None, kind=None):
    device = dict(index=0, name="Mic", max_input_channels=1, max_output_channels=0)
    return device | dict(default_samplerate=48000) if kind else [device]
def InputStream(**options): raise PortAudioError{arguments!r}
"""


@pytest.mark.parametrize(
    ("platform", "arguments", "words"),
    [
        ("win32", ("Unanticipated host error", -9999), "-9999)). Allow desktop apps in Settings"),
        ("linux", ("Device unavailable", -9985), "-9985)). Close any program that is using it"),
        ("win32", ("Error querying device -1",), "none was found. Plug one in"),
    ],
)
def test_a_microphone_that_is_refused_is_told_from_none(tmp_path, platform, arguments, words):
    env = without(tmp_path, sounddevice=REFUSING.format(platform=platform, arguments=arguments))
    done = run("--output", "text", "--log", tmp_path / "log", typed="ready\nyes\n", env=env)
    assert (done.returncode, done.stderr.count(words)) == (0, 1)
    assert ("Plug one in" in done.stderr) == ("Plug one in" in words)
    assert arguments[0] in (tmp_path / "log").read_text()


def test_a_child_that_cannot_be_started_gives_a_message(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    for command in ("devices", "voices", "check"):
        assert main([command]) == 1
        assert re.search(
            "gone cannot be started: (No such file|File not|The system cannot)",
            "".join(capsys.readouterr()),
        )


def test_a_log_that_cannot_be_written_is_named(tmp_path):
    done = run("--text", "--log", tmp_path / "missing" / "log")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Give --log another" in done.stderr


@pytest.mark.parametrize("rate", [8000, 44100, 96000])
def test_any_rate_is_converted_without_aliasing(rate):
    def converted(hertz):
        tone = np.sin(2 * np.pi * hertz * np.arange(rate) / rate).astype(np.float32)
        return Converter(rate)(np.stack([0 * tone, tone], axis=1), last=True)

    assert len(converted(1000)) == RATE
    assert level(converted(1000)) == pytest.approx(0.707, abs=0.01)
    assert rate < RATE or level(converted(11000)[500:-500]) < 0.001


def test_a_device_is_chosen_by_part_of_its_name_and_opened_at_its_own_rate():
    devices = [
        {"index": at, "name": name, "max_input_channels": inputs, "default_samplerate": rate}
        for at, (name, inputs, rate) in enumerate(
            [("USB Speaker", 0, 1), ("USB Array", 8, 96000), ("Array", 1, 8000)]
        )
    ]
    fake = SimpleNamespace(
        query_devices=lambda index=None, kind=None: devices if index is None else devices[index],
        InputStream=lambda **options: SimpleNamespace(start=lambda: None, **options),
    )
    stream, name = card_process.open_stream(fake, "input", "usb", None)
    assert (name, stream.samplerate, stream.channels) == ("USB Array", 96000, 2)
    assert card_process.open_stream(fake, "input", "array", None)[1] == "Array"
    with pytest.raises(LookupError, match='none is called "headset"'):
        card_process.open_stream(fake, "input", "headset", None)


@pytest.mark.parametrize("block_secs", [0.02, 0.04, 3])
def test_ten_seconds_may_wait_for_a_stuck_listener_in_blocks_of_any_size(block_secs):
    free, inbox, block = threading.Event(), Inbox(), silence(block_secs)

    def load():
        free.wait(60)
        raise AudioProblem("It broke.")

    with contextlib.closing(Capture(Settings(interrupt=False), inbox, load)) as capture:
        capture.expect(every_question(ENGLISH))
        for seconds, told in (9, []), (6, [True]):
            for _ in range(round(seconds / block_secs)):
                capture.hear(Block(block, block, inbox.now()))
            capture._canceller.jobs.join()
            assert ["missed some sound" in notice.text for notice in inbox.queue.queue] == told
        free.set()


def test_echo_is_cancelled():
    played = np.tile(sound("can you lower the blinds"), 3)
    heard = np.append(silence(0.1), played)[: len(played)]
    left = EchoGuard(cancel=True).clean(heard, played)
    assert level(left[2 * RATE :]) < level(heard) / 30


def test_a_word_said_over_the_echo_of_a_ringing_room_is_kept_whole():
    lines = ("can you lower the blinds", "five hundred and twelve", "between five and fifty")
    played, word = np.concatenate([sound(line) for line in lines * 3]), sound("higher", "cori")
    response = np.append(silence(0.15), room_response(np.random.default_rng(0)) / 2)
    heard, start = convolve(played, response)[: len(played)], 340 * CHUNK
    heard[start : start + len(word)] += word
    guard = EchoGuard(cancel=True)
    guard.clean(heard, played)
    kept = np.concatenate([guard.subtracted((start + at * CHUNK) / RATE) for at in range(1, 21)])
    assert level(kept - word[: len(kept)]) < level(word) / 5


def test_where_cancelling_fails_it_takes_turns_and_later_tries_again():
    guard, line = EchoGuard(cancel=True), sound("can you lower the blinds")
    reply = sound("higher", "cori")
    # This is later than the canceller can reach.
    late = np.concatenate([silence(0.9), line, silence(1)])
    played = np.append(line, silence(1.9))
    for round_number in range(2):
        assert guard.cancelling  # One leak may be a hiccup.
        guard.clean(late, played)
        start = round_number * len(late) / RATE + 0.9
        assert guard.is_own_voice(SimpleNamespace(began=start, ended=start + len(line) / RATE))
    assert not guard.cancelling
    assert level(guard.clean(late, played)) < level(late) / 30
    assert level(guard.clean(reply, 0 * reply)) == pytest.approx(level(reply), rel=0.05)
    guard.clean(silence(30), silence(30))
    assert guard.cancelling


def test_a_player_who_says_the_games_own_word_is_not_taken_for_its_echo():
    guard, line, reply = EchoGuard(cancel=True), sound("higher"), sound("higher", "cori")
    guard.clean(np.append(0 * line, reply), np.append(line, 0 * reply))
    began = len(line) / RATE
    assert not guard.is_own_voice(SimpleNamespace(began=began, ended=began + len(reply) / RATE))


@pytest.mark.parametrize(
    ("platform", "words"),
    [("darwin", "Privacy & Security"), ("win32", "desktop apps"), ("linux", "muted")],
)
def test_the_fix_for_silence_depends_on_the_platform(monkeypatch, platform, words):
    monkeypatch.setattr(sys, "platform", platform)
    assert words in advice.fix("muted")


def test_on_windows_keys_come_from_the_console(monkeypatch):
    keys = list("a\r")
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(kbhit=lambda: keys, getwch=keys.pop))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(sys, "platform", "win32")
    with terminal.single_keys():
        assert len(list(itertools.islice(terminal.presses(), 2))) == 2
    assert keys == []


def test_on_windows_a_child_gets_a_process_group_and_no_session(monkeypatch):
    asked = {}

    def popen(command, **options):
        asked.update(options)
        pipes = {name: io.BytesIO() for name in ("stdin", "stdout", "stderr")}
        return SimpleNamespace(**pipes, kill=lambda: None, wait=lambda: None)

    monkeypatch.setattr(subprocess, "Popen", popen)
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    child.Child("anything").kill()
    assert (asked["creationflags"], asked["start_new_session"]) == (512, False)


def test_lines_may_end_in_any_way_and_be_split_anywhere(monkeypatch):
    chunks = [b"one\r", b"\ntw", b"o\rcaf\xc3", b"\xa9\n\nlast"]
    raw = SimpleNamespace(read=lambda size: chunks.pop(0) if chunks else b"")
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=raw))
    assert list(terminal.lines()) == ["one", "two", "caf\xe9", "", "last"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-8-sig"])
@pytest.mark.parametrize("size", [1, 3, 4096])
def test_lines_from_powershell_are_read(monkeypatch, encoding, size):
    piped = io.BytesIO("ready\r\n\N{EN DASH}5\r\n".encode(encoding))
    raw = SimpleNamespace(read=lambda _: piped.read(size))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=raw))
    assert list(terminal.lines()) == ["ready", "\N{EN DASH}5"]


def test_the_echo_reference_keeps_its_delay_through_jitter_and_recovers_from_a_stall():
    reference, ramp = card_process.Reference(), np.arange(1, 200_000, dtype=np.float32)
    blocks, delays = iter(ramp[: 320 * 600].reshape(-1, 320)), []
    reference.take(0)
    # The stream jitters. Once it is six blocks late and catches up, and later it loses twenty.
    for at, arrivals in enumerate(
        [2, 0, 1, 0, 2] * 28 + [0] * 6 + [7] + [1] * 60 + [0] * 20 + [1] * 80
    ):
        for _ in range(arrivals):
            reference.add(next(blocks))
        newest = reference.take(320)[-1]
        delays.append((at + 1) * 320 - newest if newest else None)
    assert None not in delays[25:140]
    assert len(set(delays[25:207]) - {None}) == 1
    assert len(set(delays[-20:])) == 1
    assert delays[-1] is not None


@given(st.lists(st.floats(0, 1), max_size=30), st.sampled_from([0.2, 0.5, 0.8]))
def test_recent_levels_give_the_quantile_of_the_latest(levels, share):
    recent = RecentLevels(most=8)
    for each in levels:
        recent.add(each)
    latest = sorted([0.0, *levels][-8:])
    assert recent.quantile(share) == latest[int(share * len(latest))]
