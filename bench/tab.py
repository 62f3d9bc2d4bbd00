"""What a tab of the page sends to the server, with no browser: for tests, and to make a load."""

from __future__ import annotations

import base64
import http.client
import itertools
import json
import ssl
import time
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from voiceguess.devices.samples import Samples
from voiceguess.storage import profiles

DEVICE_RATE = 48_000


class Refused(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(f"{status}: {text}")
        self.status, self.text = status, text


class Tab:
    def __init__(self, url: str, tls: ssl.SSLContext | None = None, **choices: object) -> None:
        """`choices` are edits of the form, which are sent when the game is next opened."""
        self.edits, self.seat = choices, {"game": ""}
        self.who = {"guest": profiles.new_guest(), "player": ""}
        self.scene: dict[str, Any] = {}
        self.unread: list[list[Any]] = []
        self._url, self._acts, self._serials = urlsplit(url), [], itertools.count(1)
        self._line = (
            http.client.HTTPSConnection(self._url.netloc, timeout=60, context=tls)
            if tls
            else http.client.HTTPConnection(self._url.netloc, timeout=60)
        )

    def request(self, path: str, body: object = None, headers: Mapping[str, str] = {}) -> str:
        """A GET if there is no body. A path with a leading slash leaves out the secret."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        whole = path if path.startswith("/") else self._url.path + path
        self._line.request("GET" if body is None else "POST", whole, content, dict(headers))
        response = self._line.getresponse()
        text = response.read().decode()
        if response.status != 200:
            raise Refused(response.status, text)
        return text

    def post(self, path: str, **asked: object) -> Any:
        return json.loads(self.request(path, self.who | asked))

    def choose(self, **edits: object) -> Any:
        """Have the host keep these choices for the tab's player."""
        return self.post("choose", edits=edits, playing=self.scene.get("fields", {}))

    def add(self, name: str) -> Tab:
        """Add a player, and become them."""
        self.who["player"] = self.post("players", change=["add", name])["changed"]
        return self

    def open(self, teaching: bool = False, **faults: str) -> Tab:
        if self.edits:
            self.choose(**self.edits)
        asked = {"edits": self.edits, "teaching": teaching, "faults": faults, "rate": DEVICE_RATE}
        answer = self.post("open", **asked, **self.seat)
        self.seat, self.listens, self.unread, self.edits = answer["seat"], answer["listens"], [], {}
        return self

    def send(self, *act: object) -> None:
        self._acts.append(act)

    def type(self, line: str) -> None:
        self.send("type", self.scene["question"], line)

    def pick(self, label: str) -> None:
        groups = ("answers", "corner", "commands", "more")
        buttons = (button for group in groups for button in self.scene[group])
        key = next(button["key"] for button in buttons if button["label"] == label)
        self.send("pick", self.scene["question"], key)

    def exchange(self, pairs: Samples | None = None, **more: object) -> list[list[Any]]:
        """Each pair is a sample of the microphone, and one of the speaker."""
        sound = b"" if pairs is None else (pairs.clip(-1, 1) * 32767).astype(np.int16).tobytes()
        acts, self._acts = self._acts, []
        asked = self.seat | {"acts": acts, "sound": base64.b64encode(sound).decode(), **more}
        news = json.loads(self.request("exchange", asked | {"serial": next(self._serials)}))
        self.scene = next((value for name, value in news[::-1] if name == "scene"), self.scene)
        return news

    def until(self, wanted: str, where: Callable[[Any], object] = lambda value: True) -> Any:
        """Skip to the next news of this name. Whatever is spoken meanwhile takes no time."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            while self.unread:
                name, value = self.unread.pop(0)
                if name == "mark":
                    self.send("mark", value)
                if name == wanted and where(value):
                    return value
            self.unread = self.exchange()
        raise TimeoutError(f"no {wanted} came; the scene is {self.scene}")

    def answer(self, *labels: str) -> dict[str, Any]:
        """Press each button in turn, and return the scene that follows."""
        for label in labels:
            self.pick(label)
            self.until("scene")
        return self.scene

    def close(self) -> None:
        self._line.close()
