"""The latest levels of a sound, kept in order so that a quantile costs next to nothing."""

from bisect import bisect_left, insort
from collections import deque


class Recent:
    def __init__(self, most: int, zeros: int = 1) -> None:
        """It starts with so many zeros."""
        self._as_they_came = deque([0.0] * zeros, most)
        self._in_order = [0.0] * zeros

    def __len__(self) -> int:
        return len(self._in_order)

    def add(self, level: float) -> None:
        if len(self) == self._as_they_came.maxlen:
            del self._in_order[bisect_left(self._in_order, self._as_they_came[0])]
        self._as_they_came.append(level)
        insort(self._in_order, level)

    def quantile(self, share: float) -> float:
        return self._in_order[int(share * len(self))]
