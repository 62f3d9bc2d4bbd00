"""Lets a program play the game, one typed line at a time."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from voiceguess.decision import Verdict
from voiceguess.dialog.conversation import Transition, Typed, begin, new, step
from voiceguess.dialog.defaults import Defaults
from voiceguess.dialog.events import Heard, Prompt, Result, Retracted, Say
from voiceguess.dialog.modes import conflict
from voiceguess.dialog.modes.any_number import AnyNumber
from voiceguess.dialog.modes.player_guesses import PlayerGuesses
from voiceguess.dialog.players import Player
from voiceguess.engine.rules import LARGEST
from voiceguess.grading import grade, is_whole
from voiceguess.language.intents import SmallTalk
from voiceguess.language.numerals import TooManyDigits
from voiceguess.language.record import named
from voiceguess.language.replies import Channel, Reply
from voiceguess.settings import Settings

__all__ = ["Conversation", "Question", "Result", "grade", "play"]

_MOST_ASKINGS = 20  # Repairing a wrong answer asks one question two or three times.


class _Usual(int):
    """This marks a `high` that was not given, so that a game for kids can have a lower one."""


@dataclass(frozen=True)
class Question:
    """The computer asks this. `asking`, `about` and `hint` are as in the JSON `prompt` event."""

    text: str
    asking: str
    guess: int | Fraction | None = None
    about: str | None = None
    hint: str | None = None


class Conversation:
    """A conversation is the typed game, from greeting to goodbye. It stores nothing."""

    lines: list[str]  # The game last said these.
    question: Question | None  # This one waits for a reply, until the player has left.
    result: Result | None  # This tells how the latest game ended.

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
        secret: int | None = None,
        spoken: bool = False,
    ) -> None:
        """Raise ValueError for an unknown language, or for choices that cannot be played.

        `secret` is the computer's number in the first game in which the player guesses.
        With `spoken`, the lines are worded to be read aloud.
        """
        settings = Settings(
            output="text",
            fractions=fractions,
            strict=strict,
            seed=seed,
            kids=kids,
            explain=explain,
            language=named(language).code,
        )
        settings = _with_range(settings, low, high, you_guess)
        if found := conflict(settings):
            one, other = ({"min": "low", "max": "high"}.get(key, key) for key in found.keys)
            raise ValueError(f"{one} and {other} cannot go together. {found.reason.shown}")
        if secret is not None:
            settings = replace(settings, secret=_checked(secret, settings))
        self.result = None
        self._earlier_result: Result | None = None
        self._is_spoken = spoken
        channel = Channel.VOICE if spoken else Channel.KEYBOARD
        self._note(begin(new(Defaults(settings), Player(), channel=channel), settings))

    def reply(self, line: str) -> list[str]:
        """Take what the player typed, and return the new `lines`: none once the player has left."""
        if not isinstance(line, str):
            raise TypeError(f"a reply must be a str such as 'higher', not {line!r}")
        self._note(step(self._state, Typed(line)) if self.question else (self._state, []))
        return self.lines

    def _note(self, taken: Transition) -> None:
        self._state, events = taken
        texts = [event.text for event in events if isinstance(event, Say | Prompt)]
        self.lines = [text.shown for text in texts if text.spoken or not self._is_spoken]
        self.question, self._understood = None, True
        for event in events:
            match event:
                case Prompt(asking=asking, guess=guess, about=about, hint=said):
                    hint = said.value if said else None
                    self.question = Question(" ".join(self.lines), asking, guess, about, hint)
                case Result():
                    self._earlier_result, self.result = self.result, event
                case Retracted():
                    self.result = self._earlier_result
                case Heard(verdict=Verdict.IGNORE | Verdict.ASK) | Heard(Reply(SmallTalk())):
                    self._understood = False


def _checked(secret: int, settings: Settings) -> int:
    if not is_whole(secret):
        raise ValueError(f"secret must be a whole number such as 7, not {secret!r}")
    if settings.kind == AnyNumber.name:
        raise ValueError("with a secret the computer needs a range; give low and high")
    low, high = settings.ends
    if not low <= int(secret) <= high:
        raise ValueError(f"secret must be from {low} to {high}; change it, or give low and high")
    return int(secret)


def _with_range(settings: Settings, low: int | None, high: int | None, you_guess: bool) -> Settings:
    if low is None and high is None:
        if you_guess:
            raise ValueError("with you_guess the computer needs a range; give low and high")
        return replace(settings, kind=AnyNumber.name)
    if not isinstance(low, int) or not isinstance(high, int):
        raise ValueError("low and high must both be whole numbers, or both be None")
    if max(abs(low), abs(high)) > LARGEST:
        raise TooManyDigits
    kind = PlayerGuesses.name if you_guess else settings.kind
    return replace(settings, kind=kind, min=low, max=None if isinstance(high, _Usual) else high)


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
