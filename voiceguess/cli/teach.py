"""`voiceguess teach` learns one player's own way of saying the answers."""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np

from voiceguess.cli import flags
from voiceguess.decision import decide
from voiceguess.devices import soundfiles, terminal
from voiceguess.language.grammar import Grammar, every_question
from voiceguess.language.intents import Meaning
from voiceguess.language.jsgf import unaccented
from voiceguess.language.record import ENGLISH, Language
from voiceguess.language.replies import Example
from voiceguess.language.text import Text, Value, line
from voiceguess.listening.endpointing import utterances
from voiceguess.listening.utterance import Utterance, sound_activity
from voiceguess.problems import AudioProblem, FileProblem, UsageProblem
from voiceguess.recognition.calibration import reply_in
from voiceguess.recognition.interpreting import Interpreter
from voiceguess.recognition.recogniser import Opinion
from voiceguess.recognition.taught.matching import TaughtWords, example_of
from voiceguess.runtime.interview import Interview
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.settings import Settings
from voiceguess.storage import profiles
from voiceguess.storage.profiles import MOST_EXAMPLES, TEACHABLE, Profile

_NEEDED = TEACHABLE[:4]
_EXAMPLES = 5
_FEWEST_EXAMPLES = 2
_MORE_EXAMPLES = 3  # This many more are taken of each of two words that are too alike.
_MOST_PAIRS = 2  # If more pairs than this are too alike, the sounds themselves must change.
_WAIT_SECS = 8.0  # The player has this long to give each example.
_MOST_MISSES = 3
# This matches what file managers and archivers leave behind.
_LITTER = re.compile(r"[.@$].*|__MACOSX|thumbs\.db|desktop\.ini", re.IGNORECASE)
_NAMES = ", ".join(meaning.value for meaning in TEACHABLE)


class _NoWordsYet:
    """This recogniser is for a player who is still teaching: it takes any sound, and knows none."""

    interpreter = Interpreter

    def prepare(self, grammar: Grammar) -> None:
        pass

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Iterator[Opinion]:
        yield from ()


def teach(options: argparse.Namespace, machine: Machine = THIS_MACHINE) -> int:
    settings = flags.settings_for(options)
    if not settings.profile:
        raise UsageProblem("teach needs a name to keep your words under: add --profile NAME.")
    profiles.path(settings.profile)
    language = settings.locale
    words = list(dict.fromkeys(_meaning(language, word) for word in options.words or ()))
    if options.folder:
        _save(settings.profile, from_folder(language, Path(options.folder), words))
        _review(settings, lambda text: machine.show(text.shown), machine.show)
    else:
        with Interview(machine, settings, _NoWordsYet) as interview:
            _aloud(interview, settings, words or list(_NEEDED))
    machine.show(_line(settings, "play", command=f"voiceguess {_flags(settings)}").shown)
    return 0


def _aloud(interview: Interview, settings: Settings, words: list[Meaning]) -> None:
    if fault := interview.audio.card.wait().faults.get("microphone"):
        raise AudioProblem(fault)
    name, says = settings.profile, partial(_line, settings)
    interview.say(says("start", count=_EXAMPLES))
    for word in words:
        # Each word is saved as it is finished, so that none is lost.
        _save(name, {word: _ask_for(interview, settings, word)})
    for pair in [*TaughtWords(profiles.load(name)).too_alike()][:_MOST_PAIRS]:
        interview.say(says("more", one=pair[0], other=pair[1], count=_MORE_EXAMPLES))
        for word in pair:
            more = _ask_for(interview, settings, word, _MORE_EXAMPLES)
            profiles.extend(name, [(word, example) for example in more])
    _review(settings, interview.say, interview.machine.show)
    interview.say(says("try_out"))
    taught, phrases = TaughtWords(profiles.load(name)), every_question(settings.locale)
    for word in words:
        hearing = interview.ask(says("say_yours", word=word), _WAIT_SECS)
        opinion = hearing and taught.match(hearing.utterance.samples, phrases)
        if opinion and decide(reply_in(opinion, phrases)).reply.meaning is word:
            interview.say(says("recognised", word=word))
        else:
            interview.say(says("not_recognised"))
            interview.machine.show(_redo(settings, word))
    interview.say(says("done"))


def _ask_for(
    interview: Interview, settings: Settings, word: Meaning, count: int = _EXAMPLES
) -> list[Example]:
    examples: list[Example] = []
    misses, key = 0, "first"
    while len(examples) < count:
        hearing = interview.ask(_line(settings, key, word=word), _WAIT_SECS)
        if hearing and hearing.utterance.complete:
            examples.append(example_of(hearing.utterance.samples))
            misses, key = 0, "last" if len(examples) == count - 1 else "again"
            continue
        misses += 1
        if misses == _MOST_MISSES:
            raise AudioProblem(
                f"I could not hear your {word.value}; the words before it are saved. "
                "Run `voiceguess check` to test the microphone."
            )
        key = "too_long" if hearing else "silence"
    return examples


def from_folder(language: Language, folder: Path, words: list[Meaning]) -> Profile:
    taught: Profile = {}
    try:
        for place in filter(Path.is_dir, _contents(folder)):
            try:
                word = _meaning(language, place.name)
            except UsageProblem as problem:
                terminal.warn(f"{place} is left out: {problem}")
                continue
            if word in words or not words:
                examples = chain.from_iterable(map(_read, _contents(place)))
                taught[word] = list(islice(examples, MOST_EXAMPLES))
                if len(taught[word]) < _FEWEST_EXAMPLES:
                    raise FileProblem(
                        f"{place} needs at least {_FEWEST_EXAMPLES} recordings; give {_EXAMPLES}."
                    )
    except OSError as error:
        raise FileProblem(f"Cannot read {folder}: {error.strerror}. Check its name.") from None
    if not taught:
        raise FileProblem(f"{folder} needs a folder of recordings for each word, named {_NAMES}.")
    return taught


def _contents(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not _LITTER.fullmatch(path.name))


def _read(file: Path) -> list[Example]:
    """Return the fullest sound in the file, cut out just as it would be in a game."""
    try:
        found = utterances(soundfiles.read(file), sound_activity)
        longest = max(found, key=lambda u: float(np.std(u.samples)) * u.seconds, default=None)
        if not longest:
            raise FileProblem("it holds no short, clear sound.")
    except soundfiles.NeedsFfmpeg as problem:
        raise FileProblem(f"Cannot use {file}: {problem}") from None
    except FileProblem as problem:
        terminal.warn(f"{file} is left out: {problem}")
        return []
    return [example_of(longest.samples)]


def _save(name: str, taught: Profile) -> None:
    if aside := profiles.update(name, taught):
        terminal.warn(f"The old profile was damaged. It is kept as {aside}.")


def _review(settings: Settings, tell: Callable[[Text], None], show: Callable[[str], None]) -> None:
    profile = profiles.load(settings.profile)

    def names(words: Iterable[Meaning]) -> str:
        return ", ".join(_name(settings.locale, word) for word in words)

    tell(_line(settings, "known", words=names(profile)))
    for one, other in TaughtWords(profile).too_alike():
        tell(_line(settings, "too_alike", one=one, other=other))
        show(_redo(settings, other))
    if missing := [word for word in _NEEDED if word not in profile]:
        tell(_line(settings, "missing", words=names(missing)))


def _redo(settings: Settings, word: Meaning) -> str:
    command = f"voiceguess teach {_flags(settings)} --word {word.value}"
    return _line(settings, "redo", command=command).shown


def _flags(settings: Settings) -> str:
    language = "" if settings.locale is ENGLISH else f" --language {settings.language}"
    return profiles.flag(settings.profile) + language


def _line(settings: Settings, key: str, **values: Value | Meaning) -> Text:
    language = settings.locale
    gaps = {gap: _name(language, v) if isinstance(v, Meaning) else v for gap, v in values.items()}
    return line(language, f"teach.{key}", **gaps)


def _name(language: Language, word: Meaning) -> str:
    return line(language, f"label.{word.value}").shown


def _meaning(language: Language, word: str) -> Meaning:
    """Return the meaning that has this name, either in the JSON or in the player's language."""
    for meaning in TEACHABLE:
        names = meaning.value, unaccented(_name(language, meaning).lower())
        if unaccented(word.lower()) in names:
            return meaning
    raise UsageProblem(f"{word[:40]!r} cannot be taught. The words are {_NAMES}.")
