"""Everything that the game says. Where a line has several wordings, they are used in turn.

{say} and {Say} stand for what this player does to answer: say, type, pick or press.
"""

Wordings = str | tuple[str, ...]

LINES: dict[str, Wordings] = {
    # Starting
    "how_to_answer": "Hello! I will guess your number, and you tell me higher, lower or yes.",
    "how_to_guess": "Hello! I pick a number, you guess, and I tell you higher or lower.",
    "how_to_leave": "{Say} help at any time, or end to leave.",
    "how_to_switch": "I offer each choice in turn. Press your switch to pick it.",
    "letters": (
        "Letters work too: h or g (higher), l (lower), y, c or e (correct), "
        "n (no), r (ready), q (quit)."
    ),
    "think_range": "Think of a number between {low} and {high}.",
    "think_any": "Think of any number at all, as big as you like, or below zero.",
    "promise": "I will need at most {guesses}.",
    "promise_if_whole": "For a whole number, I will need at most {guesses}.",
    "picked": "I am thinking of a number between {low} and {high}.",
    "challenge": "It can always be found in {guesses}.",
    "ready": "{Say} ready when you have one.",
    "ready_to_guess": "{Say} ready to begin.",
    "ready_terse": "Ready?",
    "ready_briefly": "Ready?",
    "ready_short": "{Say} ready when you are.",
    "briefly": (
        "Think of a number from {low} to {high}.",
        "Pick a number, {low} to {high}.",
        "Hide a number from {low} to {high}.",
        "Choose well: {low} to {high}.",
    ),
    "any_briefly": ("Think of any number.", "Any number at all."),
    "picked_briefly": (
        "I have a number from {low} to {high}.",
        "I have hidden one, {low} to {high}.",
        "Find my number, {low} to {high}.",
    ),
    "take_your_time": "Take your time.",
    # Guessing
    "guess": ("Is it {guess}?", "Is it {guess}?", "How about {guess}?", "Maybe {guess}?"),
    "guess_terse": "{guess}?",
    "choices": "Is your number higher, lower, or am I correct?",
    "echo": ("OK, {said}.", "Going {said}.", "OK, {said}.", "Aha, {said}.", "Got it, {said}."),
    "echo_terse": "{Said}.",
    "higher_or_lower": "Higher or lower?",
    "keep_it_secret": "Keep your number secret! Finding it is my job.",
    "much": "much {said}",
    "little": "a little {said}",
    "echo_clue": "OK, {clue}.",
    "amended": "I have changed that.",
    "close": ("Ooh, close!", "Nearly there!"),
    "remark": "Good to know, but I only need to hear how it compares with {guess}.",
    "unclear": "I am not sure what you mean.",
    "compare": (
        "Compare your number with {guess}. If yours is bigger, {say} higher. "
        "If it is smaller, {say} lower. If you have forgotten it, {say} restart."
    ),
    "restarting": "Let's start again.",
    # Repair
    "said": "{said} than {guess}",
    "conflict": "Hmm. I heard {first}, and {second}. No whole number fits both.",
    "conflict_decimal": "Hmm. I heard {first}, and {second}. I cannot get between those.",
    "conflict_edge": "Hmm. I heard {first}, but we agreed on {low} to {high}.",
    "conflict_limit": "Hmm. That is further than I can count.",
    "may_have_misheard": "I may have misheard.",
    "directions": (
        "{Say} higher if your number is bigger than mine, and lower if it is smaller. "
        "If I say your very number, {say} yes."
    ),
    "long_run": "That is a lot of answers in one direction.",
    "backwards": "Perhaps we had higher and lower the wrong way round.",
    "ask_again": "Let me ask again.",
    "recheck": "Is your number higher, lower, or exactly {guess}?",
    "recheck_terse": "Higher, lower, or exactly {guess}?",
    "repaired": "That explains it.",
    "fraction": "Is your number a fraction, between {low} and {high}?",
    "into_decimals": "Decimals it is! I can go to {places} places.",
    "beyond": "Is your number outside {low} to {high}?",
    "without_bounds": "Sneaky! I will go on without limits.",
    "caught": (
        "Now wait a minute! You said {first}, and {second}. There is no such number. I looked!",
        "Outrageous! You said {first}, and {second}. Not even a very thin number fits in there.",
        "I smell a rat! You said {first}, and {second}. Those cannot both be true.",
    ),
    "caught_edge": (
        "Now wait a minute! You said {first}, but we agreed on {low} to {high}. I am appalled!",
        "Outrageous! You said {first}, and we agreed on {low} to {high}. A deal is a deal!",
    ),
    "too_fine": (
        "You win! It is between {low} and {high}, and I stop at {places} decimal places. "
        "Some numbers, like a third, never end."
    ),
    "too_big": "You win! I stop at numbers of {digits} digits.",
    # Finishing
    "brag": (
        "Got it! Your number is {number}, and I found it in {guesses}.",
        "I knew it! {number}, in {guesses}.",
        "Ha! {number} could not hide from me. That took {guesses}.",
        "Another triumph! I found {number} in {guesses}.",
        "Splendid! {number}, and it took me {guesses}.",
        "There it is: {number}, in {guesses}.",
        "Too easy! {number}, in {guesses}.",
    ),
    "in_one": (
        "Got it! Your number is {number}, and {guesses} was all I needed!",
        "{number}, in {guesses}! I can read minds.",
    ),
    "my_best": (
        "A new best for me! Your number is {number}, in {guesses}.",
        "{number}, in {guesses}. That is my best yet!",
    ),
    "same_again": (
        "Your number is {number} again! Sneaky. That took {guesses}.",
        "{number} again? You must be fond of it. {guesses}.",
    ),
    "every_guess": (
        "Phew! Your number is {number}, and it took all {guesses}.",
        "Well hidden! {number} took all {guesses}.",
    ),
    "own_up": (
        "Found it at last! Your number is {number}. That took {guesses}, "
        "which I admit is more than the {promised} I promised."
    ),
    "my_average": "My average is {average}, over {games}.",
    "again": ("Play again?", "Another game?", "Shall we play again?"),
    "goodbye": ("Thanks for playing. Goodbye!", "That was fun. Goodbye!"),
    # The player guesses
    "first_try": "What is your first guess?",
    "next_try": ("Your guess?", "What next?", "Your next guess?"),
    "hint": "{Said} than {guess}.",
    "ruled_out": "You had ruled that out: it is from {low} to {high}.",
    "outside": "My number is between {low} and {high}, so I will not count that one.",
    "advice": "It is from {low} to {high}. The middle of that is {middle}.",
    "advice_try": "It is from {low} to {high}. I would try {middle}.",
    "only_one_left": "Only {number} is left.",
    "you_won": (
        "Yes, it is {number}! You took {guesses}.",
        "You found me out! {number}, in {guesses}.",
    ),
    "you_in_one": "Yes, it is {number}, in {guesses}! Did you peek?",
    "your_best": "Yes, it is {number}! {guesses} is your best yet.",
    "it_is": "Yes, it is {fact}.",
    "it_is_not": "No, it is {fact}.",
    "cannot_answer": (
        "I cannot answer that, so it is free. Ask if it is higher than a number, or even, or prime."
    ),
    "too_big_for_primes": "With numbers this big I cannot be sure of that, so it is free.",
    "your_average": "Your average is {average}, over {games}.",
    "still_counts": "I have answered your last guess, so it still counts.",
    "retaken": "I may have misheard, so that one is free. This game sets no best.",
    "reveal": "My number was {number}.",
    # A match
    "match_rules": "Best of three rounds: we each hide a number, and fewer guesses wins.",
    "rematch_on": "You are on!",
    "to_beat": (
        "Your turn. I have picked, and you have {guesses} to beat.",
        "Now find mine. Can you beat {guesses}?",
        "Mine is hidden. Try to beat {guesses}.",
    ),
    "to_equal": "Your turn. I needed only {guesses}, so you cannot win, but you can draw.",
    "without_the_slip": "Without the mix-up I would have needed {guesses}, so that is what counts.",
    "draw_at_best": "You cannot win this round now, but get it next and we draw.",
    "round_lost": "The round is mine, but you can still find it, or give up.",
    "no_second_go": "In a match, starting again gives up the round.",
    "i_took": "I took {guesses}.",
    "next_round": "Round {round}. Think of a number.",
    "round_yours": ("Your round. Well played!", "Your round. I did not see that coming.", "Yours!"),
    "round_mine": ("My round!", "That one is mine.", "My round, naturally."),
    "round_drawn": ("That round is a draw.", "A dead heat!"),
    "you_lead": "You lead, {more} to {less}.",
    "i_lead": "I lead, {more} to {less}.",
    "level": "We have won a round each.",
    "no_rounds": "Neither of us has won a round yet.",
    "match_yours": (
        "You win the match, {more} to {less}. I bow to you!",
        "The match is yours, {more} to {less}. Beaten fair and square!",
        "You take the match, {more} to {less}. I must practise.",
    ),
    "match_mine": (
        "I win the match, {more} to {less}. Do not feel bad: I am very good.",
        "The match is mine, {more} to {less}. No applause, please.",
        "I take the match, {more} to {less}. I shall frame this one.",
    ),
    "match_drawn": "The match is drawn. We are well matched!",
    "rematch": ("Rematch?", "Shall we have a rematch?"),
    "streak": "That is {streak} matches in a row!",
    "offer_harder": "Shall I play harder in the next match?",
    "new_rival": "From my next turn I am {rival}.",
    "gentlest": "I am already as gentle as I can be.",
    "sharpest": "I am already as sharp as I can be.",
    "easier_game": "In a match I will be {rival}. For a smaller game, {say} up to ten.",
    "harder_game": "In a match I will be {rival}. To have one, {say} best of three.",
    "does_not_count": "That game does not count, so let's play it again.",
    "match_off": "That match is off.",
    # A fib
    "fib_promise": "You may fib once: one false higher or lower. I will need at most {guesses}.",
    "fib_briefly": "You may fib once, and I need at most {guesses}.",
    "just_in_case": "Just in case.",
    "the_fib": (
        "And your fib was {first}. Nicely done!",
        "The fib was {first}. You nearly had me!",
        "Your fib was {first}. A good one!",
    ),
    "no_fib": ("And you told no fib at all!", "No fib this time. That is a trick in itself!"),
    "two_fibs": "I heard {first}, and {second}. One may be your fib, and the other my ears.",
    "fibbed_away": "You have me stumped! No number fits with just one fib, so I may have misheard.",
    "one_fib": "Yes, once. Do not tell me where!",
    "fib_later": "Ask me between games, and you can.",
    "no_fib_in_a_match": "Not in a match! Ask me after it.",
    # Teaching
    "why_middle": "{guess} is the middle of {low} to {high}, so any answer rules out half of them.",
    "why_last": "{guess} is the only number left, but it still has to be said.",
    "why_last_whole": "{guess} is the only whole number left, and decimals come after those.",
    "why_two": "Of the whole numbers only {low} and {high} are left, so I try one of them.",
    "why_leaning": "You said {said}, so I went for {guess} and not the middle.",
    "why_fib": "Allowing for a fib, it is from {low} to {high}, and {guess} tells me the most.",
    "why_mixed": "In a match I vary my guesses, so {guess} is a lucky dip from {low} to {high}.",
    "why_likely": "{guess} is a round number, and yours is about as likely above it as below.",
    "why_near": "I expect a number near zero, so {guess} is a good place to look.",
    "why_no_range": "With no range I favour round or small numbers, so I went for {guess}.",
    "why_decimal": "{guess} is the middle of the shortest decimals between {low} and {high}.",
    "why_again": "I am checking an earlier answer, in case I misheard it.",
    "my_recap": "Here are my guesses, and your answers.",
    "your_recap": "Here are your guesses, and my answers.",
    "recap_of_the_end": "Here are the last {steps} steps.",
    "recap_step": "{guess}: {said}.",
    "recap_clue": "You told me it is {clue}.",
    "recap_fact": "I told you it is {fact}.",
    "nothing_to_recap": "No guess has been answered yet.",
    "try_halving": "Counting is slow! Try the middle, {middle}, and half the numbers go at once.",
    "beat_halving": "You beat halving, which takes {halving} for that number and at most {most}.",
    "matched_halving": "Halving takes just as many for that number, and at most {most}.",
    "lost_to_halving": (
        "Halving, by always trying the middle, takes {halving} for that number and at most {most}."
    ),
    "you_counted": "Counting by ones is slow: always try the middle, and you need at most {most}.",
    # Choosing a number key by key
    "lowest": "What is the lowest number?",
    "highest": "What is the highest number?",
    "so_far": "So far: {keys}.",
    # Commands
    "heard": "Did you say {words}?",
    "heard_yes": "Did you say yes, it is {guess}?",
    "meant": "Did you mean {words}?",
    "meant_yes": "Did you mean yes, it is {guess}?",
    "yes_or_no": "Yes or no?",
    "my_mistake": "My mistake.",
    "end": "Do you want to stop playing?",
    "carry_on": "Let's carry on.",
    "undone": "I took that back.",
    "retracted": "I spoke too soon!",
    "nothing_to_undo": "There is nothing to undo.",
    "paused": "Paused. {Say} continue to go on.",
    "paused_yes": "Paused. Say yes to go on.",
    "holding_on": "I will wait.",
    "resting": "I will rest. {Say} continue to wake me.",
    "status_idle": "No game is under way.",
    "status_nothing": "No number that I can guess fits all of the answers.",
    "status_bounds": "The number is {bounds}.",
    "status_range": "The number is from {low} to {high}: {numbers} left.",
    "status_ends": "The number is from {low} to {high}.",
    "status_any": "It could be any number.",
    "i_used": "I have used {guesses}.",
    "you_used": "You have used {guesses}.",
    "no_scores": "No game like this one has been won yet.",
    "my_scores": "I have won {games} like this. My average is {average}, and my best is {best}.",
    "your_scores": "You have won {games} like this. Your average is {average}, your best {best}.",
    "your_scores_no_best": "You have won {games} like this. Your average is {average}.",
    "matches": "In matches, you have won {won} and I have won {lost}. Your streak is {streak}.",
    "slower": "I will speak more slowly.",
    "faster": "I will speak more quickly.",
    "louder": "I have turned the volume up.",
    "softer": "I have turned the volume down.",
    "at_limit": "That is as far as it goes.",
    "terse": "Short questions from now on.",
    "wordy": "Full questions from now on.",
    "menu": "Here is the menu. Say yes to the one you want.",
    "menu_item": "{Label}?",
    "menu_closed": "That was the whole menu.",
    # Help, and what to say when no reply came
    "help_ready": "To change the game, {say} up to a hundred, or between five and fifty.",
    "help_number": (
        "Guess any whole number from {low} to {high}. "
        "For the price of a guess you can ask: is it bigger than ten? Is it even?"
    ),
    "help_voice": "To change how I talk, {say} {choices}.",
    "help_menu": "For a menu of everything else, say no twice.",
    "can_say": "You can {say} {choices}.",
    "can_also_say": "You can also {say} {choices}.",
    "can_type": "Please type {choices}.",
    "sorry": "Sorry?",
    "not_understood": "I did not catch that.",
    "still_there": "Take your time. I am listening.",
    "no_sound": "I have not heard anything. You can type your reply too.",
    "other_talk": (
        "I can hear other talk, and cannot pick you out. "
        "Come nearer, or press Enter and speak after the chime."
    ),
    "other_talk_page": (
        "I can hear other talk, and cannot pick you out. "
        "Come nearer, or press Talk and speak after the chime."
    ),
    "other_talk_no_keys": "I can hear other talk, and cannot pick you out. Please come nearer.",
    "too_many_digits": "A number may have at most {digits} digits.",
    # For the classroom
    "explain_promise": (
        "Each wrong guess halves what is left: {chain}. That is floor(log2 {count}) = {halvings} "
        "halvings, and 1 more guess to say the number: {at_most}."
    ),
    "explain_left": "From {low} to {high} is left.",
    "explain_middle": "{guess} is the middle of the {count} left: {below} below it, {above} above.",
    "picture_range": "{low} to {high}",
    "picture_left": "{count} left",
    "my_way": "My guesses",
    "your_way": "Your guesses",
    "halvings_way": "Halving",
}
# These change their wording from move to move; the rest, from game to game.
VARY_BY_MOVE = ("guess", "echo", "close", "next_try")

# For a young child: plain words, and never any indignation.
KIDS: dict[str, Wordings] = {
    "how_to_answer": (
        "Hello! I will try to guess your number. If yours is bigger, {say} bigger. "
        "If it is smaller, {say} smaller. If I get it, {say} yes!"
    ),
    "how_to_guess": "Hello! I pick a number, and you try to find it.",
    "how_to_leave": "{Say} stop when you have had enough.",
    "promise": "I think I can find it in {guesses}.",
    "fib_promise": "You may tell me one fib! I will still need at most {guesses}.",
    "challenge": "Can you find it?",
    "choices": "Is your number bigger, smaller, or did I get it?",
    "higher_or_lower": "Bigger or smaller?",
    "keep_it_secret": "Keep it a secret! Let me try to find it.",
    "conflict": "Oops! I heard {first}, and {second}. I am in a muddle.",
    "directions": (
        "If your number is more than mine, {say} bigger. If it is less, {say} smaller. "
        "If it is the same, {say} yes."
    ),
    "compare": (
        "Count up to {guess}. If your number comes later, {say} bigger. "
        "If it came before, {say} smaller."
    ),
    "remark": "Ooh! Now think about {guess}.",
    "backwards": "Maybe we mixed up bigger and smaller.",
    "recheck": "Is your number bigger, smaller, or the same as {guess}?",
    "recheck_terse": "Bigger, smaller, or just {guess}?",
    "repaired": "Now I see!",
    "fraction": "Is your number in between {low} and {high}, like a half?",
    "without_bounds": "Ooh! I will look further.",
    "caught": "We got mixed up, and that is OK. Numbers are tricky!",
    "caught_edge": "We got mixed up, and that is OK. I only look from {low} to {high}.",
    "brag": (
        "Hooray! It is {number}! We did it in {guesses}.",
        "Yay, {number}! What a good number. That took {guesses}.",
    ),
    "own_up": "Hooray! It is {number}! That took me {guesses}, more than I thought.",
    "my_average": "",
    "your_average": "",
    "ruled_out": "Good try! It is from {low} to {high}.",
    "in_one": "Hooray! It is {number}! We did it in one go!",
    "my_best": "Hooray! It is {number}! {guesses} is our best ever.",
    "same_again": "Hooray! It is {number} again! That took {guesses}.",
    "every_guess": "Hooray! It is {number}! You hid it well: that took {guesses}.",
    "you_in_one": "Wow! It is {number}, and you got it in one go!",
    "round_mine": "That one is mine. Good try!",
    "round_lost": "I win this round, but keep going! You can still find it.",
    "match_mine": "I win this time, {more} to {less}. You played well!",
    "why_middle": "{guess} is in the middle of {low} to {high}, so I can throw half of them away.",
    "why_likely": "Your number could be anywhere, so I am taking a big jump to {guess}.",
    "why_decimal": "{guess} is in between {low} and {high}.",
    "try_halving": "Here is a trick: jump to the middle, {middle}. It is quicker than counting!",
    "beat_halving": "That was even quicker than jumping to the middle each time!",
    "matched_halving": "That was as quick as jumping to the middle each time!",
    "lost_to_halving": "Well done! Jumping to the middle each time is even quicker.",
    "you_counted": "Well done! Next time, jump to the middle: it is quicker than counting.",
    "explain_promise": (
        "I guess the middle, and throw away the half that your number is not in. "
        "The pile gets small very fast: {chain}."
    ),
    "explain_middle": "{guess} is in the middle, so I can throw half of them away.",
}
KIDS_WORDS = {"higher": "bigger", "lower": "smaller"}

# Choices that have no phrase in grammars/, or whose phrase takes numbers.
LABELS = {
    "up_to": "up to {high}",
    "between": "between {low} and {high}",
    "at_least": "at least {end}",
    "at_most": "at most {end}",
    "above_and_below": "above {low} and below {high}",
    "dont_know": "you are not sure",
    "remark": "something about your number",
    "is_it": "is it {fact}",
    "even": "even",
    "odd": "odd",
    "prime": "prime",
    "multiple": "a multiple of {divisor}",
    "last_digit": "a number that ends in {digit}",
    "not": "not {fact}",
    "question": "a question about my number",
    "match": "best of three",
    "fib": "let me fib",
    "no_fibs": "no fibs",
    "easier": "make it easier",
    "harder": "make it harder",
    "gentle": "the gentle rival",
    "fair": "the fair rival",
    "sharp": "the sharp rival",
    "and_so_on": "and so on to 1",
    "other_number": "another number",
    "other_range": "another range",
    "number": "a whole number",
}
