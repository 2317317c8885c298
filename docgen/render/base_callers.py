"""The callers that reach an override through the methods that it overrides."""

from typing import NamedTuple

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.references import Reference, ReferenceKind
from docgen.model.relations import grouped
from docgen.render.naming import macro_block_of
from docgen.runtime.tracking import memoised

_FIRST = 8


class Callers(NamedTuple):
    size: int
    first: list[Reference]
    """The calls of the first few callers, public ones before others. The methods' own entries list the rest."""
    methods: list[str]
    """Those that are called."""


class BaseCallers:
    """All overrides of a method share one answer: there can be thousands of them, and as many callers."""

    def __init__(self, index: CodeIndex, docs: Documentation) -> None:
        self._index, self._docs = index, docs

    @memoised
    def of(self, *overridden: str) -> Callers:
        """Of these methods, and of those that they override in turn."""
        index, methods = self._index, list(overridden)
        for method in methods:
            methods.extend(further for further in index.outlines.symbol(method).overrides if further not in methods)
        calls = [call for method in methods for call in index.references_to(method) if self._dispatches(call)]
        by_caller = grouped((call.source or (call.file, macro_block_of(call, index)), call) for call in calls)
        first = sorted(by_caller.values(), key=lambda own: self._rank(own[0]))[:_FIRST]
        called = list(dict.fromkeys(call.target for call in calls))
        return Callers(len(by_caller), [call for own in first for call in own], called)

    def _dispatches(self, call: Reference) -> bool:
        """An override that calls its base's version names it outright, and reaches nothing else."""
        caller = self._index.outlines.find(call.source)
        return call.kind is ReferenceKind.CALL and not (caller and call.target in caller.overrides)

    def _rank(self, call: Reference) -> tuple[int, bool]:
        interface = self._docs.interface
        return max(interface.of_file(call.file), interface.of(call.source) if call.source else 0), not call.exact
