"""Picks among overloads by the parameters that a comment writes behind a name."""

import re

from docgen.model.symbols import Symbol

_PARAMETERS = re.compile(r"(?<!operator)\(")
_TOKEN = re.compile(r"\w+|\S")
_QUALIFIER = re.compile(r"\w+::|\b(?:struct|class|enum|typename)\b")


def split_parameters(name: str) -> tuple[str, str | None]:
    """`("size", "(int) const")`; None for the second where there is no bracket."""
    bracket = _PARAMETERS.search(name) if "(" in name else None
    return (name[: bracket.start()].rstrip(), name[bracket.start() :]) if bracket else (name, None)


def matching_overloads(symbols: list[Symbol], written: str | None) -> list[Symbol]:
    """The overloads that fit best. `()` also stands for any parameters, so none is ruled out for good."""
    if written is None or len(symbols) < 2:
        return symbols
    inside, _, qualifiers = written[1:].rpartition(")")
    given = [] if inside.strip() in ("", "void") else [_tokens(part.partition("=")[0]) for part in _split(inside)]
    fits = [_fit(symbol, given, const="const" in qualifiers) for symbol in symbols]
    best = max(fits)
    return [symbol for symbol, fit in zip(symbols, fits, strict=True) if fit == best]


def _fit(symbol: Symbol, given: list[list[str]], *, const: bool) -> tuple[bool, int, bool]:
    same_types = sum(
        tokens[: len(own := _tokens(parameter.type))] == own and len(tokens) - len(own) < 2
        for tokens, parameter in zip(given, symbol.parameters, strict=False)
    )
    return len(given) == len(symbol.parameters), same_types, const == ("const" in symbol.labels)


def _tokens(type_: str) -> list[str]:
    return _TOKEN.findall(_QUALIFIER.sub("", type_[:500]))


def _split(parameters: str) -> list[str]:
    parts, depth = [""], 0
    for piece in re.split(r"([,<>()])", parameters):
        depth += (piece in ("<", "(")) - (piece in (">", ")"))
        if piece == "," and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return parts
