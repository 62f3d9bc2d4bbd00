"""Reads the command line, and combines it with the settings file."""

import argparse
import difflib
import os
import re
import textwrap
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from voiceguess import __version__
from voiceguess.devices import terminal
from voiceguess.dialog.modes import FOR_ONE, MODES, conflict
from voiceguess.language.grammar import KINDS
from voiceguess.language.record import ENGLISH
from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.settings import (
    SETTINGS,
    Between,
    Group,
    NameOrPath,
    OneOf,
    Setting,
    Settings,
    Toggle,
    Whole,
)
from voiceguess.storage import settings_file

# Each is a function of that name, in a module of that name or, for these five, in listings.py.
LISTINGS = ("devices", "voices", "profiles", "scores", "settings")
COMMANDS = ("play", "serve", "hear", "check", "teach", "download", *LISTINGS)

_HELP = """\
usage: voiceguess [command] [flags]     Think of a number; I find it by asking.

{settings}

Commands   serve      play in a browser; with --lan, on tablets too
           check      test the speaker and the microphone
           download   fetch the model for better hearing, or the natural --voice
           teach      learn your own words     hear   listen to recordings
           devices, voices, profiles, scores, settings: show them
           Each takes --help and --log FILE. Also: --version.

Examples   voiceguess --max 100          (the usual range is 1 to 1024)
           voiceguess --text --you-guess
           voiceguess profiles --add Mia; voiceguess --profile Mia"""

_FLAGGED_MODES = [mode for mode in FOR_ONE.values() if mode.flag]
_USUAL_PORT = 8642  # Bookmarks hold the port, so it should not change.

_ALSO_DECIDES = {
    "min": ("max",),
    "max": ("min",),
    "switch": ("input",),
    "text": ("input", "output"),
    "modes": ("kind",),
    "against": ("kind",),
}

_ABOUT = {
    "serve": "Play in a browser. The flags of the game are the page's defaults.",
    "hear": "Hear each recording as if it had reached the microphone.",
    "check": "Test the speaker and the microphone, and say what to fix.",
    "teach": "Learn one player's own way of saying the answers.",
    "download": "Fetch a model, for hearing or for speech. Nothing else uses the network.",
    "devices": "List the microphones and speakers.",
    "voices": "List the voices that the game can speak with.",
    "profiles": "List the players, or add, rename or delete one.",
    "scores": "Show the games won, by kind.",
    "settings": "Show where the settings file is, and what is in force with these flags.",
}
_SOUND = ("microphone", "speaker", "voice", "speed", "volume", "patience", "screen_reader")
_SETTINGS_OF = {
    "play": tuple(SETTINGS),
    "serve": tuple(SETTINGS),
    "settings": tuple(settings_file.IN_FILE),
    "scores": ("language", "profile"),
    "hear": ("language", "hearing", "profile", "patience"),
    "check": ("language", "hearing", "profile", *_SOUND),
    "teach": ("language", "profile", *_SOUND),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageProblem(f"{message[:300]}. See `{self.prog} --help`.")

    def format_help(self) -> str:
        return _help() if self.prog == "voiceguess" else super().format_help()


def parse(arguments: list[str]) -> tuple[str, argparse.Namespace]:
    named = bool(arguments) and arguments[0] in COMMANDS
    command = arguments[0] if named else "play"
    parser = make_parser(command)
    options, unknown = parser.parse_known_args(_join_negatives(arguments[named:]))
    if unknown:
        known = [*re.findall(r"--[\w-]+", parser.format_help()), *COMMANDS]
        near = difflib.get_close_matches(unknown[0][:50], known, 1)
        if near == unknown[:1]:
            parser.error(f"the command comes first: voiceguess {near[0]} [flags]")
        parser.error(
            f"{unknown[0][:50]!r} is not known" + (f" (did you mean {near[0]}?)" if near else "")
        )
    return command, options


def make_parser(command: str) -> argparse.ArgumentParser:
    program = "voiceguess" if command == "play" else f"voiceguess {command}"
    # Abbreviations are refused, since a flag added later could make one ambiguous.
    parser = _Parser(program, description=_ABOUT.get(command), allow_abbrev=False)
    add = parser.add_argument
    if command == "play":
        add("--version", action="version", version=f"voiceguess {__version__}")
    if command == "serve":
        add("--port", type=_port, default=_USUAL_PORT, metavar="N", help="0 takes a free one")
        add("--lan", action="store_true", help="serve the home network, over HTTPS")
        add("--certificate", metavar="FILE", help="with --lan, your own, in PEM")
        add("--key", metavar="FILE", help="its key, unless that is in the same file")
        add("--microphones", type=_count, metavar="N", help="listen to so many games at once")
        add("--no-browser", action="store_true", help="only print the address")
    if command in ("play", "serve"):
        for mode in _FLAGGED_MODES:
            add(mode.flag, action="append_const", dest="modes", const=mode)
        add("--text", action="store_true", help="type and read, with no sound")
        add("--json", action="store_true", help="one JSON line for each event")
    elif command == "hear":
        add("files", nargs="+", metavar="FILE")
        add("--asking", choices=KINDS, default="answer", help="the kind of question")
        add("--json", action="store_true", help="one JSON line for each file")
    elif command == "teach":
        add("--from", dest="folder", metavar="DIR", help="read DIR/<meaning>/* instead of asking")
        add("--word", action="append", dest="words", metavar="WORD", help="add or redo only this")
    elif command == "download":
        add("--from", dest="folder", metavar="DIR", help="copy the model from here instead")
        voice = "fetch the natural voice, and not the model for hearing"
        add("--voice", dest="natural", nargs="?", const="natural", choices=["natural"], help=voice)
    elif command == "profiles":
        change = parser.add_mutually_exclusive_group().add_argument
        change("--add", metavar="NAME", help="make a player")
        change("--rename", nargs=2, metavar=("NAME", "NEW"), help="give a player another name")
        change("--delete", metavar="NAME", help="delete a player, with their scores and words")
    add("--log", metavar="FILE", help="add devices, timings, verdicts and errors to this file")
    for key in _SETTINGS_OF.get(command, ()):
        if isinstance((setting := SETTINGS[key]).takes, Toggle):
            add(setting.flag, action=argparse.BooleanOptionalAction, help=setting.about)
        else:
            add(setting.flag, metavar=_placeholder(setting), help=setting.about)
    return parser


def given(options: argparse.Namespace) -> dict[str, Any]:
    """Return the settings that the flags or the environment give."""
    values = {
        key: setting.checked(value, setting.flag)
        for key, setting in SETTINGS.items()
        if (value := getattr(options, key, None)) is not None
    }
    if "hearing" not in values and (hearing := os.environ.get("VOICEGUESS_HEARING")):
        values["hearing"] = SETTINGS["hearing"].checked(hearing, "VOICEGUESS_HEARING")
    return values


def decided_by(options: argparse.Namespace) -> frozenset[str]:
    """Return the settings that the flags decide, whatever a player has chosen before."""
    keys = {*given(options), *(flag for flag in ("text", "modes") if getattr(options, flag, None))}
    return frozenset(keys.union(*(_ALSO_DECIDES.get(key, ()) for key in keys)))


def settings_for(options: argparse.Namespace) -> Settings:
    flagged = given(options)
    try:
        stored = settings_file.load(flagged.get("language"))
    except FileProblem as problem:
        terminal.warn(f"{problem} The usual settings apply.")
        stored = {}
    return Settings(**stored | flagged)


def game_settings_for(options: argparse.Namespace) -> Settings:
    """Return the settings for `play` or `serve`, once it is sure that they can be played."""
    settings = _with_channels(options, settings_for(options))
    mode, *others = dict.fromkeys(options.modes or [MODES[settings.kind]])
    if others:
        raise _not_together(mode.flag, others[0].flag, "Each is a kind of game. Leave one out.")
    if settings.against:
        for_two = next(each for each in MODES.values() if each.is_for_two)
        if options.modes and mode.flag != for_two.flag:
            raise _not_together(mode.flag, "--against", f"Two players can have a {for_two.flag}.")
        mode = for_two
    ends = [SETTINGS[key].flag for key in ("min", "max") if getattr(options, key) is not None]
    if ends and not mode.has_a_range:
        raise _not_together(mode.flag, ends[0], "That game has no range. Leave one out.")
    settings = replace(settings, kind=mode.name)
    if found := conflict(settings.speaking(ENGLISH)):
        one, other = (SETTINGS[key].flag if key in SETTINGS else mode.flag for key in found.keys)
        unflagged = [key for key in found.keys if key in SETTINGS and getattr(options, key) is None]
        fix = "Change one of them."
        if unflagged:
            fix = f"Change {unflagged[0]} with a flag, or in {settings_file.path()}."
        raise _not_together(one, other, f"{found.reason.shown} {fix}")
    return settings


def _not_together(one: str, other: str, reason: str) -> UsageProblem:
    return UsageProblem(f"{one} and {other} cannot go together. {reason}")


def _with_channels(options: argparse.Namespace, settings: Settings) -> Settings:
    if not options.text:
        by_switch = options.switch and not options.input
        return replace(settings, input="switch") if by_switch else settings
    if options.input not in (None, "keyboard") or options.output not in (None, "text"):
        raise UsageProblem("--text means --input keyboard --output text. Give one or the other.")
    return replace(settings, input="keyboard", output="text")


def _help() -> str:
    groups = {
        Group.GAME: [mode.flag for mode in _FLAGGED_MODES],
        Group.INPUT: ["--text"],
        Group.OUTPUT: ["--json"],
    }
    for setting in SETTINGS.values():
        flag = f"--no-{setting.flag[2:]}" if setting.default is True else setting.flag
        groups[setting.group].append(f"{flag}\N{NO-BREAK SPACE}{_placeholder(setting)}".strip())
    wrap = partial(textwrap.fill, width=79, subsequent_indent=" " * 11, break_on_hyphens=False)
    rows = (wrap(f"{group.value:11}{'  '.join(flags)}") for group, flags in groups.items())
    return _HELP.format(settings="\n".join(rows).replace("\N{NO-BREAK SPACE}", " ")) + "\n"


def _placeholder(setting: Setting) -> str:
    match setting.takes:
        case Between(least, most):
            return f"{least:g}..{most:g}"
        case OneOf(words):
            return "|".join(word for word in words if word != "auto")
        case Whole():
            return "N"
        case NameOrPath():
            return "NAME|FILE"
    return "" if isinstance(setting.takes, Toggle) else "NAME"


def _port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a port from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]?", text):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a number from 1 to 99")
    return int(text)


def _join_negatives(arguments: list[str]) -> list[str]:
    """Join each negative number to its flag, or argparse would take -1,000 for another flag."""
    takes_one = [setting.flag for setting in SETTINGS.values() if isinstance(setting.takes, Whole)]
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in takes_one and re.match(r"-\d", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
