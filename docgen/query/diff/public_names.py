"""Gives C++ symbols the names that users write, so that a move behind those names is no removal."""

from msgspec.structs import replace

from docgen.export.records import FORMAT, Export, Symbol
from docgen.query.index import Index
from docgen.query.names import declared, own_name

_TYPES = ("class", "struct", "union", "enum")


def with_public_names(index: Index, other: Index) -> Index:
    """Inline namespaces do not count. Where `other` has a symbol and this an alias, what that names takes its place."""
    theirs = {each.qualified_name for each in other.symbols if each.kind != "typedef" and "using" not in each.labels}
    types = {f"::{each.qualified_name}": each.id for each in index.symbols if each.kind in _TYPES}
    names: dict[str, str] = {}
    stand_ins = set()
    for alias in (each for each in index.symbols if each.qualified_name in theirs and each.language != "python"):
        named = [types[key]] if alias.kind == "typedef" and (key := declared(alias).type_key) in types else []
        moved = [id for id in alias.aliased or named if index.symbol(id).qualified_name not in theirs]
        names |= dict.fromkeys(moved, alias.qualified_name)
        if moved or alias.aliased:
            stand_ins.add(alias.id)

    def public_name(symbol: Symbol) -> str:
        if symbol.id in names or symbol.parent is None:
            return names.get(symbol.id, symbol.qualified_name)
        parent = index.symbol(symbol.parent)
        if not symbol.qualified_name.startswith(f"{parent.qualified_name}::") and parent.parent:
            parent = index.symbol(parent.parent)  # An unscoped enum is no part of its values' names.
        if not symbol.qualified_name.startswith(f"{parent.qualified_name}::"):
            return symbol.qualified_name
        scope = public_name(parent)
        if parent.kind == "namespace" and "inline" in (*parent.labels, *declared(parent).specifiers):
            scope = scope.removesuffix(own_name(parent)).removesuffix("::")
        return (scope + symbol.qualified_name.removeprefix(parent.qualified_name)).removeprefix("::")

    def renamed(symbol: Symbol) -> Symbol:
        if symbol.id in stand_ins:
            return replace(symbol, qualified_name=f"using {symbol.qualified_name}", public=False)
        name = symbol.qualified_name if symbol.language == "python" else public_name(symbol)
        return symbol if name == symbol.qualified_name else replace(symbol, public_name=name)

    return Index(Export(FORMAT, tuple(map(renamed, index.symbols)), tuple(index.references), tuple(index.files), ()))
