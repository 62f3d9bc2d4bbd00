"""Replies that can be picked, each with its label."""

from functools import cache

from voiceguess.dialog.describing import describe
from voiceguess.dialog.events import Choice
from voiceguess.dialog.state import State, Style
from voiceguess.engine.game import Said
from voiceguess.engine.rules import Rules
from voiceguess.language.grammar import Grammar
from voiceguess.language.record import Language
from voiceguess.language.replies import Meaning, Reply
from voiceguess.language.text import line

_READY_MADE_RANGES = (10, 100, 1000)
_SMALL_TALK = "hello thanks name teasing cheating too_hard forgot confession definition".split()


def games(state: State) -> tuple[Choice, ...]:
    words = {high: state.label("up_to", high=str(high)).shown for high in _READY_MADE_RANGES}
    ranges = (Reply(Meaning.RANGE, (high,), text) for high, text in words.items())
    other_way = Meaning.COMPUTER_GUESSES if state.you_guess else Meaning.PLAYER_GUESSES
    return (
        *(Choice(describe(state, reply), reply) for reply in ranges),
        *of(state, Meaning.OTHER_RANGE, Meaning.ANY_NUMBER, other_way, Meaning.MATCH),
        _worded(state, "no_fibs", Meaning.COMPUTER_GUESSES)
        if state.may_fib
        else of(state, Meaning.FIB)[0],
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


def of(state: State, *meanings: Meaning) -> tuple[Choice, ...]:
    return _labelled(state.language, state.style.kids, meanings)


def _worded(state: State, key: str, meaning: Meaning) -> Choice:
    return Choice(state.label(key), Reply(meaning, words=state.label(key).shown))


@cache
def _labelled(language: Language, kids: bool, meanings: tuple[Meaning, ...]) -> tuple[Choice, ...]:
    """Every question has some twenty of these, and nothing else changes their words."""
    state = State(Rules(), style=Style(language, kids))
    labels = {meaning: describe(state, Reply(meaning)) for meaning in meanings}
    return tuple(Choice(label, Reply(means, words=label.shown)) for means, label in labels.items())
