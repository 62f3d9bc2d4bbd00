"""One step of the conversation: how far to trust a reply, and who deals with it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from voiceguess.dialog import choosing, commands, explaining, guessing, hiding, prompting
from voiceguess.dialog.events import Event, Heard, Left, Prompt, Say
from voiceguess.dialog.questions import behind, menu_items, question
from voiceguess.dialog.state import Confirming, EnteringRange, Leaving, Menu, Paused, State, Turn
from voiceguess.engine.game import CLEARLY_HEARD, Game
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.moves import Recheck, next_move
from voiceguess.engine.rules import MAX_DIGITS
from voiceguess.language.numerals import TooManyDigits
from voiceguess.language.replies import Channel, Meaning, Reply, Verdict
from voiceguess.language.text import Text

_FEW_NUMBERS = 8  # with more than this left, a "yes" is a surprise
_VOUCHED_ENOUGH = 2
_BRAILLE_LINE = 40  # characters


@dataclass(frozen=True)
class Typed:
    line: str


@dataclass(frozen=True)
class Silence:
    """The player has had their turn for a good while, and said nothing."""

    final: bool = False  # they have had all the reminders that there are


@dataclass(frozen=True)
class Gone:
    """No way to answer remains."""


Input = Reply | Typed | Silence | Gone
Step = tuple[State, list[Event]]


def begin(state: State) -> Step:
    turn = Turn(state)
    turn.say("how_to_guess" if state.you_guess else "how_to_answer")
    if state.style.channel is Channel.KEYBOARD:
        turn.show(state.line("letters").shown)
    elif state.style.channel is Channel.SWITCH:
        turn.say("how_to_switch")
    turn.say("help_menu" if state.style.menu else "how_to_leave")
    explaining.explain_promise(turn)
    return _ask(turn)


def step(state: State, happened: Input) -> Step:
    turn = Turn(state)
    match happened:
        case Gone():
            commands.leave(turn)
        case Silence(final):
            if isinstance(state.aside, Paused):
                return state, []
            prompting.silence(turn, final)
        case Typed(line):
            try:
                _receive(turn, question(state).grammar.read(line))
            except TooManyDigits:
                turn.events.append(Heard(Reply(None), Verdict.NOTHING))
                turn.say("too_many_digits", digits=MAX_DIGITS)
        case Reply():
            if not _receive(turn, happened):
                return turn.state, turn.events
    return _ask(turn)


def _ask(turn: Turn) -> Step:
    if Left() not in turn.events:
        prompt = replace(question(turn.state), lead=turn.lead)
        if turn.core:
            prompt = replace(prompt, core=turn.core, tail=Text())
        if turn.state.style.plain and prompt.lead and len(prompt.text.shown) > _BRAILLE_LINE:
            turn.events.append(Say(prompt.lead))
            prompt = replace(prompt, lead=Text())
        turn.events.append(prompt)
    return turn.state, turn.events


def _receive(turn: Turn, reply: Reply) -> bool:
    """Deal with a reply. False if it is best passed over in silence."""
    prompt = question(turn.state)
    verdict = _verdict(turn.state, reply)
    turn.events.append(Heard(reply, verdict))
    if verdict is Verdict.NOTHING:
        return prompting.not_understood(turn, prompt, reply)

    noes = turn.state.noes + 1 if reply.meaning is Meaning.NO else 0
    turn.set(misses=0, silences=0, noes=noes)
    # A doubtful "no" to a guess leads only to "Higher or lower?", which is the better question.
    if verdict is Verdict.SURE or (prompt.asking, reply.meaning) == ("answer", Meaning.NO):
        _act(turn, reply)
    elif isinstance(turn.state.aside, Confirming | Leaving | Menu):
        turn.lead_with("yes_or_no")  # a confirmation is never itself confirmed
    elif reply.meaning is Meaning.END:
        turn.open(Leaving())
    else:
        turn.open(Confirming(reply))
    return True


def _verdict(state: State, reply: Reply) -> Verdict:
    """The recogniser's verdict, weighed against what a mistake would cost just now."""
    verdict = reply.verdict
    if verdict is Verdict.NOTHING or reply.confidence >= CLEARLY_HEARD:
        return verdict
    if isinstance(state.aside, Paused):
        return verdict if verdict is Verdict.SURE else Verdict.NOTHING
    assert reply.meaning
    trusted = state.vouched.get(reply.meaning, 0) >= _VOUCHED_ENOUGH and not reply.numbers
    blurted = reply.meaning is Meaning.NUMBER and not state.you_guess and not state.asides
    if blurted and verdict is Verdict.UNSURE:
        return Verdict.NOTHING  # reading it back would give the secret away
    if isinstance(state.game, Game) and not state.result and not state.asides:
        left = state.game.whole_numbers_left
        if reply.meaning is Meaning.YES and (left is None or left > _FEW_NUMBERS):
            verdict = Verdict.UNSURE  # a false "yes" is the one mistake that ends a game
        elif isinstance(next_move(state.game), Recheck):
            return Verdict.UNSURE  # no one is called a cheat on a doubtful word
    return Verdict.SURE if trusted and not isinstance(state.aside, Leaving) else verdict


def _act(turn: Turn, reply: Reply) -> None:
    match turn.state.aside:
        case Confirming(doubted):
            _settle_doubt(turn, doubted, reply)
        case Leaving():
            _settle_leaving(turn, reply)
        case Menu(at):
            _work_menu(turn, at, reply)
        case Paused(resting):
            wakes = (Meaning.CONTINUE, Meaning.READY, Meaning.YES)
            if resting or reply.meaning in wakes:
                turn.close()
            if not commands.obey(turn, reply) and not isinstance(turn.state.aside, Paused):
                turn.lead_with("carry_on")
        case _:
            if not commands.obey(turn, reply):
                _play(turn, reply)


def _play(turn: Turn, reply: Reply) -> None:
    state = turn.state
    if state.style.menu and state.noes >= 2 and question(state).asking != "yes-no":
        prompting.open_menu(turn)
    elif reply.meaning is Meaning.KEY:
        if number := choosing.press_key(turn, reply):
            _play(turn, number)
    elif isinstance(state.aside, EnteringRange):
        choosing.enter_range(turn, state.aside, reply)
    elif state.game is None or state.result:
        choosing.between_games(turn, reply)
    elif isinstance(state.game, Hidden):
        hiding.take_guess(turn, state.game, reply)
    else:
        guessing.take_answer(turn, state.game, reply)


def _settle_doubt(turn: Turn, doubted: Reply, reply: Reply) -> None:
    assert doubted.meaning
    same = reply.sense == doubted.sense
    if reply.meaning in (Meaning.REPEAT, Meaning.HELP, Meaning.STATUS) and not same:
        commands.obey(turn, reply)
        return
    turn.close()
    # To "Did you say no?", the word "no" may agree or deny; the safe reading is to ask afresh.
    agreed = reply.meaning is Meaning.YES or (same and reply.meaning is not Meaning.NO)
    times = turn.state.vouched.get(doubted.meaning, 0) + 1 if agreed else 0
    turn.set(vouched={**turn.state.vouched, doubted.meaning: times})
    if agreed:
        turn.set(noes=int(doubted.meaning is Meaning.NO))
        _act(turn, replace(doubted, confidence=1.0))
    elif reply.meaning in (Meaning.NO, Meaning.UNDO):
        turn.set(noes=0)
        turn.lead_with("my_mistake")
    else:
        _act(turn, reply)


def _settle_leaving(turn: Turn, reply: Reply) -> None:
    if reply.meaning in (Meaning.YES, Meaning.END):
        commands.leave(turn)
    elif reply.meaning in (Meaning.NO, Meaning.UNDO):
        turn.close()
        turn.set(noes=0)
        if not isinstance(turn.state.aside, Paused):
            turn.lead_with("carry_on")
    else:
        commands.obey(turn, reply)


def _work_menu(turn: Turn, at: int, reply: Reply) -> None:
    items = menu_items(behind(turn.state))
    if reply.meaning in (Meaning.REPEAT, Meaning.HELP):
        commands.obey(turn, reply)
        return
    turn.close()
    turn.set(noes=0)
    if reply.meaning is Meaning.NO:
        if at + 1 < len(items):
            turn.open(Menu(at + 1))
        else:
            turn.say("menu_closed")
        return
    picked = replace(items[at].reply, channel=Channel.VOICE)
    _act(turn, picked if reply.meaning is Meaning.YES else reply)
    if picked.meaning in (Meaning.KEY, Meaning.OTHER_RANGE) and reply.meaning is Meaning.YES:
        _offer_next_key(turn)


def _offer_next_key(turn: Turn) -> None:
    """Half-way through a number, the menu stays open."""
    if turn.state.keys or isinstance(turn.state.aside, EnteringRange):
        turn.events.append(Say(question(turn.state).core))
        turn.open(Menu())


def next_steps(state: State, prompt: Prompt) -> list[list[Event]]:
    """What would follow each of the likely replies, so that it can be rendered ahead."""
    if prompt.asking == "number":
        return []
    return [step(state, choice.reply)[1] for choice in prompt.choices]
