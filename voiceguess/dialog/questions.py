"""Works out the question that a state asks, with all that can be answered or picked there."""

from dataclasses import replace

from voiceguess.dialog.describing import read_back
from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.modes import MODES
from voiceguess.dialog.offers import with_offers
from voiceguess.dialog.prompts import (
    choice_of,
    choices_of,
    grammar_for,
    number_prompt,
    yes_or_no_prompt,
)
from voiceguess.dialog.state import (
    Browsing,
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

READY_MADE_RANGES = (10, 20, 100, 1000)  # Each goes from 1 to this.
_TALK_IN_PLAY = "too_hard not_sure definition forgot confession cheating".split()
_TALK_BETWEEN_GAMES = "hello thanks name joke teasing method".split()


def question(state: State) -> Prompt:
    prompt = _aside(state) if state.asides else _of_the_game(state)
    moves = len(state.mode.game.log) if state.has_begun else None
    ending = state.result and (state.result, state.mode.play_again)
    topic = state.games_begun, moves, ending, state.asides, state.keys
    return with_offers(state, replace(prompt, topic=topic, possible=_possible(state)))


def behind(state: State) -> Prompt:
    """Return the question that the newest aside interrupted."""
    return question(replace(state, asides=state.asides[:-1]))


def menu_items(prompt: Prompt) -> list[Choice]:
    """Return everything at a question that a player with only the four answers cannot say."""
    answers = (Meaning.HIGHER, Meaning.LOWER, Meaning.YES, Meaning.NO, Meaning.READY)
    return [item for item in dict.fromkeys(prompt.offers) if item.reply.meaning not in answers]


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
        for high in READY_MADE_RANGES
        if state.mode.ends != (1, high)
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
        case Browsing(opened_by):
            asked, nothing = behind(state), choice_of(state, Meaning.NO, "nothing")
            if opened_by is Meaning.SMALL_TALK:
                asking, key, items = "small-talk", "small_talk", _small_talk(state, asked.grammar)
            else:
                asking, key, items = "choice", "which_one", asked.lists.get(opened_by, ())
            return Prompt(asking, asked.grammar, state.line(key), choices=(*items, nothing))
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
    keys = _TALK_IN_PLAY if state.is_playing else _TALK_BETWEEN_GAMES
    higher = state.label(Meaning.HIGHER.value)
    phrases = (line(state.language, f"small_talk.{key}", higher=higher) for key in keys)
    return tuple(Choice(phrase, grammar.read(phrase.shown)) for phrase in phrases)
