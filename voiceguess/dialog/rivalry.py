"""Keeping the score of a match, and crowing or conceding."""

from voiceguess.dialog.events import MatchOver
from voiceguess.dialog.state import Draft
from voiceguess.engine.match import Match


def count_game(draft: Draft, match: Match, guesses: float) -> None:
    match = match.after(guesses)
    draft.set(match=match)
    if match.players_turn:
        return
    ours, theirs = match.rounds[-1]
    draft.say("round_yours" if theirs < ours else "round_mine" if ours < theirs else "round_drawn")
    tell_score(draft, match)
    if match.is_over:
        draft.events.append(MatchOver(match.player, match.computer))


def tell_score(draft: Draft, match: Match) -> None:
    lead = match.player - match.computer
    less, more = sorted((match.player, match.computer))
    if match.is_over:
        key = "match_yours" if lead > 0 else "match_mine" if lead else "match_drawn"
    else:
        key = "you_lead" if lead > 0 else "i_lead" if lead else "level"
    draft.say(key, more=more, less=less)
