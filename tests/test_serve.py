"""The `serve` command: its address, its children, and how it ends."""

import asyncio
import contextlib
import errno
import os
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import psutil
import pytest

from bench.room import VOICEGUESS, Running
from bench.tab import Tab
from tests.helpers import run
from tests.test_server import say
from tests.test_taught import HUMS, hum, teach
from voiceguess.storage import secret


@contextlib.contextmanager
def served(*flags):
    command = (*VOICEGUESS, "serve", "--port", "0", "--no-browser")
    with contextlib.closing(Running(os.environ, *flags, command=command)) as server:
        server.url = server.until("serving")["url"]
        yield server


def test_it_serves_only_this_computer_at_a_lasting_address_with_its_flags_as_the_defaults(home):
    with served("--text", "--max", "9") as server, served("--text") as other:
        address = urlsplit(server.url)
        assert server.seen[0] == {"event": "serving", "url": server.url}
        assert (address.scheme, address.hostname, address.fragment) == ("http", "127.0.0.1", "")
        assert len(address.path) > 20
        assert address.path == urlsplit(other.url).path
        with contextlib.closing(Tab(server.url).open()) as tab:
            assert tab.until("scene")["number"] == "1 to 9"
            assert "AudioWorkletProcessor" in tab.request("worklet.js")
        assert server.until("prompt")["game"] == 1
    assert [file.name for file in home.glob("[!.]*")] == ["lan.json"]


@pytest.mark.parametrize("damage", ["", '{"format": 1, "secret": "short"}'])
def test_a_damaged_secret_is_kept_and_named_and_its_successor_lasts(home, damage):
    first, messages = secret.of_the_address(pytest.fail), []
    (home / "lan.json").write_text(damage)
    second = secret.of_the_address(messages.append)
    assert first != second == secret.of_the_address(pytest.fail)
    assert (home / "lan.json.damaged-1").read_text() == damage
    assert "lan.json.damaged-1" in messages[0]


def test_a_secret_from_a_newer_release_is_left_alone(home):
    home.mkdir()
    (home / "lan.json").write_text('{"format": 2}')
    assert len(secret.of_the_address((messages := []).append)) > 20
    assert "newer voiceguess" in messages[0]
    assert (home / "lan.json").read_text() == '{"format": 2}'


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_in_mid_game_leaves_no_child():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with served() as server, contextlib.closing(Tab(server.url).open()) as tab:
        tab.until("sound")
        process = psutil.Process(server.process.pid)
        children = process.children()
        listening = [each for each in process.net_connections() if each.status == "LISTEN"]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 130
        assert len(children) == 3  # two speak, and one listens
        assert not any(child.is_running() for child in children)
        assert server.close().strip().endswith("Ctrl-C stops the game.")


@pytest.mark.skipif(sys.platform == "win32", reason="a launcher stands between it and its children")
def test_if_the_hearing_process_dies_the_buttons_work_and_a_reload_brings_it_back():
    with served("--output", "text") as server, contextlib.closing(Tab(server.url).open()) as tab:
        tab.until("scene")
        for child in psutil.Process(server.process.pid).children():
            if "hearing_process" in str(child.cmdline()):
                child.kill()
        assert "Reload" in tab.until("notice")
        assert tab.answer("Ready")["number"] == "512"
        say(tab.open(), "lower")
        assert tab.until("scene")["number"] == "256"


def test_the_hearing_process_listens_for_the_words_of_the_tabs_player(tmp_path):
    teach(tmp_path / "examples", HUMS)
    with served("--output", "text") as server, contextlib.closing(Tab(server.url)) as tab:
        tab.who["player"] = "mine"
        tab.open().until("scene")
        say(tab, hum(tmp_path / "yes.wav", HUMS["yes"], 99))
        assert tab.until("scene")["number"] == "512"


@pytest.mark.skipif(sys.platform == "win32", reason="uses a shell script")
@pytest.mark.parametrize("snaps", [False, True])
def test_it_opens_the_page_by_a_private_file_and_the_browser_stays_out_of_the_json(tmp_path, snaps):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    (tmp_path / ("snap" if snaps else "Documents")).mkdir()
    browser.write_text(f'#!/bin/sh\necho Opening.\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    os.mkfifo(opened)
    env = os.environ | {"BROWSER": str(browser), "HOME": str(tmp_path)}
    command = (*VOICEGUESS, "serve")
    with contextlib.closing(Running(env, "--port", "0", "--text", command=command)) as server:
        url = server.until("serving")["url"]
        given = opened.read_text().strip()
        assert urlsplit(url).path.strip("/") not in given
        file = Path(url2pathname(urlsplit(given).path))
        assert f'content="0; url={url}"' in file.read_text()
        assert {each.stat().st_mode & 0o077 for each in (file, file.parent)} == {0}
        assert (file.parent.parent == tmp_path) is snaps
        with contextlib.closing(Tab(url).open()):
            assert server.until("prompt")["asking"] == "ready"
    assert not file.parent.exists()


def test_it_goes_on_serving_after_a_failed_accept(host, monkeypatch):
    """As when a tablet leaves the Wi-Fi while it connects."""
    failures = []

    def fail_once(owner):
        usual = owner.accept

        def accept(*arguments):
            if not failures:
                failures.append(owner)
                raise OSError(errno.ENETUNREACH, "The network name is no longer available")
            return usual(*arguments)

        monkeypatch.setattr(owner, "accept", accept)

    server = host("--text")
    with contextlib.closing(Tab(server.url).open()):  # so the loop is up, with its own sockets
        fail_once(socket.socket)
        if sys.platform == "win32":
            fail_once(asyncio.IocpProactor)
        for _ in range(2):
            with contextlib.closing(Tab(server.url).open()) as tab:
                assert tab.until("scene")["number"] == "1 to 1,024"
    assert failures


def test_past_the_limit_on_connections_it_hangs_up_and_fetching_a_file_keeps_none(host):
    server = host("--text", connections=2)
    with contextlib.ExitStack() as stack:
        first, second, third = (
            stack.enter_context(contextlib.closing(Tab(server.url))) for _ in "123"
        )
        assert "<html" in third.request("")
        for tab in first, second:
            tab.open().until("scene")
        with pytest.raises(ConnectionError):
            third.open()
        third.close()
        assert first.request("main.js")
        second.exchange()  # by the end of which the server has closed that connection
        assert third.open().until("scene")["number"] == "1 to 1,024"


def test_a_port_in_use_gets_a_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("serve", "--text", "--no-browser", "--port", port)
    assert done.returncode == 1
    assert f"port {port}" in done.stderr and "--port 0" in done.stderr


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--port 70000", "0 to 65535"),
        ("--key k", "Give --certificate too"),
        ("--certificate c", "Give --lan too"),
        ("--microphones 0", "1 to 99"),
    ],
)
def test_a_bad_flag_gets_a_message(flags, words):
    done = run("serve", "--no-browser", *flags.split())
    assert (done.returncode, words in done.stderr) == (2, True)
