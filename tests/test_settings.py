import contextlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import events_of, run
from tests.test_storage import put
from voiceguess.problems import UsageProblem
from voiceguess.settings import SETTINGS, Settings
from voiceguess.storage import settings_file

MINE = 'format = 1\n# caf\xe9 setup\nspeed = 1.5  # brisk\n\n[phrases]\nhigher = ["warmer"]\n'


def load(content):
    put(settings_file.path(), content)
    return Settings(**settings_file.load())


def test_the_commented_file_gives_the_defaults():
    assert load(settings_file.template()) == Settings()


def test_the_format_may_be_in_quotes_too():
    assert load('format = "1"') == Settings()


def test_a_line_pasted_from_a_web_page_is_read():
    assert load("speed\N{NO-BREAK SPACE}= 1.5").speed == 1.5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_as_notepad_saves_it(encoding):
    assert load(MINE.replace("\n", "\r\n").encode(encoding)) == load(MINE) != Settings()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sped = 1", "no setting 'sped'. Did you mean \"speed\""),
        ('input = "keybord"', "input cannot be 'keybord'.*Did you mean \"keyboard\""),
        ("colour = 1", "no setting 'colour'. There are: input, "),
        ("you-guess = true", "use --you-guess"),
        ("max = 2.5", "max cannot be 2.5. It must be a whole number"),
        ('max = "lots"', "max: 'lots' is not a whole number"),
        ("text = 1", "true or false"),
        ('speed = "9"', "from 0.5 to 2"),
        ("[phrases]\nmax = 100", "Move it above"),
        ("speed = 9", "speed cannot be 9. It must be a number from 0.5 to 2"),
        ("speed = nan", "speed cannot be nan"),
        ("speed = 0x" + "f" * 9000, "speed cannot be a number that large"),
        ('terse = "yes"', "true or false"),
        ("speed = = 1", "not valid TOML.*line 1"),
        ("format = 2", "newer voiceguess"),
        ('[phrases]\nhihger = ["warmer"]', 'Did you mean "higher"'),
        ('[phrases]\nhigher = ["down"]', "already means lower"),
        ("[phrases]\nspeed = 1", "Move it above"),
        ("[phrases]\nterse = true", "Move it above"),
        ('[pronunciations]\nzorp = "Z OR P"', "no sound 'OR'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_the_nearest_right_thing(content, message):
    with pytest.raises(UsageProblem, match=message):
        load(content)


VALUES = st.sampled_from(
    ['"x"', "1", "-1.5", "true", "[]", '[1, "a"]', "{a = 1}", "1979-05-27", '""', '"\\u001b"']
)
KEYS = st.sampled_from(
    [
        *SETTINGS,
        "min",
        "text",
        "format",
        "phrases",
        "phrases.higher",
        "pronunciations",
        "pronunciations.a",
        '""',
    ]
)


@given(st.binary(max_size=40) | st.text(max_size=40) | st.tuples(KEYS, VALUES).map(" = ".join))
def test_any_file_is_either_loaded_or_explained(content):
    with contextlib.suppress(UsageProblem):
        assert 0.5 <= load(content).speed <= 2


def test_a_remembered_change_keeps_the_comments_and_the_line_endings():
    put(settings_file.path(), MINE.replace("\n", "\r\n").encode("utf-8-sig"))
    run("--text", typed="speak slowly\nshort questions\n")
    content = settings_file.path().read_bytes().decode()
    assert "# caf\xe9 setup\r\nspeed = 1.35  # brisk\r\n" in content
    assert settings_file.load()["terse"] is True


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("cp1251", b""), ("shift_jis", b""), ("utf-8", b"\xef\xbb\xbf"), ("utf-16-be", b"\xfe\xff")],
)
def test_a_remembered_change_touches_no_other_byte_nor_the_mode(encoding, mark):
    russian = "\u0421\u043a\u043e\u0440\u043e\u0441\u0442\u044c \u0403"[
        : 8 if "jis" in encoding else 10
    ]
    lines = f"# {russian}", "format=1", f'  speed  = "1.5" # {russian}', "", "[phrases]"
    before = "\r\n".join([*lines, 'terse = "brief"'])
    put(settings_file.path(), mark + before.encode(encoding))
    settings_file.path().chmod(0o644)
    mode = settings_file.path().stat().st_mode
    settings_file.remember("speed", 1.35)
    settings_file.remember("terse", True)
    after = before.replace('"1.5"', "1.35").replace("\r\n[", "terse = true\r\n\r\n[")
    assert settings_file.path().read_bytes() == mark + after.encode(encoding)
    assert settings_file.path().stat().st_mode == mode


@pytest.mark.parametrize(
    "content",
    [
        'speed = 1.5\r[phrases]\nhigher = "warmer"',
        "'speed'\N{NO-BREAK SPACE}= 1.5\nphrases.higher = 'warmer'",
        'phrases = {higher = ["warmer"]}',
        'voice = """\\\n[speed = 2]"""\n[phrases]\nhigher = [\n"warmer"]',
        '[phrases]\nhigher = "warmer"',
    ],
)
def test_a_change_is_remembered_in_any_file_that_can_be_read(content):
    before = load(content)
    settings_file.remember("speed", 0.7)
    assert Settings(**settings_file.load()) == replace(before, speed=0.7)
    assert "format = 1" in settings_file.path().read_text("utf-8")


@pytest.mark.parametrize("mark", ["'", "\N{RIGHT SINGLE QUOTATION MARK}", "\N{THIN SPACE}"])
def test_thousands_may_be_marked_as_in_switzerland_or_france(mark):
    assert load(f'max = "1{mark}000"').max == 1000


def test_values_in_quotes_a_usual_range_and_text_are_taken():
    loaded = load(
        'speed = "1.2"\npace = "2,5"\nterse = "True"\nmin = -5\nmax = "1,000"\ntext = true'
    )
    assert loaded == Settings("keyboard", "text", speed=1.2, pace=2.5, terse=True, min=-5, max=1000)
    assert "between -5 and 1,000" in run().stdout
    assert "between -5 and 7" in run("--max", "7").stdout
    assert "any number" in run("--unbounded").stdout
    assert "settings.toml" in run("--min", "2000").stderr
    assert "max = 1000\n" in run("settings").stdout


def test_flags_override_the_file_and_the_command_shows_what_is_in_force():
    put(settings_file.path(), MINE)
    assert "speed = 1.5\n" in run("settings").stdout
    output = run("settings", "--speed", "0.7").stdout
    assert "speed = 0.7" in output
    assert str(settings_file.path()) in output


def test_a_stored_phrase_that_has_since_gained_a_meaning_keeps_the_players_own():
    put(settings_file.path(), 'format = 1\n[phrases]\nend = ["hang on"]\nyes = ["close", "more"]\n')
    heard = events_of(run("--text", "--json", typed="r\nmore\nhang on\n"), "heard")
    assert [event["meaning"] for event in heard] == ["ready", "yes", "end"]


def test_own_phrases_can_be_typed():
    put(settings_file.path(), MINE)
    assert (
        events_of(run("--text", "--json", typed="r\nwarmer\n"), "heard")[1]["meaning"] == "higher"
    )


def test_a_word_that_the_dictionary_lacks_needs_its_sound():
    put(settings_file.path(), '[phrases]\nhigher = "zorp"\n')
    done = run()
    assert done.returncode == 2
    assert 'lacks "zorp"' in done.stderr
    put(settings_file.path(), '[phrases]\nhigher = "zorp"\n[pronunciations]\nzorp = "z ao1 r p"\n')
    assert run("settings").returncode == 0
