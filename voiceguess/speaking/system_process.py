"""In this child process pyttsx3 renders lines to files."""

import contextlib
import gc
import json
import locale
import sys
from typing import Any, NamedTuple

from voiceguess.devices.child import Parent

DONE = b"d"

_ENGLISH = "en"  # If English has no voice of its own, it is spoken by whichever there is.
# These are preferred, because the first voices in macOS's list are jokes.
_PLAIN_ON_MACOS = ("Samantha", "Alex", "Daniel", "Mónica", "Paulina", "Anna", "Thomas", "Amélie")


class Listed(NamedTuple):
    id: str
    name: str
    tags: list[str]  # These name its languages, as fr-ca does.

    def speaks(self, tag: str) -> bool:
        return any(own.partition("-")[0] == tag.partition("-")[0] for own in self.tags)


def serve(pyttsx3: Any, request: dict[str, Any], known: dict[str, str | None]) -> dict[str, Any]:
    """Render a line, or list the voices. `known` caches the slow choice of a language's voice."""
    # Each line gets a fresh engine, since a reused one hangs, or on Windows speaks only once.
    # pyttsx3.init() would hand back the old one.
    engine = pyttsx3.Engine()
    tag = request["language"]
    if "text" not in request:
        listed = (voice for voice in voices(engine) if request["all"] or voice.speaks(tag))
        return {"voices": [[voice.id, voice.name] for voice in listed]}
    # A driver's exception is not raised, but passed to whoever has asked for it.
    errors: list[BaseException] = []
    engine.connect("error", lambda exception, **_: errors.append(exception))
    if not request["voice"] and tag not in known:
        known[tag] = voice_for(engine, tag)
    if (voice := request["voice"] or known[tag]) is None:
        return {"lacks_language": True}
    if voice:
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

    # Espeak writes the file in a callback from C, where an exception would leave the loop running.
    usual, sys.unraisablehook = sys.unraisablehook, failed
    # runAndWait() would end espeak's loop before the file is written. This driver ends the
    # loop itself, once it has been. Those of macOS and Windows would never end theirs.
    engine.startLoop()
    sys.unraisablehook = usual


def voices(engine: Any) -> list[Listed]:
    if engine.driver_name != "sapi5":
        return [
            Listed(voice.id, voice.name, [*map(_tag, voice.languages)])
            for voice in engine.getProperty("voices")
        ]
    # pyttsx3's own list raises if any voice has two languages, "409;9", or lacks an attribute.
    listed = []
    for token in engine.proxy._driver._tts.GetVoices():
        name, tags = token.Id.rpartition("\\")[2], []
        with contextlib.suppress(Exception):  # COM's errors have no class on other platforms.
            name = token.GetDescription()
            codes = token.GetAttribute("Language").split(";")
            tags = [_tag(locale.windows_locale.get(int(code, 16), "")) for code in codes]
        listed.append(Listed(token.Id, name, tags))
    return listed


def voice_for(engine: Any, tag: str) -> str | None:
    """Return the voice for a language: "" if the system's choice will do, and None if none will."""
    has_a_choice = engine.driver_name in ("sapi5", "nsss")  # Espeak always starts in English.
    if tag == _ENGLISH and not has_a_choice:
        return ""
    fit = [voice for voice in voices(engine) if voice.speaks(tag)]
    if has_a_choice and engine.getProperty("voice") in (voice.id for voice in fit):
        return ""
    fit.sort(key=lambda voice: (voice.name not in _PLAIN_ON_MACOS, tag not in voice.tags))
    return fit[0].id if fit else "" if tag == _ENGLISH else None


def _tag(name: object) -> str:
    return str(name).lower().replace("_", "-")


def main() -> None:
    parent = Parent()
    import pyttsx3

    known: dict[str, str | None] = {}
    gc.freeze()
    for _, payload in parent.messages():
        parent.send_json(DONE, serve(pyttsx3, json.loads(payload), known))
        # Freeing an espeak engine unhooks the callback that all of them share, so the old one
        # must go now, and not in the middle of the next line.
        gc.collect()


if __name__ == "__main__":
    main()
