"""The host keeps each browser's player, whatever the network or another tab does."""

import json

import pytest

from tests.helpers import run
from tests.hosting import Host
from tests.test_server import refusal, say
from tests.test_storage import RELEASE, put
from tests.test_taught import HUMS, hum, teach
from voiceguess.engine.match import MatchOver
from voiceguess.engine.tally import Record, Tally
from voiceguess.language.intents import Meaning
from voiceguess.language.record import ENGLISH
from voiceguess.storage import profiles, roster

BROWSER = (RELEASE / "browser.json").read_text()
ITS_SCORES = Record({"computer 1..1000": Tally({1: 1, 2: 1})}, (MatchOver(0, 2),))


def as_player(tab, server, key, **choices):
    player = tab(server, opened=False, **choices)
    player.who["player"] = key
    player.open().until("scene")
    return player


def test_a_guest_is_kept_from_their_first_result_or_choice_and_apart_from_the_terminal(
    host, tab, home
):
    server = host("--max", "1", "--input", "keyboard")
    player = tab(server, opened=False)
    player.edits = {}
    assert player.open().until("scene")["said"][0].startswith("Hello!")
    assert not home.exists()
    player.type("speak slowly")
    player.until("scene")
    player.answer("Ready", "Yes")
    kept = profiles.read(player.who["guest"])
    assert (kept.choices, kept.scores.games) == ({"speed": 0.85}, 1)
    assert [each.name for each in home.iterdir()] == ["guests"]
    player.seat = {"game": ""}
    assert player.open().until("scene")["said"] == ["Welcome back! We have played 1 game."]
    assert tab(server).scene["said"][0].startswith("Hello!")


def test_a_result_is_stored_once_though_its_reply_never_arrives(host, tab):
    player = tab(host("--max", "1"))
    player.answer("Ready")
    player.pick("Yes")
    player.exchange()
    for _ in range(2):
        assert player.open().until("scene")["found"]
    assert profiles.read(player.who["guest"]).scores.games == 1


def test_a_lost_match_counts_though_its_tab_never_comes_back(tab):
    with Host().serve("--match", "--max", "7") as server:
        player = tab(server)
        player.answer("Ready", "Yes", "Ready", "Give up", "Ready", "Yes")
        player.close()
    assert profiles.read(player.who["guest"]).scores.matches == (MatchOver(0, 2),)


def test_two_tabs_and_a_terminal_keep_every_game_and_boast_of_no_false_best(host, tab):
    server, key = host("--max", "100"), roster.add("Mia").key
    one, other = (as_player(tab, server, key) for _ in range(2))
    one.answer("Ready", "Higher", "Higher", "Higher", "Yes", "Yes")
    other.answer("Ready", "Lower", "Yes")
    assert "best" in other.scene["said"][0]
    run("--text", "--max", 100, "--profile", "Mia", typed="r\nl\nh\nh\nh\ny\n")
    assert "best" not in one.answer("Ready", "Lower", "Lower", "Yes")["said"][0]
    assert profiles.read(key).scores.tally("computer 1..100").wins == {2: 1, 3: 1, 4: 1, 5: 1}


def test_the_hosts_profile_is_the_player_of_a_browser_that_has_chosen_none(host, tab):
    mia, tom = roster.add("Mia"), roster.add("Tom")
    server = host("--profile", "mia")
    for chosen, playing in ("", mia), ("Gone", mia), ("../scores", mia), (tom.key, tom):
        assert as_player(tab, server, chosen).scene["player"]["name"] == playing.name


def test_a_guest_who_takes_a_name_keeps_everything_and_leaves_an_empty_guest(host, tab):
    player = tab(host("--max", "1"), patience=3)
    player.answer("Ready", "Yes")
    guest = player.who["guest"]
    named = profiles.read(player.post("players", change=["rename", guest, " Mia "])["changed"])
    assert (named.name, named.scores.games, named.choices["patience"]) == ("Mia", 1, 3)
    assert (profiles.read(guest).scores, profiles.read(guest).choices) == (Record(), {})


def test_a_name_that_is_refused_loses_nothing_and_no_browser_reaches_anothers_guest(host, tab):
    server = host()
    player, other = tab(server), tab(server).add("Mia")
    refused = refusal(player.post, "players", change=["rename", player.who["guest"], "mia"])
    assert (refused.status, "already a player called Mia" in refused.text) == (422, True)
    put(profiles.path(profiles.NAMELESS), "{}")
    for key in player.who["guest"], profiles.NAMELESS, "../scores":
        listed = other.post("players", change=["delete", key])["players"]
    assert [each["key"] for each in listed] == [other.who["guest"], "Mia"]
    assert profiles.read(player.who["guest"]).choices
    assert profiles.path(profiles.NAMELESS).exists()


def test_a_deleted_player_does_not_come_back_with_their_next_win(host, tab):
    server = host("--max", "1")
    player = as_player(tab, server, roster.add("Mia").key)
    player.answer("Ready")
    tab(server).post("players", change=["delete", "Mia"])
    player.answer("Yes")
    assert ENGLISH.lines["fault.deleted"] in player.until("notice")
    assert (roster.keys(), player.open().until("scene")["player"]["name"]) == ([], "")


def test_a_page_is_refitted_for_a_player_who_answers_otherwise_even_if_it_missed_that(host, tab):
    server = host()
    tab(server, opened=False).add("Tom").choose(input="switch", language="de")
    player = tab(server)
    player.type("I'm Tom")
    assert player.until("refit") == {"player": "Tom", "language": "de"}
    assert player.open().until("refit")["player"] == "Tom"
    player.who["player"] = "Tom"
    assert player.open().until("scene")["said"] == ["Hallo, Tom!"]
    assert player.until("offer")["label"]


def test_a_damaged_choice_gets_a_notice_and_the_game_starts(host, tab, home):
    server = host()
    put(profiles.path("Mia"), '{"format": 2, "choices": {"pace": "slow", "max": 9}}')
    player = tab(server, opened=False)
    player.who["player"] = "Mia"
    assert ENGLISH.lines["fault.damaged"] in player.choose()["notice"]
    assert "Mia.json.damaged-1" in server.warnings[0]
    assert player.open().until("scene")["number"] == "1 to 9"


def test_what_release_306d140_left_in_a_browser_is_moved_exactly_once(host, tab):
    server = host()
    player, twin = tab(server, opened=False), tab(server, opened=False)
    for each in player, player, twin:
        assert each.post("move", text=BROWSER) == {"moved": True, "notice": ""}
    choices = {"max": 1000, "speed": 1.5, "kind": "match", "terse": True, "pace": 2.5}
    for each in player, twin:
        kept = profiles.read(each.who["guest"])
        assert (kept.scores, kept.choices) == (
            ITS_SCORES,
            choices | {"input": "switch", "switch": "key"},
        )
    on_another_port = tab(host(), opened=False)
    on_another_port.who = player.who
    on_another_port.post("move", text=BROWSER)
    assert profiles.read(player.who["guest"]).scores.games == 4


@pytest.mark.parametrize(
    ("damaged", "games"),
    [
        (BROWSER.replace("1.5", '"fast"'), 2),
        (BROWSER.replace("1,000", "lots"), 2),
        (BROWSER.replace('"2":1', '"2":null'), 1),
        (BROWSER.replace('"sharp"', "[]"), 2),
        (json.dumps(json.loads(BROWSER) | {"choices": None}), 2),
        (BROWSER[:50], 0),
        ("null", 0),
    ],
    ids=range(7),
)
def test_of_damaged_storage_the_rest_is_moved_and_a_copy_is_kept(host, tab, home, damaged, games):
    player = tab(host(), opened=False)
    answer = player.post("move", text=damaged)
    assert (answer["moved"], ENGLISH.lines["fault.damaged"] in answer["notice"]) == (True, True)
    assert [file.read_text() for file in home.glob("guests/*.damaged-*")] == [damaged]
    assert profiles.read(player.who["guest"]).scores.games == games


def test_storage_that_is_newer_or_cannot_be_saved_stays_in_the_browser(host, tab, home):
    player = tab(host(), opened=False)
    assert not player.post("move", text='{"format": 3}')["moved"]
    home.write_text("a file, where the folder should be")
    answer = player.post("move", text=BROWSER)
    assert (answer["moved"], ENGLISH.lines["fault.saving"] in answer["notice"]) == (False, True)
    assert not player.choose(speed=1.5)["saved"]


def test_each_tab_hears_its_own_players_words(host, tab, tmp_path):
    teach(tmp_path, HUMS)
    words = profiles.read("mine").words
    swapped = words | {Meaning.HIGHER: words[Meaning.LOWER], Meaning.LOWER: words[Meaning.HIGHER]}
    roster.add("other", profiles.Profile(words=swapped))
    server, sound = host("--max", "100"), hum(tmp_path / "new.wav", HUMS["higher"], 99)
    tabs = [as_player(tab, server, key, input="voice") for key in ("mine", "other")]
    for player, guess in zip(tabs, ("75", "25")):
        player.answer("Ready")
        say(player, sound)
        assert player.until("scene")["number"] == guess
    assert server.loads == 1


def at_the_menu(player):
    return player.until("scene", lambda scene: scene["asked"] == "What shall we do?")


def teaches(player, folder, word, glide, seed=0):
    """Give five takes, and return how many the page showed as each was asked for."""
    player.pick(f"Teach {word}")
    shown = []
    for take in range(5):
        shown += [row["takes"] for row in player.until("scene")["words"] if row["word"] == word]
        say(player, hum(folder / "take.wav", glide, seed + take))
    at_the_menu(player)
    return shown


@pytest.mark.slow
def test_words_are_taught_named_if_alike_tried_and_kept_only_if_the_player_agrees(
    host, tab, tmp_path
):
    player = tab(host(), opened=False).add("Mia")
    player.open().until("scene")
    player.pick("Teach my own words")
    assert player.until("teach") is True
    player.open(teaching=True)
    assert ENGLISH.lines["teach.no_recording"] in at_the_menu(player)["said"]
    assert teaches(player, tmp_path, "yes", HUMS["yes"]) == [0, 1, 2, 3, 4]
    teaches(player, tmp_path, "no", HUMS["yes"], seed=10)
    assert "your yes and your no sound too alike" in player.scene["said"][0]
    player.pick("Redo no")
    player.until("scene")
    player.pick("Stop")
    at_the_menu(player)
    at_the_menu(player.open(teaching=True))  # A reload keeps the takes.
    assert [row["takes"] for row in player.scene["words"]] == [0, 0, 5, 5]
    player.pick("Redo no")
    for take in range(5):
        say(player, hum(tmp_path / "take.wav", HUMS["no"], take))
    assert at_the_menu(player)["said"] == []
    player.pick("Try them")
    for word in "yes", "no":
        say(player, hum(tmp_path / "try.wav", HUMS[word], 99))
        assert player.until("scene")["asked"] == f"I heard {word}."
    at_the_menu(player)
    assert player.answer("Finish")["asked"] == "Shall I keep these words for Mia?"
    assert profiles.read("Mia").words == {}
    player.pick("Yes")
    assert player.until("teach") is False
    assert [len(takes) for takes in profiles.read("Mia").words.values()] == [5, 5]


@pytest.mark.slow
def test_a_switch_can_teach_a_word_and_refuse_to_keep_it(host, tab, tmp_path):
    def press_at(label):
        offer = player.until("offer", lambda offer: offer["label"] == label)
        player.send("pick", player.scene["question"], offer["key"])

    player = tab(host(), opened=False, input="switch", pace=0.5).add("Mia").open(teaching=True)
    press_at("Teach higher")
    for take in range(5):
        say(player, hum(tmp_path / "take.wav", HUMS["higher"], take))
    press_at("Finish")
    press_at("No")
    assert (player.until("teach"), profiles.read("Mia").words) == (False, {})
    assert at_the_menu(player.open(teaching=True))["words"][0]["takes"] == 0


def test_teaching_with_no_microphone_says_why(host, tab):
    player = tab(host(), opened=False).open(teaching=True, microphone="refused")
    at_the_menu(player)
    assert player.answer("Teach yes")["said"] == [ENGLISH.lines["device.refused"]]
