"""The records of one stage. A file's part is taken out and put in alone, and that says which look-ups have changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from docgen.layers.views import DIAGNOSTICS, FILE, HOMED, PARTS, REFERENCES_IN, SYMBOL, View, home
from docgen.model.extraction import Extraction
from docgen.model.relations import grouped
from docgen.runtime.database import Database, Relation
from docgen.runtime.digests import digest
from docgen.runtime.tracking import Fact, recorder

V = TypeVar("V")

OUTLINE = "outline"
BYTES_PER_GENERATION = 8 << 20
"""A value leaves memory if nobody asks for it while twice so much is read. Decoded, it takes ten times its bytes."""


class Table(dict[str, V]):
    """Fills itself as it is asked."""

    def __init__(self, load: Callable[[str], V]) -> None:
        self._load = load

    def __missing__(self, key: str) -> V:
        value = self[key] = self._load(key)
        return value


def by_file(extraction: Extraction) -> dict[str, Extraction]:
    """Cut into parts."""
    parts = defaultdict[str, Extraction](Extraction)
    for path, symbols in grouped((home(each), each) for each in extraction.symbols).items():
        parts[path].symbols = symbols
    for path, references in grouped((each.file, each) for each in extraction.references).items():
        parts[path].references = references
    for file in extraction.files:
        parts[file.path].files.append(file)
    for diagnostic in extraction.diagnostics:
        parts[diagnostic.file].diagnostics.append(diagnostic)
    return dict(parts)


class Layer:
    """It reads from the database what it is asked for, unless it was given all its parts at once.

    A fact is a name that `fact` gives, and a key. Without a key it stands for the whole view.
    """

    def __init__(self, name: str, views: Iterable[View[Any]], database: Database | None) -> None:
        self.name, self._database = name, database
        self._relations: dict[View[Any], Relation[Any]] = {
            view: database.relation(self.fact(view), str if view.by_id else view.kind)
            for view in (*PARTS, *views)
            if database
        }
        self.digests: dict[str, str] = (database and database.load(f"{name} parts", dict[str, str])) or {}
        """Of each part."""
        self.changed: set[Fact] | None = set() if database and database.load(f"{name} is there", bool) else None
        """Since it was opened. None if it is new, so that nobody has read it before."""
        self._parts: dict[str, Extraction] | None = None if self.digests else {}
        self._tables: dict[object, Table[Any]] = {}
        self._older: dict[object, dict[str, Any]] = {}
        """What each table held in the last generation."""
        self._grouped: dict[View[Any], dict[str, list[Any]]] = {}
        self._cached_since = 0

    @staticmethod
    def of(parts: Mapping[str, Extraction]) -> "Layer":
        """One that has no database, and offers any view."""
        layer = Layer("", (), None)
        layer._parts = dict(sorted(parts.items()))
        return layer

    def table(self, view: View[V]) -> Table[Sequence[V]]:
        """Its reads are not recorded."""
        return self.cache(view, lambda key: self._load(view, key))

    def cache(self, name: object, load: Callable[[str], V]) -> Table[V]:
        """For what is made of the layer's values. It is emptied with the tables."""
        if name not in self._tables:
            older = self._older[name] = {}
            self._tables[name] = Table(lambda key: older.pop(key) if key in older else load(key))
        return self._tables[name]

    def fact(self, view: View[Any], *, outline: bool = False) -> str:
        """The name of the facts of a view, or of those that rest only on the outlines of its values."""
        return f"{self.name} {view.name} {OUTLINE}" if outline else f"{self.name} {view.name}"

    def read(self, view: View[V], key: str, *, outline: bool = False) -> Sequence[V]:
        """With `outline`, the caller must use no more of the values than their outlines have."""
        recorder.reads.add((self.fact(view, outline=outline), key))
        return (self._tables.get(view) or self.table(view))[key]

    def has(self, view: View[Any], key: str) -> bool:
        """Whether there is any value, without reading them."""
        recorder.reads.add((self.fact(view), key))
        return bool(self._load(view, key)) if self._parts is not None else self._relations[view].has(key)

    def whole(self, view: View[V], *, outline: bool = False) -> list[V]:
        """All values of one of the `PARTS`, file by file."""
        recorder.reads.add((self.fact(view, outline=outline),))
        if self._parts is not None:
            return [value for part in self._parts.values() for _, value in view.entries(part)]
        return [value for _, values in sorted(self._relations[view].all()) for value in values]

    def part(self, path: str) -> Extraction:
        """Empty for a file that has none."""
        if self._parts is not None:
            return self._parts.get(path) or Extraction()
        if path not in self.digests:
            return Extraction()
        stored = self._stored
        return Extraction(
            stored(HOMED, path), stored(REFERENCES_IN, path), stored(FILE, path), stored(DIAGNOSTICS, path)
        )

    def replace_all(self, extraction: Extraction) -> None:
        """It is the layer's from now on, and must not be changed."""
        parts = by_file(extraction)
        self.replace(dict.fromkeys(self.digests, Extraction()) | parts)
        self._parts = dict(sorted(parts.items()))

    def replace(self, parts: Mapping[str, Extraction]) -> None:
        """Leaves the parts of other files as they are."""
        empty = Extraction()
        digests = {path: digest(msgspec.msgpack.encode(part)) if part != empty else "" for path, part in parts.items()}
        self.replace_differing(digests, parts.__getitem__)

    def replace_differing(self, digests: Mapping[str, str], make: Callable[[str], Extraction]) -> None:
        """`make` gives the part of each file whose digest is new. An empty digest stands for no part."""
        differing = sorted(path for path, found in digests.items() if found != self.digests.get(path, ""))
        self.release()
        for path in differing if self._database else ():
            before, after = self.part(path) if self.changed is not None else None, make(path)
            for view, relation in self._relations.items():
                entries = grouped(view.entries(after))
                if before is None or self._compare(view, grouped(view.entries(before)), entries):
                    ids = ((key, [each.id for each in values]) for key, values in entries.items())
                    relation.replace(path, ids if view.by_id else entries.items())
        self.digests = {path: found for path, found in {**self.digests, **digests}.items() if found}
        if self._database and (differing or self.changed is None):
            self._database.save(f"{self.name} parts", self.digests)
            self._database.save(f"{self.name} is there", True)

    def release(self) -> None:
        """Free all that the database holds too."""
        self._parts = None if self._database else self._parts
        self._grouped.clear()
        for held in (*self._tables.values(), *self._older.values()):
            held.clear()

    def _compare(self, view: View[V], before: Mapping[str, list[V]], after: Mapping[str, list[V]]) -> bool:
        assert self.changed is not None
        keys = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
        self.changed.update(_facts(self.fact(view), keys))
        if outline := view.outline:
            differing = [
                key for key in keys if [*map(outline, before.get(key, ()))] != [*map(outline, after.get(key, ()))]
            ]
            self.changed.update(_facts(self.fact(view, outline=True), differing))
        return bool(keys)

    def _load(self, view: View[V], key: str) -> Sequence[V]:
        if self._parts is not None:
            if view not in self._grouped:
                self._grouped[view] = grouped(entry for part in self._parts.values() for entry in view.entries(part))
            return self._grouped[view].get(key, ())
        assert self._database
        if self._database.bytes_read - self._cached_since > BYTES_PER_GENERATION:
            self._cached_since = self._database.bytes_read
            self._start_generation()
        found = self._stored(view, key)
        if view.by_id:
            symbols = self.table(SYMBOL)
            found = [each for id in found for each in symbols[id]]
        return found

    def _stored(self, view: View[Any], key: str) -> list[Any]:
        return [value for _, values in self._relations[view].get(key) for value in values]

    def _start_generation(self) -> None:
        for name, table in self._tables.items():
            self._older[name].clear()
            self._older[name].update(table)
            table.clear()


def _facts(name: str, keys: list[str]) -> Iterator[Fact]:
    yield from [(name,)] if keys else ()
    yield from ((name, key) for key in keys)
