"""`voiceguess check`: try the speaker and the microphone, and say what to fix."""

from __future__ import annotations

import argparse
import contextlib
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voiceguess.cli import flags, recognisers
from voiceguess.devices import terminal
from voiceguess.devices.advice import fix
from voiceguess.devices.card import Block
from voiceguess.devices.samples import RATE, Samples, decibels, level, silence
from voiceguess.language.replies import Verdict
from voiceguess.listening.echo import EchoGuard, echo_in
from voiceguess.listening.listener import Hearing
from voiceguess.runtime.interview import Interview
from voiceguess.storage.settings import Settings

_WORDS = ("higher", "yes")
_WAIT = 7.0  # seconds for each
_QUIET_VOICE = -50.0  # decibels below full scale
_ABOVE_NOISE = 12.0
_ECHO_REMOVED = 15.0
_ECHO_LIKENESS = 0.15


@dataclass(frozen=True)
class Finding:
    text: str
    fix: str = ""
    fatal: bool = False


def check(options: argparse.Namespace) -> int:
    settings = flags.settings_for(options)
    recognisers.check_ahead(settings)
    with contextlib.closing(Interview(settings)) as interview:
        findings = list(_examine(interview, settings))
    terminal.show("")
    for finding in dict.fromkeys(findings):
        label = "Problem" if finding.fatal else "Warning" if finding.fix else "OK"
        terminal.show(f"{label}: {finding.text} {finding.fix}".rstrip())
    works = not any(finding.fatal for finding in findings)
    terminal.show(
        "Voice play works." if works else "Voice play cannot work yet; --text always does."
    )
    return 0 if works else 1


def _examine(interview: Interview, settings: Settings) -> Iterator[Finding]:
    status = interview.card.wait()
    yield from (Finding(f'The {side} is "{name}".') for side, name in status.open.items())
    blocks: list[Block] = []
    interview.card.tap = blocks.append
    interview.say(
        "This is the sound check.", "Please stay quiet while I listen to the room.", cue=True
    )
    time.sleep(0.6)
    during_speech = len(blocks)
    yield from (Finding(fault, fatal=True) for fault in interview.speech_faults)
    if "microphone" in status.open:
        time.sleep(1)
        noise = decibels(float(np.std(_heard(blocks[during_speech:]))))
        yield Finding(f"The room's noise is at {noise:.0f} dB.")
        if "speaker" in status.open:
            yield _echo(blocks[:during_speech], noise)
        interview.listen_with(recognisers.build(settings, terminal.warn))
        yield from _voice(interview, settings, blocks, noise)
    yield from (Finding(fault, fatal=True) for fault in interview.card.status.faults.values())


def _echo(blocks: list[Block], noise: float) -> Finding:
    heard = _heard(blocks)
    played = np.concatenate([silence(0.01), *(block.played for block in blocks)])
    likeness, delay = echo_in(heard, np.append(silence(1), played))
    if likeness < _ECHO_LIKENESS:
        return Finding("No echo reaches the microphone. If you heard nothing, turn the speaker up.")
    left = EchoGuard(cancel=True).clean(heard, played)
    before, after = (decibels(float(np.std(sound[len(sound) // 2 :]))) for sound in (heard, left))
    text = f"The echo is at {before:.0f} dB, {1000 * delay // RATE} ms late"
    if before - after >= _ECHO_REMOVED or after < noise + 3:
        return Finding(f"{text}, and is cancelled to {after:.0f} dB.")
    return Finding(
        f"{text}, and cannot be cancelled.",
        "To interrupt the game, turn it down or wear headphones.",
    )


def _voice(
    interview: Interview, settings: Settings, blocks: list[Block], noise: float
) -> Iterator[Finding]:
    start, hearings = len(blocks), []
    meter = _Meter(blocks, redraw=sys.stdout.isatty(), shown=not settings.screen_reader)
    for word in _WORDS:
        hearing = interview.ask(f"Please say {word}.", _WAIT, meter.update)
        meter.finish()
        hearings += [hearing] if hearing else []
        yield _recognition(word, hearing)
    if not hearings:
        if _heard(blocks[start:]).any():
            yield Finding(
                "No voice was heard.", f"Speak nearer the microphone. {fix('microphone')}", True
            )
        else:
            yield Finding("The microphone gives nothing but silence.", fix("muted"), fatal=True)
        return
    voice = np.concatenate([hearing.utterance.samples for hearing in hearings])
    loudness = decibels(level(voice))
    text = f"Your voice is at {loudness:.0f} dB"
    if np.mean(np.abs(voice) > 0.95) > 0.002:
        yield Finding(f"{text}, and is clipping.", "Turn the microphone's level down.")
    elif loudness < _QUIET_VOICE:
        yield Finding(f"{text}, which is very quiet.", "Turn the microphone's level up.")
    elif loudness < noise + _ABOVE_NOISE:
        yield Finding(f"{text}, little above the noise.", "Move nearer, or quieten the room.")
    else:
        yield Finding(f"{text}.")
    if all(hearing.reply.verdict is Verdict.NOTHING for hearing in hearings):
        advice = "Try `voiceguess download`, or teach it your voice with `voiceguess teach`."
        yield Finding("No word was understood.", advice, fatal=True)


def _recognition(word: str, hearing: Hearing | None) -> Finding:
    if not hearing or hearing.reply.verdict is Verdict.NOTHING:
        return Finding(f'Asked for "{word}", I heard no answer.', "Speak just after the chime.")
    text = f'Asked for "{word}", I heard "{hearing.reply.words}"'
    if (
        hearing.reply.verdict is Verdict.SURE
        and hearing.reply.meaning
        and hearing.reply.meaning.value == word
    ):
        return Finding(f"{text}.")
    return Finding(f"{text}, with doubt.", "`voiceguess download` or `voiceguess teach` may help.")


def _heard(blocks: list[Block]) -> Samples:
    return np.concatenate([silence(0.01), *(block.heard for block in blocks)])


class _Meter:
    """One line that is redrawn on a terminal, and elsewhere a new line each second."""

    def __init__(self, blocks: list[Block], redraw: bool, shown: bool) -> None:
        self._blocks, self._redraw, self._shown = blocks, redraw, shown
        self._next = 0.0

    def update(self) -> None:
        if self._shown and time.monotonic() >= self._next:
            self._next = time.monotonic() + (0 if self._redraw else 1)
            recent = self._blocks[-5:] if self._redraw else self._blocks[-50:]
            loudness = decibels(float(np.std(_heard(recent))))
            bar = "#" * round(max(0, loudness + 70) / 70 * 30)
            terminal.show(
                f"  level [{bar:30}] {loudness:4.0f} dB", end="\r" if self._redraw else "\n"
            )

    def finish(self) -> None:
        if self._shown and self._redraw:
            terminal.show("")
