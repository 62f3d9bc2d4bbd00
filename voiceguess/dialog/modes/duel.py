"""Two players each find a number of the computer's in every round, and fewer guesses wins it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from voiceguess.dialog.events import Choice, DuelOver, Outcome
from voiceguess.dialog.mode import Mode, Scoreboard, Side
from voiceguess.dialog.modes.match import BestOfThree
from voiceguess.dialog.modes.player_guesses import PlayerGuesses, hidden_number
from voiceguess.dialog.players import Player, called
from voiceguess.dialog.prompts import choice_of
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.match import GAVE_UP, Match
from voiceguess.engine.rules import Number
from voiceguess.language.intents import AnyMeaning, GameName, Intent, Meaning, Naming
from voiceguess.language.replies import Reply
from voiceguess.language.text import Text
from voiceguess.settings import Settings


@dataclass(frozen=True)
class Duel(PlayerGuesses):
    """The state's player is whoever has the turn. In the score, the first is the `computer`."""

    score: Match = Match()
    waiting: Player = Player()

    name, flag = "duel", BestOfThree.flag
    meaning: ClassVar[AnyMeaning] = GameName("duel")
    is_for_two = _is_a_contest = True
    is_featured = False

    def following(self, settings: Settings, luck: str) -> Mode:
        score = Match() if self.score.is_over else self.score
        return replace(self, game=hidden_number(settings, luck), score=score)

    @classmethod
    def choice(cls, state: State) -> Choice | None:
        return choice_of(state, cls.meaning) if state.others else None

    def introduce(self, draft: Draft, before: Mode | None, by_name: bool) -> None:
        other = called(draft.settings.against, draft.roster)
        if not other or other.key == draft.player.key:
            draft.say("no_opponent")
            draft.settings = replace(draft.settings, kind=PlayerGuesses.name)
            draft.mode = PlayerGuesses(self.game)
            return
        draft.mode = replace(self, waiting=other)
        if by_name:
            draft.say("duel_rules", first=draft.name_of(draft.player), second=draft.name_of(other))

    def opening(self, state: State, in_full: bool) -> Text:
        (low, high), name = self.ends, state.name_of(state.player)
        if self.score.to_beat is None:
            return state.line("duel_turn", name=name, low=low, high=high)
        guesses = state.counted(self.score.to_beat, "guess")
        other = state.name_of(self.waiting)
        return state.line("duel_to_beat", name=name, other=other, guesses=guesses)

    @property
    def play_again(self) -> str:
        return "rematch"

    @property
    def is_in_a_series(self) -> bool:
        return self.score.is_under_way

    def take_between_games(self, draft: Draft, reply: Reply) -> bool:
        match reply.intent:
            case Naming(Meaning.PROFILE, self.waiting.name) if self.is_in_a_series:
                draft.say("duel_wait", name=draft.name_of(self.waiting))
            case Naming(Meaning.PROFILE, self.waiting.name) if not draft.result:
                self._pass_the_turn(draft)  # They want to go first.
            case Naming(Meaning.PROFILE, draft.player.name) | Intent(PlayerGuesses.meaning) if (
                not draft.result
            ):
                draft.start()
            case Intent(BestOfThree.meaning) if draft.result:  # "Rematch!"
                draft.clear_the_table()
            case _:
                return super().take_between_games(draft, reply)
        return True

    def tell_average(self, draft: Draft) -> None:
        """Say nothing, since the score of the match follows."""

    def finish(self, draft: Draft, outcome: Outcome, number: Number | None = None) -> None:
        super().finish(draft, outcome, number)
        score = self.score.after(self.game.took if outcome == "won" else GAVE_UP)
        mode = replace(self, score=score)._pass_the_turn(draft)
        if not score.players_turn:
            first, second = score.rounds[-1]
            winner = mode._names(draft)[second < first]
            draft.say("round_drawn" if first == second else "duel_round", name=winner)
            mode.tell_scores(draft)
        if score.is_over:
            draft.events.append(DuelOver((draft.player, mode.waiting), mode._standing))
        else:
            draft.clear_the_table()

    def _pass_the_turn(self, draft: Draft) -> Duel:
        """Seat the other player, who answers in their own way but plays the same game."""
        game = draft.settings.game | {"against": draft.player.name}
        draft.mode = mode = replace(self, waiting=draft.player)
        draft.seat(self.waiting, draft.defaults.settings_for(self.waiting, **game))
        return mode

    def leave(self, draft: Draft, for_another_game: bool) -> None:
        if self.is_in_a_series and for_another_game:
            draft.say("match_off")

    @property
    def _standing(self) -> tuple[int, int]:
        return self.score.computer, self.score.player

    def _names(self, state: State) -> tuple[Text, Text]:
        seated, waiting = state.name_of(state.player), state.name_of(self.waiting)
        return (waiting, seated) if self.score.players_turn else (seated, waiting)

    def scoreboard(self, state: State) -> Scoreboard:
        first, second = map(Side, self._names(state), self._standing)
        return Scoreboard((first, second), self.score.to_beat, has_a_rival=False)

    def tell_status(self, draft: Draft) -> None:
        self.tell_scores(draft)
        if draft.is_playing:
            super().tell_status(draft)

    def tell_scores(self, draft: Draft) -> None:
        (first, second), (less, more) = self._standing, sorted(self._standing)
        if self.score.is_over:
            key = "duel_drawn" if first == second else "duel_won"
        else:
            key = "duel_level" if first == second else "duel_lead"
        draft.say(key, name=self._names(draft)[second > first], more=more, less=less)
