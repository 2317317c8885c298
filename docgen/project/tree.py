"""The files to document."""

import os
from io import BytesIO, FileIO, TextIOWrapper
from pathlib import Path

from msgspec import Struct

from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import Language
from docgen.project.encodings import encoding_of
from docgen.runtime.opened import Stamp, stamp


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
    stamps: dict[str, Stamp] = {}
    """Of each file, from before its digest was taken."""

    def saved_since(self) -> list[str]:
        """The files whose text may no longer be that of their digests."""
        return [path for path, before in self.stamps.items() if stamp(f"{self.root}/{path}") != before]

    def text(self, path: str) -> str:
        """The text of a C-family or prose file, as lines and columns count it."""
        data = self._bytes(path)
        return TextIOWrapper(BytesIO(data), encoding_of(data, self.encoding), "replace").read()

    def as_utf8(self, path: str) -> bytes:
        """For the readers of tokens."""
        return self._bytes(path) if self.encoding == "utf-8" else self.text(path).encode()

    def _bytes(self, path: str) -> bytes:
        with FileIO(os.path.join(self.root, path)) as file:  # noqa: PTH118 (a `Path` costs as much as the reading)
            return file.readall()
