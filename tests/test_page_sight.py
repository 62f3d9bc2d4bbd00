"""What the page shows is true, and in sight."""

import pytest
from playwright.sync_api import expect

from tests.hosting import Host
from tests.pages import BY_HAND, LOOKS, audit, button, in_view, play, shows, write

pytestmark = pytest.mark.slow


def test_the_lesson_shows_a_long_game_whole_beside_halving_on_a_small_projector(host, visit):
    server = host(*BY_HAND, "--you-guess", "--explain")
    page = visit(server, ending="#start", viewport={"width": 1024, "height": 768})
    play(page, "Ready: first guess")
    for guess in range(5, 90, 5):
        write(page, str(guess), f"than {guess}.")
    write(page, "96", "Play again?")
    mine, halving = page.locator("#ways > div").all()
    expect(mine.locator(".step")).to_have_text([str(n) for n in range(1, 19)])
    expect(page.locator(".total")).to_have_text(["18 guesses", "7 guesses"])
    assert page.evaluate("document.documentElement.scrollHeight") == 768

    def on_its_bar(way):
        """Where the number that was found lies."""
        bar, left = (way.locator(part).last.bounding_box() for part in (".bar", ".after"))
        assert left["width"] >= 8
        return pytest.approx((left["x"] + left["width"] / 2 - bar["x"]) / bar["width"], abs=0.01)

    assert on_its_bar(mine) == 0.955 == on_its_bar(halving)
    expect(halving.locator(".count").nth(5)).to_have_text("1 left")
    audit(page)


@pytest.mark.parametrize("look", ["a laptop zoomed 400%", "zoomed 400%", "phone"])
def test_the_guess_its_answers_and_a_notice_stay_in_view_together(host, visit, look):
    page = visit(host("--max", "100", "--seed", "2", "--output", "text"), **LOOKS[look])
    play(page, "Start: ready")
    shows(page, "blocked", "#notice")
    for steps, answers in [
        (["Ready: 50"], "#answers"),
        (["Higher: 75", "Undo: 50"], "#answers"),
        (["Yes: Play again?"], "#answers"),
        (["Other games: would you like", "Let me guess: Ready", "Ready: first guess"], "#pad"),
    ]:
        play(page, *steps)
        in_view(page, "#number", ".asked", answers, "#notice")
    play(page, "Dismiss: first guess")
    page.keyboard.press("End")
    page.context.set_offline(True)
    shows(page, "cannot be reached", "#notice")
    in_view(page, "#number", ".asked", "#pad", "#notice")


def test_a_dismissed_notice_stays_away_while_its_cause_lasts(host, visit):
    page = visit(host("--output", "text"), ending="#start")
    shows(page, "blocked", "#notice")
    button(page, "Dismiss").click()
    for guess in "Ready: 512", "Lower: 256":  # the second time, the lost network is news again
        page.context.set_offline(True)
        shows(page, "cannot be reached", "#notice")
        button(page, "Dismiss").click()
        for _ in range(2):
            page.wait_for_event("requestfailed")
        assert page.locator("#notice").text_content() == ""
        page.context.set_offline(False)
        expect(page.locator("#state")).to_have_text("Your turn")
        play(page, guess)
        assert page.locator("#notice").text_content() == ""


def test_a_stopped_server_is_not_promised_back_and_an_old_address_says_what_to_do(visit):
    with Host().serve(*BY_HAND) as server:
        page = visit(server, ending="#start", locale="en", **LOOKS["phone"])
        play(page, "Ready: 50")
    shows(page, "that it is still running", "#notice")
    with Host().serve(*BY_HAND, port=server.port, secret="another"):
        shows(page, "out of date. Use the one", "#notice")
        expect(button(page, "Start")).to_be_hidden()
        audit(page)
        assert page.reload().status == 403
        expect(page.get_by_role("listitem").first).to_contain_text("Go to the computer")
        assert "another" not in page.content()
        audit(page)


def test_start_waits_for_a_server_that_is_away_and_says_so(visit):
    with Host().serve("--input", "keyboard") as server:
        page = visit(server)
        expect(button(page, "Start")).to_be_focused()
    button(page, "Start").click()
    shows(page, "cannot be reached", "#notice")
    expect(button(page, "Start")).to_be_disabled()
    with Host().serve("--input", "keyboard", port=server.port):
        shows(page, "Press ready")
        expect(page.locator("#notice")).to_be_empty()


def test_a_wrong_button_is_not_said_to_have_been_misheard(host, visit):
    page = visit(host("--max", "2", "--output", "text"), ending="#start")
    play(page, "Ready: 1", "Higher: 2", "Lower: may have been a slip")
    expect(page.locator("#captions")).not_to_contain_text("heard")
