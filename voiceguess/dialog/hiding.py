"""The player guesses, or asks about the computer's number."""

from voiceguess.dialog import coaching, explaining, results, rivalry
from voiceguess.dialog.describing import describe_fact
from voiceguess.dialog.state import Draft
from voiceguess.engine.game import Said
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.language.intents import Inquiry, Meaning, WholeNumber
from voiceguess.language.replies import Channel, Reply


def take_guess(draft: Draft, game: HiddenNumber, reply: Reply) -> None:
    intent = reply.intent
    assert intent
    spoken = reply.channel is Channel.VOICE
    if intent.amends and game.log and intent.values not in ((), game.log[-1:]):
        game = take_back(draft, game)
    if isinstance(intent, WholeNumber):
        draft.set(keys=None)
        _judge(draft, game.after(intent.number, spoken))
    elif isinstance(intent, Inquiry) and intent.query and game.can_answer(intent.query):
        _go_on(draft, game.after(intent.query, spoken))
    elif isinstance(intent, Inquiry):
        draft.say("too_big_for_primes" if intent.query else "cannot_answer")
    elif reply.meaning is Meaning.GIVE_UP:
        draft.say("reveal", number=game.secret)
        results.finish(draft, "ended")
    elif reply.meaning is Meaning.HINT:
        coaching.advise(draft, game)


def take_back(draft: Draft, game: HiddenNumber) -> HiddenNumber:
    """The game without its last guess, if the rules allow that."""
    draft.say("retaken" if game.may_retake else "still_counts")
    draft.set(game=(game := game.retake() if game.may_retake else game))
    return game


def lead_with_hint(draft: Draft, game: HiddenNumber) -> None:
    """The computer's reply to the player's last guess or question."""
    last = game.log[-1]
    if isinstance(last, int):
        draft.lead_with(f"hint_{game.judge(last).value}", guess=last)
    else:
        holds = last.holds(game.secret)
        draft.lead_with(
            "it_is" if holds else "it_is_not", fact=describe_fact(draft.state, last, holds)
        )


def _judge(draft: Draft, game: HiddenNumber) -> None:
    guess, (first, last) = game.guesses[-1], game.undone().left
    if not game.low <= guess <= game.high:
        draft.say("outside", low=game.low, high=game.high)
    elif game.judge(guess) is Said.YES:
        draft.set(game=game)
        results.win(draft, guess)
    else:
        if not first <= guess <= last:
            draft.say("ruled_out", low=first, high=last)
        _go_on(draft, game)


def _go_on(draft: Draft, game: HiddenNumber) -> None:
    draft.set(game=game)
    lead_with_hint(draft, game)
    rivalry.warn_of_the_round(draft, game)
    coaching.offer_halving(draft, game)
    explaining.explain_guess(draft)
