"""Replies that can be picked, each with its label."""

from functools import cache

from voiceguess.dialog.describing import describe
from voiceguess.dialog.events import Choice
from voiceguess.dialog.state import COMPUTER_GUESSES, FIB, MATCH, PLAYER_GUESSES, State, Style
from voiceguess.engine.game import Said
from voiceguess.engine.rules import Rules
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import AnyMeaning, Meaning, NewRange, plain
from voiceguess.language.record import Language
from voiceguess.language.replies import Reply
from voiceguess.language.text import line

_READY_MADE_RANGES = (10, 100, 1000)
_SMALL_TALK = "hello thanks name teasing cheating too_hard forgot confession definition".split()


def games(state: State) -> tuple[Choice, ...]:
    words = {high: state.label("up_to", high=str(high)).shown for high in _READY_MADE_RANGES}
    ranges = (Reply(NewRange(None, high), text) for high, text in words.items())
    other_way = COMPUTER_GUESSES if state.you_guess else PLAYER_GUESSES
    return (
        *(Choice(describe(state, reply), reply) for reply in ranges),
        *of(state, Meaning.OTHER_RANGE, Meaning.ANY_NUMBER, other_way, MATCH),
        _worded(state, "no_fibs", COMPUTER_GUESSES) if state.may_fib else of(state, FIB)[0],
        *rivals(state),
    )


def small_talk(state: State, listening: Grammar) -> tuple[Choice, ...]:
    """Each means what it would if it were typed."""
    keys = *_SMALL_TALK, "method" if state.result or state.previous else "not_sure"
    higher = state.label(Said.HIGHER.value)
    phrases = (line(state.language, f"small_talk.{key}", higher=higher) for key in keys)
    choices = (Choice(phrase, listening.read(phrase.shown)) for phrase in phrases)
    return (*choices, _worded(state, "nothing", Meaning.REPEAT))


def rivals(state: State) -> tuple[Choice, ...]:
    steps = {Meaning.EASIER: -1, Meaning.HARDER: +1} if state.match else {}
    return of(state, *(means for means, step in steps.items() if state.rival.stepped(step)))


def of(state: State, *meanings: AnyMeaning) -> tuple[Choice, ...]:
    return _labelled(state.language, state.style.kids, meanings)


def _worded(state: State, key: str, meaning: AnyMeaning) -> Choice:
    return Choice(state.label(key), Reply(plain(meaning), words=state.label(key).shown))


@cache
def _labelled(
    language: Language, kids: bool, meanings: tuple[AnyMeaning, ...]
) -> tuple[Choice, ...]:
    """Every question has some twenty of these, and nothing else changes their words."""
    state = State(Rules(), style=Style(language, kids))
    labels = {meaning: describe(state, Reply(plain(meaning))) for meaning in meanings}
    return tuple(
        Choice(label, Reply(plain(means), words=label.shown)) for means, label in labels.items()
    )
