"""The question that each state asks, with the choices that go with it."""

from dataclasses import replace

from voiceguess.dialog import choices
from voiceguess.dialog.describing import describe, read_back
from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.offering import offers
from voiceguess.dialog.state import (
    Chatting,
    Confirming,
    EnteringRange,
    Keeping,
    Leaving,
    Menu,
    Paused,
    State,
)
from voiceguess.engine.game import Escape, Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.moves import Ask, Guess, Recheck, next_move
from voiceguess.engine.rules import Ends
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.intents import Keypress, Meaning, WholeNumber
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text, Value

_QUESTIONS_IN_FULL = 2  # at the start of a newcomer's first game
_DIGITS = tuple("1234567890")
COMMANDS = (
    *(Meaning.UNDO, Meaning.REPEAT, Meaning.HELP, Meaning.STATUS, Meaning.PAUSE, Meaning.END),
    *(Meaning.RECAP, Meaning.SCORES, Meaning.RESTART),
)
_ADJUSTMENTS = (Meaning.SLOWER, Meaning.FASTER, Meaning.LOUDER, Meaning.SOFTER)
_PACES = (Meaning.SLOWER_PACE, Meaning.FASTER_PACE)


def question(state: State) -> Prompt:
    prompt = _aside(state) if state.asides else _of_the_game(state)
    wording = Meaning.WORDY if state.style.terse else Meaning.TERSE
    paces = _PACES if state.style.channel is Channel.SWITCH else ()
    commands = (*prompt.commands, *choices.of(state, *COMMANDS, *paces, *_ADJUSTMENTS, wording))
    commands += () if state.asides else choices.of(state, Meaning.SMALL_TALK)
    moves = len(state.game.log) if state.game else None
    topic = (state.games_begun, moves, state.result, state.asides, state.keys, state.harder_offered)
    prompt = replace(prompt, commands=commands, topic=topic, possible=_possible(state))
    return replace(prompt, offers=offers(state, prompt))


def behind(state: State) -> Prompt:
    """The question that the newest aside interrupted."""
    return question(replace(state, asides=state.asides[:-1]))


def menu_items(prompt: Prompt) -> list[Choice]:
    """Everything at a question that a player with only the four answers cannot say."""
    answers = (Meaning.HIGHER, Meaning.LOWER, Meaning.YES, Meaning.NO, Meaning.READY)
    return [item for item in dict.fromkeys(prompt.offers) if item.reply.meaning not in answers]


def opening(state: State, in_full: bool) -> tuple[Text, Text]:
    """What the game is to be, and the call to be ready."""
    low, high, at_most = state.rules.low, state.rules.high, state.next_game.at_most
    ready = "ready_to_guess" if state.you_guess else "ready"
    if low is None or high is None or at_most is None:
        text = state.line("think_any" if in_full else "any_briefly")
    elif state.match and state.match.players_turn:
        took = int(state.match.took[-1])
        text = state.line(
            "to_beat" if took > 1 else "to_equal", guesses=state.counted(took, "guess")
        )
    elif state.match and state.match.took:
        text = state.line("next_round", round=len(state.match.rounds) + 1)
    elif state.may_fib:
        text = state.line("think_range" if in_full else "briefly", low=low, high=high)
        text += state.line(
            "fib_promise" if in_full else "fib_briefly", guesses=state.counted(at_most, "guess")
        )
    elif in_full:
        promise = "promise_if_whole" if state.rules.fractions else "promise"
        first, second = ("picked", "challenge") if state.you_guess else ("think_range", promise)
        text = state.line(first, low=low, high=high)
        text += state.line(second, guesses=state.counted(at_most, "guess"))
    else:
        text = state.line("picked_briefly" if state.you_guess else "briefly", low=low, high=high)
    if state.style.channel is Channel.SWITCH and (state.style.terse or not in_full):
        return text, Text()  # "Ready?" is the first thing that it is offered
    return text, state.line(ready if in_full else "ready_briefly")


def _possible(state: State) -> Ends | None:
    game = state.game
    if state.result or state.is_keying:
        return None
    if game:
        return game.left if isinstance(game, HiddenNumber) else game.whole_ends
    low, high = state.rules.low, state.rules.high
    return None if low is None or high is None else (low, high)


def _of_the_game(state: State) -> Prompt:
    if state.game is None:
        return _ready(state)
    if state.result:
        core = state.line("rematch" if state.match else "again")
        core = state.line("offer_harder") if state.harder_offered else core
        return replace(
            _yes_or_no(state, "again", core, "again", "games"), commands=choices.games(state)
        )
    if isinstance(state.game, HiddenNumber):
        return _your_guess(state, state.game)
    return _my_move(state, state.game)


def _ready(state: State) -> Prompt:
    topics = KINDS["ready"] + KINDS["number"] if state.you_guess else KINDS["ready"]
    under_way = bool(state.match and state.match.took)
    if under_way and state.last_of_the_computers:
        # A match has no "Play again?", so this is where a misheard "yes" is put right.
        topics += ("again",)
    core, tail = opening(state, in_full=not state.has_won)
    return Prompt(
        "ready",
        _grammar(state, *topics),
        core=core,
        tail=tail,
        choices=choices.of(state, Meaning.READY),
        commands=choices.rivals(state) if under_way else choices.games(state),
        at_most=state.next_game.at_most,
    )


def _my_move(state: State, game: Game) -> Prompt:
    answers = choices.of(state, Meaning.HIGHER, Meaning.LOWER, Meaning.YES)
    listening, why = _grammar(state, *KINDS["answer"]), choices.of(state, Meaning.WHY)
    prompt = Prompt("answer", listening, Text(), choices=answers, commands=why)
    match next_move(game):
        case Guess(number):
            # Plain output has 40 characters to a recurring question, so only the very first.
            once = state.has_won or state.style.plain
            in_full = state.games_begun == 1 and len(game.log) < (1 if once else _QUESTIONS_IN_FULL)
            # A switch is offered the answers one by one.
            named = in_full and not state.style.terse and state.style.channel is not Channel.SWITCH
            tail = state.line("choices") if named else Text()
            return replace(prompt, core=state.line("guess", guess=number), tail=tail, guess=number)
        case Recheck(answer):
            key = "recheck_terse" if state.style.plain else "recheck"
            return replace(prompt, core=state.line(key, guess=answer.guess), guess=answer.guess)
        case Ask(about):
            low, high = game.gap if about is Escape.FRACTION else (game.rules.low, game.rules.high)
            assert low is not None and high is not None
            return _yes_or_no(state, about.value, state.line(about.value, low=low, high=high))
    raise AssertionError("a game that is over has a result")


def _your_guess(state: State, game: HiddenNumber) -> Prompt:
    prompt = _number(state, state.line("next_try" if game.log else "first_try"))
    if state.keys is None:
        numbers = (_named(state, Reply(WholeNumber(n))) for n in game.good_guesses())
        prompt = replace(prompt, choices=(*numbers, *choices.of(state, Meaning.OTHER_NUMBER)))
    last = game.log[-1] if game.log else None
    return replace(
        prompt,
        commands=choices.of(state, Meaning.HINT, Meaning.GIVE_UP, Meaning.WHY),
        hint=game.judge(last) if isinstance(last, int) else None,
    )


def _aside(state: State) -> Prompt:
    match state.aside:
        case Confirming(reply):
            asked, typed = behind(state), reply.channel is Channel.KEYBOARD and reply.confidence < 1
            if reply.meaning is Meaning.YES and asked.guess is not None:
                core = state.line("meant_yes" if typed else "heard_yes", guess=asked.guess)
            else:
                core = state.line("meant" if typed else "heard", words=read_back(state, reply))
            prompt = _yes_or_no(state, "heard", core, *asked.grammar.topics)
            return replace(prompt, proposed=reply)
        case Leaving():
            return _yes_or_no(state, "end", state.line("end"))
        case Keeping():
            return _yes_or_no(state, "keep", state.line("keep"))
        case Paused(kind):
            topics = KINDS["paused"] + (() if kind == "paused" else behind(state).grammar.topics)
            core = state.line(kind)
            if state.style.menu:
                core = state.line("paused_yes")
            wake = choices.of(state, Meaning.CONTINUE)
            return Prompt("paused", _grammar(state, *topics), core, choices=wake)
        case Menu(at):
            item = menu_items(behind(state))[at]
            core = state.line("menu_item", label=item.label)
            return replace(_yes_or_no(state, "menu", core), proposed=item.reply)
        case Chatting():
            listening, core = behind(state).grammar, state.line("small_talk")
            return Prompt(
                "small-talk", listening, core, choices=choices.small_talk(state, listening)
            )
        case EnteringRange(low):
            return _number(state, state.line("lowest" if low is None else "highest"))
    raise AssertionError("there is no aside")


def _yes_or_no(state: State, about: str, core: Text, *more_topics: str) -> Prompt:
    both = choices.of(state, Meaning.YES, Meaning.NO)
    listening = _grammar(state, *KINDS["yes-no"], *more_topics)
    return Prompt("yes-no", listening, core, choices=both, about=about)


def _number(state: State, core: Text) -> Prompt:
    if state.keys:
        number = state.keyed_number
        so_far: Value = state.label("minus") if number is None else number
        core = state.line("so_far", keys=so_far)
        keys = ("done", *_DIGITS, "delete")
    else:
        keys = (*_DIGITS, "minus") if state.takes_negatives else _DIGITS
    pad = tuple(_named(state, Reply(Keypress(key))) for key in keys)
    return Prompt("number", _grammar(state, *KINDS["number"]), core, choices=pad)


def _named(state: State, reply: Reply) -> Choice:
    label = describe(state, reply)
    return Choice(label, replace(reply, words=label.shown))


def _grammar(state: State, *topics: str) -> Grammar:
    if state.style.menu:
        topics += KINDS["yes-no"]  # "no" leads to the menu, and "yes" has to do for "continue"
    return grammar(state.language, tuple(dict.fromkeys(topics)), state.style.own_phrases)
