"""The routes say what the page may ask for, and who may ask.

A tab has one request under way at a time, and none is held for long. A browser opens only six
connections to a host for all its tabs, and an iPad refuses WebSockets to a home-made certificate.
"""

import asyncio
import contextlib
import html
import json
import re
import secrets
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from string import Template
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from voiceguess.language.grammar import MAX_LINE
from voiceguess.language.record import CODES, ENGLISH, Language, named
from voiceguess.language.text import line
from voiceguess.problems import UsageProblem
from voiceguess.web import card, cookies, form
from voiceguess.web.games import Games, Opening
from voiceguess.web.house import House, Visit, needs_of
from voiceguess.web.limits import Allowance, Limits, Refusal
from voiceguess.web.moving_in import move_in

PAGE = Path(__file__).with_name("page")
_REFUSED = Path(__file__).with_name("refused.html").read_text("utf-8")

_HOLD_SECS = 0.035  # A request waits this long for news, and so may the tap that follows it.
# Python's own table will not do, since on Windows it may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NO_FRAMES = "base-uri 'none'; frame-ancestors 'none'"
# The page of a refusal brings its own style, since our files are behind the secret.
_OWN_STYLE_ONLY = f"default-src 'none'; style-src 'unsafe-inline'; {_NO_FRAMES}"
_HEADERS = {
    "Content-Security-Policy": f"default-src 'self'; {_NO_FRAMES}",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",  # The address is the secret.
    "X-Content-Type-Options": "nosniff",
}
_MISSHAPEN = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Routes:
    def __init__(
        self,
        house: House,
        games: Games,
        secret: str,
        is_our_name: Callable[[str], bool],
        limits: Limits,
    ) -> None:
        self._house, self._games = house, games
        self._visits = Allowance(limits.profiles_rate)
        self._secret, self._is_our_name = secret, is_our_name
        self._most_bytes = limits.request_bytes
        self._files = {
            file.name: file.read_text("utf-8") for file in PAGE.iterdir() if file.suffix in _TYPES
        }
        self.app = web.Application(middlewares=[self._guard], client_max_size=self._most_bytes)
        self.app.add_routes(
            [
                web.get("/{secret}", self._add_the_slash),
                web.get("/{secret}/{file:[^/]*}", self._file),
                web.post("/{secret}/move", self._move),
                web.post("/{secret}/choose", self._choose),
                web.post("/{secret}/players", self._players),
                web.post("/{secret}/open", self._open),
                web.post("/{secret}/exchange", self._exchange),
            ]
        )

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._admit(request)
            response = await handler(request)
        except Refusal as refusal:
            response = _refused(request, refusal, self._language(request))
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _admit(self, request: web.Request) -> None:
        """Check the secret, and the host too, since another site could point its name here."""
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        name = host.rpartition(":")[0] or host
        reached_at = request.get_extra_info("sockname", [None])[0]
        ours = name == reached_at or self._is_our_name(name)
        if not ours or origin not in (None, f"{request.scheme}://{host}"):
            raise Refusal(403, "elsewhere")
        given = request.match_info.get("secret", "")
        if not given.isascii() or not secrets.compare_digest(given, self._secret):
            raise Refusal(403, "no_secret")

    def _language(self, request: web.Request) -> Language:
        """Return the language that the page is in. It asks for its player's with `shown`."""
        shown = request.query.get("shown", "")
        return named(shown) if shown in CODES else self._usual_language(request)

    def _usual_language(self, request: web.Request) -> Language:
        """Return the language in the address, or else the host's, or else the browser's."""
        browsers = re.findall(
            r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower()
        )
        wanted = request.query.get("language"), self._house.settings.language, *browsers
        return next((named(code) for code in wanted if code in CODES), ENGLISH)

    async def _add_the_slash(self, request: web.Request) -> web.Response:
        return web.Response(status=308, headers={"Location": f"/{self._secret}/"})

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["file"] or "index.html"
        if name not in self._files:
            raise Refusal(404, "no_secret")
        response = web.Response(text=self._files[name], content_type=_TYPES[Path(name).suffix])
        if name == "index.html":
            who = {"guest": cookies.guest(request, response), "player": cookies.player(request)}
            response.text = _filled(self._files, self._house, self._language(request), who)
        response.force_close()  # Otherwise each browser would keep six of our few connections.
        return response

    async def _move(self, request: web.Request) -> web.Response:
        async with self._reading(request) as asked:
            visit = await self._visit(request, asked["guest"])
            is_moved = await asyncio.to_thread(move_in, visit, str(asked["text"]), request.host)
        return web.json_response({"moved": is_moved, "notice": visit.notice()})

    async def _choose(self, request: web.Request) -> web.Response:
        async with self._reading(request) as asked:
            visit = await self._visit(request, asked["guest"], asked["player"])
            answer = await asyncio.to_thread(visit.choose, asked["edits"], asked["playing"])
        response = web.json_response(answer | {"notice": visit.notice()})
        if visit.player.key == asked["player"]:
            cookies.remember_player(response, visit.player.key, f"/{self._secret}/")
        return response

    async def _players(self, request: web.Request) -> web.Response:
        async with self._reading(request) as asked:
            visit = await self._visit(request, asked["guest"])
            answer = await asyncio.to_thread(visit.change_players, asked.get("change"))
        return web.json_response(answer | {"notice": visit.notice()})

    async def _visit(self, request: web.Request, guest: str, player: str = "") -> Visit:
        self._visits.spend()
        languages = self._language(request), self._usual_language(request)
        guest = cookies.guest_or(request, guest)
        return await asyncio.to_thread(Visit, self._house, guest, player, *languages)

    async def _open(self, request: web.Request) -> web.Response:
        async with self._reading(request) as asked:
            if (rate := round(asked["rate"])) not in card.RATES:
                raise ValueError(rate)
            visit = await self._visit(request, asked["guest"], asked["player"])
            visit.carry_on_with(asked.get("kind"))
            words = visit.language.table("device")
            faults = {side: words[fault] for side, fault in asked["faults"].items() if fault}
            edits, teaches = visit.choices_in(asked["edits"]), bool(asked.get("teaching"))
            name = str(asked["game"])
        game = self._games.open(name, opening := Opening(visit, edits, teaches, rate, faults))
        assert game.sitting
        seat = {"game": game.name, "sitting": game.sittings}
        answer = {"seat": seat, "listens": game.sitting.listens, "taken": game.taken}
        return web.json_response(answer | {"fitted": needs_of(opening.settings({}))})

    async def _exchange(self, request: web.Request) -> web.Response:
        async with self._reading(request) as asked:
            name, number, serial = str(asked["game"]), asked["sitting"], int(asked["serial"])
            frames, acts = card.decoded(asked.get("sound", "")), list(asked.get("acts", ()))
        game = self._games.visit(name, number)
        if game and asked.get("leaving"):
            game.sleep()
        if not game or not (sitting := game.sitting):
            return web.json_response([("asleep", None)])
        sitting.take(frames, acts)
        game.taken = serial
        return web.json_response(await sitting.outbox.take(_HOLD_SECS))

    @contextlib.asynccontextmanager
    async def _reading(self, request: web.Request) -> AsyncIterator[Any]:
        """Yield the request's JSON. Whatever trips over its shape is the sender's fault."""
        too_large = Refusal(413, "too_large", most=self._most_bytes)
        if (request.content_length or 0) > self._most_bytes:
            raise too_large
        try:
            yield json.loads(await request.read())
        except web.HTTPRequestEntityTooLarge:
            raise too_large from None
        except (*_MISSHAPEN, UsageProblem):
            raise Refusal(400, "garbled") from None


def _refused(request: web.Request, refusal: Refusal, language: Language) -> web.Response:
    """A person who has opened an address gets a page, and the page's own script gets the words."""
    message = line(language, f"message.{refusal.key}", **refusal.values).shown
    if request.method != "GET":
        return web.Response(status=refusal.status, text=message)
    values = language.table("refused") | {"code": language.code, "message": message}
    return web.Response(
        status=refusal.status,
        text=_substituted(_REFUSED, values),
        content_type="text/html",
        headers={"Content-Security-Policy": _OWN_STYLE_ONLY},
    )


def _filled(files: dict[str, str], house: House, language: Language, who: dict[str, str]) -> str:
    given = {
        **who,
        "usual": form.fields_of(house.settings.speaking(language)),
        "lesson": house.settings.explain,
        "states": language.table("state"),
        "players": language.table("players"),
        "languages": {code: named(code).name for code in CODES},
    }
    values = language.table("page")
    values |= {"given": json.dumps(given), "code": language.code, "longest_line": str(MAX_LINE)}
    markup = {"fieldsets": form.fieldsets(language), "games": form.games(language)}
    drawings = {name: files[f"{name}.svg"] for name in ("face", "drawings")}
    return _substituted(files["index.html"], values, **markup, **drawings)


def _substituted(template: str, values: dict[str, str], **markup: str) -> str:
    escaped = {key: html.escape(text) for key, text in values.items()}
    return Template(template).substitute(escaped, **markup)
