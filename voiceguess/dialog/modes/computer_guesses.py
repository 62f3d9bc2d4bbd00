"""The player thinks of a number. The computer guesses, and talks its way out of contradictions."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from voiceguess.decision import Context
from voiceguess.dialog import number_line
from voiceguess.dialog.describing import (
    answer_in,
    as_answered,
    bounds_of,
    comparison,
    describe_answer,
    describe_clue,
    describe_ends,
    quote,
)
from voiceguess.dialog.events import Prompt, Result
from voiceguess.dialog.mode import Lines, Mode, Step
from voiceguess.dialog.modes.player_guesses import PlayerGuesses
from voiceguess.dialog.prompts import choices_of, grammar_for, guess_again, yes_or_no_prompt
from voiceguess.dialog.state import Confirming, Draft, State
from voiceguess.engine import moves
from voiceguess.engine.game import Answer, Clue, Escape, Game, Ruling, Said, true_answer
from voiceguess.engine.moves import Ask, Caught, Found, Guess, Move, OutOfReach, Recheck, Why
from voiceguess.engine.rules import MAX_DIGITS, MAX_PLACES, Ends, Number
from voiceguess.language import notation
from voiceguess.language.grammar import KINDS
from voiceguess.language.intents import (
    AnyMeaning,
    Bounds,
    Direction,
    GameName,
    Intent,
    Meaning,
    No,
    WholeNumber,
    Yes,
)
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text, Value
from voiceguess.settings import Settings

_ENDLESS = 100  # With no end to the range, a guess is as likely to be right as one of so many.
_LEAST_CHANCE = 1e-100  # In a range of hundreds of digits, the true chance would round to zero.


class ComputerGuesses(Mode):
    game: Game

    name, scored_as = "computer", "computer"
    meaning: ClassVar[AnyMeaning] = GameName("computer_guesses")
    can_be_reopened = True
    lines = Lines(
        how_to_play="how_to_answer",
        letters="letters",
        ready="ready",
        higher_means="higher_means_yours",
        lower_means="lower_means_yours",
        fair_play="fair_guess",
        recap="my_recap",
        guesses_used="i_used",
        average="my_average",
        scores="my_scores",
        way="my_way",
    )
    _off_centre: ClassVar[str] = "why_no_range"  # This line explains a guess that is no middle.

    @classmethod
    def new(cls, settings: Settings, luck: str) -> Mode:
        return cls(Game(settings.rules, barred=(Escape.BEYOND,) if settings.kids else ()))

    def introduce(self, draft: Draft, before: Mode | None, by_name: bool) -> None:
        super().introduce(draft, before, by_name)
        number_line.show_halvings(draft)

    def opening(self, state: State, in_full: bool) -> Text:
        low, high = state.settings.ends
        if not in_full:
            return state.line("briefly", low=low, high=high)
        key = "promise_if_whole" if self.game.rules.fractions else "promise"
        promise = state.line(key, guesses=state.counted(self.game.at_most or 0, "guess"))
        return state.line("think_range", low=low, high=high) + promise

    def question(self, state: State) -> Prompt:
        game, settings = self.game, state.settings
        match moves.next_move(game):
            case Ask(about):
                low, high = game.gap if about is Escape.FRACTION else settings.ends
                assert low is not None and high is not None
                core = state.line(about.value, low=low, high=high)
                return yes_or_no_prompt(state, about.value, core)
            case Recheck(answer):
                guess, core, tail = answer.guess, guess_again(state, answer.guess), Text()
            case Guess(guess):
                # The first question names the answers, and so does the second for a new child.
                # A screen reader's recurring lines are short, and a switch is offered each answer.
                is_learning = settings.kids and not (state.has_won or settings.screen_reader)
                in_full = 2 if is_learning else 1
                is_early = state.games_begun == 1 and len(game.log) < in_full
                named = is_early and not settings.terse and state.channel is not Channel.SWITCH
                core, tail = (
                    state.line("guess", guess=guess),
                    state.line("choices") if named else Text(),
                )
        answers = choices_of(state, Meaning.HIGHER, Meaning.LOWER, Meaning.YES)
        grammar, why = grammar_for(state, *KINDS["answer"]), choices_of(state, Meaning.WHY)
        prompt = Prompt("answer", grammar, core, tail=tail, choices=answers, commands=why)
        return replace(prompt, guess=guess)

    def take_between_games(self, draft: Draft, reply: Reply) -> bool:
        if draft.has_begun or not isinstance(reply.intent, WholeNumber):
            return False
        if not reply.intent.is_a_guess or not self.ends:
            self._take_secret(draft)
            return True
        # A player who says "Is it fifty?" at "ready" wants to do the guessing.
        draft.settings = replace(draft.settings, kind=PlayerGuesses.name)
        draft.mode = PlayerGuesses.new(draft.settings, draft.luck)
        draft.say("picked", low=self.ends[0], high=self.ends[1])
        return draft.mode.take_between_games(draft, reply)

    @property
    def context(self) -> Context:
        left = self.game.whole_numbers_left
        chance = max(1 / max(_ENDLESS if left is None else left, 1), _LEAST_CHANCE)
        is_a_recheck = isinstance(moves.next_move(self.game), Recheck)
        return Context(None if self.guess is None else chance, is_a_recheck=is_a_recheck)

    def take(self, draft: Draft, reply: Reply) -> None:
        intent = reply.intent
        if isinstance(intent, Direction | Yes | Bounds) and intent.amends and self.game.log:
            draft.mode = mode = replace(self, game=self.game.undone())
            draft.lead_with("amended")
            mode._take_answer(draft, reply, amends=True)
        else:
            self._take_answer(draft, reply, amends=False)

    def _take_answer(self, draft: Draft, reply: Reply, amends: bool) -> None:
        move, guess = moves.next_move(self.game), self.guess
        if guess is None:
            if isinstance(move, Ask) and isinstance(reply.intent, Yes | No):
                self._take_ruling(draft, move.about, granted=isinstance(reply.intent, Yes))
            return
        match intent := reply.intent:
            case WholeNumber(number) | Yes(int(number)) if number != guess:
                self._take_blurt(draft, number, guess)
            case WholeNumber() | Yes() if amends or isinstance(intent, WholeNumber):
                # They may only be turning the guess over, or mean yes to the newer one.
                draft.open(Confirming(Reply(Yes(), channel=reply.channel)))
            case No() | Intent(Meaning.REMARK):
                if not isinstance(intent, No) or intent.is_close:
                    draft.lead_with("close" if isinstance(intent, No) else "remark", guess=guess)
                draft.core = draft.line("higher_or_lower")
            case Bounds():
                self._go_on(draft, _clue(reply, intent, guess, self.game))
            case Direction(meaning, degree):
                answer = answer_in(reply, guess, Said(meaning.value))
                self._go_on(draft, replace(answer, degree=degree))
            case Yes():
                self._go_on(draft, answer_in(reply, guess, Said.YES))

    def _take_secret(self, draft: Draft) -> None:
        """Reply to a player who says their number at "ready"."""
        draft.remarks = replace(draft.remarks, has_blurted=True)
        draft.say("keep_it_secret")
        draft.is_brief = True

    def _take_blurt(self, draft: Draft, number: int, guess: Number) -> None:
        """Reply to a player who says their number. A child who does so twice needs more help."""
        if not (draft.settings.kids and draft.remarks.has_blurted):
            draft.say("keep_it_secret")
        elif (ends := self.game.range) and not ends[0] <= number <= ends[1]:
            draft.say("pick_again", low=ends[0], high=ends[1])
        else:
            said = draft.label(true_answer(number, guess).value)
            draft.tell(comparison(draft, number, guess) + draft.line("so_say", said=said))
        draft.remarks = replace(draft.remarks, has_blurted=True)

    def _take_ruling(self, draft: Draft, about: Escape, granted: bool) -> None:
        if granted:
            key = "into_decimals" if about is Escape.FRACTION else "without_bounds"
            draft.say(key, places=MAX_PLACES)
        self._go_on(draft, Ruling(about, granted))

    def _go_on(self, draft: Draft, entry: Answer | Clue | Ruling) -> None:
        draft.mode = mode = replace(self, game=self.game.after(entry))
        mode._announce(draft, before=moves.next_move(self.game))
        mode.explain(draft)

    def _announce(self, draft: Draft, before: Move) -> None:
        """Say what the newest entry in the log has led to."""
        game, last = self.game, self.game.log[-1]
        stood_by = isinstance(before, Recheck) and isinstance(last, Answer) and game.stood_by(last)
        match moves.next_move(game):
            case Found(number):
                self._brag(draft, number)
                draft.remarks = replace(draft.remarks, found=(*draft.remarks.found[-1:], number))
                self.win(draft, number)
            case Caught():
                draft.say(self._caught, **self._quotes(draft))
                self.finish(draft, "cheated")
            case OutOfReach():
                if game.floor and game.ceiling:
                    low, high = game.floor.edge, game.ceiling.edge
                    draft.say("too_fine", low=low, high=high, places=MAX_PLACES)
                else:
                    draft.say("too_big", digits=MAX_DIGITS)
                self.finish(draft, "ended")
            case Recheck(_, why):
                if why is Why.LONG_RUN:
                    draft.say("long_run")
                elif why is Why.BACKWARDS:
                    draft.say("backwards")
                elif not stood_by:
                    self._own_conflict(draft)
                draft.lead_with("ask_again")
            case Guess() if isinstance(last, Answer):
                if isinstance(before, Recheck) and not stood_by:
                    draft.say("repaired")
                draft.lead_with("echo", said=describe_answer(draft, last))
            case Guess() if isinstance(last, Clue):
                bounds = [answer for answer in last.answers if not answer.offered]
                draft.lead_with("echo_clue", clue=describe_clue(draft, bounds))

    @property
    def _caught(self) -> str:
        return "caught" if self.game.floor and self.game.ceiling else "caught_edge"

    def _own_conflict(self, draft: Draft) -> None:
        game = self.game
        if game.floor and game.ceiling:
            too_fine = game.allows_fractions and game.has_room_for_a_fraction
            key = as_answered("conflict_decimal" if too_fine else "conflict", game.bounds)
        else:
            key = as_answered("conflict_edge", game.bounds) if game.range else "conflict_limit"
        draft.say(key, **self._quotes(draft))
        confused = draft.remarks.conflicts > 0 or moves.ran_to_the_edge(game)
        draft.say("directions" if confused else as_answered("may_have_misheard", game.bounds))
        draft.remarks = replace(draft.remarks, conflicts=draft.remarks.conflicts + 1)

    def _quotes(self, state: State) -> dict[str, Value]:
        """Return the range, and the answers that bound the gap in the order they were given."""
        quotes: dict[str, Value] = dict(zip(("low", "high"), self.game.range or ()))
        for name, answer in zip(("first", "second"), self.game.bounds):
            quotes[name] = quote(state, answer)
        return quotes

    def _brag(self, draft: Draft, number: Number) -> None:
        """Announce the win, by the most notable thing about it."""
        took, promised = self.game.took, self.game.at_most
        if number % 1 or self.game.was_outside:
            key = "brag"  # The promise was for the whole numbers of the range.
        elif promised is not None and took > promised:
            key = "own_up"
        elif self.is_notable and draft.remarks.found[-1:] == (number,):
            key = "same_again"
        elif self.is_notable and took == 1:
            key = "in_one"
        elif self.is_a_new_best(draft):
            key = "my_best"
        else:
            key = "every_guess" if self.is_notable and took == promised else "brag"
        draft.say(key, number=number, guesses=draft.counted(took, "guess"), promised=promised or 0)

    def reopen(self, draft: Draft, result: Result) -> None:
        if result.outcome == "won":
            self.count_win(draft, -1)
            draft.remarks = replace(draft.remarks, found=draft.remarks.found[:-1])
        was_left_open = isinstance(moves.next_move(self.game), Guess | Recheck | Ask)
        draft.mode = self if was_left_open else self.as_at(-1)

    def take_confession(self, draft: Draft) -> bool:
        if not self.game.log:
            return super().take_confession(draft)
        draft.say("thanks_for_telling")
        return True

    def abandon(self, draft: Draft) -> None:
        """End the game. A number that was offered counts, though it got no answer."""
        game = self.game if self.guess is None else self.game.after(Answer(self.guess, Said.YES))
        self.report(draft, Result("ended", game.took))

    def describe_left(self, state: State) -> Text:
        game, ends = self.game, self.game.whole_ends
        if game.next_guess is None:
            return state.line("status_nothing")
        if not ends or game.allows_fractions:
            floor, ceiling = game.floor, game.ceiling
            if game.range:
                floor = floor or Answer(game.range[0] - 1, Said.HIGHER, closed=True)
                ceiling = ceiling or Answer(game.range[1] + 1, Said.LOWER, closed=True)
            if bounds := [bound for bound in (floor, ceiling) if bound]:
                return state.line("status_bounds", bounds=describe_clue(state, bounds))
        return (
            describe_ends(state, ends, game.all_between_are_left)
            if ends
            else state.line("status_any")
        )

    def reminder(self, state: State) -> Text:
        return state.line("forgot")

    def instructions(self, state: State) -> Text:
        return Text() if self.guess is None else state.line("directions")

    def advice(self, state: State) -> Text:
        return Text() if self.guess is None else state.line("compare", guess=self.guess)

    def method(self, state: State) -> Text:
        uneven = any(answer.degree or answer.guess % 1 for answer in self.game.answers)
        return state.line("how_halved" if self.game.range and not uneven else "how_narrowed")

    def reason(self, state: State) -> Text:
        """Give the reason that really chose this question."""
        game, move = self.game, moves.next_move(self.game)
        if isinstance(move, Recheck):
            return state.line(as_answered("why_again", [move.answer]))
        if not isinstance(move, Guess):
            return state.line("status_nothing")
        guess, lean = move.number, game.leaning_on
        if game.floor and game.ceiling and guess % 1:
            low, high = game.floor.edge, game.ceiling.edge
            return state.line("why_decimal", guess=guess, low=low, high=high)
        if lean and guess != game.undone().after(replace(lean, degree=None)).next_guess:
            return state.line("why_leaning", guess=guess, said=describe_answer(state, lean))
        if not game.whole_ends:
            return state.line("why_likely" if guess and not guess % 10 else "why_near", guess=guess)
        first, last = game.whole_ends
        key = self._reason_in_range(guess, first, last)
        return state.line(key, guess=guess, low=first, high=last)

    def _reason_in_range(self, guess: Number, first: int, last: int) -> str:
        if first == last:
            return "why_last_whole" if self.game.allows_fractions else "why_last"
        if last - first == 1:
            return "why_two"
        return "why_middle" if 2 * guess - first - last in (-1, 0, 1) else self._off_centre

    def explanation(self, state: State) -> Text:
        game, move = self.game, moves.next_move(self.game)
        if not isinstance(move, Guess):
            return Text()
        guess, text, (first, last) = move.number, self.reason(state), game.whole_ends or (0, 0)
        if guess % 1 or last - first < 2 or not game.all_between_are_left:
            return text
        if game.range and guess == (first + last) // 2:
            sides = {"below": guess - first, "above": last - guess}
            text = state.line("explain_middle", guess=guess, count=last - first + 1, **sides)
        return state.line("explain_left", low=first, high=last) + text

    def explain(self, draft: Draft) -> None:
        if draft.settings.explain and (explanation := self.explanation(draft)):
            number_line.show(draft, explanation)

    @property
    def ends(self) -> Ends | None:
        low, high = self.game.rules.low, self.game.rules.high
        return None if low is None or high is None else (low, high)

    @property
    def result_key(self) -> str:
        """Count a number outside the range as any number, since it says nothing of that range."""
        return f"{self.scored_as} any" if self.game.was_outside else self.score_key()

    @property
    def gap(self) -> tuple[Number | None, Number | None]:
        return self.game.gap

    @property
    def guess(self) -> Number | None:
        match moves.next_move(self.game):
            case Guess(number) | Recheck(Answer(number)):
                return number
        return None

    @property
    def steps(self) -> list[int]:
        return [at for at, entry in enumerate(self.game.log) if not isinstance(entry, Ruling)]

    def step(self, state: State, at: int) -> Step:
        entry = self.game.log[at]
        assert not isinstance(entry, Ruling)
        lines = [
            state.line("recap_step", guess=each.guess, said=state.label(each.said.value))
            if each.offered
            else state.line("recap_clue", clue=quote(state, each))
            for each in entry.answers
        ]
        first = entry.answers[0]
        if first.offered:
            return Step(lines, first.guess, first.said)
        return Step(lines, None, fact=describe_clue(state, list(entry.answers)))


def _clue(reply: Reply, clue: Bounds, guess: Number, game: Game) -> Answer | Clue:
    """Make a log entry of a clue. A guess that it rules out counts, and any other is withdrawn."""
    bounds = [_for_the_search(bound, game) for bound in bounds_of(reply, clue)]
    said = clue.direction or next((bound.said for bound in bounds if not bound.allows(guess)), None)
    if not said:
        return Clue(tuple(bounds))
    same = [bound for bound in bounds if (bound.guess, bound.said) == (guess, said)]
    answer = replace(same[0], offered=True) if same else answer_in(reply, guess, said)
    others = [bound for bound in bounds if bound not in same]
    return Clue((answer, *others)) if others else answer


def _for_the_search(bound: Answer, game: Game) -> Answer:
    """Move a bound to a number that this game can offer, since it may be asked about again."""
    is_higher, ends, edge = bound.said is Said.HIGHER, game.range, bound.edge
    stand_in = replace(bound, closed=False, stands_for=bound)
    if ends and Escape.BEYOND in game.barred and not any(map(bound.allows, ends)):
        return replace(stand_in, guess=ends[is_higher])
    if edge % 1 and not game.allows_fractions:
        return replace(stand_in, guess=math.floor(edge) if is_higher else math.ceil(edge))
    if edge % 1 and bound.closed:  # As "at least 30" is asked about at 29, so is 0.25 at 0.24.
        step = Fraction(1, 10 ** len(notation.plain(edge).partition(".")[2]))
        return replace(stand_in, guess=edge - step if is_higher else edge + step, closed=True)
    return bound
