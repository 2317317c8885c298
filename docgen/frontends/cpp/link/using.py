"""What a using-declaration names, where Clang does not say."""

from collections.abc import Iterator

from msgspec.structs import replace

from docgen.frontends.cpp.link.ids import Ids
from docgen.frontends.cpp.link.lookup import Lookup
from docgen.frontends.cpp.link.templates import Templates
from docgen.frontends.cpp.text.types import type_key
from docgen.model.declarations import Role
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol


def resolve_using(symbols: dict[str, Symbol], lookup: Lookup, templates: Templates, ids: Ids) -> list[Symbol]:
    """The result is the further symbols that a `using enum` declares."""

    def children(holder: Symbol) -> list[Symbol]:
        own = (each for each in templates.members[holder.id] if "using" not in each.labels)
        return [each for each in own if each.kind in (Kind.CONSTRUCTOR, Kind.ENUMERATOR)]

    further: list[Symbol] = []
    for symbol in [each for each in symbols.values() if "using" in each.labels]:
        if symbol.aliased:
            # A constructor that nobody wrote has its class's place.
            is_constructor = symbol.kind is Kind.CONSTRUCTOR
            symbol.aliased = [
                each for each in symbol.aliased if not is_constructor or symbols[each].kind is symbol.kind
            ]
            continue
        holder, file, written = symbols.get(symbol.parent or ""), symbol.locations[0].file, symbol.declaration
        if written.keyword == "using enum":
            for enum in lookup.name(written.scope + written.name, lookup.place_in(symbol, file)).symbols[:1]:
                further += _enumerators(symbol, children(enum), ids)
        elif holder and holder.kind in RECORD_KINDS:
            named: list[Symbol] = []
            for base in templates.classes(type_key(written.scope.removesuffix("::")), templates.open(holder)):
                is_constructor = symbol.kind is Kind.CONSTRUCTOR
                named += (
                    children(base.symbol) if is_constructor else lookup.member(base.symbol, symbol.name, file).symbols
                )
            symbol.aliased = list(dict.fromkeys(each.id for each in named))
            symbol.kind = named[0].kind if named and named[0].kind not in RECORD_KINDS else symbol.kind
    return further


def _enumerators(symbol: Symbol, enumerators: list[Symbol], ids: Ids) -> Iterator[Symbol]:
    """The symbol itself becomes the first."""
    scope = symbol.qualified_name.removesuffix(symbol.name)
    pieces = (replace(each, role=Role.TYPE) if each.role is Role.NAME else each for each in symbol.declaration.pieces)
    symbol.declaration = replace(symbol.declaration, pieces=tuple(pieces))
    for at, named in enumerate(enumerators):
        each = replace(symbol, id=ids.new(symbol.id + named.id, ""), comments=[]) if at else symbol
        each.name, each.qualified_name, each.kind, each.aliased = named.name, scope + named.name, named.kind, [named.id]
        if at:
            yield each
