"""Between games: starting one, changing the range, and choosing a number key by key."""

from __future__ import annotations

import random
from dataclasses import replace

from voiceguess.dialog import commands, explaining, guessing, hiding, results
from voiceguess.dialog.state import EnteringRange, Turn
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.rules import MAX_DIGITS, Rules
from voiceguess.language.replies import Meaning, Reply


def between_games(turn: Turn, reply: Reply) -> None:
    state = turn.state
    match reply.meaning:
        case Meaning.YES | Meaning.READY if state.game is None:
            _start(turn)
        case Meaning.YES | Meaning.READY:
            reopenable = isinstance(state.game, Game) and state.result
            previous = (state.game, state.result) if reopenable else None
            turn.set(game=None, result=None, previous=previous)
        case Meaning.NO if state.game is None:
            turn.core = state.line("take_your_time") + state.line("ready_short")
        case Meaning.NO:
            commands.leave(turn)
        case Meaning.NUMBER if (
            state.you_guess and state.game is None
        ):  # too keen to say "ready" first
            _start(turn)
            assert isinstance(turn.state.game, Hidden)
            hiding.take_guess(turn, turn.state.game, reply)
        case Meaning.NUMBER if state.game is None:
            turn.say("keep_it_secret")
            turn.core = state.line("ready_short")
        case Meaning.HIGHER | Meaning.LOWER:
            _correct_the_ending(turn, reply)
        case Meaning.RANGE:
            # "Up to five" starts at one, and "up to minus five" ends there.
            low, high = sorted((1, *reply.numbers)[-2:])
            _change(turn, low, high, state.you_guess)
        case Meaning.ANY_NUMBER:
            _change(turn, None, None, you_guess=False)
        case Meaning.PLAYER_GUESSES:
            rules = state.rules if state.rules.at_most else Rules()
            _change(turn, rules.low, rules.high, you_guess=True)
        case Meaning.COMPUTER_GUESSES:
            _change(turn, state.rules.low, state.rules.high, you_guess=False)
        case Meaning.OTHER_RANGE:
            turn.open(EnteringRange())


def enter_range(turn: Turn, entering: EnteringRange, reply: Reply) -> None:
    if reply.meaning not in (Meaning.NUMBER, Meaning.GIVE_UP):
        return
    turn.close()
    turn.set(keys="")
    if reply.numbers and entering.low is None:
        turn.open(EnteringRange(reply.numbers[0]))
    elif reply.numbers and entering.low is not None:
        between_games(turn, Reply(Meaning.RANGE, (entering.low, *reply.numbers)))


def press_key(turn: Turn, key: Reply) -> Reply | None:
    """Add to the number being chosen; once it is done, it is a reply like any other."""
    keys, number = turn.state.keys, turn.state.keyed_number
    if key.words == "done":
        return None if number is None else Reply(Meaning.NUMBER, (number,))
    if key.words == "delete":
        turn.set(keys=keys[:-1])
    elif key.words == "minus":
        turn.set(keys="-")
    elif len(keys) < MAX_DIGITS:
        turn.set(keys=keys + key.words)
    return None


def _start(turn: Turn) -> None:
    state = turn.state
    low, high = state.rules.low, state.rules.high
    game: Game | Hidden = Game(state.rules)
    if state.you_guess and low is not None and high is not None:
        secret = random.Random(f"{state.seed}/{state.games_begun}").randint(low, high)
        game = Hidden(low, high, secret)
    turn.set(game=game, previous=None, games_begun=state.games_begun + 1)
    explaining.explain_guess(turn)


def _change(turn: Turn, low: int | None, high: int | None, you_guess: bool) -> None:
    rules = replace(turn.state.rules, low=low, high=high)
    turn.set(rules=rules, you_guess=you_guess, game=None, result=None, previous=None)
    explaining.explain_promise(turn)


def _correct_the_ending(turn: Turn, reply: Reply) -> None:
    """After the brag, "higher" means that the last answer was not "yes" but this."""
    if game := results.retract(turn):
        turn.say("retracted")
        guessing.take_answer(turn, game, reply)
    else:
        turn.say("nothing_to_undo")
