"""What a switch, or the spoken menu, goes through: only what can apply, the likeliest first."""

from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.state import State
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.language.intents import Meaning
from voiceguess.settings import LIMITS

_SHORT_LIST = 4  # choices; a list no longer than this is quick to offer twice


def offers(state: State, prompt: Prompt) -> tuple[Choice, ...]:
    first = prompt.choices[::-1] if prompt.about == "end" else prompt.choices  # staying comes first
    useless = _useless(state)
    commands = [choice for choice in prompt.commands if choice.reply.meaning not in useless]
    if state.last_of_the_computers and not state.asides:  # the winning press may have been a slip
        first += tuple(choice for choice in commands if choice.reply.meaning is Meaning.UNDO)
    rest = tuple(choice for choice in commands if choice not in first)
    if len(first) > _SHORT_LIST:
        return first + rest
    # The answers come round twice, so that missing one does not cost a tour of the commands.
    between = _SHORT_LIST - 1 if len(first) == 1 else 0  # a lone one would sound like a stutter
    return first + rest[:between] + first + rest[between:]


def _useless(state: State) -> list[Meaning]:
    style, playing = state.style, bool(state.game and not state.result)
    answered = bool(state.game and state.game.log)
    undoable = state.game.may_retake if isinstance(state.game, HiddenNumber) else answered
    conditions = {
        Meaning.UNDO: state.is_keying or (playing and undoable) or state.last_of_the_computers,
        Meaning.STATUS: playing or state.match,
        Meaning.RESTART: playing,
        Meaning.RECAP: answered or state.previous,
        Meaning.SCORES: state.match or state.has_won,
        Meaning.SLOWER: style.aloud and style.speed > LIMITS["speed"][0],
        Meaning.FASTER: style.aloud and style.speed < LIMITS["speed"][1],
        Meaning.SOFTER: style.aloud and style.volume > LIMITS["volume"][0],
        Meaning.LOUDER: style.aloud and style.volume < LIMITS["volume"][1],
        Meaning.FASTER_PACE: style.pace > LIMITS["pace"][0],
        Meaning.SLOWER_PACE: style.pace < LIMITS["pace"][1],
    }
    return [meaning for meaning, applies in conditions.items() if not applies]
