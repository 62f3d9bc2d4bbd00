"""These test how the natural voice's lines are kept between runs."""

import os

import numpy as np

from tests.helpers import room_for_only
from tests.test_speaking import Scripted
from voiceguess.devices.samples import PLAY_RATE
from voiceguess.speaking.disk_cache import DiskCached


def test_lines_are_kept_between_runs_within_a_bound(tmp_path):
    voice = Scripted()
    DiskCached(voice, tmp_path, "one").render("a", 1)
    [first] = tmp_path.iterdir()
    for text in "bacada":
        for file in tmp_path.iterdir():  # A coarse clock must not make two lines equally old.
            os.utime(file, (file.stat().st_mtime - 60,) * 2)
        cache = DiskCached(voice, tmp_path, "one", most_bytes=2.5 * first.stat().st_size)
        assert len(cache.render(text, 1)) == PLAY_RATE
    assert (voice.lines, len(list(tmp_path.iterdir()))) == (list("abcd"), 2)


def test_a_line_is_kept_for_its_own_voice_and_speed_alone(tmp_path):
    voice = Scripted()
    for name, speed in [("one", 1), ("one", 1.5), ("other", 1)] * 2:
        DiskCached(voice, tmp_path, name).render("a", speed)
    assert voice.lines == ["a"] * 3


def test_any_damage_means_that_the_line_is_rendered_again_and_kept(tmp_path):
    cache = DiskCached(voice := Scripted(), tmp_path, "one")
    cache.render("a", 1)
    [file] = tmp_path.iterdir()
    whole = file.read_bytes()
    flipped = [whole[:at] + bytes([byte ^ 8]) + whole[at + 1 :] for at, byte in enumerate(whole)]
    for renders, content in enumerate([*flipped, b"", b"junk", whole[:-1]], 2):
        file.write_bytes(content)
        for _ in range(2):
            assert np.abs(cache.render("a", 1) - np.ones(PLAY_RATE)).max() < 1e-4
        assert len(voice.lines) == renders
    assert list(tmp_path.iterdir()) == [file]


def test_a_folder_that_cannot_be_made_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert len(DiskCached(Scripted(), tmp_path / "file" / "in", "one").render("a", 1)) == PLAY_RATE


def test_a_full_disk_leaves_no_part_of_a_line(tmp_path):
    with room_for_only(50):
        samples = DiskCached(Scripted(), tmp_path, "one").render("a", 1)
    assert (len(samples), list(tmp_path.iterdir())) == (PLAY_RATE, [])
