"""The files to document."""

import os
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO, FileIO, TextIOWrapper
from pathlib import Path

from msgspec import Struct

from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import Language
from docgen.project.encodings import encoding_of


class SourceFile(Struct, frozen=True):
    """A regular file within the size limit."""

    path: str
    """Relative to the tree's root, with `/`."""
    language: Language | None
    """By its extension. None for a header whose includers decide, such as `.h` or `.inl`."""
    digest: str
    """Of its bytes."""


class Tree(Struct, frozen=True):
    """Each list is sorted by path."""

    root: Path
    """Absolute, with links resolved."""
    base: Path
    """Where the relative paths of the settings start."""
    native: tuple[SourceFile, ...] = ()
    python: tuple[SourceFile, ...] = ()
    prose: tuple[SourceFile, ...] = ()
    """The `.dox` and `.md` files."""
    diagnostics: tuple[Diagnostic, ...] = ()
    folders: tuple[str, ...] = ()
    """The folders that were searched, absolute."""
    rule_files: tuple[str, ...] = ()
    """Each `.gitignore` and the like that decides which files these are, absolute. Some do not exist."""
    encoding: str = "utf-8"

    def text(self, path: str) -> str:
        """The text of a C-family or prose file, as lines and columns count it."""
        data = self._bytes(path)
        return TextIOWrapper(BytesIO(data), encoding_of(data, self.encoding), "replace").read()

    def contents(self, files: Iterable[SourceFile]) -> dict[str, bytes]:
        """As UTF-8, by path. A file that cannot be read is left out: its front end reports that."""
        found = {}
        for file in files:
            with suppress(OSError):
                found[file.path] = self.as_utf8(file.path)
        return found

    def as_utf8(self, path: str) -> bytes:
        """The same for the readers of tokens."""
        return self._bytes(path) if self.encoding == "utf-8" else self.text(path).encode()

    def _bytes(self, path: str) -> bytes:
        with FileIO(os.path.join(self.root, path)) as file:  # noqa: PTH118 (a `Path` costs as much as the reading)
            return file.readall()
