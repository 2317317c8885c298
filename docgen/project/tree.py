"""The files to document."""

from pathlib import Path

from msgspec import Struct

from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import Language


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

    def text(self, path: str) -> str:
        """The text of a C-family or prose file, as lines and columns count it."""
        return (self.root / path).read_text(encoding="utf-8-sig", errors="replace")
