"""Helping a player who is silent, was not understood, or asks. Each try helps more."""

from __future__ import annotations

from voiceguess.dialog.events import Prompt
from voiceguess.dialog.questions import COMMANDS, question
from voiceguess.dialog.state import Menu, Paused, Turn
from voiceguess.engine.hidden import Hidden
from voiceguess.language.lines import LABELS
from voiceguess.language.replies import Channel, Meaning, Reply
from voiceguess.language.text import Text, fill, listed

_MOST_APOLOGIES = 2  # in a row; past that it is likelier to be the family than the player
_SILENCES_BEFORE_REST = 3


def not_understood(turn: Turn, prompt: Prompt, reply: Reply) -> bool:
    """False if it is better to say nothing."""
    if reply.channel is Channel.KEYBOARD:
        turn.say("can_type", choices=_choices(prompt, also_help=True))
        _shorten(turn, prompt)
        return True
    if reply.overheard or prompt.asking == "paused" or turn.state.misses >= _MOST_APOLOGIES:
        return False
    turn.set(misses=turn.state.misses + 1)
    if turn.state.misses == 1:
        turn.lead_with("sorry")
    else:
        turn.say("not_understood")
        turn.say("can_say", choices=_choices(prompt))
    _shorten(turn, prompt)
    return True


def silence(turn: Turn, final: bool) -> None:
    turn.set(silences=turn.state.silences + 1)
    if isinstance(turn.state.aside, Menu):
        turn.close()
    if final or turn.state.silences >= _SILENCES_BEFORE_REST:
        turn.open(Paused(resting=True))
    elif turn.state.silences == 1 and turn.state.style.menu:
        open_menu(turn)
    else:
        prompt = question(turn.state)
        if turn.state.silences == 1:
            turn.say("still_there")
        else:
            turn.say("no_sound")
            turn.say("can_say", choices=_choices(prompt, also_help=True))
        _shorten(turn, prompt)


def open_menu(turn: Turn) -> None:
    turn.set(noes=0)
    turn.say("menu")
    turn.open(Menu())


def full_help(turn: Turn) -> None:
    prompt, game = question(turn.state), turn.state.game
    if prompt.asking == "answer":
        turn.say("directions")
    elif prompt.asking == "number" and isinstance(game, Hidden) and not turn.state.asides:
        turn.say("help_number", low=game.low, high=game.high)
    else:
        turn.say("can_say", choices=_choices(prompt))
    if any(choice.reply.meaning is Meaning.RANGE for choice in prompt.commands):
        turn.say("help_ready")
    others = [choice for choice in prompt.commands if choice.reply.meaning not in _UNLISTED]
    commands = [choice.label for choice in others if choice.reply.meaning in _LISTED_FIRST]
    turn.say("can_also_say", choices=listed(commands))
    voice = [choice.label for choice in others if choice.reply.meaning not in _LISTED_FIRST]
    if turn.state.style.channel is not Channel.KEYBOARD and not turn.state.style.kids:
        turn.say("help_voice", choices=listed(voice))
    if turn.state.style.menu:
        turn.say("help_menu")
    _shorten(turn, prompt)


_UNLISTED = (Meaning.RANGE, Meaning.OTHER_RANGE, Meaning.HELP)
_LISTED_FIRST = (
    *(Meaning.ANY_NUMBER, Meaning.PLAYER_GUESSES, Meaning.COMPUTER_GUESSES),
    *(Meaning.HINT, Meaning.GIVE_UP, *COMMANDS),
)


def _choices(prompt: Prompt, also_help: bool = False) -> Text:
    labels = [choice.label for choice in prompt.choices]
    if prompt.asking == "number":
        labels = [fill(LABELS["number"])]
    return listed(labels + [fill(Meaning.HELP.value)] * also_help)


def _shorten(turn: Turn, prompt: Prompt) -> None:
    """Ask again without the long form, which has just been heard."""
    turn.core = turn.state.line("ready_short") if prompt.asking == "ready" else prompt.core
