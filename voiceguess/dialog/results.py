"""Ending a game, and taking that back."""

from voiceguess.dialog.events import Outcome, Result, Retracted, Scored
from voiceguess.dialog.questions import question
from voiceguess.dialog.state import Draft
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.moves import Ask, Guess, Recheck, next_move
from voiceguess.engine.rules import Number
from voiceguess.engine.tally import Tally
from voiceguess.language.text import Value, counted


def finish(draft: Draft, outcome: Outcome, number: Number | None = None) -> None:
    assert draft.state.game
    _report(draft, outcome, len(draft.state.game.tried), number)


def abandon(draft: Draft) -> None:
    """End any game under way. A number that was offered counts, though it got no answer."""
    if not draft.state.game or draft.state.result:
        return
    if isinstance(draft.state.game, Hidden):
        draft.say("reveal", number=draft.state.game.secret)
    draft.set(asides=())
    offered = {*draft.state.game.tried, question(draft.state).guess} - {None}
    _report(draft, "ended", len(offered), None)


def clear_the_table(draft: Draft) -> None:
    """Go back to "ready", keeping the last game where undo can find it."""
    state = draft.state
    previous = (state.game, state.result) if isinstance(state.game, Game) else None
    previous = previous if state.game else state.previous
    draft.set(game=None, result=None, previous=previous, asides=(), keys="")


def retract(draft: Draft) -> Game | None:
    """Reopen the last game at the question that ended it, if there is such a game."""
    state = draft.state
    game, result = state.previous or (state.game, state.result)
    if not isinstance(game, Game) or not result:
        return None
    if result.outcome == "won":
        _score(draft, result.guesses, -1)
    draft.events.append(Retracted())
    if not isinstance(next_move(game), Guess | Recheck | Ask):  # or it was left, and not ended
        game = game.undone()
    draft.set(game=game, result=None, previous=None)
    return game


def figures(tally: Tally) -> dict[str, Value]:
    games = counted(tally.games, "game")
    return {"games": games, "average": round(tally.average, 1), "best": tally.best}


def _report(draft: Draft, outcome: Outcome, guesses: int, number: Number | None) -> None:
    if outcome == "won":
        _score(draft, guesses, +1)
    tally = draft.state.this_run.get(draft.state.kind, Tally())
    if outcome == "won":
        draft.say("your_average" if draft.state.you_guess else "my_average", **figures(tally))
    result = Result(outcome, guesses, number, float(tally.average) if tally.games else None)
    draft.events.append(result)
    draft.set(result=result, keys="")


def _score(draft: Draft, guesses: int, change: int) -> None:
    state, kind = draft.state, draft.state.kind
    this_run, scores = (
        {**tallies, kind: tallies.get(kind, Tally()).changed(guesses, change)}
        for tallies in (state.this_run, state.scores)
    )
    draft.set(this_run=this_run, scores=scores)
    draft.events.append(Scored(kind, guesses, change))
