"""Symbols without line numbers and without the text of comments, for all that only names or lists them.

Most edits move lines and reword comments, and so change no outline.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from docgen.index.tables import Tables
from docgen.model.symbols import Location, RawComment, Symbol
from docgen.runtime.tracking import recorder

OUTLINE = "outline"


def outline_of(symbol: Symbol) -> Symbol:
    """Its places and its comments keep their files."""
    return replace(
        symbol,
        locations=[Location(place.file, 0, 0, place.role, 0, 0, place.condition) for place in symbol.locations],
        comments=[RawComment("", comment.file, 0) for comment in symbol.comments],
    )


class Outlines:
    """Each method is as that of `CodeIndex`."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._made: dict[str, Symbol] = {}

    def symbol(self, symbol_id: str) -> Symbol:
        recorder.reads.add((OUTLINE, "symbol", symbol_id))
        return self._made.get(symbol_id) or self._make(self._tables.symbol[symbol_id])

    def find(self, symbol_id: str) -> Symbol | None:
        recorder.reads.add((OUTLINE, "symbol", symbol_id))
        return self.symbol(symbol_id) if symbol_id in self._tables.symbol else None

    def children(self, symbol_id: str | None) -> list[Symbol]:
        recorder.reads.add((OUTLINE, "children", symbol_id))
        return self._all(self._tables.children.get(symbol_id, ()))

    def named(self, qualified_name: str) -> list[Symbol]:
        recorder.reads.add((OUTLINE, "named", qualified_name))
        return self._all(self._tables.named.get(qualified_name, ()))

    def derived(self, symbol_id: str) -> list[Symbol]:
        recorder.reads.add((OUTLINE, "derived", symbol_id))
        return self._all(self._tables.derived.get(symbol_id, ()))

    def overridden_by(self, symbol_id: str) -> list[Symbol]:
        recorder.reads.add((OUTLINE, "overridden_by", symbol_id))
        return self._all(self._tables.overridden_by.get(symbol_id, ()))

    def _all(self, symbols: Iterable[Symbol]) -> list[Symbol]:
        return [self._made.get(symbol.id) or self._make(symbol) for symbol in symbols]

    def _make(self, symbol: Symbol) -> Symbol:
        made = self._made[symbol.id] = outline_of(symbol)
        return made
