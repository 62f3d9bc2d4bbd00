"""`voiceguess teach`: learn one player's own way of saying the answers."""

import argparse
import re
from collections.abc import Callable
from itertools import chain, islice
from pathlib import Path

import numpy as np

from voiceguess.cli import flags
from voiceguess.devices import soundfiles, terminal
from voiceguess.language.replies import WORTH_ASKING, Example, Meaning
from voiceguess.listening.listener import utterances
from voiceguess.listening.utterance import Collector
from voiceguess.problems import AudioProblem, FileProblem, UsageProblem
from voiceguess.recognition.taught.matching import Taught, example_of
from voiceguess.runtime.interview import Interview
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.storage import profiles
from voiceguess.storage.profiles import MOST_EXAMPLES, TEACHABLE, Profile
from voiceguess.storage.settings import Settings

_NEEDED = TEACHABLE[:4]
_EXAMPLES = 5
_FEWEST_EXAMPLES = 2
_MORE_EXAMPLES = 3  # of each of two words that are too alike
_MOST_PAIRS = 2  # of those; with more, the sounds themselves must change
_WAIT_SECS = 8.0  # for each
_MOST_MISSES = 3
# What file managers and archivers leave behind.
_LITTER = re.compile(r"[.@$].*|__MACOSX|thumbs\.db|desktop\.ini", re.IGNORECASE)
_NAMES = ", ".join(meaning.value for meaning in TEACHABLE)


def teach(options: argparse.Namespace, machine: Machine = THIS_MACHINE) -> int:
    settings = flags.settings_for(options)
    if not settings.profile:
        raise UsageProblem("teach needs a name to keep your words under: add --profile NAME.")
    profiles.path(settings.profile)
    words = [_meaning(word) for word in dict.fromkeys(options.words or ())]
    if options.folder:
        _save(settings.profile, from_folder(Path(options.folder), words))
        _review(settings.profile, machine.show, machine.show)
    else:
        with Interview(machine, settings, Collector) as interview:
            _aloud(interview, settings, words or list(_NEEDED))
    machine.show(f"To play with it: voiceguess {profiles.flag(settings.profile)}")
    return 0


def _aloud(interview: Interview, settings: Settings, words: list[Meaning]) -> None:
    if fault := interview.audio.card.wait().faults.get("microphone"):
        raise AudioProblem(fault)
    interview.say(
        f"I will ask for each word {_EXAMPLES} times. Any sound that you can repeat will do."
    )
    for word in words:
        _save(settings.profile, {word: _ask_for(interview, word)})  # word by word, so none is lost
    for pair in [*Taught(profiles.load(settings.profile)).too_alike()][:_MOST_PAIRS]:
        _ask_for_more(interview, settings.profile, pair)
    _review(settings.profile, interview.say, interview.machine.show)
    interview.say("Now let's try it out.")
    taught = Taught(profiles.load(settings.profile))
    for word in words:
        hearing = interview.ask(f"Say your {word.value}.", _WAIT_SECS)
        nearest, confidence = taught.match(hearing.utterance.samples) if hearing else (None, 0.0)
        if nearest is word and confidence >= WORTH_ASKING:
            interview.say(f"I heard {word.value}.")
        else:
            interview.say("I did not recognise that.")
            interview.machine.show(_redo(settings.profile, word))
    interview.say("All done.")


def _ask_for_more(interview: Interview, name: str, pair: tuple[Meaning, Meaning]) -> None:
    one, other = (word.value for word in pair)
    interview.say(
        f"Your {one} and your {other} sound too alike to me. "
        f"Please give me {_MORE_EXAMPLES} more of each, as clearly as you can."
    )
    for word in pair:
        profiles.extend(name, [(word, each) for each in _ask_for(interview, word, _MORE_EXAMPLES)])


def _ask_for(interview: Interview, word: Meaning, count: int = _EXAMPLES) -> list[Example]:
    examples: list[Example] = []
    misses, line = 0, f"Make your sound for {word.value}."
    while len(examples) < count:
        hearing = interview.ask(line, _WAIT_SECS)
        if hearing and hearing.utterance.complete:
            examples.append(example_of(hearing.utterance.samples))
            misses, line = 0, "Once more." if len(examples) == count - 1 else "Again."
            continue
        misses += 1
        if misses == _MOST_MISSES:
            raise AudioProblem(
                f"I could not hear your {word.value}; the words before it are saved. "
                "Run `voiceguess check` to test the microphone."
            )
        trouble = "That was too long" if hearing else "I heard nothing"
        line = f"{trouble}. Your sound for {word.value}?"
    return examples


def from_folder(folder: Path, words: list[Meaning]) -> Profile:
    taught: Profile = {}
    try:
        for place in filter(Path.is_dir, _contents(folder)):
            try:
                word = _meaning(place.name)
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
    """The fullest sound in the file, cut out just as it would be in a game."""
    try:
        found = utterances(soundfiles.read(file), any_sound=True)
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


def _review(name: str, tell: Callable[[str], None], show: Callable[[str], None]) -> None:
    profile = profiles.load(name)
    tell(f"I know your {', '.join(word.value for word in profile)}.")
    for one, other in Taught(profile).too_alike():
        tell(
            f"Warning: your {one.value} and your {other.value} sound too alike. "
            "Give more examples of both, or choose another sound for one."
        )
        show(_redo(name, other))
    if missing := [word.value for word in _NEEDED if word not in profile]:
        tell(f"A whole game also needs your {', '.join(missing)}.")


def _redo(name: str, word: Meaning) -> str:
    return f"To redo it: voiceguess teach {profiles.flag(name)} --word {word.value}"


def _meaning(word: str) -> Meaning:
    for meaning in TEACHABLE:
        if meaning.value == word.lower():
            return meaning
    raise UsageProblem(f"{word[:40]!r} cannot be taught. The words are {_NAMES}.")
