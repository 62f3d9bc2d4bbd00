"""Takes turns with a player who speaks or types: when speech yields, and which replies count."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from voiceguess.decision import Verdict, decide
from voiceguess.dialog.conversation import Typed
from voiceguess.dialog.events import Event, Prompt
from voiceguess.language.intents import AnyMeaning, Meaning
from voiceguess.language.replies import Channel, Fact, Reply, second_thought
from voiceguess.turns import signals
from voiceguess.turns.floor import Floor, Move, after
from voiceguess.turns.signals import (
    Action,
    Deliver,
    Do,
    Doing,
    Line,
    Picked,
    Played,
    Point,
    Uttered,
    VoiceBegan,
)

# The first three stretch with the player's patience.
_SILENCE_SECS = 12.0  # The player has this long to answer before a reminder.
_PUSH_TO_TALK_SECS = 8.0  # They have this long to begin speaking after Enter.
_LONGEST_HOLD_SECS = 2.5  # A voice that goes on longer is not answering.
_HEAD_START_SECS = 0.15  # People begin to answer on the question's last syllable.
_CHATTER_SECS = 8.0  # A stray word this soon after other talk is put down to it.
_MOST_HOLDS = 2  # A noisy room must not keep one line from being finished.
# These do not depend on which number was guessed, so they count however early they come.
_ANY_TIME = (
    Meaning.END,
    Meaning.PAUSE,
    Meaning.UNDO,
    Meaning.HELP,
    Meaning.REPEAT,
    Meaning.RESTART,
)


@dataclass
class _OpenQuestion:
    """What is known of the open question lasts while the same one is asked again."""

    topic: Hashable = object()
    counts_from: float = math.inf  # A reply that began earlier belongs to the question before.
    heard: bool = False  # Its core has been spoken.
    holds: int = 0  # Speech has yielded so many times in this asking.
    waiting_since: float = math.inf


class Talking:
    def __init__(self, patience: float = 1.0, push_to_talk: bool = False) -> None:
        self._can_hear = False
        self._can_interrupt = False  # If so, the game's own voice is kept out of what it hears.
        self._amid_talk = False  # If so, other talk is going on all the while.
        self.push_to_talk = push_to_talk
        self.enter_talks = push_to_talk  # If so, Enter opens the microphone.
        self.serial = 0
        self._question = _OpenQuestion()
        self._patience = patience
        self._floor, self._since = Floor.IDLE, -math.inf
        self._chatter_until = self._picked_at = -math.inf
        self._last_meaning: AnyMeaning | None = None

    @property
    def listens_after_prompts(self) -> bool:
        return self._can_hear and not self.push_to_talk

    @property
    def waiting_since(self) -> float:
        return self._question.waiting_since

    def doing(self, now: float) -> Doing:
        if self._floor is Floor.SPEAKING:
            return Doing.SPEAKING
        if self._floor in (Floor.HELD, Floor.HEARING):
            return Doing.HEARING
        invited = now < self._since + _PUSH_TO_TALK_SECS * self._patience
        is_open = self.listens_after_prompts or (self._floor is Floor.OPEN and invited)
        return Doing.LISTENING if is_open else Doing.WAITING

    def note_the_microphone(self, can_hear: bool, can_interrupt: bool, amid_talk: bool) -> None:
        self._can_hear, self._can_interrupt, self._amid_talk = can_hear, can_interrupt, amid_talk

    def asked(self, prompt: Prompt, events: Sequence[Event], now: float) -> None:
        """Note that the game has begun to say these events, which end in this prompt."""
        if prompt.topic != self._question.topic:
            at_once = prompt.asking in ("ready", "paused")
            self._question = _OpenQuestion(prompt.topic, now if at_once else math.inf)
        self._question.holds, self._question.waiting_since = 0, math.inf
        self.serial += 1
        self._move(Move.ASKED, now)

    def on(self, signal: signals.Signal, now: float) -> list[Action]:
        question = self._question
        match signal:
            case Line(text) if self.enter_talks and self._can_hear and not text.strip():
                return self._move(Move.ENTER, now)
            case Line(text):
                return [Deliver(Typed(text))]
            case Picked(choice):
                self._picked_at, self._last_meaning = now, choice.reply.meaning
                return [Deliver(replace(choice.reply, channel=Channel.TOUCH))]
            case Uttered(_, began) if began < self._picked_at:  # The button had the last word.
                return [] if self.push_to_talk else self._move(Move.VOICE_ENDED, now)
            case Played(Point.CHIME, self.serial) if self.push_to_talk:
                return [Do.ANNOUNCE_LISTENING]
            case Played(Point.CORE, self.serial):
                question.heard = True
                question.counts_from = min(question.counts_from, now - _HEAD_START_SECS)
                return [Do.ANNOUNCE_INTERRUPTIBLE] if self._can_hear and self._can_interrupt else []
            case Played(Point.END | Point.CHIME, self.serial) if self.listens_after_prompts:
                question.heard, question.counts_from = True, min(question.counts_from, now)
                question.waiting_since = now
                return self._move(Move.INVITED, now)
            case Played(Point.END, self.serial):
                return self._move(Move.FINISHED, now)
            case VoiceBegan(at) if not self.push_to_talk:
                counts = self._can_interrupt and at >= question.counts_from
                yields = counts and question.holds < _MOST_HOLDS
                actions = self._move(Move.CUT_IN if yields else Move.VOICE, now)
                question.holds += Do.HOLD_SPEECH in actions
                return actions
            case Uttered(reply, began) if self.push_to_talk:
                return self._pushed_and_talked(reply, began, now) if reply else []
            case Uttered(reply, began):
                actions = self._move(Move.VOICE_ENDED, now)
                return [*actions, Deliver(self._placed(reply, began, now))] if reply else actions
        if now < self._deadline():
            return []
        if self._floor is Floor.WAITING and self._amid_talk and not self.enter_talks:
            self.enter_talks = True
            return self._move(Move.DROWNED, now)
        return self._move(Move.TIME_UP, now)

    def _move(self, move: Move, now: float) -> list[Action]:
        if not (step := after(self._floor, move)):
            return []
        (self._floor, actions), self._since = step, now
        return list(actions)

    def _deadline(self) -> float:
        silence = _SILENCE_SECS * self._patience
        return {
            Floor.HELD: self._since + _LONGEST_HOLD_SECS * self._patience,
            Floor.HEARING: self._since + silence,
            Floor.WAITING: self._question.waiting_since + silence if self._can_hear else math.inf,
        }.get(self._floor, math.inf)

    def _pushed_and_talked(self, reply: Reply, began: float, now: float) -> list[Action]:
        window = -_HEAD_START_SECS, _PUSH_TO_TALK_SECS * self._patience
        if self._floor is not Floor.OPEN or not window[0] <= began - self._since <= window[1]:
            return []
        return [*self._move(Move.VOICE_ENDED, now), Deliver(reply.noting(Fact.OVERHEARD, False))]

    def _placed(self, reply: Reply, began: float, now: float) -> Reply:
        """Return the reply, without its intent if it was not meant for the open question."""
        early = began < self._question.counts_from
        overheard, (likeliest, verdict) = Fact.OVERHEARD in reply.facts, decide(reply)
        if overheard:
            self._chatter_until = now + _CHATTER_SECS
        if early and (amended := second_thought(self._last_meaning, likeliest)):
            self._last_meaning = amended.meaning
            return amended
        nothing = replace(likeliest, intent=None)
        # A doubtful reply is too little to break off the greeting for.
        if verdict is Verdict.IGNORE or (verdict is Verdict.ASK and not self._question.heard):
            is_unclear = likeliest.meaning is Meaning.UNCLEAR
            amid_talk = self._floor is Floor.SPEAKING or now < self._chatter_until
            for_others = early or (amid_talk and (overheard or not is_unclear))
            return (likeliest if is_unclear else nothing).noting(Fact.OVERHEARD, for_others)
        fresh_command = reply.meaning in _ANY_TIME and reply.meaning != self._last_meaning
        if early and not (fresh_command and verdict is Verdict.ACT):
            # It began before its question, so it answers the one before: "higher! higher!"
            return nothing.noting(Fact.OVERHEARD)
        self._last_meaning = reply.meaning
        return reply.noting(Fact.OVER_ECHO, began < self._question.waiting_since)
