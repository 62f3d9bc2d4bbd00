"""Makes the page's form from the declarations of the settings, and settings from what it holds.

A browser stores its choices under the names of the form's fields, so those names must not change.
Three fields are not a setting as it stands: `kind`, `input` with its extra "sound", and `silent`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from typing import Any

from voiceguess.dialog.modes import MODES, conflict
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
NUMBERS = [key for key, setting in _FIELDS.items() if isinstance(setting.takes, Whole)]
# A game that is under way knows these better than its page does, since they can change in play.
OF_THE_GAME = ["kind", *(key for key, setting in _FIELDS.items() if setting.group is Group.GAME)]


def choices_in(settings: Settings, only: Iterable[str] = ()) -> dict[str, Any]:
    """Return what each field shows. A number is in plain digits, which every language reads."""
    choices = {key: getattr(settings, key) for key in _FIELDS}
    by_sound = settings.input == "switch" and settings.needs_microphone
    choices |= {
        **{key: "" if choices[key] is None else notation.plain(choices[key]) for key in NUMBERS},
        "kind": settings.kind,
        "input": "sound" if by_sound else settings.input,
        "silent": settings.output == "text",
    }
    return {key: choices[key] for key in only or choices}


def settings_with(host: Settings, language: Language, choices: Mapping[str, Any]) -> Settings:
    """Put a browser's own choices on top of the host's settings, or raise a Refusal."""
    chosen = choices_in(host) | dict(choices)
    values = {key: chosen[key] for key in _FIELDS}
    values |= {key: _number(language, key, chosen[key]) for key in NUMBERS}
    by_sound = chosen["input"] == "sound"
    values["input"] = "switch" if by_sound else chosen["input"]
    values["switch"] = "sound" if by_sound else "key"
    is_braille = host.screen_reader and host.output == "speech"  # The reader does not speak.
    values["output"] = "text" if chosen["silent"] else "speech" if is_braille else "auto"
    # The page explains in its lesson view, and not in the captions.
    settings = replace(host.speaking(language).updated(values), kind=chosen["kind"], explain=False)
    if found := conflict(settings):
        raise Refusal(422, "conflict", reason=found.reason)
    return settings


def with_the_game_of(playing: Settings, settings: Settings) -> Settings:
    return replace(settings, **{key: getattr(playing, key) for key in OF_THE_GAME})


def fieldsets(language: Language) -> str:
    """Return the fields as HTML, with their labels from the language's table `page`."""
    words = {key: escape(text) for key, text in language.table("page").items()}
    kinds = sorted(MODES, key=lambda name: (name != Settings.kind, not MODES[name].has_a_range))
    ways = *INPUTS, "sound"
    sections = {
        Group.GAME: [f"<legend>{words['kind']}</legend>", *_radios("kind", kinds, words)],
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
        case Between(least, most, step):
            slider = f'<input type="range" name="{key}" min="{least}" max="{most}" step="{step}">'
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
