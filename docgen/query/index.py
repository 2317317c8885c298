"""The index that the Python API hands out."""

from collections.abc import Sequence
from functools import cached_property

from docgen.export.records import Diagnostic, Export, File, Reference, Symbol
from docgen.model.relations import grouped, reachable
from docgen.paths.call_graph import RUNNABLE_KINDS, call_graph
from docgen.paths.search import Chains
from docgen.query.names import explain_miss, matching


class Index:
    """The symbols of a tree and the references between them. Get one from `docgen.load`."""

    def __init__(self, export: Export) -> None:
        self.symbols: Sequence[Symbol] = export.symbols
        self.references: Sequence[Reference] = export.references
        self.files: Sequence[File] = export.files
        self.diagnostics: Sequence[Diagnostic] = export.diagnostics
        self._by_id = {symbol.id: symbol for symbol in export.symbols}

    def symbol(self, id: str) -> Symbol:
        """The symbol with this id. Raises `KeyError` if there is none."""
        return self._by_id[id]

    def find(self, name: str) -> list[Symbol]:
        """The symbols that a name can mean: a qualified name or its end, then perhaps `@file` or `@file:line`."""
        return matching(self.symbols, name)

    def lookup(self, name: str) -> Symbol:
        """The one symbol that `find` gives. Raises `InputError`, with candidates, if there are more or none."""
        found = self.find(name)
        if len(found) != 1:
            raise explain_miss(self.symbols, name, found)
        return found[0]

    def members(self, symbol: Symbol) -> list[Symbol]:
        """What a namespace, module, class or enum holds directly."""
        return list(self._members.get(symbol.id, ()))

    def derived(self, symbol: Symbol) -> list[Symbol]:
        """The classes that derive directly from a class, or the methods that directly override a method."""
        return list(self._derived.get(symbol.id, ()))

    def references_to(self, symbol: Symbol) -> list[Reference]:
        """Each use of the symbol."""
        return list(self._to.get(symbol.id, ()))

    def references_from(self, symbol: Symbol) -> list[Reference]:
        """Each use inside the symbol."""
        return list(self._from.get(symbol.id, ()))

    def callers(self, symbol: Symbol) -> list[Reference]:
        """The uses of the symbol, then the calls of the methods that it overrides, which can reach it too."""
        found = self.references_to(symbol)
        for base in map(self.symbol, reachable(symbol.overrides, lambda id: self.symbol(id).overrides)):
            # An override that calls its base's version names it outright, and reaches nothing else.
            found += [
                use
                for use in self.references_to(base)
                if use.kind == "call" and base.id not in self.symbol(use.source).overrides
            ]
        return found

    def callees(self, symbol: Symbol) -> list[Reference]:
        """The references by which the symbol calls, binds, expands or takes the address of a function or macro."""
        return [
            use
            for use in self.references_from(symbol)
            if use.kind != "use" or self.symbol(use.target).kind in RUNNABLE_KINDS
        ]

    def path(self, start: Symbol, end: Symbol) -> list[Symbol] | None:
        """A chain of callees and overrides from `start` to `end`, both included; None if there is none.

        It is the shortest of those that guess least: an override of a class that no function on the way uses counts
        as the greatest guess, and a candidate as the next.
        """
        bases = {symbol.id: symbol.bases for symbol in self.symbols}
        graph = call_graph(self._by_id, self.references, bases, [end.id], ("call", "binding", "use", "macro"))
        return [self.symbol(id) for id in Chains(graph, start.id, every_override=True).to(end.id)] or None

    @cached_property
    def _members(self) -> dict[str, list[Symbol]]:
        return grouped((symbol.parent or "", symbol) for symbol in self.symbols)

    @cached_property
    def _derived(self) -> dict[str, list[Symbol]]:
        return grouped((id, symbol) for symbol in self.symbols for id in symbol.bases + symbol.overrides)

    @cached_property
    def _to(self) -> dict[str, list[Reference]]:
        return grouped((use.target, use) for use in self.references)

    @cached_property
    def _from(self) -> dict[str, list[Reference]]:
        return grouped((use.source, use) for use in self.references)
