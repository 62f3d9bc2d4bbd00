"""The page in Chromium. Its spoken games, which run in real time, are in test_room.py."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.pages import BY_HAND, LOOKS, audit, button, choose, guest_of, hide, play, shows, write
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rivals import Rival
from voiceguess.engine.tally import Record, Tally
from voiceguess.language.record import named

pytestmark = pytest.mark.slow


def test_a_game_by_touch_with_the_microphone_refused(host, visit):
    server = host("--max", "7")
    page = visit(server, has_touch=True, **LOOKS["phone"])
    button(page, "Start").tap()
    shows(page, "microphone is blocked", "#notice")
    for name, guess in ("Ready", "4"), ("Lower", "2"), ("Undo", "4"), ("Higher", "6"):
        button(page, name).tap()
        expect(page.locator("#number")).to_have_text(guess)
    write(page, "no, lower", "Is it 5?")
    play(page, "Yes: Your number is 5", "No: Goodbye")
    expect(button(page, "Start")).to_be_focused()
    assert [event["guesses"] for event in server.events("result")] == [3]
    play(page, "Start: 1 to 7")  # the short opening, as this browser has won before


def test_a_game_by_keyboard_never_loses_the_focus(host, visit):
    page = visit(host(*BY_HAND))

    def press(name, caption):
        for _ in range(20):
            if page.evaluate("document.activeElement.textContent") == name:
                break
            page.keyboard.press("Tab")
        expect(button(page, name)).to_be_focused()
        expect(button(page, name)).to_be_enabled()
        page.keyboard.press("Enter")
        shows(page, caption)
        expect(page.locator("button:focus")).to_be_visible()

    expect(button(page, "Start")).to_be_focused()
    press("Start", "ready")
    press("Ready", "50")
    press("Lower", "25")
    expect(button(page, "Lower")).to_be_focused()
    press("Undo", "50")
    press("Yes", "Got it")
    press("Other games", "would you like")
    press("Let me guess", "Ready?")
    press("Ready", "first guess")
    press("7", "first guess")
    page.keyboard.press("Space")
    press("Done", "77")


def test_a_reload_a_locked_screen_and_a_lost_network_keep_the_question(host, visit):
    server = host(*BY_HAND)
    page = visit(server)
    play(page, "Start: ready", "Ready: 50", "Higher: 75")
    page.reload()
    shows(page, "Is it 75?")
    play(page, "Lower: 62")
    with page.expect_response(lambda response: "leaving" in response.request.post_data):
        hide(page, True)
    hide(page, False)
    expect(page.locator("#captions")).to_have_text(re.compile(r"^Is it 62\?"))
    page.context.set_offline(True)
    shows(page, "cannot be reached", "#notice")
    write(page, "higher", "Is it 62?")
    shows(page, "Waiting to send: higher", "#not-played")
    expect(button(page, "Higher")).to_be_disabled()
    page.context.set_offline(False)
    expect(page.locator("#notice")).to_be_empty()
    shows(page, "Is it 68?")
    assert {event["game"] for event in server.seen} == {1}


def test_more_tabs_than_a_browser_has_connections_each_play_their_own_game(host, visit):
    server = host(*BY_HAND)
    first = visit(server, ending="#start")
    play(first, "Ready: 50", "Higher: 75")
    with first.expect_popup() as copy:  # which takes a copy of the tab's storage
        first.evaluate("void open(location.href)")
    for page in [copy.value, *(visit(server, first, "#start") for _ in range(6))]:
        play(page, "Ready: 50", "Lower: 25")
    play(first, "Lower: 62")
    assert len({event["game"] for event in server.seen}) == 8


def test_choices_are_checked_and_kept_for_that_browsers_guest_alone(host, visit, home):
    server = host(*BY_HAND)
    page = visit(server)
    button(page, "Settings").click()
    page.get_by_label("Lowest number").fill("500")
    page.keyboard.press("Enter")
    shows(page, "is above the highest, 100", "#objection")
    page.get_by_label("Lowest number").fill("five")
    page.get_by_label("Speed").fill("1.5")
    page.keyboard.press("Enter")
    choose(page, "A match", "For kids")
    page = visit(server, page)
    play(page, "Start: between 5 and 100", "Ready: bigger, smaller", "Yes: draw", "Ready: first")
    play(page, "More: first", "Give up: That one is mine")
    expect(page.locator("#match")).to_have_text(re.compile(r"You 0 : 1 The gentle rival"))
    write(page, "short questions", "from now on")
    kept = guest_of(page)
    assert kept.choices == {"min": 5, "speed": 1.5, "kind": "match", "kids": True, "terse": True}
    assert kept.scores == Record({"computer 5..100": Tally({1: 1})})
    assert page.evaluate("localStorage.length") == 0
    play(visit(server), "Start: between 1 and 100")
    assert [each.name for each in home.iterdir()] == ["guests"]


def test_a_match_is_added_to_the_scores_that_a_browser_kept_in_format_1(host, visit):
    server, old = (
        host(*BY_HAND),
        {"choices": {"kind": "match"}, "scores": {"player 1..9": {"3": 2}}},
    )
    page = visit(server)
    page.evaluate("kept => localStorage.voiceguess = kept", json.dumps({"format": 1, **old}))
    page = visit(server, page)
    play(page, "Start: Ready", "More: Ready", "Make it easier: fair rival")
    for _ in range(2):
        play(page, "Ready: ?", "Yes: you can draw", "Ready: first")
        write(page, "give up", "My number was")
    write(page, "scores", "you have won 0, lost 1 and drawn 0. Your streak is 0.")
    assert guest_of(page).choices == old["choices"] | {"rival": "fair"}
    assert guest_of(page).scores == Record(
        {"player 1..9": Tally({3: 2}), "computer 1..100": Tally({1: 2})},
        (MatchOver(0, 2, Rival.FAIR),),
    )
    play(page := visit(server, page), "Start: Ready")
    write(page, "who's winning?", "you have won 0, lost 1 and drawn 0.")


def test_a_fib_and_small_talk_by_touch(host, visit):
    page = visit(host("--max", "2", "--text"), **LOOKS["phone"])
    play(
        page,
        "The fib trick: You may fib once",
        "Ready: Is it 1?",
        "More: 1",
        "Small talk: like to say",
    )
    play(page, "Are you cheating: Never!", "Lower: Just in case", "Yes: You said lower than 1")


def test_what_a_player_types_stays_text(host, visit):
    page = visit(host(*BY_HAND), ending="#start")
    shows(page, "ready")
    write(page, "<img src=x onerror=alert(1)> &lt;", "Please type")
    expect(page.locator("#heard")).to_have_text("Did not understand")
    assert page.locator("main img").count() == 0


def test_a_screen_reader_is_given_the_lines_and_the_game_is_silent_until_talk(host, visit):
    server = host("--max", "100")
    page = visit(server, permissions=["microphone"])
    expect(page.locator("#captions")).to_have_attribute("aria-live", "off")
    choose(page, "Screen reader:")
    expect(page.locator("#captions")).to_have_attribute("aria-live", "polite")
    play(page, "Start: ready")
    expect(page.locator("[aria-disabled=true]:visible")).to_have_count(0)
    expect(page.locator("#captions > *")).to_have_text([re.compile(r"^Hello!.*\. Think of")])
    write(page, "ready", "Is it 50?")
    expect(page.locator("#state")).to_have_text("Your turn")
    button(page, "Talk").click()
    expect(page.locator("#state")).to_have_text("Listening")
    assert server.voices_made == 0


@pytest.mark.parametrize("look", LOOKS)
def test_every_state_passes_axe_and_needs_no_sideways_scrolling(host, visit, look):
    page = visit(host("--max", "100", "--seed", "2", "--output", "text"), **LOOKS[look])
    audit(page)
    button(page, "Settings").click()
    page.get_by_label("Lowest number").fill("lots")
    page.keyboard.press("Enter")
    shows(page, "whole number", "#objection")
    audit(page)
    page.get_by_label("Lowest number").fill("")
    page.keyboard.press("Enter")
    play(page, "Start: ready")
    shows(page, "blocked", "#notice")
    audit(page)
    play(page, "Dismiss: ready", "Lesson view: ready", "Ready: 50", "Higher: 75", "Lower: 62")
    play(page, "Higher: 68")
    write(page, "banana", "Please type")
    play(page, "More: 68")
    audit(page)
    play(page, "Small talk: like to say")
    audit(page)
    play(page, "Are you cheating: Never!", "Yes: Got it")
    audit(page)
    play(page, "Other games: would you like")
    audit(page)
    play(page, "Best of three: Best of three", "Ready: Is it", "Yes: draw", "Ready: first")
    write(page, "1", "than 1")
    button(page, "7").click()
    audit(page)
    play(page, "More: than 1", "Give up: My number was")
    expect(page.locator("#ways h2")).to_have_text(["Your guesses", "Halving"])
    audit(page)
    write(page, "up to 1e60", "000")
    play(page, "Ready: ?")
    expect(page.locator("#number")).to_have_text(re.compile(r"(,\d{3}){19}"))
    audit(page)
    choose(page, "One switch: any key")
    expect(page.locator("#offer")).not_to_be_empty()
    audit(page)
    button(page, "Settings").click()
    audit(page)
    page.keyboard.press("Escape")
    page.context.set_offline(True)
    shows(page, "cannot be reached", "#notice")
    audit(page)


def test_it_starts_in_the_browsers_language_and_remembers_another(host, visit):
    server, german, french = host("--text", "--max", "2000"), named("de"), named("fr")
    page = visit(server, locale="de-AT", **LOOKS["phone"])
    play(page, f"{german.lines['page.start']}: 2.000", "Bereit: 1.000", "Höher: 1.500")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    button(page, german.lines["page.settings"]).click()
    page.get_by_label(german.lines["page.language"]).select_option(label=french.name)
    page.locator("#choices").get_by_role("button").click()
    shows(page, french.numbers.group.join(["1", "500"]))  # The game goes on.
    play(page, "Plus grand: 750")
    expect(visit(server, beside=page).locator("html")).to_have_attribute("lang", "fr")
