"""What a parse read and looked for, taken from Clang's own buffers: a file may be saved at any moment."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import FileFacts, HeaderName
from docgen.frontends.cpp.text.code_lines import CodeLines
from docgen.frontends.cpp.text.source import SourceText
from docgen.runtime.digests import digest

_HAS_INCLUDE = re.compile(rb'(?:has_include|HAS_INCLUDE)\w*\s*\(\s*([<"])([^>"\n]+)')
_KEPT_FILES = 4096
_code_lines: dict[str, CodeLines] = {}
"""By the digest of the file. Most units name the same headers."""


class ParseInputs:
    """Files are named by libclang's handles. `originals` has the bytes of those that Clang was given with edits."""

    def __init__(self, unit: Unit, root: str, linked: Mapping[str, str], originals: Mapping[str, bytes]) -> None:
        self._unit, self._root, self._linked, self._originals = unit, root, linked, originals
        self._paths: dict[int, str] = {0: ""}
        self._files: dict[str, int] = {}
        self._contents: dict[int, bytes] = {}
        self.digests: dict[str, str] = {}
        self.entered = unit.files
        for file in self.entered:
            self.contents(file)

    def path(self, file: int) -> str:
        """Relative to the root, and the same whichever link led to the file."""
        if file not in self._paths:
            name, inode = self._unit.file_name(file), 0
            with suppress(OSError):
                inode = os.stat(name).st_ino  # noqa: PTH116
            real = _relative(name, self._root, inode)
            self._paths[file] = self._linked.get(real, real)
            self._files[self._paths[file]] = file
        return self._paths[file]

    def tree_path(self, file: int) -> str | None:
        path = self.path(file)
        return path if path and not path.startswith("../") else None

    def contents(self, file: int) -> bytes:
        if file not in self._contents:
            path = self.path(file)
            self._contents[file] = self._originals.get(path) or self._unit.contents(file)
            self.digests[path] = digest(self._contents[file])
        return self._contents[file]

    def header_names(self, top_level: list[Cursor]) -> list[HeaderName]:
        """Found or not."""
        return list(dict.fromkeys([*self._included(top_level), *self._tested()]))

    def _included(self, top_level: list[Cursor]) -> Iterator[HeaderName]:
        for cursor in top_level:
            if cursor.kind == kinds.INCLUSION:
                file, end = self._unit.place_of(cursor)[0], self._unit.extent(cursor)[1]
                angled = not file or self.contents(file)[end - 1 : end] == b">"
                yield HeaderName(self.path(file), self._unit.spelling(cursor), angled)

    def _tested(self) -> Iterator[HeaderName]:
        for file in self.entered:
            data = self.contents(file)
            for opener, name in _HAS_INCLUDE.findall(data) if b"s_include" in data or b"S_INCLUDE" in data else ():
                yield HeaderName(self.path(file), os.fsdecode(name), opener == b"<")

    def use_code_offsets(self, facts: FileFacts) -> None:
        """The walk names a target by its offset in the file; a result must outlast edits to that file's comments."""
        lines = {path: self._lines_of(path) for path in {target.file for target in facts.targets} if path}
        facts.targets = [
            replace(target, offset=lines[target.file].offset(target.offset)) if target.file else target
            for target in facts.targets
        ]

    def _lines_of(self, path: str) -> CodeLines:
        data = self.contents(self._files[path])
        if (key := self.digests[path]) not in _code_lines:
            if len(_code_lines) == _KEPT_FILES:
                _code_lines.clear()
            _code_lines[key] = CodeLines(SourceText(data))
        return _code_lines[key]


@lru_cache(maxsize=1 << 14)
def _relative(name: str, root: str, _inode: int) -> str:
    """The inode keeps the answer from outliving a change of a link."""
    return Path(os.path.relpath(os.path.realpath(name), root)).as_posix()
