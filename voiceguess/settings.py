"""Every setting is declared here, once, with its type, its limits and its default.

The flag, the key in settings.toml and the field on the page are all made from that declaration,
and checked against it. Which settings go together is decided in dialog/modes/__init__.py.
"""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from voiceguess.engine.rivals import Rival
from voiceguess.engine.rules import LARGEST, Ends, Rules
from voiceguess.language import numerals
from voiceguess.language.clauses import OwnPhrases
from voiceguess.language.grammar import MAX_LINE
from voiceguess.language.record import CODES, ENGLISH, Language, named
from voiceguess.language.words import APOSTROPHE, words_of
from voiceguess.problems import UsageProblem

INPUTS = ("voice", "keyboard", "switch")
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
VOICE_FILE = re.compile(r"\.onnx(\.json)?\s*$", re.IGNORECASE)  # A Piper voice has two files.
_USUAL_RANGE, _KIDS_RANGE = (1, 1024), (1, 20)


class Group(Enum):
    """The settings are shown in these groups, both by --help and on the page."""

    GAME = "The game"
    INPUT = "Answering"
    OUTPUT = "Speaking"


class Toggle:
    expected = "true or false"

    def parse(self, value: object) -> bool | None:
        if isinstance(value, str):
            return {"true": True, "false": False}.get(value.strip().lower())
        return value if isinstance(value, bool) else None


class Between(NamedTuple):
    least: float
    most: float
    step: float  # This is how far the page's slider moves at a time.
    unit: Literal["times", "share", "seconds"]

    @property
    def expected(self) -> str:
        return f"a number from {self.least:g} to {self.most:g}"

    def parse(self, value: object) -> float | None:
        try:
            number = float(value.replace(",", ".")) if isinstance(value, str) else value
        except ValueError:
            return None
        if isinstance(number, bool) or not isinstance(number, int | float):
            return None
        return float(number) if self.least <= number <= self.most else None


class OneOf(NamedTuple):
    words: tuple[str, ...]

    @property
    def expected(self) -> str:
        return "one of " + ", ".join(self.words)

    def parse(self, value: object) -> str | None:
        word = value.strip().lower() if isinstance(value, str) else None
        return word if word in self.words else None


class Name:
    expected = "a name in quotes"
    longest = 200  # characters

    def parse(self, value: object) -> str | None:
        if isinstance(value, str) and len(value) <= self.longest and is_plain_text(value):
            return value
        return None


class NameOrPath(Name):
    expected = "a name or a path in quotes"
    longest = 4096


class Whole:
    expected = "a whole number"

    def parse(self, value: object) -> int | None:
        if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
            return int(value)
        if isinstance(value, str):
            return whole_number(value)
        return value if type(value) is int and abs(value) <= LARGEST else None


Takes = Toggle | Between | OneOf | Name | Whole  # Each parses a value, or gives None for a bad one.


class Setting(NamedTuple):
    key: str
    default: object
    takes: Takes
    group: Group
    about: str
    on_page: bool
    in_file: bool

    @property
    def flag(self) -> str:
        return f"--{self.key.replace('_', '-')}"

    def checked(self, value: object, source: str = "") -> Any:
        """Return the value as Settings holds it, or raise a UsageProblem that names its source."""
        if value is None and self.default is None:
            return None
        source = source or self.key
        try:
            parsed = self.takes.parse(value)
        except UsageProblem as problem:
            raise UsageProblem(f"{source}: {problem}.") from None
        if parsed is None:
            hint = nearest(value, self.takes.words) if isinstance(self.takes, OneOf) else ""
            wrong = f"{source} cannot be {quoted(value)}. It must be {self.takes.expected}."
            raise UsageProblem(f"{wrong} {hint}".strip())
        return parsed


def _setting(
    group: Group, default: Any, takes: Takes, about: str, page: bool = False, file: bool = True
) -> Any:
    """Declare a setting. `page` gives it a field on the page, and `file` a key in the file."""
    return field(default=default, metadata={"setting": (takes, group, about, page, file)})


_game, _input, _output = (partial(_setting, group) for group in Group)
_OUTPUTS, _LEVELS = OneOf(("auto", "speech", "text")), OneOf(("auto", "basic", "best"))
_LANGUAGES, _RIVALS = OneOf(("auto", *CODES)), OneOf(("auto", *(each.value for each in Rival)))


@dataclass(frozen=True)
class Settings:
    """The settings are the one record of what is being played, and how."""

    input: str = _input("voice", OneOf(INPUTS), "How you answer.")
    output: str = _output("auto", _OUTPUTS, "auto is speech, or text for a screen reader.")
    hearing: str = _input("auto", _LEVELS, "auto is best once it has been downloaded.")
    profile: str = _input("", Name(), "Who plays: a name from `voiceguess profiles`.")
    microphone: str = _input("", Name(), "Part of a name from `voiceguess devices`.")
    speaker: str = _output("", Name(), "Part of a name from `voiceguess devices`.")
    voice: str = _output(
        "", NameOrPath(), "natural, a Piper .onnx file, or part of a name from `voiceguess voices`."
    )
    speed: float = _output(
        1.0, Between(0.5, 2.0, 0.05, "times"), "How fast the game speaks.", page=True
    )
    volume: float = _output(0.8, Between(0.1, 1.0, 0.05, "share"), "How loud it speaks.", page=True)
    terse: bool = _output(False, Toggle(), "Short questions.", page=True)
    sounds: bool = _output(True, Toggle(), 'The cues for "your turn" and "not understood".')
    interrupt: bool = _input(True, Toggle(), "Listen while the game is speaking.")
    patience: float = _input(
        1.0, Between(1.0, 10.0, 0.5, "times"), "Stretches every wait this many times.", page=True
    )
    switch: str = _input("key", OneOf(("key", "sound")), "What counts as a press of the switch.")
    pace: float = _input(
        1.5,
        Between(0.2, 30.0, 0.1, "seconds"),
        "Seconds that a switch player has for each choice.",
        page=True,
    )
    screen_reader: bool = _output(
        False, Toggle(), "Plain lines, no speech, and push-to-talk.", page=True
    )
    headphones: bool = _output(
        False, Toggle(), "Your screen reader is in headphones: no push-to-talk.", page=True
    )
    min: int | None = _game(None, Whole(), "The lowest number.", page=True)
    max: int | None = _game(None, Whole(), "The highest number.", page=True)
    kids: bool = _game(False, Toggle(), "Plain words, a small range and a gentle tone.", page=True)
    language: str = _game(
        "auto", _LANGUAGES, "auto is English, or on the page the browser's language."
    )
    rival: str = _game(
        "auto", _RIVALS, "Who plays in a match. auto is sharp, or gentle for kids.", page=True
    )
    against: str = _game("", Name(), "The second player in a --match.", file=False)
    fractions: bool = _game(False, Toggle(), "Go on into decimals.", page=True, file=False)
    strict: bool = _game(False, Toggle(), "Object at once to a conflict.", page=True, file=False)
    explain: bool = _game(False, Toggle(), "Show why each guess is made.", file=False)
    seed: int | None = _game(None, Whole(), "Repeat the computer's luck.", file=False)

    kind: str = "computer"  # This names a row of the table in dialog/modes/__init__.py.
    taught_by: str = ""  # This is the key of the player whose taught words are listened for.
    secret: int | None = None  # The computer hides this number the next time that it picks one.
    can_teach: bool = False  # Words can be taught from within the game, as on the page.
    phrases: OwnPhrases = ()  # This and the next are the two tables of settings.toml.
    pronunciations: Mapping[str, str] = field(default_factory=dict)

    def updated(self, values: Mapping[str, object]) -> "Settings":
        """Return these settings with some others in force, or raise UsageProblem for a bad one."""
        return replace(self, **{key: SETTINGS[key].checked(value) for key, value in values.items()})

    @cached_property
    def locale(self) -> Language:
        return ENGLISH if self.language == "auto" else named(self.language)

    def speaking(self, language: Language) -> "Settings":
        """Return these settings for a guest, who may not share the host's voice and phrases.

        A voice's file is kept, since only the file can say which language it is for.
        """
        if language is self.locale:
            return self
        voice = self.voice if VOICE_FILE.search(self.voice) else ""
        return replace(self, language=language.code, voice=voice, phrases=(), pronunciations={})

    @property
    def game(self) -> dict[str, Any]:
        """Return the settings that say what is being played, whoever plays it."""
        keys = (key for key, setting in SETTINGS.items() if setting.group is Group.GAME)
        return {key: getattr(self, key) for key in ("kind", *keys)}

    @property
    def equipment(self) -> tuple[object, ...]:
        """Return all that decides how sound and turns are set up, which is done once a session."""
        words = self.taught_by if self.has_a_spoken_menu else ""
        ways = self.input, self.needs_microphone, self.speaks, self.push_to_talk, self.screen_reader
        return *ways, self.locale, self.pace, self.patience, words

    @property
    def ends(self) -> Ends:
        """Return the lowest and the highest number, with the usual one where none is set."""
        low, high = _KIDS_RANGE if self.kids else _USUAL_RANGE
        return low if self.min is None else self.min, high if self.max is None else self.max

    @property
    def rules(self) -> Rules:
        return Rules(*self.ends, self.fractions, self.strict)

    @property
    def opponent(self) -> Rival:
        usual = Rival.GENTLE if self.kids else Rival.SHARP
        return usual if self.rival == "auto" else Rival(self.rival)

    @property
    def speaks(self) -> bool:
        return self.output == "speech" or (self.output == "auto" and not self.screen_reader)

    @property
    def reader_speaks(self) -> bool:
        """Tell whether a screen reader speaks the lines in place of the game."""
        return self.screen_reader and not self.speaks

    @property
    def push_to_talk(self) -> bool:
        """Tell whether Enter must open the microphone, since a screen reader would be overheard."""
        return self.input == "voice" and self.screen_reader and not self.headphones

    @property
    def needs_microphone(self) -> bool:
        return self.input == "voice" or (self.input, self.switch) == ("switch", "sound")

    @property
    def has_a_spoken_menu(self) -> bool:
        """Tell whether commands are read out, for a player who may have taught only yes and no."""
        return bool(self.taught_by) and self.input == "voice"


SETTINGS = {
    each.name: Setting(each.name, each.default, *each.metadata["setting"])
    for each in fields(Settings)
    if each.metadata
}


def is_plain_text(text: str) -> bool:
    """Tell whether text is one line that hides nothing. Persian and emoji need the joiners."""
    return re.sub(f"[{JOINERS}]", "", text).isprintable()


def whole_number(text: str, language: Language = ENGLISH) -> int:
    """Read a number as a person types it in a flag, a file or a box, or raise UsageProblem."""
    try:
        number = numerals.read(language, words_of(language, text[:MAX_LINE]))
    except numerals.TooManyDigits as limit:
        raise UsageProblem(str(limit)) from None
    stray = re.search(r"[^\w\s,.'+\-\N{MINUS SIGN}\N{EN DASH}]|--", APOSTROPHE.sub("'", text))
    if number is None or stray:
        raise UsageProblem(
            f"{text[:40]!r} is not a whole number such as 100, -5, 1,000, 1e6 or ten"
        )
    return number


def nearest(wrong: object, valid: Iterable[str]) -> str:
    """Return a sentence that suggests the valid word most like the wrong one, if any is like it."""
    found = difflib.get_close_matches(quoted(wrong).strip("'").lower(), valid, 1)
    return f'Did you mean "{found[0]}"?' if found else ""


def quoted(value: object) -> str:
    """Return a value as a message can show it, however large it is."""
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number that large"
    if isinstance(value, list | dict):
        return "a list or a table"
    return repr(value)[:60]
