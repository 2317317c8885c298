"""Ranges of lines, for a file that has thousands of them."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate


class LineRanges:
    """Each is a first and a last line. They may nest or overlap."""

    def __init__(self, ranges: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(ranges)
        self._firsts = [first for first, _ in ordered]
        self._furthest = [0, *accumulate((last for _, last in ordered), max)]

    def cover(self, first: int, last: int) -> bool:
        """Whether one of them holds all these lines."""
        return last <= self._furthest[bisect_right(self._firsts, first)]

    def touch(self, first: int, last: int) -> bool:
        """Whether one of them holds any of these lines."""
        return self.cover(last, first)
