"""Matches: their rounds, their rivals, and the tricks that do not work."""

import random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.search import rivals_costs
from tests.helpers import Chat, events_of, run, truth
from tests.test_access import labels, pick
from tests.test_rival import with_secret
from voiceguess.engine.match import MatchOver
from voiceguess.engine.rivals import Rival, RivalGame
from voiceguess.engine.rules import Rules
from voiceguess.language.replies import Channel


def be_found(chat, guesses):
    """The computer takes this many guesses."""
    return chat.types("ready", *["higher"] * (guesses - 1), "yes")


def misses(chat):
    return [str(number) for number in (1, 2, 19, 20, 5, 15, 9) if number != chat.game.secret]


def find_it(chat, guesses):
    """The player takes this many guesses, or with None gives up."""
    secret = chat.types("ready").game.secret
    return chat.types(*[*misses(chat)[: guesses - 1], str(secret)] if guesses else ["give up"])


def play(chat, *rounds):
    for ours, theirs in rounds:
        find_it(be_found(chat, ours), theirs)
    return chat


def a_match(**game):
    return Chat(**game).types("let's have a match")


@pytest.mark.parametrize(
    ("rounds", "score", "words"),
    [
        ([(3, 2), (4, 1)], (2, 0), "match_yours(more=2, less=0)"),
        ([(2, 3), (3, 2), (1, None)], (1, 2), "match_mine(more=2, less=1)"),
        ([(2, 2), (3, 4), (3, 3)], (0, 1), "match_mine(more=1, less=0)"),
        ([(2, 1), (2, 3), (4, 4)], (1, 1), "match_drawn"),
    ],
)
def test_a_match_is_the_best_of_three_rounds(rounds, score, words):
    chat = play(a_match(), *rounds)
    assert [event for event in chat.events if isinstance(event, MatchOver)] == [MatchOver(*score)]
    assert len(chat.results) == 2 * len(rounds)
    assert chat.told(words)
    assert chat.told("rematch")
    assert be_found(chat.types("yes"), 2).told("to_beat(guesses=2)")
    assert chat.types("what's the score").told("no_rounds")


def test_the_json_of_a_match():
    events = events_of(run("--text", "--json", "--match", typed="r\ny\nr\ngive up\n" * 2))
    told = [e.get("asking", e["event"]) for e in events if e["event"] not in ("say", "heard")]
    assert told == ("ready answer result ready number result " * 2 + "match yes-no").split()
    assert {"event": "match", "player": 0, "computer": 2} in events


@pytest.mark.parametrize(("correction", "moves"), [("undo", False), ("no, higher", True)])
def test_a_misheard_yes_in_a_match_can_be_taken_back(correction, moves):
    chat = a_match().types("ready")
    first = chat.prompt.guess
    chat.types("yes", correction)
    assert chat.prompt.guess > first if moves else chat.prompt.guess == first
    assert (chat.state.mode.score.took, chat.state.has_won) == ((), False)


def test_a_game_that_went_wrong_is_played_again_and_another_game_ends_the_match():
    chat = Chat(1, 1, strict=True).types("best of three", "ready", "higher")
    assert chat.told("does_not_count")
    assert (chat.prompt.asking, chat.state.mode.score.players_turn) == ("ready", False)
    assert chat.types("ready", "yes", "my turn", "restart").state.mode.score.took == (1,)
    assert chat.types("any number").told("match_off")
    assert chat.state.mode.scoreboard(chat.state) is None


def test_the_pick_is_fixed_before_the_first_guess():
    chats = [be_found(a_match(seed=5), 1).types("ready") for _ in range(2)]
    secret = chats[0].game.secret
    chats[0].types(str(secret % 100 + 1), "give up")
    chats[1].types("is it even", "give up")
    assert all(chat.told(f"reveal(number={secret})") for chat in chats)


@pytest.mark.parametrize(
    "lines",
    [
        "50|undo|25|undo|37",
        "50|I meant 25|I meant 37",
        "is it even|undo|is it over 30|oops, 37",
        "50|25|undo|undo|undo|37",
    ],
)
def test_what_has_been_answered_counts(lines):
    chat = with_secret(37).types(*lines.split("|"))
    assert chat.results[0].guesses == 3
    assert chat.types("scores").told("your_scores(average=3, best=3)")


@pytest.mark.parametrize("words", ["fifty|undo|sixty|undo", "fifty|I meant sixty|undo"])
def test_one_spoken_guess_is_taken_back_free_and_that_game_sets_no_best(words):
    chat = with_secret(37).types("1", "2", "3", "37")
    with_secret(37, chat.types("yes"))
    for each in words.split("|"):
        chat.says(each)
    assert chat.told("still_counts")
    assert chat.says("thirty seven").told("you_won")
    assert (chat.results[1].guesses, chat.results[1].average) == (2, 3)
    assert chat.types("scores").told("your_scores(games=2, average=3, best=4)")


def test_undo_is_offered_to_a_guesser_only_when_it_is_free():
    assert "undo" not in labels(with_secret(37).types("50"))
    assert "undo" in labels(chat := with_secret(37).says("fifty"))
    assert chat.types("undo").told("retaken")
    assert "undo" not in labels(chat.says("sixty"))
    assert with_secret(37).types("50").says("undo").game.guesses == [50]


def test_starting_again_is_no_way_out_of_a_bad_round():
    chat = be_found(a_match(), 3).types("ready")
    assert chat.types(*misses(chat)[:2], "restart").told("no_second_go")
    chat.types(str(chat.game.secret))
    assert chat.state.mode.score.took == (3, 3)


@pytest.mark.parametrize("secret", [1, 37, 64, 100])
def test_a_false_answer_never_adds_to_the_guesses_to_beat(secret):
    honest = a_match()
    honest.answer_truthfully(secret)
    for lie_at in range(1, honest.results[0].guesses + 1):

        def lie(guess, asking, lie_at=lie_at):
            return asking == lie_at and ("lower" if secret > guess else "higher")

        chat = a_match()
        chat.answer_truthfully(secret, lie)
        assert chat.results[0].number == secret
        assert chat.state.mode.score.took[0] <= honest.results[0].guesses


def test_nor_does_a_true_clue_that_dodges_a_right_guess():
    chat = a_match().types("ready")
    secret = chat.prompt.guess
    chat.types("it's under 70").answer_truthfully(secret)
    assert (chat.results[0].guesses > 1, chat.state.mode.score.took) == (True, (1,))
    assert chat.types("ready", "status").told("my_round_score(guesses=1)")


@pytest.mark.parametrize("secret", [50.5, 500])
def test_a_number_that_the_rules_do_not_allow_wins_no_round(secret):
    chat = a_match()
    chat.answer_truthfully(secret)
    assert (chat.results[0].outcome, chat.state.mode.score.took) == ("cheated", ())


def guesses_for(secret, chat, degree=""):
    chat.answer_truthfully(secret, lambda g, _: g and g != secret and degree + truth(secret, g))
    return [event.guess for event in chat.events if getattr(event, "guess", None)]


def test_a_seed_repeats_the_search_and_a_degree_does_not_steer_it():
    searches = [guesses_for(100, a_match(seed=seed)) for seed in range(8)]
    assert searches[3] == guesses_for(100, a_match(seed=3), "a bit ")
    assert len(set(map(tuple, searches))) == 8
    assert guesses_for(100, Chat(seed=3)) == [50, 75, 88, 94, 97, 99, 100]


WIDTHS = st.integers(0, 130) | st.integers(0, 10**40)


@given(st.sampled_from(Rival), st.integers(-50, 50), WIDTHS, st.data())
def test_every_rival_keeps_its_promise(rival, low, width, data):
    game = RivalGame(Rules(low, low + width), rival=rival, luck=str(width))
    secret = data.draw(st.integers(low, low + width))
    played = game.if_answered_truly(secret)
    assert (played.found, len(played.log) <= game.at_most) == (secret, True)
    assert rival is not Rival.SHARP or game.at_most == game.rules.at_most


def test_no_number_is_safe_from_the_sharp_rival_and_the_others_are_slower():
    gentle, fair, sharp = (rivals_costs(rival, 100, games=300) for rival in Rival)
    assert max(sharp) <= 6.2
    assert mean(sharp) + 0.3 < mean(fair) < mean(gentle) - 1


def test_a_child_who_does_not_halve_mostly_beats_the_gentle_rival():
    rng, won = random.Random(0), 0
    for seed in range(30):
        chat = a_match(high=20, kids=True, seed=seed)
        while not chat.state.mode.score.is_over:
            chat.answer_truthfully(rng.randint(1, 20))
            chat.types("ready")
            while chat.prompt.asking == "number":
                chat.types(str(rng.randint(*chat.game.left)))
        won += chat.state.scores.streak
    assert won >= 18


def test_the_rival_is_chosen_by_flag_or_in_words():
    def promise(*flags, typed=""):
        done = run("--text", "--json", "--match", "--max", 100, *flags, typed=typed)
        return events_of(done, "prompt")[-1]["at_most"]

    assert [promise(), promise("--rival", "fair"), promise("--kids")] == [7, 10, 17]
    assert promise("--kids", "--rival", "sharp", typed="make it easier\n") == 10
    assert "gentle, fair, sharp" in run("--rival", "hard").stderr
    a_match().follows("""
        says: make it harder
          sharpest
        says: make it easier
          new_rival(rival=fair)
    """)
    assert Chat().says("make it easier").told("easier_game(rival=fair)")


@pytest.mark.parametrize(
    ("replies", "rival"), [("yes", Rival.FAIR), ("no|yes", Rival.GENTLE), ("rematch", Rival.GENTLE)]
)
def test_after_a_win_the_next_rival_is_offered(replies, rival):
    chat = play(a_match(kids=True), (2, 1), (2, 1))
    assert "play harder" in chat.prompt.text.shown
    chat.types(*replies.split("|"))
    assert (chat.prompt.asking, chat.state.settings.opponent) == ("ready", rival)
    assert play(chat, (2, 1), (2, 1)).told("streak(streak=2)")
    assert not play(chat.types("rematch"), (1, 2), (1, 2)).told("offer_harder")
    assert chat.types("scores").told("matches(won=2, lost=1, streak=0)")


def test_a_match_is_scored_against_the_gentlest_rival_that_played_in_it():
    chat = play(a_match().types("make it easier"), (2, 1))
    assert MatchOver(2, 0, Rival.FAIR) in play(chat.types("make it harder"), (2, 1)).last


def test_a_switch_can_change_the_rival_and_ask_for_the_score():
    chat = a_match(channel=Channel.SWITCH)
    assert "make it harder" not in labels(chat)
    assert pick(chat, "make it easier").told("new_rival(rival=fair)")
    assert pick(chat, "ready", "yes", "status").told("no_rounds")
    assert pick(chat, "make it harder").told("new_rival(rival=sharp)")


@pytest.mark.parametrize("words", ["who's winning", "status"])
@pytest.mark.parametrize(
    "since", ["", "ready", "ready|yes", "ready|yes|ready", "ready|pause", "ready|hihger"]
)
def test_the_score_is_given_at_any_moment(words, since):
    chat = play(a_match(), (2, 1)).types(*filter(None, since.split("|")))
    asked = chat.prompt.topic
    assert chat.says(words).told("you_lead(more=1, less=0)")
    assert chat.prompt.topic == asked


def test_it_says_when_a_round_can_no_longer_be_won():
    chat = be_found(a_match(), 3).types("ready")
    steps = (chat.types(misses(chat)[at]) for at in (0, 1, 1, 2, 3))
    warnings = [[key for key in ("draw_at_best", "round_lost") if step.told(key)] for step in steps]
    assert warnings == [[], ["draw_at_best"], [], ["round_lost"], []]
    for rounds in range(3):
        chat = play(a_match(), *[(2, 2)] * rounds)
        assert "beat" not in be_found(chat, 1).prompt.text.shown
        assert chat.told("to_equal")
