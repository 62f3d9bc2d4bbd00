"""The number line and the lesson, as the page is told to draw them."""

import copy
import json
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import Chat
from voiceguess.dialog.pictures import picture


def rows(chat, way=0):
    return [f"{row.text} {row.count}".strip() for row in picture(chat.state).ways[way].rows]


def test_the_line_shrinks_with_each_answer_and_then_zooms_in():
    chat = Chat()
    assert (picture(chat.state).number, picture(chat.state).line.left) == ("1 to 100", (0, 1))
    line = picture(chat.types("ready", "higher").state).line
    assert (line.left, line.ends, line.guess, line.zoom) == ((0.5, 1), ("51", "100"), 0.745, None)
    line = picture(chat.types("lower", "higher").state).line
    assert (line.left, line.ends) == ((0.24, 0.48), ("63", "74"))
    assert line.zoom == line.overview == (0.5, 1)
    assert [label for _, label in line.ticks] == [str(n) for n in range(55, 101, 5)]
    assert rows(chat) == ["50: higher. 50 left", "75: lower. 24 left", "62: higher. 12 left"]


def test_a_child_sees_every_number():
    ticks = picture(Chat(1, 20, kids=True).state).line.ticks
    assert [label for _, label in ticks] == [str(n) for n in range(1, 21)]


def test_the_guess_stays_up_behind_another_question():
    assert picture(Chat().types("ready", "hihger").state).number == "50"


def test_a_line_with_one_end_runs_off_the_other_side():
    line = picture(Chat(None, None).types("ready", "higher").state).line
    assert (line.left[1], line.ends[1]) == (1, "\N{INFINITY}")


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
        assert all(0 <= at <= 1 for at, _ in drawn.line.ticks)
        assert len(drawn.line.ticks) <= 21
