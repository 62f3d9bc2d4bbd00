"""One step of the conversation: who deals with a reply, and what is asked next."""

from dataclasses import dataclass, replace

from voiceguess.dialog import choosing, commands, explaining, guessing, hiding, prompting, trusting
from voiceguess.dialog.events import Event, Heard, Learnt, Left, Prompt, Say
from voiceguess.dialog.questions import behind, menu_items, question
from voiceguess.dialog.state import (
    Chatting,
    Confirming,
    Draft,
    EnteringRange,
    Keeping,
    Leaving,
    Menu,
    Paused,
    State,
)
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.rules import MAX_DIGITS
from voiceguess.language.intents import Meaning, plain
from voiceguess.language.numerals import TooManyDigits
from voiceguess.language.replies import Channel, Reply, Verdict
from voiceguess.language.text import Text

_LIKELY_REPLIES = 3
_BRAILLE_LINE = 40  # characters
_CHANGE_NOTHING = (
    *(Meaning.REPEAT, Meaning.HELP, Meaning.STATUS, Meaning.SCORES, Meaning.DONT_KNOW),
    *(Meaning.CHAT, Meaning.COMPARE),
)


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
    """The opening or, for a player who comes back in mid-conversation, the same question again."""
    draft = Draft(state)
    if state.games_begun or state.asides:
        commands.obey(draft, Reply(plain(Meaning.REPEAT)))
        return _ask(draft)
    if not state.has_won:
        _greet(draft)
    if state.match:
        draft.say("match_rules")
    explaining.explain_promise(draft)
    return _ask(draft)


def _greet(draft: Draft) -> None:
    state = draft.state
    draft.say("how_to_guess" if state.you_guess else "how_to_answer")
    if state.style.channel is Channel.KEYBOARD:
        draft.show(state.line("letters_to_guess" if state.you_guess else "letters").shown)
    elif state.style.channel is Channel.SWITCH:
        draft.say("how_to_switch")
    draft.say("help_menu" if state.style.menu else "how_to_leave")


def step(state: State, happened: Input) -> Step:
    draft = Draft(state)
    match happened:
        case Gone():
            commands.say_goodbye(draft)
        case Silence(final):
            if isinstance(state.aside, Paused):
                return state, []
            prompting.silence(draft, final)
        case Typed(line):
            try:
                _receive(draft, question(state).grammar.read(line))
            except TooManyDigits:
                draft.events.append(Heard(Reply(None), Verdict.NOTHING))
                draft.say("too_many_digits", digits=MAX_DIGITS)
        case Reply():
            if not _receive(draft, happened):
                return draft.state, draft.events
    return _ask(draft)


def _ask(draft: Draft) -> Step:
    if Left() not in draft.events:
        prompt = replace(question(draft.state), lead=draft.lead)
        if draft.core:
            prompt = replace(prompt, core=draft.core, tail=Text())
        if draft.state.style.plain and prompt.lead and len(prompt.text.shown) > _BRAILLE_LINE:
            draft.events.append(Say(prompt.lead))
            prompt = replace(prompt, lead=Text())
        draft.events.append(prompt)
    return draft.state, draft.events


def _receive(draft: Draft, reply: Reply) -> bool:
    """Deal with a reply. False if it is best passed over in silence."""
    prompt = question(draft.state)
    reply, verdict = trusting.judge(draft.state, reply)
    draft.events.append(Heard(reply, verdict))
    if verdict is Verdict.NOTHING:
        return prompting.not_understood(draft, prompt, reply)

    noes = draft.state.noes + 1 if reply.meaning is Meaning.NO else 0
    draft.set(misses=0, silences=0, noes=noes)
    # A doubtful "no" to a guess leads only to "Higher or lower?", which is the better question.
    harmless = prompt.asking == "answer" and reply.meaning in (Meaning.NO, Meaning.REMARK)
    if verdict is Verdict.SURE or harmless:
        _act(draft, reply)
    elif isinstance(draft.state.aside, Confirming | Leaving | Keeping | Menu):
        draft.lead_with("yes_or_no")  # a confirmation is never itself confirmed
    elif reply.meaning is Meaning.END:
        draft.open(Leaving())
    else:
        if draft.state.aside == Paused("holding_on"):
            draft.close()
        draft.open(Confirming(reply))
    return True


def _act(draft: Draft, reply: Reply) -> None:
    match draft.state.aside:
        case Confirming(doubted):
            _settle_doubt(draft, doubted, reply)
        case Leaving():
            _settle_leaving(draft, reply)
        case Keeping():
            _settle_keeping(draft, reply)
        case Menu(at):
            _work_menu(draft, at, reply)
        case Chatting():
            draft.close()
            _act(draft, reply)
        case Paused("holding_on") if reply.meaning in behind(draft.state).grammar.on_offer:
            draft.close()
            _act(draft, reply)
        case Paused(kind):
            wakes = (Meaning.CONTINUE, Meaning.READY, Meaning.YES)
            if kind != "paused" or reply.meaning in wakes:
                draft.close()
            if not commands.obey(draft, reply) and not isinstance(draft.state.aside, Paused):
                draft.lead_with("carry_on")
        case _:
            draft.set(habits=draft.state.habits.after_acting_on(reply))
            if not commands.obey(draft, reply):
                _play(draft, reply)


def _play(draft: Draft, reply: Reply) -> None:
    state = draft.state
    if state.style.menu and state.noes >= 2 and question(state).asking != "yes-no":
        prompting.open_menu(draft)
    elif reply.meaning in (Meaning.KEY, Meaning.OTHER_NUMBER):
        if number := choosing.press_key(draft, reply):
            _play(draft, number)
    elif isinstance(state.aside, EnteringRange):
        choosing.enter_range(draft, state.aside, reply)
    elif state.game is None or state.result:
        choosing.between_games(draft, reply)
    elif isinstance(state.game, HiddenNumber):
        hiding.take_guess(draft, state.game, reply)
    else:
        guessing.take_answer(draft, state.game, reply)


def _settle_doubt(draft: Draft, doubted: Reply, reply: Reply) -> None:
    same = reply.sense == doubted.sense
    if reply.meaning in _CHANGE_NOTHING and not same:
        commands.obey(draft, reply)
        return
    draft.close()
    # To "Did you say no?", the word "no" may agree or deny; the safe reading is to ask afresh.
    agreed = reply.meaning is Meaning.YES or (same and reply.meaning is not Meaning.NO)
    habits = draft.state.habits
    draft.set(habits=habits.after_confirming(doubted) if agreed else habits.after_denial(doubted))
    if agreed:
        draft.set(noes=int(doubted.meaning is Meaning.NO))
        _act(draft, replace(doubted, confidence=1.0))
    elif reply.meaning in (Meaning.NO, Meaning.UNDO):
        draft.set(noes=0)
        draft.lead_with("my_mistake")
    else:  # "no, I meant lower" corrects what was misheard, and no earlier answer
        _act(draft, reply.amending(False))


def _settle_leaving(draft: Draft, reply: Reply) -> None:
    if reply.meaning in (Meaning.YES, Meaning.END):
        commands.leave(draft)
    elif reply.meaning in (Meaning.NO, Meaning.UNDO):
        draft.close()
        draft.set(noes=0)
        if not isinstance(draft.state.aside, Paused):
            draft.lead_with("carry_on")
    else:
        commands.obey(draft, reply)


def _settle_keeping(draft: Draft, reply: Reply) -> None:
    if reply.meaning is Meaning.YES:
        learnt = draft.state.habits.examples
        draft.events.append(
            Learnt(
                tuple(
                    (r.meaning, r.acoustics.example)
                    for r in learnt
                    if isinstance(r.meaning, Meaning) and r.acoustics.example
                )
            )
        )
        draft.say("kept")
    if reply.meaning in (Meaning.YES, Meaning.NO, Meaning.END):
        commands.say_goodbye(draft)
    else:
        _settle_leaving(draft, reply)


def _work_menu(draft: Draft, at: int, reply: Reply) -> None:
    items = menu_items(behind(draft.state))
    if reply.meaning in (Meaning.REPEAT, Meaning.HELP):
        commands.obey(draft, reply)
        return
    draft.close()
    draft.set(noes=0)
    if reply.meaning is Meaning.NO:
        if at + 1 < len(items):
            draft.open(Menu(at + 1))
        else:
            draft.say("menu_closed")
        return
    picked = replace(items[at].reply, channel=Channel.VOICE)
    _act(draft, picked if reply.meaning is Meaning.YES else reply)
    keying = (Meaning.KEY, Meaning.OTHER_NUMBER, Meaning.OTHER_RANGE, Meaning.SMALL_TALK)
    if picked.meaning in keying and reply.meaning is Meaning.YES:
        _offer_next_key(draft)


def _offer_next_key(draft: Draft) -> None:
    """Half-way through a choice, the menu stays open."""
    if draft.state.keys is not None or isinstance(draft.state.aside, EnteringRange | Chatting):
        draft.events.append(Say(question(draft.state).core))
        draft.open(Menu())


def next_steps(state: State, prompt: Prompt) -> list[list[Event]]:
    """What would follow each of the likely replies, so that it can be rendered ahead."""
    if prompt.asking == "number" and state.style.channel is not Channel.SWITCH:
        return []  # any number may come
    return [step(state, choice.reply)[1] for choice in prompt.choices[:_LIKELY_REPLIES]]
