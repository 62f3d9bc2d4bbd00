"""Decides which commands apply at a question, and arranges them for a player who has to pick.

Every offer costs a switch player time, and every button costs a child attention. So only a few
commands are at hand, and the rest are in short lists. Speaking or typing reaches them all.
"""

from collections.abc import Callable
from dataclasses import replace

from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.prompts import choice_of, choices_of
from voiceguess.dialog.state import Browsing, Picking, State
from voiceguess.language.intents import AnyMeaning, GameName
from voiceguess.language.intents import Meaning as M
from voiceguess.language.replies import Channel
from voiceguess.settings import SETTINGS, Between, Settings

_PACES = (M.SLOWER_PACE, M.FASTER_PACE)
# Each of these commands moves one setting by a step.
ADJUSTMENTS: dict[M, tuple[str, Callable[[float], float]]] = {
    M.SLOWER_PACE: ("pace", lambda seconds: round(seconds * 1.4, 1)),
    M.FASTER_PACE: ("pace", lambda seconds: round(seconds / 1.4, 1)),
    M.SLOWER: ("speed", lambda speed: speed - 0.15),
    M.FASTER: ("speed", lambda speed: speed + 0.15),
    M.LOUDER: ("volume", lambda volume: volume + 0.2),
    M.SOFTER: ("volume", lambda volume: volume - 0.2),
}
_COMMANDS = (
    *(M.UNDO, M.REPEAT, M.HELP, M.RESTART, M.PAUSE, M.STATUS, M.RECAP, M.SCORES),
    *(*ADJUSTMENTS, M.TERSE, M.WORDY, M.SMALL_TALK, M.TEACH, M.END),
)
_AT_HAND = (M.UNDO, M.HINT, M.OTHER_GAMES, M.RANGES, M.HELP, M.END)
# The kinds of game are in a list too. Whatever is neither at hand nor in one is a "more choice".
_LIST_OF: dict[object, M] = {
    **dict.fromkeys((M.RANGE, M.OTHER_RANGE, M.ANY_NUMBER), M.RANGES),
    **dict.fromkeys((M.WHY, M.STATUS, M.RECAP, M.SCORES), M.ABOUT_THE_GAME),
    **dict.fromkeys((*ADJUSTMENTS, M.TERSE, M.WORDY), M.SPEED_AND_SOUND),
}
OPENERS = frozenset({M.MORE_CHOICES, M.OTHER_GAMES, M.SMALL_TALK, *_LIST_OF.values()})
_SHORT_LIST = 4  # A list of no more choices than this is quick to offer twice.


def with_offers(state: State, prompt: Prompt) -> Prompt:
    """Add the commands that apply, the lists that hold them, and a switch's lap."""
    useless = _useless(state)
    commands = prompt.commands + choices_of(state, *(m for m in _COMMANDS if m not in useless))
    if isinstance(state.aside, Browsing | Picking):  # A list has its own way out.
        return replace(prompt, commands=commands, offers=prompt.choices)
    lists: dict[M, tuple[Choice, ...]] = {}
    for choice in commands:
        if opener := _list_of(choice):
            lists[opener] = (*lists.get(opener, ()), choice)
    top: dict[AnyMeaning | None, Choice] = {}
    for choice in commands:
        opener = _list_of(choice)
        # A list of one is not worth opening.
        shown = choice_of(state, opener) if opener and len(lists[opener]) > 1 else choice
        top[shown.reply.meaning] = shown
    at_hand = [top.pop(meaning) for meaning in _AT_HAND if meaning in top]
    lists[M.MORE_CHOICES] = tuple(top.values())
    return replace(prompt, commands=commands, lists=lists, offers=_lap(state, prompt, at_hand))


def adjusted(settings: Settings, meaning: M) -> tuple[str, float]:
    """Return the setting that a command moves, and its value after one step within its limits."""
    key, stepped = ADJUSTMENTS[meaning]
    limits = SETTINGS[key].takes
    assert isinstance(limits, Between)
    return key, round(min(max(stepped(getattr(settings, key)), limits.least), limits.most), 2)


def _list_of(choice: Choice) -> M | None:
    meaning = choice.reply.meaning
    return M.OTHER_GAMES if isinstance(meaning, GameName) else _LIST_OF.get(meaning)


def _lap(state: State, prompt: Prompt, at_hand: list[Choice]) -> tuple[Choice, ...]:
    """Return what a switch or the spoken menu goes through, the likeliest first."""
    # At "Shall we stop?", staying comes first.
    first = prompt.choices[::-1] if prompt.about == "end" else prompt.choices
    if state.can_reopen and not state.asides:  # The winning press may have been a slip.
        first += choices_of(state, M.UNDO)
    an_answer_leaves = choices_of(state, M.END) if prompt.about in ("again", "end") else ()
    commands = [choice for choice in at_hand if choice not in first + an_answer_leaves]
    rest = (*commands, choice_of(state, M.MORE_CHOICES))
    if len(first) > _SHORT_LIST:
        return first + rest
    # The answers come round twice, so that missing one does not cost a tour of the commands.
    between = _SHORT_LIST - 1 if len(first) == 1 else 0  # A lone one would sound like a stutter.
    return first + rest[:between] + first + rest[between:]


def _useless(state: State) -> set[M]:
    mode, settings = state.mode, state.settings
    applies = {
        M.UNDO: state.is_keying or (state.is_playing and mode.can_undo) or state.can_reopen,
        M.STATUS: state.is_playing or mode.is_in_a_series,
        M.RESTART: state.is_playing,
        M.PAUSE: state.is_playing or mode.is_in_a_series,
        M.RECAP: mode.game.log or state.previous,
        M.SCORES: state.has_won and not state.is_playing,
        M.TERSE: not settings.terse,
        M.WORDY: settings.terse,
        M.SMALL_TALK: not state.asides,
        M.TEACH: settings.can_teach and state.is_at_a_break,
    }
    for meaning in ADJUSTMENTS:
        key, value = adjusted(settings, meaning)
        is_noticeable = state.channel is Channel.SWITCH if meaning in _PACES else settings.speaks
        applies[meaning] = is_noticeable and value != getattr(settings, key)
    return {meaning for meaning, can_apply in applies.items() if not can_apply}
