import contextlib
import errno
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import ROOT, clip, run
from voiceguess.dialog.events import Scored
from voiceguess.dialog.players import Player
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rivals import Rival
from voiceguess.language.intents import Meaning
from voiceguess.problems import UsageProblem
from voiceguess.storage import profiles, roster, secret
from voiceguess.storage.profiles import NAMELESS, path
from voiceguess.storage.store import Store

KIND = "computer 1..100"
IMPORT = "from tests.test_storage import WIN, keep"
SAVE = "assert keep(WIN) == []"
WIN = Scored(KIND, 5, 1)
RELEASE = ROOT / "tests" / "release-306d140"  # That release wrote these files.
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


def keep(*events, key=NAMELESS):
    """Store these events as one game would, and return what it reports."""
    (store := Store()).keep(Player(key), events)
    return [str(trouble) for trouble in store.new_troubles()]


def stored(key=NAMELESS):
    return profiles.load(key, pytest.fail)


def test_format_1_opens():
    put(path(NAMELESS), SCORES_1)
    put(profiles.path("mine"), PROFILE_1)
    assert "I guess, 1 to 100: 3 games, average 5, best 4" in run("scores").stdout
    assert stored("mine").words == {Meaning.HIGHER: TAKES}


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
    put(path(NAMELESS), written)
    listed = run("scores")
    assert "I guess, 1 to 100: 3 games, average 1.7, best 1" in listed.stdout
    assert (listed.stderr, path(NAMELESS).read_bytes()) == ("", written)
    run("--text", "--match", "--max", 7, typed="r\ny\nr\ngive up\n" * 2)
    assert json.loads(path(NAMELESS).read_bytes()) == {
        "format": 2,
        "wins": json.loads(written)["wins"] | {"computer 1..7": {"1": 2}},
        "matches": [{"player": 0, "computer": 2, "rival": "sharp"}],
    }
    assert set(listed.stdout.splitlines()) < set(run("scores").stdout.splitlines())


def test_matches_and_the_streak_last_between_runs():
    matches = MatchOver(2, 0), MatchOver(1, 1), *[MatchOver(2, 1, Rival.FAIR)] * 2
    assert keep(*matches, Scored("retaken 1..9", 2, +1)) == []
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
    players = [subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) for _ in range(3)]
    assert [player.wait() for player in players] == [0, 0, 0]
    assert stored().scores.tally(KIND).games == 75


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff\0", SCORES_1[:30], "[" * 100_000, '{"format": 1, "wins": 7}', "[]"],
    ids=len,
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(damage):
    messages = []
    for _ in range(2):
        put(path(NAMELESS), damage)
        before = path(NAMELESS).read_bytes()
        messages += keep(WIN)
    kept = sorted(path(NAMELESS).parent.glob("*.damaged-*"))
    assert [file.read_bytes() for file in kept] == [before, before]
    assert str(kept[1]) in messages[1]
    assert stored().scores.tally(KIND).games == 1


def test_one_damaged_value_takes_no_other_with_it():
    put(path(NAMELESS), damaged := SCORES_1.replace("2", "-2"))
    [message] = keep(WIN)
    assert Path(message.split("kept as ")[1].split(",")[0]).read_text() == damaged
    assert {kind: each.wins for kind, each in stored().scores.wins.items()} == {
        KIND: {5: 1, 7: 1},
        "player any": {3: 1},
    }


def test_a_result_that_could_not_be_saved_is_saved_once_with_the_next(monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    store = Store()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        store.keep(Player(), [WIN])
    store.keep(Player(), [WIN, WIN])
    assert (stored().scores.games, len(store.new_troubles())) == (3, 1)


def test_the_files_of_release_306d140_open_whole_and_keep_their_form(home):
    shutil.copytree(RELEASE, home)
    before = json.loads((RELEASE / "scores.json").read_bytes())
    done = run("--text", "--you-guess", "--max", 1, typed="up to 1\nmake it easier\n1\n")
    assert (done.stderr, (home / "settings.toml").read_bytes()) == (
        "",
        (RELEASE / "settings.toml").read_bytes(),
    )
    before["wins"]["player 1..1"]["1"] += 1
    assert json.loads(path(NAMELESS).read_bytes()) == before
    assert secret.of_the_address(pytest.fail) in (RELEASE / "lan.json").read_text()


def test_a_released_profile_becomes_a_player_and_keeps_its_words(home):
    shutil.copytree(ROOT / "tests" / "format-1", home)
    words = json.loads(path("mine").read_bytes())["words"]
    assert run("--text", "--profile", "mine", typed="r\ny\n").stderr == ""
    assert json.loads(path("mine").read_bytes())["words"] == words
    assert (stored("mine").name, stored("mine").scores.games) == ("mine", 1)


def test_a_newer_file_is_left_alone():
    put(path(NAMELESS), '{"format": 3}')
    messages = keep(WIN)
    assert "newer voiceguess" in messages[0]
    assert path(NAMELESS).read_text() == '{"format": 3}'


def test_a_full_disk_loses_nothing(monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    put(path(NAMELESS), SCORES_1)
    monkeypatch.setattr(os, "fsync", full)
    messages = keep(WIN)
    assert "No space left" in messages[0]
    assert path(NAMELESS).read_text() == SCORES_1
    assert not list(path(NAMELESS).parent.glob(".draft*"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_during_a_save_loses_nothing_and_leaves_no_lock_or_draft():
    put(path(NAMELESS), SCORES_1)
    script = f"{IMPORT}; import os; os.fsync = lambda _: os.kill(os.getpid(), 9); {SAVE}"
    assert (
        subprocess.run([sys.executable, "-c", script], check=False, cwd=ROOT).returncode
        == -signal.SIGKILL
    )
    assert keep(WIN) == []
    assert stored().scores.tally(KIND).games == 4
    assert not list(path(NAMELESS).parent.glob(".draft*"))


def test_a_home_that_cannot_be_written_does_not_stop_the_game(home):
    home.write_text("a file, where the folder should be")
    done = run("--text", typed="r\ny\ny\nspeak slowly\nr\ny\nn\n")
    assert done.returncode == 0
    assert "over 2 games" in done.stdout
    assert done.stderr.count("VOICEGUESS_HOME") == 2  # once for the scores, once for the settings


@given(JSON)
def test_any_json_is_either_loaded_or_called_damaged(value):
    for fields in ({"wins": value}, {"wins": {}, "matches": value}):
        put(path(NAMELESS), json.dumps({"format": 2, **fields}))
        record = profiles.read(NAMELESS).scores
        assert all(tally.average >= 0 for tally in record.wins.values())
        assert record.streak <= len(record.matches)
    for key in ("name", "look", "choices", "wins", "duels", "recent", "moved", "words"):
        put(path("mine"), json.dumps({"format": 2, key: value}))
        profile = profiles.read("mine")
        profiles.update("mine", lambda same: same, lambda damage: None)
        assert stored("mine") == replace(profile, is_whole=True)


def test_a_damaged_choice_falls_back_with_a_notice_and_the_rest_of_the_player_stays(home):
    choices = {"speed": "fast", "max": 50, "kind": 3}
    put(path("Mia"), damaged := json.dumps({"format": 2, "name": "Mia", "choices": choices}))
    done = run("--text", "--profile", "Mia")
    assert ("1 and 50" in done.stdout, "Mia.json is damaged" in done.stderr) == (True, True)
    assert (home / "profiles" / "Mia.json.damaged-1").read_text() == damaged
    assert run("--text", "--profile", "Mia").stderr == ""


def test_a_profile_from_a_newer_release_is_named_and_left_alone():
    put(path("Mia"), '{"format": 3}')
    assert "newer voiceguess" in run("--text", "--profile", "Mia").stderr
    assert "newer voiceguess" in run("profiles").stdout
    assert roster.add("Mia").key != "Mia"
    assert path("Mia").read_text() == '{"format": 3}'


@given(
    st.text(max_size=8)
    | st.sampled_from(
        ["../x", "/etc/x", "a/b", "a\\b", "C:x", "..", "NUL", "a\n", "con", "x" * 100]
    )
)
def test_no_name_leads_out_of_our_folder(name):
    with contextlib.suppress(UsageProblem):
        player = roster.add(name)
        assert path(player.key).resolve().parent == profiles.folder().resolve()
        assert re.fullmatch("(?!(?i:con|nul)$)[A-Za-z0-9 -]{2,40}", player.key)
        assert roster.find(player.name).key == player.key


@pytest.mark.parametrize(
    "name",
    ["李明", "प्रिया", "محمد", "علی\u200cمحمد", "O'Brien", "../x", "con", "$(ls)", "🦊", "ß" * 100],
)
def test_a_name_in_any_script_is_kept_as_text(name):
    assert roster.add(name).name == roster.find(name).name == name
    assert roster.quoted(name) == "NAME" or not set(name) & set("$'/")


@pytest.mark.parametrize(
    "name", ["", " ", "...", "a" * 101, "a\x1b[2J", "a\u202eb", "\u200d", "MÍA"]
)
def test_a_name_that_is_empty_too_long_hidden_or_taken_is_refused(name):
    roster.add("Mia")
    with pytest.raises(UsageProblem, match=r"1 to 100 characters|already a player called Mia"):
        roster.add(name)
    assert roster.keys() == ["Mia"]


def test_past_the_limits_on_players_and_guests_it_says_so(monkeypatch):
    for module in roster, profiles:
        monkeypatch.setattr(module, "MOST_PLAYERS", 2)
    assert [roster.add(name).look for name in ("Mia", "Tom")] == [0, 1]
    with pytest.raises(UsageProblem, match="2 players, which is the limit"):
        roster.add("Zoe")
    guests = [profiles.new_guest() for _ in range(3)]
    reports = [keep(WIN, key=guest) for guest in (*guests, guests[0])]
    assert ["the limit" in "".join(each) for each in reports] == [False, False, True, False]


def test_profiles_are_added_listed_renamed_and_deleted(home):
    assert "voiceguess --profile mine" in run("profiles", "--add", "mine").stdout
    for word in Meaning.HIGHER, Meaning.LOWER:
        profiles.update("mine", lambda old, word=word: old.taught({word: TAKES}), pytest.fail)
    assert run("profiles").stdout == "mine: higher, lower\n"
    assert run("profiles", "--rename", "MINE", "Anna Lee").returncode == 0
    assert run("profiles").stdout == "Anna Lee: higher, lower\n"
    put(home / "profiles" / "mine.json.damaged-1", PROFILE_1)
    assert run("profiles", "--delete", "anna lee").returncode == 0
    assert list(profiles.folder().glob("[!.]*")) == []
    assert "There is no profile" in run("profiles", "--delete", "mine").stderr
    assert "deleted" in keep(WIN, key="mine")[0]
    assert roster.keys() == []
