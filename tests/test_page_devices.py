"""The page's sound and screen. Safari's ways and odd devices are simulated, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.pages import BY_HAND, button, hide, play, shows
from voiceguess.cli.address import open_in_browser
from voiceguess.web.routes import PAGE

pytestmark = pytest.mark.slow

BRIEF = ("--speed", "2")


def test_a_clock_that_freezes_is_noticed_and_a_tap_brings_the_sound_back(host, visit):
    freezing = """window.AudioContext = class extends AudioContext {
        constructor() { super(); window.freeze = () => (this.frozen = true) && super.suspend(); }
        get state() { return this.frozen ? "running" : super.state; }
        async resume() { if (!this.frozen) return super.resume(); }
        suspend() { this.frozen &&= !window.mayThaw; return super.suspend(); }
    }"""
    page = visit(host("--input", "keyboard", *BRIEF), script=freezing)
    play(page, "Start: ready")
    expect(page.locator("#state")).to_have_text("Your turn")
    page.evaluate("freeze()")
    play(page, "Ready: 512")
    shows(page, "Tap or press a key", "#notice")
    expect(page.locator("#state")).to_have_text("Your turn")
    page.evaluate("window.mayThaw = true")
    with page.expect_request(lambda request: '["mark"' in (request.post_data or "")):
        page.locator("#number").click()
    expect(page.locator("#notice")).to_be_empty()


def test_a_wake_lock_that_was_refused_is_asked_for_at_the_next_gesture(host, visit):
    safari = """window.locks = [];
    let gestured = false;
    addEventListener("pointerup", () => (gestured = true), true);
    navigator.wakeLock.request = async () => {
        locks.push({released: !gestured, release() { this.released = true; }});
        if (!gestured) throw new DOMException("", "NotAllowedError");
        return locks.at(-1);
    }"""
    page = visit(host(*BY_HAND), ending="#start", script=safari)
    held = "locks.map((lock) => !lock.released)"
    shows(page, "ready")
    assert page.evaluate(held) == [False]
    play(page, "Ready: 50", "Yes: Play again?")
    assert page.evaluate(held) == [False, True]
    play(page, "No: Goodbye")
    button(page, "Start").wait_for()
    page.locator("#face").click()
    assert page.evaluate(held) == [False, False]


def test_safaris_word_for_no_microphone_is_understood(host, visit):
    safari = """navigator.mediaDevices.getUserMedia =
        () => Promise.reject(new OverconstrainedError("", "Invalid constraint"))"""
    page = visit(host(), script=safari)
    play(page, "Start: ready")
    shows(page, "There is no microphone", "#notice")


@pytest.mark.parametrize(("device", "sent"), [(384_000, 48_000), (44_100, 44_100)])
def test_a_device_at_any_rate_speaks_and_listens(host, visit, device, sent):
    at_that_rate = f"""window.AudioContext = class extends AudioContext {{
        constructor() {{ super({{sampleRate: {device}}}); }}
    }}"""
    page = visit(host(*BRIEF), script=at_that_rate, permissions=["microphone"])
    with page.expect_request("**/open*") as opening:
        play(page, "Start: ready")
    assert opening.value.post_data_json["rate"] == sent
    expect(page.locator("#state")).to_have_text("Listening")


def test_a_fast_devices_frames_are_merged_with_both_sides_in_step(host, visit):
    driven = f"""() => {{
        let Processor, sent;
        const postMessage = ([name, pairs]) => name === "pairs" && (sent ??= [...pairs]);
        const sampleRate = 336000;
        class AudioWorkletProcessor {{ port = {{postMessage}}; }}
        const registerProcessor = (_, given) => (Processor = given);
        {(PAGE / "worklet.js").read_text("utf-8")}
        const card = new Processor({{processorOptions: {{merged: 7}}}});
        const ramp = Float32Array.from({{length: 4096}}, (_, at) => at / 32767);
        for (const data of [["record", true], ["add", ramp]]) card.port.onmessage({{data}});
        for (let at = 0; at < 4096; at += 128) {{
            const heard = ramp.slice(at, at + 128).map((sample) => -sample);
            card.process([[heard]], [[new Float32Array(128)]]);
        }}
        return sent;
    }}"""
    means = range(3, 7 * 512, 7)
    assert visit(host(*BY_HAND)).evaluate(driven) == [side * n for n in means for side in (-1, 1)]


def test_a_hidden_tab_closes_its_microphone(host, visit):
    watched = """window.tracks = [];
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        const stream = await open(wanted);
        tracks.push(...stream.getTracks());
        return stream;
    }"""
    page = visit(host("--output", "text"), script=watched, permissions=["microphone"])
    states = "tracks.map((track) => track.readyState)"
    play(page, "Start: ready")
    expect(page.locator("#state")).to_have_text("Listening")
    hide(page, True)
    assert page.evaluate(states) == ["ended"]
    hide(page, False)
    expect(page.locator("#state")).to_have_text("Listening")
    assert page.evaluate(states) == ["ended", "live"]


def test_the_private_file_leads_a_browser_to_the_game(host, chromium, monkeypatch):
    server = host(*BY_HAND)
    with chromium.new_page() as page:
        monkeypatch.setattr("subprocess.run", lambda command, **_: page.goto(command[-1]))
        monkeypatch.setattr("voiceguess.cli.address._BROWSER_STARTS_SECS", 0)
        open_in_browser(server.url)
        play(page, "Start: ready")
