"""The game that the flags and the settings file ask for."""

import argparse
from dataclasses import fields, replace

from voiceguess.cli import flags
from voiceguess.language import notation
from voiceguess.language.record import ENGLISH
from voiceguess.problems import UsageProblem
from voiceguess.runtime.assembly import Plan
from voiceguess.settings import Settings
from voiceguess.storage import settings_file

_CONFLICTS = (
    ("unbounded", "min", "--unbounded means that there is no range"),
    ("unbounded", "max", "--unbounded means that there is no range"),
    ("you_guess", "unbounded", "the computer needs a range to pick from"),
    ("you_guess", "fractions", "the computer picks whole numbers"),
    ("you_guess", "strict", "--strict is about your answers to the computer's guesses"),
    ("match", "unbounded", "the computer needs a range to pick from"),
    ("match", "you_guess", "in a match you take turns to guess"),
    ("fib", "unbounded", "the computer needs a range to catch a fib"),
    ("fib", "fractions", "the fib is caught among whole numbers"),
    ("fib", "you_guess", "only you may fib, while the computer guesses"),
    ("fib", "match", "a match is played with true answers"),
    ("fib", "strict", "--strict allows no false answer"),
    ("kids", "strict", "--kids is never indignant"),
)


def plan_for(options: argparse.Namespace) -> Plan:
    settings = _channels(options, flags.settings_for(options))
    for one, other, reason in _CONFLICTS:
        values = (getattr(options, one), getattr(options, other))
        if all(value is not None and value is not False for value in values):
            both = " and ".join(f"--{name.replace('_', '-')}" for name in (one, other))
            raise UsageProblem(f"{both} cannot go together: {reason}. Leave one out.")
    plan = Plan(settings, *(getattr(options, flag.name) for flag in fields(Plan)[1:]))
    low, high = plan.ends
    if low > high and not plan.unbounded:
        fix = "Give both." if None in (settings.min, settings.max) else "Swap them."
        if (options.min, options.max) != (settings.min, settings.max):
            fix = f"Give both as flags, or change min and max in {settings_file.path()}."
        low_text, high_text = notation.shown(ENGLISH, low), notation.shown(ENGLISH, high)
        raise UsageProblem(
            f"The range is empty: --min is {low_text}, above --max, {high_text}. {fix}"
        )
    return plan


def _channels(options: argparse.Namespace, settings: Settings) -> Settings:
    if options.text:
        if options.input not in (None, "keyboard") or options.output not in (None, "text"):
            raise UsageProblem(
                "--text means --input keyboard --output text. Give one or the other."
            )
        return replace(settings, input="keyboard", output="text")
    return replace(settings, input="switch") if options.switch and not options.input else settings
