"""The computer guesses: taking answers, and talking its way out of a contradiction."""

from __future__ import annotations

from voiceguess.dialog import explaining, results
from voiceguess.dialog.state import Turn
from voiceguess.engine.game import Answer, Escape, Game, Ruling, Said
from voiceguess.engine.moves import (
    Ask,
    Caught,
    Found,
    Guess,
    Move,
    OutOfReach,
    Recheck,
    Why,
    next_move,
    ran_to_the_edge,
)
from voiceguess.engine.rules import MAX_DIGITS, MAX_PLACES, Number
from voiceguess.language.replies import Meaning, Reply
from voiceguess.language.text import Value, counted

ANSWERS = {Meaning.HIGHER: Said.HIGHER, Meaning.LOWER: Said.LOWER, Meaning.YES: Said.YES}


def take_answer(turn: Turn, game: Game, reply: Reply) -> None:
    move = next_move(game)
    if isinstance(move, Ask):
        if reply.meaning in (Meaning.YES, Meaning.NO):
            _take_ruling(turn, game, move, granted=reply.meaning is Meaning.YES)
        return
    assert isinstance(move, Guess | Recheck)
    guess = move.number if isinstance(move, Guess) else move.answer.guess
    if reply.meaning is Meaning.NUMBER:
        turn.say("keep_it_secret")
    elif reply.meaning is Meaning.NO:
        turn.core = turn.state.line("higher_or_lower")
    elif reply.meaning in ANSWERS:
        answer = Answer(guess, ANSWERS[reply.meaning], reply.confidence)
        _go_on(turn, game.after(answer), move)


def _take_ruling(turn: Turn, game: Game, move: Ask, granted: bool) -> None:
    if granted and move.about is Escape.FRACTION:
        turn.say("into_decimals", places=MAX_PLACES)
    elif granted:
        turn.say("without_bounds")
    _go_on(turn, game.after(Ruling(move.about, granted)), move)


def _go_on(turn: Turn, game: Game, before: Move) -> None:
    """Say what the newest entry in the log has led to."""
    turn.set(game=game)
    last = game.log[-1]
    stood_by = isinstance(before, Recheck) and isinstance(last, Answer) and game.stood_by(last)
    match next_move(game):
        case Found(number):
            _brag(turn, game, number)
        case Caught():
            turn.say(
                "caught" if game.floor and game.ceiling else "caught_edge", **_quotes(turn, game)
            )
            results.finish(turn, "cheated")
        case OutOfReach():
            if game.floor and game.ceiling:
                low, high = game.floor.guess, game.ceiling.guess
                turn.say("too_fine", low=low, high=high, places=MAX_PLACES)
            else:
                turn.say("too_big", digits=MAX_DIGITS)
            results.finish(turn, "ended")
        case Recheck(_, why):
            if why is Why.LONG_RUN:
                turn.say("long_run")
            elif why is Why.BACKWARDS:
                turn.say("backwards")
            elif not stood_by:
                _own_conflict(turn, game)
            turn.lead_with("ask_again")
        case Guess() if isinstance(last, Answer):
            if isinstance(before, Recheck) and not stood_by:
                turn.say("repaired")
            said = turn.state.word(last.said.value)
            turn.lead_with("echo", said=said, Said=said.capitalize())
    explaining.explain_guess(turn)


def _own_conflict(turn: Turn, game: Game) -> None:
    if game.floor and game.ceiling:
        key = "conflict_decimal" if game.allows_fractions else "conflict"
    else:
        key = "conflict_edge" if game.range else "conflict_limit"
    turn.say(key, **_quotes(turn, game))
    turn.set(conflicts=turn.state.conflicts + 1)
    turn.say(
        "directions" if turn.state.conflicts > 1 or ran_to_the_edge(game) else "may_have_misheard"
    )


def _quotes(turn: Turn, game: Game) -> dict[str, Value]:
    """The answers that bound the gap, in the order they were given, and the range."""
    bounds = [answer for answer in game.standing if answer in (game.floor, game.ceiling)]
    quotes: dict[str, Value] = dict(zip(("low", "high"), game.range or ()))
    for name, answer in zip(("first", "second"), bounds):
        said = turn.state.word(answer.said.value)
        quotes[name] = turn.state.line("said", said=said, guess=answer.guess)
    return quotes


def _brag(turn: Turn, game: Game, number: Number) -> None:
    took, promised = len(game.tried), game.rules.at_most
    guesses = counted(took, "guess", "guesses")
    if promised is not None and took > promised:
        turn.say("own_up", number=number, guesses=guesses, promised=promised)
    else:
        turn.say("brag", number=number, guesses=guesses)
    results.finish(turn, "won", number)
