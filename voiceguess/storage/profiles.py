"""A profile is all that is kept of one player, in one file that the player's key names.

key        player                            file
"Mia"      one who has a name                profiles/Mia.json
"~3f9c…"   the guest of one browser          guests/3f9c….json
""         the terminal's, who has no name   scores.json, which holds only wins and matches
"""

import contextlib
import json
import re
import secrets
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from voiceguess.dialog.modes import FOR_ONE
from voiceguess.dialog.players import Choices, Player
from voiceguess.engine.tally import Record
from voiceguess.language.intents import Meaning
from voiceguess.language.names import folded
from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.settings import JOINERS, SETTINGS, OneOf, is_plain_text
from voiceguess.storage import files, scores
from voiceguess.storage.files import entries, items
from voiceguess.storage.words import Words, is_a_word

FORMAT = 2  # In format 1 a profile has only `words`, and scores.json only `wins`.
NAMELESS = ""
LONGEST_NAME = 100  # characters
MOST_PLAYERS = 5000  # There may be as many guests again.
LOOKS = 56  # The page has 8 colours and 7 pictures.

GUEST_KEY = re.compile(r"~[0-9a-f]{24}")
NAMED_KEY = re.compile(r"[^\W_][\w -]{0,39}(?<! )")

_WAYS = "input", "switch", "output", "language"
_CHOICES = {key: each.takes for key, each in SETTINGS.items() if each.on_page or key in _WAYS}
_CHOICES["kind"] = OneOf(tuple(FOR_ONE))

Report = Callable[[FileProblem], None]


class Deleted(FileProblem):
    """The player's profile is gone, and must not come back with their next score."""

    fault = "deleted"


@dataclass(frozen=True)
class Profile:
    name: str = ""
    look: int = 0
    choices: Choices = field(default_factory=dict)
    scores: Record = Record()
    words: Words = field(default_factory=dict)
    moved: tuple[str, ...] = ()  # These mark what has been moved here from a browser's storage.
    is_whole: bool = True  # If it is not, something in the file was damaged and is left out.

    def taught(self, words: Words) -> "Profile":
        return replace(self, words=self.words | words)

    def as_player(self, key: str) -> Player:
        return Player(key, self.name, self.look, self.choices, self.scores, bool(self.words))


def folder() -> Path:
    return files.data_folder() / "profiles"


def path(key: str) -> Path:
    if key == NAMELESS:
        return files.data_folder() / "scores.json"
    if GUEST_KEY.fullmatch(key):
        return files.data_folder() / "guests" / f"{key[1:]}.json"
    if not NAMED_KEY.fullmatch(key):
        raise ValueError(f"{key[:60]!r} is not the key of a profile")
    return folder() / f"{key}.json"


def new_guest() -> str:
    """Return the key for a guest. Nothing is stored until they have a result or make a choice."""
    return f"~{secrets.token_hex(12)}"


def is_a_name(name: object) -> bool:
    is_text = isinstance(name, str) and len(name) <= LONGEST_NAME and is_plain_text(name)
    return is_text and folded(name).strip(f"{JOINERS} ") != ""


def read(key: str) -> Profile:
    """Return a profile, with the default in place of each damaged value. This writes nothing."""
    try:
        stored = files.read_json(path(key), FORMAT)
    except files.Damaged:
        return replace(_parsed(key, {}), is_whole=False)
    if stored is None and NAMED_KEY.fullmatch(key):
        raise Deleted("This player has been deleted, so nothing more is kept for them.")
    profile = _parsed(key, stored or {})
    # A value was damaged if it would not be written back as it was read.
    rewritten = _as_json(key, profile)
    kept = (rewritten.get(name) == value for name, value in entries(stored) if name != "format")
    return replace(profile, is_whole=all(kept))


def load(key: str, report: Report) -> Profile:
    """Return a profile. If it is damaged, first set a copy aside and report that."""
    profile = read(key)
    return profile if profile.is_whole else update(key, lambda same: same, report)


def update(key: str, change: Callable[[Profile], Profile], report: Report) -> Profile:
    """Change a profile as it now stands on the disk, so that no other game's change is lost."""
    with _holding(key, report) as profile:
        if GUEST_KEY.fullmatch(key) and not path(key).exists():
            _check_the_limit(path(key).parent)
        write(key, profile := change(profile))
    return profile


def write(key: str, profile: Profile) -> None:
    """Write a whole profile. Use this inside `files.changing`."""
    text = json.dumps(_as_json(key, profile), indent=None if profile.words else 1)
    files.write(path(key), f"{text}\n".encode())


def delete(key: str) -> None:
    """Delete a profile, with any damaged copies, since those hold the taught words too."""
    with files.changing(file := path(key)):
        for each in (*file.parent.glob(f"{file.name}.damaged-*"), file):
            each.unlink(missing_ok=True)


@contextlib.contextmanager
def handing_over(guest: str, report: Report) -> Iterator[Profile]:
    """Yield a guest's profile, and empty it once it has been saved under a name."""
    with _holding(guest, report) as profile:
        yield profile
        write(guest, Profile(moved=profile.moved))


def choices_of(stored: object) -> dict[str, Any]:
    """Return those of the stored choices that are valid, as Settings holds them."""
    choices = {}
    for key, value in entries(stored):
        with contextlib.suppress(KeyError, UsageProblem):
            parsed = _CHOICES[key].parse(value)
            if parsed is not None or (value is None and key in ("min", "max")):
                choices[key] = parsed
    return choices


@contextlib.contextmanager
def _holding(key: str, report: Report) -> Iterator[Profile]:
    with files.changing(file := path(key)):
        if not (profile := read(key)).is_whole:
            kept = f"It is kept as {files.set_aside(file)}, and what is damaged starts afresh."
            report(files.Damaged(f"{file} is damaged. {kept}"))
        yield replace(profile, is_whole=True)


def _check_the_limit(guests: Path) -> None:
    if sum(1 for _ in guests.glob("*.json")) >= MOST_PLAYERS:
        raise FileProblem(
            f"{guests} holds {MOST_PLAYERS:,} guests, which is the limit. Delete some."
        )


def _parsed(key: str, stored: Mapping[str, Any]) -> Profile:
    name, look = stored.get("name"), stored.get("look")
    return Profile(
        (str(name) if is_a_name(name) else key) if NAMED_KEY.fullmatch(key) else "",
        look if type(look) is int and 0 <= look < LOOKS else zlib.crc32(key.encode()) % LOOKS,
        choices_of(stored.get("choices")),
        scores.record_of(stored),
        {Meaning(word): v for word, v in entries(stored.get("words")) if is_a_word(word, v)},
        tuple(mark for mark in items(stored.get("moved")) if isinstance(mark, str)),
    )


def _as_json(key: str, profile: Profile) -> dict[str, Any]:
    record = scores.as_json(profile.scores)
    if key == NAMELESS:
        return {"format": FORMAT, "wins": record["wins"], "matches": record["matches"]}
    about = {"name": profile.name, "look": profile.look, "choices": dict(profile.choices)}
    words = {meaning.value: examples for meaning, examples in profile.words.items()}
    return {"format": FORMAT, **about, **record, "moved": list(profile.moved), "words": words}
