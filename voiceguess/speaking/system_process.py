"""The child process in which pyttsx3 renders lines to files."""

import contextlib
import gc
import json
import sys
from typing import Any, NamedTuple

from voiceguess.devices.child import Parent

DONE = b"d"

_WINDOWS_ENGLISH = 9  # the primary language of a locale's code
_PLAIN_ON_MACOS = ("Samantha", "Alex", "Daniel")  # the first in its list are joke voices


class Listed(NamedTuple):
    id: str
    name: str
    english: bool


def serve(pyttsx3: Any, request: dict[str, Any], known: dict[str, str]) -> dict[str, Any]:
    """`known` keeps what is slow to find out, from one line to the next."""
    # A fresh engine each time: a reused one hangs, or on Windows speaks only once.
    # pyttsx3.init() would hand back the old one.
    engine = pyttsx3.Engine()
    if "text" not in request:
        return {"voices": [[voice.id, voice.name] for voice in voices(engine)]}
    # A driver's exception is not raised, but passed to whoever has asked for it.
    errors: list[BaseException] = []
    engine.connect("error", lambda exception, **_: errors.append(exception))
    if not request["voice"] and "english" not in known:
        known["english"] = english_voice(engine)
    if voice := request["voice"] or known["english"]:
        engine.setProperty("voice", voice)
    engine.setProperty("rate", request["rate"])
    engine.save_to_file(request["text"], request["file"])
    if engine.driver_name == "espeak":
        _run_espeak(engine, errors)
    else:
        engine.runAndWait()
    return {"error": f"{type(errors[0]).__name__}: {errors[0]}"} if errors else {}


def _run_espeak(engine: Any, errors: list[BaseException]) -> None:
    def failed(unraisable: Any) -> None:
        errors.append(unraisable.exc_value)
        engine.proxy._driver.endLoop()

    # It writes the file in a callback from C, where an exception would leave the loop running.
    usual, sys.unraisablehook = sys.unraisablehook, failed
    # runAndWait() would end espeak's loop before the file is written. This driver ends the
    # loop itself, once it has been. Those of macOS and Windows would never end theirs.
    engine.startLoop()
    sys.unraisablehook = usual


def voices(engine: Any) -> list[Listed]:
    if engine.driver_name != "sapi5":
        return [
            Listed(voice.id, voice.name, any(str(tag).startswith("en") for tag in voice.languages))
            for voice in engine.getProperty("voices")
        ]
    # pyttsx3's own list raises if any voice has two languages, "409;9", or lacks an attribute.
    listed = []
    for token in engine.proxy._driver._tts.GetVoices():
        name, english = token.Id.rpartition("\\")[2], False
        with contextlib.suppress(Exception):  # COM's errors have no class on other platforms
            name = token.GetDescription()
            codes = token.GetAttribute("Language").split(";")
            english = any(int(code, 16) & 0x3FF == _WINDOWS_ENGLISH for code in codes)
        listed.append(Listed(token.Id, name, english))
    return listed


def english_voice(engine: Any) -> str:
    """The one to use in place of the system's choice, if that speaks another language."""
    if engine.driver_name not in ("sapi5", "nsss"):
        return ""  # espeak always starts in English
    english = [voice for voice in voices(engine) if voice.english]
    if engine.getProperty("voice") in (voice.id for voice in english):
        return ""
    plain = [voice for voice in english if voice.name in _PLAIN_ON_MACOS]
    return next((voice.id for voice in plain + english), "")


def main() -> None:
    parent = Parent()
    import pyttsx3

    known: dict[str, str] = {}
    gc.freeze()
    for _, payload in parent.messages():
        parent.send_json(DONE, serve(pyttsx3, json.loads(payload), known))
        # Freeing an espeak engine unhooks the callback that all of them share, so the old one
        # must go now, and not in the middle of the next line.
        gc.collect()


if __name__ == "__main__":
    main()
