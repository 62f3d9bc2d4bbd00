"""The players get the page's address in words, as a QR code, and in a browser."""

import contextlib
import html
import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import segno

_BROWSER_STARTS_SECS = 60  # The file that the browser is to open is kept for this long.


def qr_code(address: str) -> str:
    """Return a QR code as text. Its light parts are blocks, so show it in white on black."""
    segno.make(address).terminal(code := io.StringIO(), compact=True)
    return code.getvalue()


def directions(addresses: list[str], lan: bool) -> str:
    first, *others = addresses
    lines = [f"Play at {first}", *(f"or at {other}" for other in others)]
    if lan and "//127.0.0.1:" in first:
        lines.append("This computer is on no network. Join one, and start again.")
    elif lan:
        lines.append("A browser warns of a certificate that it does not know. Choose to go on.")
        lines.append("Chrome warns again after a week.")
    else:
        lines.append("That is for this computer. For tablets, add --lan.")
    return "\n".join([*lines, "Ctrl-C stops the game."])


def open_in_browser(address: str) -> None:
    """Open the address in a browser. This takes a minute, so call it on a thread.

    Every user of a computer can read a command line, and the address is a secret. So the browser
    is given a file that leads to it, in a folder that only this user can open.
    """
    home = Path.home()
    # Ubuntu's browsers are snaps, which can read neither /tmp nor a hidden folder.
    parent = home if (home / "snap").is_dir() else None
    with (
        contextlib.suppress(OSError),  # The address has been printed too.
        tempfile.TemporaryDirectory(prefix="voiceguess-", dir=parent) as folder,
    ):
        page = Path(folder, "open.html")
        page.touch(0o600)
        page.write_text(f'<meta http-equiv="refresh" content="0; url={html.escape(address)}">')
        # A child process keeps the browser from printing among the JSON or taking the terminal.
        subprocess.run(
            [sys.executable, "-I", "-m", "webbrowser", "-t", page.as_uri()],
            env=os.environ | {"TERM": ""},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the game, and not for the player's browser
            check=False,
        )
        time.sleep(_BROWSER_STARTS_SECS)
