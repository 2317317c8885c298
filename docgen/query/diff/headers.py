"""Whether the `#include` line that brought a symbol still brings it."""

from collections.abc import Iterator
from functools import cache

from docgen.export.records import Symbol
from docgen.project.file_roles import is_header_for_users
from docgen.query.diff.reasons import Reason
from docgen.query.index import Index


class HeaderChanges:
    """The files of two versions."""

    def __init__(self, old: Index, new: Index) -> None:
        self._old = {file.path for file in old.files if file.public and is_header_for_users(file.path)}
        self._new = {file.path: file for file in new.files}
        self._brought_by = cache(self._reached_from)

    def differences(self, old: Symbol, new: Symbol) -> Iterator[Reason]:
        """For a symbol that is no member."""
        now = _files(new)
        for path in sorted((_files(old) & self._old) - now):
            if now.isdisjoint(brought := self._brought_by(path)):
                yield Reason(f"`{path}` no longer declares it" if brought else f"its header `{path}` is gone", True)

    def _reached_from(self, path: str) -> set[str]:
        """A header that moves to another folder of the search path keeps its `#include` line."""
        moved = (
            each.path for each in self._new.values() if each.include_as and f"/{path}".endswith(f"/{each.include_as}")
        )
        pending = [path] if path in self._new else list(moved)
        reached = set(pending)
        for each in pending:
            further = set(self._new[each].includes) - reached if each in self._new else set()
            reached |= further
            pending += further
        return reached


def _files(symbol: Symbol) -> set[str]:
    """Declaring a class is no way to use it."""
    is_type = symbol.kind in ("class", "struct", "union", "enum")
    defining = {place.file for place in symbol.locations if place.role == "definition" and is_type}
    return defining or {place.file for place in symbol.locations}
