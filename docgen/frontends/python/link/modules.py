"""All modules of a tree, and the one that an import names."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from docgen.frontends.python.link.entities import Module, ModuleSource
from docgen.frontends.python.link.layout import ModulePath, PackageLayout, closeness, is_initialiser, is_stub
from docgen.frontends.python.summary import FileSummary


class Modules:
    """Two folders may each hold a module of one name. An import then means the nearer one."""

    def __init__(self, root: Path, summaries: Sequence[FileSummary]) -> None:
        self.layout = PackageLayout(root, summaries)
        self.paths = {summary.path for summary in summaries}
        self.all: list[Module] = []
        self.by_name: dict[str, list[Module]] = defaultdict(list)
        self._by_place: dict[ModulePath, Module] = {}
        self._found: dict[tuple[ModulePath, str], Module | None] = {}
        order = sorted(summaries, key=lambda summary: (is_stub(summary.path), summary.path.count("/"), summary.path))
        included = {path for summary in summaries for _, path in summary.included}
        fragments = {summary.path: summary for summary in summaries if summary.path in included}
        for summary in order:
            if summary.path not in included:
                self._add_file(summary, fragments)
        while fragments:  # They only include each other.
            self._add_file(fragments.popitem()[1], fragments)
        for module in list(self.all):
            self.adopt(module)

    def add(self, name: str, place: ModulePath) -> Module:
        """A new module. Of several with one name, all but the first have their place in the id."""
        module = Module(f"py:{'/'.join(place)}/" if self.by_name[name] else f"py:{name}", name, place)
        self.all.append(module)
        self.by_name[name].append(module)
        self._by_place.setdefault(place, module)
        self._found.clear()
        return module

    def adopt(self, module: Module) -> None:
        """Give a module its parent, which is a namespace package if no file defines it."""
        while module.parent is None and "." in module.name:
            name = module.name.rpartition(".")[0]
            module.parent = self._nearest(name, module.place) or self.add(name, module.place[:-1])
            module = module.parent
            module.is_package = True

    def alias(self, name: str, module: Module) -> None:
        """Let a further name lead to a module, unless it has a meaning already."""
        if not self.by_name[name]:
            self.by_name[name].append(module)
            self._found.clear()

    def submodule(self, package: Module, name: str) -> Module | None:
        """The module `package.name`."""
        return self._nearest(f"{package.name}.{name}", package.place) or (
            self._by_place.get((*package.place, name)) if package.is_package else None
        )

    def find(self, unit: ModuleSource, spelling: str) -> Module | None:
        """The module that `import spelling` means in a file; None for one outside the tree."""
        key = unit.folder, spelling
        if key not in self._found:
            self._found[key] = (self._relative if spelling.startswith(".") else self._absolute)(unit, spelling)
        return self._found[key]

    def _add_file(self, summary: FileSummary, fragments: dict[str, FileSummary]) -> None:
        """A file that is included is a part of the first module that includes it."""
        place = self.layout.place(summary.path)
        name = self.layout.name(place)
        module = (
            self._by_place.get(place)
            or (self._nearest(name, place) if is_stub(summary.path) else None)
            or self.add(name, place)
        )
        module.is_package |= is_initialiser(summary.path)
        files = [summary]
        for file in files:
            module.units.append(ModuleSource(file, module, self.layout.folder(summary.path)))
            files += [fragments.pop(path) for _, path in file.included if path in fragments]

    def _nearest(self, name: str, place: ModulePath) -> Module | None:
        return max(self.by_name.get(name, ()), key=lambda module: closeness(module.place, place), default=None)

    def _relative(self, unit: ModuleSource, spelling: str) -> Module | None:
        dotted = spelling.lstrip(".")
        parts, up = dotted.split(".") if dotted else [], len(spelling) - len(dotted) - 1
        if up <= len(unit.folder):
            place = (*unit.folder[: len(unit.folder) - up], *parts)
            if place in self._by_place:
                return self._by_place[place]
        package = unit.module.name.split(".")[: None if is_initialiser(unit.summary.path) else -1]
        if up < len(package):
            return self._nearest(".".join([*package[: len(package) - up], *parts]), unit.folder)
        return self._absolute(unit, dotted) if dotted else self._folder_module(unit.folder[: len(unit.folder) - up])

    def _folder_module(self, place: ModulePath) -> Module:
        """A folder that is imported, but is no part of any module's name. It is no symbol."""
        return self._by_place.setdefault(place, Module("", "", place, is_package=True))

    def _absolute(self, unit: ModuleSource, spelling: str) -> Module | None:
        parts = tuple(spelling.split("."))
        is_script = unit.folder not in self.layout.packages and "." not in unit.module.name
        sibling = self._by_place.get((*unit.folder, *parts))
        if is_script and sibling and sibling.units:
            return sibling
        named = self._nearest(spelling, unit.folder)
        if parts[0] in sys.stdlib_module_names:
            own_root = unit.module.place[: -unit.module.name.count(".") - 1]
            return named if named and named.units and named.place == (*own_root, *parts) else None
        if named:
            return named
        for root in sorted(self.layout.roots, key=lambda root: -closeness(root, unit.folder)):
            if (*root, *parts) in self._by_place:
                return self._by_place[(*root, *parts)]
            if self.layout.is_imported((*root, *parts)):
                return self._folder_module((*root, *parts))
        return sibling if unit.folder not in self.layout.packages and sibling is not unit.module else None
