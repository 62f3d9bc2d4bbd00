"""`voiceguess`: put together the game that the flags and settings ask for."""

import argparse
import contextlib
import os
from dataclasses import replace

from voiceguess.cli import flags
from voiceguess.cli.screens import Captions, JsonLines
from voiceguess.devices import libraries, terminal
from voiceguess.dialog.state import State, Style
from voiceguess.engine.match import Match
from voiceguess.engine.rules import Rules
from voiceguess.language import numerals
from voiceguess.language.replies import Channel
from voiceguess.problems import LibraryProblem, UsageProblem
from voiceguess.runtime.inbox import Inbox, Notice
from voiceguess.runtime.session import Audio, Session, read_keyboard
from voiceguess.storage import settings_file
from voiceguess.storage.scores import Scores
from voiceguess.storage.settings import Settings
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.talking import Talking

_KIDS_HIGHEST = 20
_CONFLICTS = (
    ("unbounded", "min", "--unbounded means that there is no range"),
    ("unbounded", "max", "--unbounded means that there is no range"),
    ("you_guess", "unbounded", "the computer needs a range to pick from"),
    ("you_guess", "fractions", "the computer picks whole numbers"),
    ("you_guess", "strict", "--strict is about your answers to the computer's guesses"),
    ("match", "unbounded", "the computer needs a range to pick from"),
    ("match", "you_guess", "in a match you take turns to guess"),
    ("kids", "strict", "--kids is never indignant"),
)


def play(options: argparse.Namespace) -> int:
    settings = _channels(options, flags.settings_for(options))
    rules = _rules(options, settings)
    screen = JsonLines() if options.json else Captions(settings)
    scores = Scores(screen.notice)
    state = State(
        rules,
        you_guess=options.you_guess,
        style=_style(options, settings),
        seed=int.from_bytes(os.urandom(8), "big") if options.seed is None else options.seed,
        match=Match() if options.match else None,
        scores=scores.load(),
    )
    switch = settings.input == "switch"
    talking = Talking(settings.patience, settings.push_to_talk)
    turns = Scanning(settings.pace, settings.patience) if switch else talking
    with contextlib.ExitStack() as stack:
        inbox = stack.enter_context(contextlib.closing(Inbox()))
        audio = stack.enter_context(contextlib.closing(_audio(settings, inbox)))
        if switch:
            stack.enter_context(terminal.single_keys())
        read_keyboard(inbox, as_switch=switch)
        return Session(state, turns, screen, audio, scores, inbox).run()


def _audio(settings: Settings, inbox: Inbox) -> Audio:
    if settings.output != "speech" and not settings.needs_microphone:
        return Audio()
    try:
        with libraries.loading():
            from voiceguess.runtime.audio import LiveAudio

            load = None
            if settings.input == "voice":
                from voiceguess.runtime.recognisers import loader

                load = loader(settings, lambda text: inbox.put(Notice(text)))
    except LibraryProblem as problem:
        inbox.put(Notice(str(problem), meanwhile="The game goes on in text."))
        silent = Audio()
        silent.wants_microphone = settings.needs_microphone
        return silent
    return LiveAudio(settings, inbox, load, settings.push_to_talk and settings.sounds)


def _channels(options: argparse.Namespace, settings: Settings) -> Settings:
    if options.text:
        if options.input not in (None, "keyboard") or options.output not in (None, "text"):
            raise UsageProblem(
                "--text means --input keyboard --output text. Give one or the other."
            )
        return replace(settings, input="keyboard", output="text")
    if options.switch and not options.input:
        settings = replace(settings, input="switch")
    if settings.output == "auto":
        return replace(settings, output="text" if settings.screen_reader else "speech")
    return settings


def _rules(options: argparse.Namespace, settings: Settings) -> Rules:
    for one, other, reason in _CONFLICTS:
        values = (getattr(options, one), getattr(options, other))
        if all(value is not None and value is not False for value in values):
            both = " and ".join(f"--{name.replace('_', '-')}" for name in (one, other))
            raise UsageProblem(f"{both} cannot go together: {reason}. Leave one out.")
    rules = Rules(None, None, options.fractions, options.strict)
    if options.unbounded:
        return rules
    usual_high = _KIDS_HIGHEST if settings.kids else Rules.high
    low = Rules.low if settings.min is None else settings.min
    high = usual_high if settings.max is None else settings.max
    assert low is not None and high is not None
    if low > high:
        fix = "Give both." if None in (settings.min, settings.max) else "Swap them."
        if (options.min, options.max) != (settings.min, settings.max):
            fix = f"Give both as flags, or change min and max in {settings_file.path()}."
        low_text, high_text = numerals.shown(low), numerals.shown(high)
        raise UsageProblem(
            f"The range is empty: --min is {low_text}, above --max, {high_text}. {fix}"
        )
    return replace(rules, low=low, high=high)


def _style(options: argparse.Namespace, settings: Settings) -> Style:
    return Style(
        kids=settings.kids,
        terse=settings.terse,
        explain=options.explain,
        plain=settings.screen_reader,
        channel=Channel(settings.input),
        menu=bool(settings.profile) and settings.input == "voice",
        aloud=settings.output == "speech",
        speed=settings.speed,
        volume=settings.volume,
        own_phrases=settings.phrases,
    )
