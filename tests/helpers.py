"""Simulated players, and a way to write a test as the conversation itself."""

import contextlib
import json
import locale
import os
import re
import subprocess
import sys
import textwrap
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soxr

from bench.clips import whole
from tests import wording
from voiceguess.devices.samples import PLAY_RATE, RATE
from voiceguess.dialog.conversation import Silence, Typed, begin, new, step
from voiceguess.dialog.defaults import Defaults
from voiceguess.dialog.events import Left, Prompt, Result, Say
from voiceguess.dialog.players import Player
from voiceguess.language import jsgf
from voiceguess.language.clauses import meaning_of_tag
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import GameName
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.words import words_of
from voiceguess.settings import Settings

ROOT = Path(__file__).resolve().parents[1]
CLIPS = ROOT / "tests" / "clips"
ASKED_AT = KINDS | {"again": ("yes_no", "again", "games")}  # the topics of each question
CLEAR = 1 - 1e-9  # A word that is heard so well is acted on, however unlikely it was.
PROBABILITY = {"says": CLEAR, "mutters": 0.85, "mumbles": 0.5}


def clip(said, speaker="john"):
    return CLIPS / f"{speaker}-{'-'.join(words_of(ENGLISH, said))}.flac".replace("'", "")


def sound(said, speaker="john"):
    return whole(clip(said, speaker))


def cases(table):
    """Each row has its heading's words, a colon, and then lines with | between them."""
    rows = (line.split(": ", 1) for line in table.strip().splitlines())
    return [(*head.split(), said) for head, lines in rows for said in lines.split("|")]


def each_question(language):
    return [grammar(language, topics) for topics in (KINDS["answer"], *ASKED_AT.values())]


def meaning_named(name):
    return meaning_of_tag(name) or GameName(name)


def truth(secret, guess):
    return "yes" if guess == secret else "higher" if secret > guess else "lower"


TAUGHT = Player("mine", "mine", has_words=True)


class Chat:
    def __init__(
        self, low=1, high=100, *, you_guess=False, language=ENGLISH, channel=Channel.VOICE, **more
    ):
        """`player` is who begins, and `others` are the rest of the roster."""
        player, others = more.pop("player", Player()), more.pop("others", ())
        kind = "player" if you_guess else "any" if low is None else "computer"
        usual = {"kind": kind, "min": low, "max": high, "language": language.code, "seed": 0}
        settings = Settings(**usual | {"volume": 1.0} | more)
        self.events = []
        state = new(Defaults(settings), player, (player, *others), channel)
        self._note(*begin(state, state.settings))

    @property
    def game(self):
        return self.state.mode.game

    def holding(self, game):
        """With this game on the table, in place of the one that has begun."""
        self.state = replace(self.state, mode=replace(self.state.mode, game=game))
        return self

    def comes_back(self, **changes):
        """As when the page is opened again, perhaps with other settings."""
        return self._note(*begin(self.state, replace(self.state.settings, **changes)))

    def give(self, happened):
        return self._note(*step(self.state, happened))

    def types(self, *lines):
        for line in lines:
            self.give(Typed(line))
        return self

    def says(self, words, probability=CLEAR):
        return self.give(self.hears(words, probability))

    def hears(self, words, probability, *facts, **more):
        """The reply, as the listener would make it."""
        reply = self.prompt.grammar.understand(words_of(self.state.language, words))
        return replace(reply, probability=probability, facts=reply.facts.union(facts), **more)

    def follows(self, script):
        """Lines are `types: …`, `says: …`, `mutters: …`, `mumbles: …`, `silence`, `noise`,
        or else lines that the game's last reply must contain, as in wording.py."""
        for line in textwrap.dedent(script).strip().splitlines():
            verb, _, words = line.partition(": ")
            if verb == "types":
                self.types(words)
            elif verb in PROBABILITY:
                self.says(words, PROBABILITY[verb])
            elif line in ("silence", "noise"):
                self.give(Silence() if line == "silence" else Reply(None, channel=Channel.VOICE))
            else:
                assert self.told(line.strip()), self.said
        return self

    def told(self, lines):
        """Whether its last reply has these lines, as in wording.py."""
        return bool(re.search(wording.pattern(self.state, lines), self.said))

    def told_only(self, lines):
        return bool(re.fullmatch(wording.pattern(self.state, lines, " "), self.said))

    def answer_truthfully(self, secret, lie=lambda guess, asking: None, limit=2000):
        """Until the game is over. `lie` may give another answer to the nth asking. Returns n."""
        results = len(self.results)
        for asking in range(limit):
            if len(self.results) > results:
                return asking
            if self.prompt.asking == "answer":
                self.types(lie(self.prompt.guess, asking) or truth(secret, self.prompt.guess))
            elif self.prompt.about == "fraction":
                self.types("yes" if secret % 1 else "no")
            elif self.prompt.about == "beyond":
                self.types("no" if self.game.rules.low <= secret <= self.game.rules.high else "yes")
            else:
                self.types("ready")
        raise AssertionError("the game does not end")

    @property
    def results(self):
        return [event for event in self.events if isinstance(event, Result)]

    @property
    def left(self):
        return Left() in self.last

    def _note(self, state, events):
        self.state, self.last = state, events
        self.events += events
        self.said = " ".join(e.text.shown for e in events if isinstance(e, Say | Prompt))
        if events and isinstance(events[-1], Prompt):
            self.prompt = events[-1]
        return self


def run(*arguments, typed=b"", **options):
    """The real command."""
    done = subprocess.run(
        [sys.executable, "-m", "voiceguess", *map(str, arguments)],
        input=typed.encode() if isinstance(typed, str) else typed,
        capture_output=True,
        timeout=90,
        check=False,
        **options,
    )
    done.stdout, done.stderr = (
        output.decode(locale.getpreferredencoding()).replace(os.linesep, "\n")
        for output in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr
    return done


@contextlib.contextmanager
def room_for_only(size):
    """As on a full disk, a write fails part of the way through: no file may grow past this."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.MonkeyPatch.context() as patch:
        # Python would keep half of a compiled module, in this process or in a child.
        patch.setattr(sys, "dont_write_bytecode", True)
        patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def events_of(done, name=None):
    events = [json.loads(line) for line in done.stdout.splitlines()]
    return [event for event in events if name in (None, event.get("event"))]


def spell_out(node, rng):
    """One of the sentences that a rule of grammars/, or a part of one, stands for."""
    if isinstance(node, str):
        return (STAND_INS.get(node, node),)
    if isinstance(node, jsgf.Rule) and node.name in ("numeral", "amount"):
        node = node.among["small"]  # "a hundred and five and ten" may fairly be cut two ways
    parts = jsgf.parts(node)
    parts = [rng.choice(parts)] if isinstance(node, jsgf.Alternatives) else parts
    return sum((spell_out(part, rng) for part in parts), ())


STAND_INS = {"FIGURES": "37", "OWN_DIRECTION": "higher"}


def television(times=0.18):
    """Unbroken talk that is full of answers, about 15 dB below the player."""
    said = ("can you lower the blinds", "yes", "five hundred and twelve", "too high", "banana")
    said += ("let me guess", "higher", "between five and fifty", "you got it", "stop", "warmer")
    words = (sound(each, "cori")[1500:-1500] for each in said)
    return np.concatenate([word / word.std() for word in words]) * sound("lower").std() * times


class ClipVoice:
    """Speaks in clips, and says the real word wherever a line has one that is an answer."""

    def render(self, text, speed):
        words = [word.strip(".,?!").lower() for word in text.split()]
        spoken = [w for at, w in enumerate(words) if w in ("higher", "lower") or at % 3 == 0]
        return np.concatenate([_spoken(word, speed) for word in spoken])

    def close(self):
        pass


@cache
def _spoken(word, speed):
    said = word if word in ("higher", "lower") else ("banana", "thirteen", "hello")[len(word) % 3]
    return soxr.resample(sound(said, "cori")[1200:-1200], RATE * speed, PLAY_RATE) * 2
