"""What can be chosen on the page, and the game that it comes to. The host's flags are its start."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from voiceguess.language import notation
from voiceguess.language.record import Language
from voiceguess.language.text import line
from voiceguess.problems import UsageProblem
from voiceguess.runtime.assembly import Plan
from voiceguess.settings import ENDS, checked, whole_number
from voiceguess.web.limits import Refusal

SLIDERS = ("speed", "volume", "pace", "patience")
_AS_THEY_ARE = (*SLIDERS, "kids", "terse", "screen_reader", "headphones")
_KINDS = {"computer": "", "player": "you_guess", "match": "match", "fib": "fib", "any": "unbounded"}


def choices_in(plan: Plan) -> dict[str, Any]:
    settings = plan.settings
    ends = {key: getattr(settings, key) for key in ENDS}
    by_sound = settings.input == "switch" and settings.needs_microphone
    return {
        "kind": next((kind for kind, flag in _KINDS.items() if vars(plan).get(flag)), "computer"),
        "fractions": plan.fractions,
        "strict": plan.strict,
        "lesson": plan.explain,
        "input": "sound" if by_sound else settings.input,
        "silent": settings.output == "text",
        **{key: "" if end is None else notation.plain(end) for key, end in ends.items()},
        **{key: getattr(settings, key) for key in _AS_THEY_ARE},
    }


def plan_with(usual: Plan, language: Language, changes: Mapping[str, Any]) -> Plan:
    """A browser's own choices, on top of the host's. One that cannot apply is passed over."""
    chosen, host = choices_in(usual) | dict(changes), usual.settings.speaking(language)
    by_sound = chosen["input"] == "sound"
    settings = replace(
        host,
        input=str(checked("input", "switch" if by_sound else chosen["input"])),
        switch="sound" if by_sound else "key",
        output="text" if chosen["silent"] else "auto",
        min=_end(language, "min", chosen["min"]),
        max=_end(language, "max", chosen["max"]),
        **{key: checked(key, chosen[key]) for key in _AS_THEY_ARE},  # type: ignore[arg-type]
    )
    if host.screen_reader and host.output == "speech" and not chosen["silent"]:
        settings = replace(settings, output="speech")  # braille, with no reader that speaks
    flag = _KINDS[chosen["kind"]]
    plan = Plan(
        settings,
        unbounded=flag == "unbounded",
        you_guess=flag == "you_guess",
        match=flag == "match",
        fib=flag == "fib",
        fractions=bool(chosen["fractions"]),
        strict=bool(chosen["strict"]) and not settings.kids,
        seed=usual.seed,
        rival=usual.rival,
    )
    low, high = plan.ends
    if low > high and not plan.unbounded:
        raise Refusal(422, "empty_range", low=low, high=high)
    return plan


def _end(language: Language, key: str, text: str) -> int | None:
    try:
        return whole_number(text, language) if text.strip() else None
    except UsageProblem:
        raise Refusal(422, "not_a_number", label=line(language, f"page.{key}")) from None
