import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from voiceguess import grade


def halve(low, high):
    return (low + high) // 2


def complaint(*arguments):
    with pytest.raises(ValueError, match=r"\w") as raised:
        grade(*arguments)
    return str(raised.value)


@pytest.mark.parametrize(
    ("strategy", "ends", "mean", "worst"),
    [
        (halve, (), 5.8, 7),
        (halve, (-3, 3), 17 / 7, 3),
        (halve, (5, 5), 1, 1),
        (halve, (np.int8(1), np.int8(100)), 5.8, 7),
        (lambda low, high: np.int8(halve(low, high)), (1, 127), 769 / 127, 7),
        (lambda low, high, spare=0: low, (), 50.5, 100),
        (max, (), 50.5, 100),
    ],
)
def test_every_guess_of_every_game_is_counted(strategy, ends, mean, worst):
    result = grade(strategy, *ends)
    assert (result.mean, result.worst) == (mean, worst)


def test_the_result_is_a_table_beside_halving_and_grade_prints_nothing(capsys):
    result = grade(min)
    assert str(result) == repr(result)
    rows = [row.split() for row in str(result).splitlines()[-2:]]
    assert rows == [["your", "strategy", "50.50", "100"], ["halving", "5.80", "7"]]
    assert capsys.readouterr() == ("", "")


def test_each_secret_gets_a_whole_game_of_its_own():
    asked = []
    grade(lambda low, high: asked.append((low, high)) or halve(low, high), 1, 3)
    assert asked == [(1, 3), (1, 1), (1, 3), (1, 3), (3, 3)]


def test_a_random_strategy_comes_between_halving_and_counting():
    result = grade(random.Random(0).randint)
    assert result.halving_mean < result.mean < 10 < result.worst < 100


@pytest.mark.parametrize(
    ("guess", "advice"),
    [
        (50.5, "50.5, but a guess must be a whole number, with no point. Divide with //"),
        (50.0, "50.0, but a guess must be a whole number, with no point. Divide with //"),
        (None, "Write return"),
        ("50", "'50', which is text"),
        (True, "True, but a guess must be one whole number"),
        (np.arange(2), "one whole number"),
        (list(range(1000)), "...], but"),
        (0, "0, which is outside"),
        (101, "101, which is outside"),
        pytest.param(10**5000, "an enormous number, which is outside", id="enormous"),
    ],
)
def test_a_bad_guess_is_explained(guess, advice):
    said = complaint(lambda low, high: guess)
    assert said.startswith("The secret was 1. At step 1, low was 1 and high was 100.\n")
    assert advice in said


def test_a_guess_that_is_ruled_out_names_the_first_game_and_step_that_go_wrong():
    assert "secret was 1. At step 2, low was 1 and high was 49" in complaint(lambda low, high: 50)
    assert "secret was 51. At step 2" in complaint(lambda low, high: min(halve(low, high), 50))


@pytest.mark.parametrize("error", [NameError("hihg"), ValueError("no"), SystemExit(1)])
def test_an_error_in_the_function_is_kept_as_the_cause(error):
    def strategy(low, high):
        if low == 3:
            raise error
        return low

    with pytest.raises(ValueError, match=r"secret was 3\. At step 3") as raised:
        grade(strategy)
    assert raised.value.__cause__ is error
    assert f"{type(error).__name__}: {error}" in str(raised.value)


def test_ctrl_c_is_not_blamed_on_the_function():
    def strategy(low, high):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grade(strategy)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ((halve(1, 100),), "it got 50. Give it only the name"),
        ((lambda: 50,), "must take two numbers"),
        ((lambda low, high, secret: secret,), "must take two numbers"),
        ((halve, 100, 1), "smaller number first"),
        ((halve, 1, 100.0), "not 1 and 100.0"),
        ((halve, "1", None), "not '1' and None"),
        ((halve, 0, 10_000), "at most 10,000 numbers"),
        ((halve, 1, 10**5000), "at most 10,000 numbers"),
    ],
)
def test_a_wrong_call_is_told_how_to_put_it_right(arguments, advice):
    assert advice in complaint(*arguments)


def test_the_largest_range_is_played():
    assert grade(halve, 1, 10_000).worst == 14


def spins(low, high):
    while True: pass  # noqa: E701  # fmt: skip


def spins_in_a_helper(low, high):
    return next(guess for guess in iter(lambda: low, None) if guess > high)


def recurses(low, high):
    return recurses(low, high)


def swallows_every_error(low, high):
    while True:
        try:
            while low:
                high += 1
        except:  # noqa: E722
            pass


def returns_once_stopped(low, high):
    try:
        spins(low, high)
    finally:
        return low  # noqa: B012


@pytest.mark.parametrize(
    "endless", [spins, spins_in_a_helper, recurses, swallows_every_error, returns_once_stopped]
)
def test_an_endless_function_is_stopped_and_a_debugger_gets_its_place_back(endless):
    def debugger(frame, event, value):
        return None

    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        said = complaint(lambda low, high: endless(low, high) if low == 2 else low)
        assert sys.gettrace() is debugger
        assert grade(halve).worst == 7
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)
    assert "secret was 2. At step 2" in said
    assert "never ends" in said


def test_an_endless_function_is_stopped_off_the_main_thread_and_leaves_no_thread():
    before = set(threading.enumerate())
    with ThreadPoolExecutor() as pool:
        assert "never ends" in pool.submit(complaint, spins).result()
    assert set(threading.enumerate()) <= before


def test_the_limit_on_lines_is_for_each_guess():
    def laborious(low, high):
        for _ in range(200_000):
            pass
        return low

    assert grade(laborious, 1, 2).worst == 2
