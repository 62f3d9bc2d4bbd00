"""Makes the page's form from the declarations of the settings, and choices from what it holds.

Three fields are not a setting as it stands: `kind`, `input` with its extra "sound", and `silent`.
"""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from voiceguess.dialog.modes import FOR_ONE, MODES
from voiceguess.dialog.questions import READY_MADE_RANGES
from voiceguess.language import notation
from voiceguess.language.record import Language
from voiceguess.language.text import line
from voiceguess.problems import UsageProblem
from voiceguess.settings import (
    INPUTS,
    SETTINGS,
    Between,
    Group,
    OneOf,
    Setting,
    Settings,
    Toggle,
    Whole,
    whole_number,
)
from voiceguess.web.limits import Refusal

_FIELDS = {key: setting for key, setting in SETTINGS.items() if setting.on_page}
_NUMBERS = [key for key, setting in _FIELDS.items() if isinstance(setting.takes, Whole)]
_KINDS = sorted(FOR_ONE, key=lambda name: (name != Settings.kind, not MODES[name].has_a_range))
_GAME = (
    '<button type="button" value="{}">'
    '<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg><span>{}</span></button>'
)


def fields_of(settings: Settings) -> dict[str, Any]:
    """Return what each field shows. A number is in plain digits, which every language reads."""
    fields = {key: getattr(settings, key) for key in _FIELDS}
    by_sound = settings.input == "switch" and settings.needs_microphone
    return fields | {
        **{key: "" if fields[key] is None else notation.plain(fields[key]) for key in _NUMBERS},
        "kind": settings.kind,
        "input": "sound" if by_sound else settings.input,
        "silent": settings.output == "text",
        "language": settings.locale.code,
    }


def choices_in(fields: Mapping[str, Any], host: Settings, language: Language) -> dict[str, Any]:
    """Return the choices that some fields hold. Raise Refusal for a bad number that was typed."""
    choices: dict[str, Any] = {}
    for key, value in fields.items():
        match key, value:
            case "kind", str() if value in MODES:
                choices[key] = value
            case "input", "sound":
                choices |= {"input": "switch", "switch": "sound"}
            case "input", _:
                choices |= {"input": SETTINGS[key].checked(value), "switch": "key"}
            case "silent", bool():
                is_braille = host.screen_reader and host.output == "speech"  # No reader speaks.
                choices["output"] = "text" if value else "speech" if is_braille else "auto"
            case _, str() if key in _NUMBERS:
                choices[key] = _number(language, key, value)
            case _ if key == "language" or key in _FIELDS.keys() - _NUMBERS:
                choices[key] = SETTINGS[key].checked(value)
            case _:
                raise UsageProblem(f"The form has no such field or value: {key[:40]!r}.")
    return choices


def games(language: Language) -> str:
    """Return the start screen's pictures as HTML: one for each kind of game that has a range."""
    words, modes = language.table("page"), (MODES[kind] for kind in _KINDS)
    pictured = (mode for mode in modes if mode.has_a_range)
    return "".join(_GAME.format(m.name, m.meaning.value, escape(words[m.name])) for m in pictured)


def ranges(settings: Settings, language: Language) -> list[dict[str, object]]:
    """Return the start screen's ranges. If the player's own is another, it replaces the widest."""
    chosen = settings.ends if MODES[settings.kind].has_a_range else None
    offered = [(1, high) for high in READY_MADE_RANGES]
    if chosen and chosen not in offered:
        offered[-1] = chosen
    return [
        {
            "min": notation.plain(low),
            "max": notation.plain(high),
            "label": line(language, "game.picture_range", low=low, high=high).shown,
            "isChosen": (low, high) == chosen,
        }
        for low, high in offered
    ]


def fieldsets(language: Language) -> str:
    """Return the fields as HTML, with their labels from the language's table `page`."""
    words = {key: escape(text) for key, text in language.table("page").items()}
    ways = *INPUTS, "sound"
    sections = {
        Group.GAME: [f"<legend>{words['kind']}</legend>", *_radios("kind", _KINDS, words)],
        Group.INPUT: [f"<legend>{words['input']}</legend>", *_radios("input", ways, words)],
        Group.OUTPUT: [f"<legend>{words['output']}</legend>", _checkbox("silent", words)],
    }
    for setting in _FIELDS.values():
        sections[setting.group].append(_field(setting, words))
    return "".join(f"<fieldset>{''.join(fields)}</fieldset>" for fields in sections.values())


def _field(setting: Setting, words: Mapping[str, str]) -> str:
    key, label = setting.key, words[setting.key]
    match setting.takes:
        case Toggle():
            return _checkbox(key, words)
        case Between(least, most, step, unit):
            scale = f'min="{least}" max="{most}" step="{step}" data-unit="{unit}"'
            slider = f'<input type="range" name="{key}" {scale}>'
            return f'<label class="above slider">{label} {slider}</label>'
        case OneOf(values):
            options = (f'<option value="{v}">{words[f"{key}_{v}"]}</option>' for v in values)
            control = f'<select name="{key}">{"".join(options)}</select>'
        case _:
            control = f'<input type="text" name="{key}" maxlength="2000" autocomplete="off">'
    return f'<label class="above">{label} {control}</label>'


def _checkbox(name: str, words: Mapping[str, str]) -> str:
    return f'<label><input type="checkbox" name="{name}"> {words[name]}</label>'


def _radios(name: str, values: Iterable[str], words: Mapping[str, str]) -> list[str]:
    radio = '<label><input type="radio" name="{}" value="{}"> {}</label>'
    return [radio.format(name, value, words[value]) for value in values]


def _number(language: Language, key: str, text: str) -> int | None:
    try:
        return whole_number(text, language) if text.strip() else None
    except UsageProblem:
        raise Refusal(422, "not_a_number", label=line(language, f"page.{key}")) from None
