"""The symbols that the setting `exclude_symbols` names."""

import fnmatch
import re
from collections.abc import Iterable, Sequence

from docgen.model.symbols import Language, Symbol


def excluded_symbols(symbols: Iterable[Symbol], patterns: Sequence[str]) -> list[str]:
    """Their ids. A template's name stands for its specialisations too, and `::` for Python's dot."""
    matches = re.compile("|".join(map(fnmatch.translate, patterns))).match
    return [symbol.id for symbol in symbols if any(map(matches, _names(symbol)))]


def _names(symbol: Symbol) -> list[str]:
    names = [symbol.name, symbol.qualified_name]
    if symbol.language is Language.PYTHON:
        dotted = filter(None, [symbol.qualified_name, symbol.public_name])
        return [*names, *(spelling for name in dotted for spelling in (name, name.replace(".", "::")))]
    if symbol.primary and (arguments := re.search(r"(?<=\w)<.*>$", symbol.name)):
        return [*names, *(name.removesuffix(arguments[0]) for name in names)]
    return names
