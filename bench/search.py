"""Guesses with no range, with degrees, with a fib and by each rival, and the cost of a slip.

uv run python -m bench.search
"""

from __future__ import annotations

import random
from collections.abc import Callable
from statistics import mean

import voiceguess
from voiceguess.engine.fibbing import FibGame
from voiceguess.engine.game import Answer, Said
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.match import Match
from voiceguess.engine.rivals import Rival, RivalGame
from voiceguess.engine.rules import Rules


def questions(
    secret: int, low: int | None, high: int | None, slip: tuple[int, str] = (0, "")
) -> list[str]:
    """The answers of one game, in which the answer at `slip` is replaced."""
    given: list[str] = []

    def answer(question: voiceguess.Question) -> str:
        assert question.guess is not None
        true = (
            "yes" if secret == question.guess else "higher" if secret > question.guess else "lower"
        )
        given.append(slip[1] if slip[1] and len(given) == slip[0] else true)
        return given[-1]

    if voiceguess.play(answer, low, high).number != secret:
        raise AssertionError(f"{secret} was lost to the slip {slip}")
    return given


def repair_costs(low: int, high: int) -> list[int]:
    """For every secret and every wrong "higher" or "lower", the questions beyond an honest game."""
    extra = []
    for secret in range(low, high + 1):
        honest = questions(secret, low, high)
        for at, true in enumerate(honest):
            for wrong in {"higher", "lower"} - {true}:
                extra.append(len(questions(secret, low, high, (at, wrong))) - len(honest))
    return extra


def graded(secret: int, low: int, high: int) -> int:
    """Guesses, with "way" said in the far third of what is left and "a bit" in the near."""

    def answer(question: voiceguess.Question) -> str:
        nonlocal low, high
        guess = question.guess
        if guess == secret:
            return "yes"
        low, high = (guess + 1, high) if secret > guess else (low, guess - 1)
        third = int(3 * (abs(secret - guess) - 0.5) / (high - low + 1))
        return f"{('a bit', '', 'way')[third]} {'higher' if secret > guess else 'lower'}"

    result = voiceguess.play(answer, low, high)
    assert result.number == secret
    return result.guesses


def rivals_costs(rival: Rival, high: int, games: int) -> list[float]:
    """The mean guesses for each number from 1 up, if it is hidden in that many games."""
    totals = [0] * high
    for game in range(games):
        search, gaps = RivalGame(Rules(1, high), rival=rival, luck=f"{game}/0"), [(1, high, 0)]
        while gaps:
            first, last, made = gaps.pop()
            if first <= last:
                guess = search.guess(first, last, made)
                totals[guess - 1] += made + 1
                gaps += (first, guess - 1, made + 1), (guess + 1, last, made + 1)
    return [total / games for total in totals]


Guesser = Callable[[int, int], int]


def share_of_matches(rival: Rival, high: int, guesser: Guesser, matches: int = 1000) -> float:
    """Those won by a player who hides any number, and guesses so within what is left."""
    rng, won = random.Random(0), 0
    for seed in range(matches):
        match = Match()
        while not match.is_over:
            game = RivalGame(Rules(1, high), rival=rival, luck=f"{seed}/{len(match.took)}")
            ours = game.if_answered_truly(rng.randint(1, high))
            theirs = HiddenNumber(1, high, rng.randint(1, high))
            while theirs.secret not in theirs.guesses:
                theirs = theirs.after(guesser(*theirs.left))
            match = match.after(ours.took).after(theirs.took)
        won += match.player > match.computer
    return won / matches


def rivals() -> None:
    guessers: dict[str, Guesser] = {
        "halving": lambda first, last: (first + last) // 2,
        "guessing at random": random.Random(0).randint,
        "counting": min,
    }
    for rival in Rival:
        for high in (20, 100, 1024):
            costs = rivals_costs(rival, high, games=2000)
            promise = RivalGame(Rules(1, high), rival=rival).at_most
            print(
                f"{rival.value}, 1 to {high}: {mean(costs):.2f}, "
                f"{max(costs):.2f} for its worst number, at most {promise}"
            )
        for name, guesser in guessers.items():
            share = share_of_matches(rival, 20, guesser)
            print(f"{rival.value}, 1 to 20: a player wins {share:.0%} of matches by {name}")


def fibs(high: int) -> None:
    """Every secret, with no fib and with each fib that could be told."""
    asked: dict[bool, list[int]] = {False: [], True: []}
    games = [FibGame(Rules(1, high))]
    promise = games[0].at_most
    while games:
        game = games.pop()
        if game.despite_a_fib and (guess := game.next_guess) is not None:
            asked[not all(a.allows(guess) for a in game.answers)].append(len(game.log) + 1)
            games += (game.after(Answer(guess, said)) for said in (Said.HIGHER, Said.LOWER))
    print(
        f"a fib allowed, 1 to {high}: {mean(asked[False]):.2f} with none, "
        f"{mean(asked[True]):.2f} with one, at worst {max(asked[True])} of {promise} promised"
    )


def main() -> None:
    rng = random.Random(0)
    print(f"any number, 1 to 100: {mean(len(questions(n, None, None)) for n in range(1, 101)):.2f}")
    for digits in (6, 10, 20):
        secrets = [rng.randrange(10 ** (digits - 1), 10**digits) for _ in range(500)]
        print(f"{digits} digits: {mean(len(questions(n, None, None)) for n in secrets):.2f}")
    halving = [len(questions(n, 1, 1024)) for n in range(1, 1025)]
    for name, took in (
        ("plain", halving),
        ("graded", [graded(n, 1, 1024) for n in range(1, 1025)]),
    ):
        print(f"1 to 1,024, {name} answers: {mean(took):.2f}, at worst {max(took)}")
    extra = repair_costs(1, 100)
    print(f"one slip, {len(extra)} games: {mean(extra):.2f} more questions, at worst {max(extra)}")
    fibs(100)
    fibs(1024)
    rivals()


if __name__ == "__main__":
    main()
