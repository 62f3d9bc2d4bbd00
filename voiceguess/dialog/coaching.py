"""Coaching in halving: a hint, how the game went, and how a player's way compares."""

from voiceguess.dialog.describing import describe_fact, quote
from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Answer, Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.queries import Query
from voiceguess.language.text import Text

_LONGEST_RECAP = 12  # steps; a game with no range may have hundreds


def advise(draft: Draft, game: HiddenNumber) -> None:
    (first, last), best = game.left, game.good_guesses()[0]
    if first == last:
        draft.say("only_one_left", number=first)
    else:
        is_middle = best == (first + last) // 2 != first
        draft.say("advice" if is_middle else "advice_try", low=first, high=last, middle=best)


def recap(draft: Draft) -> None:
    state = draft.state
    game = state.latest_game
    steps = _steps(state, game) if game else []
    if not steps:
        draft.say("nothing_to_recap")
    elif len(steps) > _LONGEST_RECAP:
        draft.say("recap_of_the_end", steps=_LONGEST_RECAP)
    else:
        draft.say("your_recap" if isinstance(game, HiddenNumber) else "my_recap")
    for step in steps[-_LONGEST_RECAP:]:
        draft.tell(step)


def offer_halving(draft: Draft, game: HiddenNumber) -> None:
    """Once in a game, to a player who has begun to count by ones."""
    if game.counting_from == len(game.log) and game.all_between_are_left:
        draft.lead_with("try_halving", middle=game.good_guesses()[0])


def compare_with_halving(draft: Draft, game: HiddenNumber) -> None:
    """Only when there is news: the same verdict is not given twice running."""
    took, halving = game.took, game.by_halving
    if took > halving:
        key = "you_counted" if game.counting_from else "lost_to_halving"
    elif game.was_counted and game.log != game.halved.log:
        key = "lucky_count"
    else:
        key = "beat_halving" if took < halving else "matched_halving"
    # In a match the round is the comparison, and only the tip is worth the time.
    is_a_tip = key in ("you_counted", "lucky_count")
    if key != draft.state.compared and (is_a_tip or not draft.state.match):
        counts = {"halving": halving, "most": game.at_most}
        draft.say(key, **{gap: draft.state.counted(n, "guess") for gap, n in counts.items()})
    draft.set(compared=key)


def _steps(state: State, game: Game | HiddenNumber) -> list[Text]:
    if isinstance(game, HiddenNumber):
        return [players_step(state, game, entry) for entry in game.log]
    return [computers_step(state, answer) for answer in game.answers]


def computers_step(state: State, answer: Answer) -> Text:
    if answer.offered:
        return state.line("recap_step", guess=answer.guess, said=state.label(answer.said.value))
    return state.line("recap_clue", clue=quote(state, answer))


def players_step(state: State, game: HiddenNumber, entry: int | Query) -> Text:
    if isinstance(entry, int):
        return state.line("recap_step", guess=entry, said=state.label(game.judge(entry).value))
    return state.line("recap_fact", fact=describe_fact(state, entry, entry.holds(game.secret)))
