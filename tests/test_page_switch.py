"""The page for a player who has one switch."""

import pytest
from playwright.sync_api import expect

from tests.pages import BY_HAND, LOOKS, button, guest_of, in_view, shows

pytestmark = pytest.mark.slow

SWITCH = (*BY_HAND[:-1], "--input", "switch", "--output", "text")
SLOW = (*SWITCH, "--pace", "30")


def open_page(visit, server, **how):
    page = visit(server, **how)
    expect(page.locator("body.switch")).to_have_count(1)
    return page


def offered(page, label):
    expect(page.locator("#offer")).to_have_text(label)
    expect(page.locator(".offered")).to_have_text(label)


def touch(page, slides, seconds):
    """A finger that does not lift cleanly, so that the browser makes no click of it."""
    finger = page.context.new_cdp_session(page)

    def send(kind, *points):
        places = [{"x": 200, "y": y} for y in points]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})

    send("touchStart", 300)
    send("touchMove", 300 + slides)
    page.wait_for_timeout(1000 * seconds)
    send("touchEnd")


def test_a_game_by_one_switch_of_any_kind(host, visit):
    server = host(*SLOW, "--you-guess")
    page = open_page(visit, server, has_touch=True)
    presses = [lambda key=key: page.keyboard.press(key) for key in ("Space", "Enter", "x", "F7")]
    presses.append(lambda: page.evaluate("document.querySelector('main').click()"))  # a reader's
    presses.append(lambda: page.mouse.click(200, 300))
    presses.append(lambda: button(page, "End").click())  # wherever a tap lands, it is the switch
    presses.append(lambda: page.touchscreen.tap(200, 300))
    page.keyboard.press("x")
    for offer, press in zip("Ready 50 75 88 94 97 95 96".split(), presses, strict=True):
        offered(page, offer)
        press()
    shows(page, "Yes, it is 96!")
    assert server.meanings() == ["ready", *["number"] * 7]


@pytest.mark.parametrize(("slides", "seconds"), [(25, 0), (0, 1.2)])
def test_a_touch_that_slides_or_lingers_is_one_press(host, visit, slides, seconds):
    server = host(*SLOW)
    page = open_page(visit, server, has_touch=True, is_mobile=True, **LOOKS["phone"])
    for label in "Ready", "Higher", "Higher":
        touch(page, slides, seconds)
        offered(page, label)
    shows(page, "75")
    assert server.meanings() == ["ready", "higher"]


def test_the_lit_choice_can_be_picked_though_the_network_has_gone(host, visit):
    server = host(*SLOW)
    page = open_page(visit, server, ending="#start")
    offered(page, "Ready")
    page.context.set_offline(True)
    shows(page, "cannot be reached", "#notice")
    page.keyboard.press("x")
    shows(page, "Waiting to send: Ready", "#not-played")
    page.context.set_offline(False)
    offered(page, "Higher")
    assert server.meanings() == ["ready"]


def test_the_browsers_own_keys_are_left_to_it(host, visit):
    server = host(*SLOW)
    page = open_page(visit, server)
    page.keyboard.press("x")
    offered(page, "Ready")
    swallows = """key => !document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}))"""
    assert not any(page.evaluate(swallows, key) for key in ("F5", "F11", "F12", "Escape", "Tab"))
    button(page, "Lesson view").focus()  # where a helper left it
    assert page.evaluate(swallows, "x")
    offered(page, "Higher")
    assert server.meanings() == ["ready"]


def test_a_screen_reader_reads_the_question_before_anything_is_offered(host, visit):
    watch = """addEventListener("DOMContentLoaded", () => {
        window.began = {};
        for (const id of ["captions", "offer"]) {
            const part = document.getElementById(id);
            const note = () => part.textContent && (began[id] ??= performance.now());
            new MutationObserver(note).observe(part, {childList: true});
        }
    })"""
    page = open_page(visit, host(*SLOW, "--screen-reader", "--max", "9"), script=watch)
    page.keyboard.press("x")
    offered(page, "Ready")
    # The lines take over ten seconds to read, so that a slow machine cannot blur the difference.
    assert page.evaluate("began.offer - began.captions") > 4000


@pytest.mark.parametrize("way", ["Space", "x", "tap", "wait"])
def test_a_switch_gets_out_of_the_settings(host, visit, way):
    page = open_page(visit, host(*SLOW), has_touch=True, paused=True)
    button(page, "Settings").click()
    expect(page.get_by_text("a press goes back to the game")).to_be_visible()
    if way == "wait":
        page.get_by_label("Lowest number").focus()  # where a helper left it
        page.clock.run_for(20_000)
        page.get_by_label("Highest number").focus()
        page.clock.run_for(20_000)
        page.keyboard.press("x")  # which is no number
        expect(page.get_by_role("dialog")).to_be_visible()
        page.clock.run_for(10_000)
    elif way == "tap":
        page.touchscreen.tap(5, 5)
    else:
        page.keyboard.press(way)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button(page, "Start")).to_be_focused()
    page.keyboard.press("Space")
    shows(page, "between 1 and 100")


def test_the_choice_that_was_lit_before_the_settings_cannot_be_picked_after_them(host, visit):
    server = host(*SLOW)
    page = open_page(visit, server, ending="#start")
    offered(page, "Ready")
    button(page, "Settings").click()
    expect(page.locator(".offered")).to_have_count(0)
    page.keyboard.press("Space")
    offered(page, "Ready")
    assert server.meanings() == []


def test_settings_stay_open_for_anyone_else(host, visit):
    page = visit(host(*BY_HAND), paused=True)
    button(page, "Settings").click()
    page.mouse.click(5, 5)
    page.clock.run_for(60_000)
    page.get_by_label("For kids").click()
    expect(page.get_by_role("dialog")).to_be_visible()


@pytest.mark.parametrize("look", ["phone", "a laptop zoomed 400%"])
def test_every_offer_is_lit_beside_the_guess_and_a_switch_can_change_its_pace(host, visit, look):
    """The page itself looks at each offer and presses, so that a slow machine misses none."""
    watch = """addEventListener("DOMContentLoaded", () => {
        window.seen = {};
        const wanted = ["Ready", "More choices", "Speed and sound", "Slower pace"];
        const isWhole = (part) => {
            const {left, right, top, bottom} = part.getBoundingClientRect();
            const x = [left + 3, right - 3], y = (top + bottom) / 2;
            const isOnTop = x.every((each) => part.contains(document.elementFromPoint(each, y)));
            return isOnTop && top >= 0 && bottom <= innerHeight;
        };
        new MutationObserver(() => {
            const label = document.getElementById("offer").textContent;
            if (!label) return;
            const parts = [...document.querySelectorAll(".offered, .asked")];
            seen[label] = parts.length === 2 && parts.every(isWhole);
            if (label !== wanted[0]) return;
            wanted.shift();
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "x", bubbles: true}));
        }).observe(document.getElementById("offer"), {childList: true});
    })"""
    page = visit(host(*SWITCH, "--pace", "0.2"), ending="#start", script=watch, **LOOKS[look])
    shows(page, "wait longer")
    seen = page.evaluate("seen")
    assert (len(seen) > 12, [label for label, whole in seen.items() if not whole]) == (True, [])
    in_view(page, "#number", "#open-settings")
    assert guest_of(page).choices["pace"] > 0.2
