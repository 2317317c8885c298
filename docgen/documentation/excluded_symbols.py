"""The symbols that the setting `exclude_symbols` names."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Sequence

from docgen.model.symbols import RECORD_KINDS, Kind, Language, Symbol

_SCOPES = RECORD_KINDS | {Kind.NAMESPACE, Kind.MODULE}


def excluded_symbols(symbols: Iterable[Symbol], patterns: Sequence[str]) -> list[str]:
    """Their ids. A template's name stands for its specialisations too, and `::` for Python's dot.

    A pattern that ends in `::` names only classes, namespaces and modules.
    """
    of_any = _matcher(each for each in patterns if not each.endswith("::"))
    of_scopes = _matcher(each.removesuffix("::") for each in patterns)
    return [one.id for one in symbols if any(map(of_scopes if one.kind in _SCOPES else of_any, _names(one)))]


def _matcher(patterns: Iterable[str]) -> Callable[[str], object]:
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)").match


def _names(symbol: Symbol) -> list[str]:
    names = [symbol.name, symbol.qualified_name]
    if symbol.language is Language.PYTHON:
        dotted = filter(None, [symbol.qualified_name, symbol.public_name])
        return [*names, *(spelling for name in dotted for spelling in (name, name.replace(".", "::")))]
    if symbol.primary and (arguments := re.search(r"(?<=\w)<.*>$", symbol.name)):
        return [*names, *(name.removesuffix(arguments[0]) for name in names)]
    return names
