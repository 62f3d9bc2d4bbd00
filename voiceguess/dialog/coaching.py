"""Coaching in halving: why this guess, how the game went, and how a player's way compares."""

from voiceguess.dialog.describing import describe_bounds, describe_fact
from voiceguess.dialog.state import Draft, State
from voiceguess.engine import search
from voiceguess.engine.game import Answer, Game, Said
from voiceguess.engine.hidden import Hidden
from voiceguess.engine.moves import Guess, Recheck, next_move
from voiceguess.engine.queries import Query
from voiceguess.engine.rules import Number, most_guesses
from voiceguess.language.text import Text, counted

_LONGEST_RECAP = 12  # steps; a game with no range may have hundreds


def why(draft: Draft) -> None:
    game = draft.state.game
    move = next_move(game) if isinstance(game, Game) and not draft.state.result else None
    if isinstance(game, Game) and isinstance(move, Guess):
        draft.tell(reason_for(draft.state, game, move.number))
    elif isinstance(move, Recheck):
        draft.say("why_again")


def reason_for(state: State, game: Game, guess: Number) -> Text:
    above, below = game.gap
    last = game.leaning_on
    if above is not None and below is not None and guess % 1:
        return state.line("why_decimal", guess=guess, low=above, high=below)
    if game.whole_numbers_left == 1:
        return state.line("why_last", guess=guess)
    if game.despite_a_fib and game.whole_ends:
        return state.line("why_fib", guess=guess, low=game.whole_ends[0], high=game.whole_ends[1])
    bounded = game.range and above is not None and below is not None
    even = search.midpoint(above or 0, below or 0) if bounded else search.likeliest(above, below)
    if game.mixing and above is not None and below is not None and guess != even:
        return state.line("why_mixed", guess=guess, low=above + 1, high=below - 1)
    if last and last.degree and guess != even:
        said = state.line(last.degree.name.lower(), said=state.word(last.said.value))
        return state.line("why_leaning", guess=guess, said=said)
    if game.range and above is not None and below is not None:
        return state.line("why_middle", guess=guess, low=above + 1, high=below - 1)
    return state.line("why_likely", guess=guess)


def recap(draft: Draft) -> None:
    state = draft.state
    game = state.latest_game
    steps = _steps(state, game) if game else []
    if not steps:
        draft.say("nothing_to_recap")
    elif len(steps) > _LONGEST_RECAP:
        draft.say("recap_of_the_end", steps=_LONGEST_RECAP)
    else:
        draft.say("your_recap" if isinstance(game, Hidden) else "my_recap")
    for step in steps[-_LONGEST_RECAP:]:
        draft.tell(step)


def offer_halving(draft: Draft, game: Hidden) -> None:
    """Once in a game, to a player who has begun to count by ones."""
    if game.counting_from == len(game.log):
        draft.lead_with("try_halving", middle=game.good_guesses()[0])


def compare_with_halving(draft: Draft, game: Hidden) -> None:
    took, halving = len(game.tried), game.by_halving
    most = counted(most_guesses(game.high - game.low + 1), "guess")
    if game.counting_from and took > halving:
        draft.say("you_counted", most=most)
    else:
        key = "beat_halving" if took < halving else "lost_to_halving"
        draft.say("matched_halving" if took == halving else key, halving=halving, most=most)


def _steps(state: State, game: Game | Hidden) -> list[Text]:
    if isinstance(game, Hidden):
        return [players_step(state, game, entry) for entry in game.log]
    return [computers_step(state, answer) for answer in game.answers]


def computers_step(state: State, answer: Answer) -> Text:
    if answer.offered:
        return state.line("recap_step", guess=answer.guess, said=state.word(answer.said.value))
    bounds = (answer.guess, None) if answer.said is Said.HIGHER else (None, answer.guess)
    return state.line("recap_clue", clue=describe_bounds(state, *bounds))


def players_step(state: State, game: Hidden, entry: int | Query) -> Text:
    if isinstance(entry, int):
        return state.line("recap_step", guess=entry, said=state.word(game.judge(entry).value))
    return state.line("recap_fact", fact=describe_fact(state, entry, entry.holds(game.secret)))
