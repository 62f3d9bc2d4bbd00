"""A browser remembers its guest, and who played last, in two cookies that the server sets.

Unlike a script's storage, such a cookie holds for every port of a host, and Safari does not erase
it after a week away.
"""

from urllib.parse import quote, unquote

from aiohttp import web

from voiceguess.storage import profiles

_GUEST, _PLAYER = "voiceguess-guest-1", "voiceguess-player-1"  # Each ends in its format.
_LIFE_SECS = 400 * 24 * 3600  # Chrome allows no more. Each visit starts the time again.


def guest(request: web.Request, response: web.Response) -> str:
    """Return the key of this browser's guest, and give it one if it has none."""
    key = guest_or(request, profiles.new_guest())
    _set(response, _GUEST, key, "/")  # It is of no use without the secret, and outlives it.
    return key


def guest_or(request: web.Request, otherwise: str) -> str:
    """Return the guest in the cookie. A browser that refuses cookies names the one it was given."""
    keys = request.cookies.get(_GUEST, ""), otherwise
    if not (valid := [key for key in keys if profiles.GUEST_KEY.fullmatch(key)]):
        raise ValueError("there is no guest")
    return valid[0]


def player(request: web.Request) -> str:
    return unquote(request.cookies.get(_PLAYER, ""))


def remember_player(response: web.Response, key: str, path: str) -> None:
    """The key may hold a name, so `path` keeps it from the host's other servers."""
    _set(response, _PLAYER, quote(key), path)


def _set(response: web.Response, name: str, value: str, path: str) -> None:
    # A strict cookie would be missing when the page is opened from a QR code or a file.
    response.set_cookie(name, value, max_age=_LIFE_SECS, path=path, httponly=True, samesite="Lax")
