"""Walks folders as git would see them, and meets each file once however many links lead to it."""

import os
from collections import deque
from collections.abc import Collection, Iterable
from pathlib import Path

from docgen.config import Settings
from docgen.model.diagnostics import Diagnostic, Severity
from docgen.project.file_types import FileTypes, other_language
from docgen.project.ignoring import IGNORE_FILE, Ignores, ReadFromFiles, ignores_at, rule_files
from docgen.project.patterns import as_prefix
from docgen.project.selection import Selection

SITE_MARKER = ".docgen-site"
GENERATED_MARKERS = frozenset({SITE_MARKER, "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
"""A folder that holds one of these is a site, an environment or a cache."""
GENERATED_FOLDERS = frozenset({"__pycache__", "node_modules", "CMakeFiles"})


class FolderWalker:
    """Lists the wanted files below a root. `path` is how the walk came to a file, and `real` where it lies."""

    def __init__(self, root: Path, base: Path, settings: Settings, skip: Collection[Path], types: FileTypes) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.folders: list[str] = []
        self.rule_files: dict[str, None] = {}
        self.unread: list[str] = []
        """The files that were asked for, or that hold code, and that are of no type that docgen reads."""
        self._root = as_prefix(root)
        self._types = types
        self._selection = Selection(settings, base, root)
        self._follows_links = settings.follow_links
        self._seen = {str(path.resolve()) for path in skip}
        self._links: deque[str] = deque()
        self._found: list[str] = []

    def files(self, sources: Iterable[Path]) -> list[str]:
        """Sorted paths, relative to the root. A source itself is walked even if git ignores it."""
        for source in map(str, sources):
            if Path(source).is_dir():
                if self._selection.takes_source(source):
                    self._visit_folder(source, source, None, named=True)
            elif Path(source).is_file():
                self._add(source, source)
            else:
                self._report(source, "warning", "left out: not a regular file")
        while self._links:  # Last, so that a file is known by its real name where it has one.
            self._follow(self._links.popleft())
        return sorted(self._found)

    def _visit_folder(self, folder: str, real: str, outer: Ignores | None, *, named: bool = False) -> None:
        if real in self._seen and not named:
            return
        self._seen.add(real)
        try:
            entries = {entry.name: entry for entry in os.scandir(folder)}
        except OSError as error:
            self._report(folder, "warning", f"left out: {error.strerror}")
            return
        if not named and not GENERATED_MARKERS.isdisjoint(entries):
            return
        self.folders.append(folder)
        if outer is None or ".git" in entries:
            ignores = ignores_at(Path(real))
            self.rule_files |= {str(path): None for _, path in rule_files(Path(real))}
        else:
            ignores = outer.within(real)
        if IGNORE_FILE in entries:
            self.rule_files[as_prefix(real) + IGNORE_FILE] = None
        for name, entry in sorted(entries.items()):
            if not name.startswith(".") and name not in GENERATED_FOLDERS:
                self._visit_entry(entry, as_prefix(real) + name, ignores)

    def _visit_entry(self, entry: os.DirEntry[str], real: str, ignores: Ignores) -> None:
        path = entry.path
        is_folder = Path(path).is_dir() if entry.is_symlink() else entry.is_dir()
        if not (is_folder or self._types.of(path) or other_language(path) or self._selection.asks_for(path)):
            return
        if not self._selection.takes(path, is_folder) or ignores.has(real, is_folder):
            return
        if entry.is_symlink():
            # To git a link is a file, which `build/` does not match. But nobody means that folder to be read.
            if self._follows_links and not (is_folder and ReadFromFiles.at(Path(real).parent).has(real, True)):
                self._links.append(path)
        elif is_folder:
            self._visit_folder(path, real, ignores)
        elif entry.is_file():
            self._add(path, real)
        else:
            self._report(path, "warning", "left out: not a regular file")

    def _follow(self, path: str) -> None:
        real, found_before = os.path.realpath(path), len(self._found)
        if Path(real).is_dir():
            if not self._root.startswith(as_prefix(real)):
                self._visit_folder(path, real, None)
        elif not Path(real).is_file():
            self._report(path, "note", "left out: the link leads to no regular file")
        elif self._types.are_alike(path, real):
            self._add(path, real)
        else:
            self._report(path, "note", f"left out: it is a link to {Path(real).name}, which is no such source file")
        if len(self._found) > found_before and not real.startswith(self._root):
            message = "this link leads out of the project, and is documented: `follow_links: false` leaves it out"
            self._report(path, "note", message)

    def _add(self, path: str, real: str) -> None:
        if real in self._seen:
            return
        self._seen.add(real)
        if path.encode(errors="replace").decode() != path:
            self._report(path, "warning", "left out: its name is not UTF-8")
        else:
            (self._found if self._types.of(path) else self.unread).append(path.removeprefix(self._root))

    def _report(self, path: str, severity: Severity, message: str) -> None:
        name, message = (text.encode(errors="replace").decode() for text in (path.removeprefix(self._root), message))
        self.diagnostics.append(Diagnostic(name, 1, severity, message))
