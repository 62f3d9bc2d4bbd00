"""Helping a player who is silent, was not understood, or asks. Each try helps more."""

from voiceguess.dialog import hiding
from voiceguess.dialog.events import Prompt
from voiceguess.dialog.questions import COMMANDS, question
from voiceguess.dialog.state import (
    COMPUTER_GUESSES,
    FIB,
    MATCH,
    PLAYER_GUESSES,
    Chatting,
    Draft,
    Menu,
    Paused,
    State,
)
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.language.intents import AnyMeaning, Meaning, plain
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text, listed

_MOST_APOLOGIES = 2  # in a row; past that it is likelier to be the family than the player
_SILENCES_BEFORE_REST = 3


def not_understood(draft: Draft, prompt: Prompt, reply: Reply) -> bool:
    """False if it is better to say nothing."""
    if (
        reply.meaning is Meaning.UNCLEAR
        and not reply.acoustics.overheard
        and prompt.asking == "answer"
    ):
        assert prompt.guess is not None
        draft.lead_with("unclear")
        key = "recheck_terse" if draft.state.style.plain else "recheck"
        draft.core = draft.state.line(key, guess=prompt.guess)
        return True
    if reply.channel is Channel.KEYBOARD:
        draft.say("can_type", choices=_choices(draft.state, prompt, also_help=True))
        ask_briefly(draft)
        return True
    apologised = draft.state.misses >= _MOST_APOLOGIES and reply.meaning is not Meaning.UNCLEAR
    if reply.acoustics.overheard or prompt.asking == "paused" or apologised:
        return False
    draft.set(misses=draft.state.misses + 1)
    if draft.state.misses == 1:
        draft.lead_with("sorry")
    else:
        draft.say("not_understood")
        draft.say("can_say", choices=_choices(draft.state, prompt))
    ask_briefly(draft)
    return True


def silence(draft: Draft, final: bool) -> None:
    draft.set(silences=draft.state.silences + 1)
    while isinstance(draft.state.aside, Menu | Chatting):
        draft.close()
    if final or draft.state.silences >= _SILENCES_BEFORE_REST:
        draft.open(Paused("resting"))
    elif draft.state.silences == 1 and draft.state.style.menu:
        open_menu(draft)
    else:
        prompt = question(draft.state)
        if draft.state.silences == 1:
            draft.say("still_there")
        else:
            draft.say("no_sound")
            draft.say("can_say", choices=_choices(draft.state, prompt, also_help=True))
        ask_briefly(draft)


def explain_choice(draft: Draft) -> None:
    """For a player who does not know what to answer."""
    prompt, game = question(draft.state), draft.state.game
    if prompt.guess is not None:
        draft.say("compare", guess=prompt.guess)
    elif isinstance(game, HiddenNumber) and prompt.asking == "number" and not draft.state.asides:
        hiding.take_guess(draft, game, Reply(plain(Meaning.HINT)))
    else:
        draft.say("can_say", choices=_choices(draft.state, prompt, also_help=True))
    ask_briefly(draft)


def open_menu(draft: Draft) -> None:
    draft.set(noes=0)
    draft.say("menu")
    draft.open(Menu())


def full_help(draft: Draft) -> None:
    prompt, game = question(draft.state), draft.state.game
    if prompt.asking == "answer":
        draft.say("directions")
    elif prompt.asking == "number" and isinstance(game, HiddenNumber) and not draft.state.asides:
        draft.say("help_number", low=game.low, high=game.high)
    else:
        draft.say("can_say", choices=_choices(draft.state, prompt))
    # A button or a switch is offered only what can apply, so help names no more than that.
    commands = [c for c in prompt.commands if c in prompt.offers or not _picks(draft.state)]
    labels = {choice.reply.meaning: draft.state.quoted(choice.label) for choice in commands}
    if draft.state.style.kids:
        few = [labels[meaning] for meaning in _FOR_A_CHILD if meaning in labels][:2]
        draft.say("can_also_say", choices=listed(draft.state.language, [*few, labels[Meaning.END]]))
    else:
        _list_commands(draft, labels)
    if draft.state.style.menu:
        draft.say("help_menu")
    ask_briefly(draft)


def _list_commands(draft: Draft, labels: dict[AnyMeaning | None, Text]) -> None:
    state = draft.state
    if Meaning.RANGE in labels:
        other = state.label("range", low=5, high=50)
        ranges = [
            state.label("up_to", high=100),
            state.label("other_range") if _picks(state) else other,
        ]
        draft.say("help_ready", choices=listed(state.language, [*map(state.quoted, ranges)]))
    commands = [label for meaning, label in labels.items() if meaning in _LISTED_FIRST]
    draft.say("can_also_say", choices=listed(draft.state.language, commands))
    voice = [label for means, label in labels.items() if means not in (*_UNLISTED, *_LISTED_FIRST)]
    if draft.state.style.channel is not Channel.KEYBOARD:
        draft.say("help_voice", choices=listed(draft.state.language, voice))


_FOR_A_CHILD = (
    *(Meaning.HINT, Meaning.GIVE_UP, PLAYER_GUESSES, COMPUTER_GUESSES),
    *(MATCH, Meaning.UNDO, Meaning.REPEAT),
)
_UNLISTED = (Meaning.RANGE, Meaning.OTHER_RANGE, Meaning.HELP, Meaning.SMALL_TALK)
_LISTED_FIRST = (
    *(Meaning.ANY_NUMBER, PLAYER_GUESSES, COMPUTER_GUESSES),
    *(MATCH, FIB, Meaning.EASIER, Meaning.HARDER),
    *(Meaning.HINT, Meaning.GIVE_UP, Meaning.WHY, *COMMANDS),
)


def _picks(state: State) -> bool:
    return state.style.channel in (Channel.SWITCH, Channel.TOUCH)


def _choices(state: State, prompt: Prompt, also_help: bool = False) -> Text:
    labels = [state.quoted(choice.label) for choice in prompt.choices]
    if prompt.asking == "number":
        labels = [state.label(Meaning.NUMBER.value)]
    if also_help:
        labels.append(state.quoted(state.label(Meaning.HELP.value)))
    return listed(state.language, labels)


def ask_briefly(draft: Draft) -> None:
    """Ask again without the long form, which has just been heard."""
    prompt = question(draft.state)
    draft.core = draft.state.line("ready_short") if prompt.asking == "ready" else prompt.core
