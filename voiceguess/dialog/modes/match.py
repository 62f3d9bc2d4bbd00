"""The two take turns to guess, over three rounds, and fewer guesses wins a round."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from voiceguess.dialog.events import Choice, Outcome, Result
from voiceguess.dialog.mode import Mode, Scoreboard, Side
from voiceguess.dialog.modes.computer_guesses import ComputerGuesses
from voiceguess.dialog.modes.fib import Fib
from voiceguess.dialog.modes.player_guesses import PlayerGuesses, hidden_number
from voiceguess.dialog.prompts import choice_of, choices_of
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Escape
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.match import GAVE_UP, Match, MatchOver
from voiceguess.engine.rivals import RivalGame
from voiceguess.engine.rules import Number
from voiceguess.language.intents import AnyMeaning, GameName, Meaning
from voiceguess.language.replies import Reply
from voiceguess.language.text import Text
from voiceguess.settings import Settings


@dataclass(frozen=True)
class BestOfThree(Mode):
    """This keeps the score. Each game is one of the two turns below, which also play as usual."""

    score: Match = Match()
    offers_harder: bool = False  # The player has won, and is asked whether to meet the next rival.

    name, flag = "match", "--match"
    meaning: ClassVar[AnyMeaning] = GameName("match")

    @classmethod
    def new(cls, settings: Settings, luck: str) -> Mode:
        return _turn(Match(), settings, luck)

    def following(self, settings: Settings, luck: str) -> Mode:
        return _turn(Match() if self.score.is_over else self.score, settings, luck)

    @classmethod
    def choice(cls, state: State) -> Choice:
        return choice_of(state, cls.meaning)

    def introduce(self, draft: Draft, before: Mode | None, by_name: bool) -> None:
        if by_name:
            draft.say("rematch_on" if isinstance(before, BestOfThree) else "match_rules")

    @property
    def play_again(self) -> str:
        return "offer_harder" if self.offers_harder else "rematch"

    @property
    def is_in_a_series(self) -> bool:
        return self.score.is_under_way

    def choices_between_games(self, state: State) -> tuple[Choice, ...]:
        steps = {Meaning.EASIER: -1, Meaning.HARDER: +1}
        rival = state.settings.opponent
        return choices_of(state, *(means for means, step in steps.items() if rival.stepped(step)))

    def take_between_games(self, draft: Draft, reply: Reply) -> bool:
        meaning = reply.meaning
        if self.offers_harder and meaning is Meaning.NO:
            draft.mode = replace(self, offers_harder=False)
        elif self.offers_harder and meaning is Meaning.YES:
            self.change_difficulty(draft, +1)
            draft.clear_the_table()
        elif self.is_in_a_series and meaning == Fib.meaning:
            draft.say("no_fib_in_a_match")
        elif not (self.is_in_a_series and meaning == self.meaning):
            return False
        return True

    def change_difficulty(self, draft: Draft, step: int) -> None:
        """Choose another rival, who takes over at the computer's next game."""
        draft.mode = replace(self, offers_harder=False)
        super().change_difficulty(draft, step)

    def _difficulty_line(self, step: int, has_changed: bool) -> str:
        return "new_rival" if has_changed else "gentlest" if step < 0 else "sharpest"

    def leave(self, draft: Draft, for_another_game: bool) -> None:
        """Count a match that can no longer be won as it stands, with any open round given up."""
        if not self.score.is_over and not self.score.can_be_won(self.game.took):
            score = self.score.after(GAVE_UP) if self.score.players_turn else self.score
            draft.say("match_left", won=score.player, lost=score.computer)
            _record(draft, score)
        elif self.is_in_a_series and for_another_game:
            draft.say("match_off")

    def scoreboard(self, state: State) -> Scoreboard:
        score, rival = self.score, state.settings.opponent
        if isinstance(self.game, RivalGame) and state.is_playing:
            rival = self.game.rival  # A new rival waits for the computer's next turn.
        you = state.name_of(state.player) if state.player.name else state.line("picture_you")
        me = state.label(rival.value).capitalized()
        sides = Side(you, score.player), Side(me, score.computer)
        return Scoreboard(sides, score.to_beat, has_a_rival=True)

    def tell_status(self, draft: Draft) -> None:
        _tell_score(draft, self.score)
        if draft.is_playing:
            super().tell_status(draft)
            if self.score.players_turn:
                draft.say("my_round_score", guesses=draft.counted(self._to_beat, "guess"))

    def tell_scores(self, draft: Draft) -> None:
        _tell_score(draft, self.score)
        if not self.is_in_a_series:
            self.tell_matches(draft)

    def tell_average(self, draft: Draft) -> None:
        """Say nothing, since the score of the match follows."""

    @property
    def _to_beat(self) -> int:
        assert self.score.to_beat is not None
        return self.score.to_beat


class _ComputersTurn(BestOfThree, ComputerGuesses):
    game: RivalGame

    def opening(self, state: State, in_full: bool) -> Text:
        if self.score.took:
            return state.line("next_round", round=len(self.score.rounds) + 1)
        return super().opening(state, in_full)

    def take_between_games(self, draft: Draft, reply: Reply) -> bool:
        if reply.meaning is Meaning.NUMBER:  # Even "Is it fifty?" cannot take the computer's turn.
            self._take_secret(draft)
            return True
        return reply.meaning == ComputerGuesses.meaning or super().take_between_games(draft, reply)

    def method(self, state: State) -> Text:
        return state.line("how_narrowed")

    _off_centre = "why_mixed"

    def finish(self, draft: Draft, outcome: Outcome, number: Number | None = None) -> None:
        super().finish(draft, outcome, number)
        if number is not None and _counts(number):
            # No wrong answer, and no clue that dodges a right guess, adds to the guesses to beat.
            took = min(self.game.took, self.game.if_answered_truly(number).took)
            if took < self.game.took:
                draft.say("without_the_slip", guesses=draft.counted(took, "guess"))
            draft.mode = replace(self, score=self.score.after(took, self.game.rival))
        else:
            if number is not None:
                draft.say("whole_in_a_match")
            draft.say("does_not_count")
        draft.clear_the_table()

    def reopen(self, draft: Draft, result: Result) -> None:
        score = self.score.undone() if _counts(result.number) else self.score
        ComputerGuesses.reopen(replace(self, score=score), draft, result)


class _PlayersTurn(BestOfThree, PlayerGuesses):
    game: HiddenNumber

    _is_a_contest = True

    def opening(self, state: State, in_full: bool) -> Text:
        guesses = state.counted(self._to_beat, "guess")
        return state.line("to_beat" if self._to_beat > 1 else "to_equal", guesses=guesses)

    def take_between_games(self, draft: Draft, reply: Reply) -> bool:
        if self.is_in_a_series and reply.meaning == PlayerGuesses.meaning:  # "My turn."
            draft.start()
            return True
        is_taken = super().take_between_games(draft, reply)
        return is_taken or PlayerGuesses.take_between_games(self, draft, reply)

    def _coach(self, draft: Draft) -> None:
        """Warn the player as the round passes out of reach."""
        to_spare = self._to_beat - self.game.took - 1
        if to_spare in (0, -1) and self.game.took > self.game.undone().took:
            draft.lead_with("round_lost" if to_spare else "draw_at_best")
        super()._coach(draft)

    def finish(self, draft: Draft, outcome: Outcome, number: Number | None = None) -> None:
        super().finish(draft, outcome, number)
        score = self.score.after(self.game.took if outcome == "won" else GAVE_UP)
        mine, yours = score.rounds[-1]
        draft.say(
            "round_yours" if yours < mine else "round_mine" if mine < yours else "round_drawn"
        )
        _tell_score(draft, score)
        if score.is_over:
            _record(draft, score)
            harder = draft.scores.streak > 0 and draft.settings.opponent.stepped(+1) is not None
            draft.mode = replace(self, score=score, offers_harder=harder)
        else:
            draft.mode = replace(self, score=score)
            draft.clear_the_table()


def _turn(score: Match, settings: Settings, luck: str) -> Mode:
    if score.players_turn:
        return _PlayersTurn(hidden_number(settings, luck), score)
    game = RivalGame(settings.rules, barred=(*Escape,), rival=settings.opponent, luck=luck)
    return _ComputersTurn(game, score)


def _counts(found: Number | None) -> bool:
    """Tell whether a game counts. The player has only whole numbers to search, so both must."""
    return found is not None and not found % 1


def _record(draft: Draft, score: Match) -> None:
    draft.events.append(over := MatchOver(score.player, score.computer, score.gentlest))
    draft.scores = draft.scores.after(over)
    if draft.scores.streak > 1:
        draft.say("streak", streak=draft.scores.streak)


def _tell_score(draft: Draft, score: Match) -> None:
    lead = score.player - score.computer
    less, more = sorted((score.player, score.computer))
    if score.is_over:
        key = "match_yours" if lead > 0 else "match_mine" if lead else "match_drawn"
    else:
        key = "you_lead" if lead > 0 else "i_lead" if lead else "level" if more else "no_rounds"
    draft.say(key, more=more, less=less)
