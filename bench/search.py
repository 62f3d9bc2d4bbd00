"""Guesses with no range, and the questions that one wrong answer costs. Nothing here is timed.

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


def main() -> None:
    rng = random.Random(0)
    print(f"any number, 1 to 100: {mean(len(questions(n, None, None)) for n in range(1, 101)):.2f}")
    for digits in (6, 10, 20):
        secrets = [rng.randrange(10 ** (digits - 1), 10**digits) for _ in range(500)]
        print(f"{digits} digits: {mean(len(questions(n, None, None)) for n in secrets):.2f}")
    extra = repair_costs(1, 100)
    print(f"one slip, {len(extra)} games: {mean(extra):.2f} more questions, at worst {max(extra)}")


if __name__ == "__main__":
    main()
