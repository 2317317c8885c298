"""Relations that Clang loses in a class it does not fully understand, and those between branches of an `#if`."""

from collections.abc import Iterable, Iterator

from docgen.frontends.cpp.link.entities import family, overload_key
from docgen.frontends.cpp.link.lookup import Lookup
from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol

MOST_VARIANTS = 64


def find_overrides(symbols: dict[str, Symbol], lookup: Lookup) -> None:
    """Match by the written parameters the methods that Clang could not: those with unknown types or template bases."""
    for symbol in symbols.values():
        if (
            symbol.kind is not Kind.METHOD
            or symbol.overrides
            or not symbol.parent
            or {"static", "using"} & {*symbol.labels}
        ):
            continue
        holder = symbols[symbol.parent]
        for base in holder.bases if holder.kind in RECORD_KINDS else ():
            inherited = lookup.member(symbols[base.target], symbol.name, "").symbols if base.target else []
            virtual = [each for each in inherited if {"virtual", "override"} & {*each.labels} and each is not symbol]
            same = [each for each in virtual if each.declaration.takes_same(symbol.declaration)]
            if not same and {"override", "final"} & {*symbol.labels}:
                same = [
                    each for each in virtual if len(each.declaration.parameters) == len(symbol.declaration.parameters)
                ]
            if len(same) == 1:
                symbol.overrides = [*symbol.overrides, same[0].id]
                symbol.labels = list(dict.fromkeys(["virtual", *symbol.labels]))


def find_variants(symbols: Iterable[Symbol]) -> Iterator[Diagnostic]:
    """Tell each symbol of those that stand in its place under other conditions."""
    namesakes: dict[tuple[object, ...], list[Symbol]] = {}
    for symbol in symbols:
        if symbol.condition and not symbol.name.startswith("("):
            shape = overload_key(symbol.kind, symbol.declaration)
            key = (symbol.locations[0].file, symbol.qualified_name, family(symbol.kind, symbol.labels), shape)
            namesakes.setdefault(key, []).append(symbol)
    for group in namesakes.values():
        for symbol in group[MOST_VARIANTS:][:1]:
            message = f"{symbol.name} has {len(group)} variants: each is shown, and links to the first {MOST_VARIANTS}"
            yield Diagnostic(symbol.locations[0].file, symbol.locations[0].line, "note", message)
        for symbol in group:
            symbol.variants = [other.id for other in group[:MOST_VARIANTS] if other.condition != symbol.condition]
