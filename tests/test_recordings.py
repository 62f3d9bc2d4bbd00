"""These test recordings as phones, browsers and archivers leave them."""

import shutil
import subprocess

import pytest

from tests.conftest import require
from tests.helpers import clip, events_of
from tests.recognisers import call


def converted(said, file, *options, speaker="john"):
    require(shutil.which("ffmpeg"), "ffmpeg")
    file.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["ffmpeg", "-v", "error", "-i", clip(said, speaker), *options, file], check=True)
    return file


def test_what_phones_and_browsers_save_is_heard_or_named(tmp_path):
    kinds = {"m4a": "M4A", "webm": "WebM", "aac": "AAC", "wma": "WMA"}
    files = [
        converted("higher", tmp_path / f"a b.{kind}", "-ac", "2", "-ar", "48000") for kind in kinds
    ]
    misnamed = shutil.copy(files[0], tmp_path / "-m4a.wav")
    heard = events_of(call("hear", "--json", *files, misnamed))
    assert [line["meaning"] for line in heard] == ["higher"] * 5
    without_ffmpeg = events_of(call("hear", "--json", *files, PATH=""))
    for line, name in zip(without_ffmpeg, kinds.values(), strict=True):
        assert f"it is {name}" in line["error"]
        assert "install ffmpeg" in line["error"]
    files[0].write_bytes(files[0].read_bytes()[:500])
    assert "M4A or MP4, but is cut short" in call("hear", files[0]).stderr


@pytest.mark.parametrize("form", ["flac", "wav", "ogg", "webm"])
def test_a_recording_with_no_length_in_its_header_is_heard(tmp_path, form):
    require(shutil.which("ffmpeg"), "ffmpeg")
    piped = subprocess.check_output(["ffmpeg", "-v", "error", "-i", clip("yes"), "-f", form, "-"])
    (tmp_path / "piped").write_bytes(piped)
    assert "sure, yes" in call("hear", tmp_path / "piped").stdout


def test_teach_passes_over_litter_asks_for_ffmpeg_and_quotes_the_name(tmp_path):
    for speaker in ("john", "cori"):
        converted("higher", tmp_path / "words" / "higher" / f"{speaker}.m4a", speaker=speaker)
    for litter in ("__MACOSX/higher/._john.m4a", "higher/Thumbs.db", "notes/read me.txt"):
        (tmp_path / "words" / litter).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "words" / litter).touch()
    command = ("teach", "--profile", "Anna Lee", "--from", tmp_path / "words")
    refused = call(*command, PATH="")
    assert (refused.returncode, "install ffmpeg" in refused.stderr) == (1, True)
    assert "at least" not in refused.stderr
    done = call(*command)
    assert (done.returncode, done.stderr.count("is left out"), "notes" in done.stderr) == (
        0,
        1,
        True,
    )
    assert 'voiceguess --profile "Anna Lee"' in done.stdout
    assert '--profile "Bo Li"`' in call("--profile", "Bo Li").stderr
