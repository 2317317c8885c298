"""The files that an `#include` could name. Paths are relative to the documented root, and may lead out of it."""

import operator
import os
import posixpath
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Literal

from docgen.model.relations import grouped
from docgen.runtime.digests import listing_digest, path_digest

Entry = Literal["file", "folder", "special"]

_PROJECT_MARKS = (".git", ".hg", "CMakeLists.txt", "meson.build", "configure.ac", "WORKSPACE", "MODULE.bazel")
_LEVELS_ABOVE = 4
MOST_FOLDERS = 20_000


def shared_parts(one: str, other: str) -> int:
    """How many leading parts two paths have in common."""
    return sum(1 for _ in takewhile(bool, map(operator.eq, one.split("/"), other.split("/"))))


class Folders:
    """Lists each folder once, and remembers which were listed."""

    def __init__(self, root: Path, documented: Iterable[str]) -> None:
        self.root = root
        self.documented = frozenset(documented)
        self.listed: dict[str, dict[str, Entry]] = {}
        self.digests: dict[str, str] = {}
        """Of each listed folder, as `path_digest` gave it at that moment."""
        self.passed_over: list[str] = []
        """The folders past the limit, in which no header was looked for."""
        self._links: set[str] = set()

    @cached_property
    def area(self) -> str:
        """The project around the documented root: ``, `..`, `../..`."""
        area = ""
        for level, folder in enumerate([self.root, *self.root.parents][: _LEVELS_ABOVE + 1]):
            if any((folder / mark).exists() for mark in _PROJECT_MARKS) or (level == 1 and self._is_a_part(folder)):
                area = "/".join([".."] * level)
            if (folder / ".git").exists():
                break
        return area

    def _is_a_part(self, parent: Path) -> bool:
        return self.root.name.lower() in ("src", "source", "sources", "include", "lib") or (
            (parent / "include").is_dir() and not (parent / "bin").is_dir() and not (self.root / "include").is_dir()
        )

    def relative(self, path: str | Path) -> str:
        """The shortest way from the root to an absolute or root-relative path."""
        relative = posixpath.relpath(posixpath.join(self.root, path), self.root)
        return "" if relative == "." else relative

    def join(self, folder: str, name: str) -> str:
        path = f"{folder}/{name}" if folder and not name.startswith("/") else name
        return self.relative(path) if "./" in path or "//" in path or path.startswith("/") else path

    def in_area(self, path: str) -> bool:
        return not path.startswith("../") or (bool(self.area) and not path.startswith(f"{self.area}/../"))

    def entries(self, folder: str) -> dict[str, Entry]:
        """Empty if the folder cannot be read."""
        if (found := self.listed.get(folder)) is None:
            found = self.listed[folder] = {}
            try:
                with os.scandir(self.root / folder) as listing:
                    entries = list(listing)
                for entry in entries:
                    self._add(found, folder, entry)
                self.digests[folder or "."] = listing_digest(entry.name for entry in entries)
            except (OSError, ValueError):
                self.digests[folder or "."] = path_digest(self.root / folder)
        return found

    def _add(self, found: dict[str, Entry], folder: str, entry: os.DirEntry[str]) -> None:
        if entry.is_symlink():
            self._links.add(posixpath.join(folder, entry.name))
            if not Path(entry.path).exists():
                return
        found[entry.name] = "file" if entry.is_file() else "folder" if entry.is_dir() else "special"

    def entry(self, path: str) -> Entry | None:
        folder, _, name = path.rpartition("/")
        return self.entries(folder).get(name)

    def holds(self, folder: str, name: str) -> bool:
        """Whether `name` leads from the folder to a file. No folder is listed that is not there."""
        *parts, last = name.split("/")
        for part in parts:
            if part not in (".", "..", "") and self.entries(folder).get(part) != "folder":
                return False
            folder = self.relative(posixpath.join(folder, part)) if part in (".", "..", "") else self.join(folder, part)
        return self.entries(folder).get(last) == "file"

    def is_link(self, path: str) -> bool:
        """Whether the path or a folder on the way is a symbolic link."""
        while path and not path.endswith(".."):
            if self.entry(path) and path in self._links:
                return True
            path = path.rpartition("/")[0]
        return False

    def respelled(self, folder: str, name: str) -> str | None:
        """`name` in the letter case that the file below `folder` has."""
        parts = []
        for part in name.split("/"):
            names = [part] if part in (".", "..") else sorted(self.entries(folder))
            if (real := next((each for each in names if each.lower() == part.lower()), None)) is None:
                return None
            parts.append(real)
            folder = self.relative(posixpath.join(folder, real))
        return "/".join(parts) if self.entry(folder) == "file" else None

    def ending_in(self, name: str) -> list[str]:
        """The folders of the project from which `name` leads to a file, letter case aside."""
        tail, roots = f"/{name.lower()}", []
        for path in self._by_base_name.get(tail.rpartition("/")[2], ()):
            whole = posixpath.normpath(f"{self.root}/{path}")
            if whole.lower().endswith(tail):
                roots.append((self.relative(whole[: -len(tail)] or "/"), whole.endswith(name)))
        exact = [root for root, same_case in roots if same_case]
        return exact or [root for root, _ in roots]

    @cached_property
    def _by_base_name(self) -> dict[str, list[str]]:
        paths, waiting = set(self.documented), list(dict.fromkeys(["", self.area]))
        for folder in waiting:
            entries = self.entries(folder)
            if "pyvenv.cfg" in entries or "conda-meta" in entries or ("sitemap.xml" in entries and folder):
                continue
            for name, entry in sorted(entries.items()):
                path = posixpath.join(folder, name)
                if entry == "file":
                    paths.add(path)
                elif entry == "folder" and self._is_searched(path, name):
                    self.passed_over += [path] * (len(waiting) >= MOST_FOLDERS)
                    waiting += [path] * (len(waiting) < MOST_FOLDERS)
        return grouped((path.rpartition("/")[2].lower(), path) for path in sorted(paths))

    def _is_searched(self, path: str, name: str) -> bool:
        if name.startswith(".") or name in ("node_modules", "__pycache__") or path in self._links:
            return False
        return not (path.startswith("../") and self.relative(path) != path)
