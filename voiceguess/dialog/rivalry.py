"""Keeping the score of a match, crowing or conceding, and changing rivals."""

from voiceguess.dialog.state import Draft, State
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.match import GAVE_UP, Match, MatchOver


def count_computers_game(draft: Draft, match: Match, game: Game) -> None:
    """No wrong answer, and no clue that dodges a right guess, adds to the guesses to beat."""
    assert game.found is not None and game.mixing
    took = game.took
    if (fair := game.if_answered_truly(game.found).took) < took:
        took = fair
        draft.say("without_the_slip", guesses=draft.state.counted(took, "guess"))
    draft.set(match=match.after(took, game.mixing.rival))


def count_players_game(draft: Draft, match: Match, game: HiddenNumber) -> None:
    match = match.after(game.took if game.secret in game.guesses else GAVE_UP)
    draft.set(match=match)
    ours, theirs = match.rounds[-1]
    draft.say("round_yours" if theirs < ours else "round_mine" if ours < theirs else "round_drawn")
    tell_score(draft, match)
    if match.is_over:
        _record(draft, match)


def is_lost(state: State) -> bool:
    """Whether a match is under way that the player can no longer win."""
    if not state.match or state.match.is_over:
        return False
    return not state.match.can_be_won(
        state.game.took if isinstance(state.game, HiddenNumber) else 0
    )


def concede(draft: Draft) -> None:
    """Leaving such a match gives up its round, and it counts as it then stands."""
    match = draft.state.match
    assert match
    match = match.after(GAVE_UP) if match.players_turn else match
    draft.say("match_left", won=match.player, lost=match.computer)
    _record(draft, match)
    draft.set(match=Match())


def _record(draft: Draft, match: Match) -> None:
    draft.events.append(over := MatchOver(match.player, match.computer, match.gentlest))
    scores = draft.state.scores.after(over)
    harder = scores.streak > 0 and draft.state.rival.stepped(+1) is not None
    draft.set(scores=scores, harder_offered=harder)
    if scores.streak > 1:
        draft.say("streak", streak=scores.streak)


def tell_score(draft: Draft, match: Match) -> None:
    lead = match.player - match.computer
    less, more = sorted((match.player, match.computer))
    if match.is_over:
        key = "match_yours" if lead > 0 else "match_mine" if lead else "match_drawn"
    else:
        key = "you_lead" if lead > 0 else "i_lead" if lead else "level" if more else "no_rounds"
    draft.say(key, more=more, less=less)


def warn_of_the_round(draft: Draft, game: HiddenNumber) -> None:
    """As it passes out of the player's reach."""
    if match := draft.state.match:
        to_spare = match.took[-1] - game.took - 1
        if to_spare in (0, -1) and game.took > game.undone().took:
            draft.lead_with("round_lost" if to_spare else "draw_at_best")


def change_rival(draft: Draft, step: int) -> None:
    """It takes over at the computer's next game, and a match that is under way goes on."""
    state = draft.state
    rival = state.rival.stepped(step) or state.rival
    draft.set(chosen_rival=rival, harder_offered=False)
    if not state.match:
        key = "easier_game" if step < 0 else "harder_game"
    else:
        key = "new_rival" if rival is not state.rival else "gentlest" if step < 0 else "sharpest"
    draft.say(key, rival=state.label(rival.value), smaller=state.label("up_to", high=10))
