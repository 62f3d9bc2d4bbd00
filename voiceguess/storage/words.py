"""A player's taught words are kept as features of their examples, and never as recordings."""

from collections.abc import Iterable

from voiceguess.language.intents import Meaning
from voiceguess.language.replies import Example

BANDS = 25
FEWEST_EXAMPLES, MOST_EXAMPLES = 2, 20  # of one meaning
MOST_FRAMES = 1300
_LASTING_EXAMPLES = 10  # The first examples, from `teach` or soon after, are never dropped.
TEACHABLE = (
    *(Meaning.HIGHER, Meaning.LOWER, Meaning.YES, Meaning.NO, Meaning.END, Meaning.READY),
    *(Meaning.UNDO, Meaning.REPEAT, Meaning.HELP, Meaning.STATUS, Meaning.PAUSE, Meaning.CONTINUE),
)

Words = dict[Meaning, list[Example]]


def extended(words: Words, learnt: Iterable[tuple[Meaning, Example]]) -> Words:
    """Add examples to words that are known. If one is full, keep its first and its newest."""
    words = {word: list(examples) for word, examples in words.items()}
    for word, example in learnt:
        if examples := words.get(word):
            examples.append(example)
            if len(examples) > MOST_EXAMPLES:
                del examples[_LASTING_EXAMPLES]
    return words


def is_a_word(meaning: str, examples: list[Example]) -> bool:
    """Tell whether a stored value holds the examples of a meaning that can be taught."""
    has_a_meaning = meaning in (each.value for each in TEACHABLE)
    has_examples = _list_of(examples, FEWEST_EXAMPLES, MOST_EXAMPLES)
    return has_a_meaning and has_examples and all(map(_is_example, examples))


def _is_example(frames: Example) -> bool:
    return _list_of(frames, 1, MOST_FRAMES) and all(
        _list_of(frame, BANDS, BANDS)
        and all(type(value) in (int, float) and abs(value) < 300 for value in frame)
        for frame in frames
    )


def _list_of(value: object, fewest: int, most: int) -> bool:
    return isinstance(value, list) and fewest <= len(value) <= most
