"""Drafts to the symbols and references of the model."""

import inspect
import re
from collections.abc import Iterator, Sequence

from docgen.frontends.bindings.drafts import Draft, Shape
from docgen.frontends.bindings.natives import Natives
from docgen.frontends.bindings.python_types import Pieces, PythonTypes
from docgen.frontends.bindings.tokens import Token
from docgen.model.extraction import Extraction
from docgen.model.references import Reference
from docgen.model.symbols import Base, Kind, Language, Link, Location, Parameter, RawComment, Symbol

_TYPES = (Kind.CLASS, Kind.ENUM)


def write_symbols(modules: Sequence[Draft], natives: Natives) -> Extraction:
    """Parents come before their members."""
    drafts = [draft for module in modules for draft in _with_members(module)]
    classes = [draft for draft in drafts if draft.kind in _TYPES]
    writer = _Writer(natives, PythonTypes(natives, classes), {draft.name: draft for draft in reversed(classes)})
    references = [
        Reference(draft.id, edge.target, edge.kind, edge.exact, edge.file, edge.line, edge.column, 0)
        for draft in drafts
        for edge in dict.fromkeys(draft.edges)
    ]
    return Extraction([writer.symbol(draft) for draft in drafts], references)


def _with_members(draft: Draft) -> Iterator[Draft]:
    yield draft
    for member in draft.members.values() if draft.kind in (Kind.MODULE, *_TYPES) else ():
        yield from _with_members(member)


class _Writer:
    def __init__(self, natives: Natives, types: PythonTypes, classes: dict[str, Draft]) -> None:
        self._natives, self._types, self._classes = natives, types, classes

    def symbol(self, draft: Draft) -> Symbol:
        parent = draft.parent.id if draft.parent else None
        symbol = Symbol(draft.id, draft.name, draft.qualified_name, draft.kind, Language.PYTHON, parent)
        symbol.labels, symbol.value, symbol.public_name = ["bound", *draft.labels], draft.value, draft.full_name
        symbol.locations = list(dict.fromkeys(map(self._location, draft.places)))
        symbol.comments = _as_one(draft.comments)
        if draft.kind in _TYPES:
            self._write_class(draft, symbol)
        elif draft.kind in (Kind.FUNCTION, Kind.METHOD):
            self._write_function(draft, symbol)
        elif draft.kind is not Kind.MODULE:
            annotation = self._types.annotation(draft.shapes[0].result, draft) if draft.shapes else []
            _sign(symbol, [draft.name, *([": ", *annotation] if annotation else [])], 0)
        return symbol

    def _location(self, token: Token) -> Location:
        column = token.column + (token.kind == "string" and token.is_written)
        last_line, condition = max(token.line, token.end[0]), self._natives.condition_at(token)
        return Location(token.file, token.line, column, "definition", token.line, last_line, condition)

    def _write_class(self, draft: Draft, symbol: Symbol) -> None:
        named = (self._types.annotation(base, draft) if isinstance(base, str) else [base] for base in draft.bases)
        bases = [found[0] for found in named if found and isinstance(found[0], Draft) and found[0] is not draft]
        symbol.bases = [Base(base.name, base.id) for base in dict.fromkeys(bases)]
        symbol.bases = symbol.bases or ([Base(draft.outside_base, None)] if draft.outside_base else [])
        shown: Pieces = [*dict.fromkeys(bases)] if bases else [draft.outside_base]
        listed: Pieces = [piece for base in shown for piece in (", ", base)]
        _sign(symbol, [f"class {draft.name}", *(["(", *listed[1:], ")"] if symbol.bases else [])], len("class "))

    def _write_function(self, draft: Draft, symbol: Symbol) -> None:
        first, *others = draft.shapes or [Shape(stated="(*args, **kwargs)")]
        symbol.parameters = self._parameters(draft, first)
        _sign(symbol, self._heading(draft, first), len("def "))
        headings = (_plain(self._heading(draft, shape)) for shape in others)
        symbol.overloads = [heading for heading in dict.fromkeys(headings) if heading != symbol.signature]

    def _parameters(self, draft: Draft, shape: Shape) -> list[Parameter]:
        return [
            Parameter(argument.name, _plain(self._types.annotation(argument.type, draft)), argument.default)
            for argument in shape.arguments
            if argument.name not in ("/", "*")
        ]

    def _heading(self, draft: Draft, shape: Shape) -> Pieces:
        if shape.stated:
            parameters, arrow, result = shape.stated.partition(" -> ")
            words = (self._classes.get(word, word) for word in re.split(r"([\w.]+)", result))
            return [f"def {draft.name}{parameters}{arrow}", *words]
        listed: Pieces = []
        for argument in shape.arguments:
            annotation = self._types.annotation(argument.type, draft)
            listed += [", ", argument.name, *([": ", *annotation] if annotation else [])]
            listed += [(" = " if annotation else "=") + argument.default] if argument.default else []
        result_type = self._types.annotation(shape.result, draft)
        return [f"def {draft.name}(", *listed[1:], ")", *([" -> ", *result_type] if result_type else [])]


def _plain(pieces: Pieces) -> str:
    return "".join(piece if isinstance(piece, str) else piece.name for piece in pieces)


def _sign(symbol: Symbol, pieces: Pieces, name_offset: int) -> None:
    symbol.name_offset = name_offset
    for piece in pieces:
        if isinstance(piece, Draft):
            symbol.links.append(Link(len(symbol.signature), len(symbol.signature) + len(piece.name), piece.id))
        symbol.signature += _plain([piece])


def _as_one(comments: list[RawComment]) -> list[RawComment]:
    """Python shows the docstrings of all overloads, one after another."""
    if len(comments) < 2:
        return comments
    text = "\n\n".join(inspect.cleandoc(comment.text) for comment in comments)
    return [RawComment(text, comments[0].file, comments[0].line, "docstring")]
