"""A prompt is built from these parts: its choices, its grammar and the two common shapes."""

from voiceguess.dialog.describing import describe
from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.state import State
from voiceguess.engine.rules import Number
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.intents import AnyMeaning, Intent, Keypress, Meaning, plain
from voiceguess.language.record import Language
from voiceguess.language.replies import Reply
from voiceguess.language.text import Text, Value

_DIGITS = tuple("1234567890")
# Every question has some twenty of these, and only the language and --kids change their words.
_LABELLED: dict[tuple[Language, bool, AnyMeaning, str], Choice] = {}


def choice_of(state: State, meaning: AnyMeaning, label_key: str = "") -> Choice:
    key = state.language, state.settings.kids, meaning, label_key
    if key not in _LABELLED:
        label = state.label(label_key or meaning.value)
        _LABELLED[key] = Choice(label, Reply(plain(meaning), label.shown))
    return _LABELLED[key]


def choices_of(state: State, *meanings: AnyMeaning) -> tuple[Choice, ...]:
    return tuple(choice_of(state, meaning) for meaning in meanings)


def choice_for(state: State, intent: Intent) -> Choice:
    """Return the choice for an intent that names a value, such as a number or a key."""
    label = describe(state, Reply(intent))
    return Choice(label, Reply(intent, label.shown))


def grammar_for(state: State, *topics: str) -> Grammar:
    if state.settings.has_a_spoken_menu:
        topics += KINDS["yes-no"]  # "No" leads to the menu, and "yes" has to do for "continue".
    names = tuple(each.name for each in state.roster if each.name) if "games" in topics else ()
    return grammar(state.language, tuple(dict.fromkeys(topics)), state.settings.phrases, names)


def guess_again(state: State, guess: Number) -> Text:
    return state.line("recheck_terse" if state.settings.screen_reader else "recheck", guess=guess)


def yes_or_no_prompt(state: State, about: str, core: Text, *more_topics: str) -> Prompt:
    both = choices_of(state, Meaning.YES, Meaning.NO)
    listening = grammar_for(state, *KINDS["yes-no"], *more_topics)
    return Prompt("yes-no", listening, core, choices=both, about=about)


def number_prompt(state: State, core: Text) -> Prompt:
    """Ask for a number. The choices are the keys of a pad, for a player who has to pick."""
    if state.keys:
        number = state.keyed_number
        so_far: Value = state.label("minus") if number is None else number
        core = state.line("so_far", keys=so_far)
        keys = ("done", *_DIGITS, "delete")
    else:
        keys = (*_DIGITS, "minus") if state.takes_negatives else _DIGITS
    pad = tuple(choice_for(state, Keypress(key)) for key in keys)
    return Prompt("number", grammar_for(state, *KINDS["number"]), core, choices=pad)
