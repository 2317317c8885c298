"""From a name as a user types it to symbols, and from a symbol to the name that a user knows."""

import re
import shlex
from collections.abc import Sequence
from difflib import get_close_matches

from docgen.export.records import Declaration, Symbol
from docgen.model.diagnostics import InputError

_MOST_CANDIDATES = 30
_QUERY = re.compile(r"(?P<name>.*?)(?:@(?P<file>[^@]+?)(?::(?P<line>\d+))?)?", re.DOTALL)


def display_name(symbol: Symbol) -> str:
    """The qualified name that a user would write."""
    return symbol.public_name or symbol.qualified_name


def own_name(symbol: Symbol) -> str:
    """The name without its scope, also for an export that has only the first fields of the format."""
    return symbol.name or _dotted(symbol.qualified_name).rpartition(".")[2]


def declared(symbol: Symbol) -> Declaration:
    """The parts of its signature."""
    return symbol.declaration or Declaration()


def place(symbol: Symbol) -> str:
    """`file:line`; empty for a symbol without a place, such as a namespace package."""
    return next((f"{location.file}:{location.line}" for location in symbol.locations), "")


def matching(symbols: Sequence[Symbol], query: str) -> list[Symbol]:
    """Whole names win over ends of names, and a class over its constructors."""
    name, file, line = _split(query)
    wanted = _dotted(name.removeprefix("::"))
    last = wanted.rpartition(".")[2].partition(" ")[0]
    ending = [
        symbol
        for symbol in symbols
        if (last in symbol.qualified_name or last in (symbol.public_name or ""))
        and any(f".{spelling}".endswith(f".{wanted}") for spelling in _spellings(symbol))
        and _is_at(symbol, file, line)
    ]
    whole = [symbol for symbol in ending if wanted in _spellings(symbol)]
    found = whole if whole or name.startswith("::") else ending
    ids = {symbol.id for symbol in found}
    found = [symbol for symbol in found if not (symbol.kind == "constructor" and symbol.parent in ids)]
    # A binding often has the name of what it binds, and the separator tells the two apart.
    as_typed = [symbol for symbol in found if name in symbol.qualified_name or name in display_name(symbol)]
    return as_typed or found


def explain_miss(symbols: Sequence[Symbol], query: str, found: Sequence[Symbol]) -> InputError:
    """The error for a name that means several symbols, or none."""
    if found:
        return InputError(f"{query} is ambiguous; write one of these {len(found)}:\n{_listing(found)}")
    name, file, _ = _split(query)
    if file and (elsewhere := matching(symbols, name)):
        return InputError(f"{name} is not at {query.rpartition('@')[2]}; write one of these:\n{_listing(elsewhere)}")
    near = _near_names(symbols, name)
    return InputError(f"no symbol is named {query}" + (f"; did you mean {', '.join(near)}?" if near else ""))


def _listing(symbols: Sequence[Symbol]) -> str:
    lines = [
        f"  {shlex.quote(f'{display_name(symbol)}@{place(symbol)}'.rstrip('@'))}  {symbol.signature or symbol.kind}"
        for symbol in symbols[:_MOST_CANDIDATES]
    ]
    if len(symbols) > _MOST_CANDIDATES:
        lines.append(f"  and {len(symbols) - _MOST_CANDIDATES} more")
    return "\n".join(lines)


def _near_names(symbols: Sequence[Symbol], name: str) -> list[str]:
    """Compares as many parts of each name as the user typed; failing that, the last part alone."""
    typed = _dotted(name.removeprefix("::")).lower().split(".")
    for depth in dict.fromkeys([len(typed), 1]):
        names: dict[str, str] = {}
        for symbol in symbols:
            for spelling in _spellings(symbol):
                names.setdefault(".".join(spelling.lower().split(".")[-depth:]), display_name(symbol))
        if near := get_close_matches(".".join(typed[-depth:]), names, n=5, cutoff=0.75):
            return list(dict.fromkeys(names[key] for key in near))
    return []


def _split(query: str) -> tuple[str, str | None, int | None]:
    parts = _QUERY.fullmatch(query.strip())
    assert parts is not None
    name = parts["name"] if re.search(r"operator\s*\(\)$", parts["name"]) else parts["name"].removesuffix("()")
    return name, parts["file"], int(parts["line"]) if parts["line"] else None


def _is_at(symbol: Symbol, file: str | None, line: int | None) -> bool:
    return file is None or any(
        f"/{location.file}".endswith(f"/{file.removeprefix('./')}") and line in (None, location.line)
        for location in symbol.locations
    )


def _spellings(symbol: Symbol) -> list[str]:
    return [_dotted(name) for name in (symbol.qualified_name, symbol.public_name) if name]


def _dotted(name: str) -> str:
    return name.replace("::", ".")
