"""What can be set, and which values each setting takes. Flags are checked by the same rules."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from voiceguess.engine.rules import LARGEST
from voiceguess.language import numerals
from voiceguess.language.clauses import OwnPhrases
from voiceguess.language.grammar import KINDS, MAX_LINE, every_question, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.jsgf import Phrase, unaccented
from voiceguess.language.record import CODES, ENGLISH, Language, named
from voiceguess.language.words import APOSTROPHE, words_of
from voiceguess.problems import UsageProblem

LIMITS = {"speed": (0.5, 2.0), "volume": (0.1, 1.0), "pace": (0.2, 30.0)}
_LONGEST_TEXT = 200
_MOST_PHRASES = 100
_MOST_WORDS = 8
# The sounds that the acoustic model knows.
PHONES = (
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH "
    "UH UW V W Y Z ZH"
).split()


def _setting(default: Any, about: str, allowed: tuple[Any, ...] = ()) -> Any:
    """`allowed` lists the words that a text may be, or gives the ends of a number's range."""
    return field(default=default, metadata={"about": about, "allowed": allowed})


@dataclass(frozen=True)
class Settings:
    input: str = _setting("voice", "How you answer.", ("voice", "keyboard", "switch"))
    output: str = _setting(
        "auto", "auto is speech, or text for a screen reader.", ("auto", "speech", "text")
    )
    hearing: str = _setting(
        "auto", "auto is best once it has been downloaded.", ("auto", "basic", "best")
    )
    profile: str = _setting("", "A voice profile made by `voiceguess teach`.")
    microphone: str = _setting("", "Part of a name from `voiceguess devices`.")
    speaker: str = _setting("", "Part of a name from `voiceguess devices`.")
    voice: str = _setting("", "natural, or part of a name from `voiceguess voices`.")
    speed: float = _setting(1.0, "How fast the game speaks.", LIMITS["speed"])
    volume: float = _setting(0.8, "How loud it speaks.", LIMITS["volume"])
    terse: bool = _setting(False, "Short questions.")
    sounds: bool = _setting(True, 'The cues for "your turn" and "not understood".')
    interrupt: bool = _setting(True, "Listen while the game is speaking.")
    patience: float = _setting(1.0, "Stretches every wait this many times.", (1.0, 10.0))
    switch: str = _setting("key", "What counts as a press of the switch.", ("key", "sound"))
    pace: float = _setting(1.5, "Seconds that a switch player has for each choice.", LIMITS["pace"])
    screen_reader: bool = _setting(False, "Plain lines, no speech, and push-to-talk.")
    headphones: bool = _setting(False, "Your screen reader is in headphones: no push-to-talk.")
    kids: bool = _setting(False, "Plain words, a small range and a gentle tone.")
    language: str = _setting(
        "auto", "auto is English, or on the page the browser's language.", ("auto", *CODES)
    )
    min: int | None = None
    max: int | None = None
    phrases: OwnPhrases = ()
    pronunciations: Mapping[str, str] = field(default_factory=dict)

    @property
    def locale(self) -> Language:
        return ENGLISH if self.language == "auto" else named(self.language)

    def speaking(self, language: Language) -> "Settings":
        """For a guest on the page. The host's voice and phrases belong to the host's language."""
        if language is self.locale:
            return self
        return replace(self, language=language.code, voice="", phrases=(), pronunciations={})

    @property
    def speaks(self) -> bool:
        return self.output == "speech" or (self.output == "auto" and not self.screen_reader)

    @property
    def push_to_talk(self) -> bool:
        """No echo canceller knows a screen reader's voice."""
        return self.input == "voice" and self.screen_reader and not self.headphones

    @property
    def needs_microphone(self) -> bool:
        return self.input == "voice" or (self.input, self.switch) == ("switch", "sound")


SIMPLE = {setting.name: setting for setting in fields(Settings) if setting.metadata}
ENDS = ("min", "max")
_ONLY_FLAGS = "unbounded fractions strict you_guess match rival fib explain json seed log".split()


def checked(key: str, value: object, language: Language = ENGLISH) -> object:
    """The value as Settings holds it. Raises UsageProblem, naming the nearest valid thing."""
    if key == "phrases":
        return _phrases(language, value)
    if key == "pronunciations":
        return _pronunciations(language, value)
    if key in ENDS:
        return _end_of_the_range(key, value)
    if key.replace("-", "_") in _ONLY_FLAGS:
        flag = f"--{key.replace('_', '-')}"
        raise UsageProblem(f"{key} is chosen for each run. Remove that line, and use {flag}.")
    if key not in SIMPLE:
        keys = [*SIMPLE, *ENDS, "text", "phrases", "pronunciations", "format"]
        hint = _nearest(key, keys) or f"There are: {', '.join(keys)}."
        raise UsageProblem(f"there is no setting {_quoted(key)}. {hint}")
    default, allowed = SIMPLE[key].default, SIMPLE[key].metadata["allowed"]
    wrong = f"{key} cannot be {_quoted(value)}. It must be {expected(key)}."
    if isinstance(value, str) and not isinstance(default, str):
        value = unquoted(value)
    if isinstance(default, bool):
        if not isinstance(value, bool):
            raise UsageProblem(wrong)
    elif isinstance(default, float):
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise UsageProblem(wrong)
        if not allowed[0] <= value <= allowed[1]:
            raise UsageProblem(wrong)
        return float(value)
    elif not isinstance(value, str) or len(value) > _LONGEST_TEXT or not value.isprintable():
        raise UsageProblem(wrong)
    elif allowed:
        if value.strip().lower() not in allowed:
            raise UsageProblem(f"{wrong} {_nearest(value, allowed)}".strip())
        return value.strip().lower()
    return value


def unquoted(text: str) -> object:
    """The number or the truth value that was put in quotes, if it is one."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return {"true": True, "false": False}.get(text.strip().lower(), text)


def whole_number(text: str, language: Language = ENGLISH) -> int:
    """As given in a flag, a setting or a box on the page. Raises UsageProblem."""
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


def _end_of_the_range(key: str, value: object) -> int:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if type(value) is int and abs(value) <= LARGEST:
        return value
    if not isinstance(value, str):
        raise UsageProblem(f"{key} cannot be {_quoted(value)}. It must be a whole number.")
    try:
        return whole_number(value)
    except UsageProblem as problem:
        raise UsageProblem(f"{key}: {problem}.") from None


def expected(key: str) -> str:
    default, allowed = SIMPLE[key].default, SIMPLE[key].metadata["allowed"]
    if isinstance(default, bool):
        return "true or false"
    if isinstance(default, float):
        return f"a number from {allowed[0]:g} to {allowed[1]:g}"
    return "one of " + ", ".join(allowed) if allowed else "a name in quotes"


def _phrases(language: Language, table: object) -> OwnPhrases:
    if not isinstance(table, dict):
        raise UsageProblem('phrases must be a table: [phrases], then higher = ["warmer"].')
    anywhere = every_question(language)
    reserved: list[Phrase] = [(word,) for word in language.rules.words_in("reserved")]
    at_a_guess = grammar(language, KINDS["answer"])
    taken = {_bare(words): at_a_guess.understand(words).meaning for words in reserved}
    with_values = {
        Meaning.NUMBER,
        Meaning.RANGE,
        Meaning.CLUE,
        Meaning.QUESTION,
        Meaning.UNCLEAR,
        Meaning.CHAT,
        Meaning.COMPARE,
    }
    meanings = {each.value: each for each in anywhere.on_offer - with_values}
    names = sorted(meanings)
    own = []
    for name, texts in table.items():
        if name in (*SIMPLE, *ENDS, "text") and (name not in names or isinstance(texts, bool)):
            raise UsageProblem(f"{name} stands under [phrases]. Move it above that line.")
        if name not in names:
            hint = _nearest(name, names) or f"There are: {', '.join(names)}."
            raise UsageProblem(f"phrases has no meaning {_quoted(name)}. {hint}")
        for text in texts if isinstance(texts, list) else [texts]:
            words = words_of(language, text[:_LONGEST_TEXT]) if isinstance(text, str) else ()
            if not 0 < len(words) <= _MOST_WORDS or not all(map(_is_word, words)):
                raise UsageProblem(
                    f"phrases.{name} cannot hold {_quoted(text)}. "
                    f'A phrase is up to {_MOST_WORDS} words in quotes, such as "warmer".'
                )
            other = taken.setdefault(_bare(words), meanings[name])
            if other and other != meanings[name]:
                raise UsageProblem(
                    f"phrases.{name}: {_quoted(text)} already means {other.value}. "
                    "Choose another phrase."
                )
            own.append((meanings[name], words))
    if len(own) > _MOST_PHRASES:
        raise UsageProblem(f"phrases may hold at most {_MOST_PHRASES} phrases. Remove some.")
    return tuple(own)


def _pronunciations(language: Language, table: object) -> dict[str, str]:
    example = 'such as warmer = "W AO R M ER"'
    if not isinstance(table, dict):
        raise UsageProblem(f"pronunciations must be a table, with lines {example}.")
    sounds = {}
    for word, sound in table.items():
        if word in (*SIMPLE, *ENDS, "text") and not isinstance(sound, str):
            raise UsageProblem(f"{word} stands under [pronunciations]. Move it above [phrases].")
        words = words_of(language, word)
        phones = sound.upper().split() if isinstance(sound, str) else []
        if len(words) != 1 or not _is_word(words[0]) or not 0 < len(phones) <= 30:
            raise UsageProblem(f"pronunciations: {_quoted(word)} needs a line {example}.")
        phones = [phone.rstrip("012") for phone in phones]  # stress marks, as in CMUdict
        for phone in phones:
            if phone not in PHONES:
                raise UsageProblem(
                    f"pronunciations.{words[0]} has no sound {_quoted(phone)}. "
                    f"The sounds are {' '.join(PHONES)}."
                )
        sounds[words[0]] = " ".join(phones)
    return sounds


def _bare(words: Phrase) -> Phrase:
    return tuple(map(unaccented, words))


def _is_word(word: str) -> bool:
    return word.replace("'", "").isalpha()


def _nearest(wrong: str, valid: Iterable[str]) -> str:
    by_lower_case = {option.lower(): option for option in valid}
    nearest = difflib.get_close_matches(wrong[:_LONGEST_TEXT].lower(), by_lower_case, 1)
    return f'Did you mean "{by_lower_case[nearest[0]]}"?' if nearest else ""


def _quoted(value: object) -> str:
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number that large"
    if isinstance(value, list | dict):
        return "a list or a table"
    return repr(value)[:60]
