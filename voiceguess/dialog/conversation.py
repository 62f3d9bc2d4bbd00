"""One step of the conversation takes a reply, passes it to whoever deals with it, and asks again.

A reply goes to the first of these that wants it: an open aside such as "Did you say…?", the
commands, the game under way, or the choices between games.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from voiceguess.decision import Context, Verdict, decide
from voiceguess.dialog import choosing, commands, helping
from voiceguess.dialog.defaults import Defaults
from voiceguess.dialog.describing import welcome
from voiceguess.dialog.events import Event, Heard, Learnt, Left, Prompt, Say
from voiceguess.dialog.modes import MODES
from voiceguess.dialog.offers import ADJUSTMENTS, OPENERS
from voiceguess.dialog.players import Player
from voiceguess.dialog.questions import behind, menu_items, question
from voiceguess.dialog.state import (
    Browsing,
    Confirming,
    Draft,
    EnteringRange,
    Keeping,
    Leaving,
    Menu,
    Paused,
    Picking,
    State,
)
from voiceguess.engine.rules import MAX_DIGITS
from voiceguess.language.intents import AnyMeaning, Keypress, Meaning, Naming
from voiceguess.language.numerals import TooManyDigits
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text
from voiceguess.settings import Settings

_LIKELY_REPLIES = 3
_BRAILLE_LINE = 40  # characters
_CHANGE_NOTHING = (
    *(Meaning.REPEAT, Meaning.HELP, Meaning.STATUS, Meaning.SCORES, Meaning.DONT_KNOW),
    *(Meaning.CHAT, Meaning.COMPARE, *OPENERS),
)


@dataclass(frozen=True)
class Typed:
    line: str


@dataclass(frozen=True)
class Silence:
    """The player has had their turn for a good while, and said nothing."""

    final: bool = False  # They have had all the reminders that there are.


@dataclass(frozen=True)
class Gone:
    """No way to answer remains."""


Input = Reply | Typed | Silence | Gone
Transition = tuple[State, list[Event]]


def new(
    defaults: Defaults,
    player: Player,
    roster: Iterable[Player] = (),
    channel: Channel = Channel.KEYBOARD,
) -> State:
    """Return the state before the greeting."""
    settings = defaults.settings_for(player)
    seed = random.getrandbits(64) if settings.seed is None else settings.seed
    mode = MODES[settings.kind].new(settings, f"{seed}/0")
    return State(settings, mode, channel, seed, defaults, player, tuple(roster))


def begin(state: State, settings: Settings) -> Transition:
    """Greet the player, or go on where they left off, with any settings that they have changed."""
    draft = Draft.of(state)
    if draft.games_begun or draft.asides or draft.unsaid is not None:
        draft.events, draft.unsaid = list(draft.unsaid or ()), None
        choosing.change_settings(draft, settings)
        commands.repeat(draft)
        return _ask(draft)
    draft.settings, draft.mode = settings, MODES[settings.kind].new(settings, draft.luck)
    if not draft.has_won:
        draft.say(draft.mode.lines.how_to_play)
        if draft.channel is Channel.KEYBOARD:
            draft.show(draft.line(draft.mode.lines.letters).shown)
        elif draft.channel is Channel.SWITCH:
            draft.say("how_to_switch")
        draft.say("help_menu" if draft.settings.has_a_spoken_menu else "how_to_leave")
    elif draft.player.key:
        draft.tell(welcome(draft))
    draft.mode.introduce(draft, None, by_name=True)
    return _ask(draft)


def step(state: State, happened: Input) -> Transition:
    draft = Draft.of(state)
    match happened:
        case Gone():
            commands.say_goodbye(draft)
        case Silence(final):
            if isinstance(state.aside, Paused):
                return state, []
            helping.silence(draft, final)
        case Typed(line):
            prompt = question(state)
            try:
                _receive(draft, prompt, prompt.grammar.read(line))
            except TooManyDigits:
                draft.events.append(Heard(Reply(None), Verdict.IGNORE))
                draft.say("too_many_digits", digits=MAX_DIGITS)
        case Reply():
            if not _receive(draft, question(state), happened):
                return draft.finished(), draft.events
    return _ask(draft)


def _ask(draft: Draft) -> Transition:
    if Left() not in draft.events:
        prompt = replace(question(draft), lead=draft.lead)
        if draft.core or draft.is_brief:
            brief = draft.line("ready_short") if prompt.asking == "ready" else prompt.core
            prompt = replace(prompt, core=draft.core or brief, tail=Text())
        if draft.settings.screen_reader and prompt.lead and len(prompt.text.shown) > _BRAILLE_LINE:
            draft.events.append(Say(prompt.lead))
            prompt = replace(prompt, lead=Text())
        draft.events.append(prompt)
    return draft.finished(), draft.events


def _receive(draft: Draft, prompt: Prompt, reply: Reply) -> bool:
    """Deal with a reply. Return False if it is best passed over in silence."""
    reply, verdict = decide(_unless_for_a_visitor(draft, reply), _context(draft, prompt))
    draft.events.append(Heard(reply, verdict))
    if verdict is Verdict.IGNORE:
        return helping.not_understood(draft, prompt, reply)

    draft.misses = draft.silences = 0
    draft.helps = draft.helps if reply.meaning is Meaning.HELP else 0
    draft.noes = draft.noes + 1 if reply.meaning is Meaning.NO else 0
    # A doubtful "no" to a guess leads only to "Higher or lower?", which is the better question.
    harmless = prompt.asking == "answer" and reply.meaning in (Meaning.NO, Meaning.REMARK)
    if verdict is Verdict.ACT or harmless:
        _act(draft, reply)
    elif isinstance(draft.aside, Confirming | Leaving | Keeping | Menu):
        draft.lead_with("yes_or_no")  # A confirmation is never itself confirmed.
    elif reply.meaning is Meaning.END:
        draft.open(Leaving())
    else:
        if draft.aside == Paused("holding_on"):
            draft.close()
        draft.open(Confirming(reply))
    return True


def _context(state: State, prompt: Prompt) -> Context:
    """Return what the game knows that bears on the next reply."""
    if isinstance(state.aside, Browsing) or state.aside == Paused("holding_on"):
        is_paused = isinstance(state.aside, Paused)
        state = replace(state, asides=state.asides[:-1])  # The question behind is still open.
        return replace(_context(state, question(state)), is_paused=is_paused)
    context = state.mode.context if state.is_playing and not state.asides else Context()
    # A "yes" that would end the game or leave it gets no benefit of the doubt.
    confirms_a_yes = prompt.proposed and prompt.proposed.meaning is Meaning.YES
    is_final = confirms_a_yes or isinstance(state.aside, Leaving | Keeping)
    expected = [each.reply.meaning for each in prompt.choices]
    expected += [Meaning.YES, Meaning.NO] if prompt.proposed else []
    return replace(
        context,
        expected=frozenset(() if is_final else expected),
        possible=prompt.possible,
        hides_numbers=not prompt.grammar.takes_numbers and not state.asides,
        is_paused=isinstance(state.aside, Paused),
    )


def _unless_for_a_visitor(state: State, reply: Reply) -> Reply:
    """A player who has asked for a pause and says hello is greeting whoever was at the door."""
    greets = reply.meaning is Meaning.CHAT and reply.channel is Channel.VOICE
    asked_for = state.aside in (Paused("paused"), Paused("holding_on"))
    return replace(reply, intent=None, alternatives=()) if greets and asked_for else reply


def _act(draft: Draft, reply: Reply) -> None:
    match draft.aside:
        case Confirming(doubted):
            _settle_doubt(draft, doubted, reply)
        case Leaving():
            _settle_leaving(draft, reply)
        case Keeping():
            _settle_keeping(draft, reply)
        case Menu(at):
            _work_menu(draft, at, reply)
        case Browsing(Meaning.SPEED_AND_SOUND) if reply.meaning in ADJUSTMENTS:
            commands.obey(draft, reply)  # The list stays open, as one step is seldom enough.
        case Browsing() if reply.meaning is Meaning.NO:
            draft.close()
            draft.noes = 0
        case Browsing():
            draft.close()
            _act(draft, reply)
        case Picking(purpose):
            _settle_picking(draft, purpose, reply)
        case Paused("holding_on") if reply.meaning in behind(draft).grammar.on_offer:
            draft.close()
            _act(draft, reply)
        case Paused(kind):
            wakes = (Meaning.CONTINUE, Meaning.READY, Meaning.YES)
            if kind != "paused" or reply.meaning in wakes:
                draft.close()
            if not commands.obey(draft, reply) and not isinstance(draft.aside, Paused):
                draft.lead_with("carry_on")
        case _:
            draft.learning = draft.learning.after_acting_on(reply)
            if not commands.obey(draft, reply):
                _play(draft, reply)


def _play(draft: Draft, reply: Reply) -> None:
    if reply.meaning in (Meaning.YES, Meaning.NO) and question(draft).proposed:
        draft.open(Menu())  # The question has offered the menu's first item.
        _work_menu(draft, 0, reply)
    elif (
        draft.settings.has_a_spoken_menu and draft.noes >= 2 and question(draft).asking != "yes-no"
    ):
        helping.open_menu(draft)
    elif reply.meaning is Meaning.OTHER_NUMBER:
        draft.keys = ""
    elif isinstance(reply.intent, Keypress):
        if number := choosing.press_key(draft, reply.intent.key):
            _play(draft, number)
    elif isinstance(draft.aside, EnteringRange):
        choosing.enter_range(draft, draft.aside, reply)
    elif draft.is_playing:
        draft.mode.take(draft, reply)
    else:
        choosing.between_games(draft, reply)


def _settle_doubt(draft: Draft, doubted: Reply, reply: Reply) -> None:
    same = reply.sense == doubted.sense
    if reply.meaning in _CHANGE_NOTHING and not same:
        commands.obey(draft, reply)
        return
    draft.close()
    # To "Did you say no?", the word "no" may agree or deny; the safe reading is to ask afresh.
    agreed = reply.meaning is Meaning.YES or (same and reply.meaning is not Meaning.NO)
    if agreed:
        draft.learning = draft.learning.after_confirming(doubted)
        draft.noes = int(doubted.meaning is Meaning.NO)
        _act(draft, replace(doubted, probability=1.0))
    elif reply.meaning in (Meaning.NO, Meaning.UNDO):
        draft.noes = 0
        draft.lead_with("my_mistake")
    else:  # "No, I meant lower" corrects what was misheard, and no earlier answer.
        _act(draft, reply.amending(False))


def _settle_leaving(draft: Draft, reply: Reply) -> None:
    if reply.meaning in (Meaning.YES, Meaning.END):
        commands.leave(draft)
    elif reply.meaning in (Meaning.NO, Meaning.UNDO):
        draft.close()
        draft.noes = 0
        if not isinstance(draft.aside, Paused):
            draft.lead_with("carry_on")
    else:
        commands.obey(draft, reply)


def _settle_keeping(draft: Draft, reply: Reply) -> None:
    if reply.meaning is Meaning.YES:
        draft.events.append(Learnt(draft.learning.examples))
        draft.say("kept")
    if reply.meaning in (Meaning.YES, Meaning.NO, Meaning.END):
        commands.say_goodbye(draft)
    else:
        _settle_leaving(draft, reply)


def _settle_picking(draft: Draft, purpose: AnyMeaning, reply: Reply) -> None:
    if reply.meaning in _CHANGE_NOTHING:
        commands.obey(draft, reply)
        return
    draft.close()
    if isinstance(reply.intent, Naming):
        _act(draft, replace(reply, intent=replace(reply.intent, meaning=purpose)))
    elif reply.meaning not in (Meaning.NO, Meaning.UNDO):  # These only decline to pick anyone.
        _act(draft, reply)


def _work_menu(draft: Draft, at: int, reply: Reply) -> None:
    items = menu_items(behind(draft))
    if reply.meaning in (Meaning.REPEAT, Meaning.HELP):
        commands.obey(draft, reply)
        return
    draft.close()
    draft.noes = 0
    if reply.meaning is Meaning.NO:
        if at + 1 < len(items):
            draft.open(Menu(at + 1))
        else:
            draft.say("menu_closed")
            draft.close_lists()
        return
    picked = replace(items[at].reply, channel=Channel.VOICE)
    _act(draft, picked if reply.meaning is Meaning.YES else reply)
    keying = (Meaning.KEY, Meaning.OTHER_NUMBER, Meaning.OTHER_RANGE)
    is_in_a_list = isinstance(draft.aside, Browsing | Picking)
    goes_on = is_in_a_list or (picked.meaning in keying and draft.is_keying)
    if reply.meaning is Meaning.YES and goes_on:
        draft.tell(question(draft).core)
        draft.open(Menu())  # The menu stays open for the rest of the choice.


def next_steps(state: State, prompt: Prompt) -> list[list[Event]]:
    """Return what would follow each of the likely replies, so that it can be rendered ahead."""
    if prompt.asking == "number" and state.channel is not Channel.SWITCH:
        return []  # Any number may come.
    return [step(state, choice.reply)[1] for choice in prompt.choices[:_LIKELY_REPLIES]]
