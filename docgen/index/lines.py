"""The lines of a file, in a third of the memory that a list of them takes. A worker comes to read most files."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from operator import add
from typing import overload


class Lines(Sequence[str]):
    """Without line ends. A last line feed starts no further line."""

    def __init__(self, text: str) -> None:
        self._text = text.removesuffix("\n")
        self._starts = array("I", map(add, accumulate(map(len, self), initial=0), count()))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.split("\n"))

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        starts = self._starts
        rows = range(len(starts) - 1)[at]
        if isinstance(rows, int):
            return self._text[starts[rows] : starts[rows + 1] - 1]
        return [self._text[starts[row] : starts[row + 1] - 1] for row in rows]
