"""This simulated player thinks of a number, and answers truthfully in one speaker's clips."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from bench import conditions
from bench.clips import Clip
from bench.room import Event, truthful_reply
from bench.simulation import SimulatedRoom
from voiceguess.devices.samples import Samples
from voiceguess.language.record import ENGLISH
from voiceguess.problems import FileProblem

Speaker = Mapping[str, list[Clip]]  # This has the ways in which a speaker says each meaning.

LOUDNESS = 0.08  # Every clip is brought to this, which is about the system voice's own.
_NEEDED = ("ready", "higher", "lower", "yes", "no")
_SENTENCE_WORDS = 3
_THINKS_SECS, _WAITS_SECS = 0.3, 3.0  # These come before an answer, and before a repeat of it.
_OWN_TRIES = 2  # By then a person says it another way. A clip cannot, so another's is borrowed.
_MOST_UTTERANCES, _MOST_SECS = 30, 300


def cast_of(clips: Iterable[Clip], sentences: bool) -> dict[str, Speaker]:
    """Return the speakers who can say all that a game needs. Only directions are ever sentences."""
    found: dict[str, dict[str, list[Clip]]] = {}
    for clip in clips:
        wanted = sentences and clip.expect in ("higher", "lower")
        words = len(clip.said.split())
        # In other languages the plainest answers have two words.
        fits = words >= _SENTENCE_WORDS if wanted else words <= 1 + (clip.language is not ENGLISH)
        if fits and not clip.is_mixed and not clip.needs_a_profile:
            found.setdefault(clip.speaker, {}).setdefault(clip.expect, []).append(clip)
    cast = {name: ways for name, ways in found.items() if set(_NEEDED) <= set(ways)}
    if not cast:
        lacking = f"a word for each of {', '.join(_NEEDED)}"
        if sentences:
            lacking = f"sentences of {_SENTENCE_WORDS} words or more for higher and for lower"
        raise FileProblem(f"No speaker in clips.tsv has {lacking}. Record those.")
    return cast


class Player:
    def __init__(self, cast: Mapping[str, Speaker], name: str, secret: int) -> None:
        self.name, self.found, self.utterances, self.misheard = name, False, 0, 0
        self._cast, self._secret, self._rng = cast, secret, random.Random(f"{name} {secret}")
        self._guesses: set[str] = set()
        self._tries: Counter[tuple[int, str]] = Counter()
        # This is the true reply to the last question that was not "Did you say…?".
        self._meant = ""

    @property
    def extra_utterances(self) -> int:
        """Return the utterances beyond one for each guess, and one for "ready"."""
        return self.utterances - len(self._guesses) - 1

    def play(
        self, room: SimulatedRoom, across: Callable[[Samples], Samples], interrupts: bool
    ) -> None:
        """Play one game. `across` is what the room does to the player's voice."""
        read, reply, said, answered, due = 0, "", "", False, math.inf
        while self.utterances < _MOST_UTTERANCES and room.now < _MOST_SECS and room.status is None:
            room.wait(0.02)
            news, read = room.seen[read:], len(room.seen)
            for event in news:
                match event["event"]:
                    case "prompt":
                        reply, answered, due = self._reply_to(event), False, math.inf
                    case "interruptible" if interrupts:
                        due = room.now
                    case "listening" if not answered:
                        due = min(due, room.now + _THINKS_SECS)
                    case "heard" if event["verdict"] == "sure":
                        self.misheard += event["meaning"] != said
                    case "result":
                        self.found = event.get("number") == str(self._secret)
                        return
            if room.now >= due:
                said, answered = reply, True
                room.say(across(self._utter(said)))
                due = room.now + _WAITS_SECS

    def _reply_to(self, prompt: Event) -> str:
        reply = truthful_reply(prompt, self._secret, self._meant)
        if prompt.get("about") != "heard":
            self._meant = reply
        if "guess" in prompt:
            self._guesses.add(prompt["guess"])
        return reply

    def _utter(self, meaning: str) -> Samples:
        self.utterances += 1
        self._tries[len(self._guesses), meaning] += 1
        is_stuck = self._tries[len(self._guesses), meaning] > _OWN_TRIES
        name = self._rng.choice(sorted(self._cast)) if is_stuck else self.name
        samples = self._rng.choice(self._cast[name][meaning]).samples()
        return samples * (LOUDNESS / max(conditions.loudness(samples), 1e-9))
