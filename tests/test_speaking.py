import contextlib
import sys
import threading

import psutil
import pytest

from voiceguess.devices.samples import PLAY_RATE
from voiceguess.problems import AudioProblem
from voiceguess.speaking import synthesiser as module
from voiceguess.speaking.mouth import Mouth
from voiceguess.speaking.synthesiser import Synthesiser

# Like the Windows driver it speaks once for each engine, and like the macOS one it writes AIFF.
FAKE_PYTTSX3 = """
import os, time, numpy, soundfile
class Engine:
    spent = False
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
    with contextlib.closing(Synthesiser()) as synthesiser:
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
    with contextlib.closing(Synthesiser()) as synthesiser:
        usual, slow = (synthesiser.render("Is it five hundred?", speed) for speed in (1, 0.5))
        assert 0.5 * PLAY_RATE < len(usual) < 0.7 * len(slow)
        assert not synthesiser.choose_voice("no such voice")
        assert synthesiser.choose_voice(synthesiser.voices()[0][1].upper())
        assert synthesiser.render("Is it five hundred?").tolist() != usual.tolist()


def test_other_platforms_engines_work_and_get_no_markup(fake):
    for line in ("One.", "Two.", '<volume level="0"/> [[slnc 9000]] \x1b'):
        assert len(fake.render(line)) == PLAY_RATE


@pytest.mark.parametrize("fault", ["hang", "crash"])
def test_a_hung_or_crashed_engine_costs_one_line(fake, fault):
    card, done, reports = Recorder(), threading.Event(), []
    with contextlib.closing(Mouth(card, fake, reports.append)) as mouth:
        mouth.say(["One.", fault, "Three.", done.set])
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
        child for child in psutil.Process().children() if "engine_process" in str(child.cmdline())
    ]
