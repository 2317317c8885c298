"""One parsed translation unit."""

import os
from collections.abc import Iterator, Mapping, Sequence
from ctypes import POINTER, PyDLL, byref, c_char_p, c_size_t, c_uint, c_void_p, string_at
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self

from docgen.frontends.cpp.clang.library import (
    CONTINUE,
    RECURSE,
    Cursor,
    InclusionVisitor,
    SourceLocation,
    UnsavedFile,
    Visitor,
    text,
)

_RECORD_PREPROCESSOR, _INCOMPLETE, _FOR_SERIALISATION, _SKIP_BODIES, _KEEP_GOING = 0x1, 0x2, 0x10, 0x40, 0x200
_ERROR = 3
_TERSE_OUTPUT = 17


class ParseError(Exception):
    """libclang gave no translation unit, or could not save one."""


class LocatedError(NamedTuple):
    file: int
    offset: int
    message: str


class Unit:
    """Files are named by libclang's handles. Declarations that come from a precompiled header are not visited."""

    def __init__(
        self,
        library: PyDLL,
        main: str,
        arguments: Sequence[str],
        texts: Mapping[str, bytes],
        *,
        saving: bool = False,
        bodies: bool = True,
    ) -> None:
        self.library = library
        self._index = c_void_p(library.clang_createIndex(1, 0))
        self._handle = c_void_p()
        self._file, self._number = c_void_p(), c_uint()
        self._file_slot, self._number_slot = byref(self._file), byref(self._number)
        self._visited: list[Cursor] = []
        self._quoting: dict[int, bool] = {}
        self._texts, self._contents = texts, dict[int, bytes]()
        keep = self._visited.append
        self._visit_children = Visitor(lambda cursor, _parent, _data: keep(cursor) or CONTINUE)
        self._visit_descendants = Visitor(lambda cursor, _parent, _data: keep(cursor) or RECURSE)
        unsaved = [UnsavedFile(os.fsencode(name), data, len(data)) for name, data in texts.items()]
        status = library.clang_parseTranslationUnit2(
            self._index,
            os.fsencode(main),
            (c_char_p * len(arguments))(*map(os.fsencode, arguments)),
            len(arguments),
            (UnsavedFile * len(unsaved))(*unsaved),
            len(unsaved),
            _RECORD_PREPROCESSOR
            | _INCOMPLETE
            | _KEEP_GOING
            | _FOR_SERIALISATION * saving
            | _SKIP_BODIES * (not bodies),
            byref(self._handle),
        )
        if status:
            library.clang_disposeIndex(self._index)
            raise ParseError("Clang crashed" if status == 2 else "Clang refused the file or its flags")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: type | None, _error: BaseException | None, _trace: TracebackType | None) -> None:
        self.library.clang_disposeTranslationUnit(self._handle)
        self.library.clang_disposeIndex(self._index)

    def save(self, path: str) -> bool:
        """Write the unit as a precompiled header, in one step."""
        return not self.library.clang_saveTranslationUnit(self._handle, os.fsencode(path), 0)

    def top_level(self) -> list[Cursor]:
        """Declarations and preprocessor events."""
        return self.children(self.library.clang_getTranslationUnitCursor(self._handle))

    def children(self, cursor: Cursor) -> list[Cursor]:
        return self._collect(cursor, self._visit_children)

    def descendants(self, cursor: Cursor) -> list[Cursor]:
        """In preorder, from one call into libclang."""
        return self._collect(cursor, self._visit_descendants)

    def _collect(self, cursor: Cursor, visitor: object) -> list[Cursor]:
        self.library.clang_visitChildren(cursor, visitor, None)
        found = self._visited.copy()
        self._visited.clear()
        return found

    def place(self, location: SourceLocation) -> tuple[int, int]:
        """The file and offset: where a macro argument is written, or else where the macro is used."""
        self.library.clang_getFileLocation(location, self._file_slot, None, None, self._number_slot)
        return self._file.value or 0, self._number.value

    def place_of(self, cursor: Cursor) -> tuple[int, int]:
        return self.place(self.library.clang_getCursorLocation(cursor))

    def expansion(self, location: SourceLocation) -> tuple[int, int]:
        """The file and offset of the outermost macro use around the location, or of the location itself."""
        self.library.clang_getExpansionLocation(location, self._file_slot, None, None, self._number_slot)
        return self._file.value or 0, self._number.value

    def extent(self, cursor: Cursor) -> tuple[int, int]:
        """The offsets at which the cursor's text starts and ends."""
        whole = self.library.clang_getCursorExtent(cursor)
        start = self.expansion(SourceLocation(whole.manager, whole.language, whole.start))
        end = self.place(SourceLocation(whole.manager, whole.language, whole.end))
        return start[1], end[1] if end[0] == start[0] else start[1]

    def spelling(self, cursor: Cursor) -> str:
        return text(self.library, self.library.clang_getCursorSpelling(cursor))

    def display_name(self, cursor: Cursor) -> str:
        return text(self.library, self.library.clang_getCursorDisplayName(cursor))

    def usr(self, cursor: Cursor) -> str:
        return text(self.library, self.library.clang_getCursorUSR(cursor))

    def type_name(self, cursor: Cursor) -> str:
        """With aliases and `auto` resolved."""
        canonical = self.library.clang_getCanonicalType(self.library.clang_getCursorType(cursor))
        return text(self.library, self.library.clang_getTypeSpelling(canonical))

    def printed(self, cursor: Cursor) -> str:
        """The declaration as Clang prints it, without a body."""
        policy = c_void_p(self.library.clang_getCursorPrintingPolicy(cursor))
        self.library.clang_PrintingPolicy_setProperty(policy, _TERSE_OUTPUT, 1)
        printed = text(self.library, self.library.clang_getCursorPrettyPrinted(cursor, policy))
        self.library.clang_PrintingPolicy_dispose(policy)
        return printed

    def quotes_arguments(self, expansion: Cursor) -> bool:
        """Whether the macro has a `#` or a `##`, which make text of an argument."""
        macro = self.library.clang_getCursorReferenced(expansion)
        if macro.node not in self._quoting:
            file, (start, end) = self.place_of(macro)[0], self.extent(macro)
            self._quoting[macro.node] = bool(file) and b"#" in self.contents(file)[start:end]
        return self._quoting[macro.node]

    def overridden(self, cursor: Cursor) -> list[Cursor]:
        found, count = POINTER(Cursor)(), c_uint()
        self.library.clang_getOverriddenCursors(cursor, byref(found), byref(count))
        if not count.value:
            return []
        cursors = [Cursor.from_buffer_copy(found[index]) for index in range(count.value)]
        self.library.clang_disposeOverriddenCursors(found)
        return cursors

    def overloads(self, cursor: Cursor) -> list[Cursor]:
        count = self.library.clang_getNumOverloadedDecls(cursor)
        return [self.library.clang_getOverloadedDecl(cursor, index) for index in range(count)]

    def file_name(self, file: int) -> str:
        return text(self.library, self.library.clang_getFileName(c_void_p(file)), "surrogateescape")

    @cached_property
    def files(self) -> dict[int, None]:
        """The files that were read, with or without those of the precompiled header."""
        found: dict[int, None] = {}
        visitor = InclusionVisitor(lambda file, _stack, _depth, _data: found.setdefault(file))
        self.library.clang_getInclusions(self._handle, visitor, None)
        return found

    def contents(self, file: int) -> bytes:
        """The bytes that Clang has for the file, or would read for one of the precompiled header."""
        if file not in self._contents:
            self._contents[file] = self._buffer(file) if file in self.files else self._on_disk(self.file_name(file))
        return self._contents[file]

    def _on_disk(self, name: str) -> bytes:
        """To find its own buffer, Clang would load the places of all the precompiled header's macro expansions."""
        try:
            return self._texts.get(name) or Path(name).read_bytes()
        except OSError:
            return b""

    def _buffer(self, file: int) -> bytes:
        size = c_size_t()
        start = self.library.clang_getFileContents(self._handle, c_void_p(file), byref(size))
        return string_at(start, size.value) if start else b""

    def skipped(self, file: int) -> list[tuple[int, int]]:
        """The offsets of the text that the preprocessor passed over."""
        held = self.library.clang_getSkippedRanges(self._handle, c_void_p(file))
        spans = [
            (
                self.place(SourceLocation(span.manager, span.language, span.start))[1],
                self.place(SourceLocation(span.manager, span.language, span.end))[1],
            )
            for span in held.contents.ranges[: held.contents.count]
        ]
        self.library.clang_disposeSourceRangeList(held)
        return spans

    def errors(self) -> Iterator[LocatedError]:
        library = self.library
        # Asking the unit for each diagnostic in turn is quadratic when they have notes; the set is not.
        found = c_void_p(library.clang_getDiagnosticSetFromTU(self._handle))
        for index in range(library.clang_getNumDiagnosticsInSet(found)):
            diagnostic = c_void_p(library.clang_getDiagnosticInSet(found, index))
            if library.clang_getDiagnosticSeverity(diagnostic) >= _ERROR:
                message = text(library, library.clang_getDiagnosticSpelling(diagnostic))
                yield LocatedError(*self.place(library.clang_getDiagnosticLocation(diagnostic)), message)
