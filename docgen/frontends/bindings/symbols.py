"""Bound names to the symbols and references of the model."""

import inspect
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docgen.frontends.bindings.bound_names import BoundName, Overload
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.bindings.python_types import Pieces, PythonTypes
from docgen.frontends.python_signatures import read_signature
from docgen.model.declarations import Declaration
from docgen.model.extraction import Extraction
from docgen.model.references import Reference
from docgen.model.symbols import Base, Kind, Language, RawComment, Symbol

_TYPES = (Kind.CLASS, Kind.ENUM)


def write_symbols(modules: Sequence[BoundName], index: NativeIndex) -> Extraction:
    """Parents come before their members."""
    bound_names = [bound for module in modules for bound in _with_members(module)]
    classes = [bound for bound in bound_names if bound.kind in _TYPES]
    writer = _BoundSymbolWriter(index, PythonTypes(index, classes), {bound.name: bound for bound in reversed(classes)})
    references = [
        Reference(bound.id, use.target, use.kind, use.exact, use.file, use.line, use.column, 0)
        for bound in bound_names
        for use in dict.fromkeys(bound.uses)
    ]
    return Extraction([writer.symbol(bound) for bound in bound_names], references)


def _with_members(bound: BoundName) -> Iterator[BoundName]:
    yield bound
    for member in bound.members.values() if bound.kind in (Kind.MODULE, *_TYPES) else ():
        yield from _with_members(member)


class _BoundSymbolWriter:
    def __init__(self, index: NativeIndex, types: PythonTypes, classes: dict[str, BoundName]) -> None:
        self._index, self._types, self._classes = index, types, classes

    def symbol(self, bound: BoundName) -> Symbol:
        parent = bound.parent.id if bound.parent else None
        symbol = Symbol(bound.id, bound.name, bound.qualified_name, bound.kind, Language.PYTHON, parent)
        symbol.labels, symbol.public_name = ["bound", *bound.labels], bound.full_name
        symbol.locations = list(dict.fromkeys(map(self._index.location, bound.places)))
        symbol.comments = _as_one(bound.comments)
        if bound.kind in _TYPES:
            self._write_class(bound, symbol)
        elif bound.kind in (Kind.FUNCTION, Kind.METHOD):
            self._write_function(bound, symbol)
        elif bound.kind is not Kind.MODULE:
            annotation = self._types.annotation(bound.overloads[0].result, bound) if bound.overloads else []
            declaration = _declaration([bound.name, *([": ", *annotation] if annotation else [])], 0)
            symbol.declaration = replace(declaration, initializer=bound.value)
        return symbol

    def _write_class(self, bound: BoundName, symbol: Symbol) -> None:
        named = (self._types.annotation(base, bound) if isinstance(base, str) else [base] for base in bound.bases)
        bases = [found[0] for found in named if found and isinstance(found[0], BoundName) and found[0] is not bound]
        symbol.bases = [Base(base.name, base.id) for base in dict.fromkeys(bases)]
        symbol.bases = symbol.bases or ([Base(bound.external_base, None)] if bound.external_base else [])
        shown: Pieces = [*dict.fromkeys(bases)] if bases else [bound.external_base]
        listed: Pieces = [piece for base in shown for piece in (", ", base)]
        symbol.declaration = _declaration([f"class {bound.name}", *(["(", *listed[1:], ")"] if symbol.bases else [])])

    def _write_function(self, bound: BoundName, symbol: Symbol) -> None:
        overloads = bound.overloads or [Overload(stated="(*args, **kwargs)")]
        symbol.declaration, *symbol.overloads = dict.fromkeys(
            _declaration(self._signature(bound, o)) for o in overloads
        )

    def _signature(self, bound: BoundName, overload: Overload) -> Pieces:
        if overload.stated:
            parameters, arrow, result = overload.stated.partition(" -> ")
            words = (self._classes.get(word, word) for word in re.split(r"([\w.]+)", result))
            return [f"def {bound.name}{parameters}{arrow}", *words]
        listed: Pieces = []
        for argument in overload.arguments:
            annotation = self._types.annotation(argument.type, bound)
            listed += [", ", argument.name, *([": ", *annotation] if annotation else [])]
            listed += [(" = " if annotation else "=") + argument.default] if argument.default else []
        result_type = self._types.annotation(overload.result, bound)
        return [f"def {bound.name}(", *listed[1:], ")", *([" -> ", *result_type] if result_type else [])]


def _declaration(pieces: Pieces, name_offset: int | None = None) -> Declaration:
    text, links = "", []
    for piece in pieces:
        if isinstance(piece, BoundName):
            links.append((len(text), len(text) + len(piece.name), piece.id))
        text += piece if isinstance(piece, str) else piece.name
    return read_signature(text, links, name_offset)


def _as_one(comments: list[RawComment]) -> list[RawComment]:
    """Python shows the docstrings of all overloads, one after another."""
    if len(comments) < 2:
        return comments
    text = "\n\n".join(inspect.cleandoc(comment.text) for comment in comments)
    return [RawComment(text, comments[0].file, comments[0].line, "docstring")]
