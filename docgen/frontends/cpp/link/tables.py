"""The linker's look-ups. They join what the files being linked add with what the others added when they were."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from docgen.layers.layer import Layer, Table
from docgen.layers.views import SYMBOL, home
from docgen.model.relations import grouped
from docgen.model.symbols import Symbol
from docgen.runtime.database import Database, Relation
from docgen.runtime.digests import digest

V = TypeVar("V")

_DIGESTS = "link parts"


class _Symbols(dict[str, Symbol]):
    """It lists those being linked, and finds any."""

    def __init__(self, other: Callable[[str], Symbol | None]) -> None:
        self._other = other

    def __missing__(self, id: str) -> Symbol:
        if (symbol := self._other(id)) is None:
            raise KeyError(id)
        return symbol

    def get(self, id: str, default: Any = None) -> Any:
        return super().get(id) or self._other(id) or default


class LinkTables:
    """The values of a key are in the order of their files."""

    def __init__(self, database: Database, layer: Layer, files: Collection[str] | None) -> None:
        """`files` are those being linked, or None for all."""
        self._database, self._layer, self._files = database, layer, files
        self._added: list[tuple[Relation[Any], dict[str, dict[str, list[Any]]]]] = []
        self.symbols: dict[str, Symbol] = {} if files is None else _Symbols(self.stored_symbol)
        """By id. The linker puts in those that it makes."""

    def is_for(self, path: str) -> bool:
        """Whether the file is being linked."""
        return self._files is None or path in self._files

    def stored_symbol(self, id: str) -> Symbol | None:
        """As the last link left it."""
        return next(iter(self._layer.table(SYMBOL)[id]), None)

    def add(self, name: str, kind: type[V], entries: Iterable[tuple[str, str, V]]) -> Table[Sequence[V]]:
        """Each entry is a file, a key and a value. It counts if the file is being linked."""
        relation, by_file = self._database.relation(f"link {name}", kind), dict[str, dict[str, list[V]]]()
        for path, key, value in entries:
            by_file.setdefault(path, {}).setdefault(key, []).append(value)
        by_file = {path: own for path, own in by_file.items() if self.is_for(path)}
        self._added.append((relation, by_file))
        if (files := self._files) is None:
            table = Table[Sequence[V]](lambda key: ())
            table.update(
                grouped((key, each) for path in sorted(by_file) for key, own in by_file[path].items() for each in own)
            )
            return table

        def joined(key: str) -> list[V]:
            rows = [(path, values) for path, values in relation.get(key) if path not in files]
            rows += [(path, own[key]) for path, own in by_file.items() if key in own]
            return [value for _, values in sorted(rows) for value in values]

        return Table(joined)

    def add_symbols(self, name: str, keys: Callable[[Symbol], Iterable[str]]) -> Table[list[Symbol]]:
        """Those in `symbols`, each under its keys."""
        ids = self.add(name, str, ((home(each), key, each.id) for each in self.symbols.values() for key in keys(each)))
        return Table(lambda key: [self.symbols[id] for id in ids[key]])

    def save(self, paths: Iterable[str]) -> None:
        """Take out what these files had added, and put in what they add now. After a whole link, any other's too."""
        digests, paths = self._database.load(_DIGESTS, dict[str, str]) or {}, set(paths)
        for path in sorted(paths | digests.keys() if self._files is None else paths):
            entries = [by_file.get(path, {}) for _, by_file in self._added]
            if (found := digest(msgspec.msgpack.encode(entries))) != digests.pop(path, ""):
                for (relation, _), own in zip(self._added, entries, strict=True):
                    relation.replace(path, own.items())
            digests |= {path: found} if path in paths else {}
        self._database.save(_DIGESTS, digests)
