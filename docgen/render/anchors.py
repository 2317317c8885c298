"""Anchors of members. They depend on names and parameter types, never on lines or on other overloads."""

import re
from collections.abc import Iterable
from itertools import dropwhile, takewhile

from docgen.model.declarations import Parameter, Piece, Role, text_of
from docgen.model.symbols import CALLABLE_KINDS, Kind, Language, Symbol
from docgen.render.naming import file_of
from docgen.render.slugs import digest, disambiguate, slug

_THEME_IDS = re.compile(r"__(drawer|search|toc|config|nav(_\d+)*(_label)?|palette(_\d+)?)$")
_UNHASHED_SPECIFIERS = ("inline", "static", "constexpr", "explicit", "friend")
_OBJECT_QUALIFIERS = ("const", "volatile", "&", "&&")
_UNHASHED_IN_PARAMETER = (Role.PARAMETER_NAME, Role.DEFAULT)
_NAMESAKES = {"using", "deduction guide"}
_WITHOUT_OVERLOADS = (Language.C, Language.PYTHON)


def plain_anchor(name: str) -> str:
    """The anchor that a name has on its page whatever its overloads are."""
    anchor = slug(name)
    return f"{anchor}-member" if _THEME_IDS.match(anchor) else anchor


def _overload_key(symbol: Symbol) -> str:
    """What the language tells overloads apart by; empty for a plain function without parameters.

    Published links hold its hash, so it takes the text as written and must not change.
    """
    if symbol.language not in _WITHOUT_OVERLOADS and (symbol.kind is Kind.PROPERTY or _NAMESAKES & {*symbol.labels}):
        return symbol.declaration.text  # These share their names with functions.
    if symbol.kind not in CALLABLE_KINDS or symbol.language in _WITHOUT_OVERLOADS:
        return ""
    declaration = symbol.declaration
    head, before, after = declaration.around_name()
    tail = after[max((at + 1 for at, piece in enumerate(after) if piece.role is Role.LIST), default=0) :]
    words = [piece.text.strip() for piece in tail if piece.text.strip()]
    qualifiers = takewhile(_OBJECT_QUALIFIERS.__contains__, words) if text_of(tail).count("(") < 2 else ()
    types = ",".join(map(_parameter_key, declaration.parameters))
    constraints = _constraints([*head, *before], tail) if declaration.is_template else ""
    return "".join(f"{constraints}{types}{''.join(qualifiers)}".split())


def _parameter_key(parameter: Parameter) -> str:
    key = text_of(piece for piece in parameter.pieces if piece.role not in _UNHASHED_IN_PARAMETER)
    return key.removesuffix("=") if parameter.default else key


def _constraints(before_name: list[Piece], tail: list[Piece]) -> str:
    """Templates may differ in their head, their result or a `requires` clause alone."""
    leading = text_of(piece for piece in before_name if piece.text.strip() not in _UNHASHED_SPECIFIERS)
    if text_of(tail).startswith("->"):
        return f"{leading}){text_of(tail)}"
    return leading + text_of(dropwhile(lambda piece: piece.role is not Role.CONSTRAINT, tail))


def _discriminator(symbol: Symbol) -> str:
    return f"{symbol.condition or ''} {symbol.qualified_name} {symbol.declaration.text} {file_of(symbol)}"


def assign_anchors(members: Iterable[tuple[Symbol, str]]) -> dict[str, str]:
    """The anchors of one page, by id, from each member and the name that it goes by there."""
    requests = []
    for symbol, name in members:
        overload = _overload_key(symbol)
        wanted = f"{plain_anchor(name)}-{digest(overload)}" if overload else plain_anchor(name)
        requests.append((_discriminator(symbol), symbol.id, wanted))
    requests.sort()
    return disambiguate(((id, wanted, discriminator) for discriminator, id, wanted in requests), fold_case=False)
