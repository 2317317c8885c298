"""The public API by header or by package, with the most used first."""

import re
from pathlib import PurePosixPath

from docgen.documentation import Documentation
from docgen.documentation.interface import Exposure
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol
from docgen.project.file_roles import is_header_for_users
from docgen.render.naming import display_name, file_of, is_python
from docgen.render.placement import SCOPE_KINDS, main_variant, public_parent
from docgen.render.urls import Urls
from docgen.runtime.tracking import memoised, stored

Unit = tuple[str, str]
"""`file` and a header's path, or `symbol` and a module's id."""

_NOT_FOR_USERS = re.compile(r"\s*(#\s*error\b.*\b[iI]nclud.*\bdirectly|//\s*IWYU pragma: private)")
_HEAD_LINES = 80
_MINOR_KINDS = (Kind.MACRO, Kind.VARIABLE)


class PublicApi:
    """Its results hold no line numbers."""

    def __init__(self, index: CodeIndex, docs: Documentation, urls: Urls) -> None:
        self._index = index
        self._docs = docs
        self._urls = urls

    @stored
    def units(self) -> list[tuple[Unit, list[str]]]:
        """Each header or module with the ids of what it offers, one for each name."""
        units: dict[Unit, dict[str, str]] = {}
        entries = (entry for path in self._index.include_targets() for entry in self._declared_in(path))
        for _, name, unit, id in sorted(entries):
            units.setdefault(unit, {}).setdefault(name, id)
        return [(unit, list(ids.values())) for unit, ids in units.items()]

    @stored
    def header_for(self, path: str) -> str:
        """The header that users include to get at a file: itself, or the nearest public one that includes it."""
        level, seen = [path], {path}
        while level:
            if found := [header for header in level if self._is_for_users(header)]:
                folders = PurePosixPath(path).parts  # As `lib/Core` offers `lib/src/Core/Matrix.h`.
                return min(found, key=lambda one: (PurePosixPath(one).stem not in folders, len(one), one))
            includers = {other for header in level for other in self._index.includers(header)} - seen
            level = [other for other in includers if self._docs.interface.of_file(other) <= Exposure.INTERNAL]
            seen |= includers
        return path

    @memoised
    def _is_for_users(self, path: str) -> bool:
        name = self._index.file(path).include_as
        if (
            name is None
            or self._docs.interface.of_file(path) is not Exposure.PUBLIC
            or not is_header_for_users(f"./{name}")
        ):
            return False
        return not any(map(_NOT_FOR_USERS.match, self._index.lines(path)[:_HEAD_LINES]))

    @stored
    def _declared_in(self, path: str) -> list[tuple[tuple[bool, int], str, Unit, str]]:
        """The rank, full name, unit and id of each."""
        entries = []
        for symbol in self._index.symbols_in(path):
            if file_of(symbol) == path and self._is_offered(symbol):
                module = public_parent(symbol, self._index) if is_python(symbol) else None
                unit = ("symbol", module) if module else ("file", self.header_for(path))
                rank = symbol.kind in _MINOR_KINDS or symbol.name.startswith("operator"), -self._use_count(symbol)
                entries.append((rank, display_name(symbol), unit, symbol.id))
        return entries

    def _is_offered(self, symbol: Symbol) -> bool:
        parent = self._index.symbol(symbol.parent) if symbol.parent else None
        if symbol.kind in SCOPE_KINDS or (parent and parent.kind not in SCOPE_KINDS) or symbol.primary:
            return False
        if parent and parent.kind is Kind.NAMESPACE and self._docs.interface.is_foreign(parent.id):
            return False
        is_forward = symbol.kind in RECORD_KINDS and all(place.role != "definition" for place in symbol.locations)
        return (
            not (is_forward and not symbol.comments)
            and not symbol.name.startswith(("(", "__"))
            and main_variant(symbol, self._index).id == symbol.id
            and self._docs.interface.is_public(symbol.id)
            and self._urls.symbol(symbol.id) is not None
        )

    def _use_count(self, symbol: Symbol) -> int:
        """How many other files use it."""
        files = {use.file for id in (symbol.id, *symbol.variants) for use in self._index.references_to(id)}
        return len(files - {place.file for place in symbol.locations})
