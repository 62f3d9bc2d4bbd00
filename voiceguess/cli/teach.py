"""`voiceguess teach` learns one player's own way of saying the answers."""

import argparse
import re
from collections.abc import Callable
from itertools import chain, islice
from pathlib import Path

import numpy as np

from voiceguess.cli import flags, players
from voiceguess.devices import soundfiles, terminal
from voiceguess.dialog.players import called
from voiceguess.language.intents import Meaning
from voiceguess.language.jsgf import unaccented
from voiceguess.language.record import ENGLISH, Language
from voiceguess.language.replies import Example
from voiceguess.language.text import Text
from voiceguess.listening.endpointing import utterances
from voiceguess.listening.utterance import sound_activity
from voiceguess.problems import AudioProblem, FileProblem, UsageProblem
from voiceguess.recognition.taught.matching import example_of
from voiceguess.runtime import teaching
from voiceguess.runtime.interview import TerminalInterview
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.runtime.teaching import EXAMPLES, name_of, worded
from voiceguess.settings import Settings
from voiceguess.storage import profiles, roster
from voiceguess.storage.words import FEWEST_EXAMPLES, MOST_EXAMPLES, TEACHABLE, Words, extended

# This matches what file managers and archivers leave behind.
_LITTER = re.compile(r"[.@$].*|__MACOSX|thumbs\.db|desktop\.ini", re.IGNORECASE)
_NAMES = ", ".join(meaning.value for meaning in TEACHABLE)


def teach(options: argparse.Namespace, machine: Machine = THIS_MACHINE) -> int:
    settings = flags.settings_for(options)
    if not settings.profile:
        raise UsageProblem("teach needs a name to keep your words under: add --profile NAME.")
    if called(settings.profile, roster.everyone()):
        settings = players.settings_of(options, settings)
    name, language = roster.checked(settings.profile), settings.locale
    words = list(dict.fromkeys(_meaning(language, word) for word in options.words or ()))
    if options.folder:
        known = _save(name, from_folder(language, Path(options.folder), words))
        _review(settings, known, lambda text: machine.show(text.shown), machine.show)
    else:
        with TerminalInterview(machine, settings, teaching.NoWordsYet) as interview:
            _aloud(interview, settings, words or list(teaching.NEEDED))
    machine.show(worded(language, "play", command=f"voiceguess {_flags(settings)}").shown)
    return 0


def _aloud(interview: TerminalInterview, settings: Settings, words: list[Meaning]) -> None:
    if fault := interview.audio.card.wait().faults.get("microphone"):
        raise AudioProblem(fault)
    name, language = settings.profile, settings.locale
    interview.say(worded(language, "start", count=EXAMPLES))
    for word in words:
        # Each word is saved as it is finished, so that none is lost.
        known = _save(name, {word: list(teaching.examples_of(interview, word))})
    for learnt in teaching.more_examples(interview, known):
        known = _save(name, extended(known, [learnt]))
    _review(settings, known, interview.say, interview.machine.show)
    for word in teaching.unrecognised(interview, known, words):
        interview.machine.show(_redo(settings, word))
    interview.say(worded(language, "done"))


def from_folder(language: Language, folder: Path, words: list[Meaning]) -> Words:
    taught: Words = {}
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
                if len(taught[word]) < FEWEST_EXAMPLES:
                    raise FileProblem(
                        f"{place} needs at least {FEWEST_EXAMPLES} recordings; give {EXAMPLES}."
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


def _save(name: str, taught: Words) -> Words:
    """Add or replace these words of a player, who may be new. Return all of their words."""
    player = called(name, roster.everyone()) or roster.add(name)
    return profiles.update(player.key, lambda old: old.taught(taught), players.warn).words


def _review(
    settings: Settings, words: Words, tell: Callable[[Text], None], show: Callable[[str], None]
) -> None:
    for text, to_redo in teaching.review(settings.locale, words):
        tell(text)
        if to_redo:
            show(_redo(settings, to_redo))


def _redo(settings: Settings, word: Meaning) -> str:
    command = f"voiceguess teach {_flags(settings)} --word {word.value}"
    return worded(settings.locale, "redo", command=command).shown


def _flags(settings: Settings) -> str:
    language = "" if settings.locale is ENGLISH else f" --language {settings.language}"
    return f"--profile {roster.quoted(settings.profile)}{language}"


def _meaning(language: Language, word: str) -> Meaning:
    """Return the meaning that has this name, either in the JSON or in the player's language."""
    for meaning in TEACHABLE:
        names = meaning.value, unaccented(name_of(language, meaning).lower())
        if unaccented(word.lower()) in names:
            return meaning
    raise UsageProblem(f"{word[:40]!r} cannot be taught. The words are {_NAMES}.")
