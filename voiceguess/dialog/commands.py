"""Carries out what a player can say at any question: commands, and small talk."""

from voiceguess.dialog import helping
from voiceguess.dialog.describing import comparison
from voiceguess.dialog.events import Adjusted, Left, Retracted
from voiceguess.dialog.modes import mode_for
from voiceguess.dialog.number_line import span_of
from voiceguess.dialog.offers import ADJUSTMENTS, OPENERS, adjusted
from voiceguess.dialog.state import Browsing, Draft, EnteringRange, Keeping, Leaving, Paused, State
from voiceguess.engine.game import Said
from voiceguess.language.intents import (
    Comparison,
    GameName,
    Intent,
    Meaning,
    Pause,
    SmallTalk,
    Topic,
    Undo,
)
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text

_LONGEST_RECAP = 12  # A game with no range may have hundreds of steps.
_FEW_LEFT = 3  # Two more guesses are sure to find one of so many numbers.


def obey(draft: Draft, reply: Reply) -> bool:
    """Carry out the reply if it is a command, and return whether it was one."""
    match reply.intent:
        case Intent(Meaning.END) if reply.channel is Channel.KEYBOARD:
            leave(draft)
        case Intent(Meaning.END):
            draft.open(Leaving())
        case Undo(confesses=False):
            _undo(draft)
        case Undo():
            if (draft.latest or draft.mode).take_confession(draft):
                _undo(draft)
            else:
                draft.is_brief = True
        case Intent(Meaning.REPEAT):
            repeat(draft)
        case Intent(Meaning.RESTART):
            draft.mode.restart(draft)
        case Intent(Meaning.STATUS):
            draft.mode.tell_status(draft)
        case Intent(Meaning.RECAP):
            _recap(draft)
        case Intent(Meaning.SCORES):
            draft.mode.tell_scores(draft)
        case Intent(Meaning() as meaning) if meaning in OPENERS:
            draft.open(Browsing(meaning))
        case Pause(is_brief):
            kept = (aside for aside in draft.asides if isinstance(aside, EnteringRange))
            draft.asides = *kept, Paused("holding_on" if is_brief else "paused")
        case Intent(Meaning.TERSE | Meaning.WORDY as meaning):
            _adjust(draft, "terse", meaning is Meaning.TERSE)
            draft.say(meaning.value)
        case Intent(Meaning() as meaning) if meaning in ADJUSTMENTS:
            key, value = adjusted(draft.settings, meaning)
            is_at_the_limit = value == getattr(draft.settings, key)
            _adjust(draft, key, value)
            draft.say("at_limit" if is_at_the_limit else meaning.value)
        case intent:
            if not _respond(draft, intent):
                return False
            draft.is_brief = True
    return True


def _respond(draft: Draft, intent: Intent | None) -> bool:
    """Deal with those commands whose reply is long enough for the question to be cut short."""
    match intent:
        case Intent(Meaning.HELP):
            helping.full_help(draft)
        case Intent(Meaning.DONT_KNOW):
            helping.advise(draft)
        case Intent(Meaning.WHY) | SmallTalk(Topic.METHOD):
            draft.tell(_why(draft))
        case SmallTalk():
            _chat(draft, intent)
        case Comparison(numbers, claim):
            guess = draft.mode.guess if draft.is_playing else None
            match [*numbers, *([] if guess is None else [guess])]:
                case [first, second, *_]:
                    draft.tell(comparison(draft, first, second, claim))
        case Intent(Meaning.EASIER | Meaning.HARDER as meaning):
            draft.mode.change_difficulty(draft, -1 if meaning is Meaning.EASIER else +1)
        case Intent(GameName() as name) if draft.is_playing and (wanted := mode_for(name)):
            if name == draft.mode.meaning:
                draft.mode.confirm(draft)
            elif not isinstance(draft.mode, wanted):
                draft.say("between_games", wanted=draft.label(name.value))
        case _:
            return False
    return True


def leave(draft: Draft) -> None:
    if draft.learning.examples and Keeping() not in draft.asides:
        draft.asides = (Keeping(),)
    else:
        say_goodbye(draft)


def say_goodbye(draft: Draft) -> None:
    if draft.is_playing:
        draft.mode.abandon(draft)
    draft.mode.leave(draft, for_another_game=False)
    draft.say("goodbye")
    draft.events.append(Left())


def repeat(draft: Draft) -> None:
    """Every step ends by asking again, so only what led up to the question needs adding."""
    if draft.is_playing and not draft.asides:
        draft.mode.repeat(draft)


def reopen(draft: Draft) -> bool:
    """Take back the result of the last game, and return whether that could be done."""
    if not draft.can_reopen:
        return False
    mode, result = draft.previous or (draft.mode, draft.result)
    assert result
    mode.reopen(draft, result)
    draft.events.append(Retracted())
    draft.has_begun, draft.result, draft.previous = True, None, None
    return True


def _undo(draft: Draft) -> None:
    if draft.is_keying:
        kept = (each for each in draft.asides if draft.keys or not isinstance(each, EnteringRange))
        draft.asides, draft.keys = tuple(kept), None
        draft.lead_with("undone")
    elif draft.is_playing and draft.mode.game.log:
        draft.mode.undo(draft)
    elif reopen(draft):
        draft.lead_with("retracted")
    else:
        draft.say("nothing_to_undo")


def _recap(draft: Draft) -> None:
    mode = draft.latest or draft.mode
    lines = [line for at in mode.steps for line in mode.step(draft, at).lines]
    if len(lines) > _LONGEST_RECAP:
        draft.say("recap_of_the_end", steps=_LONGEST_RECAP)
    else:
        draft.say(mode.lines.recap if lines else "nothing_to_recap")
    for line in lines[-_LONGEST_RECAP:]:
        draft.tell(line)


def _why(draft: Draft) -> Text:
    if draft.is_playing:
        return draft.mode.reason(draft)
    return draft.latest.method(draft) if draft.latest else draft.line("how_it_will_go")


def _chat(draft: Draft, talk: SmallTalk) -> None:
    mode = draft.mode
    match talk.topic:
        case Topic.DEFINITION:
            is_lower = talk.direction is Said.LOWER
            draft.say(mode.lines.lower_means if is_lower else mode.lines.higher_means)
        case Topic.CHEATING:
            draft.say(draft.latest.lines.fair_play if draft.latest else "fair_guess")
        case Topic.TOO_HARD if draft.is_playing:
            draft.say("too_hard")
            helping.advise(draft)
        case Topic.TOO_HARD:
            mode.change_difficulty(draft, -1)
        case Topic.FORGOT:
            reminder = mode.reminder(draft) if draft.is_playing else Text()
            draft.tell(draft.line("no_problem") + reminder)
        case Topic.CLOSENESS:
            draft.tell(_closeness(draft) if draft.is_playing else draft.line("status_idle"))
        case Topic.JOKE:
            draft.tell(draft.line("joke", draft.seed + draft.jokes_told))
            draft.jokes_told += 1
        case topic:
            draft.say(topic.value)


def _closeness(state: State) -> Text:
    """Judge only by the numbers that are left, so that the question is free and tells no secret."""
    mode, left = state.mode, span_of(state.mode, step=1)
    if not mode.game.log:
        key = "too_early"
    else:
        key = "very_close" if left and left.width <= _FEW_LEFT else "closing_in"
    return state.line(key) + mode.describe_left(state)


def _adjust(draft: Draft, key: str, value: float | bool) -> None:
    draft.change(draft.settings.updated({key: value}))
    draft.events.append(Adjusted(key, value))
