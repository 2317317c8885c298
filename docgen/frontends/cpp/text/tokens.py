"""C and C++ as tokens that macros can be expanded over, with both sides of each `#if`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, repeat

from msgspec import Struct

from docgen.frontends.cpp.text.directives import Directives
from docgen.frontends.cpp.text.source import IDENTIFIER, WORD, SourceText
from docgen.model.relations import grouped

_STRING = rb'(?:u8|[uUL])?R?"[ ]*"'
_TOKEN = re.compile(
    rb"""(%s|%s|\.?\d(?:[eEpP][+-]|['.]?\w|\.)*|'[ ]+'
    |::|->|\#\#|\.\.\.|&&|\|\||[-+*/%%&|^=!<]=|[^\s\\])"""
    % (_STRING, IDENTIFIER),
    re.VERBOSE,
)
"""Over text whose comments and literals are blank."""
_ESCAPE = re.compile(r"\\(\n|.)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "\n": "", "\\": "\\", '"': '"', "'": "'"}


class Token(Struct, eq=False):
    """Once brackets are matched, an opening one has its contents as `items`."""

    text: str
    kind: str
    file: str = ""
    line: int = 0
    column: int = 0
    is_spaced: bool = False
    """White space stands before it."""
    is_written: bool = True
    """False in a macro's expansion, where the position is that of the macro's use."""
    items: "list[Token]" = []
    end: tuple[int, int] = (0, 0)
    """The position of the closing bracket."""
    origins: frozenset[str] = frozenset()
    """The macros that it came out of, which do not expand in it again."""

    def placed_at(self, use: "Token") -> "Token":
        """A copy that counts as standing where `use` does."""
        return Token(self.text, self.kind, use.file, use.line, use.column, is_written=False)


def tokens_of(text: str) -> list[Token]:
    """Of a piece of text, such as a type."""
    source = SourceText(text.encode(errors="replace"))
    return _tokens(source, source.code, "")


def _tokens(source: SourceText, code: bytes, file: str) -> list[Token]:
    """`code` is one of the views of `source`."""
    # Millions of tokens pass here, so no line of Python runs for each.
    parts = _TOKEN.split(code)
    offsets = list(accumulate(map(len, parts)))
    starts = offsets[:-1:2]
    written = map(source.raw.__getitem__, map(slice, starts, offsets[1::2]))
    texts = map(str.replace, map(bytes.decode, written, repeat("utf-8"), repeat("replace")), repeat("\r"), repeat(""))
    kinds, spaced = map(_kind, parts[1::2]), map(bool, parts[::2])
    return list(map(Token, texts, kinds, repeat(file), *source.positions(starts), spaced))


@lru_cache(maxsize=1 << 14)
def _kind(text: bytes) -> str:
    return "string" if re.fullmatch(_STRING, text) else "word" if WORD.match(text) else "other"


def statement_tokens(
    source: SourceText, directives: Directives, file: str, left_out: Iterable[tuple[int, int]] = ()
) -> list[Token]:
    """Those outside directives, and outside the spans that are `left_out`.

    Branches that each open a bracket are alternatives, so only the first is kept.
    """
    code, starts = bytearray(source.statements), source.line_starts
    groups = grouped((branch.group, branch) for branch in directives.branches)
    for branches in reversed(groups.values()):
        spans = {slice(starts[b.line], starts[b.end_line - 1]).indices(len(code))[:2]: b.test == "0" for b in branches}
        live = [span for span, is_dead in spans.items() if not is_dead]
        for start, end in spans.keys() - set(live if all(_is_balanced(code, span) for span in live) else live[:1]):
            code[start:end] = b" " * (end - start)
    for start, end in left_out:
        if _is_balanced(code, (start, end)):
            code[start:end] = b" " * len(code[start:end])
    return _tokens(source, bytes(code), file)


def _is_balanced(code: bytearray, span: tuple[int, int]) -> bool:
    return sum(code.count(b, *span) for b in b"({") == sum(code.count(b, *span) for b in b")}")


def string_value(literal: str) -> str:
    """What a string literal spells."""
    prefix, _, body = literal[:-1].partition('"')
    if prefix.endswith("R"):
        fence = body.index("(") + 1
        return body[fence:-fence]
    return _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[1], escape[0]), body)
