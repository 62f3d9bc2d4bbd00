"""Takes the replies between games: starting one, choosing it or its player, and keying numbers."""

from dataclasses import replace

from voiceguess.dialog import commands
from voiceguess.dialog.describing import welcome
from voiceguess.dialog.events import Adjusted, Teach
from voiceguess.dialog.mode import Mode
from voiceguess.dialog.modes import MODES, conflict, mode_for
from voiceguess.dialog.players import Player, called
from voiceguess.dialog.state import Draft, EnteringRange, Leaving, Picking, Remarks
from voiceguess.engine.rules import MAX_DIGITS
from voiceguess.language.intents import (
    Direction,
    Intent,
    Meaning,
    Naming,
    NewRange,
    No,
    WholeNumber,
)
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
            if _request(draft, replace(draft.settings, kind=kind, min=low, max=high), bool(game)):
                draft.events += [Adjusted("min", low), Adjusted("max", high)]
        case Intent(Meaning.TEACH):
            draft.events.append(Teach())
        case Intent(Meaning.OTHER_PLAYER):
            draft.open(Picking(Meaning.PROFILE))
        case Naming(Meaning.PROFILE, name):
            _change_player(draft, called(name, draft.roster) or draft.player)
        case Naming(meaning, name) if named := mode_for(meaning):
            _choose_kind(draft, named, replace(draft.settings, against=name))
        case Intent(meaning) if (named := mode_for(meaning)) and named.is_for_two:
            if draft.others:
                draft.open(Picking(meaning))
            else:
                draft.say("no_opponent")
        case Intent(meaning) if named := mode_for(meaning):
            _choose_kind(draft, named, draft.settings)


def _choose_kind(draft: Draft, mode: type[Mode], settings: Settings) -> None:
    if not (draft.mode.has_a_range and mode.has_a_range):
        settings = replace(settings, min=None, max=None)
    _request(draft, replace(settings, kind=mode.name), by_name=True)


def _request(draft: Draft, settings: Settings, by_name: bool) -> bool:
    """Change to the game that these settings give, and return whether that could be done."""
    if refusal := conflict(settings):
        draft.say("cannot_play", reason=refusal.reason)
        draft.is_brief = True
    else:
        _change_game(draft, settings, by_name)
    return not refusal


def _change_player(draft: Draft, player: Player) -> None:
    """Seat a player with their own settings. The kind of game stays, unless they chose one."""
    if player.key == draft.player.key:
        draft.say("hello_player", name=draft.name_of(player))
        return
    kind = Settings.kind if draft.mode.is_for_two else draft.settings.kind
    settings = draft.defaults.with_kind(kind).settings_for(player)
    draft.mode.leave(draft, for_another_game=True)  # A lost match belongs to the one who leaves.
    draft.seat(player, settings)
    draft.remarks = Remarks()
    draft.tell(welcome(draft))
    _set_up(draft, settings, by_name=settings.kind != kind)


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
    draft.mode.leave(draft, for_another_game=True)
    _set_up(draft, settings, by_name)


def _set_up(draft: Draft, settings: Settings, by_name: bool) -> None:
    before = draft.mode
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
