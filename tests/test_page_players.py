"""The page in Chromium: who is playing, and what a browser still remembers."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.hosting import Host
from tests.pages import BY_HAND, LOOKS, audit, button, choose, guest_of, hide, play, shows, write
from tests.test_server_players import BROWSER, ITS_SCORES
from voiceguess.storage import profiles, roster

pytestmark = pytest.mark.slow


def is_playing(page, name):
    expect(page.locator("#names [aria-pressed=true]")).to_have_text(name)


def enter(page, name):
    page.locator("#name").fill(name)
    page.keyboard.press("Enter")


def leave_behind(page, text):
    page.evaluate("text => localStorage.voiceguess = text", text)


@pytest.mark.parametrize("look", LOOKS)
def test_players_are_added_renamed_chosen_and_deleted(host, visit, look):
    page, name = visit(host(*BY_HAND), **LOOKS[look]), "<img src=x> $& " + "w" * 80
    button(page, "Players").click()
    for each in "Mia", name:
        enter(page, each)
        expect(button(page, f"Rename {each}")).to_be_visible()
    enter(page, "MIA")
    shows(page, "already a player called Mia", "#name-objection")
    audit(page)
    button(page, "Rename Mia").click()
    enter(page, "李明")
    button(page, "Done").click()
    is_playing(page, name)
    audit(page)
    play(page, "Start: ready")
    play(page, "李明: ready")
    shows(page, "李明", "#whose-turn")
    audit(page)
    button(page, "Players").click()
    button(page, f"Delete {name}").click()
    shows(page, f"Delete {name}? Their scores, settings and taught words go too.", "#really")
    audit(page)
    page.get_by_role("alertdialog").get_by_role("button", name="Cancel").click()
    button(page, "Delete 李明").click()
    button(page, "Delete").click()
    expect(page.locator("#everyone .badge")).to_have_text(["Guest", name])
    button(page, "Done").click()
    is_playing(page, "Guest")
    assert ([each.name for each in roster.everyone()], page.locator("img").count()) == ([name], 0)


def test_a_guest_takes_a_name_and_is_welcomed_back_on_another_device(host, visit):
    server = host("--text", "--max", "1", "--you-guess")
    page = visit(server)
    play(page, "Start: ready", "Ready: first")
    write(page, "1", "it is 1")
    button(page, "Players").click()
    button(page, "Take a name Guest").click()
    enter(page, "Mia")
    expect(button(page, "Rename Mia")).to_be_visible()
    button(page, "Done").click()
    shows(page, "Welcome back, Mia! In your last game you took 1 guess")
    button(other := visit(server), "Mia").click()
    is_playing(other, "Mia")
    play(other, "Start: Welcome back, Mia!")


def test_choices_outlast_erased_storage_and_hold_on_another_port(host, visit):
    page = visit(host(*BY_HAND))
    choose(page, "One switch: any key")
    page.evaluate("localStorage.clear()")
    expect(visit(host(*BY_HAND), beside=page).locator("body")).to_have_class("switch")


def test_each_tab_comes_back_to_its_own_player_after_a_restart(visit):
    for name in "Mia", "Tom":
        roster.add(name)
    with Host().serve(*BY_HAND) as server:
        mia = visit(server)
        button(mia, "Mia").click()
        is_playing(mia, "Mia")
        play(mia, "Start: ready")
        is_playing(tom := visit(server, beside=mia), "Mia")  # She played last.
        play(tom, "Start: ready")
        write(tom, "I'm Tom", "Hello, Tom!")
        is_playing(tom, "Tom")
    with Host().serve(*BY_HAND, port=server.port):
        for page, name in (mia, "Mia"), (tom, "Tom"):
            shows(page, "server restarted", "#notice")
            shows(page, name, "#whose-turn")
        mia.reload()
        shows(mia, "Mia", "#whose-turn")


def test_a_tab_follows_a_choice_that_was_made_for_its_player_in_another(host, visit):
    server = host(*BY_HAND)
    play(page := visit(server), "Start: ready", "Ready: Is it 50?")
    choose(visit(server, beside=page), "One switch: any key")
    for hidden in True, False:
        hide(page, hidden)
    expect(page.locator("body")).to_have_class(re.compile("switch"))
    shows(page, "Higher", "#offer")


def test_a_match_for_two_gives_each_player_their_own_way_to_answer(host, visit):
    roster.add("Mia")
    roster.add("Tom", profiles.Profile(choices={"input": "switch", "pace": 30.0, "language": "de"}))
    page = visit(host("--text", "--max", "1", "--profile", "Mia"), **LOOKS["phone"])
    play(page, "Start: ready", "Other games: would you like", "Two players: against")
    expect(button(page, "Tom").locator(".look")).to_be_visible()
    audit(page)
    play(page, "Tom: Mia against Tom")
    expect(page.locator("#match bdi")).to_have_text(["Mia", "Tom"])
    audit(page)
    write(page, "1", "Tom, I have a new number")
    shows(page, "it is 1")
    for offer, caption in ("Ready", "first guess"), ("1", "Mia, find my number"):
        expect(page.locator("#offer")).to_have_text(offer)
        expect(page.locator("#state")).to_have_text("Your turn")
        page.keyboard.press("Space")
        shows(page, caption)
    expect(page.get_by_role("textbox")).to_be_visible()
    assert [profiles.read(name).scores.games for name in ("Mia", "Tom")] == [1, 1]


def test_what_release_306d140_stored_is_cleared_only_once_the_host_has_it(host, visit):
    page, replies = visit(host("--text")), []
    leave_behind(page, BROWSER)

    def drop_the_reply(route):
        replies.append((route.fetch().json()["moved"], page.evaluate("localStorage.voiceguess")))
        route.abort()

    page.route("**/move*", drop_the_reply, times=1)
    page.goto(page.url + "?again#start")
    shows(page, "1 to 1,000")
    assert replies == [(True, BROWSER)]
    assert guest_of(page).scores == ITS_SCORES
    assert page.evaluate("({...localStorage})") == {
        "voiceguess-device": json.dumps({"lesson": True, "format": 1}, separators=",:")
    }
    expect(button(page, "Lesson view")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#offer")).not_to_be_empty()


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("voiceguess", '{"format": 2, "choices": {"speed": "fast", "max": "9"}}'),
        ("voiceguess", "{"),
        ("voiceguess-device", '{"format": 1, "lesson": 3}'),
    ],
)
def test_a_bad_stored_value_gets_a_notice_and_stops_nothing(host, visit, key, text):
    page = visit(host(*BY_HAND), script=f"localStorage[{key!r}] ??= {text!r}")
    shows(page, "damaged", "#notice")
    play(page, "Start: ready", "Ready: Is it")
    shows(page, "damaged", "#notice")


@pytest.mark.parametrize("look", LOOKS)
def test_teaching_is_reached_from_the_players_and_leads_back_to_the_game(host, visit, look):
    page = visit(host(*BY_HAND), permissions=["microphone"], **LOOKS[look])
    button(page, "Players").click()
    play(page, "Teach my own words: No recording is stored")
    expect(page.locator("#words li").first).to_have_text("higher 0 takes")
    audit(page)
    play(page, "Teach lower: Make your sound for lower")
    expect(page.locator("#state")).to_have_text("Listening")
    audit(page)
    play(page, "Stop: What shall we do?", "Finish: Think of a number", "Ready: Is it 50?")
