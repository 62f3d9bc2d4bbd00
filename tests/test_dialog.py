import pytest

from tests.helpers import Chat, truth
from voiceguess.decision import Verdict
from voiceguess.dialog.events import Adjusted, Heard, Retracted, Say, Scored
from voiceguess.language.replies import Channel


def test_a_whole_game():
    chat = Chat(0, 1023).follows("""
          think_range(low=0, high=1023), promise(guesses=11)
        says: ready
          guess(guess=511), choices
        says: too high
          echo(said=lower), guess(guess=255)
        says: um higher
        says: no
          higher_or_lower
        says: repeat
          guess(guess=383)
        says: you got it
          brag(number=383, guesses=3)
          again
        says: no
          goodbye
    """)
    assert chat.left


def test_only_the_first_questions_name_the_choices():
    assert Chat().types("ready", "higher", "lower").told_only("echo(said=lower), guess(guess=62)")


def test_the_average_is_over_the_games_won():
    chat = Chat()
    for secret in (6, 1, 25):
        chat.answer_truthfully(secret)
    assert [(result.guesses, result.average) for result in chat.results] == [(4, 4), (6, 5), (2, 4)]
    assert chat.told("my_average(games=3, average=4)")


def test_later_games_are_worded_differently():
    chat, transcripts = Chat(), set()
    for _ in range(5):
        start = len(chat.events)
        chat.answer_truthfully(37)
        transcripts.add(" ".join(e.text.shown for e in chat.events[start:] if hasattr(e, "core")))
    assert len(transcripts) == 5


def test_spoken_end_is_confirmed_once_even_when_doubtful():
    chat = Chat().follows("""
        says: ready
        says: stop
          end
        says: no
          carry_on, guess(guess=50)
        mumbles: end
          end
        mumbles: yes
          yes_or_no, end
        says: yes
    """)
    assert chat.left
    assert [(result.outcome, result.guesses) for result in chat.results] == [("ended", 1)]


def test_a_blurted_number_and_nonsense_cost_no_guess():
    chat = Chat().follows("""
        types: 42
          keep_it_secret
        types: ready
        types: 42
          keep_it_secret
        says: it's forty two
          keep_it_secret
        types: banana
          can_say(choices="higher, lower, yes or help"), guess(guess=50)
        types: yes
    """)
    assert chat.results[0].guesses == 1


def test_doubt_is_asked_about_and_can_be_corrected():
    Chat().follows("""
        says: ready
        mumbles: lower
          heard(words=lower)
        says: no higher
          echo(said=higher), guess(guess=75)
        mumbles: lower
        says: no
          my_mistake, guess(guess=75)
        mumbles: no
          higher_or_lower
    """)


def test_more_is_asked_of_a_yes_while_many_numbers_remain():
    early = Chat().says("ready").says("yes", 0.96)
    assert early.told("heard_yes(guess=50)")
    assert early.last[0].verdict is Verdict.ASK
    assert Chat(1, 3).says("ready").says("yes", 0.96).results


def test_undo_goes_back_any_number_of_answers():
    Chat().follows("""
        types: ready
        types: higher
        types: lower
        types: status
          status_range(low=51, high=74, numbers=24), i_used(guesses=2)
        types: undo
          guess(guess=75)
        types: go back
          guess(guess=50)
        types: undo
          nothing_to_undo
    """)


@pytest.mark.parametrize(
    ("replies", "next_guess"),
    [(["undo"], 75), (["that's wrong"], 75), (["higher"], 88), (["yes", "undo"], 75)],
)
def test_a_false_yes_can_be_taken_back_and_the_scores_follow(replies, next_guess):
    chat = Chat().types("ready", "higher", "yes", *replies)
    assert Retracted() in chat.last
    assert Scored("computer 1..100", 2, -1) in chat.last
    assert chat.prompt.guess == next_guess
    chat.answer_truthfully(88)
    assert chat.results[-1].average == 3
    assert chat.types("scores").told("my_scores(games=1)")


def test_the_game_is_chosen_in_the_conversation():
    chat = Chat().follows("""
        says: between fifty and five
          think_range(low=5, high=50), promise(guesses=6)
        says: any number
          think_any
        says: let me guess
          picked(low=1, high=1024)
        mumbles: up to thirty
          heard(words=up_to(high=30))
        says: yes
        says: you guess
          think_range(low=1, high=30)
        says: ready
        says: yes
        says: up to ten
    """)
    assert (chat.prompt.asking, chat.prompt.at_most) == ("ready", 4)


def test_the_player_guesses():
    chat = Chat(you_guess=True).types("ready")
    secret = chat.game.secret
    chat.follows(f"""
        types: 1
          hint_higher(guess=1)
        says: a hundred
          hint_lower(guess=100)
        types: 100
          ruled_out(low=2, high=99)
        types: 1,000
          outside
        says: hint
          advice(middle=50)
        mumbles: thirteen
          heard(words=13)
        says: no
        types: {secret}
          you_won(guesses=3)
        types: yes
        types: ready
        says: i give up
          reveal
    """)
    assert [result.outcome for result in chat.results] == ["won", "ended"]


def test_a_seed_repeats_the_pick():
    picks = [Chat(you_guess=True, seed=seed).types("r").game.secret for seed in (1, 1, 2)]
    assert picks[0] == picks[1] != picks[2]


def test_each_misunderstanding_helps_more_and_then_it_stops_apologising():
    chat = Chat().follows("""
        says: ready
        noise
          sorry, guess(guess=50)
        noise
          not_understood, can_say(choices="higher, lower or yes")
        noise
    """)
    assert [type(event) for event in chat.last] == [Heard]


def test_long_silence_ends_in_a_rest_that_wakes_where_it_was():
    Chat().follows("""
        says: ready
        says: higher
        silence
          still_there
        silence
          no_sound
        silence
          resting
        says: lower
          carry_on, guess(guess=75)
    """)


def test_pause_outlasts_other_peoples_talk():
    chat = Chat().says("ready").says("pause")
    for words, probability in (("higher", 0.99), ("yes", 0.99), ("continue", 0.5)):
        assert [type(event) for event in chat.says(words, probability).last] == [Heard]
    assert chat.says("stop").says("no").prompt.asking == "paused"
    assert chat.says("continue").prompt.guess == 50


def test_speed_volume_and_terseness_change_in_play():
    chat = Chat().says("ready")
    assert Adjusted("speed", 0.85) in chat.says("speak slowly").last
    assert Adjusted("volume", 0.8) in chat.says("less volume").last
    assert chat.says("more volume").says("more volume").told("at_limit")
    assert (
        chat.says("short questions").says("higher").told_only("echo(said=higher), guess(guess=75)")
    )


def test_explain_draws_the_range_and_shows_the_sum_but_speaks_neither():
    chat = Chat(1, 8, explain=True).follows("""
          explain_promise(chain="8, 4, 2, 1", count=8, halvings=3, at_most=4)
        types: ready
        types: higher
          explain_middle(guess=6, count=4, below=1, above=2)
    """)
    assert "1 ....................=======?============ 8" in chat.said
    assert not any(event.text.spoken for event in chat.last if isinstance(event, Say))


def test_a_typed_game_says_type_and_lists_the_letters():
    chat = Chat(channel=Channel.KEYBOARD)
    assert chat.told(f"letters, ready(say={chat.state.language.lines['verb.keyboard']!r})")
    assert not Chat(channel=Channel.KEYBOARD, you_guess=True).told("letters")


def test_a_yes_that_has_been_vouched_for_still_cannot_end_a_game_on_a_doubtful_hearing():
    chat = Chat(1, 1000)
    for _ in range(3):
        chat.says("ready").says("yes", 0.26)
        assert chat.prompt.about == "heard"
        chat.says("yes").says("yes")
    assert len(chat.results) == 3


def test_a_second_thought_replaces_the_last_answer():
    chat = Chat().follows("""
        says: ready
        says: higher
        says: sorry I meant lower
          amended, echo(said=lower), guess(guess=25)
        types: no, I said higher
          guess(guess=75)
        says: I said lower
          guess(guess=62)
        mumbles: higher
        says: no I meant lower
          echo(said=lower), guess(guess=56)
        says: oops I meant yes
          heard_yes(guess=62)
        says: yes
    """)
    assert (chat.results[0].number, chat.results[0].guesses) == (62, 3)


def test_what_could_mean_two_things_gets_a_question_however_often_it_comes():
    chat = Chat().says("ready")
    for words in ("not higher", "higher lower", "my number is a mystery") * 2:
        assert chat.says(words).told_only("unclear, recheck(guess=50)")
    assert not chat.game.log


def test_hints_and_shrugs_get_fitting_replies_and_cost_no_guess():
    chat = Chat().follows("""
        says: ready
        says: close
          close, higher_or_lower
        says: it's even
          remark(guess=50), higher_or_lower
        says: I'm not sure
          compare(guess=50)
        says: fifty
          heard_yes(guess=50)
        says: no
        says: yes it's sixty
          keep_it_secret
        says: yes it's fifty
    """)
    assert (chat.results[0].number, chat.results[0].guesses) == (50, 1)


def test_a_clue_narrows_the_search_and_can_be_undone():
    chat = Chat().follows("""
        says: ready
        says: it's less than forty
          echo_clue(clue=lower_than(guess=40)), guess(guess=20)
        mumbles: it's between ten and thirty
          heard(words=between(low=10, high=30))
        says: yes
        says: undo
        says: higher but less than twenty five
          guess(guess=22)
        says: it's under five thousand
          guess(guess=22)
        says: more than twenty two
          echo(said=higher), guess(guess=23)
        says: yes
    """)
    assert chat.results[0].guesses == 4  # 50, 20, 22 and 23


@pytest.mark.parametrize(
    "clue", ["under 10", "over 90", "between 200 and 300", "between 1 and 3", "less than 1"]
)
@pytest.mark.parametrize("before", [[], ["lower"], ["lower", "higher"]])
def test_a_wrong_clue_is_repaired(before, clue):
    chat = Chat().types("ready", *before, clue)
    chat.answer_truthfully(42, limit=20)
    assert chat.results[0].number == 42


def test_a_degree_moves_the_next_guess():
    assert Chat().types("ready", "way higher").told("echo(said=much_higher), guess(guess=82)")
    assert Chat().types("ready", "a bit lower").told("echo(said=little_lower), guess(guess=32)")
    assert Chat(1, 1024).types("ready", "way higher").prompt.guess == 922  # the promise has room
    plain, leap = (Chat(None, None).types("ready", s).prompt.guess for s in ("up", "way higher"))
    assert leap >= 100 * plain


@pytest.mark.parametrize("high", [7, 20, 100, 128])
@pytest.mark.parametrize("degrees", [["way"], ["a bit"], ["way", "a bit", ""]])
@pytest.mark.slow
def test_a_careless_degree_costs_no_promise(high, degrees):
    for secret in range(1, high + 1):

        def careless(guess, asking, secret=secret):
            return guess != secret and f"{degrees[asking % len(degrees)]} {truth(secret, guess)}"

        chat = Chat(1, high)
        chat.answer_truthfully(secret, careless)
        assert chat.results[0].number == secret
        assert chat.results[0].guesses <= high.bit_length()


def test_restart_leaves_a_game_unscored_and_can_be_undone():
    chat = Chat().types("ready", "higher", "let's start again")
    assert (chat.results[0].outcome, chat.prompt.asking) == ("ended", "ready")
    assert not any(isinstance(event, Scored) for event in chat.events)
    assert chat.types("undo").prompt.guess == 75
    assert Chat(you_guess=True).types("ready", "start over").told("reveal")


def test_after_hang_on_any_clear_answer_goes_on():
    chat = Chat().says("ready").says("hang on")
    assert chat.prompt.asking == "paused"
    assert chat.says("lower", 0.5).prompt.asking == "paused"
    assert chat.says("okay it's higher").prompt.guess == 75
    assert chat.says("one moment").says("carry on").told("guess(guess=75)")


@pytest.mark.parametrize(("you_guess", "line"), [(True, "seven"), (False, "is it seven")])
def test_a_guess_at_ready_begins_the_players_game(you_guess, line):
    chat = Chat(you_guess=you_guess).says(line)
    assert (chat.prompt.asking, chat.game.log) == ("number", (7,))
    assert chat.says("sorry I meant seventy").game.guesses == [70]


def test_a_typo_is_asked_about_however_often_it_has_been_confirmed():
    chat = Chat().types("ready")
    for guess in (75, 88, 94):
        chat.types("hihger")
        assert (chat.told_only("meant(words=higher)"), chat.prompt.about) == (True, "heard")
        assert chat.types("y").prompt.guess == guess
    chat.follows("""
        types: yse
          meant_yes(guess=94)
        types: no
          guess(guess=94)
        mumbles: higher
          heard(words=higher)
    """)


def test_a_protest_at_play_again_reopens_the_game():
    chat = Chat().types("ready", "yes", "that wasn't my number")
    assert (Retracted() in chat.last, chat.prompt.guess) == (True, 50)


def test_a_range_and_a_kind_of_game_can_be_asked_for_at_once():
    chat = Chat().types("ready", "yes", "yes, 1 to 20, and this time I guess")
    assert (chat.state.settings.kind, chat.state.settings.max) == ("player", 20)
    chat.types("your turn, up to 30")
    assert (chat.state.settings.kind, chat.state.settings.max) == ("computer", 30)
    chat.types("best of three, up to 10")
    assert (chat.state.settings.kind, chat.state.settings.max) == ("match", 10)


def test_a_negated_question_gets_its_own_true_answer():
    chat = Chat(2, 3, you_guess=True).types("ready")
    assert chat.types("is it prime").told("it_is(fact=prime)")
    assert chat.types("is it not prime").told("it_is_not(fact=prime)")
