"""The one place where later stages read what the front ends found. Every read is recorded."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from pathlib import Path

from docgen.index.lines import Lines
from docgen.index.outlines import Outlines
from docgen.index.views import DERIVED, NAMED, OVERRIDING, REFERENCES_FROM, SIZE, Size
from docgen.layers.layer import Layer
from docgen.layers.views import (
    CHILDREN,
    DIAGNOSTICS,
    FILE,
    HOMED,
    INCLUDERS,
    NAMESPACE_PLACES,
    REFERENCES_IN,
    REFERENCES_TO,
    SYMBOL,
    SYMBOLS_IN,
)
from docgen.model.diagnostics import Diagnostic
from docgen.model.files import File
from docgen.model.references import Reference
from docgen.model.symbols import Kind, Location, Symbol, without_further_places
from docgen.runtime.tracking import memoised, recorder, stored

_LINE = attrgetter("line")


class CodeIndex:
    """Symbols, references and files. Every list is ordered by file, and within a file as the front ends gave it.

    `read_text` gives the text of a file of the tree. Callers must not change what they are given, and two calls may
    give equal records that are not the same object.
    """

    def __init__(self, layer: Layer, read_text: Callable[[str], str] = lambda path: "") -> None:
        self.layer, self.outlines = layer, Outlines(layer)
        self._symbols, self._symbol_fact = layer.table(SYMBOL), layer.fact(SYMBOL)
        self._by_line = layer.cache("by line", lambda path: sorted(layer.table(REFERENCES_IN)[path], key=_LINE))
        self._lines = layer.cache("lines", lambda path: Lines(read_text(path)))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Those of the front ends, in the order of their places."""
        return self.layer.whole(DIAGNOSTICS)

    def size(self) -> Size:
        return Size(*map(sum, zip(Size(0, 0, 0, 0), *self.layer.read(SIZE, ""), strict=True)))

    def symbol(self, symbol_id: str) -> Symbol:
        """Raises KeyError for an unknown id. A namespace comes with its first location only."""
        recorder.reads.add((self._symbol_fact, symbol_id))
        if found := self._symbols[symbol_id]:
            return found[0]
        raise KeyError(symbol_id)

    def find(self, symbol_id: str) -> Symbol | None:
        """As `symbol`, but None for an unknown id."""
        recorder.reads.add((self._symbol_fact, symbol_id))
        return found[0] if (found := self._symbols[symbol_id]) else None

    def symbols(self) -> list[Symbol]:
        """All symbols. A site does without this, which takes as much time and memory as the tree is large."""
        return list(map(without_further_places, self.layer.whole(HOMED)))

    def locations(self, symbol_id: str) -> Sequence[Location]:
        """All places of a symbol, even of a namespace."""
        symbol = self.symbol(symbol_id)
        return self.layer.read(NAMESPACE_PLACES, symbol_id) if symbol.kind is Kind.NAMESPACE else symbol.locations

    def children(self, symbol_id: str | None) -> Sequence[Symbol]:
        """The members of a scope; for None, the symbols at the top."""
        return self.layer.read(CHILDREN, symbol_id or "")

    def named(self, qualified_name: str) -> Sequence[Symbol]:
        """The overloads, variants and file-local twins that bear a name."""
        return self.layer.read(NAMED, qualified_name)

    def symbols_in(self, path: str) -> Sequence[Symbol]:
        """The symbols with a location in a file. A namespace comes with its locations in that file."""
        return self.layer.read(SYMBOLS_IN, path)

    def derived(self, symbol_id: str) -> Sequence[Symbol]:
        """The classes that derive directly from a class."""
        return self.layer.read(DERIVED, symbol_id)

    def overridden_by(self, symbol_id: str) -> Sequence[Symbol]:
        """The methods that directly override a method."""
        return self.layer.read(OVERRIDING, symbol_id)

    def references(self) -> Iterator[Reference]:
        """All references. As for `symbols`, a site does without this."""
        return iter(self.layer.whole(REFERENCES_IN))

    def references_from(self, symbol_id: str) -> Sequence[Reference]:
        """The uses inside a symbol."""
        return self.layer.read(REFERENCES_FROM, symbol_id)

    def references_to(self, symbol_id: str) -> Sequence[Reference]:
        """The uses of a symbol."""
        return self.layer.read(REFERENCES_TO, symbol_id)

    def has_references(self, symbol_id: str) -> bool:
        """From it or to it."""
        return self.layer.has(REFERENCES_FROM, symbol_id) or self.layer.has(REFERENCES_TO, symbol_id)

    def references_in(self, path: str) -> Sequence[Reference]:
        """The uses in a file."""
        return self.layer.read(REFERENCES_IN, path)

    def references_between(self, path: str, first: int, last: int) -> Sequence[Reference]:
        """The uses in some lines of a file."""
        recorder.reads.add((self.layer.fact(REFERENCES_IN), path))
        ordered = self._by_line[path]
        return ordered[bisect_left(ordered, first, key=_LINE) : bisect_right(ordered, last, key=_LINE)]

    def file(self, path: str) -> File:
        """Raises KeyError for a path that no front end has read."""
        if (found := self.find_file(path)) is None:
            raise KeyError(path)
        return found

    def find_file(self, path: str) -> File | None:
        """As `file`, but None for an unknown path."""
        return next(iter(self.layer.read(FILE, path)), None)

    def files(self) -> list[File]:
        """All source files, by path. Whatever reads this is computed again after most edits."""
        return self.layer.whole(FILE)

    @stored
    def paths(self) -> list[str]:
        """Of all source files, sorted."""
        return list(self.outlines.languages())

    @stored
    def include_targets(self) -> dict[str, list[str]]:
        """Every file, with those that it directly includes or imports. Unlike `files`, it holds no line numbers."""
        files = self.layer.whole(FILE, outline=True)
        return {file.path: sorted({line.target for line in file.includes if line.target}) for file in files}

    @memoised
    def included(self, path: str) -> list[str]:
        """The files that a file directly includes or imports, in its order and without line numbers."""
        file = self.find_file(path)
        return [line.target for line in file.includes if line.target] if file else []

    def includers(self, path: str) -> Sequence[str]:
        """The files that directly include or import a file."""
        return self.layer.read(INCLUDERS, path)

    def lines(self, path: str) -> Sequence[str]:
        """The text of a file of the tree, without line ends. Line 1 is at position 0."""
        recorder.reads.add(("lines", path))
        return self._lines[path]

    def read(self, path: Path) -> bytes | None:
        """The bytes of any other file, such as an image; None if it is no regular file."""
        return self.file_on_disk(str(path))

    @memoised
    def file_on_disk(self, path: str) -> bytes | None:
        """As `read`. A later build asks again for each path, to see what has changed."""
        try:
            return Path(path).read_bytes() if Path(path).is_file() else None
        except (OSError, ValueError):
            return None
