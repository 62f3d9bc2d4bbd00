"""The page's Settings show what is being played, and change only what the player changes."""

import json

from playwright.sync_api import expect

from tests.pages import button, change_to, choose, guest_of, play, shows, write
from voiceguess.language.record import named


def test_a_range_or_kind_chosen_in_play_is_shown_and_can_be_chosen_away_again(host, visit):
    page = visit(host("--text", "--max", "20"))
    play(page, "Start: 1 and 20", "Other numbers: would you like", "Up to 1,000: 1,000")
    change_to(page, "Let me guess", "I am")
    page.reload()
    shows(page, "I am thinking of a number between 1 and 1,000")
    assert guest_of(page).choices == {"min": 1, "max": 1000}
    button(page, "Settings").click()
    expect(page.get_by_label("You guess mine")).to_be_checked()
    expect(page.get_by_label("Highest number")).to_have_value("1000")
    page.get_by_label("Highest number").fill("20")
    page.keyboard.press("Enter")
    shows(page, "I am thinking of a number between 1 and 20")
    choose(page, "I guess your number")
    shows(page, "Think of a number between 1 and 20")
    assert guest_of(page).choices == {"kind": "computer", "min": 1, "max": 20}


def test_strict_and_the_rival_keep_a_match_and_a_fib_is_refused_with_strict(host, visit):
    page = visit(host("--text", "--max", "20", "--seed", "2"))
    play(page, "A match: rounds", "More: rounds", "Make it easier: fair", "Ready: Is it")
    play(page, "Yes: draw", "Ready: first")
    write(page, "give up", "I lead")
    button(page, "Settings").click()
    expect(page.get_by_label("Rival")).to_have_value("fair")
    page.get_by_label("Rival").select_option(label="Gentle")
    page.get_by_label("Be strict").check()
    page.get_by_label("The fib trick").check()
    page.keyboard.press("Enter")
    shows(page, "A strict game allows no fib.", "#objection")
    page.get_by_role("radio", name="A match").check()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    write(page, "make it easier", "already as gentle")
    shows(page, "0 : 1", "#match")


def test_a_range_typed_in_one_language_holds_in_another(host, visit):
    page, german = visit(host("--text"), locale="de"), named("de").table("page")
    play(page, f"{german['start']}: 1.024")
    button(page, german["settings"]).click()
    page.get_by_label(german["max"]).fill("1.000")
    page.get_by_label(german["language"]).select_option(label="English")
    page.keyboard.press("Escape")
    shows(page, "between 1 and 1,000")
    assert guest_of(page).choices == {"max": 1000, "language": "en"}


def test_a_range_that_an_earlier_release_stored_as_typed_opens_in_its_language(host, visit):
    old = {"format": 2, "choices": {"max": "1.000", "language": "de"}, "scores": {}, "matches": []}
    page = visit(
        host("--text"), script=f"localStorage.voiceguess ??= {json.dumps(json.dumps(old))}"
    )
    expect(page.locator("html")).to_have_attribute("lang", "de")
    play(page, f"{named('de').lines['page.start']}: 1.000")
    assert guest_of(page).choices == {"max": 1000, "language": "de"}
