"""Which symbols are a project's public interface: those that `docgen check` counts and `docgen diff` compares."""

import re
from pathlib import PurePosixPath

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import Kind, Language, Symbol

_INTERNAL_NAMESPACES = {"detail", "details", "internal", "impl"}
_UNIT_SUFFIXES = {".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cu", ".cl"}
_NOT_SHIPPED = re.compile(
    r"(^|/)(tests?|testing|unittests?|benchmarks?|examples?|samples?)/"
    r"|(^|/)(test_[^/]*|[^/]*_(unit)?test\.\w+|conftest\.py|setup\.py|__main__\.py)$",
    re.IGNORECASE,
)


class Interface:
    """Answers for one index."""

    def __init__(self, index: CodeIndex, docs: Documentation) -> None:
        self._index = index
        self._docs = docs
        self._known: dict[str, bool] = {}
        paths = {file.path: file for file in index.files()}
        # Where tests or examples are all that is documented, they are the project.
        self._shipped = {path for path in paths if not _NOT_SHIPPED.search(path)} or set(paths)
        native = {path for path in self._shipped if paths[path].language is not Language.PYTHON}
        headers = {path for path in native if PurePosixPath(path).suffix.lower() not in _UNIT_SUFFIXES}
        self._declaring = headers or native

    def has(self, symbol: Symbol) -> bool:
        """Whether users of the project can name the symbol, and are meant to."""
        if symbol.id not in self._known:
            self._known[symbol.id] = self._decide(symbol)
        return self._known[symbol.id]

    def _decide(self, symbol: Symbol) -> bool:
        if self._docs.hidden(symbol.id) or not self._is_declared_for_users(symbol):
            return False
        if symbol.public_name is not None and symbol.access != "private":
            return True
        if symbol.access == "private" and "pure" not in symbol.labels:
            return False
        if symbol.kind is Kind.MODULE and symbol.parent and symbol.name.startswith("_"):
            return False
        if symbol.kind is Kind.NAMESPACE and symbol.name in _INTERNAL_NAMESPACES:
            return False
        return symbol.parent is None or self.has(self._index.symbol(symbol.parent))

    def _is_declared_for_users(self, symbol: Symbol) -> bool:
        files = [location.file for location in self._index.locations(symbol.id)]
        if symbol.language is Language.PYTHON or "kernel" in symbol.labels:
            return not files or not self._shipped.isdisjoint(files)
        if symbol.qualified_name == "main":
            return False
        # A header's `static inline` function is local to each includer, and still meant for them.
        is_in_unit = all(PurePosixPath(file).suffix.lower() in _UNIT_SUFFIXES for file in files)
        return not (is_in_unit and "local" in symbol.labels) and not self._declaring.isdisjoint(files)
