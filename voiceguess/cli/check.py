"""`voiceguess check`: try the speaker and the microphone, and say what to fix."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voiceguess.cli import flags
from voiceguess.devices.advice import fix
from voiceguess.devices.card import Block
from voiceguess.devices.samples import RATE, Samples, decibels, level, silence
from voiceguess.language.replies import Meaning, Reply, Verdict
from voiceguess.listening import diagnosis
from voiceguess.listening.echo import EchoGuard, echo_in
from voiceguess.runtime.interview import Interview
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.storage.settings import Settings

_WORDS = ("higher", "yes")


@dataclass(frozen=True)
class Standards:
    wait_secs: float = 7.0  # for each word
    quiet_voice_db: float = -50.0  # below this a 16-bit converter starts to lose the consonants
    above_noise_db: float = 12.0  # recognition falls off from about 10
    echo_removed_db: float = 15.0  # a canceller that has locked on removes twice this
    talk_share: float = 0.3  # of a quiet spell; clatter is taken for a voice far less
    clipped_share: float = 0.01  # of the samples; a clean word has a tenth of this at its peak
    fall_db: float = 15.0  # nine words in ten fall by less from 2 m, and by more from close by
    echo_likeness: float = 0.15  # unrelated sounds correlate by less


_GOOD = Standards()


@dataclass(frozen=True)
class Finding:
    text: str
    fix: str = ""
    fatal: bool = False


def check(options: argparse.Namespace, machine: Machine = THIS_MACHINE) -> int:
    settings = flags.settings_for(options)
    with Interview(machine, settings, machine.loader(settings, machine.warn)) as interview:
        findings = list(_examine(interview, settings))
    machine.show("")
    for finding in dict.fromkeys(findings):
        label = "Problem" if finding.fatal else "Warning" if finding.fix else "OK"
        machine.show(f"{label}: {finding.text} {finding.fix}".rstrip())
    works = not any(finding.fatal for finding in findings)
    machine.show("Voice play " + ("works." if works else "cannot work yet; --text always does."))
    return 0 if works else 1


def _examine(interview: Interview, settings: Settings) -> Iterator[Finding]:
    status = interview.audio.card.wait()
    yield from (Finding(f'The {side} is "{name}".') for side, name in status.open.items())
    blocks: list[Block] = []
    interview.audio.tap = blocks.append
    interview.say("This is the sound check. Please stay quiet while I listen.", cue=True)
    interview.wait(0.6)
    during_speech = len(blocks)
    yield from (Finding(fault, fatal=True) for fault in interview.speech_faults)
    if "microphone" in status.open:
        interview.wait(2)
        room = _heard(blocks[during_speech:])
        noise = decibels(float(np.std(room)))
        amid_talk = diagnosis.voiced_share(room) > _GOOD.talk_share
        of_the_voice = list(_voice(interview, settings, blocks, noise, amid_talk))
        if amid_talk:
            advice = "Turn the television down, or be nearer the microphone than the talk is."
            yield Finding(f"There is other talk in the room, at {noise:.0f} dB.", advice)
        if not any(finding.fatal for finding in of_the_voice):  # a dead microphone is quiet too
            yield Finding(f"The room's noise is at {noise:.0f} dB.")
            if "speaker" in status.open:
                yield _echo(blocks[:during_speech], noise)
        yield from of_the_voice
    yield from (Finding(fault, fatal=True) for fault in interview.audio.card.status.faults.values())


def _echo(blocks: list[Block], noise: float) -> Finding:
    heard = _heard(blocks)
    played = np.concatenate([silence(0.01), *(block.played for block in blocks)])
    likeness, delay = echo_in(heard, np.append(silence(1), played))
    if likeness < _GOOD.echo_likeness:
        return Finding("No echo reaches the microphone. If you heard nothing, turn the speaker up.")
    left = EchoGuard(cancel=True).clean(heard, played)
    before, after = (decibels(float(np.std(sound[len(sound) // 2 :]))) for sound in (heard, left))
    text = f"The echo is at {before:.0f} dB, {1000 * delay // RATE} ms late"
    if before - after >= _GOOD.echo_removed_db or after < noise + 3:
        return Finding(f"{text}, and is cancelled to {after:.0f} dB.")
    advice = "To interrupt the game, turn it down or wear headphones."
    return Finding(f"{text}, and cannot be cancelled.", advice)


def _voice(
    interview: Interview, settings: Settings, blocks: list[Block], noise: float, amid_talk: bool
) -> Iterator[Finding]:
    start, hearings = len(blocks), []
    meter = iter(()) if settings.screen_reader else _meter(interview.machine, blocks)
    for word in _WORDS:
        hearing = interview.ask(f"Please say {word}.", _GOOD.wait_secs, lambda: next(meter, None))
        if sys.stdout.isatty() and not settings.screen_reader:
            interview.machine.show("")  # ends the meter's line
        hearings += [hearing] if hearing else []
        yield _recognition(word, hearing.reply if hearing else None)
    if not hearings:
        if _heard(blocks[start:]).any():
            advice = f"Speak nearer the microphone. {fix('microphone')}"
            yield Finding("No voice was heard.", advice, fatal=True)
        else:
            yield Finding("The microphone gives nothing but silence.", fix("muted"), fatal=True)
        return
    words = [hearing.utterance.samples for hearing in hearings]
    loudness = decibels(level(np.concatenate(words)))
    text = f"Your voice is at {loudness:.0f} dB"
    if max(map(diagnosis.clipped_share, words)) > _GOOD.clipped_share:
        yield Finding(f"{text}, and is clipping.", "Turn the microphone's level down.")
    elif loudness < _GOOD.quiet_voice_db:
        yield Finding(f"{text}, which is very quiet.", "Turn the microphone's level up.")
    elif loudness < noise + _GOOD.above_noise_db:
        yield Finding(f"{text}, little above the noise.", "Move nearer, or quieten the room.")
    elif not amid_talk and max(map(diagnosis.steepest_fall_db, words)) < _GOOD.fall_db:
        advice = "Bring the microphone nearer, or away from bare walls."
        yield Finding(f"{text}, but sounds far off: the room rings on after each word.", advice)
    else:
        yield Finding(f"{text}.")
    if all(each.reply and each.reply.verdict is Verdict.NOTHING for each in hearings):
        advice = "Try `voiceguess download`, or teach it your voice with `voiceguess teach`."
        yield Finding("No word was understood.", advice, fatal=True)


def _recognition(word: str, reply: Reply | None) -> Finding:
    if not reply or reply.verdict is Verdict.NOTHING:
        return Finding(f'Asked for "{word}", I heard no answer.', "Speak just after the chime.")
    text = f'Asked for "{word}", I heard "{reply.words}"'
    if reply.verdict is Verdict.SURE and reply.meaning is Meaning(word):
        return Finding(f"{text}.")
    return Finding(f"{text}, with doubt.", "`voiceguess download` or `voiceguess teach` may help.")


def _heard(blocks: list[Block]) -> Samples:
    return np.concatenate([silence(0.01), *(block.heard for block in blocks)])


def _meter(machine: Machine, blocks: list[Block]) -> Iterator[None]:
    """Each step redraws one line on a terminal; elsewhere there is a new line each second."""
    redraw = sys.stdout.isatty()
    while True:
        count = len(blocks)
        loudness = decibels(float(np.std(_heard(blocks[-5 if redraw else -50 :]))))
        bar = "#" * round(max(0, loudness + 70) / 70 * 30)
        machine.show(f"  level [{bar:30}] {loudness:4.0f} dB", end="\r" if redraw else "\n")
        while len(blocks) < count + (1 if redraw else 50):
            yield
