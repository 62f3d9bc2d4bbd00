"""`serve --lan`: its certificate, its secret and its code."""

import contextlib
import io
import re
import ssl
import sys
from datetime import timedelta
from urllib.parse import urlsplit

import ifaddr
import pytest

from bench.tab import Refused, Tab
from tests.helpers import run
from tests.test_serve import served
from voiceguess.devices import terminal
from voiceguess.problems import Problem
from voiceguess.storage import secret
from voiceguess.web import lan


def test_the_home_network_gets_https_and_a_code_to_scan(home, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.delenv("NO_COLOR", raising=False)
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
        code = [line for line in server.close().splitlines() if "\N{FULL BLOCK}" in line]
        assert len(code) > 15
        assert all(re.fullmatch("\x1b.38;5;231;48;5;16m[█▀▄ ]+\x1b.0m", line) for line in code)
    if sys.platform != "win32":
        assert {(home / name).stat().st_mode & 0o077 for name in ("lan.pem", "lan.json")} == {0}


def test_no_color_holds_for_the_code_too(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    terminal.draw("▀▄\n▄▀\n", shown := io.StringIO())
    assert shown.getvalue() == "▀▄\n▄▀\n"


@pytest.mark.parametrize(
    ("adapters", "routed"),
    [  # in the order in which they should come
        ({"en0": "10.0.0.7", "bridge100": "192.168.64.1"}, "10.0.0.7"),
        ({"wlan0": "172.20.10.2", "eth0": "192.168.1.9", "lxdbr0": "10.1.2.1"}, "172.20.10.2"),
        ({"br0": "10.0.0.7", "eth1": "192.168.1.9"}, "10.0.0.7"),  # a bridge may be the real one
        ({"Broadcom Wi-Fi": "10.0.0.7", "Hyper-V Virtual Adapter": "192.168.0.1"}, None),
        ({"wlan0": "10.0.0.7", "bridge100": "192.168.64.1"}, None),  # a router with no way out
        ({"en0": "192.168.1.9", "utun3": "10.8.0.2"}, "10.8.0.2"),
    ],
)
def test_the_address_that_a_tablet_can_reach_comes_first(monkeypatch, adapters, routed):
    useless = {"lo": "127.0.0.1", "eth9": "169.254.3.4", "eth8": ("fe80::1", 0, 2)}
    mocks = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in reversed((adapters | useless).items())
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: mocks)
    monkeypatch.setattr(lan, "_address_of_the_default_route", lambda: routed)
    assert lan.addresses() == list(adapters.values())


@pytest.mark.parametrize(("far_away", "found"), [("127.0.0.1", "127.0.0.1"), ("::1", None)])
def test_a_route_is_looked_up_and_there_may_be_none(monkeypatch, far_away, found):
    monkeypatch.setattr(lan, "_FAR_AWAY", (far_away, 9))
    assert lan._address_of_the_default_route() == found


def test_the_certificate_lasts_until_it_is_damaged_or_old_or_the_address_changes(home, monkeypatch):
    def start(address):
        monkeypatch.setattr(lan, "addresses", lambda: [address])
        return lan.site(secret.of_the_address(pytest.fail), None, None).secret, (
            home / "lan.pem"
        ).read_bytes()

    first = start("192.168.1.5")
    assert start("192.168.1.5") == first
    moved = start("192.168.1.6")
    (home / "lan.pem").write_bytes(moved[1][:-90])
    mended = start("192.168.1.6")
    monkeypatch.setattr(lan, "_RENEW_BEFORE", timedelta(days=900))
    secrets, certificates = zip(first, moved, mended, start("192.168.1.6"))
    assert (len(set(secrets)), len(set(certificates))) == (1, 4)


def test_a_newer_releases_certificate_is_left_alone(home):
    home.mkdir()
    (home / "lan.pem").write_text(content := "voiceguess certificate, format 2\n")
    with pytest.raises(Problem, match="newer voiceguess"):
        lan.site("", None, None)
    assert (home / "lan.pem").read_text() == content


def test_the_users_own_certificate_gives_the_address_its_name(home, tmp_path):
    both = lan._self_signed(["game.school.test", "*.class.test"], [])
    certificate, key, other = (tmp_path / name for name in ("own.crt", "own.key", "other.key"))
    cut = both.index(b"-----BEGIN PRIVATE")
    certificate.write_bytes(b"\xef\xbb\xbf" + both[:cut].replace(b"\n", b"\r\n"))  # from Notepad
    key.write_bytes(both[cut:])
    other.write_bytes(lan._self_signed([], []))
    site = lan.site("", str(certificate), str(key))
    assert site.hosts[0] == "game.school.test"
    names = ("game.school.test", "one.class.test", "school.test", "a.b.class.test")
    assert [site.is_our_name(name) for name in names] == [True, True, False, False]
    assert not (home / "lan.pem").exists()
    with pytest.raises(Problem, match="no certificate with its key"):
        lan.site("", str(certificate), str(other))


def test_a_missing_certificate_gets_a_message():
    done = run("serve", "--lan", "--certificate", "missing.pem")
    assert (done.returncode, "Cannot use missing.pem: No such file" in done.stderr) == (2, True)
