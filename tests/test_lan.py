"""`serve --lan`: its certificate, its secret and its code."""

import contextlib
import json
import ssl
import sys
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from bench.tab import Refused, Tab
from tests.helpers import run
from tests.test_serve import served
from voiceguess.problems import Problem
from voiceguess.web import lan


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


def test_a_missing_certificate_gets_a_message():
    done = run("serve", "--lan", "--certificate", "missing.pem")
    assert (done.returncode, "Cannot use missing.pem: No such file" in done.stderr) == (2, True)
