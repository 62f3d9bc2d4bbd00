"""Getting the page's address to the players: in words, as a QR code, and in a browser."""

import contextlib
import io
import os
import subprocess
import sys

import segno


def directions(addresses: list[str], lan: bool, draw: bool) -> str:
    first, *others = addresses
    lines = [f"Play at {first}", *(f"or at {other}" for other in others)]
    if lan and draw:
        segno.make(first).terminal(code := io.StringIO(), compact=True, border=2)
        lines.insert(0, code.getvalue())
    if lan and "//127.0.0.1:" in first:
        lines.append("This computer is on no network. Join one, and start again.")
    elif lan:
        lines.append("A browser warns of a certificate that it does not know. Choose to go on.")
    else:
        lines.append("That is for this computer. For tablets, add --lan.")
    return "\n".join([*lines, "Ctrl-C stops the game."])


def open_in_browser(address: str) -> None:
    """From a helper, so that the browser can neither print among the JSON nor take the terminal."""
    with contextlib.suppress(OSError):
        subprocess.run(
            [sys.executable, "-I", "-m", "webbrowser", "-t", address],
            env=os.environ | {"TERM": ""},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the game, and not for the player's browser
            check=False,
        )
