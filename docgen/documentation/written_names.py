"""A name as a comment writes it, and the overloads that its parameters pick."""

import re
from functools import lru_cache
from typing import NamedTuple

from docgen.frontends.cpp.text.reader import read_declaration
from docgen.model.declarations import Declaration, Piece, Role, may_be_same
from docgen.model.symbols import Symbol

_SIMPLE = re.compile(r"((?:::|#)?[\w$]+(?:(?:::|[.#])~?[\w$]+)*)(\(\))?")
_SEPARATOR = re.compile(r"::|[.#]")
_OTHER_SEPARATOR = re.compile(r"(?<=\w)[.#](?=[^\W\d])|^#")
_SCOPE = re.compile(r"\w+(?:\s*<(?:[^<>]|<[^<>]*>)*>)?(?=\s*::)")
_NO_PARAMETERS = Declaration((Piece(Role.LIST, "("), Piece(Role.LIST, ")")))


class WrittenName(NamedTuple):
    """`::`, `.` and `#` all part a name."""

    parts: tuple[str, ...]
    """Each with its template arguments; none where the text is no name."""
    rooted: bool = False
    declaration: Declaration = Declaration()


@lru_cache(maxsize=1 << 14)
def read_name(text: str) -> WrittenName:
    """From `ns::f(int) const` or `Class.method`, or from a whole declaration as `@fn` has it."""
    if simple := _SIMPLE.fullmatch(text):
        parts = tuple(filter(None, _SEPARATOR.split(simple[1])))
        return WrittenName(parts, text.startswith("::"), _NO_PARAMETERS if simple[2] else Declaration())
    declaration = read_declaration(_OTHER_SEPARATOR.sub(lambda sign: "::" * bool(sign.start()), text))
    parts = (*_SCOPE.findall(declaration.scope), declaration.name) if declaration.name else ()
    return WrittenName(parts, declaration.scope.startswith("::"), declaration)


def matching_overloads(symbols: list[Symbol], written: Declaration) -> list[Symbol]:
    """The overloads that fit best. `()` also stands for any parameters, so none is ruled out for good."""
    if not written.has_parameter_list or len(symbols) < 2:
        return symbols
    fits = [_fit(symbol.declaration, written) for symbol in symbols]
    return [symbol for symbol, fit in zip(symbols, fits, strict=True) if fit == max(fits)]


def _fit(declared: Declaration, written: Declaration) -> tuple[bool, int, bool]:
    pairs = zip(declared.parameters, written.parameters, strict=False)
    alike = sum(
        2 * may_be_same(ours.key, theirs.key) or ours.name in (theirs.name, theirs.key) for ours, theirs in pairs
    )
    same_object = declared.object_qualifiers == written.object_qualifiers
    return len(declared.parameters) == len(written.parameters), alike, same_object
