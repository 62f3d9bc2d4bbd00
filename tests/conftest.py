import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def require(present, what):
    """On a developer's machine a missing part skips the test. In CI it fails."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGUESS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICEGUESS_HEARING", "basic")
    # No test may reach the sound card of whoever runs it.
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/no-server")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model_folder():
    from voiceguess.models import WHISPER

    require(WHISPER.find(), "`voiceguess download`")
    return WHISPER.find()


@pytest.fixture(scope="session")
def natural_model():
    from voiceguess.models import NATURAL_VOICE
    from voiceguess.speaking import natural_voice

    require(natural_voice.is_installed() and NATURAL_VOICE.find(), "the natural voice")
    return natural_voice.model_file()


@pytest.fixture
def rooms():
    """Opens virtual rooms, and starts games in them."""
    from bench.room import Room, Running, has_won_before

    require(shutil.which("pulseaudio"), "PulseAudio")
    with contextlib.ExitStack() as stack:

        def open_room(**options):
            # A socket's path must be short, which pytest's folders are not.
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            room = stack.enter_context(contextlib.closing(Room(folder, **options)))

            has_won_before(Path(room.env["VOICEGUESS_HOME"]))

            def start(*flags, **how):
                game = Running(room.env, "--speed", "2", "--terse", *flags, **how)
                return stack.enter_context(contextlib.closing(game))

            room.start_game = start
            return room

        yield open_room


@pytest.fixture(params=["basic", "best"])
def level(request):
    if request.param == "best":
        request.getfixturevalue("model_folder")
    return request.param


@pytest.fixture
def simulated():
    """Opens simulated rooms, one at a time. Only a newcomer has to sit through the greeting."""
    from bench.room import has_won_before
    from bench.simulation import SimulatedRoom
    from tests.helpers import ClipVoice
    from tests.recognisers import recogniser

    with contextlib.ExitStack() as stack:

        def open_room(newcomer=False, **options):
            stack.close()
            if not newcomer:
                has_won_before(Path(os.environ["VOICEGUESS_HOME"]))
            room = SimulatedRoom(**{"voice": ClipVoice, "loaded": recogniser} | options)
            return stack.enter_context(contextlib.closing(room))

        yield open_room


@pytest.fixture
def host():
    """Starts servers, with the flags and limits that are given."""
    from tests.hosting import Host

    with contextlib.ExitStack() as stack:
        yield lambda *flags, **limits: stack.enter_context(Host().serve(*flags, **limits))


@pytest.fixture
def tab():
    """Opens a tab, by touch unless it chooses otherwise, and waits for its first question."""
    from bench.tab import Tab

    with contextlib.ExitStack() as stack:

        def open_tab(host, opened=True, **choices):
            tab = Tab(host.url, **{"input": "keyboard"} | choices)
            stack.callback(tab.close)
            if opened:
                tab.open().until("scene")
            return tab

        yield open_tab


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    """Its microphone is silent, and is refused unless a test allows it."""
    import soundfile
    from playwright.sync_api import sync_playwright

    from tests.browsers import QUIET_CHROMIUM, program

    soundfile.write(
        silence := tmp_path_factory.mktemp("sound") / "silence.wav", [0.0] * 4800, 48000
    )
    flags = [*QUIET_CHROMIUM, "--use-fake-device-for-media-stream", "--deny-permission-prompts"]
    flags.append(f"--use-file-for-fake-audio-capture={silence}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=flags)


@pytest.fixture
def visit(chromium):
    """Opens the page in a new browser, or beside another. No script may fail, or ask elsewhere."""
    errors, elsewhere = [], []
    with contextlib.ExitStack() as stack:

        def open_page(server, beside=None, ending="", script="", paused=False, **how):
            """`script` runs before the page's own. A `paused` clock moves only when told to."""
            context = beside.context if beside else stack.enter_context(chromium.new_context(**how))
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda r: r.url.startswith(server.url) or elsewhere.append(r.url))
            page.add_init_script(script)
            if paused:
                # Or a request would be given up whenever the test outran the server.
                page.add_init_script("AbortController.prototype.abort = () => {}")
                page.clock.install(time=0)
                page.clock.pause_at(3600)
            page.goto(server.url + ending)
            return page

        yield open_page
    assert (errors, elsewhere) == ([], [])


def pytest_collection_modifyitems(items):
    """A test at `best` comes straight after its twin at `basic`, and so can share its work."""

    def twins(item):
        others = getattr(getattr(item, "callspec", None), "indices", {}).items()
        return item.path, item.originalname, tuple(at for name, at in others if name != "level")

    first = {}
    for place, item in enumerate(items):
        first.setdefault(twins(item), place)
    items.sort(key=lambda item: first[twins(item)])
