"""Helps a player who is silent, was not understood, or asks for help. Each try helps more."""

from voiceguess.dialog.events import Prompt
from voiceguess.dialog.modes import MODES
from voiceguess.dialog.prompts import guess_again
from voiceguess.dialog.questions import ADJUSTMENTS, question
from voiceguess.dialog.state import Chatting, Draft, Menu, Paused, Picking, State
from voiceguess.language.intents import AnyMeaning, Meaning
from voiceguess.language.replies import Channel, Fact, Reply
from voiceguess.language.text import Text, listed

_MOST_APOLOGIES = 2  # After so many in a row, it is likelier to be the family than the player.
_SILENCES_BEFORE_REST = 3
_FOR_A_CHILD = 2  # Help names only so many commands to a child, besides the one that ends the game.
_UNLISTED = {Meaning.RANGE, Meaning.OTHER_RANGE, Meaning.SMALL_TALK, Meaning.TEACH}
_ABOUT_THE_VOICE = {*ADJUSTMENTS, Meaning.TERSE, Meaning.WORDY}


def not_understood(draft: Draft, prompt: Prompt, reply: Reply) -> bool:
    """Reply to something that meant nothing. Return False if it is better to say nothing."""
    is_unclear, overheard = reply.meaning is Meaning.UNCLEAR, Fact.OVERHEARD in reply.facts
    if is_unclear and not overheard and prompt.guess is not None:
        draft.lead_with("unclear")
        draft.core = guess_again(draft, prompt.guess)
        return True
    if reply.channel is Channel.KEYBOARD:
        key = "can_say" if draft.channel is Channel.VOICE else "can_type"
        draft.say(key, choices=_choices(draft, prompt, also_help=True))
    elif (
        overheard
        or prompt.asking == "paused"
        or (draft.misses >= _MOST_APOLOGIES and not is_unclear)
    ):
        return False
    else:
        draft.misses += 1
        if draft.misses == 1:
            draft.lead_with("sorry")
        else:
            draft.say("not_understood")
            draft.say("can_say", choices=_choices(draft, prompt))
    draft.is_brief = True
    return True


def silence(draft: Draft, final: bool) -> None:
    draft.silences += 1
    while isinstance(draft.aside, Menu | Chatting | Picking):
        draft.close()
    if final or draft.silences >= _SILENCES_BEFORE_REST:
        draft.open(Paused("resting"))
    elif draft.silences == 1 and draft.settings.has_a_spoken_menu:
        open_menu(draft)
    else:
        draft.is_brief = True
        draft.say("still_there" if draft.silences == 1 else "no_sound")
        if draft.silences > 1:
            draft.say("can_say", choices=_choices(draft, question(draft), also_help=True))


def open_menu(draft: Draft) -> None:
    draft.noes = 0
    draft.say("menu")
    draft.open(Menu())


def advise(draft: Draft) -> None:
    """Help a player who does not know what to answer."""
    advice = draft.is_playing and not draft.asides and draft.mode.advice(draft)
    draft.tell(advice or draft.line("can_say", choices=_choices(draft, question(draft), True)))


def full_help(draft: Draft) -> None:
    prompt = question(draft)
    instructions = draft.is_playing and not draft.asides and draft.mode.instructions(draft)
    draft.tell(instructions or draft.line("can_say", choices=_choices(draft, prompt)))
    # A button or a switch is offered only what can apply, so help names no more than that.
    commands = [each for each in prompt.commands if each in prompt.offers or not _picks(draft)]
    labels = {choice.reply.meaning: draft.quoted(choice.label) for choice in commands}
    if draft.settings.kids:
        games = [mode.meaning for mode in MODES.values() if mode.is_featured]
        likeliest = Meaning.HINT, Meaning.GIVE_UP, *games, Meaning.UNDO, Meaning.REPEAT
        few = [labels[meaning] for meaning in likeliest if meaning in labels][:_FOR_A_CHILD]
        draft.say("can_also_say", choices=listed(draft.language, [*few, labels[Meaning.END]]))
    else:
        _list_commands(draft, labels)
    if draft.settings.has_a_spoken_menu:
        draft.say("help_menu")


def _list_commands(draft: Draft, labels: dict[AnyMeaning | None, Text]) -> None:
    if Meaning.RANGE in labels:
        example = draft.label("range", low=5, high=50)
        other = draft.label("other_range") if _picks(draft) else example
        ranges = [draft.quoted(draft.label("up_to", high=100)), draft.quoted(other)]
        draft.say("help_ready", choices=listed(draft.language, ranges))
    if Meaning.OTHER_PLAYER in labels and not _picks(draft):
        phrase = draft.label("i_am", name=draft.name_of(draft.others[0]))
        labels = labels | {Meaning.OTHER_PLAYER: draft.quoted(phrase)}
    commands = [text for means, text in labels.items() if means not in _UNLISTED | _ABOUT_THE_VOICE]
    draft.say("can_also_say", choices=listed(draft.language, commands))
    if draft.channel is not Channel.KEYBOARD:
        voice = [text for means, text in labels.items() if means in _ABOUT_THE_VOICE]
        draft.say("help_voice", choices=listed(draft.language, voice))


def _picks(state: State) -> bool:
    return state.channel in (Channel.SWITCH, Channel.TOUCH)


def _choices(state: State, prompt: Prompt, also_help: bool = False) -> Text:
    labels = [state.quoted(choice.label) for choice in prompt.choices]
    if prompt.asking == "number":
        labels = [state.label(Meaning.NUMBER.value)]
    elif prompt.asking == "player":
        labels = [state.label("a_name")]
    if also_help:
        labels.append(state.quoted(state.label(Meaning.HELP.value)))
    return listed(state.language, labels)
