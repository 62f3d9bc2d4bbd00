"""Debian's Chromium and Firefox, kept from calling home."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.conftest import require

QUIET_CHROMIUM = "--disable-background-networking --disable-component-update --disable-sync".split()
_FIREFOX = {
    "media.navigator.permission.disabled": True,
    "media.autoplay.default": 0,
    "media.autoplay.block-webaudio": False,
    "network.dns.disabled": True,  # the page is at an address, and needs no name
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    require(found, names[0])
    return found


@contextlib.contextmanager
def kiosk(browser, url, env):
    """With the microphone allowed, and nothing to drive it but the room."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        if browser == "firefox":
            lines = (f'user_pref("{name}", {json.dumps(to)});' for name, to in _FIREFOX.items())
            Path(profile, "user.js").write_text("\n".join(lines))
            command = [program("firefox-esr", "firefox"), "--no-remote", "--profile", profile]
        else:
            command = [program("chromium"), *QUIET_CHROMIUM, f"--user-data-dir={profile}"]
            command += ["--use-fake-ui-for-media-stream", "--remote-debugging-port=0"]
            command += ["--autoplay-policy=no-user-gesture-required", "--disable-gpu"]
            command += ["--no-sandbox"] * (os.geteuid() == 0)
        with subprocess.Popen(
            [*command, "--headless", f"{url}#start"],
            env=env | {"HOME": profile},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as process:
            try:
                yield
            finally:
                os.killpg(process.pid, signal.SIGKILL)
