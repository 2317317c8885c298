"""Who a symbol or a file is for. Pages, exports, `check` and `diff` all ask here."""

import re
from collections.abc import Callable, Collection
from enum import IntEnum
from pathlib import PurePosixPath

from docgen.index.code_index import CodeIndex
from docgen.model.relations import reachable
from docgen.model.symbols import RECORD_KINDS, Kind, Language, Symbol
from docgen.project.file_roles import FileRole, role_of
from docgen.project.file_types import is_unit
from docgen.runtime.tracking import memoised, stored

_INTERNAL_NAMESPACES = {"detail", "details", "internal", "impl"}
_WIDTH = re.compile(r"\d|16|32|64|128|256|512")
"""Numbers with which real names end, and which may be their line's by chance."""


class Exposure(IntEnum):
    """In the order in which a reader wants to meet them."""

    PUBLIC = 0
    INTERNAL = 1
    EXAMPLE = 2
    TEST = 3


_BY_ROLE = {FileRole.EXAMPLE: Exposure.EXAMPLE, FileRole.TEST: Exposure.TEST}


class Interface:
    """`hidden` gives the ids that comments and settings keep off the site."""

    def __init__(self, index: CodeIndex, hidden: Callable[[], Collection[str]]) -> None:
        self._index = index
        self._hidden = hidden

    def is_public(self, symbol_id: str) -> bool:
        """Whether users of the project can name the symbol, and are meant to."""
        return self.of(symbol_id) is Exposure.PUBLIC

    @memoised
    def of(self, symbol_id: str) -> Exposure:
        """That of the most exposed file that declares the symbol, unless it or its scope keeps users out."""
        symbol = self._index.symbol(symbol_id)
        exposure = self._by_place(symbol)
        return Exposure.INTERNAL if exposure is Exposure.PUBLIC and self._keeps_users_out(symbol) else exposure

    @memoised
    def of_file(self, path: str) -> Exposure:
        """Public for a header that users include, and for a library's Python file."""
        if path in self._public_files():
            return Exposure.PUBLIC
        return Exposure.INTERNAL if self._is_library(path) else _BY_ROLE.get(role_of(path), Exposure.INTERNAL)

    @stored
    def is_foreign(self, namespace_id: str) -> bool:
        """Whether the project opens a namespace only to specialise or declare what another library defines there."""
        members = self._index.outlines.children(namespace_id)
        return self._index.outlines.symbol(namespace_id).name == "std" or (
            bool(members) and all(map(self._is_foreign, members))
        )

    def _is_foreign(self, symbol: Symbol) -> bool:
        if symbol.kind is Kind.NAMESPACE:
            return self.is_foreign(symbol.id)
        is_declared_only = all(place.role == "declaration" for place in symbol.locations)
        return symbol.kind in RECORD_KINDS and (is_declared_only or ("<" in symbol.name and symbol.primary is None))

    def _by_place(self, symbol: Symbol) -> Exposure:
        places = self._index.locations(symbol.id)
        if not places:  # Such as a Python package without `__init__.py`.
            return min(map(self._by_place, self._index.children(symbol.id)), default=Exposure.PUBLIC)
        if symbol.kind in RECORD_KINDS:  # `struct Impl;` in a header does not publish what a source file defines.
            places = [place for place in places if place.role == "definition"] or places
        files = {place.file for place in places}
        needs_no_header = symbol.language is Language.PYTHON or "kernel" in symbol.labels
        if needs_no_header and any(map(self._is_library, files)):
            return Exposure.PUBLIC
        # A header's `static inline` function is local to each includer, and still meant for them.
        is_local = symbol.qualified_name == "main" or ("local" in symbol.labels and all(map(is_unit, files)))
        return max(min(map(self.of_file, files)), Exposure.INTERNAL if is_local else Exposure.PUBLIC)

    def _keeps_users_out(self, symbol: Symbol) -> bool:
        if symbol.id in self._hidden():
            return True
        if symbol.public_name is not None and symbol.access != "private":
            return False
        return (
            (symbol.access == "private" and "pure" not in symbol.labels)
            or (symbol.kind is Kind.MODULE and symbol.parent is not None and symbol.name.startswith("_"))
            or (symbol.kind is Kind.NAMESPACE and symbol.name in _INTERNAL_NAMESPACES)
            or (symbol.parent is not None and not self.is_public(symbol.parent))
            or (symbol.primary is not None and self._index.symbol(symbol.primary).access == "private")
            or "temporary" in symbol.labels
            or _is_named_by_line(symbol)
        )

    @memoised
    def _is_library(self, path: str) -> bool:
        return path in self._library()

    @stored
    def _library(self) -> dict[str, bool]:
        """The library's files, and whether each is Python. Where there are only tests or examples, they are it."""
        languages = self._index.outlines.languages()
        library = list(filter(self._belongs_to_library, languages)) or languages
        return {path: languages[path] is Language.PYTHON for path in library}

    def _belongs_to_library(self, path: str) -> bool:
        """A module that is named like a test is none if the library imports it."""
        users = self._index.includers(path) if path.endswith(("/test.py", "/tests.py")) else ()
        return any(role_of(one) is FileRole.LIBRARY for one in (path, *users))

    @stored
    def _public_files(self) -> dict[str, None]:
        library = self._library()
        native = [path for path, is_python in library.items() if not is_python]
        headers = [path for path in native if not is_unit(path)]
        public = self._published(headers) if headers else native
        return dict.fromkeys(sorted([*public, *(path for path, is_python in library.items() if is_python)]))

    @stored
    def _top_namespaces(self) -> dict[str, str]:
        """Their names in lower case, by id."""
        return {top.id: top.name.lower() for top in self._index.outlines.of_kinds([Kind.NAMESPACE]) if not top.parent}

    @memoised
    def _main_namespace(self) -> str:
        """The one that is opened most often."""
        tops = self._top_namespaces().items()
        return max(((len(self._index.locations(id)), name) for id, name in tops), default=(0, ""))[1]

    def _published(self, headers: list[str]) -> list[str]:
        """An `include` folder publishes its headers and what they include, in place of the others around it."""
        paths = {header: PurePosixPath(header) for header in headers}
        held = {folder for path in paths.values() for folder in path.parents if folder.name}
        owners = {folder.parent for folder in held if folder.name == "include"}
        # A folder that bears the name of the library's namespace serves as one too: beside one, or beside `src`.
        main = self._main_namespace()
        owners |= {folder.parent for folder in held if folder.name.lower() == main and folder.parent / "src" in held}
        names = {"include", *self._top_namespaces().values()}

        def is_entry(path: PurePosixPath) -> bool:
            folders = [folder for folder in path.parents if folder.parent in owners and folder.name]
            is_beside = path.parent in owners
            return not (folders or is_beside) or any(folder.name.lower() in names for folder in folders)

        includes, known = self._index.include_targets(), set(headers)
        entries = (header for header in headers if is_entry(paths[header]))
        return reachable(entries, lambda header: known.intersection(includes[header]))


def _is_named_by_line(symbol: Symbol) -> bool:
    """A macro pastes `__LINE__` to a name that has only to be unique. Clang gives the line on which the use ends."""
    if symbol.declared_by is None or not (number := re.search(r"(?<!\d)\d+$", symbol.name)):
        return False
    lines = (str(line) for place in symbol.locations for line in (place.line, place.last_line))
    return number[0] in lines and not _WIDTH.fullmatch(number[0])
