import contextlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soxr

from tests.helpers import run
from tests.recognisers import recogniser
from voiceguess.devices.samples import PLAY_RATE, RATE
from voiceguess.language import notation
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.record import ENGLISH
from voiceguess.models import NATURAL_VOICE
from voiceguess.recognition.listener import Listener
from voiceguess.runtime.voices import two_voices
from voiceguess.speaking import natural_voice


@pytest.fixture(scope="module")
def model(natural_model):
    return natural_voice.find("natural", ENGLISH)


@pytest.fixture(scope="module")
def voice(model):
    with contextlib.closing(natural_voice.NaturalVoice(model)) as voice:
        yield voice


@pytest.mark.parametrize("wording", ["Is it {}?", "How about {}?", "{}?"])
@pytest.mark.slow
def test_thirteen_and_thirty_and_the_like_can_be_told_apart(voice, model_folder, wording):
    """Neither level hears every number, so the voice is at fault only if both mishear one."""
    numbers = grammar(ENGLISH, KINDS["number"])
    listeners = [Listener(recogniser(level), lambda _: numbers) for level in ("basic", "best")]
    for number in (*range(13, 20), *range(30, 100, 10)):
        line = voice.render(wording.format(notation.spoken(ENGLISH, number)), 1)
        samples = np.pad(soxr.resample(line, PLAY_RATE, RATE), RATE // 2)
        assert any(
            each.first_decision([samples]).reply.sense.values == (number,) for each in listeners
        )


@pytest.mark.slow
def test_it_keeps_to_the_speed_and_says_twenty_digits(voice):
    usual, slow, fast = (
        len(voice.render("Is it five hundred and twelve?", s)) for s in (1, 0.5, 2)
    )
    assert (slow / usual, fast / usual) == pytest.approx((2, 0.5), rel=0.15)
    words = notation.spoken(ENGLISH, 98_765_432_109_876_543_210)
    assert len(voice.render(f"Is it {words}?", 2)) / PLAY_RATE > 0.15 * len(words.split())


def test_the_game_itself_never_imports_piper(voice):
    script = """
import sys
from voiceguess.language.record import ENGLISH
from voiceguess.runtime.voices import two_voices
voices = two_voices(ENGLISH, "natural", print)
voices[0].render("Hello.", 1)
print("piper" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has trouble with them")
def test_it_speaks_when_installed_under_a_path_with_accents(model, tmp_path, monkeypatch):
    folder = tmp_path / "Jos\xe9 \u5c71\u7530"
    piper = Path(importlib.util.find_spec("piper").origin).parent
    shutil.copytree(piper, folder / "piper", ignore=shutil.ignore_patterns("[!e]*_dict", "train"))
    monkeypatch.setattr(sys, "path", [str(folder), *sys.path])
    with contextlib.closing(natural_voice.NaturalVoice(model)) as voice:
        assert len(voice.render("Is it fifty?", 1)) > PLAY_RATE / 2


def speaks_after(reports):
    with contextlib.ExitStack() as stack:
        for voice in two_voices(ENGLISH, "natural", reports.append):
            stack.callback(voice.close)
            assert len(voice.render("Is it fifty?", 1)) > PLAY_RATE / 2


@pytest.mark.parametrize(
    ("installed", "advice"), [(False, "[natural]"), (True, "voiceguess download --voice")]
)
def test_without_it_the_system_speaks_and_the_fix_is_given(
    monkeypatch, tmp_path, installed, advice
):
    monkeypatch.setattr(natural_voice, "is_installed", lambda: installed)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))  # This is for the command that is run.
    speaks_after(reports := [])
    assert [advice in report for report in reports] == [True]
    assert "  natural (" in run("voices").stdout


def test_if_it_fails_in_play_the_system_speaks_and_it_is_said_once(
    natural_model, monkeypatch, tmp_path
):
    (tmp_path / "piper.py").write_text("raise ImportError('libonnxruntime is missing')")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    speaks_after(reports := [])
    assert ["libonnxruntime is missing" in report for report in reports] == [True]


def test_it_can_come_from_a_folder(voice, tmp_path):
    env = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    assert "the system's voice meanwhile" in run("download", "--voice", env=env).stderr
    assert run("download", "--voice", "--from", NATURAL_VOICE.find(), env=env).returncode == 0
    assert "  natural\n" in run("voices", env=env).stdout
