"""Where an `#include` leads, by the compiler's rules."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import NamedTuple

from docgen.frontends.cpp.infer.sources import Sources
from docgen.frontends.cpp.infer.standins import has_stand_in
from docgen.frontends.cpp.text.directives import IncludeLine
from docgen.frontends.cpp.text.header_templates import SUFFIXES
from docgen.frontends.cpp.text.modules import IMPORT


class Outcome(StrEnum):
    PROJECT = "project"
    EXTERNAL = "external"
    STAND_IN = "stand-in"
    MISSING = "missing"
    REFUSED = "refused"
    """A pipe, a device, or a file past the size limit: Clang must not open it."""


class IncludeTarget(NamedTuple):
    outcome: Outcome
    path: str = ""
    respelled: str = ""
    """What the line has to say for Clang to find the file, where its letter case or its slashes are off."""


class SearchPath(NamedTuple):
    """Folders, relative to the documented root, in the order of search. The system's come before `after`."""

    quoted: tuple[str, ...] = ()
    angled: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    def arguments(self, root: Path) -> list[str]:
        flags = zip(("-iquote", "-I", "-idirafter"), self, strict=True)
        return [f"{flag}{root / folder}" for flag, folders in flags for folder in folders]


def search_path_of(arguments: Iterable[str], sources: Sources) -> SearchPath:
    """The folders that one-word flags name."""
    words = list(arguments)

    def folders(*flags: str) -> tuple[str, ...]:
        paths = (word.removeprefix(flag) for flag in flags for word in words if word.startswith(flag))
        return tuple(dict.fromkeys(map(sources.folders.relative, paths)))

    return SearchPath(folders("-iquote"), folders("-I", "-isystem"), folders("-idirafter"))


class HeaderSearch:
    """Answers for one search path."""

    def __init__(self, sources: Sources, search: SearchPath, system: set[str]) -> None:
        self._sources, self._folders, self.search, self._system = sources, sources.folders, search, system
        self._on_path: dict[tuple[str, bool], IncludeTarget] = {}
        self._files: dict[str, list[IncludeTarget]] = {}

    def edges(self) -> Iterator[tuple[str, str]]:
        """From each file that `includes` was asked for, to each that it includes."""
        return ((path, each.path) for path, found in self._files.items() for each in found if each.path)

    def includes(self, path: str) -> list[IncludeTarget]:
        """For each of the file's `#include` lines."""
        if path not in self._files:
            self._files[path] = [self.find(path, line) for line in self._sources.scans[path].directives.includes]
        return self._files[path]

    def find(self, includer: str, line: IncludeLine) -> IncludeTarget:
        """As on a file system that ignores letter case, where nothing matches exactly."""
        found = self.find_exactly(includer, line)
        if found.outcome is Outcome.MISSING:
            # `<Python.h>` is CPython's, even in a project that has a python.h of its own.
            if has_stand_in(line.name):
                return IncludeTarget(Outcome.STAND_IN)
            beside = includer.rpartition("/")[0]
            return self._in_other_case(beside, line) or self._template(beside, line) or found
        return found._replace(respelled=line.name) if line.backslashes else found

    def find_exactly(self, includer: str, line: IncludeLine) -> IncludeTarget:
        if line.name.startswith(IMPORT):
            path = self._sources.modules.get(line.name.removeprefix(IMPORT))
            return IncludeTarget(Outcome.PROJECT, path) if path else IncludeTarget(Outcome.MISSING)
        is_beside = not line.angled or line.name.startswith("/")
        if is_beside and (found := self._look(includer.rpartition("/")[0], line.name)):
            return found
        key = (line.name, line.angled)
        if key not in self._on_path:
            self._on_path[key] = self._search(*key) or IncludeTarget(Outcome.MISSING)
        return self._on_path[key]

    def _search(self, name: str, angled: bool) -> IncludeTarget | None:
        for folder in self.search.angled if angled else (*self.search.quoted, *self.search.angled):
            if found := self._look(folder, name):
                return found
        if name in self._system:
            return IncludeTarget(Outcome.EXTERNAL)
        return next(filter(None, (self._look(folder, name) for folder in self.search.after)), None)

    def _in_other_case(self, beside: str, line: IncludeLine) -> IncludeTarget | None:
        for folder in self._project_folders(beside, line):
            name = self._folders.respelled(folder, line.name)
            if name and len(name.encode()) == len(line.name.encode()) and (found := self._look(folder, name)):
                return found._replace(respelled=name)
        return None

    def _template(self, beside: str, line: IncludeLine) -> IncludeTarget | None:
        for folder, suffix in product(self._project_folders(beside, line), SUFFIXES):
            if self._folders.holds(folder, line.name + suffix):
                header = self._folders.join(folder, line.name)
                found = self._look(folder, line.name + suffix)
                if found and found.path == header + suffix and found.path not in self._sources.documented:
                    self._sources.templates[found.path] = header
                    return found
        return None

    def _project_folders(self, beside: str, line: IncludeLine) -> list[str]:
        quoted = () if line.angled else (beside, *self.search.quoted)
        return [
            each for each in (*quoted, *self.search.angled, *self.search.after) if self._folders.in_area(f"{each}/")
        ]

    def _look(self, folder: str, name: str) -> IncludeTarget | None:
        path = self._folders.join(folder, name)
        if path in self._sources.documented:
            return IncludeTarget(Outcome.PROJECT, path)
        entry = self._folders.entry(path)
        if entry in (None, "folder"):
            return None
        if entry == "special" or self._sources.is_too_large(path):
            return IncludeTarget(Outcome.REFUSED)
        path = self._sources.canonical(path)
        return IncludeTarget(Outcome.PROJECT, path) if self._folders.in_area(path) else IncludeTarget(Outcome.EXTERNAL)
