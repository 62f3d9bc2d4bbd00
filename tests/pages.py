"""Playing the page in Chromium. The fixtures `chromium` and `visit` are in conftest.py."""

from playwright.sync_api import expect

from tests.conftest import require
from tests.helpers import ROOT
from voiceguess.storage import profiles

expect.set_options(timeout=30_000)

AXE = ROOT / "tests/node_modules/axe-core/axe.min.js"
BY_HAND = ("--max", "100", "--seed", "2", "--text")  # the computer picks 96, and then 77
LOOKS = {
    "phone": {"viewport": {"width": 360, "height": 640}},
    "dark projector": {"viewport": {"width": 1920, "height": 1080}, "color_scheme": "dark"},
    "zoomed 400%": {
        "viewport": {"width": 320, "height": 256},
        "forced_colors": "active",
        "reduced_motion": "reduce",
    },
    "a laptop zoomed 400%": {"viewport": {"width": 480, "height": 236}},
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shows(page, text, where="#captions"):
    expect(page.locator(where)).to_contain_text(text)


def play(page, *steps):
    """Each step is a button, and what the captions then say."""
    for step in steps:
        name, caption = step.split(": ")
        button(page, name).click()
        shows(page, caption)


def change_to(page, game, caption):
    play(page, "Other games: would you like", f"{game}: {caption}")


def write(page, line, caption):
    page.get_by_role("textbox").fill(line)
    page.keyboard.press("Enter")
    shows(page, caption)


def hide(page, hidden):
    """As when another tab is chosen, or the screen locks."""
    script = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(script, hidden)


def in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def audit(page):
    require(AXE.exists(), "axe-core, which `./scripts/test --all` installs")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    rules = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
    found = page.evaluate("rules => axe.run(rules)", rules)["violations"]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in found] == []
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0


def choose(page, *labels):
    button(page, "Settings").click()
    for label in labels:
        page.get_by_label(label).first.click()
    page.get_by_role("dialog").get_by_role("button", name="Done").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def guest_of(page):
    """Return the profile that the host keeps for this browser's guest."""
    [key] = (each["value"] for each in page.context.cookies() if "guest" in each["name"])
    return profiles.read(key)
