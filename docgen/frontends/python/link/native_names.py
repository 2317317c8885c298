"""The C and C++ symbols that ctypes takes from a library, and that Cython declares."""

from functools import cached_property
from pathlib import PurePosixPath

from docgen.frontends.native_code import NativeCode
from docgen.frontends.python.summary import NativeOrigin
from docgen.layers.views import FILE
from docgen.model.relations import reachable
from docgen.model.symbols import Kind, Language, Symbol


class NativeNames:
    """Gives the ids of the symbols behind a name."""

    def __init__(self, code: NativeCode) -> None:
        self._code = code

    def exported(self, name: str) -> list[str]:
        """What a shared library exports under its plain name."""
        return [symbol.id for symbol in self._named(name) if _is_exported(symbol)]

    def declared(self, origin: NativeOrigin) -> list[str]:
        """What a header of the tree declares, or one that it includes. The header `*` stands for any."""
        wanted = f"::{origin.qualified_name}"
        named = self._named(wanted.rpartition("::")[2])
        found = [s for s in named if not s.primary and f"::{s.qualified_name}".endswith(wanted)]
        found = [symbol for symbol in found if f"::{symbol.qualified_name}" == wanted] or found
        if found and origin.header != "*":
            files = self._files_behind(origin.header)
            found = [symbol for symbol in found if any(place.file in files for place in symbol.locations)]
        # Of `typedef struct x x`, the struct says more.
        return [s.id for s in found if s.kind is not Kind.TYPEDEF] or [symbol.id for symbol in found]

    def _files_behind(self, header: str) -> set[str]:
        ending = "/" + "/".join(part for part in PurePosixPath(header.strip("<>")).parts if part != "..")
        return set(reachable([path for path in self._paths if f"/{path}".endswith(ending)], self._code.included))

    @cached_property
    def _paths(self) -> list[str]:
        return [file.path for file in self._code.layer.whole(FILE, outline=True)]

    def _named(self, name: str) -> list[Symbol]:
        return [symbol for symbol in self._code.outlines_named(name) if "using" not in symbol.labels]


def _is_exported(symbol: Symbol) -> bool:
    has_c_linkage = symbol.language is Language.C or symbol.declaration.linkage == "C"
    # C++ does not mangle the name of a global variable.
    is_plain = has_c_linkage if symbol.kind is Kind.FUNCTION else symbol.kind is Kind.VARIABLE and not symbol.parent
    return is_plain and "local" not in symbol.labels
