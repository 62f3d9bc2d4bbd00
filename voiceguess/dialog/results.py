"""Ending a game, and taking that back."""

from __future__ import annotations

from voiceguess.dialog.events import Outcome, Result, Retracted, Scored
from voiceguess.dialog.questions import question
from voiceguess.dialog.state import Turn
from voiceguess.engine.game import Game
from voiceguess.engine.rules import Number
from voiceguess.engine.tally import Tally
from voiceguess.language.text import counted


def finish(turn: Turn, outcome: Outcome, number: Number | None = None) -> None:
    assert turn.state.game
    _report(turn, outcome, len(turn.state.game.tried), number)


def abandon(turn: Turn) -> None:
    """End the game under way. A number that was offered counts, though it got no answer."""
    assert turn.state.game
    turn.set(asides=())
    offered = {*turn.state.game.tried, question(turn.state).guess} - {None}
    _report(turn, "ended", len(offered), None)


def retract(turn: Turn) -> Game | None:
    """Reopen the last game at the question that ended it, if there is such a game."""
    state = turn.state
    game, result = state.previous or (state.game, state.result)
    if not isinstance(game, Game) or not result:
        return None
    if result.outcome == "won":
        _score(turn, result.guesses, -1)
    turn.events.append(Retracted())
    turn.set(game=game.undone(), result=None, previous=None)
    return game.undone()


def _report(turn: Turn, outcome: Outcome, guesses: int, number: Number | None) -> None:
    if outcome == "won":
        _score(turn, guesses, +1)
    tally = turn.state.this_run.get(turn.state.kind, Tally())
    if outcome == "won":
        turn.say(
            "your_average" if turn.state.you_guess else "my_average",
            average=round(tally.average, 1),
            games=counted(tally.games, "game", "games"),
        )
    result = Result(outcome, guesses, number, float(tally.average) if tally.games else None)
    turn.events.append(result)
    turn.set(result=result, keys="")


def _score(turn: Turn, guesses: int, change: int) -> None:
    state, kind = turn.state, turn.state.kind
    this_run, scores = (
        {**tallies, kind: tallies.get(kind, Tally()).changed(guesses, change)}
        for tallies in (state.this_run, state.scores)
    )
    turn.set(this_run=this_run, scores=scores)
    turn.events.append(Scored(kind, guesses, change))
