"""The nested tokens of the files that hold bindings. Files are read when they are first needed."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import chain

from docgen.frontends.bindings.libraries import BINDINGS, NATIVE_OPERATORS
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.cpp.text.comments import Comments
from docgen.frontends.cpp.text.directives import Define, Directives, read_directives
from docgen.frontends.cpp.text.macro_expansion import Expander, Macro
from docgen.frontends.cpp.text.source import SourceText
from docgen.frontends.cpp.text.syntax import MAX_DEPTH, Tokens, nest, sequences
from docgen.frontends.cpp.text.tokens import Token, statement_tokens
from docgen.model.symbols import Kind, Symbol


class TokenCache:
    """Finds the tokens of a file, or of a symbol's definition."""

    def __init__(self, index: NativeIndex, leading_to: Mapping[str, list[str]]) -> None:
        """`leading_to` has, for each kind of `MARKS`, its words and the macros that write one."""
        self._texts, self._index, self._leading_to = index.texts, index, leading_to
        self._sources: dict[str, tuple[SourceText, Directives, dict[str, Define]]] = {}
        self._nested: dict[str, list[Token]] = {}
        self._words: dict[str, dict[tuple[int, str], tuple[Tokens, int]]] = {}

    def tokens(self, path: str) -> list[Token]:
        """With the project's macros expanded."""
        if path not in self._nested:
            self._nested[path] = self._expanded(path, [])
        return self._nested[path]

    def tokens_around(self, path: str, kind: str) -> list[Token]:
        """As `tokens`, without the functions that hold none of some `MARKS`. In generated code that is nearly all."""
        source = self._read(path)[0]
        starts, wanted = source.line_starts, re.compile("|".join(map(re.escape, self._leading_to[kind])).encode())
        lines = (place for place, _ in self._index.bodies(path) if place.last_line < len(starts))
        spans = ((starts[place.first_line - 1], starts[place.last_line]) for place in lines)
        return self._expanded(path, [span for span in spans if not wanted.search(source.statements, *span)])

    def _expanded(self, path: str, left_out: list[tuple[int, int]]) -> list[Token]:
        expander = Expander(cache(partial(self._macro, path)), take_names=BINDINGS.take_macro_names)
        source, directives, _ = self._read(path)
        too_deep: list[Token] = []
        nested = nest(expander.expand(statement_tokens(source, directives, path, left_out)), too_deep)
        for bracket in too_deep[:1]:
            self._index.report(bracket, f"brackets nest more than {MAX_DEPTH} deep here, so bindings may be missed")
        if expander.first_skipped:
            self._index.report(expander.first_skipped, "macros grow too large here, so bindings in them are missed")
        return nested

    def definitions(self, symbol: Symbol) -> Iterator[tuple[Tokens, int]]:
        """Each definition's name: the tokens that it is among, and its position there."""
        for place in symbol.locations:
            if place.role == "definition" or symbol.kind is Kind.TYPEDEF:
                found = self._words_of(place.file).get((place.line, symbol.name.partition("<")[0]))
                if found:
                    yield found

    def _read(self, path: str) -> tuple[SourceText, Directives, dict[str, Define]]:
        if path not in self._sources:
            source = SourceText(self._texts[path])
            directives = read_directives(source, Comments(source, path))
            self._sources[path] = source, directives, {define.name: define for define in reversed(directives.defines)}
        return self._sources[path]

    def _macro(self, path: str, name: str) -> Macro | None:
        if name.startswith(BINDINGS.unexpanded_macros) or name in NATIVE_OPERATORS.library_macros:
            return None
        homes = (s.locations[0].file for s in self._index.with_name(name, [Kind.MACRO]) if s.locations)
        for home in chain([path], (home for home in homes if home in self._index.visible_from(path))):
            source, _, defines = self._read(home)
            if name in defines:
                return Macro.of(defines[name], source)
        return None

    def _words_of(self, path: str) -> dict[tuple[int, str], tuple[Tokens, int]]:
        if path not in self._words:
            words = self._words[path] = {}
            for tokens in sequences(self.tokens(path)):
                for at, token in enumerate(tokens):
                    if token.kind == "word":
                        words.setdefault((token.line, token.text), (tokens, at))
        return self._words[path]
