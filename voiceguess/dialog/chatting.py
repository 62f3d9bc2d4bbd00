"""Company for a child: small talk, and help in comparing two numbers. Neither costs a guess."""

from dataclasses import replace

from voiceguess.dialog import prompting, reasons, rivalry
from voiceguess.dialog.describing import describe_left
from voiceguess.dialog.questions import question
from voiceguess.dialog.state import Draft
from voiceguess.engine.game import Game, Said, true_answer
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.rules import Number
from voiceguess.language.intents import Comparison, SmallTalk, Topic
from voiceguess.language.text import Text

_COMPARISONS = {Said.HIGHER: "is_bigger", Said.LOWER: "is_smaller", Said.YES: "is_the_same"}


def chat(draft: Draft, talk: SmallTalk) -> None:
    state = draft.state
    game = None if state.result else state.game
    match talk.topic:
        case Topic.METHOD:
            reasons.why(draft)
        case Topic.DEFINITION:
            if talk.direction is Said.LOWER:
                draft.say("lower_means_mine" if state.you_guess else "lower_means_yours")
            else:
                draft.say("higher_means_mine" if state.you_guess else "higher_means_yours")
        case Topic.CHEATING:
            draft.say("fair_pick" if isinstance(state.latest_game, HiddenNumber) else "fair_guess")
        case Topic.TOO_HARD if game:
            draft.say("too_hard")
            prompting.explain_choice(draft)
        case Topic.TOO_HARD:
            rivalry.change_rival(draft, -1)
        case Topic.FORGOT if isinstance(game, HiddenNumber):
            draft.tell(state.line("no_problem") + describe_left(state, game))
        case Topic.FORGOT:
            draft.tell(state.line("no_problem") + (state.line("forgot") if game else Text()))
        case topic:
            draft.say(topic.value)
    prompting.ask_briefly(draft)


def compare(draft: Draft, asked: Comparison) -> None:
    """One number alone is compared with the guess."""
    guess = question(replace(draft.state, asides=())).guess
    match [*asked.numbers, *([] if guess is None else [guess])]:
        case [first, second, *_]:
            said, verdict = true_answer(first, second), ""
            if asked.claim:
                verdict = "yes_" if said is asked.claim else "no_"
            draft.say(verdict + _COMPARISONS[said], first=first, second=second)
    prompting.ask_briefly(draft)


def take_blurt(draft: Draft, number: int, guess: Number | None = None) -> None:
    """The player has said their secret. A child who does so again may not know how to answer."""
    state = draft.state
    draft.set(has_blurted=True)
    if not (
        state.style.kids
        and state.has_blurted
        and isinstance(state.game, Game)
        and guess is not None
    ):
        draft.say("keep_it_secret")
    elif (ends := state.game.range) and not ends[0] <= number <= ends[1]:
        draft.say("pick_again", low=ends[0], high=ends[1])
    else:
        said = true_answer(number, guess)
        fact = state.line(_COMPARISONS[said], first=number, second=guess)
        draft.tell(fact + state.line("so_say", said=state.label(said.value)))
