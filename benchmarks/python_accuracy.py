"""Holds docgen's view of installed packages against griffe's objects and a sample of the uses that jedi resolves."""

import argparse
import ast
import importlib.util
import logging
import random
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import griffe
import jedi

from docgen.config import Settings
from docgen.index.code_index import CodeIndex
from docgen.model.references import Reference
from docgen.model.symbols import Kind
from docgen.pipeline import analyse
from docgen.runtime.run import RunOptions

Spot = tuple[str, int, int]
"""A file, a line and a column."""


def public_objects(holder: griffe.Object) -> Iterator[griffe.Object]:
    """What griffe calls public, where it is defined."""
    for member in holder.members.values():
        if isinstance(member, griffe.Object) and (member.is_module or member.is_public):
            yield member
            if member.is_module or member.is_class:
                yield from public_objects(member)


def missing_objects(index: CodeIndex, root: Path, package: str) -> tuple[int, list[str]]:
    """How many public objects griffe finds, and those that are no public symbol."""
    loaded = griffe.load(package, search_paths=[root], allow_inspection=False)
    assert isinstance(loaded, griffe.Object)
    paths = [found.path for found in public_objects(loaded)]
    return len(paths), [path for path in paths if not any(s.access == "public" for s in index.named(path))]


def uses_in(root: Path, path: str) -> Iterator[Spot]:
    """Each name and attribute that the code reads."""
    lines = (root / path).read_bytes().splitlines()
    for node in ast.walk(ast.parse(b"\n".join(lines))):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load) and node.end_lineno:
            name = node.id if isinstance(node, ast.Name) else node.attr
            yield path, node.end_lineno, len(lines[node.end_lineno - 1][: node.end_col_offset].decode()) - len(name)


class Jedi:
    """Says which of docgen's symbols jedi takes a use to."""

    def __init__(self, index: CodeIndex, root: Path) -> None:
        self._index, self._root = index, root
        self._project = jedi.Project(root)
        self._scripts: dict[str, jedi.Script] = {}

    def targets(self, spot: Spot) -> set[str]:
        """Empty if jedi knows nothing, or leads to a local or out of the package."""
        path, line, column = spot
        if path not in self._scripts:
            self._scripts[path] = jedi.Script(path=self._root / path, project=self._project)
        found = self._scripts[path].goto(line, column, follow_imports=True)
        inside = [name for name in found if name.module_path and name.module_path.is_relative_to(self._root)]
        return {symbol for name in inside for symbol in self._symbols_at(name)}

    def _symbols_at(self, name: jedi.api.classes.Name) -> list[str]:
        path = name.module_path.relative_to(self._root).as_posix()
        if name.type == "module":
            return [symbol.id for symbol in self._index.symbols_in(path) if symbol.kind is Kind.MODULE]
        # For a field, jedi gives each assignment; a symbol has the first as its location.
        return [
            symbol.id
            for symbol in self._index.symbols_in(path)
            for place in symbol.locations
            if (place.file, place.line, place.column, symbol.name) == (path, name.line, name.column, name.name)
        ]


def verdicts(index: CodeIndex, root: Path, size: int, seed: int) -> Iterator[tuple[str, Spot, set[str], set[str]]]:
    """For each sampled use: how docgen compares, jedi's targets and docgen's."""
    spelled: dict[Spot, list[Reference]] = defaultdict(list)
    for reference in index.references():
        if reference.length:
            spelled[reference.file, reference.line, reference.column].append(reference)
    spots = sorted(spot for file in index.files() for spot in uses_in(root, file.path))
    random.Random(seed).shuffle(spots)
    peer = Jedi(index, root)
    for spot in spots:
        if size and (theirs := peer.targets(spot)):
            size -= 1
            exact = {reference.target for reference in spelled[spot] if reference.exact}
            ours = {reference.target for reference in spelled[spot]}
            verdict = (
                "exact" if exact & theirs else "contradicts" if exact else "candidate" if ours & theirs else "missing"
            )
            yield verdict, spot, theirs, ours


def compare(package: str, scratch: Path, options: argparse.Namespace) -> None:
    """Print the figures for one package."""
    spec = importlib.util.find_spec(package)
    if not (spec and spec.submodule_search_locations):
        sys.exit(f"{package} is not an installed package")
    root = (scratch / package).resolve()
    shutil.copytree(spec.submodule_search_locations[0], root / package)
    index = analyse(root, Settings(), RunOptions(cache=False)).index
    total, missing = missing_objects(index, root, package)
    print(f"{package}: {total - len(missing)} of griffe's {total} public objects are documented", *missing, sep="\n  ")
    counts: Counter[str] = Counter()
    for verdict, (path, line, column), theirs, ours in verdicts(index, root, options.sample, options.seed):
        counts[verdict] += 1
        if options.verbose and verdict != "exact":
            print(f"  {verdict} {path}:{line}:{column} jedi {sorted(theirs)} docgen {sorted(ours)}")
    shares = (f"{counts[key] / counts.total():.1%} {key}" for key in ("exact", "candidate", "missing", "contradicts"))
    print(f"{package}: of {counts.total()} uses that jedi resolves: {', '.join(shares)}")


def main() -> None:
    """Read the arguments, and compare each package."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", default=["jinja2", "mkdocs"], help="installed top-level packages")
    parser.add_argument("--sample", type=int, default=1000, help="how many uses of each package")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-v", "--verbose", action="store_true", help="list each use on which the two differ")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        for package in options.packages:
            compare(package, Path(scratch), options)


if __name__ == "__main__":
    main()
