"""The look-up tables behind the index, each built when it is first needed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter

from msgspec.structs import replace

from docgen.model.files import File
from docgen.model.references import Reference
from docgen.model.relations import grouped
from docgen.model.symbols import Kind, Location, Symbol, without_further_places


def home(symbol: Symbol) -> str:
    """The file of a symbol's first location."""
    return symbol.locations[0].file if symbol.locations else ""


class Tables:
    """Every list is ordered by file, and within a file as the front end gave it."""

    def __init__(self, symbols: Iterable[Symbol], references: Iterable[Reference], files: Iterable[File]) -> None:
        self.whole_symbols = sorted(symbols, key=home)
        self._references = references
        self.file = {file.path: file for file in sorted(files, key=attrgetter("path"))}

    def complete(self) -> None:
        """Build the large ones now, so that forks share them."""
        _ = self.children, self.named, self.symbols_in, self.references_from, self.references_to

    @cached_property
    def symbol(self) -> dict[str, Symbol]:
        return {symbol.id: without_further_places(symbol) for symbol in self.whole_symbols}

    @cached_property
    def locations(self) -> dict[str, list[Location]]:
        return {symbol.id: symbol.locations for symbol in self.whole_symbols}

    @cached_property
    def children(self) -> dict[str | None, list[Symbol]]:
        return grouped((each.parent, each) for each in self.symbol.values())

    @cached_property
    def named(self) -> dict[str, list[Symbol]]:
        return grouped((each.qualified_name, each) for each in self.symbol.values())

    @cached_property
    def symbols_in(self) -> dict[str, list[Symbol]]:
        table = defaultdict(list)
        for symbol in self.whole_symbols:
            if len(symbol.locations) == 1:
                table[symbol.locations[0].file].append(symbol)
                continue
            for path, places in grouped((place.file, place) for place in symbol.locations).items():
                table[path].append(replace(symbol, locations=places) if symbol.kind is Kind.NAMESPACE else symbol)
        return table

    @cached_property
    def derived(self) -> dict[str, list[Symbol]]:
        table = defaultdict(list)
        for symbol in filter(attrgetter("bases"), self.whole_symbols):
            for target in {base.target for base in symbol.bases if base.target}:
                table[target].append(symbol)
        return table

    @cached_property
    def overridden_by(self) -> dict[str, list[Symbol]]:
        return grouped((target, symbol) for symbol in self.whole_symbols for target in symbol.overrides)

    @cached_property
    def references_in(self) -> dict[str, list[Reference]]:
        table: dict[str, list[Reference]] = defaultdict(list)
        for path, run in groupby(self._references, attrgetter("file")):
            table[path].extend(run)
        return dict(sorted(table.items()))

    @cached_property
    def references_from(self) -> dict[str, list[Reference]]:
        table: dict[str, list[Reference]] = defaultdict(list)
        for source, run in groupby(chain.from_iterable(self.references_in.values()), attrgetter("source")):
            table[source].extend(run)
        return table

    @cached_property
    def references_to(self) -> dict[str, list[Reference]]:
        return grouped((reference.target, reference) for reference in chain.from_iterable(self.references_in.values()))

    @cached_property
    def includers(self) -> dict[str, list[str]]:
        table = defaultdict(list)
        for file in self.file.values():
            for target in {include.target for include in file.includes if include.target}:
                table[target].append(file.path)
        return table
