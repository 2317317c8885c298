"""Where a unit's `#include` lines bring in the files that a job owns. One between a class's braces adds members."""

from collections.abc import Callable, Collection

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.model.relations import grouped, reachable


class IncludeSites:
    """`owned` are libclang's handles. They are compared by `path`, since a file that was edited has two."""

    def __init__(
        self, unit: Unit, top_level: list[Cursor], owned: Collection[int], path: Callable[[int], str | None]
    ) -> None:
        self._unit, self._path, self._owned = unit, path, {path(file): file for file in owned}
        places = ((*unit.place_of(cursor), cursor) for cursor in top_level if cursor.kind == kinds.INCLUSION)
        lines = [
            (includer, offset, path(unit.library.clang_getIncludedFile(cursor) or 0))
            for file, offset, cursor in places
            if (includer := path(file))
        ]
        includers = grouped((included, file) for file, _, included in lines)
        leading = set(reachable(self._owned, lambda file: includers.get(file, ())))
        self._sites = grouped((file, (offset, included)) for file, offset, included in lines if included in leading)

    def inside(self, cursor: Cursor, file: int) -> list[int]:
        """The owned files that a declaration of `file` includes, directly or not."""
        if (path := self._path(file)) is None or path not in self._sites:
            return []
        start, end = self._unit.extent(cursor)
        direct = (included for offset, included in self._sites[path] if start < offset < end)
        reached = reachable(direct, lambda each: (included for _, included in self._sites.get(each or "", ())))
        return [self._owned[each] for each in reached if each in self._owned and each != path]
