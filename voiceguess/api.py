"""The game for programs: one line in, the game's lines out."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from voiceguess.dialog.conversation import Step, Typed, begin, step
from voiceguess.dialog.events import Heard, Prompt, Result, Retracted, Say
from voiceguess.dialog.state import State, Style, usual_range
from voiceguess.engine.rules import Rules
from voiceguess.language.intents import SmallTalk
from voiceguess.language.record import named
from voiceguess.language.replies import Channel, Reply, Verdict

__all__ = ["Conversation", "Question", "Result", "play"]

_MOST_ASKINGS = 20  # of one question; repairing a wrong answer takes two or three


class _Usual(int):
    """The top of the range where none is given, which for a child is lower."""


@dataclass(frozen=True)
class Question:
    """What the computer asks. `asking` and `about` are as in the JSON `prompt` event."""

    text: str
    asking: str
    guess: int | Fraction | None = None
    about: str | None = None


class Conversation:
    """The typed game, from greeting to goodbye. It opens no device and stores nothing."""

    lines: list[str]  # what the game last said
    question: Question | None  # the one that waits; None once the player has left
    result: Result | None  # of the latest game to end

    def __init__(
        self,
        low: int | None = 1,
        high: int | None = _Usual(1024),
        *,
        fractions: bool = False,
        strict: bool = False,
        you_guess: bool = False,
        seed: int | None = None,
        kids: bool = False,
        explain: bool = False,
        language: str = "en",
    ) -> None:
        """Raises ValueError for an unknown language, or for a range that cannot be played."""
        if kids and strict:
            raise ValueError("kids and strict cannot go together: a child is never scolded")
        high = usual_range(kids)[1] if isinstance(high, _Usual) else high
        rules = Rules(low, high, fractions, strict)
        if you_guess and rules.at_most is None:
            raise ValueError("with you_guess the computer needs a range; give low and high")
        style = Style(named(language), kids, explain=explain, channel=Channel.KEYBOARD, aloud=False)
        self.result = None
        self._earlier_result: Result | None = None
        self._note(
            begin(State(rules, you_guess, style, secrets.randbits(64) if seed is None else seed))
        )

    def reply(self, line: str) -> list[str]:
        """Take what the player typed, and return the new `lines`: none once the player has left."""
        if not isinstance(line, str):
            raise TypeError(f"a reply must be a str such as 'higher', not {line!r}")
        self._note(step(self._state, Typed(line)) if self.question else (self._state, []))
        return self.lines

    def _note(self, taken: Step) -> None:
        self._state, events = taken
        self.lines = [event.text.shown for event in events if isinstance(event, Say | Prompt)]
        self.question, self._understood = None, True
        for event in events:
            match event:
                case Prompt(asking=asking, guess=guess, about=about):
                    self.question = Question(" ".join(self.lines), asking, guess, about)
                case Result():
                    self._earlier_result, self.result = self.result, event
                case Retracted():
                    self.result = self._earlier_result
                case Heard(verdict=Verdict.NOTHING | Verdict.UNSURE) | Heard(Reply(SmallTalk())):
                    self._understood = False


def play(
    answer: Callable[[Question], str],
    low: int | None = 1,
    high: int | None = 1024,
    *,
    fractions: bool = False,
    strict: bool = False,
) -> Result:
    """Guess a number from `low` to `high`, or any number if both are None.

    `answer` is called with each question, and returns what a player would type. A reply that
    is not sure to mean something there raises ValueError. So does a player who never gets past a
    question, or has no reply to one that offers no guess, and so does an empty or too large range.
    """
    talk = Conversation(low, high, fractions=fractions, strict=strict)
    talk.reply("ready")
    asked = Counter[object]()
    while not talk.result:
        question = talk.question
        assert question
        asked[question.guess, question.about] += 1
        if asked[question.guess, question.about] > _MOST_ASKINGS:
            raise ValueError(
                f"{_MOST_ASKINGS} replies have not got past this question: {question.text} "
                "Answer a guess with higher, lower or yes."
            )
        talk.reply(line := _reply_to(question, answer))
        if not talk._understood:
            said = " ".join(talk.lines)
            raise ValueError(f"{line[:80]!r} is not a reply to that question. {said}")
    return talk.result


def _reply_to(question: Question, answer: Callable[[Question], str]) -> str:
    try:
        return answer(question)
    except TypeError as error:
        if question.guess is not None:
            raise
        raise ValueError(
            f"There was no reply to a question whose guess is None: {question.text} "
            "Keep to a whole number in the range, or answer such a question with yes or no."
        ) from error
