"""Each player does everything, from greeting to goodbye, through their one channel."""

import copy
import random
import re

import pytest

from tests.helpers import TAUGHT, Chat, run, truth
from voiceguess.dialog.events import Adjusted, Prompt, Say
from voiceguess.dialog.offers import OPENERS
from voiceguess.dialog.questions import behind
from voiceguess.engine.match import MatchOver
from voiceguess.language.replies import Channel
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.signals import Deliver, Played, Point, Pressed, Tick

EVERYTHING = "up to ten|ready|higher|undo|help|lower|yes|yes|ready|end".split("|")


def test_a_screen_reader_gets_plain_short_lines_and_no_echo_of_typing():
    typed = "ready\nh\nl\nh\nundo\nhelp\nh\nl\nh\ny\ny\nup to ten\nready\nh\nh\nh\nh\nend\n"
    output = run("--screen-reader", "--input", "keyboard", "--explain", typed=typed).stdout
    assert all(line.isprintable() for line in output.split("\n"))
    assert "==" not in output
    assert "heard:" not in output
    questions = [line for line in output.splitlines() if line.endswith("?")]
    assert len(questions) > 12
    assert max(map(len, questions[1:])) <= 40
    assert output.endswith("Goodbye!\n")


def test_a_deaf_player_can_read_every_line_that_is_spoken():
    chat = Chat()
    for words in [*EVERYTHING, "yes"]:
        chat.says(words)
    lines = [event.text for event in chat.events if isinstance(event, Say | Prompt)]
    assert all(line.shown for line in lines if line.spoken)
    assert chat.left


def test_a_player_who_does_not_speak_types_in_a_spoken_game():
    chat = Chat(channel=Channel.VOICE).types(*EVERYTHING)
    assert chat.left
    assert chat.results[0].number == 2


def test_a_player_who_stammers_and_is_slow_is_never_hurried_out_of_a_game():
    chat = Chat().follows("""
        says: up to ten
        silence
        says: r-r-ready
        says: h-h-higher
          guess(guess=8)
        silence
        silence
        silence
        says: continue
        says: undo undo
          guess(guess=5)
        says: help
        says: lower lower
          guess(guess=2)
        says: y-y-yes
        says: yes
        says: end
        says: yes
    """)
    assert chat.left
    assert chat.results[0].number == 2


def test_a_child_gets_plain_words_a_small_range_and_no_indignation():
    typed = "ready\nbigger\nundo\nhelp\nsmaller\nyes\nyes\nup to two\nready\n"
    typed += "bigger\nsmaller\nbigger\nsmaller\nno\nstop\n"
    output = run("--text", "--kids", typed=typed).stdout
    assert "between 1 and 20" in output
    assert "We got mixed up, and that is OK." in output
    assert not re.search("(?i)wait a minute|outrageous|rat|cheat|appalled|average|fraction", output)


def way_to(chat, label):
    """Return the shortest series of offers that ends with this one, or None if there is none."""
    ways = [(chat, ())]
    for at, way in ways:
        if label in labels(at):
            return *way, label
        for choice in dict.fromkeys(at.prompt.offers):
            if choice.reply.meaning in OPENERS:
                ways.append((copy.deepcopy(at).give(choice.reply), (*way, choice.label.shown)))
    return None


def pick(chat, *wanted):
    """Wait for each label to come round, and press. A list is opened on the way if need be."""
    for label in (step for each in wanted for step in way_to(chat, each)):
        turns, now = Scanning(1.5), 0
        turns.asked(chat.prompt, [], now - 1)
        [offer] = turns.on(Played(Point.END, turns.serial), now)
        while offer.choice.label.shown != label:
            turns.on(Played(Point.OFFER, offer.serial), now)
            now += 2
            [offer] = turns.on(Tick(), now)
        [action] = turns.on(Pressed(), now)
        assert isinstance(action, Deliver)
        chat.give(action.what)
    return chat


def within_reach(chat):
    return {
        choice.label.shown for choice in chat.prompt.commands if way_to(chat, choice.label.shown)
    }


def test_one_switch_does_everything():
    chat = Chat(channel=Channel.SWITCH)
    assert pick(chat, "another range", "minus", "3", "done", "1", "9", "delete", "2", "done").told(
        "think_range(low=-3, high=12)"
    )
    assert pick(chat, "ready", "higher", "undo").told("guess(guess=4)")
    assert pick(chat, "help").told("directions")
    assert pick(chat, "pause", "continue", "lower", "yes").told("brag(number=0)")
    assert pick(chat, "let me guess", "ready", "another number", "1", "2", "done").told(
        "hint_lower(guess=12)"
    )
    pick(chat, "give up", "yes", "end", "yes")
    assert chat.left


def labels(chat):
    return [choice.label.shown for choice in chat.prompt.offers]


def test_a_switch_is_offered_the_middle_first_and_halving_takes_one_press_a_guess():
    for seed in range(20):
        chat = Chat(you_guess=True, seed=seed, channel=Channel.SWITCH)
        pick(chat, "ready")
        assert labels(chat)[:4] == ["50", "25", "75", "another number"]
        while not chat.results:
            pick(chat, labels(chat)[0])
        assert chat.results[0].guesses == chat.game.by_halving <= 7


def test_taught_words_take_as_few_replies_to_find_a_number_as_a_switch_takes_presses():
    for seed in range(20):
        chat, replies = Chat(you_guess=True, seed=seed, player=TAUGHT).says("yes"), 0
        assert chat.told_only("will_you_try(guess=50)")
        while not chat.results:
            chat.says("yes", 0.7)
            replies += 1
        assert replies == chat.results[0].guesses == chat.game.by_halving


def test_a_no_to_the_middle_goes_on_to_what_a_switch_is_offered_next():
    chat = Chat(you_guess=True, player=TAUGHT).says("yes")
    assert chat.says("no").told_only("menu_item(label=25)")
    assert chat.says("no").says("yes").game.guesses == [75]


def test_a_switch_changes_its_own_pace_as_far_as_the_limits_and_no_one_else_is_offered_that():
    chat = pick(Chat(channel=Channel.SWITCH), "slower pace")
    assert Adjusted("pace", 2.1) in chat.last
    assert pick(chat, "faster pace").state.settings.pace == 1.5
    for label, limit in ("faster pace", 0.2), ("slower pace", 30):
        for _ in range(20):
            pick(chat, *{label} & set(labels(chat)))
        assert (chat.state.settings.pace, label in labels(chat)) == (limit, False)
    assert not way_to(Chat(channel=Channel.TOUCH), "slower pace")


@pytest.mark.parametrize("low", [-1, 0])
def test_a_switch_is_offered_minus_only_if_the_range_has_negatives(low):
    chat = pick(Chat(low, you_guess=True, channel=Channel.SWITCH), "ready", "another number")
    assert ("minus" in labels(chat)) is (low < 0)


def test_a_switch_is_offered_only_what_can_apply():
    chat = Chat(channel=Channel.SWITCH, output="text")
    assert not {"undo", "status", "recap", "scores", "restart"} & within_reach(chat)
    pick(chat, "ready")
    assert not {"undo", "less volume", "speak slowly"} & within_reach(chat)
    pick(chat, "higher")
    assert {"undo", "recap", "why", "status"} <= within_reach(chat)
    at_full_volume = within_reach(Chat(channel=Channel.SWITCH))
    assert ("less volume" in at_full_volume, "more volume" in at_full_volume) == (True, False)


@pytest.mark.parametrize("first", ["up to 10", "best of three"])
def test_after_a_win_undo_comes_early_and_no_one_press_leaves(first):
    chat = Chat(channel=Channel.SWITCH)
    pick(chat, first, "ready", "yes")
    assert "undo" in labels(chat)[:3]
    for label in labels(chat):
        other = copy.deepcopy(chat)
        pick(other, label)
        assert not other.left
        assert other.prompt.about != "end" or labels(other)[0] == "no"


def test_a_match_can_be_finished_with_a_switch_or_with_four_words():
    def by_voice(chat, label):
        if label in ("ready", "yes") or chat.told(f"will_you_try(guess={label!r})"):
            return chat.says("yes")
        return from_the_menu(chat, label)

    for chat, choose in ((Chat(channel=Channel.SWITCH), pick), (Chat(player=TAUGHT), by_voice)):
        choose(chat, "best of three")
        while chat.prompt.about != "again":
            choose(chat, "yes" if chat.prompt.asking == "answer" else labels(chat)[0])
        assert MatchOver(0, 2) in chat.last


def from_the_menu(chat, wanted):
    behind_the_menu = copy.deepcopy(chat)
    if chat.prompt.about == "menu":
        behind_the_menu.prompt = behind(chat.state)
        behind_the_menu.state.asides = chat.state.asides[:-1]
    for label in way_to(behind_the_menu, wanted):
        for _ in range(15):
            if (
                chat.prompt.about == "menu"
                and chat.prompt.core.shown.lower() == f"{label.lower()}?"
            ):
                break
            chat.says("no")
        else:
            raise AssertionError(f"{label} was never offered")
        chat.says("yes")
    return chat


def test_higher_lower_yes_and_no_are_enough():
    chat = Chat(player=TAUGHT)
    assert from_the_menu(chat, "up to 10").told("think_range(low=1, high=10)")
    chat.says("yes").says("higher")
    assert from_the_menu(chat, "undo").told("guess(guess=5)")
    assert from_the_menu(chat, "help").told("directions")
    assert from_the_menu(chat, "pause").told("paused_yes")
    chat.says("yes").says("lower").says("yes").follows("silence\n menu")
    from_the_menu(chat, "let me guess")
    chat.says("yes")
    wrong = "2" if chat.game.secret == 1 else "1"
    from_the_menu(chat, "another number")
    from_the_menu(chat, wrong)
    way = truth(chat.game.secret, int(wrong))
    assert from_the_menu(chat, "done").told(f"hint_{way}(guess={wrong})")
    from_the_menu(chat, "end")
    assert chat.says("yes").left


def test_a_switch_hears_ready_once_and_again_after_a_few_commands():
    chat = Chat(channel=Channel.SWITCH)
    pick(chat, "ready", "yes", "let me guess")
    heard = [chat.prompt.text.shown, *labels(chat)]
    assert [at for at, each in enumerate(heard) if "ready" in each.lower()] == [1, 5]


@pytest.mark.parametrize("kind", ["computer", "player", "match", "fib", "any"])
def test_a_lap_and_each_list_are_short_and_every_command_is_in_one(kind):
    chat, rng = Chat(kind=kind, channel=Channel.SWITCH), random.Random(0)
    for _ in range(12):
        prompt = chat.prompt
        assert len({*prompt.offers} - {*prompt.choices}) <= (6 if chat.state.previous else 5)
        assert max(map(len, prompt.lists.values())) <= 7
        at_play_again = {"end"} if prompt.about == "again" else set()  # There, "no" leaves.
        assert {each.label.shown for each in prompt.commands} - within_reach(chat) == at_play_again
        chat.give(rng.choice(prompt.choices[: 1 if chat.state.result else 3]).reply)


def test_a_list_is_left_by_nothing_or_by_any_answer_and_costs_no_move():
    chat = pick(Chat(channel=Channel.SWITCH), "ready", "more choices")
    assert (chat.prompt.asking, labels(chat)[-1]) == ("choice", "nothing")
    assert pick(chat, "about the game", "nothing").told_only("guess(guess=50)")
    assert pick(chat, "more choices").types("higher").told("guess(guess=75)")
    assert not pick(chat, "yes", "other games", "nothing").left


def test_the_end_of_the_spoken_menu_closes_a_list_too():
    chat = from_the_menu(Chat(player=TAUGHT), "other numbers")
    while chat.prompt.about == "menu":
        chat.says("no")
    assert (chat.told("menu_closed"), chat.prompt.asking) == (True, "ready")
