import contextlib
import logging
import subprocess
import sys
import tempfile
import threading
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from tests.helpers import room_for_only
from voiceguess.devices.advice import fix
from voiceguess.devices.samples import PLAY_RATE
from voiceguess.language.record import CODES, ENGLISH, named
from voiceguess.problems import AudioProblem
from voiceguess.runtime.voices import two_voices
from voiceguess.speaking import system_process
from voiceguess.speaking.playback import Playback
from voiceguess.speaking.speech import LineCache, LineTooLong, Speech
from voiceguess.speaking.system_voice import SystemVoice

# Like the Windows driver it speaks once for each engine, and like the macOS one it writes AIFF.
FAKE_PYTTSX3 = """
import os, time, numpy, soundfile
class Engine:
    spent, driver_name = False, "other"
    def connect(self, topic, callback): self.callbacks = {topic: callback}
    def setProperty(self, name, value): pass
    def save_to_file(self, text, file): self.job = text, file
    def runAndWait(self):
        text, file = self.job
        print("chatter", flush=True)
        if "error" in text: self.callbacks["error"](name=None, exception=OSError("no\\nlicence"))
        if "empty" in text: soundfile.write(file, [], 44100)
        if "mute" in text or "empty" in text: return
        if "hang" in text: time.sleep(1000)
        if "crash" in text or set(text) & set("<>[]\\x1b"): os._exit(1)
        if not self.spent: soundfile.write(file, numpy.ones(44100) / 2, 44100, format="AIFF")
        self.spent = True
"""


@pytest.fixture
def fake(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text(FAKE_PYTTSX3)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    with contextlib.closing(SystemVoice(ENGLISH)) as voice:
        yield voice


class Recorder:
    """This stands in for the sound card."""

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
    with contextlib.closing(SystemVoice(ENGLISH)) as voice:
        usual, slow = (voice.render("Is it five hundred?", speed) for speed in (1, 0.5))
        assert 0.5 * PLAY_RATE < len(usual) < 0.7 * len(slow)
        assert not voice.choose("no such voice")
        assert voice.choose(voice.voices()[0][1].upper())
        assert voice.render("Is it five hundred?", 1).tolist() != usual.tolist()


@pytest.fixture(params=[0, 4], ids=["idle", "busy"])
def load(request):
    hogs = [subprocess.Popen([sys.executable, "-c", "while 1: 0"]) for _ in range(request.param)]
    yield
    for hog in hogs:
        hog.kill()
        hog.wait()


def test_the_longest_line_is_whole_at_every_speed(load):
    """Whole means as long as its words are when each half is rendered alone."""
    words = max((w for w in ENGLISH.lines.values() if isinstance(w, str)), key=len).split()
    halves = words[: len(words) // 2], words[len(words) // 2 :]
    with contextlib.closing(SystemVoice(ENGLISH)) as voice:
        for speed in (0.5, 0.6, 0.85, 1, 1.5, 2):
            whole, *parts = (len(voice.render(" ".join(w), speed)) for w in (words, *halves))
            assert whole == pytest.approx(sum(parts), rel=0.1)
            assert whole / PLAY_RATE > 0.25 * len(words) / speed


def test_other_platforms_engines_work_and_get_no_markup(fake):
    for line in ("One.", "Two.", '<volume level="0"/> [[slnc 9000]] \x1b'):
        assert len(fake.render(line, 1)) == PLAY_RATE


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hang", "gave no answer in 3 seconds. The machine may be too busy."),
        ("crash", "is not working .chatter.. Try another --voice."),
        ("error mute", "failed .OSError: no licence.. Try another --voice."),
        ("error empty", "failed .OSError: no licence.. Try another --voice."),
        ("mute", "wrote no sound. Try another --voice."),
        ("far too many words to fit in one second " * 3, "cut a line short"),
    ],
    ids=["hang", "crash", "error", "error-and-empty-file", "mute", "cut"],
)
def test_a_fault_is_named_rightly_and_the_next_line_is_spoken(fake, line, message):
    fake.render("One.", 1)
    with pytest.raises(AudioProblem, match=message):
        fake.render(line, 1)
    assert len(fake.render("Three.", 1)) == PLAY_RATE


def test_an_error_that_still_lets_the_line_be_spoken_is_only_logged(fake, caplog):
    logging.disable(logging.NOTSET)
    caplog.set_level(logging.INFO)
    assert len(fake.render("error", 1)) == PLAY_RATE
    assert "licence" in caplog.text


def test_the_real_engine_names_a_full_disk():
    with room_for_only(2000):
        voice = SystemVoice(ENGLISH)  # Its child keeps the limit.
    with contextlib.closing(voice), pytest.raises(AudioProblem, match=r"too large.*has room"):
        voice.render("Is it five hundred?", 1)


def test_a_temporary_folder_that_cannot_be_used_is_named(fake, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(AudioProblem, match=r"nowhere to write.*temporary folder"):
        fake.render("One.", 1)


def test_only_an_engine_that_never_started_is_to_be_installed(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise OSError('no libespeak')")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    with contextlib.closing(SystemVoice(ENGLISH)) as voice, pytest.raises(AudioProblem) as fault:
        voice.render("One.", 1)
    assert f"(OSError: no libespeak). {fix('speech')}" in str(fault.value)


class Token:
    """This is a voice as Windows gives it."""

    def __init__(self, name, language):
        self.Id, self.GetDescription = f"HKEY\\{name}", lambda: name
        self.GetAttribute = {"Language": language}.__getitem__ if language else {}.__getitem__


def engine_of(driver_name, current, *listed, language="en"):
    chosen = []
    engine = SimpleNamespace(
        driver_name=driver_name,
        proxy=SimpleNamespace(
            _driver=SimpleNamespace(_tts=SimpleNamespace(GetVoices=lambda: listed))
        ),
        getProperty=(
            {"voice": current} | ({"voices": listed} if driver_name == "nsss" else {})
        ).__getitem__,
        setProperty=lambda name, value: name == "voice" and chosen.append(value),
        connect=lambda *_: None,
        save_to_file=lambda *_: None,
        runAndWait=lambda: None,
    )
    pyttsx3, line = SimpleNamespace(Engine=lambda: engine), {"text": "", "rate": 1, "file": ""}
    answer = system_process.serve(pyttsx3, line | {"voice": "", "language": language}, {})
    names = system_process.serve(pyttsx3, {"all": True, "language": language}, {})["voices"]
    return [name for _, name in names], None if answer.get("lacks_language") else chosen


def test_windows_voices_are_listed_whatever_their_language_and_an_english_one_speaks():
    tokens = (
        Token("Hedda", "407"),
        Token("Odd", None),
        Token("Anna", "409;9"),
        Token("Hazel", "809"),
    )
    assert engine_of("sapi5", "HKEY\\Hedda", *tokens) == (
        ["Hedda", "Odd", "Anna", "Hazel"],
        ["HKEY\\Anna"],
    )
    assert engine_of("sapi5", "HKEY\\Hazel", *tokens)[1] == []
    assert engine_of("sapi5", "HKEY\\Hedda", tokens[0])[1] == []
    assert engine_of("sapi5", "HKEY\\Hazel", *tokens, language="de")[1] == ["HKEY\\Hedda"]
    assert engine_of("sapi5", "HKEY\\Hazel", *tokens, language="fr-fr")[1] is None


def test_a_mac_set_to_another_language_speaks_in_a_plain_english_voice():
    tags = {"Albert": "en_US", "Anna": "de_DE", "Samantha": "en_US"}
    voices = [SimpleNamespace(id=name, name=name, languages=[tag]) for name, tag in tags.items()]
    assert engine_of("nsss", "Anna", *voices)[1] == ["Samantha"]
    assert engine_of("nsss", "Albert", *voices, language="de")[1] == ["Anna"]


def test_each_language_has_a_voice_of_its_own():
    lengths = set()
    for code in CODES:
        with contextlib.closing(SystemVoice(named(code))) as voice:
            lengths.add(round(len(voice.render("77", 1)), -3))
    assert len(lengths) == len(CODES)


def test_a_language_with_no_voice_is_explained():
    voice = SystemVoice(replace(named("de"), voice="zz"))
    with contextlib.closing(voice), pytest.raises(AudioProblem) as fault:
        voice.render("Hallo", 1)
    assert str(fault.value) == f"This system has no voice for Deutsch. {fix('speech')}"


@pytest.mark.parametrize(
    ("name", "notice"), [("natural", "speaks only English"), ("French", "No voice for Deutsch")]
)
def test_a_voice_for_another_language_gives_way_and_says_so(name, notice):
    notices = []
    for voice in two_voices(named("de"), name, notices.append):
        with contextlib.closing(voice):
            assert len(voice.render("Hallo", 1))
    assert [notice in text for text in notices] == [True]


class Scripted:
    """Every line of this voice lasts a second, and comes after whatever `trouble` does."""

    def __init__(self, trouble=lambda text: None):
        self.trouble, self.lines = trouble, []

    def render(self, text, speed):
        self.lines.append(text)
        self.trouble(text)
        return np.ones(PLAY_RATE, np.float32)

    def close(self):
        pass


def say(player, *lines):
    done = threading.Event()
    player.say([*lines, done.set])
    assert done.wait(30)


@pytest.mark.parametrize("failures", [1, 2])
def test_a_line_is_tried_again_and_never_skipped_in_silence(failures):
    def trouble(text):
        if text == "Two." and voice.lines.count(text) <= failures:
            raise AudioProblem("It broke.")

    card, reports, voice = Recorder(), [], Scripted(trouble)
    with contextlib.closing(Playback(card, Speech([voice, Scripted()]), reports.append)) as player:
        say(player, "One.", "Two.")
    first, second = card.lengths
    assert first == PLAY_RATE
    if failures == 1:
        assert (second > PLAY_RATE, reports) == (True, [])
    else:
        assert 0 < second < PLAY_RATE / 2  # This is the cue.
        assert [*map(str, reports)] == ["It broke."]


def test_a_line_too_long_for_a_shared_voice_silences_no_other():
    reports, voice = [], Scripted()
    speech = Speech([voice, Scripted()], many=True)
    with contextlib.closing(Playback(Recorder(), speech, reports.append)) as player:
        say(player, "One.", "9" * 601, "Two.")
    assert voice.lines == ["One.", "Two."]
    assert [*map(type, reports)] == [LineTooLong]


def test_a_line_that_is_needed_never_waits_for_one_being_rendered_ahead():
    stuck, free = threading.Event(), threading.Event()
    now, ahead = Scripted(), Scripted(lambda text: text == "Slow." and (stuck.set(), free.wait(60)))
    with contextlib.closing(Playback(Recorder(), Speech([now, ahead]), pytest.fail)) as player:
        player.prepare(["Ready.", "Slow."])
        assert stuck.wait(30)
        say(player, "Ready.", "Slow.", "New.")
        free.set()
    assert now.lines == ["Slow.", "New."]


def test_the_cache_is_bounded():
    cache, voice = LineCache(most_secs=3), Scripted()
    for text in "abacdab":
        cache.line(text, 1, voice)
    assert voice.lines == list("abcdb")


def test_closing_leaves_no_child_and_starts_no_other(fake):
    fake.render("One.", 1)
    fake.close()
    with pytest.raises(AudioProblem):
        fake.render("Two.", 1)
    assert not [
        child for child in psutil.Process().children() if "system_process" in str(child.cmdline())
    ]
