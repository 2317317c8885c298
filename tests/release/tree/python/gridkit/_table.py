from dataclasses import dataclass
from typing import overload

import _grid

LIMIT: int = 10


@dataclass
class Table:
    """Cells with a title."""

    title: str = ""

    @property
    def mean(self) -> float:
        """The mean of all cells."""
        return _grid.mean(self)

    async def save(self, path, /, *parts: str, force: bool = False, **options) -> None:
        """Write the table."""


@overload
def load(source: str) -> Table: ...
@overload
def load(source: bytes) -> Table: ...
def load(source):
    """Read a table."""
    return Table()
