"""Shared libraries, as ctypes and cffi load them."""

import re
from collections.abc import Sequence

from docgen.frontends.python.link.values import ANYTHING, LIBRARY, External, NativeName, Standard, Values, text_of

LIBRARY_CLASSES = frozenset({"ctypes.CDLL", "ctypes.PyDLL", "ctypes.WinDLL", "ctypes.OleDLL"})
LOADERS = frozenset({"ctypes.cdll", "ctypes.pydll", "ctypes.windll", "ctypes.oledll"})

_LOADS_A_LIBRARY = (".LoadLibrary", ".load_library", ".dlopen")
_PROTOTYPES = frozenset({"ctypes.CFUNCTYPE", "ctypes.PYFUNCTYPE", "ctypes.WINFUNCTYPE"})
_OF_THE_SYSTEM = re.compile(r"(lib)?(c|m|dl|rt|pthread|system|msvcrt|ucrtbase|(kernel|user|advapi)32)(\..*)?", re.I)


def library_named(name: str) -> Values:
    """The system's own libraries hold nothing of the tree, whatever their functions are called."""
    return ANYTHING if _OF_THE_SYSTEM.fullmatch(name) else (LIBRARY,)


def library_call(function: External, arguments: Sequence[Values]) -> Values:
    """What a function of ctypes or cffi gives; nothing for any other."""
    first = arguments[0] if arguments else ()
    if function.name in LIBRARY_CLASSES or function.name.endswith(_LOADS_A_LIBRARY):
        return library_named(text_of(first))
    if function.name == "ctypes.util.find_library":
        return first
    match first:
        case [Standard("tuple", [name, library])] if function.name in _PROTOTYPES and LIBRARY in library:
            return (NativeName(text_of(name)),)
    return (function,) if function.name in _PROTOTYPES or function.name == "cffi.FFI" else ()
