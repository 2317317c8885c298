"""Applies the rules to an analysis."""

import re
from collections.abc import Iterator

from docgen.check.parameters import missing_parameters, wrong_parameters
from docgen.check.rules import Rule
from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import Kind, Language, Symbol
from docgen.pipeline import Analysis

_SELF_EXPLAINING_KINDS = {Kind.NAMESPACE, Kind.ENUMERATOR, Kind.DESTRUCTOR}
_WITH_DOCSTRING = {Kind.MODULE, Kind.CLASS, Kind.ENUM, Kind.FUNCTION, Kind.METHOD, Kind.PROPERTY}
_GUARD = re.compile(r"_(H|HH|HPP|HXX|CUH|INL|INCLUDED)_*$")


def faults(analysis: Analysis) -> dict[Diagnostic, Rule]:
    """What is wrong in the comments that there are."""
    found = dict.fromkeys(analysis.docs.dead_refs(), Rule.DEAD_REFERENCE)
    found |= dict.fromkeys(analysis.docs.unplaced(), Rule.UNPLACED_COMMENT)
    for symbol in analysis.index.symbols():
        if symbol.comments and (documented := analysis.docs.documented_parameters(symbol.id)):
            wrong = dict.fromkeys(wrong_parameters(symbol, documented, analysis.index), Rule.WRONG_PARAMETER)
            found |= wrong or dict.fromkeys(missing_parameters(symbol, documented), Rule.MISSING_PARAMETER)
    return found


def needing_comments(analysis: Analysis) -> Iterator[Symbol]:
    """The public symbols on which a reader expects a comment."""
    is_public = analysis.docs.interface.is_public
    return (symbol for symbol in analysis.index.symbols() if _needs_comment(symbol) and is_public(symbol.id))


def undocumented(analysis: Analysis, symbol: Symbol) -> Diagnostic | None:
    """A warning if the symbol has no comment, of its own or inherited."""
    place, name = symbol.locations[0], symbol.public_name or symbol.qualified_name
    message = f"{symbol.kind} {name} is not documented"
    return None if analysis.docs.of(symbol.id) else Diagnostic(place.file, place.line, "warning", message)


def undocumented_warnings(analysis: Analysis) -> Iterator[Diagnostic]:
    """What the setting `warn_undocumented` adds to a build."""
    return filter(None, (undocumented(analysis, symbol) for symbol in needing_comments(analysis)))


def _needs_comment(symbol: Symbol) -> bool:
    if symbol.kind in _SELF_EXPLAINING_KINDS or not symbol.locations or symbol.name.startswith("("):
        return False
    if symbol.language is Language.PYTHON:
        # Only these can have a docstring.
        return symbol.kind in _WITH_DOCSTRING and not symbol.name.startswith("__")
    if symbol.kind is Kind.MACRO:
        return bool(
            symbol.declaration.initializer or symbol.declaration.has_parameter_list or not _GUARD.search(symbol.name)
        )
    return not {"default", "delete"}.intersection(symbol.labels)
