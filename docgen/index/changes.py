"""Which facts of the index differ from those of an earlier build."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

import msgspec
from msgspec import Struct

from docgen.index.code_index import CodeIndex
from docgen.index.outlines import OUTLINE, outline_of
from docgen.index.tables import Tables, home
from docgen.model.extraction import Extraction
from docgen.model.files import File
from docgen.model.references import Reference
from docgen.model.symbols import Symbol
from docgen.runtime.digests import digest
from docgen.runtime.services import Store
from docgen.runtime.tracking import Fact

TABLES = (
    "symbol",
    "locations",
    "children",
    "named",
    "symbols_in",
    "derived",
    "overridden_by",
    "references_in",
    "references_from",
    "references_to",
    "file",
    "includers",
)
OUTLINE_TABLES = ("symbol", "children", "named", "derived", "overridden_by")


class _Part(Struct, array_like=True):
    """What the index holds of one file."""

    symbols: list[Symbol] = []
    references: list[Reference] = []
    files: list[File] = []


class Snapshot:
    """The index, cut up by file. Each table lists its values by file, so equal parts give equal tables."""

    def __init__(self, index: CodeIndex, store: Store, earlier: Mapping[str, str]) -> None:
        """Keeps in `store` the parts whose digests are not those of `earlier`."""
        self._store = store
        self._earlier = earlier
        self._parts = _parts(index.tables)
        self.digests: dict[str, str] = {}
        for path, part in self._parts.items():
            encoded = msgspec.msgpack.encode(part)
            self.digests[path] = digest(encoded)
            if self.digests[path] != earlier.get(path) and store.get(self.digests[path]) is None:
                store.put(self.digests[path], encoded)

    def changed_facts(self) -> list[Fact] | None:
        """None if the store has lost what it takes to tell."""
        paths = sorted({path for path, _ in self.digests.items() ^ self._earlier.items()})
        stored = [self._store.get(self._earlier[path]) for path in paths if path in self._earlier]
        if None in stored:
            return None
        before = _tables([msgspec.msgpack.decode(encoded, type=_Part) for encoded in stored if encoded])
        after = _tables([self._parts[path] for path in paths if path in self._parts])
        outlines = (Tables(map(outline_of, tables.whole_symbols), (), ()) for tables in (before, after))
        return [
            *_differences(TABLES, before, after),
            *((OUTLINE, *fact) for fact in _differences(OUTLINE_TABLES, *outlines)),
        ]


def read_snapshot(store: Store, digests: Mapping[str, str]) -> Extraction | None:
    """What gives the same index again; None if the store has lost some."""
    whole = Extraction()
    for path in sorted(digests):
        if (encoded := store.get(digests[path])) is None:
            return None
        part = msgspec.msgpack.decode(encoded, type=_Part)
        whole.symbols += part.symbols
        whole.references += part.references
        whole.files += part.files
    return whole


def _parts(tables: Tables) -> dict[str, _Part]:
    parts = {path: _Part(files=[file]) for path, file in tables.file.items()}
    for path, symbols in groupby(tables.whole_symbols, home):
        parts.setdefault(path, _Part()).symbols = list(symbols)
    for path, references in tables.references_in.items():
        parts.setdefault(path, _Part()).references = references
    return parts


def _tables(parts: list[_Part]) -> Tables:
    return Tables(
        [symbol for part in parts for symbol in part.symbols],
        [reference for part in parts for reference in part.references],
        [file for part in parts for file in part.files],
    )


def _differences(names: Iterable[str], earlier: Tables, later: Tables) -> Iterator[Fact]:
    for name in names:
        before, after = getattr(earlier, name), getattr(later, name)
        keys = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
        if keys or list(before) != list(after):
            yield (name,)
        yield from ((name, key) for key in keys)
