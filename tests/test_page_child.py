"""The page as a child meets it: pictures to press, a character, and a win."""

import pytest
from playwright.sync_api import expect

from tests.pages import BY_HAND, LOOKS, button, guest_of, in_view, play, shows, write
from voiceguess.language.record import CODES, named
from voiceguess.storage import roster
from voiceguess.web.routes import PAGE

pytestmark = pytest.mark.slow

INLINED = ("index.html", "face.svg", "drawings.svg")
# It notes each look of the character, since some last only a moment.
WATCH_THE_FACE = """addEventListener("DOMContentLoaded", () => {
    window.looks = [];
    const face = document.getElementById("face");
    const level = (name) => Number(face.style.getPropertyValue(name));
    new MutationObserver(() => looks.push({
        spoken: level("--spoken"),
        heard: level("--heard"),
    })).observe(face, {attributes: true});
})"""


def picture(page, name):
    """Find a button by its drawing, as a child who cannot read does."""
    return page.locator(f'button:not(#start):visible:has(use[href="#i-{name}"])')


def test_a_child_who_cannot_read_starts_and_finishes_a_game(host, visit):
    server = host("--text")
    page = visit(server, has_touch=True, **LOOKS["phone"])
    in_view(page, "#ranges", "#games", "#start", "#face")
    button(page, "1 to 10").tap()
    expect(button(page, "1 to 10")).to_have_attribute("aria-pressed", "true")
    picture(page, "computer_guesses").tap()
    for name, number in ("ready", "5"), ("higher", "8"), ("lower", "6"), ("yes", "6"):
        picture(page, name).tap()
        expect(page.locator("#number")).to_have_text(number)
    expect(page.locator("#trail li")).to_have_text(["5: higher", "8: lower", "6: yes"])
    picture(page, "no").tap()
    picture(page, "player_guesses").tap()
    shows(page, "1 to 10")
    assert guest_of(page).choices == {"min": 1, "max": 10, "kind": "player"}


def test_the_start_screen_follows_a_range_from_play_and_names_a_conflict(host, visit):
    page = visit(host("--text", "--unbounded", "--strict"))
    expect(page.locator("#ranges [aria-pressed=false]")).to_have_count(4)
    button(page, "1 to 20").click()
    expect(button(page, "I guess your number")).to_have_attribute("aria-current", "true")
    play(page, "Start: 1 and 20")
    write(page, "between 5 and 50", "5 and 50")
    write(page, "end", "Goodbye")
    expect(page.locator("#ranges [aria-pressed=true]")).to_have_text("5 to 50")
    button(page, "The fib trick").click()
    shows(page, "A strict game allows no fib.", "#objection")


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1920, 1080)])
@pytest.mark.parametrize("code", ["en", "de"])
def test_answers_never_move_and_are_in_sight_with_undo_and_a_notice(host, visit, code, size):
    roster.add("Mia")
    server, words = host("--max", "1024", "--output", "text"), named(code).table("label")
    viewport = dict(zip(("width", "height"), size))
    page = visit(server, ending="#start", locale=code, viewport=viewport)
    expect(page.locator("#notice")).not_to_be_empty()
    places = {}
    for reply in "ready higher help lower xyzzy recap yes undo yes match ready higher yes".split():
        asked = len(server.events("prompt"))
        with page.expect_response(lambda r: r.ok and "exchange" in r.url and '"scene"' in r.text()):
            page.get_by_role("textbox").fill(words.get(reply, reply))
            page.keyboard.press("Enter")
        shows(page, server.events("prompt")[asked]["text"])
        for each in page.locator('#answers button, [data-key^="undo "]').all():
            expect(each).to_be_in_viewport(ratio=0.99)
            meaning = each.get_attribute("data-key").split()[0]
            assert places.setdefault(meaning, each.bounding_box()) == each.bounding_box(), reply
        in_view(page, "#number", "#notice")
    assert places["lower"]["x"] < places["yes"]["x"] < places["higher"]["x"]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_win_is_celebrated_before_anything_is_asked(host, visit, motion):
    page = visit(host(*BY_HAND), ending="#start", paused=True, reduced_motion=motion)
    shows(page, "ready")
    for line, caption in ("ready", "50"), ("higher", "75"), ("yes", "Got it"):
        write(page, line, caption)
    expect(page.locator("#placard")).to_have_text("75 2 guesses", use_inner_text=True)
    expect(page.locator("#mood")).to_have_text("Celebrating")
    for asking in ".asked", "#answers":
        expect(page.locator(asking)).to_have_css("opacity", "0")
    in_view(page, "#party", '[data-key^="undo "]')
    moves = page.evaluate("getComputedStyle(document.getElementById('face')).animationName")
    assert (moves == "none") == (motion == "reduce")
    page.clock.run_for(1600)
    for asking in ".asked", "#answers":
        expect(page.locator(asking)).to_have_css("opacity", "1")


def test_the_character_thinks_and_is_puzzled_in_words_too(host, visit):
    page = visit(host(*BY_HAND), ending="#start", paused=True)
    play(page, "Ready: 50")
    expect(page.locator("#mood")).to_have_text("Thinking")
    page.clock.run_for(1000)
    expect(page.locator("#mood")).to_be_empty()
    for line, caption in ("banana", "Please type"), ("hihger", "Did you mean"):
        write(page, line, caption)
        page.clock.run_for(1000)
        expect(page.locator("#mood")).to_have_text("Puzzled")
        expect(page.locator("#face .if-puzzled").first).to_be_visible()


def test_its_mouth_follows_the_sound_and_its_ears_the_microphone(host, visit):
    tone = """navigator.mediaDevices.getUserMedia = async () => {
        const context = new AudioContext(), source = context.createOscillator();
        const microphone = context.createMediaStreamDestination();
        window.hum = () => source.connect(microphone) && source.start();
        return microphone.stream;
    };"""
    page = visit(host("--speed", "2"), script=tone + WATCH_THE_FACE, permissions=["microphone"])
    play(page, "Start: ready")
    expect(page.locator("#state")).to_have_text("Listening")
    expect(page.locator("#face.talking")).to_have_count(0)
    looks = page.evaluate("looks")
    assert len({look["spoken"] for look in looks}) > 2
    assert {look["heard"] for look in looks} == {0}
    page.evaluate("hum()")
    page.wait_for_function("() => looks.some((look) => look.heard > 0.5)")


@pytest.mark.parametrize("high", ["20", "1000", "1000000"])
def test_no_two_numbers_on_the_line_touch_on_a_phone(host, visit, high):
    server = host("--text", "--max", high)
    page = visit(server, ending="#start", reduced_motion="reduce", **LOOKS["phone"])
    edges = """[...document.querySelectorAll("#labels span")].flatMap((label) => {
        const text = document.createRange();
        text.selectNodeContents(label);
        const {left, right} = text.getBoundingClientRect();
        return [left - 1, right + 1];
    })"""
    play(page, "Ready: Is it")
    for answer, count in ("Higher", 1), ("Lower", 2), ("Higher", 3), ("Higher", 4):
        found = page.evaluate(edges)
        assert found
        assert [0, *found, 360] == sorted([0, *found, 360])
        button(page, answer).click()
        expect(page.locator("#trail li")).to_have_count(count)


def test_more_is_short_and_closes_again(host, visit):
    page = visit(host(*BY_HAND), ending="#start")
    play(page, "Ready: 50", "More: 50")
    items = ["About the game", "Restart", "Pause", "Small talk"]
    expect(page.locator("#more button")).to_have_text(items)
    button(page, "Pause").focus()
    page.keyboard.press("Escape")
    expect(button(page, "More")).to_be_focused()
    play(page, "More: 50", "About the game: would you like", "Why: is the middle")
    expect(page.locator("#more")).to_be_hidden()


def test_settings_close_from_the_top_and_their_sliders_have_units(host, visit):
    page = visit(host(*BY_HAND), **LOOKS["phone"])
    button(page, "Settings").click()
    for label, text in (
        ("Speed", "1 \N{MULTIPLICATION SIGN}"),
        ("Volume", "80%"),
        ("Time", "1.5 sec"),
    ):
        slider = page.get_by_role("slider", name=label)
        slider.focus()
        expect(slider).to_have_attribute("aria-valuetext", text)
        in_view(page, "#done")
        assert button(page, "Done").bounding_box()["y"] < 40


@pytest.mark.parametrize("code", CODES)
def test_the_page_and_all_it_loads_stay_under_150_kilobytes(host, tab, code):
    player = tab(host(), opened=False)
    others = sum(file.stat().st_size for file in PAGE.iterdir() if file.name not in INLINED)
    assert 100_000 < len(player.request(f"?language={code}").encode()) + others < 150_000
