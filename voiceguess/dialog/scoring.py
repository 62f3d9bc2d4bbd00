"""Adding to the scores, and reading them out."""

from collections.abc import Sequence

from voiceguess.dialog.events import Scored
from voiceguess.dialog.state import Draft
from voiceguess.engine.game import Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.match import MatchOver
from voiceguess.engine.tally import Tally
from voiceguess.language.record import Language
from voiceguess.language.text import Value, counted


def count_win(draft: Draft, game: Game | HiddenNumber, change: int) -> None:
    state = draft.state
    kind = state.kind_of(game)
    stored = state.retaken_kind if isinstance(game, HiddenNumber) and game.retaken else kind
    draft.set(
        this_run=state.this_run.changed(kind, game.took, change),
        scores=state.scores.changed(stored, game.took, change),
    )
    draft.events.append(Scored(stored, game.took, change))


def tell_games(draft: Draft) -> None:
    state = draft.state
    ranked = state.scores.tally(state.kind)
    tally = ranked + state.scores.tally(state.retaken_kind) if state.you_guess else ranked
    if not tally.games:
        draft.say("no_scores")
    elif ranked.games:
        draft.say(
            "your_scores" if state.you_guess else "my_scores",
            **figures(state.language, tally),
            best=ranked.best,
        )
    else:
        draft.say("your_scores_no_best", **figures(state.language, tally))


def tell_matches(draft: Draft) -> None:
    if matches := draft.state.scores.matches:
        draft.say("matches", **match_figures(matches), streak=draft.state.scores.streak)


def figures(language: Language, tally: Tally) -> dict[str, Value]:
    return {"games": counted(language, tally.games, "game"), "average": round(tally.average, 1)}


def match_figures(matches: Sequence[MatchOver]) -> dict[str, Value]:
    won = sum(match.player > match.computer for match in matches)
    lost = sum(match.player < match.computer for match in matches)
    return {"won": won, "lost": lost, "drawn": len(matches) - won - lost}
