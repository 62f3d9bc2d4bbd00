"""Dynamic time warping compares two sounds that were made at different speeds."""

import numpy as np

from voiceguess.devices.samples import Array

_STRETCH = 0.8  # It costs this to hold one sound still for a frame while the other moves on.


def costs(one: Array, other: Array) -> Array:
    """Return the distance between every frame of one and every frame of the other."""
    squares = (one * one).sum(axis=1)[:, None] + (other * other).sum(axis=1) - 2 * one @ other.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


def distance(costs: Array) -> float:
    """Return the mean cost along the cheapest path from corner to corner."""
    return float(_cheapest(costs)[-1, -1] / sum(costs.shape))


def partners(one: Array, other: Array) -> Array:
    """Return the frame of `other` that the cheapest path pairs with each frame of `one`."""
    table = costs(one, other)
    through = _cheapest(table) + _cheapest(table[::-1, ::-1])[::-1, ::-1] - 2 * table
    return np.asarray(through.argmin(axis=1))


def _cheapest(costs: Array) -> Array:
    """Return the cost of the cheapest path to each cell."""
    totals = np.full((len(costs) + 1, costs.shape[1] + 1), np.inf)
    totals[0, 0] = 0
    for at, row in enumerate(costs):
        entering = np.minimum(totals[at, 1:] + row + _STRETCH, totals[at, :-1] + 2 * row)
        # Steps along the row depend on each other; a running minimum takes them all at once.
        along = np.cumsum(row + _STRETCH)
        totals[at + 1, 1:] = np.minimum.accumulate(entering - along) + along
    return totals[1:, 1:]
