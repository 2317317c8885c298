"""Declarations as they are written. Clang turns an unknown type into `int`, so signatures come from the text."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

from docgen.frontends.cpp.libraries import KEYWORDS, MACROS, matches
from docgen.frontends.cpp.text.brackets import (
    angle_end,
    group_end,
    group_start,
    skip_space,
    skip_space_back,
    split_list,
    word_start,
)
from docgen.frontends.cpp.text.source import WORD, SourceText, blank, decode, fold
from docgen.model.symbols import Access, Parameter

Span = tuple[int, int]

LONGEST_VALUE = 400
_TEMPLATE = re.compile(rb"\s*template\s*(?=<)")
_HEAD_STOP = re.compile(rb"::|[({\[;:}]|\btry\b")
_VALUE_STOP = re.compile(rb"[=({\[]")
_DEFAULT = re.compile(rb"(?<![=!<>])=(?!=)")
_REQUIRES_EXPRESSION = re.compile(rb"(?:requires|&&|\|\|)\s*requires\s*(?:\([^{}]*\))?\s*$")
_CALL_OPERATOR = re.compile(rb"operator\s*\(\s*\)")
_LEADING = b"static inline virtual explicit constexpr consteval extern mutable friend thread_local".split()
_LEADING_LABELS = {word: decode(word) for word in _LEADING} | {
    word.encode(): label for word, label in KEYWORDS.labels.items()
}
_TRAILING_LABEL = re.compile(rb"\b(const|override|final|noexcept)\b(?!\s*\(\s*false)|=\s*(0|default|delete)\b")
_NOT_A_PREFIX = re.compile(rb"BEGIN|END|PUSH|POP|START|PRAGMA|WARNING|DECLARE|DEFINE|NAMESPACE|DISA|REGISTER")
_ACCESS_LABEL = re.compile(rb"\b(public|protected|private)\s*:(?!:)")
_BASE_WORDS = re.compile(rb"(?:\s*\b(?:public|protected|private|virtual)\b)*\s*")


@dataclass(slots=True)
class Head:
    """The parts of one declaration's text."""

    pieces: list[Span]
    """What the signature is made of."""
    end: int
    """Of the whole declaration."""
    has_body: bool = False
    labels: list[str] = field(default_factory=list)
    parameters: list[Span] = field(default_factory=list)
    bases: list[Span] = field(default_factory=list)
    value: str = ""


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
    if not lines or word.startswith(b"__"):
        return True
    return word.isupper() and not _NOT_A_PREFIX.search(word) and not matches(decode(word), MACROS.standalone)


def template_head(code: bytes, start: int, name: int) -> tuple[int, list[Span]]:
    """Where the template heads at `start` end, and the parameters of the last."""
    parameters: list[Span] = []
    while (match := _TEMPLATE.match(code, start, name)) and (end := angle_end(code, match.end())):
        start, parameters = end, split_list(code, match.end() + 1, end - 1)
    return start, parameters


def template_parameter_name(code: bytes, span: Span) -> str:
    """Empty if it has none."""
    default = _DEFAULT.search(code, *span)
    end = skip_space_back(code, default.start() if default else span[1])
    start = word_start(code, end)
    word = code[start:end]
    is_type = word in (b"class", b"typename") or not code[span[0] : start].strip() or code[start - 1] == ord(":")
    return "" if is_type else decode(word)


def _head_end(code: bytes, at: int, stops: bytes) -> int:
    start = at
    while match := _HEAD_STOP.search(code, at):
        mark, at = match[0], match.end()
        if mark in (b"(", b"[") or (mark == b"{" and _REQUIRES_EXPRESSION.search(code, start, match.start())):
            at = group_end(code, match.start())
        elif mark != b"::" and mark[0] in stops:
            return match.start()
    return len(code)


def _leading_labels(code: bytes, start: int, name: int) -> list[str]:
    words = WORD.findall(code, start, name)
    labels = [_LEADING_LABELS[word] for word in words if word in _LEADING_LABELS]
    return [*labels, "deprecated"] if b"deprecated" in code[start:name].lower() else labels


def function_head(source: SourceText, start: int, name: int, end: int) -> Head:
    """A function's signature ends before its body or its member initialisers."""
    code = source.statements
    call_operator = _CALL_OPERATOR.match(code, name)
    opener = code.find(b"(", call_operator.end() if call_operator else name, max(end, name) + 200)
    if opener < 0 or b";" in code[name:opener]:
        return Head([(start, end)], end, labels=_leading_labels(code, start, name))
    closer = group_end(code, opener)
    stop = _head_end(code, closer, b"{;:}t")
    has_body = code[stop : stop + 1] in (b"{", b":", b"t")
    if not has_body and closer <= end < stop and code.startswith(b",", skip_space(code, end)):
        stop = end
    if has_body and end <= stop:
        end = group_end(code, code.find(b"{", stop))
    tail = code[closer:stop]
    qualifiers = re.sub(rb"->.*?(?=\b(?:override|final)\b|=|$)", b"", tail, flags=re.DOTALL) if b"->" in tail else tail
    trailing = [decode(match[1] or match[2]) for match in _TRAILING_LABEL.finditer(qualifiers)]
    labels = [*_leading_labels(code, start, name), *("pure" if label == "0" else label for label in trailing)]
    if b"deprecated" in tail.lower():
        labels.append("deprecated")
    parameters = split_list(code, opener + 1, closer - 1)
    if len(parameters) == 1 and code[slice(*parameters[0])].strip() == b"void":
        parameters = []
    stop = skip_space_back(code, stop)
    return Head([(start, stop)], max(end, stop), has_body, labels, parameters)


def type_head(source: SourceText, start: int, name: int, end: int) -> Head:
    """A class's or an enum's signature ends before its members, and has its bases."""
    code = source.statements
    stop = min(_head_end(code, name, b"{;}"), max(end, name))
    colon = _head_end(code, name, b":{;}")
    labels = ["deprecated"] if b"deprecated" in code[start:name].lower() else []
    if re.search(rb"\bfinal\b", code[name : min(colon, stop)]):
        labels.append("final")
    bases = split_list(code, colon + 1, stop) if colon < stop else []
    return Head([(start, skip_space_back(code, stop))], end, code.startswith(b"{", stop), labels, bases=bases)


def value_head(source: SourceText, start: int, name: int, end: int, first_name: int | None) -> Head:
    """A variable's signature ends before its value. `first_name` is the first of several in one declaration."""
    code = source.statements
    end = max(end, word.end() if (word := WORD.match(code, name)) else name)
    if code.startswith((b"=", b"["), skip_space(code, end)):
        # Clang leaves a value that it did not understand out of the extent.
        end = skip_space_back(code, split_list(code, name, _statement_end(code, name))[0][1])
    stop, at = end, name
    while match := _VALUE_STOP.search(code, at, end):
        if match[0] != b"[" and not (match[0] == b"(" and code[skip_space_back(code, match.start()) - 1] == ord(")")):
            stop = match.start()
            break
        at = group_end(code, match.start())
    value = fold(source.bare[stop : min(end, stop + 4 * LONGEST_VALUE)]).removeprefix("=").strip()
    value = value if len(value) <= LONGEST_VALUE else f"{value[:LONGEST_VALUE]}…"
    pieces = _declarator_pieces(code, start, name, skip_space_back(code, stop), first_name)
    return Head(pieces, end, labels=_leading_labels(code, start, name), value=value)


def alias_head(source: SourceText, start: int, name: int, end: int, first_name: int | None) -> Head:
    """The signature of an alias or a concept is all of it."""
    code = source.statements
    if code.startswith(b"=", skip_space(code, word.end() if (word := WORD.match(code, name)) else name)):
        end = skip_space_back(code, _statement_end(code, name))
    deprecated = b"deprecated" in code[start:end].lower() and b"{" not in code[start:end]
    return Head(_declarator_pieces(code, start, name, end, first_name), end, labels=["deprecated"] * deprecated)


def _statement_end(code: bytes, at: int) -> int:
    while code.startswith(b"{", at := _head_end(code, at, b";{}")):
        at = group_end(code, at)
    return at


def _declarator_pieces(code: bytes, start: int, name: int, end: int, first_name: int | None) -> list[Span]:
    """The type and this name's declarator, without the members of a type that is defined on the way."""
    pieces = [(start, end)]
    if first_name is not None and (comma := code.rfind(b",", first_name, name)) >= 0:
        pieces = [(start, start + len(code[start:first_name].rstrip(b" \t\r\n*&("))), (comma + 1, end)]
    first, last = pieces[0]
    if (opener := code.find(b"{", first, min(name, last))) >= 0 and (closer := group_end(code, opener)) <= last:
        pieces[:1] = [(first, opener + 1), (closer - 1, last)]
    return pieces


def written(source: SourceText, start: int, end: int) -> bytes:
    """The text without comments and directives."""
    text = source.bare[start:end]
    if b"#" not in source.code[start:end]:
        return text
    return re.sub(rb"(?m)^[ \t]*#(?:[^\n\\]|\\\r?\n?)*", lambda match: blank(match[0]), text)


def parameter(source: SourceText, span: Span, names: Container[int]) -> Parameter:
    """`names` holds the offsets at which Clang saw a parameter's name."""
    code, (start, end) = source.statements, span
    default = _DEFAULT.search(code, start, end)
    stop = default.start() if default else end
    value = fold(written(source, stop + 1, end)) if default else ""
    for word in WORD.finditer(code, start, stop):
        if word.start() in names and code[start : word.start()].strip():
            kind = written(source, start, word.start()) + written(source, word.end(), stop)
            return Parameter(decode(word[0]), fold(kind), value)
    return Parameter("", fold(written(source, start, stop)), value)


def base_clause(source: SourceText, span: Span, default: Access) -> tuple[str, Access, bool]:
    """A base's text, its access, and whether it is virtual."""
    match = _BASE_WORDS.match(source.statements, *span)
    assert match is not None
    accesses: tuple[Access, ...] = ("public", "protected", "private")
    access = next((access for access in accesses if access.encode() in match[0]), default)
    return fold(written(source, match.end(), span[1])), access, b"virtual" in match[0]


def access_at(code: bytes, class_start: int, offset: int, is_class: bool) -> Access:
    """What the last access label before `offset` says."""
    accesses: tuple[Access, ...] = ("public", "protected", "private")
    last = _ACCESS_LABEL.findall(code, class_start, offset)[-1:] or [b"private" if is_class else b"public"]
    return next(access for access in accesses if access.encode() in last)
