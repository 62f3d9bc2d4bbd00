"""What a player can say at any question."""

from __future__ import annotations

from dataclasses import replace

from voiceguess.dialog import explaining, hiding, prompting, results
from voiceguess.dialog.events import Adjusted, Left
from voiceguess.dialog.state import EnteringRange, Leaving, Paused, Turn
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.tally import Tally
from voiceguess.language.replies import Channel, Meaning, Reply
from voiceguess.language.text import counted

LIMITS = {"speed": (0.5, 2.0), "volume": (0.1, 1.0)}
_STEPS = {
    Meaning.SLOWER: ("speed", -0.15),
    Meaning.FASTER: ("speed", +0.15),
    Meaning.SOFTER: ("volume", -0.2),
    Meaning.LOUDER: ("volume", +0.2),
}


def obey(turn: Turn, reply: Reply) -> bool:
    """Carry out the reply if it is a command. False if it is not one."""
    match reply.meaning:
        case Meaning.END if reply.channel is Channel.KEYBOARD:
            leave(turn)
        case Meaning.END:
            turn.open(Leaving())
        case Meaning.UNDO:
            _undo(turn)
        case Meaning.REPEAT:
            _repeat(turn)
        case Meaning.HELP:
            prompting.full_help(turn)
        case Meaning.STATUS:
            _status(turn)
        case Meaning.SCORES:
            _scores(turn)
        case Meaning.PAUSE:
            kept = (aside for aside in turn.state.asides if isinstance(aside, EnteringRange))
            turn.set(asides=(*kept, Paused()))
        case Meaning.TERSE | Meaning.WORDY:
            _adjust(turn, "terse", reply.meaning is Meaning.TERSE)
            turn.say(reply.meaning.value)
        case meaning if meaning in _STEPS:
            key, change = _STEPS[meaning]
            old, (least, most) = getattr(turn.state.style, key), LIMITS[key]
            new = round(min(max(old + change, least), most), 2)
            _adjust(turn, key, new)
            turn.say("at_limit" if new == old else meaning.value)
        case _:
            return False
    return True


def leave(turn: Turn) -> None:
    if turn.state.game and not turn.state.result:
        if isinstance(turn.state.game, Hidden):
            turn.say("reveal", number=turn.state.game.secret)
        results.abandon(turn)
    turn.say("goodbye")
    turn.events.append(Left())


def _undo(turn: Turn) -> None:
    state = turn.state
    if state.keys or any(isinstance(aside, EnteringRange) for aside in state.asides):
        asides = (a for a in state.asides if state.keys or not isinstance(a, EnteringRange))
        turn.set(keys="", asides=tuple(asides))
        turn.lead_with("undone")
    elif state.game and state.game.log and not state.result:
        turn.set(game=state.game.undone())
        turn.lead_with("undone")
        explaining.explain_guess(turn)
    elif results.retract(turn):
        turn.lead_with("retracted")
    else:
        turn.say("nothing_to_undo")


def _repeat(turn: Turn) -> None:
    """Every step ends by asking again, so only the computer's last hint needs adding."""
    game = turn.state.game
    if isinstance(game, Hidden) and game.log and not turn.state.result and not turn.state.asides:
        hiding.lead_with_hint(turn, game)


def _status(turn: Turn) -> None:
    game = turn.state.game
    if game is None or turn.state.result:
        turn.say("status_idle")
        return
    above, below = game.gap if isinstance(game, Game) else (game.left[0] - 1, game.left[1] + 1)
    if above is None or below is None:
        if above is not None:
            turn.say("status_above", low=above)
        elif below is not None:
            turn.say("status_below", high=below)
        else:
            turn.say("status_any")
    elif above % 1 or below % 1 or below - above < 2:
        turn.say("status_between", low=above, high=below)
    elif below - above == 2:
        turn.say("only_one_left", number=above + 1)
    else:
        numbers = counted(below - above - 1, "number", "numbers")
        turn.say("status_range", low=above + 1, high=below - 1, numbers=numbers)
    turn.say("status_used", guesses=counted(len(game.tried), "guess", "guesses"))


def _scores(turn: Turn) -> None:
    tally = turn.state.scores.get(turn.state.kind, Tally())
    if not tally.games:
        turn.say("no_scores")
        return
    turn.say(
        "your_scores" if turn.state.you_guess else "my_scores",
        games=counted(tally.games, "game", "games"),
        average=round(tally.average, 1),
        best=tally.best,
    )


def _adjust(turn: Turn, key: str, value: float | bool) -> None:
    turn.set(style=replace(turn.state.style, **{key: value}))  # type: ignore[arg-type]
    turn.events.append(Adjusted(key, value))
