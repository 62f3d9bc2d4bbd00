"""Helps a player who is silent, was not understood, or asks for help. Each try helps more."""

from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.modes import MODES
from voiceguess.dialog.prompts import guess_again
from voiceguess.dialog.questions import question
from voiceguess.dialog.state import Draft, Menu, Paused, State
from voiceguess.language.intents import AnyMeaning, Meaning
from voiceguess.language.replies import Channel, Fact, Reply
from voiceguess.language.text import Text, listed

_MOST_APOLOGIES = 2  # After so many in a row, it is likelier to be the family than the player.
_SILENCES_BEFORE_REST = 3
# Help names so many commands: at first, to a child, and each time that it is asked again.
_AT_FIRST, _FOR_A_CHILD, _LATER = 3, 2, 5
_FEATURED = tuple(mode.meaning for mode in MODES.values() if mode.is_featured)
_LIKELIEST = Meaning.HINT, Meaning.GIVE_UP, *_FEATURED, Meaning.RANGE, Meaning.UNDO, Meaning.REPEAT
_UNLISTED = Meaning.HELP, Meaning.SMALL_TALK, Meaning.TEACH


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
    draft.close_lists()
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
    """Say how to answer, and name a few commands. Asked again, name the next few."""
    prompt = question(draft)
    pages = [_at_hand(prompt)] if _picks(draft) else _pages(draft, prompt)
    page, draft.helps = draft.helps % len(pages), draft.helps + 1
    if not page:
        instructions = draft.is_playing and not draft.asides and draft.mode.instructions(draft)
        draft.tell(instructions or draft.line("can_say", choices=_choices(draft, prompt)))
    if labels := [draft.quoted(label) for label in pages[page]]:
        draft.say("can_also_say", choices=listed(draft.language, labels))
    if draft.settings.has_a_spoken_menu:
        draft.say("help_menu")
    elif page + 1 < len(pages):
        draft.say("help_again")


def _at_hand(prompt: Prompt) -> list[Text]:
    """Name only what a player who picks can see, or is about to be offered."""
    commands = (each for each in dict.fromkeys(prompt.offers) if each not in prompt.choices)
    return [each.label for each in commands if each.reply.meaning is not Meaning.HELP]


def _pages(state: State, prompt: Prompt) -> list[list[Text]]:
    """Return a phrase for each command that applies, the likeliest first, a few at a time."""
    phrases: dict[AnyMeaning | None, Text] = {}
    for choice in prompt.commands:
        if choice.reply.meaning not in _UNLISTED:
            phrases.setdefault(choice.reply.meaning, _phrase_for(state, choice))
    end = phrases.pop(Meaning.END)
    likeliest = [phrases.pop(meaning) for meaning in _LIKELIEST if meaning in phrases]
    if state.settings.kids:
        return [[*likeliest[:_FOR_A_CHILD], end]]
    ranked = [*likeliest, *phrases.values()]
    later = (ranked[at : at + _LATER] for at in range(_AT_FIRST, len(ranked), _LATER))
    return [[*ranked[:_AT_FIRST], end], *later]


def _phrase_for(state: State, choice: Choice) -> Text:
    """Return the choice's label or, if that is no phrase of the game, an example that is."""
    match choice.reply.meaning:
        case Meaning.OTHER_RANGE:
            return state.label("range", low=5, high=50)
        case Meaning.OTHER_PLAYER:
            return state.label("i_am", name=state.name_of(state.others[0]))
    return choice.label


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
