"""Holds the parameters that a comment describes against those of the signature."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from docgen.frontends.cpp.text.reader import read_declaration
from docgen.index.code_index import CodeIndex
from docgen.model.diagnostics import Diagnostic
from docgen.model.doc import DocumentedParameter
from docgen.model.symbols import CALLABLE_KINDS, Kind, Language, Symbol
from docgen.project.file_types import is_python_file


def wrong_parameters(
    symbol: Symbol, described: Sequence[DocumentedParameter], index: CodeIndex
) -> Iterator[Diagnostic]:
    """A warning for each name that the symbol does not take."""
    function = _function_of(symbol, index)
    for entry in described:
        name = _bare(entry.name)
        if entry.kind == "tparam":
            if symbol.language is not Language.PYTHON and name not in _template_names(symbol, index):
                message = f"{symbol.qualified_name} has no template parameter `{name}`"
                yield Diagnostic(entry.file, entry.line, "warning", message)
        elif function is not None and not _takes(function, name, index):
            unused = sorted(set(_names(function)) - {_bare(other.name) for other in described})
            is_only_one = len(unused) == 1 and len(described) == len(_names(function))
            near = unused if is_only_one else get_close_matches(name, unused, n=1)
            hint = f"; did you mean `{near[0]}`?" if near else ""
            yield Diagnostic(
                entry.file, entry.line, "warning", f"{symbol.qualified_name} has no parameter `{name}`{hint}"
            )


def missing_parameters(symbol: Symbol, described: Sequence[DocumentedParameter]) -> Iterator[Diagnostic]:
    """A note for a comment that describes some parameters and not all."""
    entries = [entry for entry in described if entry.kind == "param"]
    named = {_bare(entry.name) for entry in entries}
    missing = [name for name in _names(symbol) if name not in named]
    # A definition may call its parameters otherwise than the declaration does.
    if entries and missing and named <= {_bare(parameter.name) for parameter in symbol.declaration.parameters}:
        message = f"the comment on {symbol.qualified_name} leaves out " + ", ".join(f"`{name}`" for name in missing)
        yield Diagnostic(entries[0].file, entries[0].line, "note", message)


def _function_of(symbol: Symbol, index: CodeIndex) -> Symbol | None:
    """The function whose parameters a comment on `symbol` describes; None where they are not known."""
    if symbol.language is Language.PYTHON and symbol.kind is Kind.CLASS:
        # A generated constructor lacks the fields of bases from other packages.
        written = (member for member in index.children(symbol.id) if "generated" not in member.labels)
        return next((member for member in written if member.name == "__init__"), None)
    if symbol.kind in CALLABLE_KINDS and symbol.declared_by is None:
        return symbol
    return symbol if symbol.kind is Kind.MACRO and symbol.declaration.parameters else None


def _takes(function: Symbol, name: str, index: CodeIndex) -> bool:
    declarations = (function.declaration, *function.overloads)
    if any(_bare(parameter.name) == name for each in declarations for parameter in each.parameters):
        return True
    if function.language is Language.PYTHON:
        is_bound = not all(is_python_file(place.file) for place in function.locations)
        return is_bound or any(parameter.name.startswith("*") for parameter in function.declaration.parameters)
    if any("..." in parameter.type.text + parameter.name for parameter in function.declaration.parameters) and not name:
        return True
    return len(function.locations) > 1 and name in _names_elsewhere(function, index)


def _names_elsewhere(function: Symbol, index: CodeIndex) -> Iterator[str]:
    """A definition may call its parameters otherwise than the declaration does."""
    for place in function.locations:
        text = "\n".join(index.lines(place.file)[place.line - 1 : place.last_line])[place.column :]
        yield from (each.name for each in read_declaration(text, function.kind, function.name).parameters)


def _template_names(symbol: Symbol, index: CodeIndex) -> set[str]:
    """A member's comment may describe the template parameters of its class."""
    names = {each.name for each in symbol.declaration.template_parameters}
    return names | _template_names(index.symbol(symbol.parent), index) if symbol.parent else names


def _names(function: Symbol) -> list[str]:
    """Those that a comment is expected to describe."""
    implied = ("self", "cls") if function.language is Language.PYTHON else ()
    return [
        each.name for each in function.declaration.parameters if each.name.isidentifier() and each.name not in implied
    ]


def _bare(name: str) -> str:
    """Without the stars, dots and brackets that people copy from the signature."""
    return re.sub(r"\[.*", "", name).strip("\\*&.,:` ")
