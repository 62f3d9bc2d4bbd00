"""`voiceguess hear` sends recordings through the same listening path as the microphone."""

import argparse
from pathlib import Path

from voiceguess.cli import flags, players
from voiceguess.cli.screens import JsonLines, heard_fields
from voiceguess.decision import Verdict
from voiceguess.devices import soundfiles, terminal
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.problems import FileProblem
from voiceguess.recognition.listener import Listener
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.machine import THIS_MACHINE
from voiceguess.storage import roster


def hear(options: argparse.Namespace) -> int:
    settings = players.settings_of(options, flags.settings_for(options))
    topics = KINDS[options.asking]
    names = tuple(each.name for each in roster.everyone()) if "games" in topics else ()
    phrases = grammar(settings.locale, topics, settings.phrases, names)
    load = Engines(THIS_MACHINE, settings, terminal.warn).loader(settings)
    listener = Listener(load(), lambda _: phrases, settings.patience)
    status, emit = 0, JsonLines(THIS_MACHINE).emit
    for file in options.files:
        try:
            reply, verdict = listener.first_decision(soundfiles.read(Path(file)))
        except FileProblem as problem:
            status = 1
            if options.json:
                emit(file=file, error=f"Cannot hear this file: {problem}")
            else:
                terminal.warn(f"{file}: cannot be heard: {problem}")
            continue
        fields = heard_fields(reply, verdict)
        if verdict is not Verdict.IGNORE:
            fields["pattern"] = reply.pattern
        if options.json:
            emit(file=file, **fields)
        elif verdict is Verdict.IGNORE:
            terminal.show(f"{file}: nothing")
        else:
            meaning = fields.get("number", fields["meaning"])
            heard = f'{verdict.value}, {meaning} ("{reply.words}")'
            terminal.show(f"{file}: {heard}, pattern: {reply.pattern}")
    return status
