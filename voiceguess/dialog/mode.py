"""A mode is a kind of game. This protocol is all that the conversation knows of any kind.

A mode holds one game, and is never changed. When the game moves on, a method puts a new mode in
the draft. The kinds themselves are in modes/, and most of them override only a few methods.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Protocol

from voiceguess.decision import Context
from voiceguess.dialog.describing import describe_progress, match_figures, win_figures
from voiceguess.dialog.events import Adjusted, Choice, Outcome, Prompt, Result, Scored
from voiceguess.dialog.prompts import choice_of
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Said
from voiceguess.engine.rules import Ends, Number
from voiceguess.engine.tally import Tally
from voiceguess.language.intents import AnyMeaning
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text
from voiceguess.settings import Settings

_WORTH_NOTICING = 3  # In a game that promises fewer guesses, no win is remarkable.


class GameLog(Protocol):
    """Every game of the engine is a log of moves, from which the rest is worked out."""

    @property
    def log(self) -> Sequence[object]: ...
    @property
    def took(self) -> int: ...
    @property
    def at_most(self) -> int | None: ...
    @property
    def all_between_are_left(self) -> bool: ...
    def as_at(self, moves: int) -> Any: ...


class Lines(NamedTuple):
    """A kind of game speaks of itself in these lines, which are named by their keys."""

    how_to_play: str
    letters: str
    ready: str
    higher_means: str
    lower_means: str
    fair_play: str
    recap: str
    guesses_used: str
    average: str
    scores: str
    way: str


class Step(NamedTuple):
    """A step is one move of a game, as a recap tells it and the lesson view draws it."""

    lines: list[Text]
    guess: Number | None
    said: Said | None = None  # This was the answer to that guess.
    fact: Text = Text()  # With no guess, this is what a clue or a question showed.
    is_a_fib: bool = False


class Side(NamedTuple):
    name: Text
    points: int


class Scoreboard(NamedTuple):
    sides: tuple[Side, Side]
    to_beat: int | None  # The other side took so many guesses in this round.
    has_a_rival: bool  # The second side is the computer.


@dataclass(frozen=True)
class Mode(ABC):
    game: GameLog

    name: ClassVar[str]  # The settings and the page know it by this name.
    flag: ClassVar[str] = ""
    meaning: ClassVar[AnyMeaning]  # A player asks for it by a phrase with this meaning.
    scored_as: ClassVar[str] = ""  # Its wins are stored under this name, which must never change.
    lines: ClassVar[Lines]
    excludes: ClassVar[tuple[str, ...]] = ()  # It cannot be played with these settings on.
    has_a_range: ClassVar[bool] = True
    is_for_two: ClassVar[bool] = False  # It needs a second player, whom `against` names.
    can_be_reopened: ClassVar[bool] = False
    ready_topics: ClassVar[tuple[str, ...]] = ()  # It also listens for these at "ready".
    is_featured: ClassVar[bool] = True  # Help names it before the other kinds.

    # How it is chosen, and how it begins.

    @classmethod
    @abstractmethod
    def new(cls, settings: Settings, luck: str) -> Mode:
        """Return the first game of this kind."""

    def following(self, settings: Settings, luck: str) -> Mode:
        """Return the game that "ready" would begin next."""
        return self.new(settings, luck)

    @classmethod
    def choice(cls, state: State) -> Choice | None:
        """Return the button for this kind, if it is worth offering between games just now."""
        return None if isinstance(state.mode, cls) else choice_of(state, cls.meaning)

    def introduce(self, draft: Draft, before: Mode | None, by_name: bool) -> None:
        """Say what is new, when this kind or its range is chosen in place of the game before."""
        if before and before.ends != self.ends:
            self.open_in_full(draft)

    def open_in_full(self, draft: Draft) -> None:
        """Make the promise again, to a player who would otherwise get only the short opening."""
        if draft.has_won:
            draft.core = self.opening(draft, in_full=True) + self.call_to_be_ready(draft, True)

    @abstractmethod
    def opening(self, state: State, in_full: bool) -> Text:
        """Say what the game is to be."""

    def call_to_be_ready(self, state: State, in_full: bool) -> Text:
        if state.channel is Channel.SWITCH and (state.settings.terse or not in_full):
            return Text()  # "Ready?" is the first thing that a switch is offered.
        return state.line(self.lines.ready if in_full else "ready_briefly")

    # What it asks.

    @abstractmethod
    def question(self, state: State) -> Prompt:
        """Return the question of a game that is under way."""

    @property
    def play_again(self) -> str:
        """Return the key of the question that follows a game."""
        return "again"

    @property
    def is_in_a_series(self) -> bool:
        """Tell whether this game continues others, so that no other kind is offered before it."""
        return False

    def choices_between_games(self, state: State) -> tuple[Choice, ...]:
        return ()

    # What it takes.

    @abstractmethod
    def take(self, draft: Draft, reply: Reply) -> None:
        """Play a reply to the game's own question."""

    def take_between_games(self, draft: Draft, reply: Reply) -> bool:
        """Play a reply that this kind treats in a way of its own. Return whether it did."""
        return False

    @property
    def context(self) -> Context:
        """Return what this kind of game knows about the reply to its question."""
        return Context()

    @property
    def can_undo(self) -> bool:
        return bool(self.game.log)

    def undo(self, draft: Draft) -> None:
        draft.mode = self.as_at(-1)
        draft.lead_with("undone")
        draft.mode.explain(draft)

    def reopen(self, draft: Draft, result: Result) -> None:
        """Go back to the question that ended this game. Only some kinds can be reopened."""
        raise NotImplementedError

    def take_confession(self, draft: Draft) -> bool:
        """Reply to "I lied". Return whether the last answer is to be undone."""
        draft.say("no_harm_done")
        return False

    def restart(self, draft: Draft) -> None:
        if draft.is_playing:
            self.abandon(draft)
        draft.say("restarting")
        draft.clear_the_table()

    def change_difficulty(self, draft: Draft, step: int) -> None:
        """Choose the next rival up or down, and say what would make this kind easier or harder."""
        stepped = draft.settings.opponent.stepped(step)
        rival = (stepped or draft.settings.opponent).value
        draft.change(replace(draft.settings, rival=rival))
        draft.events.append(Adjusted("rival", rival))
        key = self._difficulty_line(step, has_changed=bool(stepped))
        draft.say(key, rival=draft.label(rival), smaller=draft.label("up_to", high=10))

    def _difficulty_line(self, step: int, has_changed: bool) -> str:
        return "easier_game" if step < 0 else "harder_game"

    def leave(self, draft: Draft, for_another_game: bool) -> None:  # noqa: B027
        """Settle whatever outlasts one game, as the player turns away from this kind."""

    # What it says of itself.

    @abstractmethod
    def describe_left(self, state: State) -> Text: ...

    @abstractmethod
    def reason(self, state: State) -> Text:
        """Answer "why?" while the game is under way."""

    @abstractmethod
    def method(self, state: State) -> Text:
        """Answer "how did you do that?" once it is over."""

    @abstractmethod
    def instructions(self, state: State) -> Text:
        """Say how to answer the open question, or nothing if its choices say enough."""

    @abstractmethod
    def advice(self, state: State) -> Text:
        """Help a player who does not know what to answer, or say nothing if there is no help."""

    def reminder(self, state: State) -> Text:
        """Help a player who has forgotten where the game stands."""
        return self.describe_left(state)

    def repeat(self, draft: Draft) -> None:  # noqa: B027
        """Add whatever a player who asks for a repeat needs, besides the question."""

    def confirm(self, draft: Draft) -> None:  # noqa: B027
        """Reply to a player who asks for this kind of game in the middle of one."""

    def tell_status(self, draft: Draft) -> None:
        if not draft.is_playing:
            draft.say("status_idle")
            return
        draft.tell(self.describe_left(draft))
        if self.game.took:
            draft.say(self.lines.guesses_used, guesses=draft.counted(self.game.took, "guess"))

    # What it scores.

    @property
    @abstractmethod
    def ends(self) -> Ends | None:
        """Return the range that was agreed, if there is one."""

    def scoreboard(self, state: State) -> Scoreboard | None:
        """Return the running score, in a kind that keeps one."""
        return None

    @property
    def by_halving(self) -> int | None:
        """Return the guesses that halving takes for this number, if the player is to find it."""
        return None

    def score_key(self, name: str = "") -> str:
        """Return the key that games like this are counted under, such as "computer 1..100"."""
        return f"{name or self.scored_as} {'{}..{}'.format(*self.ends) if self.ends else 'any'}"

    @property
    def result_key(self) -> str:
        """Return the key for this game itself, which may turn out to be unlike the others."""
        return self.score_key()

    @property
    def stored_key(self) -> str:
        return self.result_key

    def count_win(self, draft: Draft, change: int) -> None:
        """Add this game to the scores or, with a change of -1, take it out again."""
        draft.this_run = draft.this_run.changed(self._run_key(draft), self.game.took, change)
        scored = Scored(self.stored_key, self.game.took, change, self.by_halving)
        draft.events.append(scored)
        draft.scores = scored.applied_to(draft.scores)

    def _run_key(self, state: State) -> str:
        return f"{self.result_key} {state.player.key}"

    def win(self, draft: Draft, number: Number) -> None:
        self.count_win(draft, +1)
        self.tell_average(draft)
        self.finish(draft, "won", number)

    def finish(self, draft: Draft, outcome: Outcome, number: Number | None = None) -> None:
        self.report(draft, Result(outcome, self.game.took, number))

    @abstractmethod
    def abandon(self, draft: Draft) -> None:
        """End this game in the middle."""

    def report(self, draft: Draft, result: Result) -> None:
        tally = draft.this_run.tally(self._run_key(draft))
        draft.result = replace(result, average=float(tally.average) if tally.games else None)
        draft.events.append(draft.result)
        draft.keys, draft.remarks = None, replace(draft.remarks, has_blurted=False)

    @property
    def is_notable(self) -> bool:
        return self.game.at_most is None or self.game.at_most >= _WORTH_NOTICING

    def is_a_new_best(self, state: State) -> bool:
        tally = state.scores.tally(self.result_key)
        return bool(tally.games) and self.game.took < tally.best

    def tell_average(self, draft: Draft) -> None:
        tally = draft.this_run.tally(self._run_key(draft))
        if tally.games > 1:
            draft.say(self.lines.average, **win_figures(draft.language, tally))

    def unranked_wins(self, state: State) -> Tally:
        """Return the wins of this kind that count towards the average but set no best."""
        return Tally()

    def tell_scores(self, draft: Draft) -> None:
        ranked = draft.scores.tally(self.score_key())
        tally = ranked + self.unranked_wins(draft)
        if ranked.games:
            draft.say(self.lines.scores, **win_figures(draft.language, tally), best=ranked.best)
        elif tally.games:
            draft.say("your_scores_no_best", **win_figures(draft.language, tally))
        else:
            draft.say("no_scores")
        draft.tell(describe_progress(draft))
        self.tell_matches(draft)

    def tell_matches(self, draft: Draft) -> None:
        if matches := draft.scores.matches:
            draft.say("matches", **match_figures(matches), streak=draft.scores.streak)

    # What it pictures.

    @property
    @abstractmethod
    def gap(self) -> tuple[Number | None, Number | None]:
        """Return the two numbers that the one sought lies strictly between, where known."""

    def could_be(self, number: int) -> bool:
        """Tell whether a number that lies in that gap is still possible."""
        return True

    @property
    def guess(self) -> Number | None:
        """Return the number that the open question offers to the player, if it offers one."""
        return None

    def number_on_show(self, state: State) -> Number | None:
        found = state.result.number if state.result else None
        return self.guess if found is None else found

    @property
    def steps(self) -> Sequence[int]:
        """Return the places in the log that are steps of the search."""
        return range(len(self.game.log))

    @abstractmethod
    def step(self, state: State, at: int) -> Step: ...

    def ways(self, state: State) -> dict[str, Mode]:
        """Return the games that the lesson view draws side by side, by the keys of their titles."""
        return {self.lines.way: self}

    def explanation(self, state: State) -> Text:
        """Say why the open guess was chosen, as the lesson view shows it."""
        return Text()

    @abstractmethod
    def explain(self, draft: Draft) -> None:
        """With --explain, draw what is left and say what it means."""

    def as_at(self, moves: int) -> Mode:
        return replace(self, game=self.game.as_at(moves))
