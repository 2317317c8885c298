"""The name of each module, from the folders that hold it and from how other files import it."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from docgen.frontends.python.summary import FileSummary, Import

ModulePath = tuple[str, ...]
"""The folders above a module and its own name; a package's place is its folder."""

SOURCE_ROOTS = frozenset({"src", "python", "py", "lib", "source", "stubs", "typings", "site-packages"})
"""Folders that by custom hold top packages, and are none themselves."""


def closeness(first: ModulePath, second: ModulePath) -> int:
    """How many leading parts two places share."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((count for count, (left, right) in pairs if left != right), min(len(first), len(second)))


def is_initialiser(path: str) -> bool:
    """Whether the file is a package's `__init__`."""
    return Path(path).stem == "__init__"


def is_stub(path: str) -> bool:
    """Whether the file declares what another of its name defines."""
    return path.lower().endswith((".pyi", ".pxd"))


class PackageLayout:
    """Python names a module by where `sys.path` points. The imports in a tree show where that is."""

    def __init__(self, root: Path, summaries: Sequence[FileSummary]) -> None:
        self._prefix = _enclosing_packages(root)
        self._summaries = {self.place(summary.path): summary for summary in reversed(summaries)}
        self.packages = {self.place(summary.path) for summary in summaries if is_initialiser(summary.path)}
        self.packages |= {self._prefix[: count + 1] for count in range(len(self._prefix))}
        self._by_last_name: dict[str, set[ModulePath]] = defaultdict(set)
        for place in self._summaries:
            for count in range(1, len(place) + 1):
                self._by_last_name[place[count - 1]].add(place[:count])
        self._tops: set[ModulePath] = set()
        for summary in summaries:
            for statement in summary.imports:
                self._take_evidence(summary, statement)
        self.roots = sorted({top[:-1] for top in self._tops})
        """The folders that some import expects on `sys.path`."""
        self._script_folders = {top[:-1] for top in self._tops if top in self._summaries and top not in self.packages}

    def place(self, path: str) -> ModulePath:
        """The place of a file."""
        *folders, file = path.split("/")
        place = (*self._prefix, *(folder.removesuffix("-stubs") for folder in folders))
        return place if is_initialiser(path) and place else (*place, file.rpartition(".")[0].replace(".", "_"))

    def folder(self, path: str) -> ModulePath:
        """The place of a file's folder."""
        place = self.place(path)
        return place if is_initialiser(path) else place[:-1]

    def is_imported(self, top: ModulePath) -> bool:
        """Whether some import starts at this place."""
        return top in self._tops

    def name(self, place: ModulePath) -> str:
        """The dotted name of the module at a place."""
        start = self._top_index(place)
        if place[start] == "src" and start < len(place) - 1:
            start += 1
        return ".".join(place[start:])

    def _top_index(self, place: ModulePath) -> int:
        last = len(place) - 1
        first = max((at + 1 for at in range(last) if not place[at].isidentifier()), default=0)
        imported = [at for at in range(first, last + 1) if place[: at + 1] in self._tops]
        if imported and (imported[0] < last or place[:last] not in self.packages):
            return imported[0]
        customary = max((at + 1 for at in range(first, last) if self._is_customary(place[: at + 1])), default=first)
        regular = next((at for at in range(first, last + 1) if place[: at + 1] in self.packages), None)
        if regular is not None:
            return customary if 0 < customary <= regular and place[customary - 1] == "src" else regular
        return last if place[:last] in self._script_folders else customary

    def _is_customary(self, folder: ModulePath) -> bool:
        return folder not in self.packages and (folder[-1] in SOURCE_ROOTS or (*folder, "setup") in self._summaries)

    def _take_evidence(self, importer: FileSummary, statement: Import) -> None:
        parts = tuple(statement.module.split("."))
        folder = self.folder(importer.path)
        if not parts[0]:
            levels = len(statement.module) - len(statement.module.lstrip("."))
            package = folder[: max(0, len(folder) - levels + 1)]
            if package and not any(package[: count + 1] in self.packages for count in range(len(package))):
                self._tops.add(package)
            return
        if parts[0] in sys.stdlib_module_names:
            return
        roots = [
            top[:-1]
            for top in self._by_last_name.get(parts[0], ())
            if self._explains(top, parts[1:], importer, statement)
        ]
        if roots:
            self._tops.add((*max(sorted(roots), key=lambda root: (closeness(root, folder), -len(root))), parts[0]))

    def _explains(self, top: ModulePath, rest: ModulePath, importer: FileSummary, statement: Import) -> bool:
        root, place = top[:-1], (*top, *rest)
        if root in self.packages and root != self._prefix and root[-1] != "src":
            return False
        if top in self.packages:
            return root not in self.packages or top[-1] not in self._prefix
        if top not in self._summaries:
            return any(found in self._summaries for found in (place, *((*place, name) for name in statement.names)))
        if rest or top == self.place(importer.path):
            return False
        defined = self._summaries[top].bindings
        is_near = root in ((), self.folder(importer.path)) or root[-1] in SOURCE_ROOTS
        return is_near or importer.extends_path or any(name in defined for name in statement.names)


def _enclosing_packages(root: Path) -> ModulePath:
    """The root may itself be a package, or lie inside one."""
    names: list[str] = []
    while root.name.isidentifier() and any((root / f"__init__.{suffix}").is_file() for suffix in ("py", "pyi")):
        names.insert(0, root.name)
        root = root.parent
    return tuple(names)
