"""The nested tokens of some lines, with the launches marked and the macros expanded that can hide a hop."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache

from docgen.frontends.cpp.text.comments import Comments
from docgen.frontends.cpp.text.directives import Directives, read_directives
from docgen.frontends.cpp.text.macro_expansion import Expander, Macro
from docgen.frontends.cpp.text.source import SourceText
from docgen.frontends.cpp.text.syntax import MAX_DEPTH, nest
from docgen.frontends.cpp.text.tokens import Token, statement_tokens
from docgen.frontends.native_code import NativeCode
from docgen.layers.steps import note
from docgen.layers.views import BARE_NAMED
from docgen.model.symbols import Kind

_SHORT_MACRO = 30
"""In tokens. A longer macro is expanded only if it launches or registers; its arguments are read all the same."""


class Reader:
    """A macro that holds one of the `marks` is expanded, and they never are. It records no reads."""

    def __init__(self, code: NativeCode, marks: Mapping[str, list[str]]) -> None:
        self._named, self._marks, self.names_for = code.layer.table(BARE_NAMED), frozenset(marks), marks.__getitem__
        self.lines = lru_cache(maxsize=256)(lambda path: code.texts.unrecorded(path).splitlines())
        self._macros_named = cache(lambda name: [each for each in self._named[name] if each.kind is Kind.MACRO])
        self._macros: dict[tuple[str, str], Macro | None] = {}

    def tokens(self, path: str, first: int, last: int) -> list[Token]:
        tokens = statement_tokens(*self._read(path, first, last), path)
        for token in tokens:
            token.line += first - 1
        expander = Expander(lambda name: self._macro(name, path))
        expanded = expander.expand(tokens)
        if skipped := expander.first_skipped:
            note(path, skipped.line, "macros grow too large here, so launches and registrations in them are missed")
        too_deep: list[Token] = []
        nested = nest(_with_launches(expanded), too_deep)
        for bracket in too_deep[:1]:
            note(path, bracket.line, f"brackets nest more than {MAX_DEPTH} deep here, so hops may be missed")
        return nested

    def _read(self, path: str, first: int, last: int) -> tuple[SourceText, Directives]:
        source = SourceText(b"\n".join(self.lines(path)[first - 1 : last]))
        return source, read_directives(source, Comments(source, path)) if b"#" in source.code else Directives()

    def _macro(self, name: str, path: str) -> Macro | None:
        """Of a macro's variants, the one that does most with its arguments. The file's own hide the others."""
        symbols = self._macros_named(name)
        if not symbols or name in self._marks:
            return None
        own = [symbol for symbol in symbols if symbol.locations[0].file == path]
        key = (name, path if own else "")
        if key not in self._macros:
            self._macros[key] = None  # It may name itself.
            places = (symbol.locations[0] for symbol in own or symbols)
            texts = (self._read(place.file, place.first_line, place.last_line) for place in places)
            variants = (Macro.of(define, source) for source, directives in texts for define in directives.defines[:1])
            macro = max(variants, key=lambda macro: len(_parameter_uses(macro)), default=None)
            is_short = macro and len(macro.body) <= _SHORT_MACRO and max(_parameter_uses(macro).values(), default=0) < 2
            self._macros[key] = macro if macro and (is_short or self._is_marked(macro, path)) else None
        return self._macros[key]

    def _is_marked(self, macro: Macro, path: str, seen: frozenset[str] = frozenset()) -> bool:
        words = {token.text for token in macro.body} - seen
        if words & self._marks or any(token.kind == "launch" for token in _with_launches(macro.body)):
            return True
        inner = filter(None, (self._macro(word, path) for word in sorted(words)))
        return any(self._is_marked(each, path, seen | words) for each in inner)


def _parameter_uses(macro: Macro) -> Counter[str]:
    return Counter(token.text for token in macro.body if token.text in (macro.parameters or ()))


def _with_launches(tokens: list[Token]) -> list[Token]:
    """Each `<<` as one token, and each `<<<...>>>` as one of the kind `launch`."""
    result: list[Token] = []
    opened = None
    for token in tokens:
        last = result[-1].text if result else ""
        if token.text == "<" and last in ("<", "<<"):
            result[-1] = Token(f"{last}<", "other", token.file, token.line, token.column)
            opened = len(result) - 1 if last == "<<" else opened
            continue
        if token.text == "(" and opened is not None and [each.text for each in result[-3:]] == [">"] * 3:
            result[opened].kind = "launch"
            del result[opened + 1 :]
            opened = None
        result.append(token)
    return result
