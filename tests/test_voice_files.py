"""These test `--voice FILE`. Most run the real Piper on a stand-in for the neural network."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT, run
from tests.test_settings import load
from voiceguess.devices.samples import PLAY_RATE
from voiceguess.language.record import CODES, ENGLISH, named
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.machine import Machine
from voiceguess.runtime.voices import two_voices
from voiceguess.settings import Settings
from voiceguess.speaking import natural_voice
from voiceguess.speaking.system_voice import SystemVoice
from voiceguess.storage import settings_file

GERMAN, FRENCH = named("de"), named("fr")
WEB_PAGE = b"<!DOCTYPE html><title>404</title>"
# This network says as many samples as its file names, and notes what it was asked for.
NETWORK = """
import json, pathlib, types
import numpy as np

SessionOptions = types.SimpleNamespace
GraphOptimizationLevel = types.SimpleNamespace(ORT_DISABLE_ALL=0)

def disable_telemetry_events():
    pass

class InferenceSession:
    def __init__(self, file, *_, **__):
        self.length = int(pathlib.Path(file).read_text())

    def run(self, _, inputs):
        asked = {name: value.tolist() for name, value in inputs.items()}
        pathlib.Path(__file__).with_name("asked.json").write_text(json.dumps(asked))
        return [np.cos(np.arange(self.length, dtype="float32") / 10)]
"""


def make(file, code="de", model=b"22050", encoding="utf-8", **changes):
    """Write a voice's two files. A change to None leaves that key out of the config."""
    config = {
        "audio": {"sample_rate": 22050},
        "espeak": {"voice": code},
        "language": {"code": f"{code}_XX"},
        "num_symbols": 256,
        "num_speakers": 1,
        "phoneme_id_map": {chr(point): [point] for point in range(32, 0x370)},
    } | changes
    config = {key: value for key, value in config.items() if value is not None}
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(model)
    Path(f"{file}.json").write_text(json.dumps(config), encoding)
    return file


@pytest.fixture
def file(tmp_path):
    return tmp_path / "voice.onnx"


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.setattr(natural_voice, "is_installed", lambda: True)


@pytest.fixture
def asked(natural_model, tmp_path, monkeypatch):
    """Puts the stand-in network in place, and returns what it was last asked for."""
    (tmp_path / "onnxruntime.py").write_text(NETWORK)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    return lambda: json.loads((tmp_path / "asked.json").read_text())


def say(name, language=GERMAN, text="Hallo", meanwhile=lambda: None):
    """Return the line's length in seconds, and the notices."""
    with contextlib.ExitStack() as stack:
        voices = two_voices(language, str(name), (notices := []).append)
        for voice in voices:
            stack.callback(voice.close)
        meanwhile()
        return round(len(voices[0].render(text, 1)) / PLAY_RATE, 2), notices


def notice_for(name, language=GERMAN):
    for voice in two_voices(language, str(name), (notices := []).append):
        voice.close()
        assert isinstance(voice, SystemVoice)
    [notice] = notices
    return notice


def test_a_real_voice_speaks_from_a_relative_path_with_accents(
    natural_model, tmp_path, monkeypatch
):
    (folder := tmp_path / "Jos\xe9's voices").mkdir()
    for suffix in ("", ".json"):
        shutil.copyfile(f"{natural_model}{suffix}", folder / f"mine.onnx{suffix}")
    monkeypatch.chdir(tmp_path)
    seconds, notices = say(f"{folder.name}/mine.onnx", ENGLISH)
    assert (seconds, notices) == (say("natural", ENGLISH)[0], [])


@pytest.mark.parametrize(
    ("model", "config", "given"),
    [
        ("a.onnx", "a.onnx.json", "~/a.onnx"),
        ("a.onnx", "a.onnx.json", " a.onnx.json "),
        ("a.1.onnx", "a.1.onnx.json", "./a.1.onnx"),
        ("A.ONNX", "A.ONNX.JSON", "A.ONNX"),
        ("A.ONNX", "A.ONNX.json", "A.ONNX.json"),
        ("A.ONNX", "A.onnx.json", "A.ONNX"),
    ],
)
def test_either_file_may_be_named_in_any_usual_way(file, monkeypatch, model, config, given):
    make(file).rename(file.with_name(model))
    Path(f"{file}.json").rename(file.with_name(config))
    monkeypatch.chdir(file.parent)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(file.parent))
    assert natural_voice.language_of(given) == "de"


def test_a_long_path_is_taken_as_a_flag():
    path = "folder/" * 60 + "voice.onnx"
    assert f'voice = "{path}"' in run("settings", "--voice", path).stdout


def test_a_path_in_the_settings_begins_at_their_folder():
    assert Path(load("voice = 'a/b.onnx'").voice) == settings_file.path().parent / "a/b.onnx"
    assert Path(load("voice = '~/b.onnx'").voice) == Path.home() / "b.onnx"
    assert load("voice = 'gmw/en'").voice == "gmw/en"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_may_be_as_notepad_saves_it(file, encoding):
    assert natural_voice.language_of(str(make(file, encoding=encoding))) == "de"


def test_an_older_config_is_understood(file, asked):
    make(file, "es-419", language=None, phoneme_type="PhonemeType.ESPEAK")
    assert say(file, named("es")) == (1, [])


def test_a_voice_keeps_its_own_rate_pace_and_speaker(file, asked):
    own = {"audio": {"sample_rate": 16000}, "inference": {"length_scale": 1.5}}
    make(file, model=b"32000", num_speakers=4, default_speaker_id=2, **own)
    assert say(file) == (2, [])
    assert (asked()["scales"], asked()["sid"]) == ([0, 1.5, 0], [2])


@pytest.mark.parametrize(("code", "sounds"), [("en", "di."), ("fr", "ti?")])
def test_only_english_has_its_tens_told_from_its_teens(file, asked, code, sounds):
    say(make(file, code, phoneme_type="text"), named(code), "ti?")
    assert "".join(map(chr, asked()["input"][0])).replace("_", "") == f"^{sounds}$"


def test_a_line_is_kept_for_its_own_voice_alone(file, asked):
    assert say(make(file)) == (1, [])
    file.with_name("asked.json").unlink()
    assert say(file) == (1, [])
    assert not file.with_name("asked.json").exists()
    before = file.stat()
    file.write_bytes(b"44100")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert say(file) == (2, [])
    assert say(make(file, model=b"44100", audio={"sample_rate": 44100})) == (1, [])


def test_a_file_that_is_replaced_in_play_does_not_speak_for_the_old_one(file, asked):
    os.utime(make(file), (0, 0))
    _, notices = say(file, meanwhile=lambda: file.write_bytes(b"44100"))
    assert ["has changed" in notice for notice in notices] == [True]
    assert say(make(file)) == (1, [])


@pytest.mark.parametrize(
    ("code", "notice"),
    [
        ("de", "speaks only Deutsch, and the game is in Fran\xe7ais. Use --language de, or choose"),
        ("it", 'speaks only the language "it", and the game is in Fran\xe7ais. Choose a voice'),
    ],
)
def test_another_language_is_named_with_the_fix(file, code, notice):
    assert f"voice.onnx {notice}" in notice_for(make(file, code), FRENCH)


@pytest.mark.parametrize("suffix", ["", ".json"])
def test_a_missing_file_is_named(file, suffix):
    Path(f"{make(file)}{suffix}").unlink()
    assert f"There is no file {file}{suffix}. " in notice_for(file)


def test_a_path_with_no_suffix_is_told_what_to_give(file):
    assert "give a Piper voice's .onnx file" in notice_for(make(file).with_suffix(""))


@pytest.mark.parametrize(
    "content", [b"", WEB_PAGE, b"\xff\x00\xfe", b"[]", b"{}", b'{"espeak": 1}', b'{"language": 1}']
)
def test_a_damaged_config_is_named(file, content):
    Path(f"{make(file)}.json").write_bytes(content)
    assert f"{file}.json is damaged" in notice_for(file)


def test_a_damaged_model_gives_way_to_the_systems_voice_for_the_language(file, natural_model):
    seconds, [notice] = say(make(file, model=WEB_PAGE), text="77")
    assert "voice.onnx failed" in notice
    assert "Download its .onnx and .onnx.json files again" in notice
    assert seconds == pytest.approx(say("", text="77")[0], abs=0.05)
    assert seconds != pytest.approx(say("", ENGLISH, "77")[0], abs=0.05)


def test_a_voice_that_would_make_piper_download_is_refused(file, installed):
    assert "uses pinyin phonemes" in notice_for(make(file, phoneme_type="pinyin"))


def test_without_piper_the_fix_is_given(file, monkeypatch):
    monkeypatch.setattr(natural_voice, "is_installed", lambda: False)
    assert "pip install '.[natural]'" in notice_for(make(file))


class Noting(Machine):
    """This machine notes the languages that got Piper's voice."""

    def __init__(self):
        self.natural = []

    def voices(self, language, name, report):
        voices = super().voices(language, name, report)
        self.natural += [language.code] * (not isinstance(voices[0], SystemVoice))
        for voice in voices:
            voice.close()
        return voices


@pytest.mark.parametrize(
    ("code", "language", "many", "natural", "notices"),
    [
        ("de", "auto", True, ["de"], 0),
        ("de", "de", True, ["de"], 0),
        ("en", "auto", True, ["en"], 0),
        ("de", "fr", True, ["de"], 1),
        ("de", "auto", False, ["de"], 1),
        ("it", "auto", True, [], 1),
        (None, "auto", True, [], 1),
    ],
)
def test_a_file_speaks_for_its_own_language_and_a_mistake_is_told_once(
    file, installed, code, language, many, natural, notices
):
    settings = Settings(voice=str(make(file, code) if code else file), language=language)
    engines = Engines(machine := Noting(), settings, (told := []).append, many)
    for each in CODES:
        engines.speech(named(each))
    assert (machine.natural, len(told)) == (natural, notices)


def test_a_player_whose_language_is_their_own_choice_keeps_the_file():
    assert Settings(voice="de.onnx").speaking(GERMAN).voice == "de.onnx"
    assert Settings(voice="Zira").speaking(GERMAN).voice == ""


@pytest.mark.skipif(sys.platform == "win32", reason="the script is for a Unix shell")
@pytest.mark.parametrize(
    ("flags", "installs", "downloads"),
    [
        (["--voice", "my voices/a.onnx"], True, False),
        (["serve", "--voice=A.ONNX.JSON"], True, False),
        (["--voice", "natural"], True, True),
        (["--voice=natural"], True, True),
        (["--voice", "German"], False, False),
    ],
)
def test_the_script_installs_piper_and_plays_in_the_callers_folder(
    tmp_path, flags, installs, downloads
):
    scripts, game = tmp_path / "copy/scripts", tmp_path / "copy/.venv/bin/voiceguess"
    for folder in (scripts, game.parent):
        folder.mkdir(parents=True)
    shutil.copy(ROOT / "scripts/play", scripts)
    steps = ("choose_python", "install_packages", "install_uv", "uv")
    (scripts / "setup").write_text("".join(f'{step}() {{ echo "$@" >&2; }}\n' for step in steps))
    game.write_text('#!/bin/sh\npwd -P\nprintf "%s\\n" "$@"\n')
    game.chmod(0o755)
    command = ["sh", "copy/scripts/play", *flags]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == [str(tmp_path.resolve()), *flags]
    assert ("--extra natural" in done.stderr) == installs
    assert ("download --voice" in done.stderr) == downloads
