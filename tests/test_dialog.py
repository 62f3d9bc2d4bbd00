import pytest

from tests.helpers import Chat, truth
from voiceguess.dialog.events import Adjusted, Heard, Retracted, Say, Scored
from voiceguess.language.replies import Channel, Verdict


def test_a_whole_game():
    chat = Chat(0, 1023).follows("""
          Think of a number between 0 and 1,023. I will need at most 11 guesses.
        says: ready
          Is it 511? Is your number higher, lower, or am I correct?
        says: too high
          OK, lower. Is it 255?
        says: um higher
        says: no
          Higher or lower?
        says: repeat
          Is it 383?
        says: you got it
          Your number is 383, and I found it in 3 guesses.
          Play again?
        says: no
          Goodbye!
    """)
    assert chat.left


def test_only_the_first_questions_name_the_choices():
    assert Chat().types("ready", "higher", "lower").said == "OK, lower. Is it 62?"


def test_the_average_is_over_the_games_won():
    chat = Chat()
    for secret in (6, 1, 25):
        chat.answer_truthfully(secret)
    assert [(result.guesses, result.average) for result in chat.results] == [(4, 4), (6, 5), (2, 4)]
    assert "My average is 4, over 3 games." in chat.said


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
          Do you want to stop playing?
        says: no
          Let's carry on. Is it 50?
        mumbles: end
          Do you want to stop playing?
        mumbles: yes
          Yes or no? Do you want to stop playing?
        says: yes
    """)
    assert chat.left
    assert [(result.outcome, result.guesses) for result in chat.results] == [("ended", 1)]


def test_a_blurted_number_and_nonsense_cost_no_guess():
    chat = Chat().follows("""
        types: 42
          Keep your number secret!
        types: ready
        types: 42
          Keep your number secret!
        says: it's forty two
          Keep your number secret!
        types: banana
          Please type higher, lower, yes or help. Is it 50?
        types: yes
    """)
    assert chat.results[0].guesses == 1


def test_doubt_is_asked_about_and_can_be_corrected():
    Chat().follows("""
        says: ready
        mumbles: lower
          Did you say lower?
        says: no higher
          OK, higher. Is it 75?
        mumbles: lower
        says: no
          My mistake. Is it 75?
        mumbles: no
          Higher or lower?
    """)


def test_a_word_confirmed_twice_is_not_asked_about_again():
    Chat().follows("""
        says: ready
        mumbles: lower
        says: yes
        mumbles: lower
        says: lower
        mumbles: lower
          OK, lower. Is it 6?
    """)


def test_more_is_asked_of_a_yes_while_many_numbers_remain():
    early = Chat().says("ready").says("yes", 0.85)
    assert "Did you say yes, it is 50?" in early.said
    assert early.last[0].verdict is Verdict.UNSURE
    assert Chat(1, 3).says("ready").says("yes", 0.85).results


def test_undo_goes_back_any_number_of_answers():
    Chat().follows("""
        types: ready
        types: higher
        types: lower
        types: status
          The number is from 51 to 74: 24 numbers left. I have used 2 guesses.
        types: undo
          Is it 75?
        types: go back
          Is it 50?
        types: undo
          There is nothing to undo.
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
    assert "I have won 1 game like this" in chat.types("scores").said


def test_the_game_is_chosen_in_the_conversation():
    chat = Chat().follows("""
        says: between fifty and five
          Think of a number between 5 and 50. I will need at most 6 guesses.
        says: any number
          Think of any number at all
        says: let me guess
          I am thinking of a number between 1 and 1,024.
        mumbles: up to thirty
          Did you say up to 30?
        says: yes
        says: you guess
          Think of a number between 1 and 30.
        says: ready
        says: yes
        says: up to ten
    """)
    assert (chat.prompt.asking, chat.prompt.at_most) == ("ready", 4)


def test_the_player_guesses():
    chat = Chat(you_guess=True).types("ready")
    secret = chat.state.game.secret
    chat.follows(f"""
        types: 1
          Higher than 1.
        says: a hundred
          Lower than 100.
        types: 100
          You had ruled that out: it is from 2 to 99.
        types: 1,000
          I will not count that one
        says: hint
          The middle of that is 50.
        mumbles: thirteen
          Did you say 13?
        says: no
        types: {secret}
          You took 3 guesses.
        types: yes
        types: ready
        says: i give up
          My number was
    """)
    assert [result.outcome for result in chat.results] == ["won", "ended"]


def test_a_seed_repeats_the_pick():
    picks = [Chat(you_guess=True, seed=seed).types("r").state.game.secret for seed in (1, 1, 2)]
    assert picks[0] == picks[1] != picks[2]


def test_each_misunderstanding_helps_more_and_then_it_stops_apologising():
    chat = Chat().follows("""
        says: ready
        noise
          Sorry? Is it 50?
        noise
          I did not catch that. You can say higher, lower or yes.
        noise
    """)
    assert [type(event) for event in chat.last] == [Heard]


def test_long_silence_ends_in_a_rest_that_wakes_where_it_was():
    Chat().follows("""
        says: ready
        says: higher
        silence
          Take your time.
        silence
          You can type your reply too.
        silence
          I will rest.
        says: lower
          Let's carry on. Is it 75?
    """)


def test_pause_outlasts_other_peoples_talk():
    chat = Chat().says("ready").says("pause")
    for words, confidence in (("higher", 0.99), ("yes", 0.99), ("continue", 0.5)):
        assert [type(event) for event in chat.says(words, confidence).last] == [Heard]
    assert chat.says("stop").says("no").prompt.asking == "paused"
    assert chat.says("continue").prompt.guess == 50


def test_speed_volume_and_terseness_change_in_play():
    chat = Chat().says("ready")
    assert Adjusted("speed", 0.85) in chat.says("speak slowly").last
    assert Adjusted("volume", 0.8) in chat.says("less volume").last
    assert "as far as it goes" in chat.says("more volume").says("more volume").said
    assert chat.says("short questions").says("higher").said == "Higher. 75?"


def test_explain_draws_the_range_and_shows_the_sum_but_speaks_neither():
    chat = Chat(1, 8, explain=True).follows("""
          8, 4, 2, 1. That is floor(log2 8) = 3 halvings, and 1 more guess to say the number: 4.
        types: ready
        types: higher
          1 ....................=======?============ 8
          6 is the middle of the 4 left: 1 below it, 2 above.
    """)
    assert not any(event.text.spoken for event in chat.last if isinstance(event, Say))


def test_a_typed_game_says_type_and_lists_the_letters():
    greeting = Chat(channel=Channel.KEYBOARD).said
    assert "Type ready" in greeting
    assert "h or g (higher), l (lower), y, c or e (correct)" in greeting
    assert "(higher)" not in Chat(channel=Channel.KEYBOARD, you_guess=True).said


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
          I have changed that. OK, lower. Is it 25?
        types: no, I said higher
          Is it 75?
        says: I said lower
          Is it 62?
        mumbles: higher
        says: no I meant lower
          OK, lower. Is it 56?
        says: oops I meant yes
          Did you say yes, it is 62?
        says: yes
    """)
    assert (chat.results[0].number, chat.results[0].guesses) == (62, 3)


def test_what_could_mean_two_things_gets_a_question_however_often_it_comes():
    chat = Chat().says("ready")
    for words in ("not higher", "higher lower", "my number is a mystery") * 2:
        assert chat.says(words).said.endswith("mean. Is your number higher, lower, or exactly 50?")
    assert not chat.state.game.log


def test_hints_and_shrugs_get_fitting_replies_and_cost_no_guess():
    chat = Chat().follows("""
        says: ready
        says: close
          Ooh, close! Higher or lower?
        says: it's even
          I only need to hear how it compares with 50. Higher or lower?
        says: I'm not sure
          Compare your number with 50.
        says: fifty
          Did you say yes, it is 50?
        says: no
        says: yes it's sixty
          Keep your number secret!
        says: yes it's fifty
    """)
    assert (chat.results[0].number, chat.results[0].guesses) == (50, 1)


def test_a_clue_narrows_the_search_and_can_be_undone():
    chat = Chat().follows("""
        says: ready
        says: it's less than forty
          OK, lower than 40. Is it 20?
        mumbles: it's between ten and thirty
          Did you say between 10 and 30?
        says: yes
        says: undo
        says: higher but less than twenty five
          Is it 22?
        says: it's under five thousand
          Is it 22?
        says: more than twenty two
          OK, higher. Is it 23?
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
    assert "OK, much higher. Is it 82?" in Chat().types("ready", "way higher").said
    assert "OK, a little lower. Is it 32?" in Chat().types("ready", "a bit lower").said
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
    assert "My number was" in Chat(you_guess=True).types("ready", "start over").said


def test_after_hang_on_any_clear_answer_goes_on():
    chat = Chat().says("ready").says("hang on")
    assert chat.prompt.asking == "paused"
    assert chat.says("lower", 0.5).prompt.asking == "paused"
    assert chat.says("okay it's higher").prompt.guess == 75
    assert "Is it 75?" in chat.says("one moment").says("carry on").said


@pytest.mark.parametrize(("you_guess", "line"), [(True, "seven"), (False, "is it seven")])
def test_a_guess_at_ready_begins_the_players_game(you_guess, line):
    chat = Chat(you_guess=you_guess).says(line)
    assert (chat.prompt.asking, chat.state.game.log) == ("number", (7,))
    assert chat.says("sorry I meant seventy").state.game.guesses == [70]


def test_a_typo_is_asked_about_however_often_it_has_been_confirmed():
    chat = Chat().types("ready")
    for guess in (75, 88, 94):
        chat.types("hihger")
        assert (chat.said, chat.prompt.about) == ("Did you mean higher?", "heard")
        assert chat.types("y").prompt.guess == guess
    chat.follows("""
        types: yse
          Did you mean yes, it is 94?
        types: no
          Is it 94?
        mumbles: higher
          Did you say higher?
    """)


def test_a_protest_at_play_again_reopens_the_game():
    chat = Chat().types("ready", "yes", "that wasn't my number")
    assert (Retracted() in chat.last, chat.prompt.guess) == (True, 50)


def test_a_range_and_a_kind_of_game_can_be_asked_for_at_once():
    chat = Chat().types("ready", "yes", "yes, 1 to 20, and this time I guess")
    assert (chat.state.you_guess, chat.state.rules.high) == (True, 20)
    chat.types("your turn, up to 30")
    assert (chat.state.you_guess, chat.state.rules.high) == (False, 30)
    chat.types("best of three, up to 10")
    assert (bool(chat.state.match), chat.state.rules.high) == (True, 10)


def test_a_negated_question_gets_its_own_true_answer():
    chat = Chat(2, 3, you_guess=True).types("ready")
    assert "Yes, it is prime" in chat.types("is it prime").said
    assert "No, it is prime" in chat.types("is it not prime").said
