"""The computer guesses, and the player may give one false answer."""

from dataclasses import replace

from voiceguess.dialog.describing import as_answered, quote
from voiceguess.dialog.events import Choice, Result
from voiceguess.dialog.mode import Mode, Step
from voiceguess.dialog.modes.computer_guesses import ComputerGuesses
from voiceguess.dialog.prompts import choice_of
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.fibbing import FibGame
from voiceguess.engine.game import Escape, Game, Ruling
from voiceguess.engine.moves import Guess, Move, next_move
from voiceguess.engine.rules import Number
from voiceguess.language.intents import GameName
from voiceguess.language.text import Text
from voiceguess.settings import Settings


class Fib(ComputerGuesses):
    game: FibGame

    name, flag, meaning, scored_as = "fib", "--fib", GameName("fib"), "fib"
    excludes = ("fractions", "strict")
    is_featured = False

    @classmethod
    def new(cls, settings: Settings, luck: str) -> Mode:
        return cls(FibGame(settings.rules, barred=(*Escape,)))

    @classmethod
    def choice(cls, state: State) -> Choice:
        return super().choice(state) or choice_of(state, ComputerGuesses.meaning, "no_fibs")

    def introduce(self, draft: Draft, before: Mode | None, by_name: bool) -> None:
        if before and (by_name or before.ends != self.ends):
            self.open_in_full(draft)

    def opening(self, state: State, in_full: bool) -> Text:
        (low, high), guesses = state.settings.ends, state.counted(self.game.at_most or 0, "guess")
        think = state.line("think_range" if in_full else "briefly", low=low, high=high)
        return think + state.line("fib_promise" if in_full else "fib_briefly", guesses=guesses)

    def confirm(self, draft: Draft) -> None:
        draft.say("one_fib")

    def take_confession(self, draft: Draft) -> bool:
        draft.say("fib_is_allowed")
        return False

    def method(self, state: State) -> Text:
        return state.line("how_fib")

    def _reason_in_range(self, guess: Number, first: int, last: int) -> str:
        if first < last and self.game.allows_for_a_false_answer:
            return "why_fib"
        return super()._reason_in_range(guess, first, last)

    def _announce(self, draft: Draft, before: Move) -> None:
        super()._announce(draft, before)
        is_new = _defies_an_answer(self.game) and not _defies_an_answer(self.game.undone())
        if is_new and self.game.allows_for_a_false_answer:
            draft.lead_with("just_in_case")  # Otherwise it would sound as if it had misheard.

    @property
    def _caught(self) -> str:
        return as_answered("fibbed_away", self.game.answers)

    def _brag(self, draft: Draft, number: Number) -> None:
        super()._brag(draft, number)
        false = [quote(draft, answer) for answer in self.game.false_answers]
        if not false:
            draft.say("no_fib")
        elif len(false) > 1 and not self.game.allows_for_a_false_answer:
            key = as_answered("two_fibs", self.game.false_answers)
            draft.say(key, first=false[0], second=false[1])
        else:
            draft.say("the_fib", first=false[0])

    def tell_average(self, draft: Draft) -> None:
        """Say nothing, since naming the fib is the better ending."""

    def could_be(self, number: int) -> bool:
        runs = self.game.despite_a_fib
        return not runs or any(run.first <= number <= run.last for run in runs)

    def step(self, state: State, at: int) -> Step:
        entry, found = self.game.log[at], self.game.found
        assert not isinstance(entry, Ruling)
        is_false = found is not None and not all(each.allows(found) for each in entry.answers)
        return super().step(state, at)._replace(is_a_fib=is_false)

    def report(self, draft: Draft, result: Result) -> None:
        false = self.game.false_answers
        super().report(draft, replace(result, fib=false[0].edge if false else None))


def _defies_an_answer(game: Game) -> bool:
    move = next_move(game)
    return isinstance(move, Guess) and not all(each.allows(move.number) for each in game.answers)
