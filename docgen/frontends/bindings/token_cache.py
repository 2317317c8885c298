"""The nested tokens of the files that hold bindings. Files are read when they are first needed."""

from collections.abc import Iterator

from docgen.frontends.bindings.macros import Expander
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.bindings.syntax import Tokens, nest, sequences
from docgen.frontends.bindings.tokens import Macro, Token, lex
from docgen.model.symbols import Kind, Symbol
from docgen.project.tree import Tree

_READ_AS_THEY_STAND = ("PYBIND11_", "NB_", "PyDoc_", "PyMODINIT_", "PyModule_", "PyObject_HEAD", "PyVarObject_HEAD")
"""The macros of the binding libraries, of which a project may hold a copy."""


class TokenCache:
    """Finds the tokens of a file, or of a symbol's definition."""

    def __init__(self, tree: Tree, index: NativeIndex) -> None:
        self._tree, self._index = tree, index
        self._lexed: dict[str, tuple[list[Token], dict[str, Macro]]] = {}
        self._nested: dict[str, list[Token]] = {}
        self._words: dict[str, dict[tuple[int, str], tuple[Tokens, int]]] = {}

    def tokens(self, path: str) -> list[Token]:
        """With the project's macros expanded."""
        if path not in self._nested:
            expander = Expander(lambda name: self._macro(path, name))
            self._nested[path] = nest(expander.expand(self._lex(path)[0]))
        return self._nested[path]

    def definitions(self, symbol: Symbol) -> Iterator[tuple[Tokens, int]]:
        """Each definition's name: the tokens that it is among, and its position there."""
        for place in symbol.locations:
            if place.role == "definition" or symbol.kind is Kind.TYPEDEF:
                found = self._words_of(place.file).get((place.line, symbol.name.partition("<")[0]))
                if found:
                    yield found

    def _lex(self, path: str) -> tuple[list[Token], dict[str, Macro]]:
        if path not in self._lexed:
            self._lexed[path] = lex(self._tree.text(path), path)
        return self._lexed[path]

    def _macro(self, path: str, name: str) -> Macro | None:
        own = self._lex(path)[1].get(name)
        symbols = [] if own else [s for s in self._index.with_name(name) if s.kind is Kind.MACRO and s.locations]
        if not (own or symbols) or name.startswith(_READ_AS_THEY_STAND):
            return None
        visible = [s.locations[0].file for s in symbols if s.locations[0].file in self._index.visible_from(path)]
        return own or (self._lex(visible[0])[1].get(name) if visible else None)

    def _words_of(self, path: str) -> dict[tuple[int, str], tuple[Tokens, int]]:
        if path not in self._words:
            words = self._words[path] = {}
            for tokens in sequences(self.tokens(path)):
                for at, token in enumerate(tokens):
                    if token.kind == "word":
                        words.setdefault((token.line, token.text), (tokens, at))
        return self._words[path]
