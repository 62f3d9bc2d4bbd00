"""These fetch a model with the real client, from a hub that runs inside the test."""

import hashlib
import http.server
import os
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest
from huggingface_hub import constants, file_download

from tests.helpers import ROOT, room_for_only, run
from voiceguess.models import WHISPER
from voiceguess.problems import FileProblem

WEIGHTS = b"weights" * 1000
DIGEST = hashlib.sha256(WEIGHTS).hexdigest()
MODEL = replace(WHISPER, sha256={"weights.bin": DIGEST})


class Hub(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        lacks_it = self.server.only_main and "/main/" not in self.path
        self.send_response(404 if lacks_it else self.server.status)
        if lacks_it:
            self.send_header("X-Error-Code", "RevisionNotFound")
        self.send_header("X-Repo-Commit", "a" * 40 if self.server.only_main else MODEL.revision)
        self.send_header("ETag", DIGEST)
        self.send_header("Content-Length", str(len(WEIGHTS)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = http.server.HTTPServer(("127.0.0.1", 0), Hub)
    server.status, server.content, server.only_main = 200, WEIGHTS, False

    def address(repository, name, revision, **_):
        return f"http://127.0.0.1:{server.server_port}/{repository}/resolve/{revision}/{name}"

    monkeypatch.setattr(file_download, "hf_hub_url", address)
    for name, value in {
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": False,
        "HF_HUB_ETAG_TIMEOUT": 10,
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        "HF_HUB_DISABLE_TELEMETRY": True,
    }.items():
        monkeypatch.setattr(constants, name, value)
    if sys.platform == "win32":  # Most users may not make links, and Wine only pretends to.
        monkeypatch.setattr(file_download, "are_symlinks_supported", lambda *_: False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(time, "sleep", lambda seconds: None)  # The client sleeps between its tries.
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        yield server
        server.shutdown()


def fault():
    with pytest.raises(FileProblem) as raised:
        MODEL.download()
    return str(raised.value)


@pytest.mark.parametrize(
    ("status", "advice"),
    [*((status, "refuses") for status in (401, 403, 404)), (429, "later"), (503, "later")],
)
def test_a_refusal_is_told_from_a_server_that_is_down(hub, status, advice):
    hub.status = status
    message = fault()
    assert f"answered {status}" in message
    assert advice in message
    assert "connection" not in message


def test_only_a_lost_connection_is_blamed_on_the_connection(hub, monkeypatch):
    monkeypatch.setattr(Hub, "do_HEAD", lambda request: None)  # The server hangs up.
    assert "Check the connection" in fault()


def test_offline_mode_is_named(tmp_path):
    done = run("download", env=os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"})
    assert (done.returncode, "connection" in done.stderr) == (1, False)
    assert "HF_HUB_OFFLINE" in done.stderr
    assert "--hearing basic meanwhile" in done.stderr


def test_a_full_disk_is_named(hub):
    with room_for_only(len(WEIGHTS) // 2):
        assert "make room, or set HF_HOME" in fault()


def test_a_copy_that_fills_the_disk_leaves_no_draft(hub, tmp_path):
    (tmp_path / "weights.bin").write_bytes(WEIGHTS)
    with room_for_only(len(WEIGHTS) // 2), pytest.raises(FileProblem, match="make room"):
        MODEL.adopt(tmp_path)
    assert not [path for path in (tmp_path / "hub").rglob("*") if path.is_file()]


def test_other_content_is_refused(hub):
    hub.content = WEIGHTS[::-1]
    assert "not the one expected" in fault()


@pytest.mark.parametrize("only_main", [False, True], ids=["hub", "mirror"])
@pytest.mark.parametrize("came_by", ["download", "folder"])
def test_a_damaged_model_is_repaired(hub, tmp_path, came_by, only_main):
    """A model that was copied in is a plain file, as all are on Windows. Others are links."""
    hub.only_main = only_main
    (tmp_path / "weights.bin").write_bytes(WEIGHTS)
    folder = MODEL.download() if came_by == "download" else MODEL.adopt(tmp_path)
    (folder / "weights.bin").write_bytes(b"cut short")
    assert not MODEL.is_intact(MODEL.find())
    MODEL.download()
    assert MODEL.is_intact(MODEL.find())


COPY_AND_FIND = """
import dataclasses, pathlib, sys
from voiceguess.models import WHISPER
model = dataclasses.replace(WHISPER, sha256={"weights.bin": sys.argv[2]})
model.adopt(pathlib.Path(sys.argv[1]))
print(model.find() / "weights.bin")
assert "huggingface_hub.file_download" not in sys.modules, "it is slow to import"
from huggingface_hub import try_to_load_from_cache
print(try_to_load_from_cache(model.repository, "weights.bin", revision=model.revision))
"""


@pytest.mark.parametrize("variable", ["HF_HOME", "HF_HUB_CACHE"])
@pytest.mark.parametrize("place", ["$HOME/x", "~/x"])
def test_the_cache_is_where_the_library_has_it(tmp_path, variable, place):
    (tmp_path / "weights.bin").write_bytes(WEIGHTS)
    env = {name: value for name, value in os.environ.items() if not name.endswith("HUB_CACHE")}
    env |= {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", COPY_AND_FIND, tmp_path, DIGEST]
    output = subprocess.check_output(command, env=env | {variable: place}, cwd=tmp_path, text=True)
    ours, theirs = map(Path, output.splitlines())
    assert ours == theirs
    assert ours.is_relative_to(tmp_path / "x")


def test_the_typed_game_does_not_import_the_library():
    done = run("--text", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "voiceguess.cli" in done.stderr
    assert "huggingface_hub" not in done.stderr
