"""A line in its two forms: one for the eye, and one for the speech engine."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from voiceguess.language import numerals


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


def fill(template: str, **values: Value) -> Text:
    """Numbers become digits in one form and words in the other."""
    texts = {name: _as_text(value) for name, value in values.items()}
    return Text(
        template.format_map({name: text.shown for name, text in texts.items()}),
        template.format_map({name: text.spoken for name, text in texts.items()}),
    )


def counted(count: int | Fraction, noun: str) -> Text:
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return fill("{count} {noun}", count=count, noun=noun + ending)


def listed(items: list[Text], last_joint: str = "or") -> Text:
    """a, b or c"""
    *first, last = items
    if not first:
        return last
    start = Text(", ".join(item.shown for item in first), ", ".join(item.spoken for item in first))
    return fill("{start} {joint} {last}", start=start, joint=last_joint, last=last)


def _as_text(value: Value) -> Text:
    if isinstance(value, Text):
        return value
    if isinstance(value, str):
        return Text(value, value)
    return Text(numerals.shown(value), numerals.spoken(value))
