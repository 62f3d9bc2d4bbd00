"""The number line and the lesson, as the page is told to draw them."""

import copy
import json
from dataclasses import asdict, replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import Chat, truth
from voiceguess.dialog.line_picture import LETTERS
from voiceguess.dialog.pictures import Score, picture


def rows(chat, way=0):
    return [f"{row.text} {row.count}".strip() for row in picture(chat.state).ways[way].rows]


def ends(line):
    return [mark.text for mark in line.marks if mark.is_an_end]


def still_left(chat):
    return [int(cell.text) for cell in picture(chat.state).line.cells if cell.is_left]


def trail(chat):
    return [f"{each.text} {each.said} {each.fib}".strip() for each in picture(chat.state).trail]


def test_the_line_shrinks_with_each_answer_and_then_zooms_in():
    chat = Chat()
    assert (picture(chat.state).number, picture(chat.state).line.left) == ("1 to 100", (0, 1))
    line = picture(chat.types("ready", "higher").state).line
    assert (line.left, ends(line), line.pin, line.zoom) == (
        (0.5, 1),
        ["51", "100"],
        ("75", 0.745),
        None,
    )
    line = picture(chat.types("lower", "higher").state).line
    assert (line.left, ends(line)) == ((0.24, 0.48), ["63", "74"])
    assert line.zoom == line.overview == (0.5, 1)
    assert [mark.text for mark in line.marks] == ["63", "74", "80", "90", "100"]
    assert rows(chat) == ["50: higher. 50 left", "75: lower. 24 left", "62: higher. 12 left"]


def test_a_child_sees_every_number_to_the_end():
    chat = Chat(1, 20, kids=True).types("ready", "bigger", "smaller", "bigger")
    cells = picture(chat.state).line.cells
    assert [cell.text for cell in cells] == [str(n) for n in range(1, 21)]
    assert ([cell.text for cell in cells if cell.is_the_guess], still_left(chat)) == (
        ["13"],
        [13, 14],
    )


def test_a_number_that_a_question_or_two_answers_rule_out_is_not_lit():
    assert still_left(Chat(1, 10, you_guess=True, secret=4).types("is it even")) == [2, 4, 6, 8, 10]
    chat = Chat(1, 10, kind="fib").types("ready", "higher", "lower", "higher")
    fitting = [n for n in range(1, 11) if sum(not a.allows(n) for a in chat.game.answers) < 2]
    assert still_left(chat) == fitting


@pytest.mark.parametrize("you_guess", [False, True])
@pytest.mark.parametrize("high", [100, 1024, 10**6, 10**15])
def test_each_label_is_at_its_own_number_and_clear_of_the_others_and_of_the_pin(high, you_guess):
    for secret in 1, 38, high // 3, high:
        chat = Chat(1, high, you_guess=you_guess, secret=secret).types("ready")
        while not chat.results:
            guess = chat.prompt.choices[0].label.shown if you_guess else chat.prompt.guess
            drawn = picture(chat.types(guess if you_guess else truth(secret, guess)).state)
            line = drawn.line
            if line.cells:
                assert [cell.text for cell in line.cells if cell.is_the_guess] == [drawn.number]
                continue
            labels = [(mark.label_at, mark.text) for mark in line.marks]
            if line.pin and line.pin[0]:
                assert line.pin[0] == drawn.number
                labels = sorted([*labels, line.pin[::-1]])
            for (at, text), (next_at, next_text) in pairwise(labels):
                assert int(text.replace(",", "")) < int(next_text.replace(",", ""))
                assert (next_at - at) * LETTERS > len(text + next_text) / 2


def test_the_trail_has_each_guess_and_marks_the_fib_only_once_it_is_known():
    chat = Chat(kind="fib").types("ready", "lower", "higher")
    assert (trail(chat), picture(chat.state).count) == (["50 lower", "28 higher"], "2 guesses")
    chat.answer_truthfully(82)
    assert [each for each in trail(chat) if "Fib" in each] == ["50 lower Fib!"] == trail(chat)[:1]
    assert rows(chat)[0].startswith("50: lower. Fib!")


def test_a_long_trail_keeps_its_end_and_the_fib():
    chat = Chat(1, 10**6, kind="fib").types("ready", "lower")
    chat.answer_truthfully(999_999)
    first, gap, *_, last = trail(chat)
    assert (first.endswith("Fib!"), gap, last) == (True, "…", "999,999 yes")
    assert trail(Chat().types("ready", "between 45 and 59")) == ["between 45 and 59"]


def test_a_match_shows_the_rival_and_the_guesses_to_beat_and_keeps_a_win_up_until_ready():
    chat = Chat(kind="match", rival="fair").types("ready", "higher")
    assert picture(chat.state).score == Score([("You", 0), ("The fair rival", 0)], True, "")
    found = str(chat.prompt.guess)
    drawn = picture(chat.types("yes").state)
    assert (drawn.number, drawn.found, drawn.count) == (found, True, "2 guesses")
    drawn = picture(chat.types("ready").state)
    assert (drawn.number, drawn.trail, drawn.score.to_beat) == ("?", [], "To beat: 2 guesses")


def test_the_guess_stays_up_behind_another_question():
    assert picture(Chat().types("ready", "hihger").state).number == "50"


def test_a_line_with_one_end_runs_off_the_other_side():
    line = picture(Chat(None, None).types("ready", "higher").state).line
    assert (line.left[1], ends(line)[1]) == (1, "\N{INFINITY}")


def test_halving_stands_beside_the_players_way_only_once_the_game_is_over():
    chat = Chat(you_guess=True, seed=2).types("ready", "20", "is it even")
    other = copy.copy(chat).holding(replace(chat.game, secret=chat.game.secret + 2)).state
    assert picture(chat.state) == picture(other)  # so nothing in it tells the secret
    done = picture(chat.types("96").state)
    assert (done.number, done.found) == ("96", True)
    totals = [(way.title, way.total) for way in done.ways]
    assert totals == [("Your guesses", "3 guesses"), ("Halving", "7 guesses")]
    assert rows(chat) == ["20: higher. 80 left", "I told you it is even. 22 to 100", "96: yes."]
    assert [row.split(":")[0] for row in rows(chat, 1)] == "50 75 88 94 97 95 96".split()


def counted_down(start):
    """The computer's number is 96."""
    chat = Chat(1, 200, you_guess=True).types("ready")
    chat.holding(replace(chat.game, secret=96))
    return chat.types(*map(str, range(start, 95, -1)))


def test_every_guess_has_its_number_and_both_ways_have_one_scale():
    mine, halving = picture(counted_down(113).state).ways
    assert [row.number for row in mine.rows] == [str(n) for n in range(1, 19)]
    assert (mine.total, halving.total) == ("18 guesses", f"{len(halving.rows)} guesses")
    assert mine.rows[0].before == halving.rows[0].before == (0, 1)
    assert mine.rows[-1].after == halving.rows[-1].after == (95 / 200, 96 / 200)
    assert all(row.count for way in (mine, halving) for row in way.rows[:-1])


def test_a_long_game_says_how_many_steps_are_left_out():
    chat = counted_down(145)
    mine, _ = picture(chat.state).ways
    assert [row.number for row in mine.rows] == [*"123456789", "", *map(str, range(41, 51))]
    assert (rows(chat)[9], mine.total) == ("… 31 more steps …", "50 guesses")


def test_a_step_that_costs_no_guess_has_no_number():
    [way] = picture(Chat(you_guess=True, seed=2).types("ready", "20", "20", "30").state).ways
    assert ([row.number for row in way.rows], way.total) == (["1", "", "2"], "2 guesses")


LINES = [*"hhhllyynur", "under 30", "over 70", "way higher", "50", "is it even", "is it over 9"]
LINES += ["give up", "restart", "let me guess", "best of three", "pause", "hihger"]


@pytest.mark.parametrize(
    "ends", [(1, 100), (-3, 2), (7, 7), (None, None), (1, 10**400)], ids=range(5)
)
@settings(max_examples=25)
@given(st.lists(st.sampled_from(LINES), min_size=10, max_size=30), st.booleans())
def test_any_conversation_can_be_drawn_within_its_bounds(ends, lines, fractions):
    chat = Chat(*ends, fractions=fractions).types("ready")
    for line in lines:
        if chat.types(line).left:
            break
        drawn = picture(chat.state)
        json.dumps(asdict(drawn), allow_nan=False)
        bars = [bar for way in drawn.ways for row in way.rows for bar in (row.before, row.after)]
        for start, stop in filter(None, (drawn.line.left, drawn.line.zoom, *bars)):
            assert 0 <= start <= stop <= 1
        assert all(0 <= mark.at <= 1 for mark in drawn.line.marks)
        assert len(drawn.line.marks + drawn.line.cells) <= 20
