"""The roster lists the players who have a name. These functions find, add and rename one."""

import contextlib
import glob
import os
import re
import secrets
import unicodedata
from collections import Counter
from dataclasses import replace

from voiceguess.dialog.players import Player, called
from voiceguess.language.names import folded
from voiceguess.language.record import ENGLISH
from voiceguess.language.text import line
from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.storage import files, profiles
from voiceguess.storage.profiles import LONGEST_NAME, LOOKS, MOST_PLAYERS, Profile, Report

# Such a name is safe for a file on every system, and lets people find their own.
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z][a-z -]{0,38}[a-z]", re.A | re.I)
_MOST_LISTED = 30  # A message lists no more players than this.

# Each file's player is kept with the file's stamp, since a game looks at every turn.
_seen: dict[str, tuple[tuple[int, int, int], Player]] = {}


class BadName(UsageProblem):
    def __init__(self, key: str, **values: str | int) -> None:
        """Take the key of a message in each language's lines. The English one is this problem's."""
        super().__init__(line(ENGLISH, f"message.{key}", **values).shown)
        self.key, self.values = key, values


def player(key: str, report: Report | None = None) -> Player:
    """Return the player with this key. A damaged profile is mended only if that can be reported."""
    return _player_in(str(profiles.path(key)), key, report)


def forget(key: str) -> None:
    """Drop what was seen of a file that has been changed, perhaps too quickly for its stamp."""
    _seen.pop(str(profiles.path(key)), None)


def keys() -> list[str]:
    names = glob.iglob("*.json", root_dir=profiles.folder())
    return [*filter(profiles.NAMED_KEY.fullmatch, (name.removesuffix(".json") for name in names))]


def everyone() -> list[Player]:
    """Return the players in the order of their names, leaving out any who cannot be read."""
    players, folder = [], str(profiles.folder())  # A Path for each would be far slower.
    for key in keys():
        with contextlib.suppress(FileProblem):
            players.append(_player_in(os.path.join(folder, f"{key}.json"), key))
    return sorted(players, key=lambda each: (folded(each.name), each.name))


def find(name: str) -> Player:
    """Return the player with this name, or raise a problem that says how to make one."""
    players = everyone()
    if found := called(name, players):
        return found
    if name in keys():
        player(name)  # If that file cannot be read, this raises with the reason.
    others = ", ".join(each.name for each in players[:_MOST_LISTED])
    add, teach = f"profiles --add {quoted(name)}", f"teach --profile {quoted(name)}"
    raise UsageProblem(
        f'There is no profile "{name}". '
        f"Make it with `voiceguess {add}`, or `voiceguess {teach}`."
        + (f" There are: {others}{'…' if players[_MOST_LISTED:] else '.'}" if players else "")
    )


def add(name: str, profile: Profile | None = None) -> Player:
    """Store a profile under a new name, with the look that the fewest players have."""
    with files.changing(profiles.folder() / "a profile"):
        players = everyone()
        if len(players) >= MOST_PLAYERS:
            raise BadName("too_many_players", most=MOST_PLAYERS)
        name = _free(name, players)
        is_plain = _PLAIN_NAME.fullmatch(name) and not profiles.path(name).exists()
        key, worn = name if is_plain else secrets.token_hex(8), Counter(p.look for p in players)
        profile = replace(
            profile or Profile(), name=name, look=min(range(LOOKS), key=worn.__getitem__)
        )
        profiles.write(key, profile)
    return profile.as_player(key)


def rename(key: str, name: str, report: Report) -> Player:
    """Rename a player. A guest becomes a new player, who keeps all that the guest had."""
    if profiles.GUEST_KEY.fullmatch(key):
        with profiles.handing_over(key, report) as profile:
            return add(name, profile)

    def renamed(profile: Profile) -> Profile:
        return replace(profile, name=_free(name, [p for p in everyone() if p.key != key]))

    return profiles.update(key, renamed, report).as_player(key)


def quoted(name: str) -> str:
    """Return a name for a command to copy, or a stand-in if some shell might obey its signs."""
    signs = {c for c in name if unicodedata.category(c)[0] not in "LMN"}
    if not name[:1].isalnum() or signs - set(" -_"):
        return "NAME"
    return f'"{name}"' if " " in name else name


def checked(name: str) -> str:
    """Return a name as it is to be stored, or raise BadName."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not profiles.is_a_name(name):
        raise BadName("bad_name", most=LONGEST_NAME)
    return name


def _free(name: str, others: list[Player]) -> str:
    name = checked(name)
    if taken := called(name, others):
        raise BadName("name_taken", name=taken.name)
    return name


def _player_in(file: str, key: str, report: Report | None = None) -> Player:
    stamp = _stamp(file)
    if (seen := _seen.get(file)) and seen[0] == stamp:
        return seen[1]
    profile = profiles.load(key, report) if report else profiles.read(key)
    found = profile.as_player(key)
    if stamp and profile.is_whole:
        _seen[file] = stamp, found
    return found


def _stamp(file: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
