import contextlib
import errno
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import ROOT, clip, run
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rivals import Rival
from voiceguess.language.intents import Meaning
from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.storage import profiles, scores
from voiceguess.storage.scores import Scores

KIND = "computer 1..100"
IMPORT = "from voiceguess.storage.scores import Scores"
SAVE = f"Scores(exit).change({KIND!r}, 5, 1)"
TAKES = [[[-20.0] * 25] * 3] * 2
# As the first release wrote them. These must open for ever.
SCORES_1 = '{"format": 1, "wins": {"computer 1..100": {"4": 2, "7": 1}, "player any": {"3": 1}}}'
PROFILE_1 = json.dumps({"format": 1, "words": {"higher": TAKES}})
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([KIND, "4", "yes", "rival", "player"]), inner)
    ),
    max_leaves=6,
)


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def test_format_1_opens():
    put(scores.path(), SCORES_1)
    put(profiles.path("mine"), PROFILE_1)
    assert "I guess, 1 to 100: 3 games, average 5, best 4" in run("scores").stdout
    assert profiles.load("mine") == {Meaning.HIGHER: TAKES}


def test_the_files_that_the_first_release_wrote_open_whole_and_stay_whole(home):
    shutil.copytree(ROOT / "tests" / "format-1", home)
    settings = (home / "settings.toml").read_bytes()
    done = run("--text", "--max", 100, typed="speak quickly\nr\ny\nscores\n")
    assert (done.stderr, "I have won 2 games" in done.stdout) == ("", True)
    assert (home / "settings.toml").read_bytes() == settings.replace(b"= 0.85", b"= 1.0")
    assert "You guess, 1 to 1: 1 game" in run("scores").stdout
    assert "sure, higher" in run("hear", "--profile", "mine", clip("warmer")).stdout


@pytest.mark.parametrize("release", ["bb4184d", "7ba0a4c"])
def test_the_scores_that_each_release_wrote_open_whole_and_stay_whole_after_a_match(release):
    written = (ROOT / "tests" / "released-scores" / f"{release}.json").read_bytes()
    put(scores.path(), written)
    listed = run("scores")
    assert "I guess, 1 to 100: 3 games, average 1.7, best 1" in listed.stdout
    assert (listed.stderr, scores.path().read_bytes()) == ("", written)
    run("--text", "--match", "--max", 7, typed="r\ny\nr\ngive up\n" * 2)
    assert json.loads(scores.path().read_bytes()) == {
        "format": 2,
        "wins": json.loads(written)["wins"] | {"computer 1..7": {"1": 2}},
        "matches": [{"player": 0, "computer": 2, "rival": "sharp"}],
    }
    assert set(listed.stdout.splitlines()) < set(run("scores").stdout.splitlines())


def test_matches_and_the_streak_last_between_runs():
    store = Scores(pytest.fail)
    for match in MatchOver(2, 0), MatchOver(1, 1), *[MatchOver(2, 1, Rival.FAIR)] * 2:
        store.add(match)
    store.change("retaken 1..9", 2, +1)
    assert run("scores").stdout.splitlines() == [
        "You guess and take one back, 1 to 9: 1 game, average 2",
        "Matches against the fair rival: you won 2, lost 0 and drew 0",
        "Matches against the sharp rival: you won 1, lost 0 and drew 1",
        "Your current streak: 2",
    ]
    assert "won 3, lost 0 and drawn 1. Your streak is 2." in run("--text", typed="scores\n").stdout


def test_scores_last_between_runs_and_follow_an_undo():
    run("--text", "--max", 100, typed="r\nh\ny\ny\nr\ny\nundo\nq\n")
    assert (
        "I have won 1 game like this. My average is 2, and my best is 2."
        in run("--text", "--max", 100, typed="scores\n").stdout
    )


def test_games_at_once_lose_nothing():
    script = f"{IMPORT}\nfor _ in range(25): {SAVE}"
    players = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [player.wait() for player in players] == [0, 0, 0]
    assert Scores(pytest.fail).load().tally(KIND).games == 75


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff\0", SCORES_1[:30], "[" * 100_000, SCORES_1.replace("2", "-2"), "[]"],
    ids=len,
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(damage):
    messages = []
    for _ in range(2):
        put(scores.path(), damage)
        before = scores.path().read_bytes()
        Scores(messages.append).change(KIND, 5, 1)
    kept = sorted(scores.path().parent.glob("*.damaged-*"))
    assert [file.read_bytes() for file in kept] == [before, before]
    assert str(kept[1]) in messages[1]
    assert Scores(pytest.fail).load().tally(KIND).games == 1


def test_a_newer_file_is_left_alone():
    put(scores.path(), '{"format": 3}')
    messages = []
    Scores(messages.append).change(KIND, 5, 1)
    assert "newer voiceguess" in messages[0]
    assert scores.path().read_text() == '{"format": 3}'


def test_a_full_disk_loses_nothing(monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    put(scores.path(), SCORES_1)
    monkeypatch.setattr(os, "fsync", full)
    messages = []
    Scores(messages.append).change(KIND, 5, 1)
    assert "No space left" in messages[0]
    assert scores.path().read_text() == SCORES_1
    assert not list(scores.path().parent.glob(".draft*"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_during_a_save_loses_nothing_and_leaves_no_lock_or_draft():
    put(scores.path(), SCORES_1)
    script = f"{IMPORT}; import os; os.fsync = lambda _: os.kill(os.getpid(), 9); {SAVE}"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -signal.SIGKILL
    Scores(pytest.fail).change(KIND, 5, 1)
    assert Scores(pytest.fail).load().tally(KIND).games == 4
    assert not list(scores.path().parent.glob(".draft*"))


def test_a_home_that_cannot_be_written_does_not_stop_the_game(home):
    home.write_text("a file, where the folder should be")
    done = run("--text", typed="r\ny\ny\nspeak slowly\nr\ny\nn\n")
    assert done.returncode == 0
    assert "over 2 games" in done.stdout
    assert done.stderr.count("VOICEGUESS_HOME") == 2  # once for the scores, once for the settings


@given(JSON)
def test_any_json_is_either_loaded_or_called_damaged(value):
    for fields in ({"wins": value}, {"wins": {}, "matches": value}):
        put(scores.path(), json.dumps({"format": 2, **fields}))
        record = Scores(lambda message: None).load()
        assert all(tally.average >= 0 for tally in record.wins.values())
        assert record.streak <= len(record.matches)
    put(profiles.path("mine"), json.dumps({"format": 1, "words": value}))
    with pytest.raises(FileProblem, match="damaged"):
        profiles.load("mine")


@given(
    st.text(max_size=8)
    | st.sampled_from(["../x", "/etc/x", "a/b", "a\\b", "C:x", "..", "NUL", "a\n"])
)
def test_no_profile_name_leads_out_of_our_folder(name):
    with contextlib.suppress(UsageProblem):
        assert profiles.path(name).resolve().parent == profiles.folder().resolve()
        assert name.isprintable()
        assert not set(name) & set("\\:.")


def test_profiles_are_listed_and_deleted():
    profiles.update("mine", {Meaning.HIGHER: TAKES})
    profiles.update("mine", {Meaning.LOWER: TAKES})
    assert run("profiles").stdout == "mine: higher, lower\n"
    assert run("profiles", "--delete", "mine").returncode == 0
    assert "There is no profile" in run("profiles", "--delete", "mine").stderr
