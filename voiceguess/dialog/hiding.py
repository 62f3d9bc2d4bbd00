"""The player guesses."""

from __future__ import annotations

from voiceguess.dialog import explaining, results
from voiceguess.dialog.state import Turn
from voiceguess.engine.game import Said
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.rules import most_guesses
from voiceguess.language.replies import Meaning, Reply
from voiceguess.language.text import counted


def take_guess(turn: Turn, game: Hidden, reply: Reply) -> None:
    first, last = game.left
    if reply.meaning is Meaning.NUMBER:
        turn.set(keys="")
        _judge(turn, game, reply.numbers[0])
    elif reply.meaning is Meaning.GIVE_UP:
        turn.say("reveal", number=game.secret)
        results.finish(turn, "ended")
    elif reply.meaning is Meaning.HINT and first == last:
        turn.say("only_one_left", number=first)
    elif reply.meaning is Meaning.HINT:
        turn.say("advice", low=first, high=last, middle=(first + last) // 2)


def lead_with_hint(turn: Turn, game: Hidden) -> None:
    """Higher or lower than the player's last guess."""
    said = turn.state.word(game.judge(game.log[-1]).value)
    turn.lead_with("hint", Said=said.capitalize(), guess=game.log[-1])


def _judge(turn: Turn, game: Hidden, guess: int) -> None:
    if not game.low <= guess <= game.high:
        turn.say("outside", low=game.low, high=game.high)
        return
    first, last = game.left
    game = game.after(guess)
    turn.set(game=game)
    if game.judge(guess) is Said.YES:
        best = most_guesses(game.high - game.low + 1)
        turn.say("you_won", number=guess, guesses=counted(len(game.tried), "guess", "guesses"))
        turn.say("best_possible", guesses=counted(best, "guess", "guesses"))
        results.finish(turn, "won", guess)
        return
    if not first <= guess <= last:
        turn.say("ruled_out", low=first, high=last)
    lead_with_hint(turn, game)
    explaining.explain_guess(turn)
