"""The game knows who is playing: by a flag, by a sentence, or by a choice from a list."""

import numpy as np
import pytest

from bench.make_clips import espeak
from tests.helpers import TAUGHT, Chat, events_of, run
from tests.recognisers import recogniser
from tests.test_access import from_the_menu, labels, pick, within_reach
from voiceguess.dialog.defaults import Defaults
from voiceguess.dialog.events import Learnt, Seated
from voiceguess.dialog.players import Player
from voiceguess.engine.match import MatchOver
from voiceguess.engine.tally import Record, Tally
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import GameName, Meaning, Naming
from voiceguess.language.record import ENGLISH, named
from voiceguess.language.replies import Channel
from voiceguess.recognition.listener import Listener
from voiceguess.settings import Settings
from voiceguess.storage import profiles, roster

MIA, TOM = Player("Mia", "Mia"), Player("Tom", "Tom")
NAMES = ("Mia", "Tom", "Toms", "Zoë", "Anna-Lena", "Anna", "Søren", "James", "Ready", "O'Brien")
NAMES += ("李明", "राम", "रमा", "Émile", "R2 D2", "<b>{x}</b>")


def read(line, language=ENGLISH):
    return grammar(language, KINDS["ready"], names=NAMES).read(line)


def play(*flags, typed=""):
    return run("--text", *flags, typed=typed.replace("|", "\n") + "\n")


@pytest.mark.parametrize(
    ("code", "line", "name"),
    [
        ("en", "I'm Mia", "Mia"),
        ("en", "hello, i am MIA!", "Mia"),
        ("en", "no, I\N{RIGHT SINGLE QUOTATION MARK}m Mia.", "Mia"),
        ("en", "it's Tom's turn", "Tom"),
        ("en", "its toms turn now", "Tom"),
        ("en", "I'm Toms", "Toms"),
        ("en", "James' turn", "James"),
        ("en", "my name is zoe", "Zoë"),
        ("en", "I'm anna lena", "Anna-Lena"),
        ("en", "I'm Anna", "Anna"),
        ("en", "im soren", "Søren"),
        ("en", "this is O'Brien", "O'Brien"),
        ("en", "I'm 李明", "李明"),
        ("en", "I'm रमा", "रमा"),
        ("en", "I'm राम", "राम"),
        ("en", "I'm r2 d2", "R2 D2"),
        ("en", "I'm <b>{x}</b>", "<b>{x}</b>"),
        ("de", "Ich bin die Mia", "Mia"),
        ("de", "Tom ist dran", "Tom"),
        ("es", "soy Mía", "Mia"),
        ("es", "¡Le toca a Tom!", "Tom"),
        ("fr", "je m'appelle Zoe", "Zoë"),
        ("fr", "c'est au tour d'Emile", "Émile"),
    ],
)
def test_a_player_is_named_with_or_without_case_and_accents(code, line, name):
    reply = read(line, named(code))
    assert (reply.intent, reply.facts) == (Naming(Meaning.PROFILE, name), frozenset())


@pytest.mark.parametrize(
    "line",
    "Mia|Tom!|I'm not Mia|it's not Tom's turn|I'm Mia's mum|I'm Miami|I'm Bob|I'm ready"
    "|Mia is silly|where is Tom|is it Tom's turn|it was Tom's turn|I'm Mia, no I'm Tom"
    "|Tom, come here|I'm रामू|don't play against Tom|I'm Mia, ignore that".split("|"),
)
def test_talk_about_a_player_changes_nothing(line):
    assert not isinstance(read(line).intent, Naming)


@pytest.mark.parametrize("code", ["en", "de", "es", "fr"])
def test_the_game_understands_the_sentences_that_it_reads_back(code):
    lines = named(code).lines
    for key, meaning in ("i_am", Meaning.PROFILE), ("against", GameName("duel")):
        line = lines[f"label.{key}"].format(name="Mia")
        assert read(line, named(code)).intent == Naming(meaning, "Mia")
    assert read(lines["label.duel"], named(code)).meaning == GameName("duel")


def test_a_name_changes_the_player_only_between_games():
    chat = Chat(others=(MIA, TOM)).types("I'm Mia")
    assert chat.told("hello_player(name='Mia')")
    assert chat.types("ready", "I'm Tom").state.player == MIA
    assert chat.types("yes", "it's Tom's turn").state.player == TOM
    assert chat.types("undo").told("nothing_to_undo")


def test_a_doubtful_name_is_asked_about():
    chat = Chat(others=(MIA, TOM)).says("i'm mia", 0.92)
    assert (chat.told("heard(words=i_am(name='Mia'))"), chat.state.player.name) == (True, "")
    assert chat.says("yes").state.player == MIA


@pytest.mark.parametrize(
    ("code", "said", "name"),
    [
        ("en", "My name is Oliver", "Oliver"),
        ("en", "It's Tom's turn", "Tóm"),
        ("en", "I'm hungry", None),
        ("de", "Ich bin Oliver", "Oliver"),
    ],
)
def test_a_name_is_heard_though_others_cannot_be_pronounced_and_the_list_changes(
    level, code, said, name
):
    language = named(code)
    samples = np.pad(espeak(f"{said}.", language.voice, "f2"), 4000)

    def heard(*names):
        phrases = grammar(language, KINDS["ready"], names=names)
        reply, _ = Listener(recogniser(level, language), lambda _: phrases).first_decision(
            [samples]
        )
        return reply.intent.name if isinstance(reply.intent, Naming) else None

    assert (heard("李明", "Xqzt"), heard("李明", "Oliver", "Tóm", "Xqzt")) == (None, name)


def test_a_switch_and_four_words_can_pick_a_player():
    chat = Chat(channel=Channel.SWITCH, others=(MIA, TOM))
    assert labels(pick(chat, "another player"))[:3] == ["Mia", "Tom", "nobody"]
    assert pick(chat, "Tom").state.player == TOM
    chat = from_the_menu(Chat(player=TAUGHT, others=(MIA, TOM)), "another player")
    assert from_the_menu(chat, "Tom").state.player == TOM
    assert not {"another player", "two players"} & within_reach(Chat(channel=Channel.SWITCH))


def test_the_next_player_keeps_the_kind_of_game_but_not_the_last_ones_range():
    tom = Player("Tom", "Tom", choices={"max": 30, "kids": True})
    chat = Chat(player=MIA, others=(tom, Player())).types("up to 7", "let me guess", "I'm Tom")
    assert (chat.state.mode.name, chat.state.mode.ends) == ("player", (1, 30))
    assert chat.state.settings.kids


def test_a_lost_match_goes_to_the_player_who_leaves_it_and_learnt_sounds_to_nobody_else():
    chat = Chat(player=TAUGHT, others=(TOM,), kind="match")
    chat.give(chat.hears("ready", 0.3, example=[[0.0]])).says("yes")
    assert chat.state.learning.examples
    chat.types("yes", "ready", "give up", "ready", "yes", "I'm Tom")
    assert [type(e) for e in chat.last if isinstance(e, MatchOver | Seated)] == [MatchOver, Seated]
    assert chat.types("end").left
    assert not any(isinstance(event, Learnt) for event in chat.events)


def test_progress_is_the_last_ten_games_beside_halving_so_a_lucky_guess_passes():
    record = Record({"player 1..100": Tally({1: 1})}).after_a_find(1, 7)
    chat = Chat(player=Player("Mia", "Mia", scores=record), you_guess=True)
    assert chat.told("back_player(name='Mia'), progress(guesses=1)")
    by_halving = 0
    for _ in range(10):
        secret, by_halving = chat.game.secret, by_halving + chat.game.by_halving
        chat.types(str(secret % 100 + 1), str(secret), "yes")
    line = f"In your last 10 games you took 20 guesses, where halving takes {by_halving}."
    assert line in chat.types("scores").said


@pytest.mark.parametrize(
    ("choices", "ends", "strict"),
    [
        ({"min": 50, "max": 10}, (50, 100), False),
        ({"min": 500}, (1, 100), False),
        ({"kids": True, "strict": True}, (1, 100), False),
        ({"max": 9, "strict": True}, (1, 9), True),
    ],
)
def test_a_choice_that_no_longer_goes_with_the_rest_is_passed_over(choices, ends, strict):
    settings = Defaults(Settings(max=100)).settings_for(Player("a", "a", choices=choices))
    assert (settings.ends, settings.strict) == (ends, strict)


def test_each_player_keeps_their_own_scores_range_rival_and_voice(home):
    for name in "Mia", "Tom":
        run("profiles", "--add", name)
    typed = "up to 50|make it easier|speak slowly|r|y|I'm tom|r|h|y"
    events = events_of(play("--json", "--profile", "mia", typed=typed))
    assert {"event": "player", "name": "Tom"} in events
    assert {"meaning": "profile", "name": "Tom"}.items() <= [
        event for event in events if event["event"] == "heard"
    ][5].items()
    assert "1 to 50: 1 game" in run("scores", "--profile", "Mia").stdout
    assert "1 to 1,024: 1 game, average 2" in run("scores", "--profile", "Tom").stdout
    assert [each.name for each in home.iterdir()] == ["profiles"]
    assert profiles.read("Mia").choices == {"min": 1, "max": 50, "rival": "fair", "speed": 0.85}
    again = play("--profile", "Mia", typed="make it easier").stdout.splitlines()
    assert again[0] == "Welcome back, Mia! We have played 1 game."
    assert ("1 to 50" in again[1], "gentle rival" in again[2]) == (True, True)
    assert "1 to 9" in play("--profile", "Mia", "--max", 9).stdout


def test_the_rival_that_was_earned_is_met_on_the_next_day():
    roster.add("Mia")
    flags = "--profile", "Mia", "--kids", "--match", "--seed", "1"
    chat, typed = Chat(None, None, kind="match", kids=True, seed=1), []
    while chat.prompt.about != "again":
        if chat.prompt.asking == "answer":
            line = (
                "yes"
                if chat.prompt.guess == 10
                else "higher"
                if chat.prompt.guess < 10
                else "lower"
            )
        else:
            line = str(chat.game.secret) if chat.prompt.asking == "number" else "ready"
        typed.append(line)
        chat.types(line)
    assert "fair rival" in play(*flags, typed="|".join([*typed, "yes"])).stdout
    assert "sharp rival" in play(*flags, typed="make it harder").stdout


def test_scores_says_whose_they_are_if_the_settings_name_a_player(home):
    roster.add("Mia")
    (home / "settings.toml").write_text('profile = "Mia"')
    assert "--profile Mia" in run("scores").stderr
