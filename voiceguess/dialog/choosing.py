"""Takes the replies between games: starting one, choosing another, and keying in a number."""

from dataclasses import replace

from voiceguess.dialog import commands
from voiceguess.dialog.modes import MODES, conflict, mode_for
from voiceguess.dialog.state import Draft, EnteringRange, Leaving
from voiceguess.engine.rules import MAX_DIGITS
from voiceguess.language.intents import Direction, Intent, Meaning, NewRange, No, WholeNumber
from voiceguess.language.replies import Channel, Reply
from voiceguess.settings import Settings


def between_games(draft: Draft, reply: Reply) -> None:
    if draft.mode.take_between_games(draft, reply):
        return
    match reply.intent:
        case Intent(Meaning.YES | Meaning.READY) if draft.result:
            draft.clear_the_table()
        case Intent(Meaning.YES | Meaning.READY):
            draft.start()
        case No() if not draft.result:
            draft.core = draft.line("take_your_time") + draft.line("ready_short")
        case No() if reply.channel is Channel.SWITCH:
            draft.open(Leaving())  # It may have been a stray press.
        case No():
            commands.leave(draft)
        case Direction() if commands.reopen(draft):  # The last answer was not "yes", but this.
            draft.say("retracted")
            draft.mode.take(draft, reply.amending(False))
        case Direction():
            draft.say("nothing_to_undo")
        case Intent(Meaning.OTHER_RANGE):
            draft.open(EnteringRange())
        case NewRange(first, last, game):
            # "Up to five" starts at one, and "up to minus five" ends there.
            low, high = sorted((1 if first is None else first, last))
            kept = draft.settings.kind if draft.mode.has_a_range else Settings.kind
            kind = named.name if (named := mode_for(game)) else kept
            _request(draft, replace(draft.settings, kind=kind, min=low, max=high), bool(game))
        case Intent(meaning) if named := mode_for(meaning):
            wanted = replace(draft.settings, kind=named.name)
            if not (draft.mode.has_a_range and named.has_a_range):
                wanted = replace(wanted, min=None, max=None)
            _request(draft, wanted, by_name=True)


def _request(draft: Draft, settings: Settings, by_name: bool) -> None:
    if refusal := conflict(settings):
        draft.say("cannot_play", reason=refusal.reason)
        draft.is_brief = True
    else:
        _change_game(draft, settings, by_name)


def change_settings(draft: Draft, settings: Settings) -> None:
    """Put settings in force that were chosen elsewhere. Only another kind or range ends a game."""
    is_another_kind = settings.kind != draft.settings.kind
    if is_another_kind or draft.mode.ends not in (None, settings.ends):
        if draft.is_playing:
            draft.mode.abandon(draft)
        draft.asides, draft.keys = (), None
        _change_game(draft, settings, by_name=is_another_kind)
    else:
        draft.change(settings)


def _change_game(draft: Draft, settings: Settings, by_name: bool) -> None:
    """Go to "ready" for the kind of game and the range that these settings give."""
    before = draft.mode
    before.leave(draft, for_another_game=True)
    draft.settings, draft.mode = settings, MODES[settings.kind].new(settings, draft.luck)
    draft.has_begun, draft.result, draft.previous = False, None, None
    draft.mode.introduce(draft, before, by_name)


def enter_range(draft: Draft, entering: EnteringRange, reply: Reply) -> None:
    if reply.meaning in (Meaning.NUMBER, Meaning.GIVE_UP):
        draft.close()
        draft.keys = None
    if isinstance(reply.intent, WholeNumber) and entering.low is None:
        draft.open(EnteringRange(reply.intent.number))
    elif isinstance(reply.intent, WholeNumber):
        between_games(draft, Reply(NewRange(entering.low, reply.intent.number)))


def press_key(draft: Draft, key: str) -> Reply | None:
    """Add to the number that is being chosen. Once it is done, return it as a reply."""
    keys, number = draft.keys or "", draft.keyed_number
    if key == "done":
        return None if number is None else Reply(WholeNumber(number))
    if key == "delete":
        draft.keys = keys[:-1]
    elif key == "minus":
        draft.keys = "-"
    elif len(keys) < MAX_DIGITS:
        draft.keys = keys + key
    return None
