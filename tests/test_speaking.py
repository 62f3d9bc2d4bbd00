import contextlib
import subprocess
import sys
import threading

import psutil
import pytest

from voiceguess.devices.samples import PLAY_RATE
from voiceguess.language.lines import KIDS, LINES
from voiceguess.problems import AudioProblem
from voiceguess.speaking import system_voice as module
from voiceguess.speaking.player import Player
from voiceguess.speaking.system_voice import SystemVoice

# Like the Windows driver it speaks once for each engine, and like the macOS one it writes AIFF.
FAKE_PYTTSX3 = """
import os, time, numpy, soundfile
class Engine:
    spent, driver_name = False, "other"
    def setProperty(self, name, value): pass
    def save_to_file(self, text, file): self.job = text, file
    def runAndWait(self):
        text, file = self.job
        print("chatter")
        if "hang" in text: time.sleep(1000)
        if "crash" in text or set(text) & set("<>[]\\x1b"): os._exit(1)
        if not self.spent: soundfile.write(file, numpy.ones(44100) / 2, 44100, format="AIFF")
        self.spent = True
"""


@pytest.fixture
def fake(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text(FAKE_PYTTSX3)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    monkeypatch.setattr(module, "_DEADLINE", 0.5)
    with contextlib.closing(SystemVoice()) as synthesiser:
        yield synthesiser


class Recorder:
    """Stands in for the sound card."""

    def __init__(self):
        self.lengths = []

    def wait(self):
        pass

    clear = wait

    def play(self, samples):
        self.lengths.append(len(samples))

    def then(self, action):
        action()


def test_the_real_engine_speaks_at_any_speed_in_a_chosen_voice():
    with contextlib.closing(SystemVoice()) as synthesiser:
        usual, slow = (synthesiser.render("Is it five hundred?", speed) for speed in (1, 0.5))
        assert 0.5 * PLAY_RATE < len(usual) < 0.7 * len(slow)
        assert not synthesiser.choose_voice("no such voice")
        assert synthesiser.choose_voice(synthesiser.voices()[0][1].upper())
        assert synthesiser.render("Is it five hundred?").tolist() != usual.tolist()


@pytest.fixture(params=[0, 4], ids=["idle", "busy"])
def load(request):
    hogs = [subprocess.Popen([sys.executable, "-c", "while 1: 0"]) for _ in range(request.param)]
    yield
    for hog in hogs:
        hog.kill()
        hog.wait()


def test_the_longest_line_is_whole_at_every_speed(load):
    """Whole means as long as its words are when each half is rendered alone."""
    words = max((w for w in (LINES | KIDS).values() if isinstance(w, str)), key=len).split()
    halves = words[: len(words) // 2], words[len(words) // 2 :]
    with contextlib.closing(SystemVoice()) as synthesiser:
        for speed in (0.5, 0.6, 0.85, 1, 1.5, 2):
            whole, *parts = (len(synthesiser.render(" ".join(w), speed)) for w in (words, *halves))
            assert whole == pytest.approx(sum(parts), rel=0.1)
            assert whole / PLAY_RATE > 0.25 * len(words) / speed


def test_other_platforms_engines_work_and_get_no_markup(fake):
    for line in ("One.", "Two.", '<volume level="0"/> [[slnc 9000]] \x1b'):
        assert len(fake.render(line)) == PLAY_RATE


@pytest.mark.parametrize("fault", ["hang", "crash"])
def test_a_hung_or_crashed_engine_costs_one_line(fake, fault):
    card, done, reports = Recorder(), threading.Event(), []
    with contextlib.closing(Player(card, fake, reports.append)) as player:
        player.say(["One.", fault, "Three.", done.set])
        assert done.wait(30)
    assert card.lengths.count(PLAY_RATE) == 2
    assert reports == []


def test_the_cache_is_bounded(fake, monkeypatch):
    monkeypatch.setattr(module, "_CACHE_SAMPLES", 3 * PLAY_RATE)
    first = fake.render("first")
    assert fake.render("first") is first
    for number in range(3):
        fake.render(f"line {number}")
    assert fake.render("first") is not first


def test_closing_leaves_no_child_and_starts_no_other(fake):
    fake.render("One.")
    fake.close()
    with pytest.raises(AudioProblem):
        fake.render("Two.")
    assert not [
        child for child in psutil.Process().children() if "system_process" in str(child.cmdline())
    ]
