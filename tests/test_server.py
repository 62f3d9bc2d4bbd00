"""The server, as a page and as a stranger see it."""

import html
import json
import re
import threading
import time

import numpy as np
import pytest
import soxr

from bench.clips import whole
from bench.tab import DEVICE_RATE, Refused
from tests.helpers import ClipVoice, sound
from tests.hosting import Host
from voiceguess.devices.samples import RATE
from voiceguess.dialog import conversation
from voiceguess.language.record import ENGLISH, named
from voiceguess.problems import AudioProblem
from voiceguess.recognition.speech import SpeechRecogniser
from voiceguess.runtime import audio
from voiceguess.storage import profiles, roster
from voiceguess.web import form
from voiceguess.web.routes import PAGE

OPENING = {"game": "", "edits": {}, "playing": {}, "faults": {}, "rate": 48000, "text": "{}"}
OPENING |= {"guest": profiles.new_guest(), "player": "", "change": ["add", "Mia"]}


def refusal(action, *arguments, **options):
    with pytest.raises(Refused) as refused:
        action(*arguments, **options)
    return refused.value


def labels(buttons):
    return [button["label"] for button in buttons]


def say(tab, word):
    """Once the game listens. The sound is sent in one piece, as soon as it can have been made."""
    tab.until("turn", lambda turn: turn["doing"] == "listening")
    samples = sound(word) if isinstance(word, str) else whole(word)
    heard = soxr.resample(np.pad(samples, (RATE // 4, RATE * 3 // 4)), RATE, DEVICE_RATE)
    heard += np.random.default_rng(0).normal(0, 1e-4, len(heard)).astype(np.float32)
    time.sleep(len(heard) / DEVICE_RATE)
    tab.unread += tab.exchange(np.stack([heard, 0 * heard], axis=1))


@pytest.mark.parametrize(
    ("flags", "browsers", "query", "code"),
    [
        ((), "de-CH,de;q=0.9,en;q=0.8", "", "de"),
        ((), "nl, FR;q=0.5", "", "fr"),
        ((), "*", "", "en"),
        (("--language", "es"), "de", "", "es"),
        (("--language", "es"), "de", "?language=fr", "fr"),
        ((), "de", "?language=../en", "de"),
    ],
)
def test_the_language_is_the_pages_or_the_hosts_or_the_browsers(
    host, tab, flags, browsers, query, code
):
    player, headers = tab(host(*flags), opened=False), {"Accept-Language": browsers}
    assert f'<html lang="{code}">' in player.request(query, headers=headers)
    garbled = refusal(player.request, f"open{query}", b"{", headers)
    assert garbled.text == named(code).lines["message.garbled"]


def test_a_game_by_touch_and_typing_has_the_terminals_events(host, tab):
    server = host("--max", "7")
    player = tab(server)
    assert player.scene["asked"].endswith("Press ready when you have one.")
    scene = player.answer("Ready")
    assert labels(scene["answers"]) == ["Lower", "Yes", "Higher"]
    assert "Undo" not in labels(scene["commands"])
    assert player.answer("Lower", "Undo", "Higher")["number"] == "6"
    player.type("a bit lower")
    player.until("scene")
    player.pick("Yes")
    assert player.until("scene")["found"]
    assert profiles.read(player.who["guest"]).scores.tally("computer 1..7").wins == {3: 1}
    assert player.answer("End")["asked"] == "Do you want to stop playing?"  # a tap may be a slip
    player.pick("Yes")
    assert player.until("over") == ""
    result = {"event": "result", "outcome": "won", "guesses": 3, "number": "5", "average": 3}
    assert server.events("result") == [result | {"game": 1}]


def test_a_second_tap_does_not_answer_the_next_question(host, tab):
    server = host("--max", "100")
    player = tab(server)
    player.answer("Ready")
    player.pick("Higher")
    player.pick("Higher")
    player.type("lower")
    assert [player.until("late") for _ in range(2)] == ["", "lower"]
    assert server.meanings() == ["ready", "higher"]


def test_a_tap_does_not_answer_the_guess_that_a_correction_has_put_in_its_place(host, tab):
    player = tab(host("--max", "100"))
    before = player.answer("Ready", "Higher")
    player.type("sorry, I meant lower")
    assert player.until("scene")["number"] == "25"
    player.scene = before
    player.pick("Yes")
    assert player.until("late") == ""


def test_an_answer_to_one_game_never_counts_in_another(host, tab):
    server = host("--max", "100")
    player, other = tab(server), tab(server)
    other.scene = player.scene  # as when a page outlives its game
    other.pick("Ready")
    assert (other.until("late"), server.meanings()) == ("", [])


def test_tabs_play_apart_and_share_the_engines(host, tab):
    server = host("--max", "100")
    one, other = (tab(server, input="voice") for _ in range(2))
    one.answer("Ready", "Higher")
    other.answer("Ready")
    for player, word, guess in (one, "lower", "62"), (other, "higher", "75"):
        say(player, word)
        assert player.until("scene")["number"] == guess
    assert (server.loads, server.voices_made) == (1, 2)


def test_a_game_goes_on_at_the_same_question_with_new_settings_but_not_a_new_range(host, tab):
    server = host("--max", "100", "--seed", "2")
    player = tab(server, kind="player")
    player.answer("Ready")
    player.type("20")
    player.until("scene")
    player.exchange(leaving=True)
    assert player.exchange() == [["asleep", None]]
    player.edits["kids"] = True
    assert player.open().until("scene")["asked"] == "Bigger than 20. Your guess?"
    player.edits["max"] = "1,000"
    assert player.open().until("scene")["number"] == "1 to 1,000"
    assert {event["game"] for event in server.seen} == {1}


def test_a_page_that_missed_a_spoken_choice_does_not_take_it_back(host, tab):
    player = tab(host(), max="20")
    player.type("1 to 1000 and I guess")
    player.until("scene")
    playing = player.open().until("scene")["fields"]
    assert (playing["kind"], playing["max"]) == ("player", "1000")


def test_a_reply_that_never_arrived_is_shown_on_return(host, tab):
    player = tab(host("--max", "1"))
    player.answer("Ready")
    player.pick("Yes")
    player.exchange()
    assert player.open().until("scene")["said"][0].startswith("Got it!")


def test_a_tap_counts_though_the_game_was_opened_again_meanwhile(host, tab):
    player = tab(host("--max", "100"))
    player.answer("Ready")
    player.pick("Higher")
    assert player.open().until("scene", lambda scene: scene["number"] != "50")["number"] == "75"


def test_a_game_has_one_page_at_a_time(host, tab):
    server = host()
    first, second = tab(server), tab(server, opened=False)
    second.seat = first.seat
    second.open()
    assert "another tab" in refusal(first.exchange).text


def test_an_abandoned_game_gives_up_its_threads_and_is_then_forgotten(host, tab):
    server = host(away_secs=0.5, sleep_secs=0.5)
    before = set(threading.enumerate())
    player = tab(server, opened=False, input="voice").open()
    # The pool that reads the profiles is the server's own, and has a fixed size.
    while new := {t for t in threading.enumerate() if not t.name.startswith("asyncio")} - before:
        # One that is only starting cannot be joined yet, and comes round again.
        for thread in [each for each in new if each.is_alive()]:
            thread.join(60)
            assert not thread.is_alive(), thread.name
    assert server.events("prompt")
    name = player.seat["game"]
    assert player.open().seat["game"] != name
    assert "left too long" in player.until("notice")


def test_one_games_failure_ends_no_other(host, tab, monkeypatch):
    server = host("--max", "100")
    typist, speaker, other = tab(server), tab(server, input="voice"), tab(server, input="voice")
    with monkeypatch.context() as patch:
        patch.setattr(conversation, "step", lambda *_: 1 / 0)
        typist.type("ready")
        assert ENGLISH.lines["fault.game"] in typist.until("over")
        assert "game failed with ZeroDivisionError" in server.events("say")[-1]["text"]
    with monkeypatch.context() as patch:
        patch.setattr(SpeechRecogniser, "recognise", lambda *_: 1 / 0)
        say(speaker, "ready")
        assert ENGLISH.lines["fault.game"] in speaker.until("over")
        assert "listener thread failed" in server.events("say")[-1]["text"]
    say(other, "stop")
    assert "stop" in other.until("heard")["text"]
    assert server.loads == 2  # the one that failed may have been left in mid-utterance


@pytest.mark.parametrize(
    ("fault", "broken", "method", "way"),
    [("speech", ClipVoice, "render", "keyboard"), ("listening", Host, "loader", "voice")],
)
def test_a_guest_is_told_of_a_fault_in_their_language_and_the_host_of_its_cause(
    host, tab, monkeypatch, fault, broken, method, way
):
    def fail(*_):
        raise AudioProblem("It is broken. Try --mend.")

    monkeypatch.setattr(broken, method, fail if broken is ClipVoice else lambda *_: fail)
    server = host("--language", "de")
    notice = tab(server, input=way, opened=False).open().until("notice")
    assert notice.startswith(named("de").lines[f"fault.{fault}"])
    assert "--" not in notice
    assert any("Try --mend." in event["text"] for event in server.events("say"))


def test_word_of_a_silent_microphone_stays_until_it_is_heard_from(host, tab, monkeypatch):
    monkeypatch.setattr(audio, "_MUTED_AFTER_SECS", -1)
    player = tab(host(), input="voice", opened=False).open()
    assert "nothing but silence" in player.until("notice")
    player.type("ready")
    player.until("scene", lambda scene: scene["number"] == "512")
    say(player, "higher")
    assert player.until("notice") == ""  # had typing cleared it, no such news would be left


def test_a_number_too_long_to_say_is_only_shown(host, tab):
    player = tab(host("--max", "9" * 500))
    assert "too long to say" in player.until("notice")
    assert len(player.answer("Ready")["number"]) > 500


@pytest.mark.parametrize("fault", sorted(set(ENGLISH.table("device")) - {"crowded", "if_muted"}))
def test_without_a_microphone_it_says_why_and_plays_on(host, tab, fault):
    player = tab(host(), opened=False, input="voice").open(microphone=fault)
    assert "Press ready" in player.until("scene")["asked"]
    assert ENGLISH.lines[f"device.{fault}"] in player.until("notice")
    assert not player.listens
    assert player.answer("Ready")["number"] == "512"


def test_past_the_limits_on_games_and_microphones_it_says_so(host, tab):
    server = host(games=2, microphones=1)
    first, second = (tab(server, input="voice") for _ in range(2))
    assert (first.listens, second.listens) == (True, False)
    assert "the limit is 1." in second.until("notice")
    third = tab(server, opened=False, input="voice")
    refused = refusal(third.open)
    assert (refused.status, "2 games" in refused.text) == (503, True)
    assert not second.open().listens  # a reload is no third game
    first.exchange(leaving=True)
    assert third.open().listens


@pytest.mark.parametrize("limit", ["openings", "requests", "acts", "sound_secs"])
def test_past_a_rate_it_says_so(host, tab, limit):
    player = tab(host(**{f"{limit}_rate": (0, 3)}), opened=False).open()

    def again():
        player.send("talk")
        return player.open() if limit == "openings" else player.exchange(np.zeros((DEVICE_RATE, 2)))

    for _ in range(2 if limit == "openings" else 3):
        again()
    refused = refusal(again)
    assert (refused.status, refused.text) == (429, ENGLISH.lines["message.too_fast"])


def test_a_request_that_is_too_large_is_refused_before_it_is_read(host, tab):
    refused = refusal(tab(host()).request, "exchange", b"", {"Content-Length": "1000001"})
    assert (refused.status, "1,000,000 bytes" in refused.text) == (413, True)


def test_a_stranger_can_start_read_and_answer_nothing(host, tab):
    server = host()
    player = tab(server)
    port = server.url.split(":")[2].split("/")[0]
    opening = dict(OPENING)
    ready = ["type", player.scene["question"], "ready"]
    requests = {"": None, "main.js": None, "open": opening}
    requests |= dict.fromkeys(("choose", "players", "move"), opening)
    requests["exchange"] = player.seat | {"serial": 1, "acts": [ready]}
    strangers = [
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": f"example.test:{port}"},
        {"Host": f"example.test:{port}", "Origin": f"http://example.test:{port}"},
        {"Host": f"localhost.example.test:{port}"},
    ]
    for path, body in requests.items():
        for start in ("/", "/the-secre/", "/the-secret2/", "/%C3%A9/", "//"):
            assert refusal(player.request, start + path, body).status == 403
        for headers in strangers:
            assert refusal(player.request, path, body, headers).status == 403
    assert refusal(player.request, "..%2Froutes.py").status == 404
    assert (len(server.events("prompt")), server.meanings(), roster.keys()) == (1, [], [])
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    player.unread = json.loads(player.request("exchange", requests["exchange"], own))
    assert player.until("scene")["number"] == "512"


def test_a_garbled_request_is_refused_and_the_game_goes_on(host, tab):
    player = tab(host())
    opening = dict(OPENING)
    anywhere = [b"", b"\xff", b"[" * 100_000, b"9" * 5000, [], "text", {}]
    odd = [{"rate": value} for value in (0, "fast", float("nan"), float("inf"))]
    odd += [{"faults": value} for value in ([], {"microphone": "other"})]
    odd += [{"edits": value} for value in (3, {"kind": []}, {"speed": 9}, {"min": 1}, {"seed": 1})]
    odd += [{"guest": value} for value in (3, "", "Mia", "~../x")]
    acts = [{"acts": value} for value in (3, [3], [["type", "", 3]], [["pick", "1", []]])]
    acts += [{"sound": value} for value in ("?", "AAAA", 3)]
    acts += [{"serial": value} for value in (None, "first")]
    seat = player.seat | {"serial": 1}
    bodies = {"open": [opening | each for each in odd], "exchange": [seat | each for each in acts]}
    for path, some in bodies.items():
        for body in (*anywhere, *some):
            assert refusal(player.request, path, body).status == 400, body
    assert player.answer("Ready")["number"] == "512"


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"min": "50", "max": "ten"}, "The lowest number, 50, is above the highest, 10."),
        ({"min": "50", "kids": True}, "above the highest, 20."),
        ({"kind": "fib", "strict": True}, "A strict game allows no fib. Change one of them."),
        ({"max": "lots"}, "Highest number: type a whole number"),
    ],
)
def test_choices_that_cannot_be_are_named_in_the_pages_words(host, tab, choices, words):
    refused = refusal(tab(host(), opened=False).choose, **choices)
    assert (refused.status, words in refused.text) == (422, True)


def test_every_word_for_the_page_is_used_and_it_names_no_other_site(host, tab):
    sources = {file.name: file.read_text("utf-8") for file in PAGE.iterdir()}
    in_the_form = re.findall(r"> ?([^<>]+?) ?<", html.unescape(form.fieldsets(ENGLISH)))
    others = {key for key, text in ENGLISH.table("page").items() if text not in in_the_form}
    assert others <= set(re.findall(r"\$(\w+)", sources["index.html"]))
    assert "$" not in tab(host(), opened=False).request("")
    addresses = {found for text in sources.values() for found in re.findall(r"\w+://[^/]+", text)}
    assert addresses == {"http://www.w3.org"}  # the name of SVG, which is never fetched
