"""Where a unit's `#include` lines bring in the files that a job owns. One between a class's braces adds members."""

from collections.abc import Collection

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.model.relations import grouped, reachable


class IncludeSites:
    """Files are named by libclang's handles."""

    def __init__(self, unit: Unit, top_level: list[Cursor], owned: Collection[int]) -> None:
        self._unit, self._owned = unit, owned
        lines = [
            (*unit.place_of(cursor), unit.library.clang_getIncludedFile(cursor) or 0)
            for cursor in top_level
            if cursor.kind == kinds.INCLUSION
        ]
        includers = grouped((included, file) for file, _, included in lines)
        leading = set(reachable(owned, lambda file: includers.get(file, ())))
        self._sites = grouped((file, (offset, included)) for file, offset, included in lines if included in leading)

    def inside(self, cursor: Cursor, file: int) -> list[int]:
        """The owned files that a declaration of `file` includes, directly or not."""
        if file not in self._sites:
            return []
        start, end = self._unit.extent(cursor)
        direct = (included for offset, included in self._sites[file] if start < offset < end)
        reached = reachable(direct, lambda each: (included for _, included in self._sites.get(each, ())))
        return [each for each in reached if each in self._owned and each != file]
