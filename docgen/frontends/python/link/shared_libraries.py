"""Shared libraries, as ctypes and cffi load them."""

from collections.abc import Sequence

from docgen.frontends.python.libraries import PYTHON
from docgen.frontends.python.link.values import ANYTHING, LIBRARY, External, NativeName, Standard, Values, text_of


def library_named(name: str) -> Values:
    """The system's own libraries hold nothing of the tree."""
    stem = name.lower().partition(".")[0]
    return ANYTHING if {stem, stem.removeprefix("lib")} & set(PYTHON.system_libraries) else (LIBRARY,)


def library_call(function: External, arguments: Sequence[Values]) -> Values:
    """What a function of ctypes or cffi gives; nothing for any other."""
    name, first = function.name, arguments[0] if arguments else ()
    if name in PYTHON.shared_library_classes or name.rpartition(".")[2] in PYTHON.shared_library_functions:
        return library_named(text_of(first))
    if name in PYTHON.shared_library_finders:
        return first
    match first:
        case [Standard("tuple", [symbol, library])] if name in PYTHON.shared_library_factories and LIBRARY in library:
            return (NativeName(text_of(symbol)),)
    return (function,) if name in PYTHON.shared_library_factories else ()
