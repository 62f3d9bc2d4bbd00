"""What is being played is one record, and one rule says which choices go together."""

import itertools

import pytest

import voiceguess
from tests.helpers import Chat
from voiceguess.cli import flags
from voiceguess.dialog.modes import MODES
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rivals import Rival
from voiceguess.language.clauses import game_names
from voiceguess.language.intents import GameName
from voiceguess.language.record import CODES, ENGLISH, named
from voiceguess.problems import UsageProblem
from voiceguess.settings import SETTINGS, Settings
from voiceguess.storage import profiles, settings_file
from voiceguess.web import form
from voiceguess.web.house import House, Visit
from voiceguess.web.limits import Refusal

TOGGLES = ("kids", "strict", "fractions")
COMBINATIONS = [on for count in range(4) for on in itertools.combinations(TOGGLES, count)]


def is_refused(error, action):
    try:
        action()
    except error:
        return True
    return False


def from_flags(*arguments):
    return flags.game_settings_for(flags.parse([each for each in arguments if each])[1])


@pytest.mark.parametrize("on", COMBINATIONS, ids="+".join)
@pytest.mark.parametrize("kind", ["computer", "player", "any", "match", "fib"])
def test_flags_the_page_a_program_and_a_spoken_request_agree_on_what_is_legal(kind, on):
    mode, chosen = MODES[kind], dict.fromkeys(on, True)
    is_legal_alone = not {"kids", "strict"} <= {*on}
    is_illegal = not is_legal_alone or (kind == "fib" and bool({"strict", "fractions"} & {*on}))
    by_flags = is_refused(UsageProblem, lambda: from_flags(mode.flag, *(f"--{k}" for k in on)))
    visit = Visit(House(Settings(), "", print), profiles.new_guest(), "", ENGLISH, ENGLISH)
    on_page = is_refused(Refusal, lambda: visit.choose(chosen | {"kind": kind}, playing={}))
    assert by_flags == on_page == is_illegal
    arguments = {"computer": {}, "player": {"you_guess": True}, "any": {"low": None, "high": None}}
    if kind in arguments:
        by_program = is_refused(
            ValueError, lambda: voiceguess.Conversation(**arguments[kind], **chosen)
        )
        assert by_program == is_illegal
    if is_legal_alone:
        chat = Chat(**chosen).says(ENGLISH.lines[f"label.{mode.meaning.value}"])
        assert chat.told("cannot_play") == is_illegal
        assert chat.state.settings.kind == ("computer" if is_illegal else kind)
        assert all(getattr(chat.state.settings, key) for key in on)


def test_a_conflict_with_the_settings_file_names_the_file():
    settings_file.remember("kids", True)
    with pytest.raises(UsageProblem, match=r"--kids and --strict cannot go.*settings\.toml"):
        from_flags("--strict")
    assert from_flags("--strict", "--no-kids").strict


def test_the_rival_is_a_setting():
    assert (from_flags().opponent, from_flags("--kids").opponent) == (Rival.SHARP, Rival.GENTLE)
    settings_file.remember("rival", "fair")
    assert from_flags("--kids").opponent is Rival.FAIR
    assert from_flags("--rival", "Gentle").opponent is Rival.GENTLE


@pytest.mark.parametrize("code", CODES)
def test_every_language_has_a_field_for_each_setting_and_a_phrase_for_each_kind(code):
    html = form.fieldsets(language := named(code))
    assert [key for key, each in SETTINGS.items() if each.on_page and f'"{key}"' not in html] == []
    assert [name for name in MODES if f'value="{name}"' not in html] == ["duel"]  # It needs a name.
    asked_for = {mode.meaning for mode in MODES.values() if isinstance(mode.meaning, GameName)}
    assert game_names(language) == asked_for


def in_a_match():
    """The computer has found the player's number, and the player has made one guess."""
    chat = Chat(kind="match", seed=2).types("ready", "higher", "higher", "yes", "ready")
    return chat.types(str(chat.game.secret % 100 + 1))


@pytest.mark.parametrize(
    "change",
    [{"strict": True}, {"fractions": True}, {"rival": "fair"}, {"kids": True}, {"language": "de"}],
    ids=str,
)
def test_a_change_of_settings_keeps_the_match_and_the_game(change):
    chat = in_a_match()
    before = chat.state.mode
    assert chat.comes_back(**change).state.mode == before
    assert (chat.prompt.asking, len(chat.results)) == ("number", 1)


def test_asking_for_the_game_that_is_on_changes_nothing():
    chat = Chat(None, None).types("you guess")
    assert (chat.state.settings.kind, chat.prompt.at_most) == ("any", None)


def test_new_rules_apply_from_the_computers_next_game():
    chat = in_a_match().comes_back(strict=True, rival="gentle").types("give up")
    assert (chat.game.rules.strict, chat.game.rival) == (True, Rival.GENTLE)


@pytest.mark.parametrize("change", [{"max": 20}, {"kind": "fib"}], ids=str)
def test_another_kind_or_range_says_that_the_match_is_off(change):
    chat = in_a_match().comes_back(**change)
    assert chat.told("reveal, match_off")
    assert (chat.prompt.asking, chat.results[-1].outcome) == ("ready", "ended")


def test_a_lost_match_is_not_escaped_through_the_settings():
    chat = Chat(kind="match").types("ready", "yes", "ready", "give up", "ready", "yes")
    assert MatchOver(0, 2) in chat.comes_back(max=20).last
