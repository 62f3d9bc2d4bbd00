"""Each line of the game has two forms: one to show, and one for the speech engine to say."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from voiceguess.language import notation
from voiceguess.language.record import Language


@dataclass(frozen=True)
class Text:
    shown: str = ""
    spoken: str = ""

    def __bool__(self) -> bool:
        return bool(self.shown)

    def __add__(self, other: Text) -> Text:
        return Text(f"{self.shown} {other.shown}".strip(), f"{self.spoken} {other.spoken}".strip())

    def capitalized(self) -> Text:
        return Text(self.shown[:1].upper() + self.shown[1:], self.spoken)


Value = Text | str | int | Fraction


def line(language: Language, key: str, turn: int = 0, /, **values: Value) -> Text:
    """Fill in a line of lines.toml, such as game.hello. Writing {Name} capitalises that value."""
    wordings = language.lines[key]
    template = wordings if isinstance(wordings, str) else wordings[turn % len(wordings)]
    texts = {name: as_text(language, value) for name, value in values.items()}
    texts |= {name.capitalize(): text.capitalized() for name, text in texts.items()}
    shown = template.format_map({name: text.shown for name, text in texts.items()})
    spoken = template.format_map({name: text.spoken for name, text in texts.items()})
    return Text(shown, language.rewritten("spoken", spoken))


def as_text(language: Language, value: Value) -> Text:
    """Return the value as a Text. A number is shown in digits and spoken in words."""
    if isinstance(value, Text):
        return value
    if isinstance(value, str):
        return Text(value, value)
    return Text(notation.shown(language, value), notation.spoken(language, value))


def counted(language: Language, count: int, noun: str) -> Text:
    return line(language, f"noun.{noun}", language.plural(count), count=count)


def listed(language: Language, items: list[Text], joint: str = "or") -> Text:
    """Join the items into a list such as "a, b or c"."""
    *first, last = items
    if not first:
        return last
    others = Text(", ".join(item.shown for item in first), ", ".join(item.spoken for item in first))
    return line(language, f"label.{joint}", others=others, last=last)
