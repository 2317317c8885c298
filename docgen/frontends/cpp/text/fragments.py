"""Declarations by their look alone, for text that Clang passed over, such as a member of an unknown class."""

import re
from collections.abc import Callable, Iterator

from docgen.frontends.cpp.text.brackets import group_end, skip_space
from docgen.frontends.cpp.text.declarators import Known
from docgen.frontends.cpp.text.extents import ActiveText
from docgen.frontends.cpp.text.reader import Head, read_head
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind

_BETWEEN = re.compile(
    rb"""(?:[\s;}]++|(?:(?:public|protected|private)\s*)?\w+\s*:(?!:)|(?:inline\s+)?namespace[\s\w:]*\{
    |(?:extern\s*"[ ]*"|export)\s*\{)*+""",
    re.VERBOSE,
)
_STOP = re.compile(rb"[;{}(\[]")
_PARAMETER_MARK = re.compile(rb"^[\w\s:<>,*&]*?(?:[\w>]\s+|>|[\w>][*&]+\s+|\s[*&]+)\w+\s*(?:$|[,=])|[*&>]\s*(?:$|,)")
_NO_DECLARATION = re.compile(rb"(?:extern\s+)?template\b(?!\s*<)|[^\w:\[~]")


def fragments_in(text: ActiveText, at: int, end: int, known_at: Callable[[int], Known]) -> Iterator[Head]:
    """The declarations between two offsets."""
    while (gap := _BETWEEN.match(text.code, at, end)) and gap.end() < end:
        start = gap.end()
        if (at := _statement_end(text.code, start, end)) > end:
            return
        if head := fragment_at(text, start, at + 1, known_at(start)):
            yield head


def fragment_at(text: ActiveText, start: int, limit: int, known: Known) -> Head | None:
    """None unless the text can hardly be anything but a declaration."""
    head = None if _NO_DECLARATION.match(text.code, start) else read_head(text, start, limit, known)
    return head if head and _declares(text.code, head) else None


def _statement_end(code: bytes, at: int, end: int) -> int:
    """Past `end` if the statement does not end there."""
    while match := _STOP.search(code, at, end):
        if match[0] in b";}":
            return match.start()
        at = group_end(code, match.start())
        if match[0] == b"{" and not code.startswith((b",", b"{"), skip_space(code, at)):
            return at
    return end + 1


def _declares(code: bytes, head: Head) -> bool:
    declaration, name = head.declaration, head.name
    if name is None:
        return False
    if "friend" in declaration.specifiers:
        return head.kind in CALLABLE_KINDS and not declaration.scope and bool(declaration.key)
    if head.kind in RECORD_KINDS:
        return head.has_body
    if declaration.keyword or head.kind not in CALLABLE_KINDS:
        is_evident = head.kind is Kind.FIELD or "(*" in declaration.key or declaration.initializer[:1] not in "("
        is_object = not declaration.keyword and is_evident
        return bool(declaration.key) and (head.kind is Kind.TYPEDEF or is_object)
    needs_result = head.kind in (Kind.FUNCTION, Kind.METHOD) and not name.text.startswith(b"operator")
    if needs_result and (name.text.isupper() or not declaration.key):
        return False
    return (head.kind is not Kind.FUNCTION and not declaration.scope) or _is_function(code, head.start, name.end)


def _is_function(code: bytes, start: int, name_end: int) -> bool:
    """Whether `T name(...)` declares a function. With an unknown type inside, Clang may read it as a variable."""
    opener = skip_space(code, name_end)
    if not code.startswith(b"(", opener):
        return False
    closer = group_end(code, opener)
    inside = code[opener + 1 : closer - 1]
    if not code.startswith((b";", b","), skip_space(code, closer)) or not inside.strip():
        return True
    returns_nothing = re.search(rb"\bvoid\s+[\w:]+$", code[start:name_end])
    return bool(returns_nothing or _PARAMETER_MARK.search(inside))


def statement_start(code: bytes, start: int, name: int) -> int:
    """In broken code, the extent that Clang gives may start some statements before the one with the name."""
    at = start
    while match := _STOP.search(code, at, name):
        at = group_end(code, match.start()) if match[0] in b"{([" else match.end()
        start = skip_space(code, at) if match[0] == b";" else start
    return start
