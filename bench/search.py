"""Guesses with no range or with degrees, and the questions that one wrong answer costs.

uv run python -m bench.search
"""

from __future__ import annotations

import random
from statistics import mean

import voiceguess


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


if __name__ == "__main__":
    main()
