"""The command line, and the settings that result from it and the file together."""

import argparse
import difflib
import os
import re
from collections.abc import Callable
from typing import Any, NoReturn

from voiceguess import __version__
from voiceguess.devices import terminal
from voiceguess.engine.rivals import Rival
from voiceguess.language.grammar import KINDS
from voiceguess.language.record import CODES
from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.settings import ENDS, SIMPLE, Settings, checked, whole_number
from voiceguess.storage import settings_file

# Each is a function of that name, in a module of that name or, for these five, in listings.py.
LISTINGS = ("devices", "voices", "profiles", "scores", "settings")
COMMANDS = ("play", "serve", "hear", "check", "teach", "download", *LISTINGS)

HELP = f"""\
usage: voiceguess [command] [flags]     Think of a number; I find it by asking.

The game   --min N --max N (1 to 1024)  --unbounded  --fractions  --strict
           --you-guess  --match  --rival gentle|fair|sharp
           --fib  --seed N  --explain  --kids  --language {"|".join(CODES)}
Channels   --text  --input voice|keyboard|switch  --output speech|text  --json
Access     --screen-reader [--headphones]  --patience 1..10  --profile NAME
           --switch key|sound  --pace SECONDS
Sound      --hearing basic|best  --microphone NAME  --speaker NAME
           --voice natural|NAME  --speed 0.5..2  --volume 0.1..1  --terse
           --no-sounds  --no-interrupt

Commands   serve      play in a browser; with --lan, on tablets too
           check      test the speaker and the microphone
           download   fetch the model for better hearing, or the natural --voice
           teach      learn your own words     hear   listen to recordings
           devices, voices, profiles, scores, settings: show them
           Each takes --help and --log FILE. Also: --version.

Examples   voiceguess --max 100
           voiceguess --text --you-guess
           voiceguess teach --profile mine; voiceguess --profile mine"""

_USUAL_PORT = 8642  # a browser remembers its choices by port, so it should not change

_ABOUT = {
    "serve": "Play in a browser. The flags of the game are the page's defaults.",
    "hear": "Hear each recording as if it had reached the microphone.",
    "check": "Test the speaker and the microphone, and say what to fix.",
    "teach": "Learn one player's own way of saying the answers.",
    "download": "Fetch a model, for hearing or for speech. Nothing else uses the network.",
    "devices": "List the microphones and speakers.",
    "voices": "List the voices that the game can speak with.",
    "profiles": "List the voice profiles, or delete one.",
    "scores": "Show the games won, by kind.",
    "settings": "Show where the settings file is, and what is in force with these flags.",
}
_SOUND = ("microphone", "speaker", "voice", "speed", "volume", "patience", "screen_reader")
_SETTINGS_OF = {
    "play": tuple(SIMPLE),
    "serve": tuple(SIMPLE),
    "settings": tuple(SIMPLE),
    "scores": ("language",),
    "hear": ("language", "hearing", "profile", "patience"),
    "check": ("language", "hearing", "profile", *_SOUND),
    "teach": ("language", "profile", *_SOUND),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageProblem(f"{message[:300]}. See `{self.prog} --help`.")

    def format_help(self) -> str:
        return HELP + "\n" if self.prog == "voiceguess" else super().format_help()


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
    # No abbreviations: a flag added later must not make one that worked ambiguous.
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
        add("--seed", type=_whole_number)
        add("--rival", type=_rival, metavar="|".join(Rival), help="who plays in a match")
        for flag in "unbounded fractions strict you-guess match fib explain text json".split():
            add(f"--{flag}", action="store_true")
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
        add("--delete", metavar="NAME")
    if command in ("play", "serve", "settings"):
        for key in ENDS:
            add(f"--{key}", type=_whole_number, metavar="N", help="one end of the range")
    add("--log", metavar="FILE", help="add devices, timings, verdicts and errors to this file")
    for key in _SETTINGS_OF.get(command, ()):
        _add_setting(add, key)
    return parser


def given(options: argparse.Namespace) -> dict[str, Any]:
    """The settings that flags or the environment give."""
    keys = (*SIMPLE, *ENDS)
    values = {key: value for key in keys if (value := getattr(options, key, None)) is not None}
    sources = {key: f"--{key.replace('_', '-')}" for key in values}
    if "hearing" not in values and (hearing := os.environ.get("VOICEGUESS_HEARING")):
        values["hearing"], sources["hearing"] = hearing, "VOICEGUESS_HEARING"
    for key, value in values.items():
        try:
            values[key] = checked(key, value)
        except UsageProblem as problem:
            raise UsageProblem(f"{sources[key]}: {problem}") from None
    return values


def settings_for(options: argparse.Namespace) -> Settings:
    flagged = given(options)
    try:
        stored = settings_file.load(flagged.get("language"))
    except FileProblem as problem:
        terminal.warn(f"{problem} The usual settings apply.")
        stored = {}
    return Settings(**stored | flagged)


def _add_setting(add: Callable[..., object], key: str) -> None:
    flag, setting = f"--{key.replace('_', '-')}", SIMPLE[key]
    about, allowed = setting.metadata["about"], setting.metadata["allowed"]
    if isinstance(setting.default, bool):
        add(flag, action=argparse.BooleanOptionalAction, help=about)
    elif isinstance(setting.default, float):
        add(flag, type=_decimal, metavar="N", help=about)
    else:
        add(flag, metavar="|".join(allowed) or "NAME", help=about)


def _whole_number(text: str) -> int:
    try:
        return whole_number(text)
    except UsageProblem as problem:
        raise argparse.ArgumentTypeError(str(problem)) from None


def _rival(text: str) -> Rival:
    try:
        return Rival(text.strip().lower())
    except ValueError:
        names = ", ".join(Rival)
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not one of {names}") from None


def _port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a port from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]?", text):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a number from 1 to 99")
    return int(text)


def _decimal(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a number such as 1.5") from None


def _join_negatives(arguments: list[str]) -> list[str]:
    """argparse would take the -1,000 of `--min -1,000` for a flag."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in ("--min", "--max", "--seed") and re.match(r"-\d", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
