"""Two players have a match, in which each finds a number of the computer's."""

from dataclasses import replace

import pytest

from tests.helpers import Chat, events_of, run
from tests.test_access import labels, pick
from tests.test_players import MIA, TOM, play
from voiceguess.dialog.events import DuelOver
from voiceguess.dialog.players import Player
from voiceguess.language.record import CODES, named
from voiceguess.language.replies import Channel
from voiceguess.storage import profiles, roster


def duel(**more):
    return Chat(**{"player": MIA, "others": (TOM,), "kind": "duel", "against": "tom"} | more)


def finds(chat, *counts):
    """Each turn takes so many guesses, or is given up if that is None."""
    for count in counts:
        wrong = [str(number) for number in range(1, 20, 2) if number != chat.game.secret]
        if count:
            chat.types(*wrong[: count - 1], str(chat.game.secret))
        else:
            chat.types("ready", "give up")
    return chat


@pytest.mark.parametrize(
    ("counts", "ending", "rounds"),
    [
        ((2, 3, 1, 4), "duel_won(name='Mia', more=2, less=0)", (2, 0)),
        ((2, 3, 3, 2, None, 9), "duel_won(name='Tom', more=2, less=1)", (1, 2)),
        ((2, 2, None, None, 3, 3), "round_drawn, duel_drawn", (0, 0)),
        ((3, 2, 2, 2, 2, 2), "duel_won(name='Tom', more=1, less=0)", (0, 1)),
    ],
)
def test_fewer_guesses_wins_a_round_and_more_rounds_the_match(counts, ending, rounds):
    chat = finds(duel(), *counts)
    [over] = (event for event in chat.events if isinstance(event, DuelOver))
    assert (chat.told(f"{ending}, rematch"), over.rounds) == (True, rounds)
    assert [player.name for player in over.players] == ["Mia", "Tom"]
    assert chat.types("rematch").told("duel_turn(name='Mia')")
    assert [side.points for side in chat.state.mode.scoreboard(chat.state).sides] == [0, 0]


def test_it_says_whose_turn_it_is_and_what_there_is_to_beat():
    chat = duel()
    assert chat.told("duel_rules(first='Mia', second='Tom'), duel_turn(name='Mia')")
    assert finds(chat, 3).told("duel_to_beat(name='Tom', other='Mia', guesses=3)")
    assert finds(chat, 2).told(
        "duel_round(name='Tom'), duel_lead(name='Tom'), duel_turn(name='Mia')"
    )
    assert chat.types("who's winning").told("duel_lead(name='Tom', more=1, less=0)")
    assert len({result.number for result in finds(chat, 1, 1).results}) == 4


def test_naming_a_player_between_turns_does_not_call_the_match_off():
    chat = finds(duel().types("it's Tom's turn"), 3)
    assert chat.types("I'm Tom").told("duel_wait(name='Tom'), duel_to_beat(name='Mia')")
    assert chat.types("it's Mia's turn").told("first_try")
    assert chat.types(str(chat.game.secret % 100 + 1), "restart").told("no_second_go")


@pytest.mark.parametrize("code", CODES)
def test_it_can_be_asked_for_and_played_in_every_language(code):
    language = named(code)
    chat = Chat(language=language, others=(TOM,)).types(language.lines["label.duel"], "tom")
    assert chat.told("duel_rules(first=guest, second='Tom')")
    assert finds(chat, 1, 2, 1, 2).told("duel_won(name=guest)")


def test_a_switch_can_play_it_and_each_player_answers_in_their_own_way():
    tom = Player("Tom", "Tom", choices={"patience": 3.0, "max": 5, "language": "de"})
    chat = Chat(channel=Channel.SWITCH, player=MIA, others=(tom,))
    pick(chat, "two players", "Tom", "ready")
    while chat.state.player.key == "Mia":
        pick(chat, labels(chat)[0])
    settings = chat.state.settings
    assert (settings.patience, settings.ends, settings.locale.code) == (3, (1, 100), "en")


@pytest.mark.parametrize("line", ["no", "undo"])
def test_the_question_of_whom_to_play_outlasts_help_and_can_be_declined(line):
    chat = Chat(others=(TOM,)).types("ready", "yes", "two players", "help")
    assert chat.told("can_say(choices=a_name), against_whom")
    assert chat.types(line).told_only("again")


@pytest.mark.parametrize("line", ["two players", "play against Mia"])
def test_nobody_plays_against_themselves(line):
    chat = Chat(player=MIA).types(line)
    assert (chat.told("no_opponent"), chat.state.mode.is_for_two) == (True, False)


def test_both_players_keep_their_games_and_the_result():
    for name in "Mia", "Tom":
        roster.add(name)
    profiles.update("Tom", lambda old: replace(old, choices={"patience": 2.0}), pytest.fail)
    flags = "--profile", "Mia", "--match", "--against", "Tom", "--max", 1
    done = play("--json", *flags, typed="r|give up|1|r|give up|1")
    assert events_of(done, "match") == [
        {"event": "match", "player": 0, "computer": 2, "against": "Tom"}
    ]
    said = [event["text"] for event in events_of(done, "say")]
    assert said.count("That round goes to Tom.") == 2  # Each change of patience began a session.
    assert [profiles.read(name).scores.games for name in ("Mia", "Tom")] == [0, 2]
    assert "you won 0, lost 1 and drew 0" in run("scores", "--profile", "Mia").stdout
    assert "you won 1, lost 0 and drew 0" in run("scores", "--profile", "Tom").stdout
    assert "Tom, find" in play(*flags, typed="it's Tom's turn").stdout
    assert "cannot be both" in play("--profile", "Tom", "--match", "--against", "tom").stderr
