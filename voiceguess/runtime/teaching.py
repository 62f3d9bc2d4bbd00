"""Teaching takes a player's own words, says what is wrong with them, and tries them out.

`voiceguess teach` and the page both use these steps. None of the steps stores anything.
"""

from collections.abc import Iterable, Iterator

from voiceguess.decision import decide
from voiceguess.language.grammar import Grammar, every_question
from voiceguess.language.intents import Meaning
from voiceguess.language.record import Language
from voiceguess.language.replies import Example
from voiceguess.language.text import Text, Value, line
from voiceguess.listening.utterance import Utterance
from voiceguess.problems import AudioProblem
from voiceguess.recognition.calibration import reply_in
from voiceguess.recognition.interpreting import Interpreter
from voiceguess.recognition.recogniser import Opinion
from voiceguess.recognition.taught.matching import TaughtWords, example_of
from voiceguess.runtime.interview import Interview
from voiceguess.storage.words import TEACHABLE, Words

NEEDED = TEACHABLE[:4]
EXAMPLES = 5
_MORE_EXAMPLES = 3  # This many more are taken of each of two words that are too alike.
_MOST_PAIRS = 2  # If more pairs than this are too alike, the sounds themselves must change.
_WAIT_SECS = 8.0  # The player has this long to give each example.
_MOST_MISSES = 3


class Unheard(AudioProblem):
    """The player was asked for a word several times, and no usable sound came."""


class NoWordsYet:
    """This recogniser is for a player who is still teaching: it takes any sound, and knows none."""

    interpreter = Interpreter

    def prepare(self, grammar: Grammar) -> None:
        pass

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Iterator[Opinion]:
        yield from ()


def examples_of(interview: Interview, word: Meaning, count: int = EXAMPLES) -> Iterator[Example]:
    """Ask for a word so many times, and yield each example as it is given."""
    given, misses, key = 0, 0, "first"
    while given < count:
        hearing = interview.ask(worded(interview.language, key, word=word), _WAIT_SECS)
        if hearing and hearing.utterance.complete:
            yield example_of(hearing.utterance.samples)
            given += 1
            misses, key = 0, "last" if given == count - 1 else "again"
            continue
        misses += 1
        if misses == _MOST_MISSES:
            raise Unheard(
                f"I could not hear your {word.value}; the words before it are saved. "
                "Run `voiceguess check` to test the microphone."
            )
        key = "too_long" if hearing else "silence"


def more_examples(interview: Interview, words: Words) -> Iterator[tuple[Meaning, Example]]:
    """Ask for further examples of any words that are too alike."""
    for one, other in [*TaughtWords(words).too_alike()][:_MOST_PAIRS]:
        interview.say(
            worded(interview.language, "more", one=one, other=other, count=_MORE_EXAMPLES)
        )
        for word in (one, other):
            yield from ((word, each) for each in examples_of(interview, word, _MORE_EXAMPLES))


def review(language: Language, words: Words) -> Iterator[tuple[Text, Meaning | None]]:
    """Yield what there is to say of these words, each with the word to redo if there is one."""

    def names(meanings: Iterable[Meaning]) -> str:
        return ", ".join(name_of(language, word) for word in meanings)

    yield worded(language, "known", words=names(words)), None
    for one, other in TaughtWords(words).too_alike():
        yield worded(language, "too_alike", one=one, other=other), other
    if missing := [word for word in NEEDED if word not in words]:
        yield worded(language, "missing", words=names(missing)), None


def unrecognised(interview: Interview, words: Words, tried: Iterable[Meaning]) -> Iterator[Meaning]:
    """Ask for each word once and say how it went. Yield those that were not recognised."""
    language = interview.language
    interview.say(worded(language, "try_out"))
    taught, phrases = TaughtWords(words), every_question(language)
    for word in tried:
        hearing = interview.ask(worded(language, "say_yours", word=word), _WAIT_SECS)
        opinion = hearing and taught.match(hearing.utterance.samples, phrases)
        if opinion and decide(reply_in(opinion, phrases)).reply.meaning is word:
            interview.say(worded(language, "recognised", word=word))
        else:
            interview.say(worded(language, "not_recognised"))
            yield word


def worded(language: Language, key: str, **values: Value | Meaning) -> Text:
    gaps = {gap: name_of(language, v) if isinstance(v, Meaning) else v for gap, v in values.items()}
    return line(language, f"teach.{key}", **gaps)


def name_of(language: Language, word: Meaning) -> str:
    return line(language, f"label.{word.value}").shown
