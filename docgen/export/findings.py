"""What is wrong with the comments, each finding with the rule of `docgen check` that it falls under."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docgen.export import records
from docgen.export.parameters import missing_parameters, wrong_parameters
from docgen.export.rules import Rule
from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import Symbol

if TYPE_CHECKING:
    from docgen.pipeline import Analysis

_SELF_EXPLAINING_KINDS = {"namespace", "enumerator", "destructor"}
_WITH_DOCSTRING = {"module", "class", "enum", "function", "method", "property"}
_GUARD = re.compile(r"_(H|HH|HPP|HXX|CUH|INL|INCLUDED)_*$")


def diagnostics_of(analysis: "Analysis") -> list[records.Diagnostic]:
    """All diagnostics and findings but for undocumented symbols, in the order of their places."""
    rules: dict[Diagnostic, str | None] = dict.fromkeys(analysis.diagnostics())
    rules |= dict.fromkeys(analysis.docs.dead_refs(), Rule.DEAD_REFERENCE.value)
    for symbol in analysis.index.symbols():
        if symbol.comments and (documented := analysis.docs.documented_parameters(symbol.id)):
            wrong = dict.fromkeys(wrong_parameters(symbol, documented, analysis.index), Rule.WRONG_PARAMETER.value)
            rules |= wrong or dict.fromkeys(missing_parameters(symbol, documented), Rule.MISSING_PARAMETER.value)
    return [
        records.Diagnostic(found.severity, found.file, found.line, found.message, rules[found])
        for found in sorted(rules)
    ]


def needs_comment(symbol: Symbol | records.Symbol) -> bool:
    """Whether a reader expects a comment on a public symbol like this one."""
    if symbol.kind in _SELF_EXPLAINING_KINDS or not symbol.locations or symbol.name.startswith("("):
        return False
    if symbol.language == "python":
        # Only these can have a docstring.
        return symbol.kind in _WITH_DOCSTRING and not symbol.name.startswith("__")
    if symbol.kind == "macro":
        return bool(symbol.value or symbol.parameters or not _GUARD.search(symbol.name))
    return not {"default", "delete"}.intersection(symbol.labels)


def undocumented_message(symbol: Symbol | records.Symbol) -> str:
    """The words for a symbol that lacks its comment."""
    return f"{symbol.kind} {symbol.public_name or symbol.qualified_name} is not documented"


def undocumented_warnings(analysis: "Analysis") -> Iterator[Diagnostic]:
    """What the setting `warn_undocumented` adds to a build."""
    for symbol in analysis.index.symbols():
        if needs_comment(symbol) and analysis.docs.interface.is_public(symbol.id) and not analysis.docs.of(symbol.id):
            place = symbol.locations[0]
            yield Diagnostic(place.file, place.line, "warning", undocumented_message(symbol))
