"""The C and C++ symbols that ctypes takes from a library, and that Cython declares."""

from functools import cached_property
from pathlib import PurePosixPath

from docgen.frontends.python.summary import NativeOrigin
from docgen.model.extraction import Extraction
from docgen.model.relations import grouped, reachable
from docgen.model.symbols import Kind, Language, Symbol


class NativeNames:
    """Gives the ids of the symbols behind a name."""

    def __init__(self, native: Extraction) -> None:
        self._native = native

    def exported(self, name: str) -> list[str]:
        """What a shared library exports under its plain name."""
        return [symbol.id for symbol in self._by_name.get(name, ()) if _is_exported(symbol)]

    def declared(self, origin: NativeOrigin) -> list[str]:
        """What a header of the tree declares, or one that it includes. The header `*` stands for any."""
        wanted = f"::{origin.qualified_name}"
        named = self._by_name.get(wanted.rpartition("::")[2], ())
        found = [s for s in named if not s.primary and f"::{s.qualified_name}".endswith(wanted)]
        found = [symbol for symbol in found if f"::{symbol.qualified_name}" == wanted] or found
        if found and origin.header != "*":
            files = self._files_behind(origin.header)
            found = [symbol for symbol in found if any(place.file in files for place in symbol.locations)]
        # Of `typedef struct x x`, the struct says more.
        return [s.id for s in found if s.kind is not Kind.TYPEDEF] or [symbol.id for symbol in found]

    def _files_behind(self, header: str) -> set[str]:
        ending = "/" + "/".join(part for part in PurePosixPath(header.strip("<>")).parts if part != "..")
        files = [path for path in self._includes if f"/{path}".endswith(ending)]
        return set(reachable(files, lambda path: self._includes.get(path, ())))

    @cached_property
    def _includes(self) -> dict[str, list[str]]:
        return {file.path: [i.target for i in file.includes if i.target] for file in self._native.files}

    @cached_property
    def _by_name(self) -> dict[str, list[Symbol]]:
        return grouped((symbol.name, symbol) for symbol in self._native.symbols if "using" not in symbol.labels)


def _is_exported(symbol: Symbol) -> bool:
    has_c_linkage = symbol.language is Language.C or symbol.declaration.linkage == "C"
    # C++ does not mangle the name of a global variable.
    is_plain = has_c_linkage if symbol.kind is Kind.FUNCTION else symbol.kind is Kind.VARIABLE and not symbol.parent
    return is_plain and "local" not in symbol.labels
