"""Between games: starting one, changing the range, and choosing a number key by key."""

from dataclasses import replace

from voiceguess.dialog import (
    chatting,
    commands,
    explaining,
    guessing,
    hiding,
    questions,
    results,
    rivalry,
)
from voiceguess.dialog.state import (
    COMPUTER_GUESSES,
    FIB,
    MATCH,
    PLAYER_GUESSES,
    Draft,
    EnteringRange,
    Leaving,
    State,
    usual_range,
)
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.match import Match
from voiceguess.engine.rules import MAX_DIGITS
from voiceguess.language.intents import (
    AnyMeaning,
    GameName,
    Inquiry,
    Keypress,
    Meaning,
    NewRange,
    WholeNumber,
)
from voiceguess.language.replies import Channel, Reply


def between_games(draft: Draft, reply: Reply) -> None:
    state = draft.state
    guessing_already = state.you_guess or _guesses(state, reply)
    match reply.meaning:
        case Meaning.YES | Meaning.READY if state.game is None:
            _start(draft)
        case Meaning.NO if state.harder_offered:
            draft.set(harder_offered=False)
        case Meaning.YES | Meaning.READY:
            if state.harder_offered and reply.meaning is Meaning.YES:
                rivalry.change_rival(draft, +1)
            results.clear_the_table(draft)
        case Meaning.NO if state.game is None:
            draft.core = state.line("take_your_time") + state.line("ready_short")
        case Meaning.NO if reply.channel is Channel.SWITCH:
            draft.open(Leaving())  # it may have been a stray press
        case Meaning.NO:
            commands.leave(draft)
        case Meaning.NUMBER | Meaning.QUESTION if state.game is None and guessing_already:
            if not state.you_guess:
                draft.set(you_guess=True, may_fib=False, previous=None)
                draft.say("picked", low=state.rules.low or 0, high=state.rules.high or 0)
            _start(draft)
            assert isinstance(draft.state.game, HiddenNumber)
            hiding.take_guess(draft, draft.state.game, reply)
        case Meaning.NUMBER if state.game is None:
            assert isinstance(reply.intent, WholeNumber)
            chatting.take_blurt(draft, reply.intent.number)
            draft.core = state.line("ready_short")
        case Meaning.HIGHER | Meaning.LOWER:
            _correct_the_ending(draft, reply)
        case Meaning.OTHER_RANGE:
            draft.open(EnteringRange())
        case _:
            _choose_another_game(draft, reply)


def _choose_another_game(draft: Draft, reply: Reply) -> None:
    state = draft.state
    ends = state.rules.low, state.rules.high
    bounded = ends if state.rules.at_most else usual_range(state.style.kids)
    in_a_match = state.match and not state.match.is_over
    match reply.meaning:
        case Meaning.RANGE:
            # "Up to five" starts at one, and "up to minus five" ends there.
            asked = reply.intent
            assert isinstance(asked, NewRange)
            low, high = sorted((1 if asked.first is None else asked.first, asked.last))
            _change(draft, (low, high), asked.game)
        case GameName("match") if not (in_a_match and state.match and state.match.took):
            _change(draft, bounded, reply.meaning)
        case Meaning.ANY_NUMBER:
            _change(draft, (None, None), COMPUTER_GUESSES)
        case GameName("player_guesses") if in_a_match and state.you_guess:
            _start(draft)  # "my turn"
        case GameName("fib") if in_a_match and state.match and state.match.took:
            draft.say("no_fib_in_a_match")
        case GameName("player_guesses" | "fib"):
            _change(draft, bounded, reply.meaning)
        case GameName("computer_guesses") if not in_a_match or state.you_guess:
            _change(draft, ends, reply.meaning)


def enter_range(draft: Draft, entering: EnteringRange, reply: Reply) -> None:
    if reply.meaning not in (Meaning.NUMBER, Meaning.GIVE_UP):
        return
    draft.close()
    draft.set(keys=None)
    if isinstance(reply.intent, WholeNumber) and entering.low is None:
        draft.open(EnteringRange(reply.intent.number))
    elif isinstance(reply.intent, WholeNumber):
        between_games(draft, Reply(NewRange(entering.low, reply.intent.number)))


def press_key(draft: Draft, reply: Reply) -> Reply | None:
    """Add to the number being chosen; once it is done, it is a reply like any other."""
    keys, number = draft.state.keys or "", draft.state.keyed_number
    key = reply.intent.key if isinstance(reply.intent, Keypress) else ""
    if key == "done":
        return None if number is None else Reply(WholeNumber(number))
    if reply.meaning is Meaning.OTHER_NUMBER:
        draft.set(keys="")
    elif key == "delete":
        draft.set(keys=keys[:-1])
    elif key == "minus":
        draft.set(keys="-")
    elif len(keys) < MAX_DIGITS:
        draft.set(keys=keys + key)
    return None


def _guesses(state: State, reply: Reply) -> bool:
    """Whether a number at "ready" is "is it fifty?", from a player who wants to do the guessing."""
    is_a_guess = isinstance(reply.intent, WholeNumber | Inquiry) and reply.intent.is_a_guess
    return is_a_guess and state.rules.at_most is not None and not state.match


def _start(draft: Draft) -> None:
    state = draft.state
    draft.set(game=state.next_game, previous=None, games_begun=state.games_begun + 1)
    explaining.explain_guess(draft)


def _change(draft: Draft, ends: tuple[int | None, int | None], kind: AnyMeaning | None) -> None:
    """With no kind of game, it stays as it was."""
    before, rules = draft.state, replace(draft.state.rules, low=ends[0], high=ends[1])
    if rivalry.is_lost(before):
        rivalry.concede(draft)
    elif before.match and before.match.took and not before.match.is_over:
        draft.say("match_off")
    if kind == MATCH:
        draft.say("rematch_on" if before.match else "match_rules")
    match = Match() if (kind == MATCH if kind else before.match) else None
    you_guess = kind == PLAYER_GUESSES if kind else before.you_guess and not match
    may_fib = kind == FIB if kind else before.may_fib
    draft.set(rules=rules, you_guess=you_guess, may_fib=may_fib, match=match, harder_offered=False)
    draft.set(game=None, result=None, previous=None)
    if (rules != before.rules or kind == FIB) and before.has_won and not match:
        core, tail = questions.opening(draft.state, in_full=True)  # it has a new promise
        draft.core = core + tail
    explaining.explain_promise(draft)


def _correct_the_ending(draft: Draft, reply: Reply) -> None:
    """After the brag, "higher" means that the last answer was not "yes" but this."""
    if game := results.retract(draft):
        draft.say("retracted")
        guessing.take_answer(draft, game, reply.amending(False))
    else:
        draft.say("nothing_to_undo")
