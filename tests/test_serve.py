"""The `serve` command: its address, its certificate, and how it ends."""

import contextlib
import json
import os
import signal
import socket
import ssl
import sys
from datetime import timedelta
from urllib.parse import urlsplit

import psutil
import pytest

from bench.room import VOICEGUESS, Running
from bench.tab import Refused, Tab
from tests.helpers import run
from tests.test_server import say
from voiceguess.problems import Problem
from voiceguess.web import lan


@contextlib.contextmanager
def served(*flags):
    command = (*VOICEGUESS, "serve", "--port", "0", "--no-browser")
    with contextlib.closing(Running(os.environ, *flags, command=command)) as server:
        server.url = server.until("serving")["url"]
        yield server


def test_it_serves_only_this_computer_with_a_new_secret_and_its_flags_as_the_defaults(home):
    with served("--text", "--max", "9") as server, served("--text") as other:
        address = urlsplit(server.url)
        assert server.seen[0] == {"event": "serving", "url": server.url}
        assert (address.scheme, address.hostname, address.fragment) == ("http", "127.0.0.1", "")
        assert len(address.path) > 20
        assert address.path != urlsplit(other.url).path
        with contextlib.closing(Tab(server.url).open()) as tab:
            assert tab.until("scene")["number"] == "1 to 9"
            assert "AudioWorkletProcessor" in tab.request("worklet.js")
        assert server.until("prompt")["game"] == 1
    assert not home.exists()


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


@pytest.mark.skipif(sys.platform == "win32", reason="uses a shell script")
def test_it_opens_the_page_and_what_the_browser_prints_stays_out_of_the_json(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho Opening.\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    os.mkfifo(opened)
    env, command = os.environ | {"BROWSER": str(browser)}, (*VOICEGUESS, "serve")
    with contextlib.closing(Running(env, "--port", "0", "--text", command=command)) as server:
        url = server.until("serving")["url"]
        assert opened.read_text() == f"{url}\n"
        with contextlib.closing(Tab(url).open()):
            assert server.until("prompt")["asking"] == "ready"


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
        ("--lan --certificate missing.pem", "Cannot use missing.pem: No such file"),
    ],
)
def test_a_bad_flag_gets_a_message(flags, words):
    done = run("serve", "--no-browser", *flags.split())
    assert (done.returncode, words in done.stderr) == (2, True)


def test_the_home_network_gets_https_and_a_code_to_scan(home, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    with served("--lan", "--text") as server:
        address = urlsplit(server.url)
        assert address.scheme == "https"
        here = server.url.replace(address.hostname, "127.0.0.1")
        trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trust.load_verify_locations(home / "lan.pem")
        with contextlib.closing(Tab(here, trust).open()) as tab:
            tab.until("scene")
            assert tab.answer("Ready")["number"] == "512"
            with pytest.raises(Refused, match="403"):
                tab.request("", headers={"Host": "example.test"})
        server.process.stderr.reconfigure(encoding="utf-8")
        assert server.close().count("\N{FULL BLOCK}") > 100
    if sys.platform != "win32":
        assert {(home / name).stat().st_mode & 0o077 for name in ("lan.pem", "lan.json")} == {0}


def test_the_certificate_lasts_until_it_is_damaged_or_old_or_the_address_changes(home, monkeypatch):
    def start(address):
        monkeypatch.setattr(lan, "addresses", lambda: [address])
        return lan.door(None, None).secret, (home / "lan.pem").read_bytes()

    first = start("192.168.1.5")
    assert start("192.168.1.5") == first
    moved = start("192.168.1.6")
    (home / "lan.pem").write_bytes(moved[1][:-90])
    mended = start("192.168.1.6")
    monkeypatch.setattr(lan, "_RENEW_BEFORE", timedelta(days=900))
    secrets, certificates = zip(first, moved, mended, start("192.168.1.6"))
    assert (len(set(secrets)), len(set(certificates))) == (1, 4)


@pytest.mark.parametrize(
    ("name", "content"),
    [("lan.json", json.dumps({"format": 2})), ("lan.pem", "voiceguess certificate, format 2\n")],
)
def test_a_newer_releases_file_is_left_alone(home, name, content):
    home.mkdir()
    (home / name).write_text(content)
    with pytest.raises(Problem, match="newer voiceguess"):
        lan.door(None, None)
    assert (home / name).read_text() == content


def test_the_users_own_certificate_gives_the_address_its_name(home, tmp_path):
    both = lan._self_signed(["game.school.test", "*.class.test"], [])
    certificate, key, other = (tmp_path / name for name in ("own.crt", "own.key", "other.key"))
    cut = both.index(b"-----BEGIN PRIVATE")
    certificate.write_bytes(b"\xef\xbb\xbf" + both[:cut].replace(b"\n", b"\r\n"))  # from Notepad
    key.write_bytes(both[cut:])
    other.write_bytes(lan._self_signed([], []))
    door = lan.door(str(certificate), str(key))
    assert door.hosts[0] == "game.school.test"
    names = ("game.school.test", "one.class.test", "school.test", "a.b.class.test")
    assert [door.is_our_name(name) for name in names] == [True, True, False, False]
    assert not (home / "lan.pem").exists()
    with pytest.raises(Problem, match="no certificate with its key"):
        lan.door(str(certificate), str(other))
