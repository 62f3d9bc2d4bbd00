"""Replies that can be picked, each with its label."""

from functools import cache

from voiceguess.dialog.describing import describe
from voiceguess.dialog.events import Choice
from voiceguess.dialog.state import State, Style
from voiceguess.engine.game import Said
from voiceguess.engine.rules import Rules
from voiceguess.language.grammar import Grammar
from voiceguess.language.lines import LABELS, SMALL_TALK
from voiceguess.language.replies import Meaning, Reply
from voiceguess.language.text import fill

_READY_MADE_RANGES = (10, 100, 1000)


def games(state: State) -> tuple[Choice, ...]:
    ranges = (Reply(Meaning.RANGE, (high,), f"up to {high}") for high in _READY_MADE_RANGES)
    other_way = Meaning.COMPUTER_GUESSES if state.you_guess else Meaning.PLAYER_GUESSES
    return (
        *(Choice(describe(state, reply), reply) for reply in ranges),
        *of(state, Meaning.OTHER_RANGE, Meaning.ANY_NUMBER, other_way, Meaning.MATCH),
        _worded("no_fibs", Meaning.COMPUTER_GUESSES)
        if state.may_fib
        else of(state, Meaning.FIB)[0],
        *rivals(state),
    )


def small_talk(state: State, listening: Grammar) -> tuple[Choice, ...]:
    """Each means what it would if it were typed."""
    phrases = [*SMALL_TALK, LABELS["ask_method" if state.result or state.previous else "not_sure"]]
    phrases = [phrase.format(higher=state.word(Said.HIGHER.value)) for phrase in phrases]
    choices = (Choice(fill(phrase), listening.read(phrase)) for phrase in phrases)
    return (*choices, _worded("nothing", Meaning.REPEAT))


def rivals(state: State) -> tuple[Choice, ...]:
    steps = {Meaning.EASIER: -1, Meaning.HARDER: +1} if state.match else {}
    return of(state, *(means for means, step in steps.items() if state.rival.stepped(step)))


def of(state: State, *meanings: Meaning) -> tuple[Choice, ...]:
    return _labelled(state.style.kids, meanings)


def _worded(key: str, meaning: Meaning) -> Choice:
    return Choice(fill(LABELS[key]), Reply(meaning, words=LABELS[key]))


@cache
def _labelled(kids: bool, meanings: tuple[Meaning, ...]) -> tuple[Choice, ...]:
    """Every question has some twenty of these, and only `kids` changes their words."""
    state = State(Rules(), style=Style(kids=kids))
    labels = {meaning: describe(state, Reply(meaning)) for meaning in meanings}
    return tuple(Choice(label, Reply(means, words=label.shown)) for means, label in labels.items())
