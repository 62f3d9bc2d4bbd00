"""The terminal shows a game in one of two ways: as captions for people, or JSON for programs.

Both only ever add lines. Nothing is redrawn or coloured, so a screen reader misses nothing.
"""

import json

from voiceguess.decision import Verdict
from voiceguess.dialog.events import (
    Choice,
    DuelOver,
    Event,
    Heard,
    Prompt,
    Result,
    Retracted,
    Say,
    Seated,
)
from voiceguess.engine.game import Degree
from voiceguess.engine.match import MatchOver
from voiceguess.language import notation
from voiceguess.language.intents import Direction, Naming, WholeNumber
from voiceguess.language.replies import Channel, Fact, Reply
from voiceguess.language.text import Value, line
from voiceguess.runtime.machine import Machine
from voiceguess.runtime.session import Screen
from voiceguess.settings import Settings

_MOST_WORDS_SHOWN = 200  # characters


class Captions(Screen):
    def __init__(self, machine: Machine, settings: Settings) -> None:
        self._machine, self._language = machine, settings.locale
        # With push-to-talk, a screen reader would read the cue into the open microphone.
        self._cue_turns = settings.sounds and not settings.push_to_talk

    def show(self, event: Event) -> None:
        match event:
            case Say(text) | Prompt(text=text) if text:
                self._machine.show(text.shown)
            case Heard(reply, Verdict.IGNORE):
                if reply.channel is Channel.VOICE and Fact.OVERHEARD not in reply.facts:
                    self._note("caption.not_understood")
            case Heard(reply, verdict) if reply.channel is not Channel.KEYBOARD:
                how = "picked" if reply.channel is Channel.SWITCH else "heard"
                how = "unsure" if verdict is Verdict.ASK else how
                self._note(f"caption.{how}", words=reply.words)

    def stage(self, stage: str) -> None:
        if stage == "listening" and self._cue_turns:
            self._note("caption.your_turn")

    def offer(self, choice: Choice) -> None:
        self._note("game.menu_item", label=choice.label)

    def notice(self, text: str) -> None:
        self._machine.warn(text)

    def _note(self, key: str, **values: Value) -> None:
        self._machine.show(f"  {line(self._language, key, **values).shown}")


class JsonLines(Screen):
    def __init__(self, machine: Machine, **in_every_line: object) -> None:
        self._machine, self._in_every_line = machine, in_every_line

    def show(self, event: Event) -> None:
        match event:
            case Say(text) if text:
                self.emit(event="say", text=text.shown)
            case Prompt():
                self.emit(
                    event="prompt", text=event.text.shown, asking=event.asking, **_details(event)
                )
            case Heard(reply, verdict):
                self.emit(event="heard", **heard_fields(reply, verdict))
            case Result(outcome, guesses, number, average, fib):
                numbers = {"number": number, "fib": fib}
                found = {key: notation.plain(n) for key, n in numbers.items() if n is not None}
                so_far = {} if average is None else {"average": average}
                self.emit(event="result", outcome=outcome, guesses=guesses, **found, **so_far)
            case Retracted():
                self.emit(event="retracted")
            case MatchOver(player, computer):
                self.emit(event="match", player=player, computer=computer)
            case DuelOver((_, second), (player, other)):
                self.emit(event="match", player=player, computer=other, against=second.name)
            case Seated(seated):
                self.emit(event="player", name=seated.name)

    def stage(self, stage: str) -> None:
        self.emit(event=stage)

    def offer(self, choice: Choice) -> None:
        self.emit(event="say", text=choice.label.shown, offer=True, **_meaning(choice.reply))

    def notice(self, text: str) -> None:
        self._machine.warn(text)
        self.emit(event="say", text=text, notice=True)

    def emit(self, **fields: object) -> None:
        self._machine.show(json.dumps(fields | self._in_every_line))


def heard_fields(reply: Reply, verdict: Verdict) -> dict[str, object]:
    if verdict is Verdict.IGNORE:
        typed = reply.words[:_MOST_WORDS_SHOWN] if reply.channel is Channel.KEYBOARD else ""
        return {"verdict": verdict.value, "meaning": None, "words": typed}
    return {"verdict": verdict.value, **_meaning(reply), "words": reply.words[:_MOST_WORDS_SHOWN]}


def _meaning(reply: Reply) -> dict[str, object]:
    assert reply.intent
    fields: dict[str, object] = {"meaning": reply.intent.meaning.value}
    match reply.intent:
        case WholeNumber(number):
            fields["number"] = notation.plain(number)
        case Naming(name=name):
            fields["name"] = name
        case Direction(degree=Degree() as degree):
            fields["degree"] = degree.name.lower()
    return fields


def _details(prompt: Prompt) -> dict[str, object]:
    details = {
        "about": prompt.about,
        "guess": None if prompt.guess is None else notation.plain(prompt.guess),
        "at_most": prompt.at_most,
        "hint": prompt.hint and prompt.hint.value,
        **(_meaning(prompt.proposed) if prompt.proposed else {}),
    }
    return {name: value for name, value in details.items() if value is not None}
