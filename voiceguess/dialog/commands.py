"""What a player can say at any question."""

from collections.abc import Callable
from dataclasses import replace

from voiceguess.dialog import (
    chatting,
    coaching,
    explaining,
    hiding,
    prompting,
    reasons,
    results,
    rivalry,
    scoring,
)
from voiceguess.dialog.describing import describe_left
from voiceguess.dialog.events import Adjusted, Left
from voiceguess.dialog.state import (
    COMPUTER_GUESSES,
    FIB,
    MATCH,
    PLAYER_GUESSES,
    Chatting,
    Draft,
    EnteringRange,
    Keeping,
    Leaving,
    Paused,
)
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.language.intents import Comparison, GameName, Meaning, Pause, SmallTalk, Undo
from voiceguess.language.replies import Channel, Reply
from voiceguess.settings import LIMITS

_STEPS: dict[Meaning, tuple[str, Callable[[float], float]]] = {
    Meaning.SLOWER: ("speed", lambda speed: speed - 0.15),
    Meaning.FASTER: ("speed", lambda speed: speed + 0.15),
    Meaning.SOFTER: ("volume", lambda volume: volume - 0.2),
    Meaning.LOUDER: ("volume", lambda volume: volume + 0.2),
    Meaning.SLOWER_PACE: ("pace", lambda seconds: round(seconds * 1.4, 1)),
    Meaning.FASTER_PACE: ("pace", lambda seconds: round(seconds / 1.4, 1)),
}


def obey(draft: Draft, reply: Reply) -> bool:
    """Carry out the reply if it is a command. False if it is not one."""
    match reply.meaning:
        case Meaning.END if reply.channel is Channel.KEYBOARD:
            leave(draft)
        case Meaning.END:
            draft.open(Leaving())
        case Meaning.UNDO if isinstance(reply.intent, Undo) and reply.intent.confesses:
            _take_confession(draft)
        case Meaning.UNDO:
            _undo(draft)
        case Meaning.REPEAT:
            _repeat(draft)
        case Meaning.HELP:
            prompting.full_help(draft)
        case Meaning.DONT_KNOW:
            prompting.explain_choice(draft)
        case Meaning.RESTART:
            _restart(draft)
        case Meaning.STATUS:
            _status(draft)
        case Meaning.RECAP:
            coaching.recap(draft)
        case Meaning.WHY:
            reasons.why(draft)
            prompting.ask_briefly(draft)
        case _ if isinstance(reply.intent, SmallTalk):
            chatting.chat(draft, reply.intent)
        case _ if isinstance(reply.intent, Comparison):
            chatting.compare(draft, reply.intent)
        case Meaning.SMALL_TALK:
            draft.open(Chatting())
        case Meaning.SCORES:
            _scores(draft)
        case Meaning.EASIER | Meaning.HARDER:
            rivalry.change_rival(draft, -1 if reply.meaning is Meaning.EASIER else +1)
            prompting.ask_briefly(draft)
        case GameName() as kind if draft.state.game and not draft.state.result:
            _ask_for_a_game(draft, kind)
        case Meaning.PAUSE:
            brief = isinstance(reply.intent, Pause) and reply.intent.is_brief
            kept = (aside for aside in draft.state.asides if isinstance(aside, EnteringRange))
            draft.set(asides=(*kept, Paused("holding_on" if brief else "paused")))
        case Meaning.TERSE | Meaning.WORDY:
            _adjust(draft, "terse", reply.meaning is Meaning.TERSE)
            draft.say(reply.meaning.value)
        case Meaning() as meaning if meaning in _STEPS:
            key, stepped = _STEPS[meaning]
            old, (least, most) = getattr(draft.state.style, key), LIMITS[key]
            new = round(min(max(stepped(old), least), most), 2)
            _adjust(draft, key, new)
            draft.say("at_limit" if new == old else meaning.value)
        case _:
            return False
    return True


def leave(draft: Draft) -> None:
    if draft.state.habits.examples and Keeping() not in draft.state.asides:
        draft.set(asides=(Keeping(),))
    else:
        say_goodbye(draft)


def say_goodbye(draft: Draft) -> None:
    results.abandon(draft)
    if rivalry.is_lost(draft.state):
        rivalry.concede(draft)
    draft.say("goodbye")
    draft.events.append(Left())


def _ask_for_a_game(draft: Draft, kind: GameName) -> None:
    """In the middle of one. If it is this kind already, the question is only asked again."""
    state = draft.state
    is_on = {
        PLAYER_GUESSES: state.you_guess,
        COMPUTER_GUESSES: not state.you_guess,
        MATCH: bool(state.match),
        FIB: state.may_fib,
    }
    if not is_on[kind]:
        draft.say("between_games", wanted=state.label(kind.value))
    elif kind == FIB:
        draft.say("one_fib")
    prompting.ask_briefly(draft)


def _restart(draft: Draft) -> None:
    game = draft.state.game
    if draft.state.match and isinstance(game, HiddenNumber) and game.log and not draft.state.result:
        draft.tell(draft.state.line("no_second_go") + describe_left(draft.state, game))
        return
    results.abandon(draft)
    draft.say("restarting")
    results.clear_the_table(draft)


def _take_confession(draft: Draft) -> None:
    game = draft.state.latest_game
    if isinstance(game, Game) and game.log and not game.may_fib:
        draft.say("thanks_for_telling")
        _undo(draft)
    else:
        draft.say("fib_is_allowed" if draft.state.may_fib else "no_harm_done")
        prompting.ask_briefly(draft)


def _undo(draft: Draft) -> None:
    state = draft.state
    if state.is_keying:
        asides = (a for a in state.asides if state.keys or not isinstance(a, EnteringRange))
        draft.set(keys=None, asides=tuple(asides))
        draft.lead_with("undone")
    elif isinstance(state.game, HiddenNumber) and state.game.log and not state.result:
        if hiding.take_back(draft, state.game).log:
            _repeat(draft)
        explaining.explain_guess(draft)
    elif state.game and state.game.log and not state.result:
        draft.set(game=state.game.undone())
        draft.lead_with("undone")
        explaining.explain_guess(draft)
    elif results.retract(draft):
        draft.lead_with("retracted")
    else:
        draft.say("nothing_to_undo")


def _repeat(draft: Draft) -> None:
    """Every step ends by asking again, so only the computer's last hint needs adding."""
    game = draft.state.game
    if (
        isinstance(game, HiddenNumber)
        and game.log
        and not draft.state.result
        and not draft.state.asides
    ):
        hiding.lead_with_hint(draft, game)


def _status(draft: Draft) -> None:
    game, match = draft.state.game, draft.state.match
    if match:
        rivalry.tell_score(draft, match)
    if game and not draft.state.result:
        draft.tell(describe_left(draft.state, game))
        if game.took:
            key = "you_used" if isinstance(game, HiddenNumber) else "i_used"
            draft.say(key, guesses=draft.state.counted(game.took, "guess"))
        if match and match.players_turn:
            draft.say("my_round_score", guesses=draft.state.counted(int(match.took[-1]), "guess"))
    elif not match:
        draft.say("status_idle")


def _scores(draft: Draft) -> None:
    if match := draft.state.match:
        rivalry.tell_score(draft, match)
    else:
        scoring.tell_games(draft)
    if not match or match.is_over or not match.took:
        scoring.tell_matches(draft)


def _adjust(draft: Draft, key: str, value: float | bool) -> None:
    draft.set(style=replace(draft.state.style, **{key: value}))  # type: ignore[arg-type]
    draft.events.append(Adjusted(key, value))
