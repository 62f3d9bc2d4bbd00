"""`voiceguess check` tries the speaker and the microphone, and says what to fix."""

import argparse
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from voiceguess.cli import flags, players
from voiceguess.decision import Verdict, decide
from voiceguess.devices.advice import fix
from voiceguess.devices.card import Block
from voiceguess.devices.samples import RATE, Samples, decibels, level, silence
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Reply
from voiceguess.language.text import Text, Value, line
from voiceguess.listening import voice_detection
from voiceguess.listening.echo import EchoGuard, echo_in
from voiceguess.listening.utterance import CHUNK
from voiceguess.runtime.engines import Engines
from voiceguess.runtime.interview import TerminalInterview
from voiceguess.runtime.machine import THIS_MACHINE, Machine
from voiceguess.settings import Settings

_WORDS = (Meaning.HIGHER, Meaning.YES)


_WAIT_SECS = 7.0  # The player has this long to say each word.
_QUIET_VOICE_DB = -50.0  # Below this, a 16-bit converter starts to lose the consonants.
_ABOVE_NOISE_DB = 12.0  # Recognition gets worse from about 10 dB down.
_ECHO_REMOVED_DB = 15.0  # A canceller that has locked on removes twice this.
_TALK_SHARE = 0.3  # Clatter is taken for a voice for far less of a quiet spell than this.
_CLIPPED_SHARE = 0.01  # A clean word has a tenth as many of its samples at its peak.
_FALL_DB = 15.0  # Nine words in ten fall by less from 2 m, and by more from close by.
_ECHO_LIKENESS = 0.15  # Unrelated sounds correlate by less than this.


@dataclass(frozen=True)
class Finding:
    grade: Literal["ok", "warning", "problem"]
    key: str = ""  # This names its line in the table `check`.
    values: Mapping[str, Value] = field(default_factory=dict)
    fault: str = ""  # This is a fault, or the fix on this platform. Both are always in English.


def check(options: argparse.Namespace, machine: Machine = THIS_MACHINE) -> int:
    settings = players.settings_of(options, flags.settings_for(options))
    load = Engines(machine, settings, machine.warn).loader(settings)
    with TerminalInterview(machine, settings, load) as interview:
        findings = list(_examine(interview, settings))
    machine.show("")
    for text in dict.fromkeys(_worded(settings, finding) for finding in findings):
        machine.show(text)
    works = not any(finding.grade == "problem" for finding in findings)
    machine.show(_line(settings, "works" if works else "fails").shown)
    return 0 if works else 1


def _worded(settings: Settings, finding: Finding) -> str:
    text = _line(settings, finding.key, **finding.values) if finding.key else Text()
    return _line(settings, finding.grade, finding=text + Text(finding.fault)).shown


def _line(settings: Settings, key: str, **values: Value) -> Text:
    return line(settings.locale, f"check.{key}", **values)


def _examine(interview: TerminalInterview, settings: Settings) -> Iterator[Finding]:
    status = interview.audio.card.wait()
    yield from (Finding("ok", side, {"name": name}) for side, name in status.open.items())
    blocks: list[Block] = []
    interview.audio.tap = blocks.append
    interview.say(_line(settings, "start"), cue=True)
    interview.wait(0.6)
    during_speech = len(blocks)
    yield from (Finding("problem", fault=fault) for fault in interview.speech_faults)
    if "microphone" in status.open:
        interview.wait(2)
        room = _heard(blocks[during_speech:])
        noise = decibels(float(np.std(room)))
        amid_talk = _voiced_share(room) > _TALK_SHARE
        of_the_voice = list(_voice(interview, settings, blocks, noise, amid_talk))
        if amid_talk:
            yield Finding("warning", "other_talk", {"level": round(noise)})
        # A dead microphone is quiet too, so the room is judged only if a voice was heard.
        if all(each.grade != "problem" for each in of_the_voice):
            yield Finding("ok", "noise", {"level": round(noise)})
            if "speaker" in status.open:
                yield _echo(blocks[:during_speech], noise)
        yield from of_the_voice
    yield from (Finding("problem", fault=f) for f in interview.audio.card.status.faults.values())


def _echo(blocks: list[Block], noise: float) -> Finding:
    heard = _heard(blocks)
    played = np.concatenate([silence(0.01), *(block.played for block in blocks)])
    likeness, delay = echo_in(heard, np.append(silence(1), played))
    if likeness < _ECHO_LIKENESS:
        return Finding("ok", "no_echo")
    left = EchoGuard(cancel=True).clean(heard, played)
    before, after = (decibels(float(np.std(sound[len(sound) // 2 :]))) for sound in (heard, left))
    values = {"level": round(before), "delay": int(1000 * delay // RATE), "left": round(after)}
    if before - after >= _ECHO_REMOVED_DB or after < noise + 3:
        return Finding("ok", "echo_cancelled", values)
    return Finding("warning", "echo_stays", values)


def _voice(
    interview: TerminalInterview,
    settings: Settings,
    blocks: list[Block],
    noise: float,
    amid_talk: bool,
) -> Iterator[Finding]:
    start, hearings = len(blocks), []
    meter = iter(()) if settings.screen_reader else _meter(interview.machine, settings, blocks)
    for meaning in _WORDS:
        word = line(settings.locale, f"label.{meaning.value}")
        request = _line(settings, "say_word", word=word)
        hearing = interview.ask(request, _WAIT_SECS, lambda: next(meter, None))
        if sys.stdout.isatty() and not settings.screen_reader:
            interview.machine.show("")  # This ends the meter's line.
        hearings += [hearing] if hearing else []
        yield _recognition(meaning, word, hearing.reply if hearing else None)
    if not hearings:
        if _heard(blocks[start:]).any():
            yield Finding("problem", "no_voice", fault=fix("microphone"))
        else:
            yield Finding("problem", "muted", fault=fix("muted"))
        return
    words = [hearing.utterance.samples for hearing in hearings]
    loudness = decibels(level(np.concatenate(words)))
    values = {"level": round(loudness)}
    if max(map(_clipped_share, words)) > _CLIPPED_SHARE:
        yield Finding("warning", "clipping", values)
    elif loudness < _QUIET_VOICE_DB:
        yield Finding("warning", "quiet", values)
    elif loudness < noise + _ABOVE_NOISE_DB:
        yield Finding("warning", "noisy", values)
    elif not amid_talk and max(map(_steepest_fall_db, words)) < _FALL_DB:
        yield Finding("warning", "far", values)
    else:
        yield Finding("ok", "voice", values)
    if all(each.reply and decide(each.reply).verdict is Verdict.IGNORE for each in hearings):
        yield Finding("problem", "no_word")


def _recognition(meaning: Meaning, word: Text, reply: Reply | None) -> Finding:
    if not reply or (verdict := decide(reply).verdict) is Verdict.IGNORE:
        return Finding("warning", "unheard", {"word": word})
    if verdict is Verdict.ACT and reply.meaning is meaning:
        return Finding("ok", "heard", {"word": word, "words": reply.words})
    return Finding("warning", "doubted", {"word": word, "words": reply.words})


def _heard(blocks: list[Block]) -> Samples:
    return np.concatenate([silence(0.01), *(block.heard for block in blocks)])


def _voiced_share(samples: Samples) -> float:
    """Return the share of this sound in which someone is talking."""
    chunks = voice_detection.chunks([samples], longest_pause=1)
    return sum(chunk.voice > 0.5 for chunk in chunks if chunk) * CHUNK / len(samples)


def _clipped_share(samples: Samples) -> float:
    """Return the share of the sound that lies flat against its own peak, at whatever level."""
    size = np.abs(samples)
    return float(np.mean(size > 0.95 * size.max()))


def _steepest_fall_db(word: Samples) -> float:
    """Return how far the word's loudness falls, at most, in a tenth of a second.

    A word ends abruptly, unless the room rings on after it.
    """
    frames = word[: len(word) // (RATE // 50) * (RATE // 50)].reshape(-1, RATE // 50)
    loudness = 10 * np.log10(np.convolve(frames.var(axis=1), [0.5, 0.5], "valid") + 1e-10)
    after = np.pad(loudness[loudness.argmax() :], (0, 5), "edge")
    return float((after[:-5] - after[5:]).max())


def _meter(machine: Machine, settings: Settings, blocks: list[Block]) -> Iterator[None]:
    """Show the microphone's level: redrawn at each step on a terminal, or else once a second."""
    redraw = sys.stdout.isatty()
    while True:
        count = len(blocks)
        loudness = decibels(float(np.std(_heard(blocks[-5 if redraw else -50 :]))))
        bar = "#" * round(max(0, loudness + 70) / 70 * 30)
        text = _line(settings, "meter", bar=f"{bar:30}", level=f"{loudness:4.0f}").shown
        machine.show(f"  {text}", end="\r" if redraw else "\n")
        while len(blocks) < count + (1 if redraw else 50):
            yield
