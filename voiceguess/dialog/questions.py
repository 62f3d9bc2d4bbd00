"""Works out the question that a state asks, with all that can be answered or picked there."""

from collections.abc import Callable
from dataclasses import replace

from voiceguess.dialog.describing import read_back
from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.modes import MODES
from voiceguess.dialog.prompts import (
    choice_of,
    choices_of,
    grammar_for,
    number_prompt,
    yes_or_no_prompt,
)
from voiceguess.dialog.state import (
    Chatting,
    Confirming,
    EnteringRange,
    Keeping,
    Leaving,
    Menu,
    Paused,
    Picking,
    State,
)
from voiceguess.engine.rules import Ends, whole_ends
from voiceguess.language.grammar import KINDS, Grammar
from voiceguess.language.intents import Meaning, Naming, NewRange
from voiceguess.language.replies import Channel, Fact, Reply
from voiceguess.language.text import line
from voiceguess.settings import SETTINGS, Between, Settings

COMMANDS = (
    *(Meaning.UNDO, Meaning.REPEAT, Meaning.HELP, Meaning.STATUS, Meaning.PAUSE, Meaning.END),
    *(Meaning.RECAP, Meaning.SCORES, Meaning.RESTART),
)
_PACES = (Meaning.SLOWER_PACE, Meaning.FASTER_PACE)
_VOICE = (Meaning.SLOWER, Meaning.FASTER, Meaning.LOUDER, Meaning.SOFTER)
# Each of these commands moves one setting by a step.
ADJUSTMENTS: dict[Meaning, tuple[str, Callable[[float], float]]] = {
    Meaning.SLOWER: ("speed", lambda speed: speed - 0.15),
    Meaning.FASTER: ("speed", lambda speed: speed + 0.15),
    Meaning.SOFTER: ("volume", lambda volume: volume - 0.2),
    Meaning.LOUDER: ("volume", lambda volume: volume + 0.2),
    Meaning.SLOWER_PACE: ("pace", lambda seconds: round(seconds * 1.4, 1)),
    Meaning.FASTER_PACE: ("pace", lambda seconds: round(seconds / 1.4, 1)),
}
_READY_MADE_RANGES = (10, 100, 1000)
_SMALL_TALK = "hello thanks name teasing cheating too_hard forgot confession definition".split()
_SHORT_LIST = 4  # A list of no more choices than this is quick to offer twice.


def question(state: State) -> Prompt:
    prompt = _aside(state) if state.asides else _of_the_game(state)
    wording = Meaning.WORDY if state.settings.terse else Meaning.TERSE
    paces = _PACES if state.channel is Channel.SWITCH else ()
    chat = () if state.asides else (Meaning.SMALL_TALK,)
    teach = (Meaning.TEACH,) if state.settings.can_teach and state.is_at_a_break else ()
    commands = choices_of(state, *COMMANDS, *paces, *_VOICE, wording, *chat, *teach)
    moves = len(state.mode.game.log) if state.has_begun else None
    ending = state.result and (state.result, state.mode.play_again)
    topic = state.games_begun, moves, ending, state.asides, state.keys
    commands = prompt.commands + commands
    prompt = replace(prompt, commands=commands, topic=topic, possible=_possible(state))
    return replace(prompt, offers=_offers(state, prompt))


def behind(state: State) -> Prompt:
    """Return the question that the newest aside interrupted."""
    return question(replace(state, asides=state.asides[:-1]))


def menu_items(prompt: Prompt) -> list[Choice]:
    """Return everything at a question that a player with only the four answers cannot say."""
    answers = (Meaning.HIGHER, Meaning.LOWER, Meaning.YES, Meaning.NO, Meaning.READY)
    return [item for item in dict.fromkeys(prompt.offers) if item.reply.meaning not in answers]


def adjusted(settings: Settings, meaning: Meaning) -> tuple[str, float]:
    """Return the setting that a command moves, and its value after one step within its limits."""
    key, stepped = ADJUSTMENTS[meaning]
    limits = SETTINGS[key].takes
    assert isinstance(limits, Between)
    return key, round(min(max(stepped(getattr(settings, key)), limits.least), limits.most), 2)


def _possible(state: State) -> Ends | None:
    return None if state.result or state.is_keying else whole_ends(*state.mode.gap)


def _of_the_game(state: State) -> Prompt:
    mode = state.mode
    if state.is_playing:
        return mode.question(state)
    other_games = () if mode.is_in_a_series else _other_games(state)
    commands = other_games + mode.choices_between_games(state)
    if state.result:
        prompt = yes_or_no_prompt(state, "again", state.line(mode.play_again), "again", "games")
        return replace(prompt, commands=commands)
    # A series has no "Play again?", so this is where a misheard "yes" is put right.
    corrections = ("again",) if mode.is_in_a_series and state.can_reopen else ()
    return Prompt(
        "ready",
        grammar_for(state, *KINDS["ready"], *mode.ready_topics, *corrections),
        core=mode.opening(state, in_full=not state.has_won),
        tail=mode.call_to_be_ready(state, in_full=not state.has_won),
        choices=choices_of(state, Meaning.READY),
        commands=commands,
        at_most=mode.game.at_most,
    )


def _other_games(state: State) -> tuple[Choice, ...]:
    ranges = (
        Choice(
            state.label("up_to", high=high),
            Reply(NewRange(None, high), state.label("up_to", high=str(high)).shown),
        )
        for high in _READY_MADE_RANGES
    )
    kinds = filter(None, (mode.choice(state) for mode in MODES.values()))
    players = choices_of(state, Meaning.OTHER_PLAYER) if state.others else ()
    return *ranges, choice_of(state, Meaning.OTHER_RANGE), *kinds, *players


def _aside(state: State) -> Prompt:
    match state.aside:
        case Confirming(reply):
            asked = behind(state)
            typed = reply.channel is Channel.KEYBOARD and Fact.AMBIGUOUS in reply.facts
            if reply.meaning is Meaning.YES and asked.guess is not None:
                core = state.line("meant_yes" if typed else "heard_yes", guess=asked.guess)
            else:
                core = state.line("meant" if typed else "heard", words=read_back(state, reply))
            prompt = yes_or_no_prompt(state, "heard", core, *asked.grammar.topics)
            return replace(prompt, proposed=reply)
        case Leaving():
            return yes_or_no_prompt(state, "end", state.line("end"))
        case Keeping():
            return yes_or_no_prompt(state, "keep", state.line("keep"))
        case Paused(kind):
            topics = KINDS["paused"] + (() if kind == "paused" else behind(state).grammar.topics)
            core = state.line("paused_yes" if state.settings.has_a_spoken_menu else kind)
            wake = choices_of(state, Meaning.CONTINUE)
            return Prompt("paused", grammar_for(state, *topics), core, choices=wake)
        case Menu(at):
            item = menu_items(behind(state))[at]
            core = state.line("menu_item", label=item.label)
            return replace(yes_or_no_prompt(state, "menu", core), proposed=item.reply)
        case Chatting():
            grammar, core = behind(state).grammar, state.line("small_talk")
            return Prompt("small-talk", grammar, core, choices=_small_talk(state, grammar))
        case Picking(purpose):
            core = state.line("who_plays" if purpose is Meaning.PROFILE else "against_whom")
            players = (
                Choice(state.name_of(each), Reply(Naming(purpose, each.name), each.name))
                for each in state.others
            )
            choices = *players, choice_of(state, Meaning.NO, "nobody")
            grammar = grammar_for(state, *behind(state).grammar.topics, "who")
            return Prompt("player", grammar, core, choices=choices)
        case EnteringRange(low):
            return number_prompt(state, state.line("lowest" if low is None else "highest"))
    raise AssertionError("there is no aside")


def _small_talk(state: State, grammar: Grammar) -> tuple[Choice, ...]:
    """Return the remarks that can be picked. Each means what it would if it were typed."""
    keys = *_SMALL_TALK, "method" if state.result or state.previous else "not_sure"
    higher = state.label(Meaning.HIGHER.value)
    phrases = (line(state.language, f"small_talk.{key}", higher=higher) for key in keys)
    choices = (Choice(phrase, grammar.read(phrase.shown)) for phrase in phrases)
    return *choices, choice_of(state, Meaning.REPEAT, "nothing")


def _offers(state: State, prompt: Prompt) -> tuple[Choice, ...]:
    """Return what a switch or the spoken menu goes through: what can apply, the likeliest first."""
    # At "Shall we stop?", staying comes first.
    first = prompt.choices[::-1] if prompt.about == "end" else prompt.choices
    useless = _useless(state)
    commands = [choice for choice in prompt.commands if choice.reply.meaning not in useless]
    if state.can_reopen and not state.asides:  # The winning press may have been a slip.
        first += tuple(choice for choice in commands if choice.reply.meaning is Meaning.UNDO)
    rest = tuple(choice for choice in commands if choice not in first)
    if len(first) > _SHORT_LIST:
        return first + rest
    # The answers come round twice, so that missing one does not cost a tour of the commands.
    between = _SHORT_LIST - 1 if len(first) == 1 else 0  # A lone one would sound like a stutter.
    return first + rest[:between] + first + rest[between:]


def _useless(state: State) -> set[Meaning]:
    mode, settings = state.mode, state.settings
    applies = {
        Meaning.UNDO: state.is_keying or (state.is_playing and mode.can_undo) or state.can_reopen,
        Meaning.STATUS: state.is_playing or mode.standing,
        Meaning.RESTART: state.is_playing,
        Meaning.RECAP: mode.game.log or state.previous,
        Meaning.SCORES: mode.standing or state.has_won,
    }
    for meaning in ADJUSTMENTS:
        key, value = adjusted(settings, meaning)
        is_noticeable = settings.speaks or meaning in _PACES
        applies[meaning] = is_noticeable and value != getattr(settings, key)
    return {meaning for meaning, can_apply in applies.items() if not can_apply}
