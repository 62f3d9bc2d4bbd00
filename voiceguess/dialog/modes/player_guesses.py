"""The computer picks a number. The player guesses or asks about it, and is coached in halving."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import ClassVar

from voiceguess.dialog import number_line
from voiceguess.dialog.describing import describe_ends, describe_fact, quote
from voiceguess.dialog.events import Prompt, Result
from voiceguess.dialog.mode import Lines, Mode, Step
from voiceguess.dialog.prompts import choice_for, choices_of, number_prompt
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Answer, Said
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.rules import Ends
from voiceguess.engine.tally import Tally
from voiceguess.language.grammar import KINDS
from voiceguess.language.intents import AnyMeaning, GameName, Inquiry, Intent, Meaning, WholeNumber
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text
from voiceguess.settings import Settings

RETAKEN = "retaken"  # A game in which a guess was taken back free is scored under this name.


class PlayerGuesses(Mode):
    game: HiddenNumber

    name, flag, scored_as = "player", "--you-guess", "player"
    meaning: ClassVar[AnyMeaning] = GameName("player_guesses")
    ready_topics = KINDS["number"]
    lines = Lines(
        how_to_play="how_to_guess",
        letters="letters_to_guess",
        ready="ready_to_guess",
        higher_means="higher_means_mine",
        lower_means="lower_means_mine",
        fair_play="fair_pick",
        recap="your_recap",
        guesses_used="you_used",
        average="your_average",
        scores="your_scores",
        way="your_way",
    )
    # In a contest there is no second go, and the round takes the place of halving's count.
    _is_a_contest: ClassVar[bool] = False

    @classmethod
    def new(cls, settings: Settings, luck: str) -> Mode:
        return cls(hidden_number(settings, luck))

    def introduce(self, draft: Draft, before: Mode | None, by_name: bool) -> None:
        super().introduce(draft, before, by_name)
        number_line.show_halvings(draft)

    def opening(self, state: State, in_full: bool) -> Text:
        low, high = self.ends
        if not in_full:
            return state.line("picked_briefly", low=low, high=high)
        challenge = state.line("challenge", guesses=state.counted(self.game.at_most, "guess"))
        return state.line("picked", low=low, high=high) + challenge

    def question(self, state: State) -> Prompt:
        game = self.game
        prompt = number_prompt(state, state.line("next_try" if game.log else "first_try"))
        if state.keys is None:
            numbers = [choice_for(state, WholeNumber(number)) for number in game.good_guesses()]
            prompt = replace(prompt, choices=(*numbers, *choices_of(state, Meaning.OTHER_NUMBER)))
            if state.settings.has_a_spoken_menu:  # One "yes" then does what one press would.
                core = state.line("will_you_try", guess=numbers[0].label)
                prompt = replace(prompt, core=core, proposed=numbers[0].reply)
        last = game.log[-1] if game.log else None
        return replace(
            prompt,
            commands=choices_of(state, Meaning.HINT, Meaning.GIVE_UP, Meaning.WHY),
            hint=game.judge(last) if isinstance(last, int) else None,
        )

    def take_between_games(self, draft: Draft, reply: Reply) -> bool:
        """Take a guess or a question at "ready" as the first move."""
        if draft.has_begun or not isinstance(reply.intent, WholeNumber | Inquiry):
            return False
        draft.start()
        self.take(draft, reply)
        return True

    def take(self, draft: Draft, reply: Reply) -> None:
        game, spoken, intent = self.game, reply.channel is Channel.VOICE, reply.intent
        if intent and intent.amends and game.log and intent.values not in ((), game.log[-1:]):
            game = self._take_back(draft).game
        match intent:
            case WholeNumber(number):
                draft.keys = None
                replace(self, game=game.after(number, spoken))._judge(draft, number)
            case Inquiry(query) if query and game.can_answer(query):
                replace(self, game=game.after(query, spoken))._go_on(draft)
            case Inquiry(query):
                draft.say("too_big_for_primes" if query else "cannot_answer")
            case Intent(Meaning.GIVE_UP):
                draft.say("reveal", number=game.secret)
                self.finish(draft, "ended")
            case Intent(Meaning.HINT):
                draft.tell(self.advice(draft))

    def _judge(self, draft: Draft, guess: int) -> None:
        (low, high), (first, last) = self.ends, self.game.undone().left
        if not low <= guess <= high:
            draft.say("outside", low=low, high=high)
        elif self.game.judge(guess) is Said.YES:
            draft.mode = self
            self._congratulate(draft)
            self.win(draft, guess)
        else:
            if not first <= guess <= last:
                draft.say("ruled_out", low=first, high=last)
            self._go_on(draft)

    def _go_on(self, draft: Draft) -> None:
        draft.mode = self
        self.repeat(draft)
        self._coach(draft)
        self.explain(draft)

    def _coach(self, draft: Draft) -> None:
        """Suggest halving, once in a game, to a player who has begun to count by ones."""
        if self.game.counting_from == len(self.game.log) and self.game.all_between_are_left:
            draft.lead_with("try_halving", middle=self.game.good_guesses()[0])

    def _congratulate(self, draft: Draft) -> None:
        """Name the most notable thing about the win, and any news of how halving compares."""
        game, halving = self.game, self.game.by_halving
        if self.is_notable and game.took == 1 and not game.retaken:
            key = "you_in_one"
        else:
            key = "your_best" if self.is_a_new_best(draft) and not game.retaken else "you_won"
        draft.say(key, number=game.secret, guesses=draft.counted(game.took, "guess"))

        if game.took > halving:
            key = "you_counted" if game.counting_from else "lost_to_halving"
        elif game.was_counted and game.log != game.halved.log:
            key = "lucky_count"
        else:
            key = "beat_halving" if game.took < halving else "matched_halving"
        is_a_tip = key in ("you_counted", "lucky_count")
        if key != draft.remarks.compared and (is_a_tip or not self._is_a_contest):
            most = draft.counted(game.at_most, "guess")
            draft.say(key, halving=draft.counted(halving, "guess"), most=most)
        draft.remarks = replace(draft.remarks, compared=key)

    @property
    def can_undo(self) -> bool:
        return self.game.may_retake

    def undo(self, draft: Draft) -> None:
        mode = self._take_back(draft)
        if not draft.asides:
            mode.repeat(draft)
        mode.explain(draft)

    def _take_back(self, draft: Draft) -> PlayerGuesses:
        """Return this game without its last guess, if the rules allow that."""
        draft.say("retaken" if self.game.may_retake else "still_counts")
        draft.mode = mode = replace(self, game=self.game.retake()) if self.game.may_retake else self
        return mode

    def restart(self, draft: Draft) -> None:
        if self._is_a_contest and draft.is_playing and self.game.log:
            draft.tell(draft.line("no_second_go") + self.describe_left(draft))
        else:
            super().restart(draft)

    def abandon(self, draft: Draft) -> None:
        draft.say("reveal", number=self.game.secret)
        self.report(draft, Result("ended", self.game.took))

    def report(self, draft: Draft, result: Result) -> None:
        draft.settings = replace(draft.settings, secret=None)  # It has been found or revealed.
        super().report(draft, result)

    def repeat(self, draft: Draft) -> None:
        """Lead with the computer's reply to the player's last guess or question."""
        last = self.game.log[-1] if self.game.log else None
        if isinstance(last, int):
            draft.lead_with(f"hint_{self.game.judge(last).value}", guess=last)
        elif last:
            key = "it_is" if last.holds(self.game.secret) else "it_is_not"
            draft.lead_with(key, fact=self._fact(draft, -1))

    def _fact(self, state: State, at: int) -> Text:
        """Say what the move at this place in the log has shown of the number."""
        move = self.game.log[at]
        if isinstance(move, int):
            return quote(state, Answer(move, self.game.judge(move)))
        return describe_fact(state, move, move.holds(self.game.secret))

    def describe_left(self, state: State) -> Text:
        return describe_ends(state, self.game.left, self.game.all_between_are_left)

    def reason(self, state: State) -> Text:
        middle = self.game.good_guesses()[0]
        if not self.game.log:
            return state.line("why_start", middle=middle)
        return state.line("why_so_far", fact=self._fact(state, -1), middle=middle)

    def method(self, state: State) -> Text:
        return state.line("how_picked")

    def instructions(self, state: State) -> Text:
        return state.line("help_number", low=self.game.low, high=self.game.high)

    def advice(self, state: State) -> Text:
        (first, last), best = self.game.left, self.game.good_guesses()[0]
        if first == last:
            return state.line("only_one_left", number=first)
        key = "advice" if best == (first + last) // 2 != first else "advice_try"
        return state.line(key, low=first, high=last, middle=best)

    @property
    def ends(self) -> Ends:
        return self.game.low, self.game.high

    @property
    def by_halving(self) -> int:
        return self.game.by_halving

    @property
    def stored_key(self) -> str:
        return self.score_key(RETAKEN if self.game.retaken else "")

    def unranked_wins(self, state: State) -> Tally:
        return state.scores.tally(self.score_key(RETAKEN))

    @property
    def gap(self) -> Ends:
        return self.game.left[0] - 1, self.game.left[1] + 1

    def could_be(self, number: int) -> bool:
        return self.game.fits(number)

    def number_on_show(self, state: State) -> int | None:
        return self.game.secret if state.result else next(reversed(self.game.guesses), None)

    def step(self, state: State, at: int) -> Step:
        if isinstance(guess := self.game.log[at], int):
            said = self.game.judge(guess)
            line = state.line("recap_step", guess=guess, said=state.label(said.value))
            return Step([line], guess, said)
        fact = self._fact(state, at)
        return Step([state.line("recap_fact", fact=fact)], None, fact=fact)

    def ways(self, state: State) -> dict[str, Mode]:
        """Show halving's way beside the player's, once it can no longer give the number away."""
        halved = {} if state.is_playing else {"halvings_way": replace(self, game=self.game.halved)}
        return {**super().ways(state), **halved}

    def explain(self, draft: Draft) -> None:
        if draft.settings.explain:
            number_line.show(draft, self.describe_left(draft))


def hidden_number(settings: Settings, luck: str) -> HiddenNumber:
    low, high = settings.ends
    if settings.secret is not None and low <= settings.secret <= high:
        return HiddenNumber(low, high, settings.secret)
    return HiddenNumber(low, high, random.Random(luck).randint(low, high))
