"""`voiceguess hear` sends recordings through the same listening path as the microphone."""

import argparse
from pathlib import Path

from voiceguess.cli import flags
from voiceguess.cli.screens import JsonLines, heard_fields
from voiceguess.devices import soundfiles, terminal
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.replies import Verdict
from voiceguess.problems import FileProblem
from voiceguess.recognition.listener import Listener
from voiceguess.runtime.machine import THIS_MACHINE
from voiceguess.runtime.recognisers import loader


def hear(options: argparse.Namespace) -> int:
    settings = flags.settings_for(options)
    phrases = grammar(settings.locale, KINDS[options.asking], settings.phrases)
    listener = Listener(loader(settings, terminal.warn)(), lambda _: phrases, settings.patience)
    status, emit = 0, JsonLines(THIS_MACHINE).emit
    for file in options.files:
        try:
            reply = listener.first_reply(soundfiles.read(Path(file)))
        except FileProblem as problem:
            status = 1
            if options.json:
                emit(file=file, error=f"Cannot hear this file: {problem}")
            else:
                terminal.warn(f"{file}: cannot be heard: {problem}")
            continue
        fields = heard_fields(reply, reply.verdict)
        if reply.verdict is not Verdict.IGNORE:
            fields["pattern"] = reply.pattern
        if options.json:
            emit(file=file, **fields)
        elif reply.verdict is Verdict.IGNORE:
            terminal.show(f"{file}: nothing")
        else:
            meaning = fields.get("number", fields["meaning"])
            heard = f'{reply.verdict.value}, {meaning} ("{reply.words}")'
            terminal.show(f"{file}: {heard}, pattern: {reply.pattern}")
    return status
