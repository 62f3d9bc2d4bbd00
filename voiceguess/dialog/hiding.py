"""The player guesses."""

from voiceguess.dialog import explaining, results
from voiceguess.dialog.state import Draft
from voiceguess.engine.game import Said
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.rules import most_guesses
from voiceguess.language.replies import Meaning, Reply, Tone
from voiceguess.language.text import counted


def take_guess(draft: Draft, game: Hidden, reply: Reply) -> None:
    first, last = game.left
    if reply.meaning is Meaning.NUMBER:
        draft.set(keys="")
        _judge(draft, game.undone() if Tone.AMENDS in reply.tone else game, reply.numbers[0])
    elif reply.meaning is Meaning.GIVE_UP:
        draft.say("reveal", number=game.secret)
        results.finish(draft, "ended")
    elif reply.meaning is Meaning.HINT and first == last:
        draft.say("only_one_left", number=first)
    elif reply.meaning is Meaning.HINT:
        draft.say("advice", low=first, high=last, middle=(first + last) // 2)


def lead_with_hint(draft: Draft, game: Hidden) -> None:
    """Higher or lower than the player's last guess."""
    said = draft.state.word(game.judge(game.log[-1]).value)
    draft.lead_with("hint", Said=said.capitalize(), guess=game.log[-1])


def _judge(draft: Draft, game: Hidden, guess: int) -> None:
    if not game.low <= guess <= game.high:
        draft.say("outside", low=game.low, high=game.high)
        return
    first, last = game.left
    game = game.after(guess)
    draft.set(game=game)
    if game.judge(guess) is Said.YES:
        best = most_guesses(game.high - game.low + 1)
        draft.say("you_won", number=guess, guesses=counted(len(game.tried), "guess"))
        draft.say("best_possible", guesses=counted(best, "guess"))
        results.finish(draft, "won", guess)
        return
    if not first <= guess <= last:
        draft.say("ruled_out", low=first, high=last)
    lead_with_hint(draft, game)
    explaining.explain_guess(draft)
