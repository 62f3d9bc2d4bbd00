"""Whether to act on a reply, ask about it or let it pass, by what a mistake would cost just now."""

from collections.abc import Iterator
from dataclasses import replace

from voiceguess.dialog.questions import question
from voiceguess.dialog.state import Chatting, Keeping, Leaving, Paused, State
from voiceguess.engine.game import CLEARLY_HEARD, Game
from voiceguess.engine.moves import Recheck, next_move
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import SURE, Channel, Reply, Verdict

_FEW_NUMBERS = 8  # with more than this left, a "yes" is a surprise
_WINS_OVER_ECHO = 0.985


def judge(state: State, heard: Reply) -> tuple[Reply, Verdict]:
    """The reply as this player is likeliest to have meant it, and what is to be done about it."""
    if _is_for_someone_else(state, heard):
        return heard, Verdict.NOTHING
    if isinstance(state.aside, Chatting) or state.aside == Paused("holding_on"):
        state = replace(state, asides=state.asides[:-1])  # the question behind is still open
    prompt = question(state)
    on_the_way_out = isinstance(state.aside, Leaving | Keeping)
    reply = heard if on_the_way_out else state.habits.weighed(heard, prompt.possible)
    is_enough = all(
        reply.confidence >= bar for bar in _bars(state, reply, prompt.guess is not None)
    )
    verdict = (reply if is_enough else reply.in_doubt()).verdict
    blurted = reply.meaning is Meaning.NUMBER and not state.you_guess and not state.asides
    # To read a secret back would give it away, and a question would break into a pause.
    is_unaskable = blurted or isinstance(state.aside, Paused)
    return reply, Verdict.NOTHING if is_unaskable and verdict is Verdict.UNSURE else verdict


def _is_for_someone_else(state: State, reply: Reply) -> bool:
    """A player who has paused is likely to be talking to whoever was at the door."""
    greets = reply.meaning is Meaning.CHAT and reply.channel is Channel.VOICE
    asked_for = state.aside in (Paused("paused"), Paused("holding_on"))
    return isinstance(state.aside, Paused) and (reply.confidence < SURE or (greets and asked_for))


def _bars(state: State, reply: Reply, at_a_guess: bool) -> Iterator[float]:
    """Each chance that the reply must reach, beyond the usual. No habit lifts one this high."""
    if reply.acoustics.overlaps:
        yield CLEARLY_HEARD  # the echo may have hidden the "too" of "too high"
        if reply.meaning is Meaning.YES and at_a_guess:
            yield _WINS_OVER_ECHO
    if isinstance(state.game, Game) and not state.result and not state.asides:
        left = state.game.whole_numbers_left
        if reply.meaning is Meaning.YES and (left is None or left > _FEW_NUMBERS):
            yield CLEARLY_HEARD  # a false "yes" is the one mistake that ends a game
        if isinstance(next_move(state.game), Recheck) and reply.meaning is not Meaning.CHAT:
            yield CLEARLY_HEARD  # no one is called a cheat on a doubtful word
