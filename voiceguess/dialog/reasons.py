"""The answer to "why?". Each reason is the one that really chose the guess."""

from dataclasses import replace

from voiceguess.dialog.describing import as_answered, describe_answer, describe_fact, quote
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Answer, Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.moves import Guess, Recheck, next_move
from voiceguess.engine.rules import Number
from voiceguess.language.text import Text


def why(draft: Draft) -> None:
    state, game = draft.state, draft.state.game
    if not game or state.result:
        draft.say(_method(state.latest_game))
    elif isinstance(game, HiddenNumber):
        _why_so_far(draft, game)
    elif isinstance(move := next_move(game), Guess):
        draft.tell(reason_for(state, game, move.number))
    elif isinstance(move, Recheck):
        draft.say(as_answered("why_again", [move.answer]))
    else:
        draft.say("status_nothing")


def _method(game: Game | HiddenNumber | None) -> str:
    if not isinstance(game, Game):
        return "how_picked" if game else "how_it_will_go"
    if game.may_fib:
        return "how_fib"
    uneven = any(answer.degree or answer.guess % 1 for answer in game.answers)
    return "how_halved" if game.range and not game.mixing and not uneven else "how_narrowed"


def _why_so_far(draft: Draft, game: HiddenNumber) -> None:
    if not game.log:
        draft.say("why_start", middle=game.good_guesses()[0])
        return
    state, last = draft.state, game.log[-1]
    if isinstance(last, int):
        fact = quote(state, Answer(last, game.judge(last)))
    else:
        fact = describe_fact(state, last, last.holds(game.secret))
    draft.say("why_so_far", fact=fact, middle=game.good_guesses()[0])


def reason_for(state: State, game: Game, guess: Number) -> Text:
    if game.floor and game.ceiling and guess % 1:
        return state.line("why_decimal", guess=guess, low=game.floor.edge, high=game.ceiling.edge)
    lean = game.leaning_on
    if lean and lean.degree and guess != _without_degree(game, lean).next_guess:
        return state.line("why_leaning", guess=guess, said=describe_answer(state, lean))
    if not game.whole_ends:
        return state.line("why_likely" if guess and not guess % 10 else "why_near", guess=guess)
    first, last = game.whole_ends
    if first == last:
        key = "why_last_whole" if game.allows_fractions else "why_last"
    elif game.despite_a_fib:
        key = "why_fib"
    elif last - first == 1:
        key = "why_two"
    elif 2 * guess - first - last in (-1, 0, 1):
        key = "why_middle"
    else:
        key = "why_mixed" if game.mixing else "why_no_range"
    return state.line(key, guess=guess, low=first, high=last)


def _without_degree(game: Game, last: Answer) -> Game:
    return game.undone().after(replace(last, degree=None))
