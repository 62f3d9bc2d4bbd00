"""The computer guesses: taking answers, and talking its way out of a contradiction."""

import math
from dataclasses import replace
from fractions import Fraction

from voiceguess.dialog import chatting, explaining, results
from voiceguess.dialog.describing import (
    answer_in,
    as_answered,
    bounds_of,
    describe_answer,
    describe_clue,
    quote,
)
from voiceguess.dialog.state import Confirming, Draft
from voiceguess.engine import moves
from voiceguess.engine.game import Answer, Clue, Escape, Game, Ruling, Said
from voiceguess.engine.moves import Ask, Caught, Found, Guess, Move, OutOfReach, Recheck, Why
from voiceguess.engine.rules import MAX_DIGITS, MAX_PLACES, Number
from voiceguess.language import notation
from voiceguess.language.intents import Bounds, Direction, Meaning, No, WholeNumber, Yes
from voiceguess.language.replies import Reply
from voiceguess.language.text import Value

ANSWERS = {Meaning.HIGHER: Said.HIGHER, Meaning.LOWER: Said.LOWER, Meaning.YES: Said.YES}


def take_answer(draft: Draft, game: Game, reply: Reply) -> None:
    intent = reply.intent
    assert intent
    amends = intent.amends and reply.meaning in (*ANSWERS, Meaning.CLUE) and game.log
    if amends:
        game = game.undone()
        draft.set(game=game)
        draft.lead_with("amended")
    move = moves.next_move(game)
    if isinstance(move, Ask):
        if reply.meaning in (Meaning.YES, Meaning.NO):
            _take_ruling(draft, game, move, granted=reply.meaning is Meaning.YES)
        return
    assert isinstance(move, Guess | Recheck)
    guess = move.number if isinstance(move, Guess) else move.answer.guess
    named = intent.number if isinstance(intent, WholeNumber | Yes) else None
    if named is not None and named != guess:
        chatting.take_blurt(draft, named, guess)
    elif reply.meaning is Meaning.NUMBER or (amends and reply.meaning is Meaning.YES):
        # They may only be turning the guess over, or mean yes to the newer one.
        draft.open(Confirming(Reply(Yes(), channel=reply.channel)))
    elif reply.meaning in (Meaning.NO, Meaning.REMARK):
        if reply.meaning is Meaning.REMARK or (isinstance(intent, No) and intent.is_close):
            draft.lead_with("close" if reply.meaning is Meaning.NO else "remark", guess=guess)
        draft.core = draft.state.line("higher_or_lower")
    elif reply.meaning is Meaning.CLUE:
        _go_on(draft, game.after(_clue(reply, guess, game)), move)
    elif reply.meaning in ANSWERS:
        degree = intent.degree if isinstance(intent, Direction) else None
        answer = replace(answer_in(reply, guess, Said(intent.meaning.value)), degree=degree)
        _go_on(draft, game.after(answer), move)


def _clue(reply: Reply, guess: Number, game: Game) -> Answer | Clue:
    """A guess that the bounds rule out has been answered, and counts. Any other is withdrawn."""
    bounds = [_for_the_search(bound, game) for bound in bounds_of(reply)]
    said = reply.intent.direction if isinstance(reply.intent, Bounds) else None
    said = said or next((bound.said for bound in bounds if not bound.allows(guess)), None)
    if not said:
        return Clue(tuple(bounds))
    same = [bound for bound in bounds if (bound.guess, bound.said) == (guess, said)]
    answer = replace(same[0], offered=True) if same else answer_in(reply, guess, said)
    others = [bound for bound in bounds if bound not in same]
    return Clue((answer, *others)) if others else answer


def _for_the_search(bound: Answer, game: Game) -> Answer:
    """A bound may be asked about again, so it has to lie at a number that this game can offer."""
    is_higher, ends, edge = bound.said is Said.HIGHER, game.range, bound.edge
    stand_in = replace(bound, closed=False, stands_for=bound)
    if ends and Escape.BEYOND in game.barred and not any(map(bound.allows, ends)):
        return replace(stand_in, guess=ends[is_higher])
    if edge % 1 and not game.allows_fractions:
        return replace(stand_in, guess=math.floor(edge) if is_higher else math.ceil(edge))
    if edge % 1 and bound.closed:  # as "at least 30" is asked about at 29, so is 0.25 at 0.24
        step = Fraction(1, 10 ** len(notation.plain(edge).partition(".")[2]))
        return replace(stand_in, guess=edge - step if is_higher else edge + step, closed=True)
    return bound


def _take_ruling(draft: Draft, game: Game, move: Ask, granted: bool) -> None:
    if granted and move.about is Escape.FRACTION:
        draft.say("into_decimals", places=MAX_PLACES)
    elif granted:
        draft.say("without_bounds")
    _go_on(draft, game.after(Ruling(move.about, granted)), move)


def _go_on(draft: Draft, game: Game, before: Move) -> None:
    """Say what the newest entry in the log has led to."""
    draft.set(game=game)
    last = game.log[-1]
    stood_by = isinstance(before, Recheck) and isinstance(last, Answer) and game.stood_by(last)
    match moves.next_move(game):
        case Found(number):
            results.win(draft, number)
        case Caught():
            key = "caught" if game.floor and game.ceiling else "caught_edge"
            stumped = as_answered("fibbed_away", game.answers)
            draft.say(stumped if game.may_fib else key, **_quotes(draft, game))
            results.finish(draft, "cheated")
        case OutOfReach():
            if game.floor and game.ceiling:
                low, high = game.floor.edge, game.ceiling.edge
                draft.say("too_fine", low=low, high=high, places=MAX_PLACES)
            else:
                draft.say("too_big", digits=MAX_DIGITS)
            results.finish(draft, "ended")
        case Recheck(_, why):
            if why is Why.LONG_RUN:
                draft.say("long_run")
            elif why is Why.BACKWARDS:
                draft.say("backwards")
            elif not stood_by:
                _own_conflict(draft, game)
            draft.lead_with("ask_again")
        case Guess() if isinstance(last, Answer):
            if isinstance(before, Recheck) and not stood_by:
                draft.say("repaired")
            draft.lead_with("echo", said=describe_answer(draft.state, last))
        case Guess() if isinstance(last, Clue):
            bounds = [answer for answer in last.answers if not answer.offered]
            draft.lead_with("echo_clue", clue=describe_clue(draft.state, bounds))
    if game.despite_a_fib and _defies_an_answer(game) and not _defies_an_answer(game.undone()):
        draft.lead_with("just_in_case")  # or it would sound as if it had misheard
    explaining.explain_guess(draft)


def _defies_an_answer(game: Game) -> bool:
    move = moves.next_move(game)
    return isinstance(move, Guess) and not all(each.allows(move.number) for each in game.answers)


def _own_conflict(draft: Draft, game: Game) -> None:
    if game.floor and game.ceiling:
        too_fine = game.allows_fractions and game.has_room_for_a_fraction
        key = as_answered("conflict_decimal" if too_fine else "conflict", game.bounds)
    else:
        key = as_answered("conflict_edge", game.bounds) if game.range else "conflict_limit"
    draft.say(key, **_quotes(draft, game))
    draft.set(conflicts=draft.state.conflicts + 1)
    confused = draft.state.conflicts > 1 or moves.ran_to_the_edge(game)
    draft.say("directions" if confused else as_answered("may_have_misheard", game.bounds))


def _quotes(draft: Draft, game: Game) -> dict[str, Value]:
    """The answers that bound the gap, in the order they were given, and the range."""
    quotes: dict[str, Value] = dict(zip(("low", "high"), game.range or ()))
    for name, answer in zip(("first", "second"), game.bounds):
        quotes[name] = quote(draft.state, answer)
    return quotes
