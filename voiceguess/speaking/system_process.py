"""The child process in which pyttsx3 renders lines to files."""

import gc
import json
from typing import Any

from voiceguess.devices.child import Parent

DONE = b"d"


def serve(pyttsx3: Any, request: dict[str, Any]) -> dict[str, Any]:
    # A fresh engine each time: a reused one hangs, or on Windows speaks only once.
    # pyttsx3.init() would hand back the old one.
    engine = pyttsx3.Engine()
    if "text" not in request:
        return {"voices": [[voice.id, voice.name] for voice in engine.getProperty("voices")]}
    if request["voice"]:
        engine.setProperty("voice", request["voice"])
    engine.setProperty("rate", request["rate"])
    engine.save_to_file(request["text"], request["file"])
    if engine.driver_name == "espeak":
        # runAndWait() would end espeak's loop before the file is written. This driver ends the
        # loop itself, once it has been. Those of macOS and Windows would never end theirs.
        engine.startLoop()
    else:
        engine.runAndWait()
    return {}


def main() -> None:
    parent = Parent()
    import pyttsx3

    gc.freeze()
    for _, payload in parent.messages():
        parent.send_json(DONE, serve(pyttsx3, json.loads(payload)))
        # Freeing an espeak engine unhooks the callback that all of them share, so the old one
        # must go now, and not in the middle of the next line.
        gc.collect()


if __name__ == "__main__":
    main()
