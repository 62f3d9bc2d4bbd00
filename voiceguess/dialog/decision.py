"""Decides whether to act on a reply, ask about it or let it pass, by what a mistake would cost."""

from collections.abc import Iterator
from dataclasses import replace

from voiceguess.dialog.events import Prompt
from voiceguess.dialog.questions import question
from voiceguess.dialog.state import Chatting, Keeping, Leaving, Paused, State
from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import SURE, Channel, Reply, Verdict

_WINS_OVER_ECHO = 0.985


def judge(state: State, prompt: Prompt, heard: Reply) -> tuple[Reply, Verdict]:
    """Return the reply as this player most likely meant it, and what is to be done about it."""
    if _is_for_someone_else(state, heard):
        return heard, Verdict.IGNORE
    if isinstance(state.aside, Chatting) or state.aside == Paused("holding_on"):
        state = replace(state, asides=state.asides[:-1])  # The question behind is still open.
        prompt = question(state)
    on_the_way_out = isinstance(state.aside, Leaving | Keeping)
    reply = heard if on_the_way_out else state.habits.weighed(heard, prompt.possible)
    is_enough = all(reply.confidence >= bar for bar in _bars(state, prompt, reply))
    verdict = (reply if is_enough else reply.in_doubt()).verdict
    # To read a secret back would give it away, and a question would break into a pause.
    is_a_secret = reply.meaning is Meaning.NUMBER and not prompt.grammar.takes_numbers
    is_unaskable = (is_a_secret and not state.asides) or isinstance(state.aside, Paused)
    return reply, Verdict.IGNORE if is_unaskable and verdict is Verdict.ASK else verdict


def _is_for_someone_else(state: State, reply: Reply) -> bool:
    """A player who has paused is likely to be talking to whoever was at the door."""
    greets = reply.meaning is Meaning.CHAT and reply.channel is Channel.VOICE
    asked_for = state.aside in (Paused("paused"), Paused("holding_on"))
    return isinstance(state.aside, Paused) and (reply.confidence < SURE or (greets and asked_for))


def _bars(state: State, prompt: Prompt, reply: Reply) -> Iterator[float]:
    """Yield each chance beyond the usual that the reply must reach. No habit lifts one so high."""
    if reply.acoustics.overlaps:
        yield CLEARLY_HEARD  # The echo may have hidden the "too" of "too high".
        if reply.meaning is Meaning.YES and prompt.guess is not None:
            yield _WINS_OVER_ECHO
    if state.is_playing and not state.asides and state.mode.needs_clear_hearing(reply):
        yield CLEARLY_HEARD
