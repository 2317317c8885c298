"""The one place where later stages read what the front ends found. Every read is recorded."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain
from operator import attrgetter
from pathlib import Path

from docgen.index.lines import Lines
from docgen.index.outlines import Outlines
from docgen.index.tables import Tables
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.files import File
from docgen.model.references import Reference
from docgen.model.symbols import Location, Symbol
from docgen.runtime.tracking import memoised, recorder


class CodeIndex:
    """Symbols, references and files. Where two extractions hold one id or path, the later one counts.

    `read_text` gives the text of a file of the tree. Callers must not change what they are given.
    """

    def __init__(self, *extractions: Extraction, read_text: Callable[[str], str] = lambda path: "") -> None:
        symbols = {symbol.id: symbol for extraction in extractions for symbol in extraction.symbols}
        self.tables = Tables(
            symbols.values(),
            chain.from_iterable(extraction.references for extraction in extractions),
            chain.from_iterable(extraction.files for extraction in extractions),
        )
        self.outlines = Outlines(self.tables)
        self.diagnostics: list[Diagnostic] = sorted({item for part in extractions for item in part.diagnostics})
        self._read_text = read_text
        self._by_line: dict[str, list[Reference]] = {}
        self._lines: dict[str, Lines] = {}

    def symbol(self, symbol_id: str) -> Symbol:
        """Raises KeyError for an unknown id. A namespace comes with its first location only."""
        recorder.reads.add(("symbol", symbol_id))
        return self.tables.symbol[symbol_id]

    def find(self, symbol_id: str) -> Symbol | None:
        """As `symbol`, but None for an unknown id."""
        recorder.reads.add(("symbol", symbol_id))
        return self.tables.symbol.get(symbol_id)

    def symbols(self) -> Collection[Symbol]:
        """All symbols, file by file. Whatever reads this is computed again after most edits."""
        recorder.reads.add(("symbol",))
        return self.tables.symbol.values()

    def locations(self, symbol_id: str) -> Sequence[Location]:
        """All places of a symbol, even of a namespace."""
        recorder.reads.add(("locations", symbol_id))
        return self.tables.locations[symbol_id]

    def children(self, symbol_id: str | None) -> Sequence[Symbol]:
        """The members of a scope; for None, the symbols at the top."""
        recorder.reads.add(("children", symbol_id))
        return self.tables.children.get(symbol_id, ())

    def named(self, qualified_name: str) -> Sequence[Symbol]:
        """The overloads, variants and file-local twins that bear a name."""
        recorder.reads.add(("named", qualified_name))
        return self.tables.named.get(qualified_name, ())

    def symbols_in(self, path: str) -> Sequence[Symbol]:
        """The symbols with a location in a file. A namespace comes with its locations in that file."""
        recorder.reads.add(("symbols_in", path))
        return self.tables.symbols_in.get(path, ())

    def derived(self, symbol_id: str) -> Sequence[Symbol]:
        """The classes that derive directly from a class."""
        recorder.reads.add(("derived", symbol_id))
        return self.tables.derived.get(symbol_id, ())

    def overridden_by(self, symbol_id: str) -> Sequence[Symbol]:
        """The methods that directly override a method."""
        recorder.reads.add(("overridden_by", symbol_id))
        return self.tables.overridden_by.get(symbol_id, ())

    def references(self) -> Iterable[Reference]:
        """All references, file by file. Whatever reads this is computed again after most edits."""
        recorder.reads.add(("references_in",))
        return chain.from_iterable(self.tables.references_in.values())

    def references_from(self, symbol_id: str) -> Sequence[Reference]:
        """The uses inside a symbol."""
        recorder.reads.add(("references_from", symbol_id))
        return self.tables.references_from.get(symbol_id, ())

    def references_to(self, symbol_id: str) -> Sequence[Reference]:
        """The uses of a symbol."""
        recorder.reads.add(("references_to", symbol_id))
        return self.tables.references_to.get(symbol_id, ())

    def references_in(self, path: str) -> Sequence[Reference]:
        """The uses in a file."""
        recorder.reads.add(("references_in", path))
        return self.tables.references_in.get(path, ())

    def references_between(self, path: str, first: int, last: int) -> Sequence[Reference]:
        """The uses in some lines of a file."""
        uses, line = self.references_in(path), attrgetter("line")
        if (ordered := self._by_line.get(path)) is None:
            ordered = self._by_line[path] = sorted(uses, key=line)
        return ordered[bisect_left(ordered, first, key=line) : bisect_right(ordered, last, key=line)]

    def file(self, path: str) -> File:
        """Raises KeyError for a path that no front end has read."""
        recorder.reads.add(("file", path))
        return self.tables.file[path]

    def find_file(self, path: str) -> File | None:
        """As `file`, but None for an unknown path."""
        recorder.reads.add(("file", path))
        return self.tables.file.get(path)

    def files(self) -> Collection[File]:
        """All source files, by path."""
        recorder.reads.add(("file",))
        return self.tables.file.values()

    @memoised
    def include_targets(self) -> dict[str, list[str]]:
        """Every file, with those that it directly includes or imports. Unlike `files`, it holds no line numbers."""
        return {file.path: sorted({line.target for line in file.includes if line.target}) for file in self.files()}

    @memoised
    def included(self, path: str) -> list[str]:
        """The files that a file directly includes or imports, in its order and without line numbers."""
        file = self.find_file(path)
        return [line.target for line in file.includes if line.target] if file else []

    def includers(self, path: str) -> Sequence[str]:
        """The files that directly include or import a file."""
        recorder.reads.add(("includers", path))
        return self.tables.includers.get(path, ())

    def lines(self, path: str) -> Sequence[str]:
        """The text of a file of the tree, without line ends. Line 1 is at position 0."""
        recorder.reads.add(("lines", path))
        if path not in self._lines:
            self._lines[path] = Lines(self._read_text(path))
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
