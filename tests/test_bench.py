"""The benchmarks judge fairly, and read a folder of clips as people really make one."""

import shutil
import subprocess
import sys

import pytest

from bench import clips, reading
from bench.clips import Clip
from bench.player import Player, cast_of
from tests.helpers import CLIPS, ROOT, clip
from tests.test_taught import HUMS, hum, write_examples
from voiceguess.decision import decide
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.record import ENGLISH
from voiceguess.problems import FileProblem

WORDS = ("ready", "higher", "lower", "yes", "no")


@pytest.mark.parametrize(
    ("said", "expect", "tolerate", "heard", "outcome"),
    [
        ("it's under sixty", "clue", "", "it's less than sixty", "right"),
        ("it's under sixty", "clue", "", "it's under sixteen", "wrong"),
        ("it's under sixty", "clue", "", "it's over sixty", "wrong"),
        ("it's under sixty", "clue::60", "", "it's under sixteen", "wrong"),
        ("it's forty two", "number:42", "", "it's forty two", "right"),
        ("it's forty two", "number:42", "", "it's thirty two", "wrong"),
        ("higher", "higher", "", "lower", "wrong"),
        ("higher", "higher", "", "banana", "ignored"),
        ("hello", "none", "", "help", "wrong"),
        ("hello", "none", "harmless", "help", "ignored"),
        ("hello", "none", "harmless", "lower", "wrong"),
    ],
)
def test_a_reply_is_right_only_in_meaning_and_numbers(said, expect, tolerate, heard, outcome):
    each = Clip(CLIPS, "set", "speaker", said, "answer", expect, tolerate)
    assert each.outcome(decide(grammar(ENGLISH, KINDS["answer"]).read(heard))) == outcome


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "clips").mkdir()
    for word in WORDS:
        shutil.copy(clip(word), tmp_path / "clips" / f"{word}.flac")
    rows = [f"{word}.flac\t{word}\t{'ready' if word == 'ready' else ''}" for word in WORDS]
    (tmp_path / "clips/clips.tsv").write_text("\n".join(["file\tsaid\tasking", *rows]))
    return tmp_path / "clips"


@pytest.mark.parametrize(
    "table",
    [
        "\N{BYTE ORDER MARK}file\tsaid\r\nyes.flac\tyes\r\n\r\n\t\r\n",
        'Said\t File \tExpect\tnotes\n"yes"\tyes.flac \tYes\tat home\n',
        "file\tsaid\texpect\nyes.flac\tyes",
    ],
)
def test_a_table_from_a_spreadsheet_is_read_as_a_clean_one(folder, table):
    (folder / "clips.tsv").write_bytes(table.encode())
    assert clips.read(folder) == [
        Clip(folder / "yes.flac", "all", "anyone", "yes", "answer", "yes", "")
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (b"", "must name its columns"),
        (b"file,said\nyes.flac,yes", "with tabs"),
        (b"file\tsaid\n", "lists no clips"),
        ("file\tsaid\nyes.flac\tyes".encode("utf-16"), "UTF-8"),
        (b"file\tsaid\nyes.flac\tyes\nyes.wav\tyes", 'line 3: there is no file "yes.wav"'),
        (b"file\tsaid\tasking\nyes.flac\tyes\tguess", 'asking is "guess"'),
        (b"file\tsaid\texpect\nyes.flac\tyes\tcorrect", 'expect is "correct"'),
    ],
)
def test_a_table_that_cannot_be_used_is_explained(folder, table, cause):
    (folder / "clips.tsv").write_bytes(table)
    with pytest.raises(FileProblem, match=cause):
        clips.read(folder)


def test_a_player_who_is_misheard_is_counted_as_such(simulated, folder):
    [ways] = cast_of(clips.read(folder), sentences=False).values()
    player = Player({"muddled": {**ways, "higher": ways["yes"]}}, "muddled", secret=3)
    player.play(simulated().start("--max", "3"), lambda samples: samples, interrupts=False)
    assert (player.found, player.misheard, player.utterances) == (False, 1, 2)


@pytest.mark.slow
def test_taught_words_are_scored_in_each_noise(tmp_path, model_folder):
    rows = ["file\tsaid\tset\texpect"]
    write_examples(tmp_path / "teach/anyone", HUMS)
    for word, glide in HUMS.items():
        hum(tmp_path / f"{word}.wav", glide, 99)
        rows.append(f"{word}.wav\thum\ttaught\t{'lower' if word == 'higher' else word}")
    (tmp_path / "clips.tsv").write_text("\n".join(rows))
    table = bench("taught", tmp_path, clip("banana"))
    assert "| set | clips | quiet | john-banana |" in table
    assert "| taught | 4 | 75.0 / 0.0 / 25.0 |" in table  # One of the clips has the wrong label.


def bench(name, *arguments):
    command = [sys.executable, "-m", f"bench.{name}", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


@pytest.mark.slow
def test_both_benchmarks_take_five_words_of_ones_own(folder, model_folder):
    assert "| all | 5 | 100.0 / 0.0 / 0.0 | 100.0 / 0.0 / 0.0 |" in bench("hearing", folder)
    rows = bench("games", folder, "--games", "1", "--rooms", "quiet", "television")
    assert "| quiet | 1 | 1 of 1 | 0.00 | 0 of " in rows
    assert "not played: There is no television.flac" in rows


@pytest.mark.parametrize("name", ["hearing", "games", "taught", "stages"])
def test_a_folder_with_no_table_is_explained(tmp_path, model_folder, name):
    assert "bench.make_clips" in bench(name, tmp_path)


def test_typed_lines_are_scored_with_a_third_put_aside(tmp_path):
    rows = [f"slips\t{said}\tanswer\thigher\t" for said in ("hihger", "lwoer", "banana")]
    (tmp_path / "lines.tsv").write_text("\n".join(["set\tsaid\tasking\texpect\ttolerate", *rows]))
    lines = list(reading.labelled(tmp_path))
    assert sorted(aside for _, aside in lines) == [False, False, True]
    counts = clips.count(reading.read(line) for line, _ in lines)
    assert counts == {"slips": {"right": 1, "asked": 1, "ignored": 1}}
