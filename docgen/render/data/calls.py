"""One step of the call graph, from a symbol in each direction."""

from enum import IntEnum

from docgen.index.code_index import CodeIndex
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, Kind, Symbol
from docgen.project.file_roles import is_test
from docgen.render.naming import macro_block_of


class EdgeKind(IntEnum):
    """How control passes. Of two steps between the same symbols, the lower is drawn. `calls.js` has the same order."""

    CALL = 0
    BINDING = 1
    CANDIDATE = 2
    ADDRESS = 3
    OVERRIDE = 4


Node = str | tuple[str, int, str]
"""A symbol's id; or the file, line and head of a block such as a test's."""

_HOLDERS = (Kind.VARIABLE, Kind.FIELD)
_DIRECT = (ReferenceKind.CALL, ReferenceKind.BINDING)


def callees(index: CodeIndex, symbol: Symbol) -> dict[Node, EdgeKind]:
    """Where control can go from a symbol, in the order of its body."""
    steps: dict[Node, EdgeKind] = {}
    for reference in index.references_from(symbol.id):
        if reference.kind in _DIRECT or (
            reference.kind is ReferenceKind.USE and leads_on(index, index.outlines.symbol(reference.target))
        ):
            _add(steps, reference.target, reference)
    for override in index.outlines.overridden_by(symbol.id):
        steps.setdefault(override.id, EdgeKind.OVERRIDE)
    return steps


def callers(index: CodeIndex, symbol: Symbol) -> dict[Node, EdgeKind]:
    """Where control can come from, tests last. The branches of an `#if` share their callers."""
    steps: dict[Node, EdgeKind] = dict.fromkeys(symbol.overrides, EdgeKind.OVERRIDE)
    by_address = leads_on(index, symbol)
    references = [reference for target in (symbol.id, *symbol.variants) for reference in index.references_to(target)]
    references = [each for each in references if by_address or each.kind in _DIRECT]
    for reference in sorted(references, key=lambda reference: is_test(reference.file)):
        if block := macro_block_of(reference, index):
            _add(steps, (reference.file, *block), reference)
        elif reference.source:
            _add(steps, reference.source, reference)
    return steps


def leads_on(index: CodeIndex, symbol: Symbol) -> bool:
    """Whether the symbol is a function, or a table of functions such as a kernel dispatcher picks from."""
    if symbol.kind in _HOLDERS:
        return any(
            reference.kind is ReferenceKind.USE and index.outlines.symbol(reference.target).kind in CALLABLE_KINDS
            for reference in index.references_from(symbol.id)
        )
    return symbol.kind in CALLABLE_KINDS


def _add(steps: dict[Node, EdgeKind], other: Node, reference: Reference) -> None:
    if reference.kind is ReferenceKind.CALL:
        step = EdgeKind.CALL if reference.exact else EdgeKind.CANDIDATE
    else:
        step = EdgeKind.BINDING if reference.kind is ReferenceKind.BINDING else EdgeKind.ADDRESS
    if step < steps.get(other, len(EdgeKind)):
        steps[other] = step
