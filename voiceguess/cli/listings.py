"""These commands show what there is, and `profiles` can change its list too."""

import argparse
import contextlib
import json

from voiceguess.cli import flags, players
from voiceguess.devices.terminal import show, warn
from voiceguess.dialog.describing import (
    match_figures,
    outcome_figures,
    progress_figures,
    win_figures,
)
from voiceguess.dialog.modes.player_guesses import RETAKEN
from voiceguess.dialog.players import Player
from voiceguess.engine.rivals import Rival
from voiceguess.language.names import folded
from voiceguess.language.record import ENGLISH
from voiceguess.language.text import Text, Value, line
from voiceguess.problems import AudioProblem, FileProblem
from voiceguess.storage import profiles as stored_profiles
from voiceguess.storage import roster, settings_file
from voiceguess.storage.scores import KIND
from voiceguess.storage.store import Store


def devices(options: argparse.Namespace) -> int:
    from voiceguess.devices.card import Wiring
    from voiceguess.devices.sound_card import SoundCard

    with contextlib.closing(SoundCard(Wiring())) as card:
        status = card.wait()
    if not status.devices:
        raise AudioProblem(next(iter(status.faults.values())))
    for side, names in status.devices.items():
        show(f"{side.capitalize()}s (choose with --{side} and part of a name):")
        for name in dict.fromkeys(names) or ["none found"]:
            show(f"  {name}")
    return 0


def voices(options: argparse.Namespace) -> int:
    from voiceguess.speaking import natural_voice
    from voiceguess.speaking.system_voice import SystemVoice

    show("Voices (choose with --voice and part of a name):")
    try:
        natural_voice.model_file()
        show(f"  {natural_voice.NAME}")
    except AudioProblem as problem:
        show(f"  {natural_voice.NAME} ({problem})")
    with contextlib.closing(SystemVoice(ENGLISH)) as voice:
        for _, name in voice.voices():
            show(f"  {name}")
    show("--voice also takes the .onnx file of a Piper voice that speaks the game's language.")
    return 0


def profiles(options: argparse.Namespace) -> int:
    if options.add is not None:
        name = roster.add(options.add).name
        show(f'The profile "{name}" is made. To play: voiceguess --profile {roster.quoted(name)}')
    elif options.rename:
        old, new = options.rename
        name = roster.rename(roster.find(old).key, new, players.warn).name
        show(f'The profile "{old}" is now "{name}".')
    elif options.delete is not None:
        player = roster.find(options.delete)
        stored_profiles.delete(player.key)
        show(f'The profile "{player.name}" is deleted.')
    else:
        none = "There are no profiles. Make one with `voiceguess profiles --add NAME`."
        show("\n".join(sorted(map(_profile_line, roster.keys()), key=folded)) or none)
    return 0


def _profile_line(key: str) -> str:
    try:
        profile = stored_profiles.load(key, players.warn)
    except FileProblem as problem:
        return f"{key}: {problem}"
    return f"{profile.name}: {', '.join(word.value for word in profile.words) or 'no taught words'}"


def scores(options: argparse.Namespace) -> int:
    settings, store = flags.settings_for(options), Store()
    player = store.current(roster.find(options.profile) if options.profile else Player())
    language, record = settings.locale, player.scores
    for trouble in store.new_troubles():
        players.warn(trouble)
    if settings.profile and options.profile is None:
        theirs = f"--profile {roster.quoted(settings.profile)}"
        warn(f"These were played with no profile. For those of {settings.profile}, add {theirs}.")

    def text(key: str, **values: Value) -> Text:
        return line(language, f"scores.{key}", **values)

    for kind, tally in sorted(record.wins.items()):
        match = KIND.fullmatch(kind)
        assert match
        who, low, high = match.groups()
        numbers = text("range", low=int(low), high=int(high)) if low else text("any")
        games = text("games", who=text(who), numbers=numbers, **win_figures(language, tally))
        show((games if who == RETAKEN else text("best", games=games, best=tally.best)).shown)
    for rival in Rival:
        if played := [match for match in record.matches if match.rival is rival]:
            name = line(language, f"label.{rival.value}")
            show(text("matches", rival=name, **match_figures(played)).shown)
    if record.matches:
        show(text("streak", streak=record.streak).shown)
    if record.duels:
        show(text("duels", **outcome_figures(record.duels)).shown)
    if record.recent:
        show(line(language, "game.progress", **progress_figures(language, record)).shown)
    if not record.wins:
        show(text("none").shown)
    return 0


def settings(options: argparse.Namespace) -> int:
    show(f"# Settings file: {settings_file.path()}")
    try:
        settings_file.create()
    except FileProblem as problem:
        warn(str(problem))
    in_force, given = flags.settings_for(options), flags.given(options)
    for key in settings_file.IN_FILE:
        if (value := getattr(in_force, key)) is not None:
            note = "  # for this run only" if key in given else ""
            show(f"{key} = {json.dumps(value, ensure_ascii=False)}{note}")
    for meaning, words in in_force.phrases:
        show(f'# your phrase "{" ".join(words)}" means {meaning.value}')
    for word, sound in in_force.pronunciations.items():
        show(f'# "{word}" sounds like {sound}')
    if in_force.phrases:
        from voiceguess.runtime.recognisers import loader

        loader(in_force, warn)  # It raises for a word with no known sound.
    return 0
