"""Playing one game against any source of answers."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from voiceguess.dialog.conversation import Typed, step
from voiceguess.dialog.events import Heard, Prompt, Result, Say
from voiceguess.dialog.state import State, Style
from voiceguess.engine.rules import Rules
from voiceguess.language.replies import Channel, Verdict

__all__ = ["Question", "Result", "play"]


@dataclass(frozen=True)
class Question:
    """What the computer asks. `asking` and `about` are as in the JSON `prompt` event."""

    text: str
    asking: str
    guess: int | Fraction | None = None
    about: str | None = None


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
    means nothing there raises ValueError, as does a range that is empty or too large.
    """
    state = State(Rules(low, high, fractions, strict), style=Style(channel=Channel.KEYBOARD))
    reply = "ready"
    while True:
        state, events = step(state, Typed(reply))
        said = " ".join(event.text.shown for event in events if isinstance(event, Say | Prompt))
        for event in events:
            match event:
                case Result():
                    return event
                case Heard(verdict=Verdict.NOTHING):
                    raise ValueError(f"{reply[:80]!r} is not a reply to that question. {said}")
                case Prompt():
                    reply = answer(Question(said, event.asking, event.guess, event.about))
                    if not isinstance(reply, str):
                        raise TypeError(f"answer must return a str such as 'higher', not {reply!r}")
