"""Ending a game, and taking that back."""

from voiceguess.dialog import coaching, rivalry, scoring
from voiceguess.dialog.describing import as_answered, quote
from voiceguess.dialog.events import Outcome, Result, Retracted
from voiceguess.dialog.questions import question
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Answer, Game, Said
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.match import Match
from voiceguess.engine.moves import Ask, Guess, Recheck, next_move
from voiceguess.engine.rules import Number

_WORTH_NOTICING = 3  # guesses promised; in a smaller game nothing is remarkable


def win(draft: Draft, number: Number) -> None:
    state = draft.state
    assert state.game
    guesses, promised = state.counted(state.game.took, "guess"), state.game.at_most or 0
    draft.say(
        _reaction(state, state.game, number), number=number, guesses=guesses, promised=promised
    )
    if isinstance(state.game, HiddenNumber):
        coaching.compare_with_halving(draft, state.game)
    else:
        draft.set(found=(*state.found[-1:], number))
        if state.game.may_fib:
            _name_the_fib(draft, state.game)
    finish(draft, "won", number)


def finish(draft: Draft, outcome: Outcome, number: Number | None = None) -> None:
    state = draft.state
    assert state.game
    _report(draft, outcome, state.game.took, number)
    if state.match and isinstance(state.game, HiddenNumber):
        rivalry.count_players_game(draft, state.match, state.game)
    elif state.match and isinstance(state.game, Game) and _counts_in_a_match(number):
        rivalry.count_computers_game(draft, state.match, state.game)
    elif state.match:
        if number is not None:
            draft.say("whole_in_a_match")
        draft.say("does_not_count")
    if draft.state.match and not draft.state.match.is_over:
        clear_the_table(draft)


def abandon(draft: Draft) -> None:
    """End any game under way. A number that was offered counts, though it got no answer."""
    if not draft.state.game or draft.state.result:
        return
    if isinstance(draft.state.game, HiddenNumber):
        draft.say("reveal", number=draft.state.game.secret)
    draft.set(asides=())
    game, offered = draft.state.game, question(draft.state).guess
    if isinstance(game, Game) and offered is not None:
        game = game.after(Answer(offered, Said.YES))
    _report(draft, "ended", game.took, None)


def clear_the_table(draft: Draft) -> None:
    """Go back to "ready", keeping the last game where undo and recap can find it."""
    state = draft.state
    previous = (state.game, state.result) if state.game else state.previous
    draft.set(game=None, result=None, previous=previous, asides=(), keys=None, harder_offered=False)
    if state.match:
        match = Match() if state.match.is_over else state.match
        draft.set(match=match, you_guess=match.players_turn)


def retract(draft: Draft) -> Game | None:
    """Reopen the last game at the question that ended it, if there is such a game."""
    state = draft.state
    if not (ended := state.last_of_the_computers):
        return None
    game, result = ended
    draft.set(you_guess=False)
    if result.outcome == "won":
        scoring.count_win(draft, game, -1)
        draft.set(found=state.found[:-1])
    if state.match and _counts_in_a_match(result.number):
        draft.set(match=state.match.undone())
    draft.events.append(Retracted())
    if not isinstance(next_move(game), Guess | Recheck | Ask):  # or it was left, and not ended
        game = game.undone()
    draft.set(game=game, result=None, previous=None)
    return game


def _counts_in_a_match(found: Number | None) -> bool:
    """The player has only whole numbers to search, so the computer must have no more."""
    return found is not None and not found % 1


def _name_the_fib(draft: Draft, game: Game) -> None:
    false = [quote(draft.state, answer) for answer in game.false_answers]
    if not false:
        draft.say("no_fib")
    elif len(false) > 1 and not game.despite_a_fib:
        draft.say(as_answered("two_fibs", game.false_answers), first=false[0], second=false[1])
    else:
        draft.say("the_fib", first=false[0])


def _reaction(state: State, game: Game | HiddenNumber, number: Number) -> str:
    """The line for a win. The most notable thing about it takes the place of the usual one."""
    took, promised, tally = game.took, game.at_most, state.scores.tally(state.kind_of(game))
    notable = promised is None or promised >= _WORTH_NOTICING
    in_one, new_best = notable and took == 1, tally.games and took < tally.best
    if isinstance(game, HiddenNumber):
        if game.retaken:
            return "you_won"
        return "you_in_one" if in_one else "your_best" if new_best else "you_won"
    if number % 1 or game.was_outside:
        return "brag"  # the promise was for the whole numbers of the range
    if promised is not None and took > promised:
        return "own_up"
    if notable and state.found[-1:] == (number,):
        return "same_again"
    if in_one or new_best:
        return "in_one" if in_one else "my_best"
    return "every_guess" if notable and took == promised else "brag"


def _report(draft: Draft, outcome: Outcome, guesses: int, number: Number | None) -> None:
    game = draft.state.game
    assert game
    if outcome == "won":
        scoring.count_win(draft, game, +1)
    tally = draft.state.this_run.tally(draft.state.kind_of(game))
    if outcome == "won" and not draft.state.match and not draft.state.may_fib:
        draft.say(
            "your_average" if draft.state.you_guess else "my_average",
            **scoring.figures(draft.state.language, tally),
        )
    fibs = game.false_answers if isinstance(game, Game) and game.may_fib else []
    average, fib = float(tally.average) if tally.games else None, fibs[0].edge if fibs else None
    result = Result(outcome, guesses, number, average, fib)
    draft.events.append(result)
    draft.set(result=result, keys=None, has_blurted=False)
