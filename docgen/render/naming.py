"""What a reader calls a symbol."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import itemgetter

from docgen.graphs.includes import short_paths
from docgen.index.code_index import CodeIndex
from docgen.model.references import Reference
from docgen.model.relations import grouped
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Language, Symbol


def is_python(symbol: Symbol) -> bool:
    """Whether the symbol is described in Python's words and syntax."""
    return symbol.language is Language.PYTHON


def display_name(symbol: Symbol) -> str:
    """The qualified name that a user would write."""
    return symbol.public_name or symbol.qualified_name


def short_name(symbol: Symbol) -> str:
    """The symbol's own name, unless a package re-exports it under another."""
    return symbol.public_name.rpartition(".")[2] if symbol.public_name else symbol.name


def file_of(symbol: Symbol) -> str:
    """The path of the symbol's first place; empty if it has none."""
    return symbol.locations[0].file if symbol.locations else ""


def namesake_notes(symbols: Iterable[Symbol]) -> dict[str, str]:
    """By id, what tells apart those of one full name: as little of the path as will do, or else a class's condition."""
    by_name = grouped((display_name(symbol), symbol) for symbol in symbols)
    notes: dict[str, str] = {}
    for namesakes in by_name.values():
        if len(namesakes) > 1 and len(paths := list(dict.fromkeys(map(file_of, namesakes)))) > 1:
            labels = dict(zip(paths, short_paths(paths), strict=True))
            notes |= {symbol.id: labels[file_of(symbol)] for symbol in namesakes}
        elif len(namesakes) > 1:
            notes |= {one.id: condition_label(one, one.condition) for one in namesakes if one.kind in RECORD_KINDS}
    return notes


def call_name(symbol: Symbol) -> str:
    """The display name, with brackets if it is a function's."""
    return display_name(symbol) + ("()" if symbol.kind in CALLABLE_KINDS else "")


def separator(symbol: Symbol) -> str:
    """What joins the parts of a qualified name."""
    return "." if is_python(symbol) else "::"


def scope_name(symbol: Symbol) -> str:
    """The display name without the symbol's own name; empty at the top."""
    name = display_name(symbol)
    if is_python(symbol):
        return name.rpartition(".")[0]
    return name.removesuffix(symbol.name).removesuffix("::") if name.endswith(symbol.name) else ""


def macro_block_of(use: Reference, index: CodeIndex) -> tuple[int, str] | None:
    """The first line and the head of the `TEST(Suite, Name) { ... }` or the like in which a use has no named owner."""
    if use.source and not index.outlines.symbol(use.source).declared_by:
        return None
    blocks = index.file(use.file).macro_blocks
    at = bisect_right(blocks, use.line, key=itemgetter(0)) - 1
    return (blocks[at][0], blocks[at][2]) if at >= 0 and use.line <= blocks[at][1] else None


def condition_label(symbol: Symbol, condition: str | None, said: str = "") -> str:
    """A condition on a symbol as its language writes it, without the part that is `said`; empty if none is left."""
    condition = condition_after(condition or "", said)
    if not condition:
        return ""
    return f"if {condition}" if is_python(symbol) else f"#if {condition}"


def condition_after(condition: str, outer: str) -> str:
    """What a nested condition adds to the one around it. Any other stays whole."""
    if condition == outer:
        return ""
    return condition.removeprefix(f"{outer} && ").removeprefix(f"({outer}) && ") if outer else condition


def shared_condition(symbols: Iterable[Symbol]) -> str:
    """The condition that holds for all of several symbols; empty if there is none."""
    conditions = [symbol.condition or "" for symbol in symbols]
    shortest = min(conditions, key=len, default="")
    is_shared = shortest and len(conditions) > 1 and all(condition_after(one, shortest) != one for one in conditions)
    return shortest if is_shared else ""
