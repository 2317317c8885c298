"""Walks folders as git would see them, and meets each file once however many links lead to it."""

import os
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

from docgen.model.diagnostics import Diagnostic, InputError
from docgen.project.file_types import FileTypes

SITE_MARKER = ".docgen-site"
GENERATED_MARKERS = frozenset({SITE_MARKER, "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
"""A folder that holds one of these is a site, an environment or a cache."""
GENERATED_FOLDERS = frozenset({"__pycache__", "node_modules", "CMakeFiles"})

Rules = tuple[tuple[str, GitIgnoreSpec], ...]
"""Each `.gitignore` in force with its folder, the innermost first."""


class Walker:
    """Lists the wanted files below a root."""

    def __init__(
        self, root: Path, base: Path, exclude: Sequence[str], skip: Collection[Path], types: FileTypes
    ) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.folders: list[str] = []
        self._root = _prefix(root)
        self._types = types
        self._seen = {str(path.resolve()) for path in skip}
        self._links: deque[tuple[str, Rules]] = deque()
        self._found: list[str] = []
        self._exclude = _exclusions(exclude, base, root)

    def files(self, sources: Iterable[Path]) -> list[str]:
        """Sorted paths, relative to the root. A source itself is walked even if git ignores it."""
        for source in sources:
            self._visit(str(source), str(source), _inherited_rules(source))
        while self._links:  # Last, so that a file is known by its real name where it has one.
            path, rules = self._links.popleft()
            self._visit(path, os.path.realpath(path), rules)
        return sorted(self._found)

    def _visit(self, path: str, real: str, rules: Rules) -> None:
        if Path(real).is_dir():
            if not self._root.startswith(_prefix(real)) or path == real:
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
            rules = _own_rules(Path(folder)) + rules
        for name, entry in sorted(entries.items()):
            if name.startswith(".") or name in GENERATED_FOLDERS:
                continue
            is_folder = Path(entry).is_dir() if entry.is_symlink() else entry.is_dir()
            if not (is_folder or self._types.wanted(name)) or self._ignored(entry.path + "/" * is_folder, rules):
                continue
            if entry.is_symlink():
                self._links.append((entry.path, rules))
            elif is_folder:
                self._visit_folder(entry.path, _prefix(real) + name, rules)
            elif entry.is_file():
                self._add(entry.path, _prefix(real) + name)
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

    def _ignored(self, path: str, rules: Rules) -> bool:
        if any(spec.match_file(path.removeprefix(folder)) for folder, spec in self._exclude):
            return True
        verdicts = (spec.check_file(path.removeprefix(folder)).include for folder, spec in rules)
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def _report(self, path: str, message: str) -> None:
        name = path.removeprefix(self._root).encode(errors="replace").decode()
        self.diagnostics.append(Diagnostic(name, 1, "warning", message))


def _prefix(folder: Path | str) -> str:
    return str(folder).rstrip("/") + "/"


def _exclusions(patterns: Sequence[str], base: Path, root: Path) -> Rules:
    """Patterns start at `base`; those that lead out of it are restated from the root."""
    lines = [
        "/" + os.path.relpath(base / pattern, root) if pattern.startswith(("../", _prefix(root))) else pattern
        for pattern in patterns
    ]
    restated = [line for line in lines if line not in patterns]
    plain = [line.removeprefix(".") if line.startswith("./") else line for line in lines if line in patterns]
    try:
        groups = [(root, restated), (base if base.is_relative_to(root) else root, plain)]
        return tuple((_prefix(folder), GitIgnoreSpec.from_lines(group)) for folder, group in groups if group)
    except ValueError as error:
        raise InputError(f"`exclude` holds a bad pattern ({error}): write it as in a .gitignore") from None


def _inherited_rules(source: Path) -> Rules:
    """The rules from the folders above `source`, up to its repository, unless they ignore `source` itself."""
    folders = [source, *source.parents]
    depth = next((depth for depth, folder in enumerate(folders) if (folder / ".git").exists()), 1)
    rules = tuple(rule for folder in folders[1 : depth + 1] for rule in _own_rules(folder))
    return tuple((folder, spec) for folder, spec in rules if not spec.match_file(_prefix(source).removeprefix(folder)))


def _own_rules(folder: Path) -> Rules:
    path = folder / ".gitignore"
    if not path.is_file():
        return ()
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return ((_prefix(folder), GitIgnoreSpec.from_lines(filter(_is_pattern, lines))),)


def _is_pattern(line: str) -> bool:
    """Git passes over a line that it cannot read, where pathspec raises."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True
