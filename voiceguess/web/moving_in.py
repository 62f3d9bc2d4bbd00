"""This module moves to the host the scores and choices that release 1.0.0 kept in a browser.

The page sends the text of its storage, and clears it only when told that the host has it. It may
send the same text twice, from two tabs or after a lost reply, so the profile keeps a mark of it.
"""

import hashlib
import json
from dataclasses import replace
from typing import Any

from voiceguess.engine.tally import Record
from voiceguess.language.record import CODES, named
from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.storage import files, profiles, scores
from voiceguess.storage.files import entries
from voiceguess.storage.profiles import Profile
from voiceguess.web import form
from voiceguess.web.house import Visit
from voiceguess.web.limits import Refusal

_LAST_FORMAT = 2  # Format 1 lacks the matches.


def move_in(visit: Visit, text: str, origin: str) -> bool:
    """Add a browser's storage to the visit's player. Return whether it can now be cleared."""
    try:
        stored = dict(entries(json.loads(text)))
    except (ValueError, RecursionError):
        stored = {}
    if type(version := stored.get("format")) is int and version > _LAST_FORMAT:
        return False
    held = {"wins": stored.get("scores", {}), "matches": stored.get("matches", [])}
    record = scores.record_of(held)
    choices, are_whole = _choices(visit, stored.get("choices", {}))
    content, key = text.encode(errors="replace"), visit.player.key
    # A browser has separate storage for each port, and two of them may well hold the same.
    mark = hashlib.sha256(f"{visit.store.nameless} {origin} ".encode() + content).hexdigest()[:24]
    is_whole = version and are_whole and held.items() <= scores.as_json(record).items()
    if not is_whole and not _set_aside(visit, content, mark):
        return False

    def moved_in(old: Profile) -> Profile:
        if mark in old.moved:
            return old
        both = old.scores.including(record)
        return replace(
            old, scores=both, choices={**choices, **old.choices}, moved=(*old.moved, mark)
        )

    return (record == Record() and not choices) or visit.store.change(key, moved_in)


def _choices(visit: Visit, stored: object) -> tuple[dict[str, Any], bool]:
    """Return the valid choices, and whether that is all of them."""
    # The lesson view belongs to the device.
    fields = {key: value for key, value in entries(stored) if key != "lesson"}
    # A range was stored as it had been typed, and "1.000" is a thousand only in some languages.
    language = named(fields["language"]) if fields.get("language") in CODES else visit.language
    choices: dict[str, Any] = {}
    is_whole = isinstance(stored, dict)
    for key, value in fields.items():
        try:
            choices |= form.choices_in({key: value}, visit.house.settings, language)
        except (Refusal, UsageProblem):
            is_whole = False
    return profiles.choices_of(choices), is_whole


def _set_aside(visit: Visit, content: bytes, mark: str) -> bool:
    profile = profiles.path(visit.player.key)
    copy = profile.with_name(f"{profile.name}.damaged-browser-{mark}")
    try:
        with files.changing(copy):
            files.write(copy, content)
    except FileProblem as problem:
        visit.store.note(problem)
        return False
    visit.store.note(files.Damaged(f"What a browser had stored is damaged. It is kept as {copy}."))
    return True
