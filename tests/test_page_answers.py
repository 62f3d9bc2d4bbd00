"""The page takes no answer that was not meant, and loses none that was."""

import json

import pytest
from playwright.sync_api import expect

from tests.hosting import Host
from tests.pages import BY_HAND, LOOKS, audit, button, change_to, play, shows, write

pytestmark = pytest.mark.slow


def centre(page, name):
    box = button(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, name):
    """Whether or not the button is ready for it."""
    page.touchscreen.tap(*centre(page, name))


def enter(page, name):
    button(page, name).focus()
    page.keyboard.press("Enter")


def click(page, name):
    page.mouse.click(*centre(page, name))


def was_dropped(page):
    expect(page.get_by_role("status")).to_have_text("Too soon")
    page.evaluate("document.querySelector('[role=status]').replaceChildren()")


def at_the_first_guess(visit, server, **how):
    """On a paused clock, with no press to wait for."""
    page = visit(server, ending="#start", paused=True, has_touch=True, **how)
    play(page, "Ready: ?")
    expect(button(page, "Ready")).to_be_hidden()
    page.clock.run_for(2000)
    return page


@pytest.mark.parametrize(("press", "patience"), [(tap, 1), (enter, 1), (click, 2)])
def test_a_second_press_is_dropped_and_seen_to_be(host, visit, press, patience):
    server = host(*BY_HAND, "--patience", str(patience))
    page = at_the_first_guess(visit, server)

    def after(ms, name):
        page.clock.run_for(ms * patience)
        press(page, name)

    after(0, "Higher")
    shows(page, "75")
    for name in "Higher", "Lower", "Higher":  # drumming is one answer, however long it goes on
        expect(button(page, name)).to_be_disabled()
        after(650, name)
        was_dropped(page)
    after(750, "Yes")
    shows(page, "Play again?")
    after(1450, "No")
    was_dropped(page)
    after(750, "No")
    expect(button(page, "Start")).to_be_visible()
    after(500, "Start")
    was_dropped(page)
    after(750, "Start")
    shows(page, "1 to 100")
    after(500, "Ready")
    was_dropped(page)
    assert server.meanings() == ["ready", "higher", "yes", "no"]


def test_a_double_click_is_one_answer(host, visit):
    server = host(*BY_HAND)
    page = at_the_first_guess(visit, server)
    button(page, "Higher").hover()
    for clicks, caption in (1, "75"), (2, "75"):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        shows(page, caption)
    play(page, "Help: also")
    assert server.meanings() == ["ready", "higher", "help"]


def test_undo_can_follow_a_slip_at_once_but_a_double_tap_undoes_once(host, visit):
    server = host(*BY_HAND)
    page = at_the_first_guess(visit, server)
    play(page, "Higher: 75")
    page.clock.run_for(750)
    play(page, "Higher: 88")
    tap(page, "Undo")
    shows(page, "75")
    page.clock.run_for(500)
    tap(page, "Undo")
    was_dropped(page)
    assert server.meanings() == ["ready", "higher", "higher", "undo"]


def test_a_press_does_not_answer_a_question_that_came_up_by_other_means(host, visit):
    server = host(*BY_HAND)
    page = at_the_first_guess(visit, server)
    write(page, "higher", "75")
    tap(page, "Higher")
    was_dropped(page)
    page.clock.run_for(2000)
    page.mouse.move(*centre(page, "Higher"))
    page.mouse.down()  # and it stays down while the question changes
    write(page, "higher", "88")
    page.clock.run_for(2000)
    page.mouse.up()
    was_dropped(page)
    assert server.meanings() == ["ready", "higher", "higher"]


def test_typing_reaches_the_box_wherever_the_focus_is(host, visit):
    server = host(*BY_HAND)
    page = visit(server, ending="#start")
    play(page, "Ready: 50")
    expect(button(page, "Higher")).to_be_focused()
    page.keyboard.type("a bit lower\n")
    shows(page, "little lower. Is it")
    play(page, "Yes: Got it")
    change_to(page, "Let me guess", "Ready")
    play(page, "Ready: first guess")
    page.keyboard.press("Enter")  # as a second one, after Ready
    page.keyboard.type("500\n")
    shows(page, "I will not count that one")
    button(page, "Lesson view").focus()
    page.keyboard.press("Control+c")
    expect(button(page, "Lesson view")).to_be_focused()
    page.keyboard.type("77\n")
    shows(page, "Yes, it is 77")
    typed = [event["words"] for event in server.events("heard")]
    assert (typed[1], typed[-2:]) == ("a bit lower", ["500", "77"])


def test_only_the_keys_put_a_ring_on_a_button(host, visit):
    page = visit(host(*BY_HAND), has_touch=True)
    ring = "getComputedStyle(document.querySelector('button:focus')).outlineStyle"
    expect(button(page, "Start")).to_be_focused()
    page.keyboard.press("Enter")
    shows(page, "ready")
    assert page.evaluate(ring) == "solid"
    button(page, "Ready").tap()
    expect(button(page, "Higher")).to_be_focused()
    assert page.evaluate(ring) == "none"
    page.keyboard.press("Tab")
    assert page.evaluate(ring) == "solid"


def test_the_pads_digits_are_the_big_number_and_go_with_their_question(host, visit):
    server = host(*BY_HAND, "--you-guess")
    page = at_the_first_guess(visit, server)
    expect(button(page, "Minus")).to_be_hidden()
    for key in "3", "3", "Delete":
        tap(page, key)
    play(page, "Hint: 50")
    expect(page.locator("#number")).to_have_text("3")
    write(page, "give up", "96")
    for name in "Yes", "Ready":
        page.clock.run_for(2000)
        page.get_by_role("textbox").fill("3")
        button(page, name).tap()
        expect(page.get_by_role("textbox")).to_have_value("")
    expect(page.locator("#number")).to_have_text("?")
    for key in "5", "0", "Done":  # with no time between them, or since Ready
        tap(page, key)
    shows(page, "Higher than 50.")


def test_words_outlast_their_question_and_digits_typed_ahead_are_for_the_next(host, visit):
    page = visit(host(*BY_HAND, "--you-guess"), ending="#start")
    shows(page, "ready")
    page.keyboard.type("is it")
    play(page, "Ready: first guess")
    expect(page.get_by_role("textbox")).to_have_value("is it")
    held = []
    page.route("**/exchange*", lambda route: held.append(route))
    write(page, "50", "first guess")
    page.keyboard.type("7")
    page.unroute("**/exchange*")
    shows(page, "Higher than 50.")
    page.keyboard.type("5\n")
    shows(page, "Higher than 75.")


def test_minus_is_there_for_a_range_that_has_negatives(host, visit):
    page = at_the_first_guess(visit, host(*BY_HAND, "--you-guess", "--min", "-100"))
    for key, shown in ("4", "4"), ("Minus", "-4"), ("Minus", "4"), ("Minus", "-4"), ("0", "-40"):
        tap(page, key)
        expect(page.locator("#number")).to_have_text(shown)
    play(page, "Done: than -40.")


def lose_the_request(route):
    route.abort()


def lose_the_response(route):
    route.fetch()
    route.abort()


def find_the_game_asleep(route):
    route.fetch(post_data=json.dumps(route.request.post_data_json | {"leaving": True}))
    route.continue_()


@pytest.mark.parametrize("mishap", [lose_the_request, lose_the_response, find_the_game_asleep])
def test_an_answer_that_meets_a_mishap_is_played_exactly_once(host, visit, mishap):
    server, met = host(*BY_HAND), set()
    page = visit(server, ending="#start")
    play(page, "Ready: 50")

    def once_for_each_answer(route):
        answers = {act[-1] for act in route.request.post_data_json["acts"]}
        if answers - met:
            met.update(answers)
            mishap(route)
        else:
            route.continue_()

    page.route("**/exchange*", once_for_each_answer)
    play(page, "Higher: 75")
    write(page, "lower", "62")
    with page.expect_response("**/open*"):
        write(page, "status", "62")  # which leaves the question as it is
    play(page, "Yes: Got it")
    assert (len(met), server.meanings()) == (4, ["ready", "higher", "lower", "status", "yes"])
    expect(page.get_by_role("status")).to_be_empty()


@pytest.mark.parametrize("look", ["phone", "a laptop zoomed 400%"])
def test_one_answer_waits_and_if_its_question_has_gone_the_text_is_kept(visit, look):
    with Host().serve(*BY_HAND) as server:
        page = visit(server, ending="#start", **LOOKS[look])
        play(page, "Ready: 50")
    page.keyboard.type("ready\nlower\n")
    expect(page.get_by_role("status")).to_have_text("Waiting to send: ready")
    expect(page.get_by_role("textbox")).to_have_value("lower")
    shows(page, "cannot be reached", "#notice")
    audit(page)
    page.get_by_role("textbox").clear()
    with Host().serve(*BY_HAND, port=server.port) as again:
        shows(page, "the question had changed", "#not-played")
        expect(page.get_by_role("textbox")).to_have_value("ready")
        audit(page)
        assert again.meanings() == []
        page.keyboard.press("Enter")
        shows(page, "Is it 50?")
