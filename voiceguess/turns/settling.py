"""A press that comes before anyone could have seen the question is ignored as a double tap."""

from collections.abc import Iterable

from voiceguess.dialog.events import Event, Result

AFTER_AN_ANSWER_SECS = 0.7  # The patience setting stretches both of these waits.
_AFTER_A_GAME_SECS = 1.5  # An excited player goes on pressing, and the next answer may be "no".


def settling_secs(events: Iterable[Event]) -> float:
    """Return how long to ignore presses at the question that these events lead up to."""
    ends_a_game = any(isinstance(event, Result) for event in events)
    return _AFTER_A_GAME_SECS if ends_a_game else AFTER_AN_ANSWER_SECS
