"""The computer guesses a number of any size, with no range agreed."""

from dataclasses import replace

from voiceguess.dialog.events import Choice
from voiceguess.dialog.mode import Mode
from voiceguess.dialog.modes.computer_guesses import ComputerGuesses
from voiceguess.dialog.prompts import choice_of
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Game
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Reply
from voiceguess.language.text import Text
from voiceguess.settings import Settings


class AnyNumber(ComputerGuesses):
    name, flag, meaning = "any", "--unbounded", Meaning.ANY_NUMBER
    has_a_range = is_featured = False

    @classmethod
    def new(cls, settings: Settings, luck: str) -> Mode:
        return cls(Game(replace(settings.rules, low=None, high=None)))

    @classmethod
    def choice(cls, state: State) -> Choice:
        return choice_of(state, cls.meaning)

    def opening(self, state: State, in_full: bool) -> Text:
        return state.line("think_any" if in_full else "any_briefly")

    def take_between_games(self, draft: Draft, reply: Reply) -> bool:
        if reply.meaning != ComputerGuesses.meaning:
            return super().take_between_games(draft, reply)
        # "You guess" asks for what is being played already, so it brings no range back.
        draft.clear_the_table()
        draft.previous = None
        return True
