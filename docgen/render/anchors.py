"""Anchors of members. They depend on names and parameter types, never on lines or on other overloads."""

import re
from collections.abc import Iterable

from docgen.model.symbols import CALLABLE_KINDS, Language, Symbol
from docgen.render.slugs import digest, disambiguate, slug

_THEME_IDS = re.compile(r"__(drawer|search|toc|config|nav(_\d+)*(_label)?|palette(_\d+)?)$")
_QUALIFIERS = re.compile(r"\)\s*((?:const\b\s*|volatile\b\s*|&\s*)+)[^()]*(?:\([^()]*\)[^()]*)?$")
_TRAILING_CONSTRAINT = re.compile(r"(?:\brequires\b|\) ?->).*")
_SPECIFIERS = re.compile(r"\b(?:inline|static|constexpr|explicit|friend)\b")
_WITHOUT_OVERLOADS = (Language.C, Language.PYTHON)


def plain_anchor(name: str) -> str:
    """The anchor that a name has on its page whatever its overloads are."""
    anchor = slug(name)
    return f"{anchor}-member" if _THEME_IDS.match(anchor) else anchor


def _overload_key(symbol: Symbol) -> str:
    """What the language tells overloads apart by; empty for a plain function without parameters."""
    if symbol.kind not in CALLABLE_KINDS or symbol.language in _WITHOUT_OVERLOADS:
        return ""
    types = ",".join(parameter.type for parameter in symbol.parameters if parameter.type != "void")
    qualifiers = _QUALIFIERS.search(symbol.signature[-200:])
    return "".join(f"{_constraints(symbol)}{types}{qualifiers[1] if qualifiers else ''}".split())


def _constraints(symbol: Symbol) -> str:
    """Templates may differ in their head, their return type or a `requires` clause alone."""
    if not symbol.template_end:
        return ""
    name_offset = max(symbol.name_offset, symbol.template_end)
    trailing = _TRAILING_CONSTRAINT.search(symbol.signature, name_offset)
    return _SPECIFIERS.sub("", symbol.signature[:name_offset]) + (trailing[0] if trailing else "")


def _discriminator(symbol: Symbol) -> str:
    file = symbol.locations[0].file if symbol.locations else ""
    return f"{symbol.condition or ''} {symbol.qualified_name} {symbol.signature} {file}"


def assign_anchors(members: Iterable[tuple[Symbol, str]]) -> dict[str, str]:
    """The anchors of one page, by id, from each member and the name that it goes by there."""
    requests = []
    for symbol, name in members:
        overload = _overload_key(symbol)
        wanted = f"{plain_anchor(name)}-{digest(overload)}" if overload else plain_anchor(name)
        requests.append((_discriminator(symbol), symbol.id, wanted))
    requests.sort()
    return disambiguate(((id, wanted, discriminator) for discriminator, id, wanted in requests), fold_case=False)
