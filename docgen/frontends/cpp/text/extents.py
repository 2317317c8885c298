"""The text of a file that one parse compiled, and where a declaration lies in it."""

import re
from collections.abc import Iterable

from docgen.frontends.cpp.libraries import MACROS, matches
from docgen.frontends.cpp.text.brackets import group_start, skip_space_back, word_start
from docgen.frontends.cpp.text.source import DIRECTIVE, WORD, SourceText, blank, decode, fold
from docgen.model.symbols import Access

Span = tuple[int, int]

_NOT_A_PREFIX = re.compile(rb"BEGIN|END|PUSH|POP|START|PRAGMA|WARNING|DECLARE|DEFINE|NAMESPACE|DISA|REGISTER")
_BASE_WORDS = re.compile(rb"(?:\s*\b(?:public|protected|private|virtual)\b)*\s*")


class ActiveText:
    """Without comments, directives and skipped branches. `written` has the literals, and `code` has them empty."""

    def __init__(self, source: SourceText, skipped: Iterable[Span] = ()) -> None:
        code, written = bytearray(source.code), bytearray(source.bare)
        for start, end in [*skipped, *(match.span() for match in DIRECTIVE.finditer(source.code))]:
            code[start:end] = written[start:end] = blank(source.code[start:end])
        self.source, self.code, self.written = source, bytes(code), bytes(written)


def written_start(source: SourceText, start: int, floor: int) -> int:
    """`start`, moved back over the attributes and macros that Clang leaves out of an extent, but not past `floor`."""
    code = source.statements
    while (end := skip_space_back(code, start)) > floor:
        gap = source.raw[end:start]
        lines = gap.count(b"\n")
        if gap.strip() or lines > 1:
            break
        closer = code[end - 1 : end]
        opener = group_start(code, end) if closer in b")]>" else end
        if opener is None:
            break
        word_end = skip_space_back(code, opener)
        first = opener if closer == b"]" else word_start(code, word_end)
        word = code[first : first + 2] if closer == b"]" else code[first:word_end]
        if first < floor or not _is_prefix(word, closer, lines):
            break
        start = first
    return start


def _is_prefix(word: bytes, closer: bytes, lines: int) -> bool:
    if closer == b"]":
        return word == b"[["
    if closer == b">":
        return word == b"template"
    if not WORD.fullmatch(word):
        return False
    if not lines or word.startswith(b"__") or word == b"export":
        return True
    return word.isupper() and not _NOT_A_PREFIX.search(word) and not matches(decode(word), MACROS.standalone)


def base_clause(text: ActiveText, span: Span, default: Access) -> tuple[str, Access, bool]:
    """A base's text, its access, and whether it is virtual."""
    match = _BASE_WORDS.match(text.code, *span)
    assert match is not None
    accesses: tuple[Access, ...] = ("public", "protected", "private")
    access = next((access for access in accesses if access.encode() in match[0]), default)
    return fold(text.written[match.end() : span[1]]), access, b"virtual" in match[0]
