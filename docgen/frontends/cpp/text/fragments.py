"""Declarations by their look alone, for text that Clang passed over, such as a member of an unknown class."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from docgen.frontends.cpp.text.brackets import angle_end, group_end, skip_space, skip_space_back, word_start
from docgen.frontends.cpp.text.expressions import KEYWORDS, qualifier_start
from docgen.frontends.cpp.text.heads import template_head
from docgen.frontends.cpp.text.source import IDENTIFIER
from docgen.model.symbols import Kind

_BETWEEN = re.compile(
    rb'(?:[\s;}]++|(?:public|protected|private)\s*\w*\s*:(?!:)|(?:inline\s+)?namespace[\s\w:]*\{|extern\s*" *"\s*\{)*+'
)
_STOP = re.compile(rb"[;{}(\[]")
_ALIAS = re.compile(rb"\s*using\s+(" + IDENTIFIER + rb")\s*=")
_RECORD = re.compile(
    rb"\s*(class|struct|union)\s+(?:[A-Z_]{3,}\s+)?(?:\w*(?:<[^;{}]*?>)?::)*(" + IDENTIFIER + rb")"
    rb"\s*(?:<[^;{}]*?>)?\s*(?:final\s*)?(?=\{|:[^:])"
)
_NOT_DECLARED = re.compile(
    rb"\s*(?:friend|using|static_assert|namespace|return|template|extern\s+template)\b|\s*+[^\w:\[]"
)
_PARAMETER_MARK = re.compile(rb"^[\w\s:<>,*&]*?(?:[\w>]\s+|>|[\w>][*&]+\s+|\s[*&]+)\w+\s*(?:$|[,=])|[*&>]\s*(?:$|,)")
_NAME_END = re.compile(rb"\boperator\b|[(<=\[{;]")


class Fragment(NamedTuple):
    kind: Kind
    start: int
    qualifier: int
    name: int
    name_end: int
    end: int


def fragments_in(code: bytes, at: int, end: int, class_at: Callable[[int], bytes | None]) -> Iterator[Fragment]:
    """The declarations between two offsets. `class_at` names the class around an offset, if there is one."""
    while (gap := _BETWEEN.match(code, at, end)) and gap.end() < end:
        start = gap.end()
        if (at := _statement_end(code, start, end)) > end:
            return
        if fragment := _classify(code, start, at, class_at(start)):
            yield fragment


def _statement_end(code: bytes, at: int, end: int) -> int:
    """Past `end` if the statement does not end there."""
    while match := _STOP.search(code, at, end):
        if match[0] in b";}":
            return match.start()
        at = group_end(code, match.start())
        if match[0] == b"{" and not code.startswith((b",", b"{"), skip_space(code, at)):
            return at
    return end + 1


def _classify(code: bytes, start: int, end: int, class_name: bytes | None) -> Fragment | None:
    at = template_head(code, start, end)[0]
    if alias := _ALIAS.match(code, at, end):
        return Fragment(Kind.TYPEDEF, start, alias.start(1), *alias.span(1), end)
    if record := _RECORD.match(code, at, end):
        return Fragment(Kind(record[1].decode()), start, qualifier_start(code, record.start(2)), *record.span(2), end)
    span = _name_span(code, at, end)
    if span is None or (_NOT_DECLARED.match(code, at, end) and code[span[0]] != ord("~")):
        return None
    name, qualifier = code[slice(*span)], qualifier_start(code, span[0])
    holder = re.sub(rb"<.*>|\s", b"", code[qualifier : span[0]]).removesuffix(b"::").rpartition(b"::")[2] or class_name
    has_type = bool(code[at:qualifier].strip())
    if not code.startswith(b"(", skip_space(code, span[1])):
        is_field = (
            class_name is not None and has_type and not re.match(rb"\s*(class|struct|enum|typedef)\b", code[at:end])
        )
        return Fragment(Kind.FIELD, start, qualifier, *span, end) if is_field else None
    if holder and name.lstrip(b"~") == holder:
        kind = Kind.DESTRUCTOR if name.startswith(b"~") else Kind.CONSTRUCTOR
    elif name.isupper() or not (has_type or name.startswith(b"operator")):
        return None
    else:
        kind = Kind.METHOD if holder else Kind.FUNCTION
    is_declared = class_name is not None or is_function(code, start, span[1])
    return Fragment(kind, start, qualifier, *span, end) if is_declared else None


def is_function(code: bytes, start: int, name_end: int) -> bool:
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


def _name_span(code: bytes, at: int, end: int) -> tuple[int, int] | None:
    while match := _NAME_END.search(code, at, end + 1):
        if match[0] == b"operator":
            opener = code.find(b"(", skip_space(code, match.end()) + 1, end)
            return (match.start(), skip_space_back(code, opener)) if opener > 0 else None
        if match[0] != b"<":
            name_end = skip_space_back(code, match.start())
            name = word_start(code, name_end)
            is_name = name < name_end and code[name:name_end] not in KEYWORDS
            return (name - code.endswith(b"~", 0, name), name_end) if is_name else None
        at = angle_end(code, match.start()) or end + 1
    return None
