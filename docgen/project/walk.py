"""Walks folders as git would see them, and meets each file once however many links lead to it."""

import os
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from docgen.model.diagnostics import Diagnostic
from docgen.project.file_types import FileTypes
from docgen.project.ignoring import GitIgnore, Rules, as_prefix, exclusions, inherited_rules, own_rules

SITE_MARKER = ".docgen-site"
GENERATED_MARKERS = frozenset({SITE_MARKER, "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
"""A folder that holds one of these is a site, an environment or a cache."""
GENERATED_FOLDERS = frozenset({"__pycache__", "node_modules", "CMakeFiles"})


class Walker:
    """Lists the wanted files below a root."""

    def __init__(
        self, root: Path, base: Path, exclude: Sequence[str], skip: Collection[Path], types: FileTypes
    ) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.folders: list[str] = []
        self._root = as_prefix(root)
        self._types = types
        self._git = GitIgnore(root)
        self._seen = {str(path.resolve()) for path in skip}
        self._links: deque[tuple[str, Rules]] = deque()
        self._found: list[str] = []
        self._exclude = exclusions(exclude, base, root)

    def files(self, sources: Iterable[Path]) -> list[str]:
        """Sorted paths, relative to the root. A source itself is walked even if git ignores it."""
        for source in sources:
            self._visit(str(source), str(source), inherited_rules(source))
        while self._links:  # Last, so that a file is known by its real name where it has one.
            path, rules = self._links.popleft()
            self._visit(path, os.path.realpath(path), rules)
        return sorted(self._found)

    def _visit(self, path: str, real: str, rules: Rules) -> None:
        if Path(real).is_dir():
            if not self._root.startswith(as_prefix(real)) or path == real:
                self._visit_folder(path, real, rules, named=path == real)
        elif Path(real).is_file() and self._types.of(path):
            self._add(path, real)

    def _visit_folder(self, folder: str, real: str, rules: Rules, *, named: bool = False) -> None:
        if real in self._seen and not named:
            return
        self._seen.add(real)
        try:
            entries = {entry.name: entry for entry in os.scandir(folder)}
        except OSError as error:
            self._report(folder, f"left out: {error.strerror}")
            return
        if not named and not GENERATED_MARKERS.isdisjoint(entries):
            return
        self.folders.append(folder)
        if ".gitignore" in entries:
            rules = own_rules(Path(folder)) + rules
        for name, entry in sorted(entries.items()):
            if name.startswith(".") or name in GENERATED_FOLDERS:
                continue
            is_folder = Path(entry).is_dir() if entry.is_symlink() else entry.is_dir()
            is_wanted = is_folder or self._types.wanted(name)
            inner = self._rules_within(entry.path + "/" * is_folder, rules) if is_wanted else None
            if inner is None:
                continue
            if entry.is_symlink():
                self._links.append((entry.path, inner))
            elif is_folder:
                self._visit_folder(entry.path, as_prefix(real) + name, inner)
            elif entry.is_file():
                self._add(entry.path, as_prefix(real) + name)
            else:
                self._report(entry.path, "left out: not a regular file")

    def _add(self, path: str, real: str) -> None:
        if real in self._seen:
            return
        self._seen.add(real)
        if path.encode(errors="replace").decode() == path:
            self._found.append(path.removeprefix(self._root))
        else:
            self._report(path, "left out: its name is not UTF-8")

    def _rules_within(self, path: str, rules: Rules) -> Rules | None:
        is_excluded = any(spec.match_file(path.removeprefix(folder)) for folder, spec in self._exclude)
        return None if is_excluded else self._git.rules_within(path, rules)

    def _report(self, path: str, message: str) -> None:
        name = path.removeprefix(self._root).encode(errors="replace").decode()
        self.diagnostics.append(Diagnostic(name, 1, "warning", message))
